"""The forms under which names are matched and grouped. Names are stored and exported as they were written."""

import re
import unicodedata

from anyascii import anyascii

from yinyi.phonology.script_folding import fold_script, to_traditional

_NOT_ALPHANUMERIC = re.compile("[^a-z0-9]+")
_ONLY_HAN = re.compile("[\u3400-\u9fff]*")
_SEPARATORS_AND_ACCENTS = re.compile(r"[\s\-.,'=·•∙⋅・‧‐-―゠’\u0300-\u036f\u200b-\u200f]+")


def latin_form(latin: str) -> str:
    """Without case, accents, spaces or punctuation: Tsai Ing-wen is tsaiingwen, and Wałęsa is walesa."""
    if latin.isascii() and latin.isalnum():
        return latin.lower()
    return _NOT_ALPHANUMERIC.sub("", anyascii(latin).lower())


def native_form(native: str) -> str:
    """In Simplified characters, without name dots, case or accents: 巴拉克‧歐巴馬 is 巴拉克欧巴马."""
    if not _ONLY_HAN.fullmatch(native):
        decomposed = unicodedata.normalize("NFKD", native.casefold())
        native = unicodedata.normalize("NFC", _SEPARATORS_AND_ACCENTS.sub("", decomposed))
    return fold_script(native)


def both_scripts(native: str) -> list[str]:
    """A Chinese name as written, in Simplified, and in Traditional with either 台 or 臺, as Taiwan uses both."""
    traditional = to_traditional(native)
    forms = (native, fold_script(native), traditional.replace("臺", "台"), traditional.replace("台", "臺"))
    return list(dict.fromkeys(forms))
