"""Slips in Chinese names: characters that sound alike, and the stretches of a text that sound like a name."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from yinyi.established.vocabulary import Vocabulary
from yinyi.recognition.chinese.lattice import LONGEST, Words
from yinyi.recognition.chinese.name_odds import PLANE, NameOdds, Points, folded_points
from yinyi.recognition.chinese.words import is_by_sound, is_rare_word, is_word
from yinyi.recognition.known import word_lists
from yinyi.text.folding import fold_script

UNLIKE, HALF_ALIKE, ALIKE, SAME_SOUND, SAME = range(5)
"""How near two characters are. Those half alike share their first sound or their last, as 根 and 肯 share both."""
_SYLLABLE = re.compile("([zcs]h|[^aeiouv])?(.*)")
_FAMILIAR = 145
"""The dearest word of the vocabulary whose slips are looked for, in tenths."""
_SLIP_COSTS = {SAME_SOUND: 6.0, ALIKE: 8.5}
_OF_A_SHORT_NAME = 2.5
"""What a slip costs more in a name of two characters, which so many pairs of words sound like."""


def likeness(one: str, other: str) -> int:
    """Of two folded characters."""
    if one == other:
        return SAME
    numbers = [int(NameOdds.shipped().readings[min(ord(each), PLANE - 1)]) for each in (one, other)]
    if not all(numbers) or numbers[0] == numbers[1]:
        return SAME_SOUND if all(numbers) else UNLIKE
    (first, last), (other_first, other_last) = (_sounds()[number] for number in numbers)
    return (first == other_first) + (last == other_last)


def differences(one: str, other: str) -> list[int]:
    """The `likeness` of each pair of characters that differ, in two spellings of one length."""
    return [likeness(a, b) for a, b in zip(one, other, strict=True) if a != b]


def sound_key(form: str) -> bytes:
    """What the spellings share whose characters all sound alike."""
    return _classes()[folded_points(form)].tobytes()


@cache
def familiar_names() -> dict[str, float]:
    """The spellings that the press often uses as names, each with its cost as a word."""
    vocabulary = Vocabulary.shipped()
    rows = np.flatnonzero(~vocabulary.ordinary & (vocabulary.costs <= _FAMILIAR))
    found = zip(map(vocabulary.words.__getitem__, rows.tolist()), (vocabulary.costs[rows] / 10).tolist(), strict=True)
    return {word: cost for word, cost in found if 1 < len(word) <= LONGEST} | {
        word: cost for word, cost in NameOdds.shipped().familiar.items() if cost <= _FAMILIAR / 10
    }


def sound_alikes(text: str, own: Mapping[str, float]) -> dict[str, float]:
    """The stretches of a text that are a slip away from a familiar name or one of its `own`, each with its cost."""
    folded, sounds, found = fold_script(text), _classes()[folded_points(text)], dict[str, float]()
    for written, name, slip in _slips(folded, sounds, _familiar_index()):
        if written not in own and not is_word(written):
            cost = familiar_names()[name] + slip + _OF_A_SHORT_NAME * (len(written) == 2)
            found[written] = min(cost, found.get(written, cost))
    for written, name, slip in _slips(folded, sounds, _index(list(own))):
        if not is_word(written) or (is_by_sound(written) and is_rare_word(written)):
            found[written] = min(own[name] + slip, found.get(written, math.inf))
            # What it sounds like may be a drug or a festival, and is to be compared all the same.
            found |= {name: own[name]} if len(name) > 2 else {}
    return found


def _slips(folded: str, sounds: Points, index: tuple[Sequence[str], Words]) -> Iterator[tuple[str, str, float]]:
    """Each stretch that sounds like a name of the index, with that name and the cost of the slip."""
    names, words = index
    for length, starts, rows in words.found(sounds):
        stretches = (folded[start : start + length] for start in starts.tolist())
        for written, row in dict(zip(stretches, rows.tolist(), strict=True)).items():
            last = int(words.keys.searchsorted(words.keys[row], "right"))
            for name in map(names.__getitem__, words.numbers[row:last].tolist()):
                slips = differences(written, name)
                if 1 <= len(slips) <= 1 + (length > 3) and min(slips) >= ALIKE:
                    # A writer who makes a slip makes it each time.
                    times = folded.count(written) if length > 2 else 1
                    yield written, name, sum(map(_SLIP_COSTS.__getitem__, slips)) / times


def _index(names: Sequence[str]) -> tuple[Sequence[str], Words]:
    return names, Words.of(names, _classes())


@cache
def _familiar_index() -> tuple[Sequence[str], Words]:
    return _index(list(familiar_names()))


@cache
def _sounds() -> list[tuple[str, str]]:
    """For each syllable, its first and last sounds, with those that transliterations mix up made one."""
    lists = word_lists("chinese")
    firsts, lasts = (
        {sound: group for group in lists[kind] for sound in group.split("/")} for kind in ("initials", "finals")
    )
    parts = (match.groups("") for match in map(_SYLLABLE.match, NameOdds.shipped().syllables) if match)
    return [(firsts.get(first, first), lasts.get(last, last)) for first, last in parts]


@cache
def _classes() -> Points:
    """For each character, a number that those which sound alike share."""
    numbers = {sound: PLANE + number for number, sound in enumerate(_sounds())}
    readings = NameOdds.shipped().readings
    return np.where(readings > 0, np.array([numbers[each] for each in _sounds()])[readings], np.arange(PLANE))
