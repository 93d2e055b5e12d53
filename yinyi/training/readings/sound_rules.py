"""First estimates of how each reading and each character is spelt, from the tables in `data/`."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path

from yinyi.phonology.romanisation.schemes import syllable_table
from yinyi.phonology.spellings import NEGLIGIBLE
from yinyi.text.facts import fact_rows, mixture, normalised, weighted
from yinyi.text.folding import fold_script, plain_letters

TABLES = Path(__file__).with_name("data")
SCHEME_SHARES = {"hanyu": 0.56, "wade-giles": 0.21, "tongyong": 0.035, "postal": 0.035, "mps2": 0.012, "yale": 0.008}
"""Of Mandarin syllables in running text. The rest are spelt by ear."""
DIALECT_SHARES = {"teochew": 0.17, "hainanese": 0.04, "foochow": 0.04}
"""Of the syllables of names that count as Hokkien."""
CUSTOM_SHARE = 0.65

_SPELLING = re.compile("[a-z]+")


def reading_spellings(origin: str, reading: str) -> dict[str, float]:
    """P(spelling | reading). A reading such as `hakka:cing` is spelt by the rules that it names."""
    rules, _, reading = reading.rpartition(":")
    spellings = _by_rule(rules or origin, reading)
    if (rules or origin) == "mandarin":
        by_scheme = [(_by_scheme(scheme, reading), share) for scheme, share in SCHEME_SHARES.items()]
        spellings = mixture([*by_scheme, (spellings, 1 - sum(SCHEME_SHARES.values()))])
    if (rules or origin) == "hokkien":
        by_dialect = [(_in_dialect(dialect, reading), share) for dialect, share in DIALECT_SHARES.items()]
        spellings = mixture([*by_dialect, (spellings, 1 - sum(DIALECT_SHARES.values()))])
    kept = (spelling for spelling in spellings if _SPELLING.fullmatch(spelling) and spellings[spelling] >= NEGLIGIBLE)
    return normalised({spelling: spellings[spelling] for spelling in kept})


def listed_readings(origin: str) -> dict[str, dict[str, float]]:
    """The readings that `readings.ORIGIN.tsv` gives each character, all equally likely."""
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for (line,) in fact_rows(f"readings.{origin}", TABLES):
        for reading, _, characters in (entry.partition("=") for entry in line.split()):
            for character in characters:
                table[character][reading] = 1.0
    return table


def customary_spellings(origin: str) -> dict[str, dict[str, float]]:
    cells = defaultdict(list)
    for character, cell in fact_rows(f"customs.{origin}", TABLES):
        cells[fold_script(character)].append((weighted(cell), 1.0))
    return {
        character: {spelling: CUSTOM_SHARE * weight for spelling, weight in mixture(parts).items()}
        for character, parts in cells.items()
    }


def _by_scheme(scheme: str, syllable: str) -> dict[str, float]:
    standard, *others = map(plain_letters, syllable_table(scheme)[syllable])
    return dict.fromkeys(others, 0.4) | {standard: 1.0}


def _in_dialect(dialect: str, hokkien: str) -> dict[str, float]:
    return mixture((_by_rule("hokkien", shifted), share) for shifted, share in _by_rule(dialect, hokkien).items())


def _by_rule(language: str, reading: str) -> dict[str, float]:
    letters = unicodedata.normalize("NFD", reading)
    spellings, place = {"": 1.0}, 0
    while place < len(letters):
        matches = ((match, choices) for rule, choices in _rules(language) if (match := rule.match(letters, place)))
        match, choices = next(matches, (None, {letters[place]: 1.0}))
        place = match.end() if match else place + 1
        spellings = mixture(
            ({start + choice: weight for choice, weight in choices.items()}, share)
            for start, share in spellings.items()
        )
    return spellings


@cache
def _rules(language: str) -> list[tuple[re.Pattern[str], dict[str, float]]]:
    rows = fact_rows(f"sounds.{language}", TABLES)
    return [(re.compile(unicodedata.normalize("NFD", pattern)), weighted(cell)) for pattern, cell in rows]
