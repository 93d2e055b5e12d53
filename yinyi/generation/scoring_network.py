"""The trained network, run by ONNX Runtime, and how names are numbered for it. It scores proposed spellings."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays

LETTERS = "abcdefghijklmnopqrstuvwxyz"
END = 0
"""Ends and pads a spelling."""
DECODERS = ("characters", "reversed characters", "pinyin")

Ids = NDArray[np.int64]
PAIRS_AT_ONCE = 256


@dataclass(frozen=True)
class Vocabulary:
    characters: str
    readings: tuple[str, ...]
    """The pinyin of each of `characters`."""
    styles: tuple[str, ...]

    @cached_property
    def syllable_ids(self) -> Ids:
        """The id of each character's pinyin, by character id."""
        return np.concatenate([[END], np.unique(self.readings, return_inverse=True)[1] + 1])

    @cached_property
    def _character_ids(self) -> dict[str, int]:
        return {character: number for number, character in enumerate(self.characters, 1)}

    def letter_ids(self, names: Sequence[str]) -> Ids:
        """One row a name. All have the same length."""
        return np.array([[LETTERS.find(letter) + 1 for letter in name] for name in names], np.int64)

    def spelling_ids(self, spellings: Sequence[str]) -> Ids:
        """What each of DECODERS writes for each spelling: [decoder, spelling, position]."""
        ids = np.full((len(DECODERS), len(spellings), max(map(len, spellings)) + 1), END, np.int64)
        for row, spelling in enumerate(spellings):
            characters = [self._character_ids[character] for character in spelling]
            ids[0, row, : len(spelling)] = characters
            ids[1, row, : len(spelling)] = characters[::-1]
        ids[2] = self.syllable_ids[ids[0]]
        return ids


@dataclass(frozen=True)
class ScoringNetwork:
    vocabulary: Vocabulary
    graph: bytes

    def score(self, names: Sequence[str], spellings: Sequence[str], style: str) -> NDArray[np.float32]:
        """[pair, decoder]: log P(spelling | name). Pairs of the same lengths run together, with no padding."""
        by_length = defaultdict(list)
        for row, (name, spelling) in enumerate(zip(names, spellings, strict=True)):
            by_length[len(name), len(spelling)].append(row)
        log_ps = np.empty((len(names), self._decoders), np.float32)
        for group in by_length.values():
            for first in range(0, len(group), PAIRS_AT_ONCE):
                rows = group[first : first + PAIRS_AT_ONCE]
                distinct, owners = np.unique([names[row] for row in rows], return_inverse=True)
                inputs = {
                    "letters": self.vocabulary.letter_ids(distinct.tolist()),
                    "styles": np.full(len(distinct), self.vocabulary.styles.index(style), np.int64),
                    "owners": owners.astype(np.int64),
                    "spellings": self.vocabulary.spelling_ids([spellings[row] for row in rows]),
                }
                log_ps[rows] = self._session.run(None, inputs)[0]
        return log_ps

    def to_arrays(self) -> Arrays:
        vocabulary = {name: np.array(getattr(self.vocabulary, name)) for name in ("characters", "readings", "styles")}
        return {"graph": np.frombuffer(self.graph, np.uint8), **vocabulary}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        readings, styles = (tuple(arrays[name].tolist()) for name in ("readings", "styles"))
        return cls(Vocabulary(str(arrays["characters"]), readings, styles), arrays["graph"].tobytes())

    @cached_property
    def _decoders(self) -> int:
        return int(self._session.get_outputs()[0].shape[1])

    @cached_property
    def _session(self) -> Any:
        # Left alone, the library reports to its makers from the moment that it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self.graph, options, providers=["CPUExecutionProvider"])
