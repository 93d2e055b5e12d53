"""How the characters of a name are spelt in Latin letters, for each origin, and which characters such names use."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from yinyi.alignment.model_file import section
from yinyi.phonology import FACTS
from yinyi.phonology.readings.characters import shipped_arrays
from yinyi.phonology.weighted_table import Distributions, WeightedTable
from yinyi.text.facts import fact_rows, normalised
from yinyi.text.folding import fold_script

ROMANISED_ORIGINS = ("mandarin", "cantonese", "hokkien", "japanese", "korean", "vietnamese")
NEGLIGIBLE = 2e-4
"""A spelling less likely than this is left out."""

_SURNAME_LISTS = {
    "mandarin": {"chinese": 1.0},
    "cantonese": {"southern": 0.8, "chinese": 0.2},
    "hokkien": {"southern": 0.8, "chinese": 0.2},
    "korean": {"korean": 1.0},
    "vietnamese": {"vietnamese": 1.0},
}


@dataclass(frozen=True)
class Spellings(Distributions):
    """P(spelling | character): by custom, or else through one of its readings."""

    readings: Distributions
    """P(reading | character)"""
    sounds: Distributions
    """P(spelling | reading)"""
    customs: Distributions
    """A folded character's own spellings (陈 Tan). A row sums to less than 1, and the readings share the rest."""

    def __getitem__(self, character: str) -> dict[str, float]:
        weights = defaultdict(float, self.customs.get(fold_script(character), {}))
        for reading, share in self.reading_shares(character).items():
            for spelling, probability in self.sounds[reading].items():
                weights[spelling] += share * probability
        return normalised({spelling: weight for spelling, weight in weights.items() if weight >= NEGLIGIBLE})

    def reading_shares(self, character: str) -> dict[str, float]:
        """The probability that custom leaves to each reading."""
        rest = 1 - sum(self.customs.get(fold_script(character), {}).values())
        return {reading: rest * probability for reading, probability in self.readings[character].items()}

    def __contains__(self, character: object) -> bool:
        return character in self.readings

    def __iter__(self) -> Iterator[str]:
        return iter(self.readings)

    def __len__(self) -> int:
        return len(self.readings)


@cache
def spellings(origin: str) -> Spellings:
    """Character, in any script form, to its spellings in a to z, the likeliest first."""
    return Spellings(*(_table(origin, part) for part in (origin, f"{origin} sounds", f"{origin} customs")))


@cache
def name_characters(origin: str) -> Mapping[str, float]:
    """P(folded character | a name of this origin), over people and places. The rarest characters are absent."""
    return normalised(_table(origin, f"{origin} characters")[origin])


@cache
def surnames(origin: str) -> Mapping[str, float]:
    """Folded surnames, compound ones too, and their rough shares. Japanese has too many to list."""
    shares: dict[str, float] = defaultdict(float)
    for people, default, entries in fact_rows("surnames", FACTS):
        if weight := _SURNAME_LISTS.get(origin, {}).get(people):
            for surname, _, share in (entry.partition(":") for entry in entries.split()):
                shares[fold_script(surname)] += weight * float(share or default)
    return normalised(shares)


def model_name(origin: str) -> str:
    """Hokkien readings come from share-alike data, so they have a file of their own."""
    return "hokkien" if origin == "hokkien" else "readings"


def _table(origin: str, part: str) -> WeightedTable:
    return WeightedTable(section(part, shipped_arrays(model_name(origin))))
