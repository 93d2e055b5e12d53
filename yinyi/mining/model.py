"""The miner's model, and its file."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays, load_model, nested, save_model, section
from yinyi.alignment.unit_table import UnitTable
from yinyi.confusion_matrices.character_kinds import character_table
from yinyi.confusion_matrices.phonetic import PhoneticMatrices, shipped_matrices
from yinyi.confusion_matrices.syllabaries import UnitCounts
from yinyi.mining.glosses.acceptance import Network
from yinyi.mining.glosses.text_facts import TextFacts
from yinyi.mining.sound import SOUND_SYSTEMS, SoundModel

SHIPPED = Path(__file__).with_name("models") / "miner.npz"
ROMANISED = {origin: SHIPPED.with_name(f"{origin}.npz") for origin in SOUND_SYSTEMS[1:]}
"""Every model uses these. Each has a file of its own, because their sources' licences differ."""
KIND, TABLE_KIND, VERSION = "miner", "unit table", 1


@dataclass(frozen=True)
class LetterCounts:
    """What the table of foreign names was estimated from, kept so that a user's pairs can be added."""

    arrays: Arrays

    @classmethod
    def pack(cls, **counts: UnitCounts) -> Self:
        arrays = {}
        for name, units in counts.items():
            keys = sorted(units)
            arrays[f"{name}/units"] = np.frombuffer(" ".join(map("".join, keys)).encode(), np.uint8)
            arrays[f"{name}/counts"] = np.array([units[key] for key in keys], np.int32)
        return cls(arrays)

    def unpack(self, name: str) -> UnitCounts:
        keys = self.arrays[f"{name}/units"].tobytes().decode().split()
        counts = self.arrays[f"{name}/counts"].tolist()
        return Counter({(key[0], key[1:]): count for key, count in zip(keys, counts, strict=True)})


@dataclass(frozen=True)
class MinerModel:
    foreign: UnitTable
    counts: LetterCounts
    syllables: NDArray[np.void]
    letter_odds: NDArray[np.float32]
    weights: NDArray[np.float32]
    facts: TextFacts
    network: Network
    own_matrices: Arrays = field(default_factory=dict)
    """The phoneme and syllable matrices, if a user has re-estimated them."""

    @cached_property
    def table(self) -> UnitTable:
        return self.foreign.joined([romanised_table(origin) for origin in ROMANISED])

    @cached_property
    def sound(self) -> SoundModel:
        return SoundModel(self.table.tries, self.syllables, self.letter_odds, self.weights)

    @cached_property
    def characters(self) -> NDArray[np.void]:
        return character_table(self.foreign.target)

    @cached_property
    def matrices(self) -> PhoneticMatrices:
        return PhoneticMatrices.from_arrays(self.own_matrices) if self.own_matrices else shipped_matrices()

    def save(self, path: Path) -> None:
        arrays = {
            **nested("foreign", self.foreign.to_arrays()),
            **nested("counts", self.counts.arrays),
            **nested("network", self.network._asdict()),
            **nested("matrices", self.own_matrices),
            "syllables": self.syllables,
            "letter_odds": self.letter_odds,
            "weights": np.round(self.weights * 256).astype(np.int16),
            "facts": self.facts.slots,
        }
        save_model(path, KIND, VERSION, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_model(path, KIND, VERSION)
        return cls(
            foreign=UnitTable.from_arrays(section("foreign", arrays)),
            counts=LetterCounts(section("counts", arrays)),
            syllables=arrays["syllables"],
            letter_odds=arrays["letter_odds"],
            weights=np.divide(arrays["weights"], 256, dtype=np.float32),
            facts=TextFacts(arrays["facts"]),
            network=Network(**section("network", arrays)),
            own_matrices=section("matrices", arrays),
        )


@cache
def romanised_table(origin: str) -> UnitTable:
    return UnitTable.from_arrays(load_model(ROMANISED[origin], TABLE_KIND, VERSION))


def model_version(path: Path) -> str:
    """Changes whenever any file of the model does."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in (path, *ROMANISED.values()))).hexdigest()[:12]
