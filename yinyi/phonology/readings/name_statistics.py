"""What Chinese names and foreign ones look like, for telling them apart and for choosing between readings."""

from collections.abc import Mapping
from functools import cache
from math import log

from yinyi.alignment.model_file import section
from yinyi.phonology.readings.characters import name_pinyin, shipped_arrays
from yinyi.phonology.spellings import surnames
from yinyi.phonology.weighted_table import Distributions, WeightedTable
from yinyi.text.facts import mixture

LETTERS = " abcdefghijklmnopqrstuvwxyz"
ORDER = 4
STEPS_PER_NAT = 4
RARE_CHARACTER = 2e-5
PERSON_ODDS = {2: 2.0, 3: 4.5}
"""The log-odds for a person over a place of so many characters, given that the well-known places are listed."""


@cache
def statistics(name: str) -> Distributions:
    return WeightedTable(section(name, shipped_arrays("name_statistics")))


@cache
def shares(name: str) -> Mapping[str, float]:
    """How common each of these is: a `syllable` in names, or a character in a `given` name or a `place` name."""
    return statistics("shares")[name]


@cache
def syllable_shares(part: str) -> Mapping[str, float]:
    """How common each syllable is in a `surname`, in a `given` name or in `any` name."""
    if part == "any":
        return shares("syllable")
    characters = surnames("mandarin") if part == "surname" else shares("given")
    heard = mixture(({name_pinyin(name)[0]: 1.0}, share) for name, share in characters.items())
    return mixture([(heard, 0.95), (shares("syllable"), 0.05)])


def foreign_log_probability(word: str) -> float:
    """Of a word in a to z, under a letter n-gram model of foreign names."""
    costs = shipped_arrays("name_statistics")["foreign letters"]
    return -sum(int(costs[gram]) for gram in letter_grams(word)) / STEPS_PER_NAT


def letter_grams(word: str, order: int = ORDER) -> list[tuple[int, ...]]:
    numbers = [0] * (order - 1) + [LETTERS.index(letter) for letter in word] + [0]
    return [tuple(numbers[start : start + order]) for start in range(len(word) + 1)]


def surname_length(folded: str, parts: Distributions) -> int:
    """How many characters of a name are a surname; 0 if it is likelier a place's, by the shares in `parts`."""
    if 2 <= len(folded) <= 4 and folded[:2] in surnames("mandarin"):
        return 2
    if not 2 <= len(folded) <= 3 or folded[0] not in surnames("mandarin"):
        return 0
    person = log(surnames("mandarin")[folded[0]]) + _log_share(folded[1:], parts["given"])
    place = _log_share(folded[:-1], parts["place"]) + _log_share(folded[-1], parts["place end"])
    return int(person + PERSON_ODDS[len(folded)] > place)


def _log_share(characters: str, known: Mapping[str, float]) -> float:
    return sum(log(known.get(character, 0.0) + RARE_CHARACTER) for character in characters)
