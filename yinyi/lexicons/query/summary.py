"""Counts for `status`, run reports and the review page."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Connection, exists, func, select

from yinyi.db.crawl.pages import count_unmined
from yinyi.db.schema import anchors, documents, entries, files, mentions
from yinyi.lexicons.entry import STATUSES, TRUSTED, Entry, read_entries, select_entries


@dataclass(frozen=True, slots=True)
class StoredCounts:
    pages: int
    unmined: int
    missing: int
    files: int
    anchors: int
    mentions: int


@dataclass(frozen=True, slots=True)
class Additions:
    """What a run brought into the default export. The lists hold the best attested, up to a limit."""

    entries: list[Entry]
    variants: list[Entry]
    """Those that are a new spelling of a Latin name that the lexicon already had."""
    entry_count: int
    variant_count: int


def status_counts(connection: Connection) -> Counter[str]:
    counts = connection.execute(select(*(func.count().filter(entries.c.status == each) for each in STATUSES))).one()
    return +Counter(dict(zip(STATUSES, counts, strict=True)))


def stored_counts(connection: Connection) -> StoredCounts:
    pages, missing, paths, links, found = (
        connection.scalar(query) or 0
        for query in (
            select(func.count()).where(documents.c.kind == "page"),
            select(func.count(documents.c.missing_since)).where(documents.c.kind == "page"),
            select(func.count(files.c.path_id.distinct())),
            select(func.count()).select_from(anchors),
            select(func.count()).where(mentions.c.whole),
        )
    )
    return StoredCounts(pages, count_unmined(connection), missing, paths, links, found)


def run_additions(connection: Connection, run_id: int, limit: int = 100) -> Additions:
    added = (entries.c.run_id == run_id) & entries.c.status.in_(TRUSTED)
    older = entries.alias()
    respelt = exists().where(
        older.c.latin_form == entries.c.latin_form,
        older.c.language == entries.c.language,
        older.c.native_form != entries.c.native_form,
        older.c.status.in_(TRUSTED),
        func.coalesce(older.c.run_id, 0) < run_id,
    )
    best_first = (entries.c["count"].desc(), entries.c.id.desc())
    kinds = (added, added & respelt)
    new, variants = (
        read_entries(connection, select_entries(each).order_by(*best_first).limit(limit)) for each in kinds
    )
    counts = (connection.scalar(select(func.count()).select_from(entries).where(each)) or 0 for each in kinds)
    return Additions(new, variants, *counts)
