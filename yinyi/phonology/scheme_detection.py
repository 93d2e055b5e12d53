"""Naming the scheme of a romanised Chinese name: cut it by longest match, and let its syllables vote."""

import re
from dataclasses import dataclass
from functools import cache
from math import log
from operator import contains
from typing import NamedTuple

from yinyi.phonology.name_statistics import foreign_log_probability, shares, statistics
from yinyi.phonology.readings import name_pinyin
from yinyi.phonology.romanised_syllables import MIXED, Syllable, cut_name, pieces
from yinyi.phonology.schemes import SCHEMES, established_names, plain_letters

NONE = "none"
GENERIC_WORD = re.compile(
    "road|rd|street|st|lane|ln|avenue|ave|village|vil|township|town|district|dist|city|county|province|station"
    "|river|lake|mount|mt|mountain|island|temple|university"
)
RARITY = {"hanyu": 0.0, "wade-giles": 1.0, "tongyong": 2.0, "postal": 2.0, "mps2": 3.0, "yale": 3.0, MIXED: 5.0}
"""How much less likely than Hanyu Pinyin each is, in nats."""
FOREIGN_ODDS = 1.5
"""How much likelier a word must be as a foreign name (Obama, Maria) to overrule a scheme that spells it."""


class Reading(NamedTuple):
    scheme: str
    syllables: tuple[str, ...]
    """Toneless Hanyu Pinyin, with `v` for ü."""

    def __str__(self) -> str:
        return f"{self.scheme}: {' '.join(self.syllables)}"


@dataclass(frozen=True, slots=True)
class Detection:
    latin: str
    scheme: str
    """One of `SCHEMES`, `mixed` or `none`."""
    syllables: tuple[str, ...] = ()
    alternatives: tuple[Reading, ...] = ()
    """The other schemes that spell the whole name, best first."""


def detect(name: str) -> Detection:
    """The scheme in which a name is written, and its syllables. Of schemes that fit equally, the commoner wins."""
    every = pieces(name)
    parts = [part for part in every if not GENERIC_WORD.fullmatch(part)] or every
    readings = _established().get(plain_letters("".join(parts))) or _voted(name, parts)
    if not readings or len(readings[0].syllables) > len(parts):
        readings = _by_ear(name, parts) or readings
    if not readings:
        return Detection(name, NONE)
    return Detection(name, *readings[0], alternatives=tuple(readings[1:]))


def _voted(name: str, parts: list[str]) -> list[Reading]:
    """A scheme wins if every syllable votes for it. If none has all the votes, the name is a mixture."""
    cuts = {scheme: syllables for scheme in SCHEMES if (syllables := cut_name(parts, scheme))}
    if not cuts and (syllables := cut_name(parts, MIXED)):
        cuts[MIXED] = syllables
    if not cuts:
        return []
    # Schemes that cut the name alike are tied. Between cuts (tie-nan-men, tien-an-men), the likelier syllables win.
    odds: dict[tuple[str, ...], float] = {}
    for scheme, syllables in cuts.items():
        odds.setdefault(_texts(syllables), _log_probability(syllables) - RARITY[scheme])
    ranked = sorted(cuts, key=lambda scheme: -odds[_texts(cuts[scheme])])
    readings = [Reading(s, _likeliest(cuts[s])) for s in ranked if len(cuts[s]) <= len(cuts[ranked[0]])]
    for place in map(str.split, statistics("attested").get(plain_letters("".join(parts)), ())):
        for rank, (scheme, _) in enumerate(readings):
            if len(place) == len(cuts[scheme]) and all(map(contains, (s.pinyin for s in cuts[scheme]), place)):
                return [Reading(scheme, tuple(place)), *readings[:rank], *readings[rank + 1 :]]
    return [] if _is_foreign(name, parts, readings[0]) else readings


def _texts(syllables: list[Syllable]) -> tuple[str, ...]:
    return tuple(syllable.text for syllable in syllables)


def _chances(syllable: Syllable) -> dict[str, float]:
    return {pinyin: weight * shares("syllable")[pinyin] for pinyin, weight in syllable.pinyin.items()}


def _log_probability(syllables: list[Syllable]) -> float:
    return sum(log(max(_chances(syllable).values())) for syllable in syllables)


def _likeliest(syllables: list[Syllable]) -> tuple[str, ...]:
    return tuple(max(chances, key=chances.__getitem__) for chances in map(_chances, syllables))


def _is_foreign(name: str, parts: list[str], reading: Reading) -> bool:
    marked = not name.isascii() or any(character.isdigit() or character in "'-" for character in name)
    if len(reading.syllables) == len(parts) or (marked and reading.scheme in ("hanyu", "wade-giles")):
        return False
    chinese = sum(log(shares("syllable")[syllable] / 2) for syllable in reading.syllables)
    foreign = sum(foreign_log_probability(plain_letters(part)) for part in parts)
    return foreign - chinese + RARITY[reading.scheme] > FOREIGN_ODDS


def _by_ear(name: str, parts: list[str]) -> list[Reading]:
    """A hyphenated personal name may have passport spellings that no scheme has (Lee, Shyi, Jeou)."""
    customary = statistics("by ear")
    if "-" in name and len(parts) == 3 and all(part in customary for part in parts):
        return [Reading(MIXED, tuple(next(iter(customary[part])) for part in parts))]
    return []


@cache
def _established() -> dict[str, list[Reading]]:
    names: dict[str, list[Reading]] = {}
    for scheme in SCHEMES:
        for characters, spelling in established_names(scheme).items():
            names.setdefault(plain_letters(spelling), []).append(Reading(scheme, tuple(name_pinyin(characters))))
    return names
