"""Rendering an unknown name word by word: Excelsior University is an unknown Excelsior, and then 大学."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from yinyi.mining.translations import content_words, load_translations
from yinyi.recognition.chinese.bearers import bearers_of_native
from yinyi.recognition.chinese.words import generic_ending, is_by_sound
from yinyi.recognition.english.words import bare, bearers_of, is_a, is_common
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, generic_words, modifier_words, peoples
from yinyi.recognition.referent import Referent
from yinyi.text.characters import NAME_DOT
from yinyi.text.folding import fold_script, to_traditional

_LEAST_SHARE = 0.15
_KNOWN = 15


class Unknown(NamedTuple):
    """A part that is to be spelt by its sound."""

    text: str


def chinese_layout(referent: Referent, region: str) -> list[str | Unknown]:
    """The parts of an English name's rendering, in Chinese order: what follows `of` comes first."""
    words = referent.text.split()
    if referent.text.replace(".", "").isupper() and len(words) == 1:
        return [referent.text]
    if referent.type == PERSON or len(words) == 1:
        return [Unknown(referent.text)]
    link = next((at for at, word in enumerate(words) if word in ("of", "for", "on")), None)
    if link:
        words = [*words[link + 1 :], *words[:link]]
    elif _leads_in_english(words[0]) and words[-1] not in generic_words():
        words = [*words[1:], words[0]]
    parts = list(_chinese_parts(words, referent.type, region))
    layout: list[str | Unknown] = []
    for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
        texts = [part if isinstance(part, str) else part.text for part in run]
        if is_text:
            layout.append(fold_script("".join(texts)) if region == "cn" else to_traditional("".join(texts)))
        else:
            layout += map(Unknown, texts)
    return layout or [Unknown(referent.text)]


def _leads_in_english(word: str) -> bool:
    """As the first words of Lake Geneva and Radio Scotland do."""
    return word in ("Air", "Radio", "Team") or (word in generic_words() and generic_words()[word].type == PLACE)


def _chinese_parts(words: list[str], kind: str, region: str) -> Iterator[str | Unknown]:
    at = 0
    while at < len(words):
        last, spelling = _known_part(words, at, region)
        if not spelling and (spelling := modifier_words().get(" ".join(words[at : at + 2]), "")):
            last = min(at + 2, len(words))
        if spelling and words[last : last + 1] == ["State"] and spelling.endswith("州"):
            spelling, last = spelling + "立" * (words[last + 1 :] == ["University"]), last + 1
        elif spelling and last < len(words) and _replaces_generic(words[last]):
            spelling = _without_generic(spelling)
        if part := spelling or _chinese_word(words[at], kind, is_last=last == len(words), is_long=len(words) > 2):
            yield part
        at = last


def _known_part(words: list[str], first: int, region: str) -> tuple[int, str]:
    """The end and the spelling of the longest well-known place or body that starts at a word, short of the whole."""
    for last in range(len(words) - (first == 0), first, -1):
        text = bare(" ".join(words[first:last]))
        is_word = all(each in generic_words() or each in modifier_words() for each in text.split())
        is_word = is_word or (" " not in text and is_common(text))
        for name in bearers_of(peoples().get(text, text))[:1] if text in peoples() or not is_word else ():
            if name.fame >= {PLACE: _KNOWN, ORGANISATION: 2 * _KNOWN}.get(name.type or "", math.inf):
                return last, next((each.written(region) for each in name.spellings(region)), "")
    return first + 1, ""


def _replaces_generic(word: str) -> bool:
    """Whether the place before a word loses its own generic one: Suffolk University has no 郡."""
    return word in ("University", "College") or (word in generic_words() and generic_words()[word].type == PLACE)


def _without_generic(spelling: str) -> str:
    generic = generic_ending(fold_script(spelling))
    is_optional = generic in ("市", "州", "省", "郡", "县", "岛", "群岛") and len(spelling) > len(generic) + 1
    return spelling[: -len(generic)] if is_optional else spelling


