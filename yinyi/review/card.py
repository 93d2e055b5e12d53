"""All that the page shows of one pair, except its sounds."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Connection, select

from yinyi.db.lexicon.provenance import url_provenance
from yinyi.db.schema import entries, mentions
from yinyi.errors import InputError
from yinyi.lexicons.entry import Entry, public_id, read_entries, select_entries
from yinyi.lexicons.query.citations import Citation, citations, whole_names
from yinyi.lexicons.query.variants import variants_of
from yinyi.lexicons.verdicts.history import personal_usages
from yinyi.review.activity import Event, entry_events
from yinyi.review.rows import Row, language_tag, rows_by_id, to_row
from yinyi.review.sounds import toned_pinyin

SENTENCES = 8
VARIANTS = 24
"""Of each kind. A search lists them all."""


@dataclass(frozen=True, slots=True)
class Sentence:
    citation: Citation
    lang: str
    link: str | None


@dataclass(frozen=True, slots=True)
class Bearer:
    """A whole Latin name that the pair stood beside, or that a reviewer marked its spelling for."""

    name: str
    count: int
    usage: str | None


@dataclass(frozen=True, slots=True)
class Card:
    row: Row
    pinyin: list[str]
    """One syllable for each character. Empty for another language than Chinese."""
    sentences: list[Sentence]
    bearers: list[Bearer]
    family: list[Row]
    """The whole name of the first sentence, and its words."""
    natives: list[Row]
    latins: list[Row]
    linked: list[Row]
    history: list[Event]


def read_card(connection: Connection, id: int) -> Card:
    found = read_entries(connection, select_entries(entries.c.id == id))
    if not found:
        raise InputError(f"there is no entry {public_id(id)}")
    entry = found[0]
    variants, cited = variants_of(connection, entry), citations(connection, id, SENTENCES)
    return Card(
        to_row(entry),
        toned_pinyin(entry.native) if entry.language == "zh" else [],
        [_sentence(entry, citation) for citation in cited],
        _bearers(connection, id),
        rows_by_id(connection, family_of(connection, id, cited[0]) if cited else []),
        [to_row(each) for each in variants.natives[:VARIANTS]],
        [to_row(each) for each in variants.latins[:VARIANTS]],
        [to_row(each) for each in variants.linked],
        entry_events(connection, id),
    )


def family_of(connection: Connection, id: int, citation: Citation) -> list[int]:
    """The other entries that were mined from the same name in this sentence: the whole first, then its words."""
    if citation.term == citation.latin and citation.latin.isalpha():
        return []
    here = mentions.c.context == citation.context
    document = select(mentions.c.document_id).where(mentions.c.entry_id == id, here).limit(1).scalar_subquery()
    spans = select(*mentions.c["entry_id", "whole", "native", "native_start"])
    spans = spans.where(mentions.c.document_id == document, mentions.c.term == citation.term, here)
    found = sorted(connection.execute(spans), key=lambda each: (not each.whole, each.native_start))
    name = next((each for each in found if each.whole and _covers(each, citation)), None)
    if name is None:
        return []
    members = [name, *(each for each in found if not each.whole and _covers(name, each))]
    return list(dict.fromkeys(each.entry_id for each in members if each.entry_id != id))


def _covers(outer: Any, inner: Any) -> bool:
    return bool(0 <= inner.native_start - outer.native_start <= len(outer.native) - len(inner.native))


def live_link(url: str | None) -> str | None:
    """The address, if it is one of the web. A corpus may give any text as a document's URL."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return parts.geturl() if parts.scheme in ("http", "https") and parts.netloc else None


def _sentence(entry: Entry, citation: Citation) -> Sentence:
    region = url_provenance(citation.url or "")[1] or entry.region
    return Sentence(citation, language_tag(entry.language, citation.context, region), live_link(citation.url))


def _bearers(connection: Connection, id: int) -> list[Bearer]:
    usages = {each.person: each.usage for each in personal_usages(connection, [id])}
    counts = dict(whole_names(connection, id))
    return [Bearer(name, counts.get(name, 0), usages.get(name)) for name in {**counts, **usages}]
