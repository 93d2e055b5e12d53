"""What the shipped miner learns from, in `../shared`."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

from yinyi.confusion_matrices.every_script import SoundModels
from yinyi.documents.document import Document
from yinyi.documents.readers.plain_text import read_lines
from yinyi.phonology.spellings import surnames
from yinyi.text.characters import HAN_RANGES, LATIN_RANGES, NAME_DOTS, is_han
from yinyi.training.aligner.sources import korean_name
from yinyi.training.miner.labelled import Labelled, Part, bare_words, word_pairs
from yinyi.training.shared_data import DATA, SHARED, training_rows

LABELS = Path(__file__).parents[3] / "labels" / "miner"
RESEARCH_ONLY = ("film-douban", "web-rgbsnippets")
"""Their terms let a model learn how their text runs, but none of their names."""
GOLD = ("dev", "web-dev")
HONG_KONG = ("news-hk-citizen", "news-hk-rthk", "magazine-hk-stand", "wikititles.en-yue")

_NOT_CHINESE = ("ja-wikileads", "ko-wiki", "ru-wikinews")
_WHOLE_NAMES = ("cedpane.whole", "cldr.subdivisions", "cldr.territories-cities", "naturalearth", "nsi.brands")
_NAME_LISTS = ("cedpane.foreign", "wikidata.en-zh", "wikititles.en-zh.name-tokens")
_ROMANISING = {"CN", "TW", "HK", "MO", "JP", "KR", "KP", "VN"}
_GLOSS = re.compile(rf" ?[（(] ?([A-Za-z][^()（）\n{HAN_RANGES}]*?) ?[)）]")
_BEFORE_GLOSS = re.compile(rf"([{HAN_RANGES}{NAME_DOTS}]+|(?:[^\W\d_{LATIN_RANGES}][ ・＝-]?)+){_GLOSS.pattern}")
INVENTED_GLOSSES = 500
_PROSE_OF = {"ru": "ru-wikinews", "ko": "ko-wiki", "ja": "ja-wikileads", "ar": "ar"}
_LAYOUTS = (
    "{native}\t{latin}",
    "{latin}\t{native}",
    "{native} {latin}",
    "{latin} {native}",
    "{latin}（{native}）",
    "{native}（{latin}）",
)


def listed_pairs() -> list[Part]:
    """One-word names from dictionaries, each once for every list that has it. Some are translations or misaligned."""
    lists = [training_rows(f"pairs/open/{name}", "zh") for name in _NAME_LISTS]
    lists.append([row for row in training_rows("pairs/open/geonames.Hani", "zh") if row["country"] not in _ROMANISING])
    return [pair for rows in lists for pair in dict.fromkeys(word_pairs((row["latin"], row["native"]) for row in rows))]


def cantonese_pairs() -> list[Part]:
    """Hong Kong's streets, less their last word and character (Road, 道). Those with more such words are left out."""
    rows = [(row["latin"].split(), row["native"]) for row in training_rows("pairs/romanised/hk-streets", "zh")]
    generic = {word for word, count in Counter(words[-1] for words, _ in rows).items() if count > 2} | {
        "VILLAGE",
        "ESTATE",
    }
    streets = [("".join(words[:-1]), native[:-1]) for words, native in rows if generic.isdisjoint(words[:-1])]
    return list(dict.fromkeys(word_pairs(streets)))


def titles() -> list[Document]:
    """Parallel titles, written as glosses so that the miner can find the names inside them."""
    tables = [f"pairs/open/wikititles.en-{code}" for code in ("zh", "yue")] + [
        f"names/open/{name}" for name in _WHOLE_NAMES
    ]
    return [
        Document(f"{Path(name).name}-{number}", f"{row['native'].split(' (')[0]}（{row['latin'].split(' (')[0]}）")
        for name in tables
        for number, row in enumerate(training_rows(name, "zh"))
    ]


def press_glosses() -> list[Document]:
    """More of the Taiwanese press, but only its sentences that hold a gloss."""
    return [Document(doc.replace("-glosses", ""), text) for doc, text in _corpus("press").items() if "-glosses" in doc]


def source_of(doc: str) -> str:
    return doc.rpartition("-")[0]


def unlabelled_corpus() -> list[Document]:
    """Without the documents that the acceptance model is fitted and measured on, or the odd ones of the web's."""
    labelled = {each.id.partition("@")[0] for each in (*gold(), *excerpts())}
    web = {doc: text for doc, text in _corpus("corpus-web").items() if int(doc[-1]) % 2 == 0}
    texts = (_corpus("corpus") | web).items()
    return [Document(doc, text) for doc, text in texts if doc not in labelled and source_of(doc) not in _NOT_CHINESE]


def labelled_remainders() -> list[Document]:
    """What the documents with our own labels hold outside their labelled excerpts."""
    gold_ids = {each.id for each in gold()}
    remainders = {
        each.id: _corpus()[each.id] for each in excerpts() if each.id in _corpus("corpus") and each.id not in gold_ids
    }
    for _, record in _label_records():
        if text := remainders.get(record["doc"]):
            start, end = record["start"], record["end"]
            remainders[record["doc"]] = text[:start] + "\n" * (end - start) + text[end:]
    return [Document(doc, text) for doc, text in remainders.items()]


def training_texts() -> list[Labelled]:
    labelled = gold() + excerpts()
    return [
        *labelled,
        *other_layouts(labelled, random.Random(0)),
        *adopted_names(labelled, random.Random(0)),
        *invented_glosses(random.Random(0)),
    ]


def gold_records(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_lines(str(SHARED / "gold" / f"{name}.jsonl")) if line]


