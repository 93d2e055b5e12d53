"""The sound systems of romanised names: which spellings each character has in Mandarin, Cantonese, and so on."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cache
from pathlib import Path

from yinyi.alignment.model_file import load_model
from yinyi.alignment.unit_table import SoundSystem, UnitTable
from yinyi.confusion_matrices.letter_odds import MODELS, letter_system
from yinyi.phonology.spellings import spellings
from yinyi.text.facts import fact_rows

RESPELLING = 0.02
"""How often one of the departures in `respellings.tsv` is taken."""
_LEAST_SPELLING = 1.5e-4
_LEAST_READING = 1e-3
SPELT_BY_RULE = ("japanese", "vietnamese")
TABLE_FORMAT = "unit table", 1


@cache
def romanised_table(origin: str) -> UnitTable:
    """The shipped table of an origin. Each has a file of its own, because their sources' licences differ."""
    return UnitTable.from_arrays(load_model(MODELS / f"{origin}.npz", *TABLE_FORMAT))


def romanised_system(language: str, likeness: Mapping[str, float]) -> SoundSystem:
    """The system for the characters of `likeness`, which is their `name_likeness`."""
    table = spellings(language)
    runs: dict[Hashable, Mapping[str, float]] = {}
    readings: dict[str, dict[Hashable, float]] = {}
    for character in filter(table.__contains__, likeness):
        shares = readings[character] = {}
        if customs := table.customs.get(character):
            shares[character,] = total = sum(customs.values())
            runs[character,] = {spelling: share / total for spelling, share in customs.items()}
        for reading, share in table.reading_shares(character).items():
            if share >= _LEAST_READING:
                shares[reading] = share
                if reading not in runs:
                    usual = table.sounds[reading]
                    runs[reading] = usual if language in SPELT_BY_RULE else _widened(usual, language)
        readings[character] = dict(sorted(shares.items(), key=lambda item: -item[1]))
    spelt = {
        key: {run: share for run, share in row.items() if re.fullmatch("[a-z]+", run)} for key, row in runs.items()
    }
    return letter_system(spelt, readings, likeness, {})


def _widened(usual: Mapping[str, float], origin: str) -> dict[str, float]:
    """The usual spellings, and those that are one or two departures away."""
    shares, latest = defaultdict(float, usual), usual
    for _ in range(2):
        further: dict[str, float] = defaultdict(float)
        for spelling, share in latest.items():
            for other in respellings(spelling, origin):
                further[other] += share * RESPELLING
                shares[other] += share * RESPELLING
        latest = further
    return {spelling: share for spelling, share in shares.items() if spelling in usual or share >= _LEAST_SPELLING}


@cache
def respellings(spelling: str, origin: str) -> list[str]:
    departures = _departures(origin)
    return [pattern.sub(letters, spelling, count=1) for pattern, letters in departures if pattern.search(spelling)]


@cache
def _departures(origin: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(pattern), letters.strip("-"))
        for pattern, choices, *excepted in fact_rows("respellings", Path(__file__).with_name("data"))
        if origin not in excepted
        for letters in choices.split()
    ]
