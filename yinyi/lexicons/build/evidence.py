"""Turning a batch's mentions into rows. It needs no database, so any worker can do it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.db.identity import entry_id, storable
from yinyi.db.lexicon.anchors import AnchorRow, anchor_rows
from yinyi.db.lexicon.provenance import url_provenance
from yinyi.documents.document import Document
from yinyi.lexicons.build.tally import MARGIN
from yinyi.lexicons.regions import text_region
from yinyi.mining.mention import ACCEPTED, Mention
from yinyi.phonology.spellings import surnames
from yinyi.text.folding import fold_script, folding_table

_PLANE = 0x10000
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)
_entry_id = lru_cache(1 << 16)(entry_id)


class MinedDocument(NamedTuple):
    """A document that has mentions or anchors. Their rows lack the first column, which is the document's id."""

    position: int
    name: str
    url: str | None
    date: str | None
    mentions: list[tuple[Any, ...]]
    anchors: list[AnchorRow]
    bitext: str = ""
    """Its sentence pairs, if it is in two languages."""


@dataclass(frozen=True, slots=True)
class Evidence:
    documents: list[MinedDocument]
    pairs: int
    """How many mentions the miner accepted."""


def pack_evidence(
    documents: Sequence[Document], mentions: Sequence[Sequence[Mention]], bitexts: Sequence[Document | None] = ()
) -> Evidence:
    """The rows for a batch. `mentions` has a list for each document, and `bitexts` (if given) a bitext or None."""
    every = [mention for found in mentions for mention in found]
    passages = iter(passage_ids([mention.context for mention in every]))
    mined = []
    for position, (document, found) in enumerate(zip(documents, mentions, strict=True)):
        bitext = bitexts[position] if bitexts else None
        if found or document.anchors or bitext:
            name, url = storable(document.id), document.url and storable(document.url)
            date = document.date.isoformat() if document.date else None
            region, anchors = _region(document, found), anchor_rows(document.anchors)
            rows = [row for mention in found for row in _rows(mention, next(passages), region)]
            mined.append(MinedDocument(position, name, url, date, rows, anchors, bitext.text if bitext else ""))
    return Evidence(mined, sum(mention.score >= ACCEPTED for mention in every))


def _region(document: Document, found: Sequence[Mention]) -> str | None:
    """The region that a document's wording suggests, unless its URL already tells."""
    if not found or found[0].language != "zh" or (document.url and url_provenance(document.url)[1]):
        return None
    return text_region(document.text or found[0].context)


def _rows(mention: Mention, passage: int, region: str | None) -> list[tuple[Any, ...]]:
    """The rows of `mentions` for a name, and for each of its words that is more than one character."""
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
            starts = _start(word, latin, latin_start), _start(rendering, native, native_start)
            pairs.append((word, rendering, "", *starts))
    rows = []
    for word, rendering, bare, word_start, start in pairs:
        around = context[max(start - MARGIN, 0) : start + len(rendering) + MARGIN] if start >= 0 else ""
        own = (_entry_id(language, word, bare or rendering), language, word, rendering, float(score), origin)
        place = (" " * (MARGIN - start) + around, word_start, start)
        rows.append((*own, rendering == native, passage, region, term, *place, *labels, bare, context, latin_context))
    return rows


def _is_surname(character: str, origin: str) -> bool:
    """Whether a lone character is a name, as the 林 of Carrie Lam is and the 港 of Hong Kong is not."""
    return origin != "foreign" and fold_script(character) in surnames(origin)


def _start(part: str, name: str, name_start: int) -> int:
    """Where a part of a name starts in the context, or -1 if the context does not hold the name."""
    return name_start if name_start < 0 else name_start + max(name.find(part), 0)


def passage_ids(sentences: Sequence[str]) -> list[int]:
    """A hash of each sentence that a repeated footer, or the Big5 and GB editions of a page, have in common.

    It takes letters, digits and characters, in Simplified script and lower case. Each symbol is mixed with the two
    before it, and the results are summed over each sentence, so a batch takes a few array operations.
    """
    if not sentences:
        return []
    # Two NULs open each sentence, so that no hash depends on the sentence before it.
    joined = "\0\0" + "\0\0".join(sentence.replace("\0", " ") for sentence in sentences)
    written = np.frombuffer(joined.encode("utf-16-le", "surrogatepass"), np.uint16)
    folded = _symbols().take(written)
    kept = folded[folded != 1].astype(np.uint64)
    mixed = kept * _MIXERS[0]
    mixed[1:] += kept[:-1] * _MIXERS[1]
    mixed[2:] += kept[:-2] * _MIXERS[2]
    mixed ^= mixed >> np.uint64(29)
    mixed *= mixed
    openers = np.flatnonzero(kept == 0)
    mixed[openers] = 0
    ids: list[int] = (np.add.reduceat(mixed, openers[::2]) >> np.uint64(1)).tolist()
    return ids


@cache
def _symbols() -> NDArray[np.uint16]:
    """For each UTF-16 unit, the symbol that it counts as, or 1 for none."""
    symbols = np.arange(_PLANE, dtype=np.uint16)
    for start, end in ((0x01, 0x30), (0x3A, 0x41), (0x5B, 0x61), (0x7B, 0xC0), (0x2000, 0x3040), (0xFE00, 0xFF00)):
        symbols[start:end] = 1
    symbols[0x30FB] = 1  # the katakana name dot
    symbols[0x41:0x5B] += 0x20
    symbols[0xFF01:0xFF5F] = symbols[0x21:0x7F]
    folds = np.array([pair for pair in folding_table().items() if max(pair) < _PLANE])
    symbols[folds[:, 0]] = folds[:, 1]
    return symbols
