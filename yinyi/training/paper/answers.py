"""The right pairs of a corpus, and counting a method's pairs against them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, Self

import orjson

from yinyi.documents.readers.plain_text import read_lines
from yinyi.documents.tables.reader import read_table
from yinyi.errors import InputError
from yinyi.training.miner.labelled import Labelled, Part, as_part, bare_words


class Tally(NamedTuple):
    """Distinct pairs, a word at a time."""

    right: int
    wrong: int

    @property
    def precision(self) -> float:
        return self.right / max(self.right + self.wrong, 1)


@dataclass(frozen=True)
class Answers:
    spans: dict[Part, tuple[Part, ...]]
    """Each run of neighbouring words of a name, and those words."""
    doubtful: frozenset[str] = frozenset()

    @classmethod
    def of(cls, names: Iterable[Sequence[Part]], doubtful: Iterable[str] = ()) -> Self:
        runs = (tuple(name[start:end]) for name in names for start, end in combinations(range(len(name) + 1), 2))
        return cls({_joined(run): run for run in runs}, frozenset(doubtful))

    @classmethod
    def read(cls, paths: Sequence[str]) -> Self:
        """From labelled documents in JSON Lines, or from tables with the columns latin and native."""
        documents = [document for path in paths if ".jsonl" in path for document in _labelled(path)]
        names: list[Sequence[Part]] = [name.parts for document in documents for name in document.names]
        for path in (path for path in paths if ".jsonl" not in path):
            columns = read_table(path, required=("latin", "native")).columns
            names += map(name_parts, columns["latin"], columns["native"])
        return cls.of(names, (word for document in documents for word in document.doubtful))

    def tally(self, names: Iterable[Sequence[tuple[str, str]]]) -> Tally:
        """Each name comes as its words. It is judged whole if it is known so, and otherwise word by word."""
        right: set[Part] = set()
        wrong: set[Part] = set()
        for name in names:
            parts = [as_part(*word) for word in name]
            for part in [_joined(parts)] if _joined(parts) in self.spans else parts:
                right.update(self.spans.get(part, ()))
                if part not in self.spans and self.doubtful.isdisjoint(bare_words(part[0])):
                    wrong.add(part)
        return Tally(len(right), len(wrong))


def name_parts(latin: str, native: str) -> list[Part]:
    """Words against the runs between dots; or a character to each syllable; or surname and given name; or whole."""
    words, runs = latin.split(), re.split("[·‧•．]", native)
    if len(runs) == 1 and len(words) > 1 and len(bare_words(latin)) == len(native):
        ends = [len(bare_words(" ".join(words[:count]))) for count in range(len(words) + 1)]
        runs = [native[ends[k] : ends[k + 1]] for k in range(len(words))]
    elif len(runs) == 1 and len(words) == 2 and len(native) == 3:
        runs = [native[:1], native[1:]]
    return list(map(as_part, words, runs)) if len(words) == len(runs) else [as_part(latin, native)]


def _joined(parts: Sequence[Part]) -> Part:
    return "".join(letters for letters, _ in parts), "".join(han for _, han in parts)


def _labelled(path: str) -> Iterable[Labelled]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            yield from [Labelled.of(orjson.loads(line))] if line.strip() else []
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{path}, line {number}: not a document with `text` and labelled `names`") from error
