"""Bringing entries up to date: tally the mentions of each, then weigh it against those that share a side with it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, func, select

from yinyi.db.engine.bulk import among, insert_rows, overwriting
from yinyi.db.lexicon.history import corrections, edit_sources, remember_states
from yinyi.db.schema import documents, entries, mentions
from yinyi.lexicons.build.rivals import latin_penalties, native_penalties
from yinyi.lexicons.build.tally import StoredMention, Tally, log_odds, probability, tally, unseen
from yinyi.lexicons.entry import ABSENT, DOUBTFUL, MINED, SUGGESTED
from yinyi.mining.mention import ACCEPTED
from yinyi.text.folding import latin_form, native_form

RECURRING = 3
"""In how many passages an unmatched name must stand beside one Latin name to be suggested."""

_DERIVED = ("latin_form", "native_form", "native_penalty", "latin_penalty")
_KEPT = ("mined_status", "run_id", "verdict", "added_at", "changed_at")
_READ = ("id", *Tally._fields, *_DERIVED, *_KEPT)
_WRITTEN = (*_READ, "score", "doubt", "status")


@dataclass(slots=True)
class _Draft:
    """An entry's row, while it is being worked out."""

    id: int
    tally: Tally
    latin_form: str
    native_form: str
    native_penalty: float = 0.0
    latin_penalty: float = 0.0
    mined_status: str = ABSENT
    run_id: int | None = None
    verdict: str | None = None
    added_at: int | None = None
    changed_at: int | None = None

    def findings(self) -> tuple[Tally, float, float]:
        return self.tally, self.native_penalty, self.latin_penalty


def pool_entries(connection: Connection, ids: Collection[int], now: int, run_id: int | None = None) -> None:
    """The caller holds the lexicon's lock, and `now` is the time that it gave."""
    sources = edit_sources(connection, ids)
    tallies = _tallies(connection, set(ids) - sources.keys())
    touched = {*ids, *sources}
    drafts = _read(connection, among(connection, entries.c.id, touched))
    before = {id: draft.findings() for id, draft in drafts.items()}
    for id, inherited in sources.items():
        tallies.update(_inherited_tally(connection, drafts[id], inherited))
    for id in touched:
        if id in drafts:
            drafts[id].tally = tallies.get(id) or unseen(*drafts[id].tally[:3])
        elif (new := tallies.get(id)) and (new.best_score or new.count >= RECURRING):
            drafts[id] = _Draft(id, new, latin_form(new.latin), native_form(new.native))
    for id, columns in corrections(connection, before).items():
        drafts[id].tally = drafts[id].tally._replace(**columns)  # type: ignore[arg-type]

    latins, natives = {each.latin_form for each in drafts.values()}, {each.native_form for each in drafts.values()}
    sharing = among(connection, entries.c.latin_form, latins) | among(connection, entries.c.native_form, natives)
    for id, neighbour in _read(connection, sharing & ~among(connection, entries.c.id, before)).items():
        drafts[id], before[id] = neighbour, neighbour.findings()
    _weigh(drafts.values(), "latin_form", latins, native_penalties, "native_penalty")
    _weigh(drafts.values(), "native_form", natives, latin_penalties, "latin_penalty")

    changed = [draft for id, draft in sorted(drafts.items()) if before.get(id) != draft.findings()]
    remember_states(
        connection, among(connection, entries.c.id, [each.id for each in changed if each.id in before]), now
    )
    rows = [_row(draft, now, run_id) for draft in changed]
    insert_rows(connection, entries, _WRITTEN, rows, on_conflict=overwriting(_WRITTEN))


def add_unseen(connection: Connection, keys: dict[int, tuple[str, str, str]], now: int) -> None:
    """Give each (language, latin, native) a row for its verdicts, if it has none."""
    drafts = [_Draft(id, unseen(*key), latin_form(key[1]), native_form(key[2])) for id, key in sorted(keys.items())]
    insert_rows(connection, entries, _WRITTEN, [_row(draft, now, None) for draft in drafts], on_conflict="DO NOTHING")


def _mentions(connection: Connection, ids: Collection[int]) -> Iterator[StoredMention]:
    region = func.coalesce(documents.c.region, mentions.c.region)
    native = func.coalesce(func.nullif(mentions.c.bare_native, ""), mentions.c.native)
    columns = {**dict(documents.c.items()), **dict(mentions.c.items()), "region": region, "native": native}
    query = (
        select(*(columns[name] for name in StoredMention._fields))
        .join_from(mentions, documents, mentions.c.document_id == documents.c.id)
        .where(among(connection, mentions.c.entry_id, ids))
        .order_by(mentions.c.entry_id)
    )
    for rows in connection.execute(query, execution_options={"yield_per": 5000}).partitions():
        yield from map(StoredMention._make, rows)


def _tallies(connection: Connection, ids: Collection[int]) -> dict[int, Tally]:
    return {id: tally(list(found)) for id, found in groupby(_mentions(connection, ids), attrgetter("entry_id"))}


def _inherited_tally(connection: Connection, heir: _Draft, sources: Collection[int]) -> dict[int, Tally]:
    """An edited pair keeps the evidence of those that it was edited from."""
    language, latin, native = heir.tally[:3]
    inherited = [
        each._replace(language=language, latin=latin, native=native, surroundings="")
        for each in _mentions(connection, [heir.id, *sources])
    ]
    return {heir.id: tally(inherited)} if inherited else {}


def _read(connection: Connection, wanted: Any) -> dict[int, _Draft]:
    end = 1 + len(Tally._fields)
    rows = connection.execute(select(*entries.c[_READ]).where(wanted))
    return {row[0]: _Draft(row[0], Tally._make(row[1:end]), *row[end:]) for row in rows}


def _weigh(
    drafts: Iterable[_Draft],
    side: str,
    forms: set[str],
    penalties: Callable[[Sequence[Tally]], list[float]],
    field: str,
) -> None:
    groups = defaultdict(list)
    for draft in drafts:
        if (form := getattr(draft, side)) in forms:
            groups[draft.tally.language, form].append(draft)
    for group in groups.values():
        if len(group) > 1:
            for draft, penalty in zip(group, penalties([each.tally for each in group]), strict=True):
                setattr(draft, field, penalty)


def _row(draft: _Draft, now: int, run_id: int | None) -> tuple[Any, ...]:
    own, penalty = draft.tally, max(draft.native_penalty, draft.latin_penalty)
    score = probability(log_odds(own.pooled_score) - penalty) if penalty and own.pooled_score else own.pooled_score
    if not own.count:
        mined_status = ABSENT
    elif not own.best_score:
        mined_status = SUGGESTED if own.count >= RECURRING and not penalty else ABSENT
    else:
        mined_status = MINED if score >= ACCEPTED else DOUBTFUL
    derived = (draft.latin_form, draft.native_form, draft.native_penalty, draft.latin_penalty)
    run_id = draft.run_id if mined_status == draft.mined_status else run_id
    kept = (mined_status, run_id, draft.verdict, draft.added_at or now, now)
    return draft.id, *own, *derived, *kept, score, 1 - abs(2 * score - 1), draft.verdict or mined_status
