"""All that the page shows of one pair, except its sounds."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from sqlalchemy import Connection

from yinyi.db.engine.transactions import read_clock
from yinyi.db.lexicon.provenance import url_provenance
from yinyi.db.schema import verdicts
from yinyi.lexicons.entry import Entry, public_id, read_entry
from yinyi.lexicons.query.citations import Citation, citations, whole_names
from yinyi.lexicons.query.variants import variants_of
from yinyi.lexicons.uses.sharing import monthly_uses
from yinyi.lexicons.verdicts.history import personal_usages
from yinyi.review.events import Event, read_events
from yinyi.review.family import SENTENCES, family_of, twins_among
from yinyi.review.rows import Row, language_tag, to_rows
from yinyi.review.sounds import toned_pinyin

VARIANTS = 24
"""How many variants of each side a card shows. A search lists them all."""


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
class MonthlyUses:
    """In how many documents of a month and a region the spelling stands as a name. Either may be unknown, and empty."""

    month: str
    region: str
    documents: int


@dataclass(frozen=True, slots=True)
class Card:
    row: Row
    pinyin: list[str]
    """One syllable for each character. Empty for another language than Chinese."""
    sentences: list[Sentence]
    bearers: list[Bearer]
    family: list[Row]
    """The whole name of the first sentence and its words, and the twins in any sentence."""
    twins: list[str]
    """The ids of those in `family` that are accepted with this pair."""
    natives: list[Row]
    latins: list[Row]
    linked: list[Row]
    uses: list[MonthlyUses]
    history: list[Event]


def read_card(connection: Connection, id: int) -> Card:
    as_of, entry = read_clock(connection), read_entry(connection, id)
    variants, cited = variants_of(connection, entry), citations(connection, id, SENTENCES)
    family = family_of(connection, entry, cited)
    return Card(
        to_rows([entry], as_of)[0],
        toned_pinyin(entry.native) if entry.language == "zh" else [],
        [_sentence(entry, citation) for citation in cited],
        _bearers(connection, id),
        to_rows(family, as_of),
        [public_id(each.id) for each in twins_among(family, entry)],
        to_rows(variants.natives[:VARIANTS], as_of),
        to_rows([each for each in variants.latins if each not in family][:VARIANTS], as_of),
        to_rows(variants.linked, as_of),
        [MonthlyUses(*each) for each in monthly_uses(connection, entry)] if entry.uses else [],
        read_events(connection, verdicts.c.entry_id == id),
    )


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
