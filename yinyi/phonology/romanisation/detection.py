"""Naming the scheme of a romanised Chinese name: cut it by longest match, and let its syllables vote."""

import re
from dataclasses import dataclass
from functools import cache
from math import inf, log
from operator import attrgetter, contains
from typing import NamedTuple

from yinyi.errors import InputError
from yinyi.phonology import FACTS
from yinyi.phonology.readings.characters import name_pinyin
from yinyi.phonology.readings.name_statistics import foreign_log_probability, shares, statistics, syllable_shares
from yinyi.phonology.romanisation.schemes import SCHEMES, established_names
from yinyi.phonology.romanisation.syllables import MIXED, Syllable, cut_name, pieces, scheme_cuts
from yinyi.text.facts import fact_rows
from yinyi.text.folding import plain_letters

NONE = "none"
LONGEST_NAME = 200
"""Characters. Anything longer is no name."""
RARITY = {"hanyu": 0.0, "wade-giles": 1.0, "tongyong": 2.0, "postal": 2.0, "mps2": 3.0, "yale": 3.0, MIXED: 5.0}
"""How much less likely than Hanyu Pinyin each is, in nats."""
FOREIGN_ODDS = 1.5
"""How much likelier a word must be as a foreign name (Obama, Maria) to overrule a scheme that spells it."""
DROPPED_DIVIDER = 1.5
"""The cost of a cut that the scheme would have marked with an apostrophe or a hyphen."""

_ADDRESS_MARK = re.compile(r"\b[NSEW]\.|(?<=\d)(?:st|nd|rd|th)\b")
_HYPHENATED_PERSON = re.compile(r"[^\s-]+ [^\s-]+-[^\s-]+")


class SchemeReading(NamedTuple):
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
    alternatives: tuple[SchemeReading, ...] = ()
    """The other schemes that spell the whole name, best first."""


def detect(name: str) -> Detection:
    """The scheme in which a name is written, and its syllables. Of schemes that fit equally, the commoner wins."""
    if not isinstance(name, str):
        raise InputError(f"detect takes one name as a string, not {type(name).__name__}")
    every = pieces(_ADDRESS_MARK.sub(" ", name)) if len(name) <= LONGEST_NAME else []
    parts = [part for part in every if part not in _generic_words()] or every
    readings = _established().get(plain_letters("".join(parts))) or _voted(name, parts)
    if not readings or len(readings[0].syllables) > len(parts):
        readings = _by_ear(name, parts) or readings
    if not readings:
        return Detection(name, NONE)
    return Detection(name, *readings[0], alternatives=tuple(readings[1:]))


def _voted(name: str, parts: list[str]) -> list[SchemeReading]:
    cuts = scheme_cuts(parts)
    if not cuts:
        return []
    personal = bool(_HYPHENATED_PERSON.fullmatch(name.strip()))
    guesses = {scheme: _guess(syllables, personal) for scheme, syllables in cuts.items()}
    # A scheme may also take another's cut: Changan is chang-an in Hanyu Pinyin too, with its apostrophe dropped.
    for texts in dict.fromkeys(guess.texts for guess in guesses.values()):
        for scheme in (scheme for scheme, guess in guesses.items() if guess.texts != texts):
            if (syllables := cut_name(list(texts), scheme)) and len(syllables) == len(texts):
                other = _guess(syllables, personal)
                if other.odds - DROPPED_DIVIDER > guesses[scheme].odds:
                    guesses[scheme] = other._replace(odds=other.odds - DROPPED_DIVIDER)
    # Schemes that cut the name alike are tied. Between cuts (tie-nan-men, tien-an-men), the likelier syllables win.
    # So they do in a hyphenated personal name, which is no habit of Hanyu Pinyin: Chou En-lai is zhou.
    tie = attrgetter("pinyin" if personal else "texts")
    odds: dict[tuple[str, ...], float] = {}
    for scheme, guess in guesses.items():
        rarity = RARITY["tongyong" if personal and scheme == "hanyu" else scheme]
        odds[tie(guess)] = max(guess.odds - rarity, odds.get(tie(guess), -inf))
    ranked = sorted(guesses, key=lambda scheme: -odds[tie(guesses[scheme])])
    readings = [
        SchemeReading(s, guesses[s].pinyin) for s in ranked if len(guesses[s].texts) <= len(guesses[ranked[0]].texts)
    ]
    for place in map(str.split, statistics("attested").get(plain_letters("".join(parts)), ())):
        for rank, (scheme, _) in enumerate(readings):
            if len(place) == len(cuts[scheme]) and all(map(contains, (s.pinyin for s in cuts[scheme]), place)):
                return [SchemeReading(scheme, tuple(place)), *readings[:rank], *readings[rank + 1 :]]
    return [] if _is_foreign(name, parts, readings[0]) else readings


class _Guess(NamedTuple):
    texts: tuple[str, ...]
    pinyin: tuple[str, ...]
    odds: float


def _guess(syllables: list[Syllable], personal: bool) -> _Guess:
    """The likeliest pinyin for each syllable."""
    pinyin, odds = [], 0.0
    for place, syllable in enumerate(syllables):
        known = syllable_shares(("given" if place else "surname") if personal else "any")
        chance, likeliest = max((weight * known[each], each) for each, weight in syllable.pinyin.items())
        pinyin.append(likeliest)
        odds += log(chance)
    return _Guess(tuple(syllable.text for syllable in syllables), tuple(pinyin), odds)


def _is_foreign(name: str, parts: list[str], reading: SchemeReading) -> bool:
    marked = not name.isascii() or any(character.isdigit() or character in "'-" for character in name)
    if len(reading.syllables) == len(parts) or (marked and reading.scheme in ("hanyu", "wade-giles")):
        return False
    chinese = sum(log(shares("syllable")[syllable] / 2) for syllable in reading.syllables)
    foreign = sum(foreign_log_probability(plain_letters(part)) for part in parts)
    return foreign - chinese + RARITY[reading.scheme] > FOREIGN_ODDS


def _by_ear(name: str, parts: list[str]) -> list[SchemeReading]:
    """A hyphenated personal name may have passport spellings that no scheme has (Lee, Shyi, Jeou)."""
    customary = statistics("by ear")
    if "-" in name and len(parts) == 3 and all(part in customary for part in parts):
        return [SchemeReading(MIXED, tuple(next(iter(customary[part])) for part in parts))]
    return []


@cache
def _established() -> dict[str, list[SchemeReading]]:
    names: dict[str, list[SchemeReading]] = {}
    for scheme in SCHEMES:
        for characters, spelling in established_names(scheme).items():
            names.setdefault(plain_letters(spelling), []).append(SchemeReading(scheme, tuple(name_pinyin(characters))))
    return names


@cache
def _generic_words() -> frozenset[str]:
    return frozenset(word for (line,) in fact_rows("generic_words", FACTS) for word in line.split())
