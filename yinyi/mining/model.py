"""The miner's model, and its file."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from yinyi.alignment.model_file import Arrays, kind_of_model, load_model, nested, save_model, section
from yinyi.confusion_matrices import sound_model
from yinyi.confusion_matrices.every_script import SoundModels
from yinyi.confusion_matrices.letter_odds import MODELS
from yinyi.confusion_matrices.phonetic import PhoneticMatrices, shipped_matrices
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.confusion_matrices.version_1 import from_miner_1
from yinyi.errors import InputError
from yinyi.mining.glosses.network import Network
from yinyi.mining.glosses.text_facts import TextFacts
from yinyi.text.scripts import HAN

SHIPPED = Path(__file__).with_name("models") / "miner.npz"
KIND, VERSION = "miner", 2


@dataclass(frozen=True)
class MinerModel:
    facts: TextFacts
    network: Network
    sounds: SoundModels = field(default_factory=SoundModels)
    own_matrices: Arrays = field(default_factory=dict)
    """The phoneme and syllable matrices, if a user has re-estimated them."""

    @property
    def chinese(self) -> SoundModel:
        return self.sounds.of(HAN)

    @cached_property
    def matrices(self) -> PhoneticMatrices:
        return PhoneticMatrices.from_arrays(self.own_matrices) if self.own_matrices else shipped_matrices()

    def with_sound(self, sound: SoundModel) -> Self:
        """The same miner, with this model for its script."""
        if sound.script == HAN and "text/keys" not in sound.counts:
            # The facts know characters by their numbers in the miner's alphabet.
            foreign = sound.foreign.retargeted(self.chinese.foreign.target)
            sound = replace(sound, foreign=foreign, syllables=self.chinese.syllables)
        return replace(
            self, sounds=SoundModels((sound, *(own for own in self.sounds.own if own.script != sound.script)))
        )

    def save(self, path: Path) -> None:
        arrays = {"facts": self.facts.slots, **nested("network", self.network._asdict())}
        for number, sound in enumerate(self.sounds.own):
            arrays |= nested(f"sound {number}", sound.to_arrays())
        save_model(path, KIND, VERSION, {**arrays, **nested("matrices", self.own_matrices)})

    @classmethod
    def load(cls, path: Path) -> Self:
        """The model of `yinyi train miner`, or the shipped one with that of `yinyi train aligner`."""
        if kind_of_model(path) == sound_model.KIND:
            return cls.load(SHIPPED).with_sound(SoundModel.load(path))
        arrays = load_model(path, KIND, VERSION)
        try:
            if "network/names" in arrays:
                network = Network(**section("network", arrays))
                sounds = [section(name.partition("/")[0], arrays) for name in arrays if name.endswith("/script")]
            else:
                # In version 1 training never changed the network, whose features had no names. The shipped one serves.
                network, sounds = cls.load(SHIPPED).network, [from_miner_1(arrays)]
            own = SoundModels(tuple(map(SoundModel.from_arrays, sounds)))
            return cls(TextFacts(arrays["facts"]), network, own, section("matrices", arrays))
        except (KeyError, ValueError, TypeError) as error:
            raise InputError(f"{path}: a damaged miner model") from error


def model_version(path: Path) -> str:
    """Changes with the model at `path`, and with any shipped model or table of facts that mining may use."""
    folders = (MODELS.parent, Path(__file__).parent)
    shipped = (file for folder in folders for pattern in ("*.npz", "*.tsv") for file in sorted(folder.rglob(pattern)))
    digest = hashlib.sha256()
    for file in dict.fromkeys([path, *shipped]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