def _chinese_word(written: str, kind: str, *, is_last: bool, is_long: bool) -> str | Unknown:
    word = bare(written)
    generic = generic_words()[word].translation if word in generic_words() else ""
    if word in ("and", "&"):
        return "与"
    if is_a("legal suffixes", word):
        return "公司"
    if generic and (is_last or kind == PLACE or word not in modifier_words()) and (is_last or is_common(word)):
        return generic
    if word.isupper() or is_a("links", word):
        return word * word.isupper()
    is_meant = is_a("peoples", word) or (is_common(word) and (kind == ORGANISATION or is_long))
    return modifier_words().get(written) or (is_meant and _translation(word)) or Unknown(word)


def _translation(word: str) -> str:
    found = load_translations().of(next(iter(content_words(word)), ""))
    best = next((native for native, share in found.items() if share >= _LEAST_SHARE and len(native) > 1), "")
    # The table has the pieces of a word beside the word itself.
    whole = (
        each for each in found if best in each and each[-1] not in "语人文" and found[each] >= 0.6 * found.get(best, 1)
    )
    return max(whole, key=len, default=best or next(iter(found), ""))


def english_layout(referent: Referent) -> list[str | Unknown]:
    """The words of a Chinese name's rendering. English leaves out the 市 of a town and the 公司 of a firm."""
    parts = referent.parts
    if referent.type == PERSON or not parts:
        is_cut = len(parts) > 1 and all(map(is_by_sound, parts))
        return [Unknown(NAME_DOT.join(parts) if is_cut else referent.text)]
    stem = parts[0].removesuffix(generic := generic_ending(parts[0]))
    if len(parts) == 1 and generic and len(stem) > 1 and (is_by_sound(stem) or stem in modifier_words()):
        parts = stem, generic
    if parts[1:] and (
        parts[-1] in ("公司", "队") or parts[1:] in (("市",), ("州",), ("省",), ("郡",), ("邦",), ("镇",), ("岛",))
    ):
        parts = parts[:-1]
    words = [word for part in parts for word in _english_words(part, is_alone=len(parts) == 1)]
    if referent.type == ORGANISATION and parts[1:] and words[0] in _adjectives() and words[0] not in ("US", "UK"):
        words[0] = _adjectives()[words[0]]
    return ["Ministry of", *words[:-1]] if parts[1:] and parts[-1] == "部" else words


def _english_words(native: str, *, is_alone: bool) -> list[str | Unknown]:
    if native in generic_words():
        return [each for each in [generic_words()[native].translation] if each]
    if native in modifier_words() or native in ("与", "和", "及"):
        return [modifier_words().get(native, "and")]
    bearers = bearers_of_native(native)
    if is_alone:
        return [bearers[0].latin if bearers and not bearers[0].is_word else Unknown(native)]
    meant = None if bearers and bearers[0].fame >= _KNOWN else _english_translations().get(native)
    stem = native.removesuffix(generic := generic_ending(native))
    if (meant or bearers) and not (generic and stem in modifier_words()):
        return [meant.title() if meant else bearers[0].latin]
    if len(generic) > 1 or (generic and (stem in modifier_words() or stem in _english_translations())):
        return [*_english_words(stem, is_alone=False), *_english_words(generic, is_alone=False)]
    return [Unknown(native)]


@cache
def _adjectives() -> dict[str | Unknown, str]:
    """Those of countries, which stand first in the names of their bodies."""
    named = ((name, word) for word, name in reversed(peoples().items()))
    return {name: word for name, word in named if not word.endswith("er") and not name.endswith("Party")}


@cache
def _english_translations() -> dict[str, str]:
    """For each Chinese word, the English one that it most often translates."""
    table = load_translations()
    first, bounds, points, shares = table.arrays
    owners = np.arange(len(first) - 1).repeat(np.diff(first))
    weights, text = shares * np.expm1(table.commonness)[owners], points.tobytes().decode("utf-32-le")
    rows = [row for row in weights.argsort().tolist() if weights[row] >= 3]
    return {text[bounds[row] : bounds[row + 1]]: table.words[owners[row]] for row in rows}
