"""Turning a batch's mentions into rows. Workers do this, so that the one writer has little left to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from yinyi.db.anchor_rows import AnchorRow, anchor_rows
from yinyi.db.identity import entry_id, storable
from yinyi.documents.document import Document
from yinyi.lexicons.passages import passage_ids
from yinyi.mining.mention import ACCEPTED, Mention

_entry_id = lru_cache(1 << 16)(entry_id)


class Witness(NamedTuple):
    """A document that has mentions or anchors. Their rows lack the first column, which is the document's id."""

    position: int
    name: str
    url: str | None
    date: str | None
    mentions: list[tuple[Any, ...]]
    anchors: list[AnchorRow]


@dataclass(frozen=True, slots=True)
class Evidence:
    witnesses: list[Witness]
    pairs: int
    """How many mentions the miner accepted."""


def pack_evidence(documents: Sequence[Document], mentions: Sequence[Sequence[Mention]]) -> Evidence:
    """`mentions` holds one list for each document."""
    every = [mention for found in mentions for mention in found]
    passages = zip(*passage_ids([mention.context for mention in every]), strict=True)
    witnesses = []
    for position, (document, found) in enumerate(zip(documents, mentions, strict=True)):
        if found or document.anchors:
            rows = [row for mention in found for row in _rows(mention, *next(passages))]
            url, date = document.url and storable(document.url), document.date and document.date.isoformat()
            anchors = anchor_rows(document.anchors)
            witnesses.append(Witness(position, storable(document.id), url, date, rows, anchors))
    return Evidence(witnesses, sum(mention.score >= ACCEPTED for mention in every))


def _rows(mention: Mention, passage: int, simplified: bool) -> Iterator[tuple[Any, ...]]:
    """The name, then each of its words that is more than one character."""
    _, latin, native, score, origin, context, latin_start, native_start, term, parts, language = mention
    if not context.isprintable():
        context, term = storable(context), storable(term)
    score = float(score)
    pairs = [(latin, native), *(part for part in parts if len(part[1]) > 1 and part[1] != native)]
    for word, rendering in pairs:
        whole = rendering == native
        starts = _start(word, latin, latin_start), _start(rendering, native, native_start)
        id = _entry_id(language, word, rendering)
        yield id, language, word, rendering, score, origin, whole, passage, simplified, term, *starts, context


def _start(part: str, name: str, name_start: int) -> int:
    """-1 where the context does not hold the name."""
    return name_start if name_start < 0 else name_start + max(name.find(part), 0)
