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
from yinyi.alignment.symbols import code_points

LETTERS = "abcdefghijklmnopqrstuvwxyz"
END = 0
"""Ends and pads a spelling."""
DECODERS = ("characters", "reversed characters", "pinyin")

Ids = NDArray[np.int64]
NAMES_AT_ONCE = 64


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
    def _character_ids(self) -> Ids:
        """By code point."""
        points = code_points(self.characters)
        ids = np.full(points.max() + 1, END, np.int64)
        ids[points] = np.arange(1, len(points) + 1)
        return ids

    def letter_ids(self, names: Sequence[str]) -> Ids:
        """One row a name. All have the same length."""
        return (code_points("".join(names)) - (ord(LETTERS[0]) - 1)).astype(np.int64).reshape(len(names), -1)

    def spelling_ids(self, spellings: Sequence[str]) -> Ids:
        """What each of DECODERS writes for each spelling: [decoder, spelling, position]."""
        width = max(map(len, spellings)) + 1
        texts = (text[::step].ljust(width, "\0") for step in (1, -1) for text in spellings)
        ids = self._character_ids[code_points("".join(texts))].reshape(2, len(spellings), width)
        return np.concatenate([ids, self.syllable_ids[ids[:1]]])


@dataclass(frozen=True)
class ScoringNetwork:
    vocabulary: Vocabulary
    graph: bytes

    def score(self, names: Sequence[str], spellings: Sequence[str], style: str) -> NDArray[np.float32]:
        """[pair, decoder]: log P(spelling | name). Names of like lengths run together, and each is encoded once."""
        rows_of: dict[str, list[int]] = defaultdict(list)
        for row, name in enumerate(names):
            rows_of[name].append(row)
        by_length = defaultdict(list)
        for name, rows in rows_of.items():
            by_length[len(name), max(len(spellings[row]) for row in rows)].append(name)
        log_ps = np.empty((len(names), self._decoders), np.float32)
        for group in by_length.values():
            for first in range(0, len(group), NAMES_AT_ONCE):
                batch = group[first : first + NAMES_AT_ONCE]
                rows = [row for name in batch for row in rows_of[name]]
                inputs = {
                    "letters": self.vocabulary.letter_ids(batch),
                    "styles": np.full(len(batch), self.vocabulary.styles.index(style), np.int64),
                    "owners": np.arange(len(batch), dtype=np.int64).repeat([len(rows_of[name]) for name in batch]),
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
