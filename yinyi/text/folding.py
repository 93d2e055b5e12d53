"""The forms under which names are matched and grouped. Names are stored and exported as they were written."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

from yinyi.text.characters import HYPHENS, NAME_DOTS, is_han
from yinyi.text.facts import TEXT_FACTS, fact_rows

_NOT_LETTERS = re.compile("[^a-z]+")
_NOT_ALPHANUMERIC = re.compile("[^a-z0-9]+")
_SEPARATORS_AND_ACCENTS = re.compile(rf"[\s{re.escape(HYPHENS)}{NAME_DOTS}.,'=゠’\u0300-\u036f\u200b-\u200f]+")


def latin_form(latin: str) -> str:
    """A Latin name without case, accents, spaces or punctuation: Tsai Ing-wen is tsaiingwen, and Wałęsa is walesa."""
    if latin.isascii() and latin.isalnum():
        return latin.lower()
    return _NOT_ALPHANUMERIC.sub("", anyascii(latin).lower())


def plain_letters(word: str) -> str:
    """The word in a to z alone: O'Brién is obrien."""
    return _NOT_LETTERS.sub("", anyascii(word).lower())


def native_form(native: str) -> str:
    """A native name in Simplified, without name dots, case or accents: 巴拉克‧歐巴馬 is 巴拉克欧巴马."""
    if not is_han(native) or not unicodedata.is_normalized("NFC", native):
        decomposed = unicodedata.normalize("NFKD", native.casefold())
        native = unicodedata.normalize("NFC", _SEPARATORS_AND_ACCENTS.sub("", decomposed))
    return fold_script(native)


def both_scripts(native: str) -> list[str]:
    """A Chinese name as written, in Simplified, and in Traditional with either 台 or 臺, as Taiwan uses both."""
    traditional = to_traditional(native)
    forms = (native, fold_script(native), traditional.replace("臺", "台"), traditional.replace("台", "臺"))
    return list(dict.fromkeys(forms))


def fold_script(text: str) -> str:
    """Each character's Simplified form, in its place. For matching only: names keep 乾 and 干 apart."""
    return text.translate(folding_table())


def to_traditional(text: str) -> str:
    """Each character's Traditional form, as names have it: 里姆斯基 keeps its 里."""
    return text.translate(_traditional_table())


def script_forms(character: str) -> str:
    """Every character that folds to the same one: the Simplified form, the usual Traditional one, then the rest."""
    simplified = fold_script(character)
    return "".join(dict.fromkeys(simplified + "".join(_forms().get(simplified, ()))))


@cache
def folding_table() -> dict[int, int]:
    """The folded code point of each one that changes."""
    return {ord(form): ord(simplified) for simplified, forms in _forms().items() for form in "".join(forms)}


@cache
def _traditional_table() -> dict[int, str]:
    return {ord(simplified): traditional for simplified, (traditional, _) in _forms().items() if traditional}


@cache
def _forms() -> dict[str, tuple[str, str]]:
    return {row[0]: (row[1], "".join(row[2:])) for row in fact_rows("script_forms", TEXT_FACTS)}
