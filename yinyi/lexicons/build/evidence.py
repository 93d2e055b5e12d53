"""Turning a batch's mentions into rows. It needs no database, so any worker can do it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from yinyi.db.identity import entry_id, storable
from yinyi.db.lexicon.anchors import AnchorRow, anchor_rows
from yinyi.db.lexicon.provenance import url_provenance
from yinyi.documents.document import Document
from yinyi.lexicons.build.passages import passage_ids
from yinyi.lexicons.build.tally import MARGIN
from yinyi.lexicons.regions import text_region
from yinyi.mining.mention import ACCEPTED, Mention
from yinyi.phonology.spellings import surnames
from yinyi.text.folding import fold_script

_entry_id = lru_cache(1 << 16)(entry_id)


class MinedDocument(NamedTuple):
    """A document that has mentions or anchors. Their rows lack the first column, which is the document's id."""

    position: int
    name: str
    url: str | None
    date: str | None
    mentions: list[tuple[Any, ...]]
    anchors: list[AnchorRow]


@dataclass(frozen=True, slots=True)
class Evidence:
    documents: list[MinedDocument]
    pairs: int
    """How many mentions the miner accepted."""


def pack_evidence(documents: Sequence[Document], mentions: Sequence[Sequence[Mention]]) -> Evidence:
    """`mentions` holds one list for each document."""
    every = [mention for found in mentions for mention in found]
    passages = iter(passage_ids([mention.context for mention in every]))
    mined = []
    for position, (document, found) in enumerate(zip(documents, mentions, strict=True)):
        if found or document.anchors:
            url, date = document.url and storable(document.url), document.date.isoformat() if document.date else None
            region = _region(document, found)
            rows = [row for mention in found for row in _rows(mention, next(passages), region)]
            mined.append(MinedDocument(position, storable(document.id), url, date, rows, anchor_rows(document.anchors)))
    return Evidence(mined, sum(mention.score >= ACCEPTED for mention in every))


def _region(document: Document, found: Sequence[Mention]) -> str | None:
    """By its wording, which is not read if its address tells."""
    if not found or found[0].language != "zh" or (document.url and url_provenance(document.url)[1]):
        return None
    return text_region(document.text or found[0].context)


def _rows(mention: Mention, passage: int, region: str | None) -> list[tuple[Any, ...]]:
    """The name, then each of its words that is more than one character."""
    _, latin, native, score, origin, context, latin_start, native_start, term, parts, language, *_ = mention
    if len(native) == 1 and not mention.whole_name and latin != term and not _is_surname(native, origin):
        return []
    if not context.isprintable():
        context, term = storable(context), storable(term)
    labels = mention.kind, mention.type, mention.whole_name
    latin_context = mention.latin_context and storable(mention.latin_context)
    pairs = [(latin, native, mention.bare_native, latin_start, native_start)]
    for word, rendering in parts:
        if len(rendering) > 1 and rendering not in (native, mention.bare_native):
            pairs.append(
                (word, rendering, "", _start(word, latin, latin_start), _start(rendering, native, native_start))
            )
    rows = []
    for word, rendering, bare, word_start, start in pairs:
        around = context[max(start - MARGIN, 0) : start + len(rendering) + MARGIN] if start >= 0 else ""
        own = (_entry_id(language, word, bare or rendering), language, word, rendering, float(score), origin)
        place = (" " * (MARGIN - start) + around, word_start, start)
        rows.append((*own, rendering == native, passage, region, term, *place, *labels, bare, context, latin_context))
    return rows


def _is_surname(character: str, origin: str) -> bool:
    """The 林 of Carrie Lam is a name. The 港 of Hong Kong and the 三 of San Francisco are fragments of one."""
    return origin != "foreign" and fold_script(character) in surnames(origin)


def _start(part: str, name: str, name_start: int) -> int:
    """-1 where the context does not hold the name."""
    return name_start if name_start < 0 else name_start + max(name.find(part), 0)
