"""Labelled text, and whether a mined name agrees with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from anyascii import anyascii

from yinyi.mining.mention import Mention
from yinyi.text.characters import HAN_RANGES, NAME_DOTS
from yinyi.text.folding import fold_script

Part = tuple[str, str]
"""A word's bare letters, and its characters."""
_HAN_WORD = re.compile(f"[{HAN_RANGES}]{{1,10}}")
_LIAISON = re.compile("[A-Z][a-z]{,2}[^aeiou ] [AEIOU][a-z]+")


@dataclass(frozen=True)
class Name:
    origin: str
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Labelled:
    """A text whose names are all listed, as far as `text[start:end]` goes."""

    id: str
    source: str
    text: str
    start: int
    end: int
    names: tuple[Name, ...]
    doubtful: frozenset[str]
    """Words that count neither way."""
    weight: float = 1.0

    @classmethod
    def of(cls, record: dict[str, Any]) -> Self:
        return cls(
            id=str(record.get("id", "")),
            source=record.get("source", ""),
            text=record["text"],
            start=record.get("start", 0),
            end=record.get("end", len(record["text"])),
            names=tuple(
                Name(name.get("origin", "foreign"), tuple(as_part(*part) for part in name["parts"]))
                for name in record["names"]
            ),
            doubtful=frozenset(word for latin in record.get("doubtful", ()) for word in bare_words(latin)),
        )

    def parts_found(self, pieces: Sequence[Part]) -> frozenset[Part]:
        """The labelled parts that these pieces of one mined name make up exactly, or none."""
        joined = {(a[0] + b[0], a[1] + b[1]): (a, b) for name in self.names for a, b in pairwise(name.parts)}
        pieces = [each for piece in pieces for each in joined.get(piece, [piece])]
        return frozenset(next(_groupings(pieces, tuple(part for name in self.names for part in name.parts)), ()))

    def parts_of(self, mention: Mention) -> frozenset[Part]:
        """The same for a mention, whose hyphenated words may be labelled whole or piece by piece."""
        words = mention.parts or [(mention.latin, mention.bare_native or mention.native)]
        return self.parts_found([as_part(*word) for word in words]) or self._split(
            as_part(mention.latin, mention.bare_native or mention.native)
        )

    def _split(self, whole: Part) -> frozenset[Part]:
        named = (name.parts for name in self.names if tuple(map("".join, zip(*name.parts, strict=True))) == whole)
        return frozenset(next(named, ()))

    def is_doubtful(self, latins: Iterable[str]) -> bool:
        return any(word in self.doubtful for latin in latins for word in bare_words(latin))


def bare_words(latin: str) -> list[str]:
    return re.findall("[a-z]+", re.sub("['`]", "", anyascii(latin).lower()))


def as_part(latin: str, native: str) -> Part:
    return "".join(bare_words(latin)), re.sub(r"[\W_A-Za-z]", "", native)


def word_pairs(names: Iterable[tuple[str, str]]) -> Iterator[Part]:
    """Each word of the names whose sides split alike, with its characters in folded script."""
    for latin, native in names:
        words, pieces = latin.split(" (")[0].split(), re.split(f"[{NAME_DOTS}]", native.split(" (")[0])
        if len(pieces) == 1 and _LIAISON.fullmatch(latin):
            words = ["".join(words)]
        for word, han in zip(words, pieces, strict=True) if len(words) == len(pieces) else ():
            if len(word) > 1 and len(bare_words(word)) == 1 and _HAN_WORD.fullmatch(han) and not re.search(r"\d", word):
                yield as_part(word, fold_script(han))


def _groupings(pieces: Sequence[Part], parts: tuple[Part, ...]) -> Iterator[tuple[Part, ...]]:
    """Each way to run neighbouring pieces together into labelled parts."""
    if not pieces:
        yield ()
    letters = han = ""
    for used, piece in enumerate(pieces, 1):
        letters, han = letters + piece[0], han + piece[1]
        if (letters, han) in parts:
            yield from (((letters, han), *rest) for rest in _groupings(pieces[used:], parts))
