"""Finding the spellings in documents. This is what runs in a worker, so it asks no database."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from yinyi.established.matcher import Matcher
from yinyi.lexicons.uses.counted_spellings import TITLE, Spellings, undotted
from yinyi.text.folding import latin_form

_LOW = 0xFFFFFFFF


class Uses(NamedTuple):
    """Each distinct spelling of each document, in order."""

    documents: NDArray[np.int64]
    spellings: NDArray[np.int64]


class UseFinder:
    def __init__(self, spellings: Spellings) -> None:
        self.natives, self._latins = spellings.natives.split("\n"), spellings.latins.split("\n")
        self._matcher = Matcher(self.natives)
        found_as = self._matcher.written_as
        self._namesakes: defaultdict[int, list[int]] = defaultdict(list)
        for row in np.flatnonzero(found_as != np.arange(len(found_as))).tolist():
            self._namesakes[int(found_as[row])].append(row)
        is_title = np.array([latin.startswith(TITLE) for latin in self._latins], np.bool_)
        self._is_title = np.bincount(found_as[~is_title], minlength=len(found_as)) == 0
        self._is_expanded = np.zeros(len(found_as), np.bool_)
        self._has_words = np.zeros(len(found_as), np.bool_)
        self._words: dict[int, list[int]] = {}
        self._clues = lru_cache(None)(self._clues_of)

    def find(self, texts: Sequence[str]) -> Uses:
        """A full name is also a use of each of its words. An ordinary word needs the Latin name in its document."""
        found = self._matcher.find(texts)
        keys = found.text.astype(np.int64) << 32 | found.spelling
        needs_clue = found.ordinary | self._is_title[found.spelling]
        ordinary = _distinct(keys[found.as_written & needs_clue])
        pairs = zip(ordinary.tolist(), (ordinary >> 32).tolist(), (ordinary & _LOW).tolist(), strict=True)
        confirmed = [key for key, text, spelling in pairs for clue in self._clues(spelling) if clue in texts[text]]
        keys = _distinct(np.concatenate([keys[found.as_written & ~needs_clue], np.array(confirmed, np.int64)]))
        for spelling in _distinct(keys[~self._is_expanded[keys & _LOW]] & _LOW).tolist():
            self._words[spelling] = self._words_of(spelling)
            self._is_expanded[spelling], self._has_words[spelling] = True, bool(self._words[spelling])
        full = keys[self._has_words[keys & _LOW]].tolist()
        words = [key & ~_LOW | word for key in full for word in self._words[key & _LOW]]
        keys = _distinct(np.concatenate([keys, np.array(words, np.int64)]))
        return Uses(keys >> 32, keys & _LOW)

    def _latins_of(self, spelling: int) -> list[str]:
        return [self._latins[row] for row in (spelling, *self._namesakes.get(spelling, ()))]

    def _clues_of(self, spelling: int) -> list[str]:
        """What shows that an ordinary word is this name: a Latin side, or a title mark."""
        latins = set(self._latins_of(spelling))
        clues = {latin.removeprefix(TITLE) for latin in latins}
        return [*clues, *[TITLE + self.natives[spelling]] * (clues != latins)]

    def _words_of(self, spelling: int) -> list[int]:
        """The spellings that are part of this one on both sides: 安倍 Abe, in 安倍晉三 Shinzo Abe."""
        native, wholes = undotted(self.natives[spelling]), list(map(_word_forms, self._latins_of(spelling)))
        pieces = {native[start:end] for end in range(len(native) + 1) for start in range(end)} - {native}
        rows = (self._rows[piece] for piece in pieces if piece in self._rows)
        return [
            row
            for row in rows
            if any(words and words < whole for words in map(_word_forms, self._latins_of(row)) for whole in wholes)
        ]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(undotted("\n".join(self.natives)).split("\n"), self._matcher.written_as.tolist(), strict=True))


def document_key(identity: str) -> int:
    """A 64-bit hash. These checksums run at the speed of memory, unlike those of hashlib."""
    data = identity.encode("utf-16-le", "surrogatepass")
    return isal_zlib.crc32(data) << 32 | isal_zlib.adler32(data)


def _distinct(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """In order. For these sizes it is several times quicker than `np.unique`, which hashes."""
    keys = np.sort(keys)
    return keys.compress(np.diff(keys, prepend=-1) != 0)


@lru_cache(1 << 16)
def _word_forms(latin: str) -> set[str]:
    """Ing-wen is one word, and Evans-Pritchard two."""
    return set(filter(None, map(latin_form, re.split(r"[\s,]|-(?=[A-Z])", latin))))
