"""The tables of facts in `data/`, and the patterns that are made from them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.text.facts import fact_rows

MODELS = Path(__file__).with_name("models")


def rows(name: str) -> list[list[str]]:
    return fact_rows(name, Path(__file__).with_name("data"))


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the lists in `word_lists.tsv`."""
    return frozenset(word for key, words in rows("word_lists") if key == name for word in words.split())


@cache
def readings(name: str) -> dict[str, str]:
    """A table whose rows give a reading, then the spellings that have it."""
    return {spelling: reading for reading, spellings in rows(name) for spelling in spellings.split()}


def packed(words: Iterable[str]) -> NDArray[np.uint8]:
    """Words as an array for a model file."""
    return np.frombuffer(" ".join(words).encode(), np.uint8)


def unpacked(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split()


def packed_mapping(mapping: Mapping[str, str]) -> NDArray[np.uint8]:
    return packed(chain.from_iterable(sorted(mapping.items())))


def unpacked_mapping(array: NDArray[np.uint8]) -> dict[str, str]:
    words = unpacked(array)
    return dict(zip(words[::2], words[1::2], strict=True))


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that matches."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"
