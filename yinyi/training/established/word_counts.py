"""The matcher's vocabulary: jieba's words and the better known names, as often as the press has them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yinyi.alignment.symbols import code_points
from yinyi.established.matcher import Matcher
from yinyi.established.name import REGIONS
from yinyi.established.vocabulary import Vocabulary
from yinyi.text.characters import NAME_DOT, is_han
from yinyi.text.folding import fold_script
from yinyi.training.established.bearers import Bearers, every
from yinyi.training.established.listing import WORD
from yinyi.training.established.press import is_chinese_name, press_documents

_NAME_TAGS, _COMMON_TAGS = ("nr", "nrt", "nrfg", "ns", "nt"), ("n", "v", "vn", "d")
_AFTER_A_NAME, _BEFORE_A_NAME = "市县州省郡区镇人语文队国岛河湖山港湾裔籍", "小老"
_PRESS_SHARE = 0.7
_KNOWN, _FAMOUS = 5, 15
_FOREIGN_ODDS = 2.5


class Word(NamedTuple):
    count: int  # type: ignore[assignment]
    tag: str


@cache
def dictionary() -> dict[str, Word]:
    lines = Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text(encoding="utf-8").splitlines()
    rows = sorted((int(count), fold_script(word), tag) for word, count, tag in map(str.split, lines) if is_han(word))
    return {word: Word(count, tag) for count, word, tag in rows}


def is_common_word(term: str) -> bool:
    word = dictionary().get(term)
    return word is not None and len(term) > 1 and word.count >= 100 and word.tag not in _NAME_TAGS


def build_vocabulary(bearers: Bearers) -> Vocabulary:
    words, fame, in_names = dictionary(), defaultdict[str, float](float), Counter[str]()
    for bearer in every(bearers):
        for form, evidence in bearer.spellings.items():
            if bearer.type == WORD and len(form) > 2:
                in_names.update(form)
            if (
                bearer.type not in ("work", "other")
                and is_han(form)
                and not any(NAME_DOT in text for text in evidence.written)
            ):
                fame[form] = max(fame[form], bearer.fame * min(max(evidence.weights) / 1.5, 1))
    fame.default_factory = None
    places = {form for each in every(bearers) if each.type == "place" for form in each.spellings}
    terms = [term for term in sorted(words.keys() | fame.keys()) if not _is_compound(term, fame)]
    listed = np.array([words[term].count if term in words else 0 for term in terms]) + 3.0
    counts = _counts(terms, _vocabulary(terms, listed / listed.sum(), [True] * len(terms), ""))

    lone = {term: count for term, count in zip(terms, counts.tolist(), strict=True) if len(term) == 1}
    scale = _FOREIGN_ODDS * in_names.total() / sum(lone.values())
    foreign = "".join(sorted(each for each, count in in_names.items() if count > 10 + scale * lone.get(each, 0)))
    shares = _PRESS_SHARE * counts / counts.sum() + (1 - _PRESS_SHARE) * listed / listed.sum()
    is_kept = (counts >= 2) | (listed >= 40) | np.array([fame.get(term, 0) >= _FAMOUS for term in terms])
    kept = [terms[row] for row in is_kept.nonzero()[0]]
    return _vocabulary(
        kept, shares[is_kept], [_is_ordinary(term, fame, foreign, term in places) for term in kept], foreign
    )


def _vocabulary(terms: list[str], shares: np.ndarray, ordinary: list[bool], foreign: str) -> Vocabulary:
    return Vocabulary(terms, (-10 * np.log(shares)).round().clip(1, 160).astype(np.uint8), np.array(ordinary), foreign)


def _counts(terms: list[str], first_guess: Vocabulary) -> np.ndarray:
    """How often the press has each term. A character counts where it is in no longer one."""
    matcher, counts, characters = Matcher(terms, first_guess), np.zeros(len(terms), int), np.zeros(0x110000, int)
    for region in REGIONS:
        texts = [fold_script(document.text) for document in press_documents(region)]
        found = matcher.find(texts)
        counts += np.bincount(found.spelling[~found.inner], minlength=len(terms))
        characters += np.bincount(code_points("".join(texts)), minlength=len(characters))
    lengths = np.array([len(term) for term in terms])
    points = code_points("".join(terms))
    np.subtract.at(characters, points, counts.repeat(lengths))
    return np.where(lengths == 1, characters[points[lengths.cumsum() - 1]].clip(min=0), counts)


def _is_compound(term: str, fame: Mapping[str, float]) -> bool:
    """Whether a term is a name and a word. 哈佛大学 must not hide 哈佛, though 克里米亚 must hide 克里."""

    def is_name(part: str) -> bool:
        return len(part) > 1 and fame.get(part, 0) >= _KNOWN

    for left, right in ((term[:at], term[at:]) for at in range(1, len(term))):
        if is_name(left) and (is_common_word(right) or (len(right) == 1 and right in _AFTER_A_NAME and len(left) > 1)):
            return True
        if is_name(right) and (is_common_word(left) or (len(left) == 1 and left in _BEFORE_A_NAME)):
            return True
    return False


def _is_ordinary(term: str, fame: Mapping[str, float], foreign: str, is_place: bool) -> bool:
    """Whether a term is mostly no name. The dictionary's tags are too often wrong to go by alone."""
    if (word := dictionary().get(term)) is None:
        return False
    is_tagged, known = word.tag in _NAME_TAGS, fame.get(term, 0)
    if all(character in foreign for character in term):
        return not is_tagged and word.count >= 300 and known < _FAMOUS
    if known >= _FAMOUS:
        return word.tag in _COMMON_TAGS and word.count >= (3000 if is_place else 1000)
    if len(term) > 2:
        return not (is_tagged and (known or word.tag != "nr" or is_chinese_name(term)))
    return not (known >= _KNOWN and is_tagged and word.count < 1000)
