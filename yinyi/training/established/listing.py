"""What one source says of one name, and how the sources' ways of writing names are made alike."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from yinyi.text.characters import HAN_RANGES, HAN_RUN, HYPHENS, NAME_DOT, NAME_DOTS, is_latin
from yinyi.text.cleaning import mend
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script, to_traditional

FACTS = Path(__file__).with_name("data")
ENGLISH_WORDS = Path("/usr/share/dict/american-english")
PRESS, WORD, TERM = "press", "word", "term"
ATLAS, SURE, LIKELY, FAINT = 3.0, 2.0, 1.0, 0.4
"""The weights of a source's word on a type."""

Weights = tuple[float, float, float]
"""Evidence for the mainland, Taiwan and Hong Kong, measured in documents of the press that gloss the name."""

_REACH: Mapping[str, Weights] = {
    "cn": (1, 0.08, 0.2),
    "tw": (0.03, 1, 0.08),
    "hk": (0.03, 0.05, 1),
    "simplified": (1, 0.25, 0.4),
    "traditional": (0.15, 0.5, 0.4),
    "either": (0.8, 0.35, 0.5),
}
"""How much a spelling of one region, or in one script, says about each region. Hong Kong often follows the mainland."""
JAPANESE_WORD = re.compile("(?:[^aeiouāīūēōl-]{0,3}[aeiouāīūēō]|n'?)+")
_DOTS = re.compile(rf"\s*[{NAME_DOTS}]\s*|(?<=[{HAN_RANGES}])\.(?=[{HAN_RANGES}])")
_QUALIFIER = re.compile(r"\s*[(（]([^()（）]*)[)）]$")
_NATIVE = re.compile(rf"[{HAN_RANGES}A-Za-z0-9{NAME_DOT}\-：:，！!&.]{{2,24}}")
_LATIN = re.compile(r"[^\W_][^/;|()\[\]=<>{}_*#]{1,70}")
_LONGEST_GENERIC_WORD = 6
_PLAIN_LETTERS = str.maketrans("ōūŌ" + HYPHENS, "ouO" + "-" * len(HYPHENS))


class Spelling(NamedTuple):
    native: str
    weights: Weights
    glosses: tuple[int, ...] = (0, 0, 0)
    """For each region, the documents that give this spelling beside the Latin name."""


@dataclass(slots=True)
class Listing:
    source: str
    latin: str
    spellings: list[Spelling]
    type: str | None = None
    """One of the table's types, or `WORD`."""
    fame: float = 0
    title: str | None = None
    """Of the Wikipedia article, which tells namesakes apart."""
    qualifier: str = ""
    aliases: tuple[str, ...] = ()
    only_adds: bool = False
    """Whether the source is too loose to bring in a name that no other has."""
    vote: float = SURE
    """The weight of its type. That may be a namesake's: a film or a village with a famous title's very spelling."""
    country: str = ""


def spelt(native: str, weight: float, region: str = "") -> list[Spelling]:
    """The spelling in a source's cell, if it holds one. With no region, its script hints at one."""
    native = _DOTS.sub(NAME_DOT, split_qualifier(mend(native).strip(" ,《》"))[0]).replace(" ", "")
    if not (_NATIVE.fullmatch(native) and HAN_RUN.search(native)) or NAME_DOT in (native[0], native[-1]):
        return []
    if not region:
        is_traditional, is_simplified = fold_script(native) != native, to_traditional(native) != native
        region = "traditional" if is_traditional else "simplified" if is_simplified else "either"
    # A form with an outdated or mistyped character yields to any other.
    is_odd = len(fold_script(native).encode("gb2312", "ignore").decode("gb2312")) < len(native.replace(NAME_DOT, ""))
    return [Spelling(native, reach(region, weight / 2 if is_odd else weight))]


@cache
def reach(region: str, weight: float) -> Weights:
    cn, tw, hk = _REACH[region]
    return weight * cn, weight * tw, weight * hk


def split_qualifier(title: str) -> tuple[str, str]:
    found = _QUALIFIER.search(title)
    return (title[: found.start()], found[1]) if found else (title, "")


def plain_name(latin: str, kind: str | None) -> tuple[str, tuple[str, ...]]:
    """A name as news writes it, and its longer forms: Apple for Apple Inc., John Lee for John Lee Ka-chiu."""
    words = latin.split()
    if kind not in ("work", "place"):
        while len(words) > 1 and words[-1] in latin_words("legal form") and words[-2] not in latin_words("minor"):
            words = " ".join(words[:-1]).rstrip(",").split()
        if len(words) > 1 and words[0] == "FC":
            words = words[1:]
    if len(words) == 3 and re.fullmatch("[A-Z][a-z]+-[a-z]+", words[2]) and len(words[0]) > 2 and len(words[1]) < 7:
        return " ".join(words[:2]), (latin, " ".join(words[1:]))
    if len(words) == 2 and words[0] == "The" and kind == "other":
        words = words[1:]
    plain = " ".join(words).translate(_PLAIN_LETTERS)
    return plain, (latin,) * (plain != latin)


def is_club(title: str | None) -> bool:
    """Whether a title is a football club's. Its name as news writes it is often that of its town."""
    return not latin_words("club").isdisjoint(split_qualifier(title or "")[0].split())


def is_usable(latin: str) -> bool:
    return bool(_LATIN.fullmatch(latin)) and is_latin(latin) and any(map(str.isupper, latin))


def is_capitalised(latin: str) -> bool:
    """Whether each word that matters has a capital, as in a proper name and not in "Earth science"."""
    first, *rest = latin.split()
    if rest and rest[-1] in latin_words("generic"):
        return first.lower() not in english_words()
    return not first.islower() and all(not word.islower() or word in latin_words("minor") for word in rest)


def generic_ending(folded: str) -> tuple[str | None, int]:
    """The type that a name's last word shows, and the length of that word if it may be left out."""
    for length in range(min(len(folded) - 2, _LONGEST_GENERIC_WORD), 0, -1):
        if found := generic_words().get(folded[-length:]):
            return found[0], length * found[1]
    return None, 0


def type_in(note: str) -> str | None:
    """The type that an English note gives, by its first telling word, or by years of birth and death."""
    if re.search(r"\((c\. ?)?-?\d{3,4} ?(BC)?[-–]", note) and "dynasty" not in note.partition("(")[0].lower():
        return "person"
    return next(filter(None, map(_type_words().get, re.findall("[A-Za-z]+", note))), None)


@cache
def latin_words(kind: str) -> frozenset[str]:
    return frozenset(dict(fact_rows("latin_words", FACTS))[kind].split())


@cache
def english_words() -> frozenset[str]:
    """The words that English writes in lower case."""
    return frozenset(filter(str.islower, ENGLISH_WORDS.read_text(encoding="utf-8").split()))


@cache
def generic_words() -> dict[str, tuple[str, bool]]:
    rows = fact_rows("generic_words", FACTS)
    return {word: (kind, bool(optional)) for kind, optional, words in rows for word in words.split()}


@cache
def _type_words() -> dict[str, str]:
    return {word: kind for kind, words in fact_rows("type_words", FACTS) for word in words.split()}