def excerpt_records() -> list[dict[str, Any]]:
    """Our own labels in the same form, each excerpt by itself."""
    return [
        {
            "id": f"{record['doc']}:{record['start']}",
            "source": source,
            "text": _corpus()[record["doc"]][record["start"] : record["end"]],
            **{field: record[field] for field in ("names", "doubtful")},
        }
        for source, record in _label_records()
    ]


@cache
def gold() -> list[Labelled]:
    return [Labelled.of(record) for name in GOLD for record in gold_records(name)]


@cache
def excerpts() -> list[Labelled]:
    """Our own labels, each with a little, some or much of its document around it."""
    draw, found = random.Random(0), []
    for source, record in _label_records():
        margin = draw.choice((0, 300, 2000, 2000))
        first = max(record["start"] - margin, 0)
        text = _corpus()[record["doc"]][first : record["end"] + margin]
        place = {"start": record["start"] - first, "end": record["end"] - first}
        found.append(Labelled.of({**record, **place, "id": record["doc"], "source": source, "text": text}))
    return found


def other_layouts(labelled: list[Labelled], draw: random.Random) -> Iterator[Labelled]:
    """Labelled glosses written again in layouts that the labels lack: bare, run together, alone, or as cells."""
    for each in labelled:
        excerpt = each.text[each.start : each.end]
        if len(excerpt) < 200 and each.names and _GLOSS.search(excerpt):
            bare = _GLOSS.sub(draw.choice((r"\1", r" \1 ")), excerpt)
            yield replace(each, text=bare, start=0, end=len(bare), weight=0.2)
            if draw.random() < 0.15:
                run_on = _GLOSS.sub(lambda gloss: re.sub("(?<=[a-z]{3}) (?=[A-Z][a-z]{2})", "", gloss[0]), excerpt)
                yield replace(each, text=run_on, start=0, end=len(run_on), weight=0.4)
        for match in _BEFORE_GLOSS.finditer(excerpt):
            before, latin = match.groups()
            names = tuple(
                name for name in each.names if all(part[0] in "".join(bare_words(latin)) for part in name.parts)
            )
            first = min((before.find(han) for name in names for _, han in name.parts), default=max(len(before) - 4, 0))
            if first >= 0 and draw.random() < 0.5:
                text = draw.choice(_LAYOUTS).format(native=before[first:], latin=latin)
                yield replace(each, text=text, start=0, end=len(text), names=names, weight=0.4)


def adopted_names(labelled: list[Labelled], draw: random.Random) -> Iterator[Labelled]:
    """People's glosses written again as 陸克文（Kevin Rudd） is, which is no pair. The labels leave those in doubt."""
    foreign = [(each, name.parts) for each in labelled for name in each.names if name.origin == "foreign"]
    given = [parts[0] for _, parts in foreign if len(parts) > 1 and len(parts[0][1]) == 2 and is_han(parts[0][1])]
    families = [name for name in surnames("mandarin") if len(name) == 1][:300]
    for each, parts in foreign:
        if len(parts) == 1 and (found := re.search(rf"(\w{{4,12}}){parts[0][1]}（\w+ (\w+)）", each.text)):
            latin, han = draw.choice(given)
            text = f"{found[1]}{draw.choice(families)}{han}（{latin.title()} {found[2]}）"
            yield replace(each, text=text, start=0, end=len(text), names=(), doubtful=frozenset(), weight=0.15)


def invented_glosses(draw: random.Random) -> Iterator[Labelled]:
    """Listed names, right and wrong, in the layouts and among the words of scripts that the labels have little of."""
    for language, source in _PROSE_OF.items():
        rows = [
            (row["latin"].title(), row["native"].title())
            for row in training_rows(f"pairs/open/wikidata.en-{language}.test", "")
        ]
        rows = draw.sample(rows, 3000)
        rows = list(compress(rows, SoundModels().odds(*zip(*rows, strict=True)).sound > -2))
        prose = [text[:200] for doc, text in _corpus().items() if source_of(doc) == source]
        for _ in range(INVENTED_GLOSSES):
            parts, joint = draw.sample(rows, draw.choice((1, 2, 2))), "・" if language == "ja" else " "
            if language == "ko" and draw.random() < 0.4:
                parts, joint = korean_name(draw), ""
            latins, natives = ([part[side] for part in parts] for side in (0, 1))
            if language == "ru" and all(each[-1] in "бвгдзклмнпрст" for each in natives):
                ending = draw.choice(("", "а", "у", "ом", "е"))
                natives = [each + ending for each in natives]
            for wrong in draw.sample(range(len(parts)), draw.choice((0, 0, 0, 1, len(parts))))[::-1]:
                latins[wrong], parts[wrong] = draw.choice(rows)[0], ("", "")
            before = re.sub(r"[A-Za-z()（）\n]", "", draw.choice(prose or [native for _, native in rows]))
            before = before[: draw.randrange(40) * (draw.random() < 0.6)].rpartition(" " if language != "ja" else "の")[
                0
            ]
            latin = " ".join(latins) if joint else f"{latins[0]} {draw.choice(('-', ' ', '')).join(latins[1:])}"
            text = f"{before} " + draw.choice(_LAYOUTS).format(native=joint.join(natives), latin=latin)
            names = [{"parts": [part for part in parts if part[0]]}]
            yield replace(Labelled.of({"text": text, "source": source, "names": names}), weight=0.3)


@cache
def _corpus(folders: str = "corpus*") -> dict[str, str]:
    files = sorted(DATA.glob(f"{folders}/*.jsonl.*z"))
    return {record["id"]: record["text"] for path in files for record in map(json.loads, read_lines(str(path)))}


@cache
def _label_records() -> list[tuple[str, dict[str, Any]]]:
    files = sorted(LABELS.glob("*.jsonl"))
    return [(path.stem, json.loads(line)) for path in files for line in read_lines(str(path)) if line]
