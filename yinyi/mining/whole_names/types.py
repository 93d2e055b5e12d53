"""What a name is of. Its words, its characters and its neighbours each vote, and a small network weighs the votes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays
from yinyi.mining.whole_names.latin_terms import LatinTerms
from yinyi.mining.whole_names.ngram_facts import HashedRows, Keys, extended, word_keys
from yinyi.mining.whole_names.shapes import CAPITAL, HAN, SMALL, ShapedText

STEPS_PER_NAT = 16
GROUPS = WHOLE_TERM, LATIN_SIDE, NATIVE_SIDE, NEIGHBOURS = slice(0, 1), slice(1, 12), slice(12, 34), slice(34, None)
"""The columns of `name_cues`, and then of `context_cues`, that vote together."""
_WORDS_READ, _CHARACTERS_READ, _NEIGHBOURS_READ = 5, 8, 8


class Spans(NamedTuple):
    """Where names stand, and the number of each one's Latin term."""

    term: NDArray[np.int64]
    latin_start: NDArray[np.int64]
    latin_end: NDArray[np.int64]
    start: NDArray[np.int64]
    end: NDArray[np.int64]


Cue = tuple[int, Keys, NDArray[np.bool_] | bool]
"""A number for the kind of cue, its key for each name, and which names have it."""


def name_cues(text: ShapedText, latins: LatinTerms, spans: Spans) -> Keys:
    """[name, cue]: the keys of what the two sides themselves show, the whole Latin term first. 0 stands for none."""
    return _stacked(_name_cues(text, latins, spans))


def term_cues(terms: Keys) -> Keys:
    """The first of `name_cues`, from the keys of whole Latin terms."""
    return _stacked(iter([(1, terms, True)]))[:, 0]


def context_cues(text: ShapedText, spans: Spans) -> Keys:
    """The same for the text before and after the pair."""
    return _stacked(_context_cues(text, spans))


def _name_cues(text: ShapedText, latins: LatinTerms, spans: Spans) -> Iterator[Cue]:
    first, last = latins.first_word[spans.term], latins.first_word[spans.term + 1] - 1
    words, length = word_keys(latins.words), spans.end - spans.start
    size = (last - first + 1).clip(max=4).astype(np.int32)
    yield 1, latins.keys[spans.term], True
    yield 2, extended(words[first], size.clip(max=2)), True
    yield 3, extended(words[last], size.clip(max=2)), True
    for step in range(_WORDS_READ):
        yield 4, words[np.minimum(first + step, last)], first + step <= last
    for letters in (2, 3, 4):
        yield 5, extended(text.run_keys(spans.latin_end - letters, letters), size.clip(max=2)), True
    outline = np.zeros(len(length), np.uint32)
    for position in (spans.latin_start, spans.latin_start + 1, spans.latin_end - 1):
        outline = extended(outline, text.classes[position].astype(np.int32))
    yield 10, extended(outline, size), True
    # The letters of an alphabet say little.
    length = length * ~text.is_any(CAPITAL + SMALL, spans.end - 1)
    for count in (1, 2, 3):
        yield 6, text.run_keys(spans.end - count, count), length >= count
    for count in (1, 2):
        yield 7, extended(text.run_keys(spans.start, count), (length <= 3).astype(np.int32)), length >= count
    for step in range(1, _CHARACTERS_READ + 1):
        yield 8, text.run_keys(spans.end - step, 1), length >= step
        yield 8, text.run_keys(spans.end - step - 1, 2), length > step
    is_han = text.is_any(HAN, spans.end - 1)
    yield 9, length.clip(max=8).astype(np.uint32), is_han


def _context_cues(text: ShapedText, spans: Spans) -> Iterator[Cue]:
    before = np.minimum(spans.start, spans.latin_start)
    after = np.maximum(spans.end, spans.latin_end)
    yield 11, text.run_keys(spans.start - 1, 1), True
    for _ in range(2):
        before = before - text.is_any(' <["', before - 1)
        after = after + text.is_any(' ).>]"', after)
    for count in (1, 2, 3):
        yield 12, text.run_keys(before - count, count), True
        yield 13, text.run_keys(after, count), True
    for step in range(1, _NEIGHBOURS_READ):
        yield 14, text.run_keys(before - step - 2, 2), True
        yield 15, text.run_keys(after + step, 2), step < _NEIGHBOURS_READ // 2


def _stacked(cues: Iterator[Cue]) -> Keys:
    columns = [extended(keys, np.array(kind, np.int32)) * has for kind, keys, has in cues]
    return np.column_stack(columns)


@dataclass(frozen=True)
class TypeModel:
    table: HashedRows
    """What each cue adds to its group's vote for each type."""
    features: tuple[str, ...]
    """Those of the extent that the network reads, after the votes and the telling words."""
    hidden: NDArray[np.float32]
    """[input, unit]"""
    biases: NDArray[np.float32]
    outputs: NDArray[np.float32]
    """[input or unit, type]"""

    def logits(self, cues: Keys, features: NDArray[np.float32]) -> NDArray[np.float32]:
        """[name, type], from [name, cue] and [name, feature]."""
        votes = [self.table[cues[:, group]].T / np.float32(STEPS_PER_NAT) for group in GROUPS]
        inputs = np.hstack([*votes, features], dtype=np.float32)
        return np.asarray(np.hstack([inputs, np.maximum(inputs @ self.hidden + self.biases, 0)]) @ self.outputs)

    def to_arrays(self) -> Arrays:
        weights = {"hidden": self.hidden, "biases": self.biases, "outputs": self.outputs}
        return {**self.table.to_arrays(), "features": np.array(self.features), **weights}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        weights = (arrays[name] for name in ("hidden", "biases", "outputs"))
        return cls(HashedRows.from_arrays(arrays), tuple(arrays["features"].tolist()), *weights)
