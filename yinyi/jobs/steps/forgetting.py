"""`forget`: taking back the evidence of files, folders, URLs and sites. It undoes mining, and leaves verdicts alone."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, func, select, update

from yinyi.db.crawl.frontier import forget_places, writing_frontier
from yinyi.db.engine.bulk import among, chunks
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.locks import Locks, holding_locks
from yinyi.db.engine.transactions import patiently, writing
from yinyi.db.lexicon.anchors import delete_page_anchors, shards_with_links
from yinyi.db.lexicon.files import KnownFile, delete_uses, place_of
from yinyi.db.lexicon.mentions import delete_documents
from yinyi.db.lexicon.provenance import url_provenance
from yinyi.db.lexicon.shards import mark_incomplete, partly_forgotten, shards_of
from yinyi.db.lexicon.uses import PAGES, counted_sources, drop_sites, has_uses
from yinyi.db.runs import Run, recorded_run
from yinyi.db.schema import documents, mentions, use_sources
from yinyi.documents.urls import canonical_url, without_secrets
from yinyi.errors import InputError
from yinyi.jobs.config.job import Job
from yinyi.lexicons.build.moves import Whereabouts, locate_files, save_whereabouts
from yinyi.lexicons.build.recorder import Recorder, successors_of
from yinyi.mining.mention import Mention

_SCHEME = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Forgotten:
    """What `forget` took back, or would."""

    files: list[str]
    pages: int
    """Crawled pages."""
    records: int
    """Documents of files that stay."""
    mentions: int
    entries: int
    """Those that have no other mention. They leave the lexicon, unless they have a verdict."""
    copies: dict[str, str]
    """The files whose evidence stays, each with another file that has the same content."""


def forget(
    sources: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = (),
    *,
    db: str | os.PathLike[str] = "yinyi.db",
    missing: bool = False,
    dry_run: bool = False,
) -> Forgotten:
    """Take back the evidence of files, folders, URLs or sites. Mining or crawling them again brings it back.

    `missing` takes only what is no longer there: deleted files, and pages that are no longer crawled.
    """
    names = [os.fspath(source) for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
    if not (names or missing) or not all(name.strip() for name in names):
        raise InputError("name the files, folders, URLs or sites to forget, or give --missing")
    engine = open_database(os.fspath(db))
    try:
        whereabouts = locate_files(engine)
        if not dry_run:
            save_whereabouts(engine, whereabouts)
        with engine.connect() as connection:
            chosen = _choose(connection, whereabouts, names, missing)
            forgotten = _account(connection, chosen, whereabouts)
        if not dry_run:
            command = " ".join([*names, *["--missing"] * missing])
            with holding_locks(engine) as locks, recorded_run(engine, "forget", command, locks) as run:
                patiently(engine, partial(_take_back, Recorder(engine, "", run.id), chosen))
                _recount(engine, run, locks, chosen)
                run.mined.update(files=len(forgotten.files), pages=forgotten.pages, mentions=forgotten.mentions)
        return forgotten
    finally:
        engine.dispose()


@dataclass(frozen=True, slots=True)
class _Address:
    """A site, or a URL with all that lies under it. The scheme and `www.` make no difference."""

    source: str
    path: str

    @classmethod
    def of(cls, source: str) -> "_Address":
        url = canonical_url(source if "://" in source else f"https://{source}") or source
        return cls(source, _SCHEME.sub("", without_secrets(url)).rstrip("/"))

    def covers(self, url: str | None, site: str = "") -> bool:
        if "://" not in self.source and site.casefold() == self.source.casefold():
            return True
        if not url or "/" not in self.path:
            return bool(url) and self.path in (url_provenance(str(url))[0], _SCHEME.sub("", str(url)).split("/")[0])
        return _is_under(_SCHEME.sub("", url if url.isascii() else canonical_url(url) or url), self.path, "/")


@dataclass(slots=True)
class _Chosen:
    files: list[KnownFile] = field(default_factory=list)
    counted: list[str] = field(default_factory=list)
    """Files that were read for their uses, and never mined."""
    pages: list[int] = field(default_factory=list)
    records: dict[int, int] = field(default_factory=dict)
    """Each with its shard."""
    addresses: list[_Address] = field(default_factory=list)
    linking_shards: list[int] = field(default_factory=list)

    def covers_site(self, site: str) -> bool:
        return any(address.covers(f"https://{site}", site) for address in self.addresses)

    def covers(self, url: str) -> bool:
        return any(address.covers(url) for address in self.addresses)


def _choose(connection: Connection, whereabouts: Whereabouts, sources: Sequence[str], missing: bool) -> _Chosen:
    """What the sources name. One that names nothing is an error, since it was probably mistyped."""
    chosen, found = _Chosen(), set()
    mined = {each.path for each in whereabouts.files} | {PAGES}
    counted = [KnownFile(each.source, 0) for each in counted_sources(connection) if each.source not in mined]
    for source in sources:
        if only_counted := _files_of(source, counted):
            chosen.counted += [each.path for each in only_counted]
            found.add(source)
        if files := _files_of(source, whereabouts.files):
            chosen.files += files
            found.add(source)
        # A folder's name is also a site, but that of every other folder so called too.
        if not (files or only_counted) or source.startswith(("http://", "https://")):
            chosen.addresses.append(_Address.of(source))
    if missing:
        chosen.files = list(set(chosen.files) & set(whereabouts.missing)) if sources else whereabouts.missing
        paths = chosen.counted if sources else [each.path for each in counted]
        chosen.counted = [path for path in paths if Path(path).is_absolute() and not Path(path).exists()]
    stored = select(*documents.c["id", "shard_id", "url", "site", "missing_since"]).where(documents.c.kind != "links")
    rows = connection.execute(stored, execution_options={"yield_per": 5000}) if missing or chosen.addresses else ()
    for id, shard, url, site, missing_since in rows:
        covering = [address.source for address in chosen.addresses if address.covers(url, site)]
        found.update(covering)
        if (covering or not sources) and (missing_since or not missing):
            if shard is None:
                chosen.pages.append(id)
            else:
                chosen.records[id] = shard
    for address in chosen.addresses if not missing else ():
        if linking := shards_with_links(connection, address.covers):
            chosen.linking_shards += linking
            found.add(address.source)
    if unknown := [source for source in sources if source not in found]:
        raise InputError(f"{without_secrets(unknown[0])}: no file, folder, URL or site of that name is in the database")
    return chosen


def _files_of(source: str, known: Sequence[KnownFile]) -> list[KnownFile]:
    """The known files that a path, a folder or a pattern names, and the alignments that one took part in."""
    place = place_of(source).rstrip("/" + os.sep) or os.sep
    found = [each for each in known if _is_under(each.path, place, os.sep if "://" not in place else "/")]
    if not found and re.search(r"[*?\[]", source):
        found = [each for each in known if fnmatchcase(each.path, place) and _is_as_deep(each.path, place)]
    aligned = (each for each in known if each.machine is None and each.path.endswith(")"))
    return found + [each for each in aligned if {source, place} & set(each.path.rpartition(" (")[0].split(" + "))]


def _is_under(path: str, folder: str, separator: str) -> bool:
    return path == folder or path.startswith(folder.removesuffix(separator) + separator)


def _is_as_deep(path: str, pattern: str) -> bool:
    """As in a shell, `*` stays within a folder and `**` does not."""
    return "**" in pattern or len(re.split(r"[/\\]", path)) == len(re.split(r"[/\\]", pattern))


def _account(connection: Connection, chosen: _Chosen, whereabouts: Whereabouts) -> Forgotten:
    successors = successors_of(chosen.files, whereabouts.files)
    shards = shards_of(connection, {each.content_id for each, heir in successors.items() if not heir})
    of_files = connection.scalars(select(documents.c.id).where(among(connection, documents.c.shard_id, shards))).all()
    lost: Counter[int] = Counter()
    for ids in chunks({*of_files, *chosen.pages, *chosen.records}):
        lost.update(
            connection.scalars(select(mentions.c.entry_id).where(among(connection, mentions.c.document_id, ids)))
        )
    return Forgotten(
        sorted({*(each.path for each in chosen.files), *chosen.counted}),
        len(chosen.pages),
        len(chosen.records.keys() - set(of_files)),
        lost.total(),
        sum(lost[id] == count for id, count in _mention_counts(connection, lost)),
        {each.path: heir.path for each, heir in successors.items() if heir},
    )


def _mention_counts(connection: Connection, entry_ids: Collection[int]) -> Iterator[tuple[int, int]]:
    counts = select(mentions.c.entry_id, func.count()).group_by(mentions.c.entry_id)
    for ids in chunks(entry_ids):
        yield from connection.execute(counts.where(among(connection, mentions.c.entry_id, ids)))


def _take_back(recorder: Recorder, chosen: _Chosen) -> None:
    engine = recorder.engine
    with recorder:
        recorder.drop_files(chosen.files)
        if chosen.pages:
            with writing_frontier(engine) as connection:
                forget_places(connection, chosen.pages)
        for shard in chosen.linking_shards:
            with writing(engine, durable=False) as connection:
                mark_incomplete(connection, [shard])
                delete_page_anchors(connection, shard, chosen.covers)
        for ids in chunks([*chosen.pages, *chosen.records], 1000):
            with writing(engine, durable=False) as connection:
                mark_incomplete(connection, {chosen.records[id] for id in ids if id in chosen.records})
                delete_documents(connection, ids)
        recorder.record_anchors(_mine_link_texts, any_model=True)


def _recount(engine: Engine, run: Run, locks: Locks, chosen: _Chosen) -> None:
    """A document that was counted in a forgotten file may be in another too, so what stays is counted again."""
    with writing(engine) as connection:
        delete_uses(connection, chosen.counted)
        if not has_uses(connection):
            return
    from yinyi.jobs.steps.counting import count_job
    from yinyi.lexicons.uses.sharing import share_uses

    count_job(
        Job(), engine, run, locks, forgotten=_Chosen(addresses=chosen.addresses).covers if chosen.records else None
    )
    if chosen.records:
        with writing(engine) as connection:
            drop_sites(connection, chosen.covers_site)
            # Their counts are no longer those of their contents, so they are counted again once they are mined again.
            lessened = among(connection, use_sources.c.source, partly_forgotten(connection))
            connection.execute(update(use_sources).where(lessened).values(state=use_sources.c.state + "-"))
        share_uses(engine)


def _mine_link_texts(texts: Mapping[str, Collection[str]]) -> list[Mention]:
    """Pair the link texts of URLs that have lost some but still have them in two scripts."""
    from yinyi.mining.anchors import anchor_mentions
    from yinyi.mining.miner import load_miner

    return anchor_mentions(load_miner(None), texts)
