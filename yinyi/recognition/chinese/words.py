"""What a folded Chinese spelling is by itself: a word, a string of sounds, or a name with a generic word."""

from functools import cache

from yinyi.established.vocabulary import Vocabulary
from yinyi.recognition.chinese.name_odds import NameOdds
from yinyi.recognition.known import generic_words

_RARE, _SELDOM_ALONE = 120, 90
"""Costs of words, in tenths."""


def generic_ending(native: str) -> str:
    """The longest generic word that a name ends in and is more than."""
    return next((native[at:] for at in range(1, len(native)) if native[at:] in generic_words()), "")


def abbreviates(short: str, full: str) -> bool:
    """Whether a spelling is some characters of another, in order, as 印尼 is of 印度尼西亚."""
    rest = iter(full)
    return len(short) < len(full) and all(character in rest for character in short)


def is_by_sound(form: str) -> bool:
    """Whether a folded spelling is mostly of the characters that foreign names are spelt with."""
    return 2 * sum(map(Vocabulary.shipped().foreign.__contains__, form)) >= len(form) + (len(form) == 3)


def is_all_by_sound(form: str) -> bool:
    return all(map(Vocabulary.shipped().foreign.__contains__, form))


def is_phrase(form: str) -> bool:
    """Whether a spelling is two common words, the last of which is no generic one."""
    parts = form[:2], form[2:]
    are_common = all(
        _word_costs().get(part, _RARE) < _SELDOM_ALONE + 10 and not is_all_by_sound(part) for part in parts
    )
    return len(form) == 4 and are_common and not generic_ending(form)


def is_word(form: str) -> bool:
    """Whether the vocabulary has a spelling. Such a one is no slip, though 一家 sounds like 宜家."""
    return form in _word_costs()


def is_bound(character: str) -> bool:
    """Whether a character is seldom a word by itself, and no generic one."""
    is_seldom = _word_costs().get(character, _RARE) >= _SELDOM_ALONE or character in Vocabulary.shipped().foreign
    return bool(character) and is_seldom and character not in generic_words()


def is_rare_word(word: str) -> bool:
    return _word_costs()[word] >= _RARE


@cache
def _word_costs() -> dict[str, int]:
    vocabulary = Vocabulary.shipped()
    return dict(zip(vocabulary.words, vocabulary.costs.tolist(), strict=True)) | dict.fromkeys(
        NameOdds.shipped().familiar, 0
    )
