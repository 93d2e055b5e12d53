"""Rendering an unknown name word by word: Excelsior University is an unknown Excelsior, and then 大学."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from yinyi.mining.translations import content_words, load_translations
from yinyi.recognition.english_runs import bare, bearers_of, is_a, is_common
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, generic_words, known_names
from yinyi.recognition.referent import Referent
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
    elif words[0] in generic_words() and generic_words()[words[0]].type == PLACE and words[-1] not in generic_words():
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


def _chinese_parts(words: list[str], kind: str, region: str) -> Iterator[str | Unknown]:
    at = 0
    while at < len(words):
        word, last = bare(words[at]), at + 1
        known = (
            (end, name)
            for end in range(len(words) - (at == 0), at, -1)
            for name in bearers_of(" ".join(words[at:end]))[:1]
            if name.type in (PLACE, ORGANISATION)
            and name.fame >= _KNOWN * (1 + (name.type != PLACE))
            and name.spellings(region)
            if end > at + 1 or not (is_common(word) or word in generic_words())
        )
        if found := next(known, None):
            last = found[0]
            yield found[1].spellings(region)[0].written(region)
        elif word in ("and", "&"):
            yield "与"
        elif is_a("legal suffixes", word):
            yield "公司"
        elif word in generic_words() and generic_words()[word].translation and (last == len(words) or kind == PLACE):
            yield generic_words()[word].translation
        elif word.isupper():
            yield word
        elif not is_a("links", word):
            is_meant = (
                is_a("peoples", word)
                or is_a("directions", word)
                or (is_common(word) and (kind == ORGANISATION or len(words) > 2))
            )
            yield (is_meant and _translation(word)) or Unknown(word)
        at = last


def _translation(word: str) -> str:
    found = load_translations().of(next(iter(content_words(word)), ""))
    best = next((native for native, share in found.items() if share >= _LEAST_SHARE and len(native) > 1), "")
    best = best.rstrip("语人文") if is_a("peoples", word) else best
    # The table has the start of a country's name for its people: 威尔 for Welsh.
    whole = (
        native
        for native in found
        if best in native
        and native[-1] not in "语人文"
        and (found[native] >= 0.6 * found.get(best, 1) or (is_a("peoples", word) and known_names().by_native(native)))
    )
    return max(whole, key=len, default=best or next(iter(found), ""))


def english_layout(referent: Referent) -> list[str | Unknown]:
    """The words of a Chinese name's rendering. English leaves out the 市 or 郡 after the name of a place."""
    parts = referent.parts
    if referent.type == PERSON or not parts:
        return [Unknown(referent.text)]
    if len(parts) == 2 and parts[1] in ("市", "州", "省", "郡", "邦", "镇", "岛"):
        parts = parts[:1]
    return [word for part in parts for word in _english_words(part, is_alone=len(parts) == 1)]


def _english_words(native: str, *, is_alone: bool) -> list[str | Unknown]:
    from yinyi.recognition.chinese import bearers_of_native, generic_ending

    if native in generic_words():
        return [each for each in [generic_words()[native].translation] if each]
    bearers, meant = bearers_of_native(native), _english_translations().get(native)
    if bearers and not (meant and bearers[0].fame < _KNOWN) and not (is_alone and bearers[0].is_word):
        return [bearers[0].latin]
    generic = generic_ending(native)
    if generic and (len(generic) > 1 or native.removesuffix(generic) in _english_translations()):
        return [*_english_words(native.removesuffix(generic), is_alone=False), *_english_words(generic, is_alone=False)]
    return [meant.title()] if meant and not is_alone else [Unknown(native)]


@cache
def _english_translations() -> dict[str, str]:
    """For each Chinese word, the English one that it most often translates."""
    table = load_translations()
    first, bounds, points, shares = table.arrays
    owners = np.arange(len(first) - 1).repeat(np.diff(first))
    weights, text = shares * np.expm1(table.commonness)[owners], points.tobytes().decode("utf-32-le")
    rows = [row for row in weights.argsort().tolist() if weights[row] >= 3]
    return {text[bounds[row] : bounds[row + 1]]: table.words[owners[row]] for row in rows}
