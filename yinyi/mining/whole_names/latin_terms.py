"""The Latin sides of a batch's sites, each distinct one read once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import offsets_of
from yinyi.mining.translations import Translations, content_words
from yinyi.mining.whole_names.ngram_facts import Keys, word_keys

MOST_WORDS = 16


@dataclass(frozen=True)
class LatinTerms:
    """Term `t` has the words from `first_word[t]` to `first_word[t + 1]`, and at least one."""

    of_site: NDArray[np.int64]
    keys: Keys
    first_word: NDArray[np.int64]
    words: list[str]
    numbers: NDArray[np.int64]
    """Of each word, in the table of translations."""

    @classmethod
    def of(cls, latins: Sequence[str], translations: Translations) -> Self:
        distinct = {latin: number for number, latin in enumerate(dict.fromkeys(latins))}
        terms = list(map(_words, distinct))
        words = list(chain.from_iterable(terms))
        return cls(
            of_site=np.fromiter(map(distinct.__getitem__, latins), np.int64, len(latins)),
            keys=word_keys(map("".join, terms)),
            first_word=offsets_of(map(len, terms)),
            words=words,
            numbers=np.fromiter(map(translations.numbers.get, words, repeat(0)), np.int64, len(words)),
        )

    def over_words(self, ufunc: np.ufunc, values: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each site, the sum, least or greatest of a value that each of its words has."""
        return np.asarray(ufunc.reduceat(values, self.first_word[:-1])[self.of_site])


def term_keys(latins: Sequence[str]) -> Keys:
    """As `LatinTerms.keys`."""
    return word_keys(map("".join, map(_words, latins)))


@lru_cache(1 << 16)
def _words(latin: str) -> list[str]:
    return content_words(latin)[:MOST_WORDS] or [""]
