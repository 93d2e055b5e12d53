"""What the model of whole names learns from, in `../shared`."""

import gzip
import json
import lzma
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from yinyi.documents.document import Document
from yinyi.established.table import established_names
from yinyi.mining.mention import TYPES
from yinyi.text.characters import NAME_DOTS
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script
from yinyi.training.shared_data import DATA, SHARED, shared_rows

LABELS = Path(__file__).parents[3] / "labels" / "whole_names" / "glosses.jsonl"
GOLD = SHARED / "gold" / "whole-dev.jsonl"
MADE_UP = "made-up"
NO_PAIRS_FROM = ("film-douban", "web-rgbsnippets")

_OPEN_LISTS = (
    "cedpane.whole",
    "cedpane.glosses",
    "ror.organisations",
    "nsi.brands",
    "naturalearth",
    "cldr.subdivisions",
)
_TYPED_LISTS = ("wikidata.typed", "pantheon.persons", "cc-cedict.additions")


class Listed(NamedTuple):
    latin: str
    native: str
    type: str = ""
    fame: float = 0


class Label(NamedTuple):
    """One name, with every form of each side that is right."""

    latins: tuple[str, ...]
    natives: tuple[str, ...]
    type: str


@dataclass(frozen=True)
class Excerpt:
    id: str
    text: str
    names: tuple[Label, ...]
    undecided: tuple[str, ...] = ()
    only: tuple[int, int] | None = None
    """Where the one Latin term stands that was labelled, if not all were."""

    @property
    def source(self) -> str:
        return source_of(self.id)


def source_of(doc: str) -> str:
    return doc.rpartition("-")[0].removesuffix("-glosses")


@cache
def prose() -> dict[str, Document]:
    """Every document that may be learnt from: not those that are kept for measuring, whose ids are odd."""
    files = [*DATA.glob("corpus*/*.jsonl.gz"), *DATA.glob("press/*.jsonl.xz")]
    return {
        document.id: document
        for file in sorted(files)
        for line in _lines(file)
        if (document := Document(line["id"], line["text"]))
        and (file.parent.name not in ("corpus", "corpus-web") or int(document.id[-1]) % 2 == 0)
    }


def _lines(file: Path) -> Iterator[dict[str, str]]:
    with (gzip if file.suffix == ".gz" else lzma).open(file, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def labelled_excerpts() -> list[Excerpt]:
    """Alternately with a line and with a page around the term, since users bring both."""
    excerpts = []
    for number, label in enumerate(map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())):
        around = 110 if number % 2 else 1000
        start, at = max(label["at"] - around, 0), label["at"]
        text = prose()[label["doc"]].text[start : at + len(label["latin"]) + around]
        names = (Label((label["latin"],), tuple(label["native"]), label["type"]),) if "type" in label else ()
        excerpts.append(Excerpt(label["doc"], text, names, only=(at - start, at - start + len(label["latin"]))))
    return excerpts


def made_up_excerpts() -> list[Excerpt]:
    excerpts = []
    for number, (type_, marked) in enumerate(fact_rows("made_up", LABELS.parent)):
        latins, natives = (tuple(re.findall(side, marked)) for side in ("‹(.*)›", "⟦(.*)⟧"))
        names = (Label(latins, natives, type_),) if latins else ()
        excerpts.append(Excerpt(f"{MADE_UP}-{number}", re.sub("[‹›⟦⟧]", "", marked), names))
    return excerpts


def gold_excerpts() -> list[Excerpt]:
    return [
        Excerpt(
            record["id"],
            record["text"],
            tuple(Label(tuple(name["latin"]), tuple(name["native"]), name["type"]) for name in record["whole"]),
            tuple(record["open"]),
        )
        for record in map(json.loads, GOLD.read_text(encoding="utf-8").splitlines())
    ]


@cache
def open_names() -> list[Listed]:
    """Parallel titles and other open lists of names."""
    rows = [row for name in _OPEN_LISTS for row in shared_rows(f"names/open/{name}")]
    return [_listed(row) for row in (*shared_rows("pairs/open/wikititles.en-zh"), *rows)]


@cache
def share_alike_names() -> list[Listed]:
    return [_listed(row) for name in _TYPED_LISTS for row in shared_rows(f"names/share-alike/{name}")]


def listed_names() -> list[Listed]:
    """Every listed name with its fame, and its type where that is known. Share-alike ones too."""
    fame = {row["latin"]: float(row["fame"]) for row in shared_rows("names/open/wikititles.fame")}
    places = [Listed(row["latin"], row["native"], "place") for row in shared_rows("pairs/open/geonames.Hani")]
    tokens = [
        row for code in ("zh", "ru") for row in shared_rows(f"pairs/open/wikidata.en-{code}") if int(row["count"]) > 1
    ]
    people = [Listed(row["latin"].title(), row["native"], "person", float(row["count"])) for row in tokens]
    names = [name._replace(fame=fame.get(name.latin, 0)) for name in (*open_names(), *share_alike_names(), *places)]
    return list(dict.fromkeys([*names, *people]))


def labelled_types() -> list[Listed]:
    return [Listed(latin, native, type_) for latin, native, type_ in fact_rows("types", LABELS.parent)]


def well_known_types() -> list[Listed]:
    rows = fact_rows("well_known", LABELS.parent)
    return [Listed(latin, "", type_) for type_, latins in rows for latin in latins.split("|")]


def established_types(latins: Iterable[str]) -> list[Listed]:
    """The bearers of these names among the established ones."""
    bearers = established_names().by_latins(latins)
    return [Listed(latin, "", name.type, name.fame) for latin, names in bearers.items() for name in names if name.type]


def _listed(row: dict[str, str]) -> Listed:
    latin, _, qualifier = row["latin"].partition(" (")
    native = row["native"].partition(" (")[0]
    stated = "other" if row.get("type") == "event" else row.get("type", "")
    type_ = stated if stated in TYPES else _evident_type(latin, qualifier, native)
    return Listed(latin.lower() if type_ == "term" and not latin.isupper() else latin, native, type_)


def _evident_type(latin: str, qualifier: str, native: str) -> str:
    words = latin.partition(" of ")[0].partition(",")[0].split() or [""]
    clues = [("qualifier", word) for word in qualifier.split()]
    clues += [("head", words[-1].lower())] if " " in latin else []
    clues += [("prefix", words[0]), *(("ending", fold_script(native[-size:])) for size in (1, 2, 3))]
    if type_ := next(filter(None, map(_type_words().get, clues)), ""):
        return type_
    if len(words) > 1 and "".join(words[1:]).islower():
        return "term"
    return "person" if len(words) > 1 and any(dot in native for dot in NAME_DOTS) else ""


@cache
def _type_words() -> dict[tuple[str, str], str]:
    rows = fact_rows("type_words", Path(__file__).with_name("data"))
    return {(where, word): type_ for where, type_, words in rows for word in words.split()}


def dictionary_words() -> Iterator[tuple[str, int, str]]:
    """jieba's Chinese words, each with its frequency and its part of speech."""
    lines = Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text(encoding="utf-8").splitlines()
    return ((word, int(count), tag) for word, count, tag in map(str.split, lines))
