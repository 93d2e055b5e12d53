"""Two indexed corpora, and candidate pairs of their terms."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from yinyi.alignment.ranges import Floats, Integers, sums_by
from yinyi.alignment.symbols import Ragged
from yinyi.confusion_matrices.letter_odds import encode_letters
from yinyi.mining.comparable.grouping import Groups, Passage
from yinyi.mining.comparable.term_index import TermIndex
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols


@dataclass(frozen=True)
class Corpus:
    latin: TermIndex
    native: TermIndex
    window: int
    group_count: int
    """Groups are numbered from `window` up, and stay `window` short of this."""

    @cached_property
    def letters(self) -> list[str]:
        """Each word of the Latin side in a to z."""
        return latin_letters(self.latin.forms)

    @cached_property
    def encoded_letters(self) -> Ragged:
        return encode_letters(self.letters)

    @cached_property
    def symbols(self) -> list[str]:
        """Each native form as the symbols of its sound."""
        return sound_symbols(self.native.forms)


class Meetings(NamedTuple):
    """The places of each candidate's native form that are in reach of its Latin word, sorted by candidate."""

    candidate: Integers
    place: Integers


@dataclass(frozen=True)
class Candidates:
    """Pairs to compare: each a Latin word and a native form that share a group."""

    corpus: Corpus
    words: Integers
    """Indices into `corpus.latin.forms`."""
    forms: Integers
    """Indices into `corpus.native.forms`."""

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def latins(self) -> list[str]:
        return [self.corpus.latin.forms[word] for word in self.words.tolist()]

    @cached_property
    def natives(self) -> list[str]:
        return [self.corpus.native.forms[form] for form in self.forms.tolist()]

    @cached_property
    def symbols(self) -> list[str]:
        return [self.corpus.symbols[form] for form in self.forms.tolist()]

    @property
    def rows(self) -> Integers:
        """Each candidate's word and its own number: the pairs to align, given the encoded `symbols`."""
        return np.column_stack([self.words, np.arange(len(self))])

    @cached_property
    def counts(self) -> Floats:
        """How often each form stands in reach of its word."""
        candidate, place = self.meetings
        return sums_by(candidate, self.corpus.native.places.weight[place], len(self))

    @cached_property
    def meetings(self) -> Meetings:
        corpus, postings = self.corpus, self.corpus.latin.postings
        candidate, place = corpus.native.places_of(self.forms)
        keys = np.append(postings.form * corpus.group_count + postings.group, np.iinfo(np.int64).max)
        wanted = self.words[candidate] * corpus.group_count + corpus.native.places.group[place]
        in_reach = keys[np.searchsorted(keys, wanted - corpus.window)] <= wanted + corpus.window
        return Meetings(candidate[in_reach], place[in_reach])


def tidied(groups: Groups) -> tuple[Groups, int]:
    """The groups in NFC, renumbered with no gap wider than the window needs; and the `group_count` for them."""
    numbers = np.array(sorted({passage.group for passage in (*groups.latin, *groups.native)}), np.int64)
    steps = np.diff(numbers, prepend=numbers[:1]).clip(max=2 * groups.window + 1)
    renumbered = dict(zip(numbers.tolist(), (groups.window + steps.cumsum()).tolist(), strict=True))

    def side(passages: Sequence[Passage]) -> list[Passage]:
        return [
            Passage(renumbered[group], replace(document, text=unicodedata.normalize("NFC", document.text)), counts)
            for group, document, counts in passages
        ]

    count = max(renumbered.values(), default=0) + groups.window + 1
    return Groups(side(groups.latin), side(groups.native), groups.window), count
