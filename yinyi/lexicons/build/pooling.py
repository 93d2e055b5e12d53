"""Bringing entries up to date: tally the mentions of each, then weigh it against those that share a side with it."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, Engine, func, select

from yinyi.db.engine.bulk import among, first_filling, insert_alike, insert_rows, overwriting, stream_rows
from yinyi.db.engine.transactions import POLL, advance_clock, share_clock, writing_evidence
from yinyi.db.lexicon.mentions import SAMPLED_PASSAGES, trim_sentences
from yinyi.db.lexicon.stale import ALL_KEYS, Partition, Round, count_up_to, mark_forms, take_stale
from yinyi.db.lexicon.verdicts import corrections, edit_sources, remember_states
from yinyi.db.schema import documents, entries, mentions, stale
from yinyi.lexicons.build.rivals import latin_penalties, native_penalties
from yinyi.lexicons.build.tally import StoredMention, Tally, log_odds, probability, tally, unseen
from yinyi.lexicons.entry import ABSENT, DOUBTFUL, MINED, SUGGESTED
from yinyi.lexicons.query.selection import TERM
from yinyi.mining.mention import ACCEPTED
from yinyi.text.folding import latin_form, native_form

ENTRIES_A_TRANSACTION = 5000
FIRST_ENTRIES = 75_000
"""Nobody is reviewing an empty lexicon, so its first transaction is as large as memory comfortably allows."""


class _Rivalry(NamedTuple):
    shared_column: str
    penalties: Callable[[Sequence[Tally]], list[float]]
    penalty_column: str


_RIVALRIES = {
    Round.LATIN_FORM: _Rivalry("latin_form", native_penalties, "native_penalty"),
    Round.NATIVE_FORM: _Rivalry("native_form", latin_penalties, "latin_penalty"),
}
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


def pool_entries(connection: Connection, ids: Collection[int], now: int) -> None:
    """Bring entries and their rivals up to date. The caller holds the lexicon's lock, which gave the time `now`."""
    _Drafts(connection).pool(ids).save(now, run_id=None)


def pool_alone(engine: Engine, run_id: int | None = None) -> None:
    """Pool all that is stale, in transactions that are short enough for reviewers to keep working."""
    for round in Round:
        while count_stale(engine, round, 1):
            with writing_evidence(engine) as connection:
                now, drafts = advance_clock(connection), _Drafts(connection, trims=True)
                is_first = connection.scalar(select(entries.c.id).limit(1)) is None
                ids = take_stale(connection, round, ALL_KEYS, FIRST_ENTRIES if is_first else ENTRIES_A_TRANSACTION)
                drafts = drafts.pool(ids) if round is Round.TALLY else drafts.weigh_again(round, ids)
                with first_filling(connection, entries):
                    drafts.save(now, run_id)
            time.sleep(2 * POLL)


def pool_partition(engine: Engine, round: Round, partition: Partition, run_id: int | None = None) -> None:
    """Do one round of pooling for some keys, while other workers do it for the rest. The rounds come in order."""
    while True:
        with writing_evidence(engine) as connection:
            now, drafts = share_clock(connection), _Drafts(connection, trims=True)
            partition.lock(connection, round.name)
            if not (ids := take_stale(connection, round, partition, ENTRIES_A_TRANSACTION)):
                return
            if round is not Round.TALLY:
                drafts.weigh_again(round, ids).save(now, run_id)
                continue
            changed = drafts.tally(ids).save(now, run_id)
            for later, rivalry in _RIVALRIES.items():
                mark_forms(connection, later, ((getattr(draft, rivalry.shared_column), draft.id) for draft in changed))


def count_stale(engine: Engine, round: Round, limit: int) -> int:
    with engine.connect() as connection:
        return count_up_to(connection, limit, stale, stale.c.round == round.value)


class _Drafts:
    """The entries that one transaction works on, and what they were before."""

    def __init__(self, connection: Connection, *, trims: bool = False) -> None:
        self.connection, self.trims = connection, trims
        self.drafts: dict[int, _Draft] = {}
        self.before: dict[int, tuple[Tally, float, float]] = {}

    def pool(self, ids: Collection[int]) -> Self:
        tallied = list(self.tally(ids).drafts.values())
        for round, rivalry in _RIVALRIES.items():
            self._weigh(round, {getattr(draft, rivalry.shared_column) for draft in tallied})
        return self

    def tally(self, ids: Collection[int]) -> Self:
        """Work out what these entries' own mentions say, and the same for the entries that were edited from them."""
        connection, drafts = self.connection, self.drafts
        sources = edit_sources(connection, ids)
        touched = {*ids, *sources}
        self._read(touched)
        tallies, famous = {}, []
        for id, group in groupby(_mentions(connection, set(ids) - sources.keys()), attrgetter("entry_id")):
            tallies[id] = tally(found := list(group))
            if len(found) > SAMPLED_PASSAGES:
                famous.append(id)
        for id, inherited in sources.items():
            tallies.update(_inherited_tally(connection, drafts[id], inherited))
        for id in touched:
            if id in drafts:
                drafts[id].tally = tallies.get(id) or unseen(*drafts[id].tally.pair)
            elif (new := tallies.get(id)) and new.best_score:
                drafts[id] = _Draft(id, new, latin_form(new.latin), native_form(new.native))
        for id, columns in corrections(connection, self.before).items():
            drafts[id].tally = drafts[id].tally._replace(**columns)  # type: ignore[arg-type]
        if famous and self.trims:
            trim_sentences(connection, famous)
        return self

    def weigh_again(self, round: Round, ids: Collection[int]) -> Self:
        """Weigh the entries that share a side with these, which have been saved with new tallies."""
        side = entries.c[_RIVALRIES[round].shared_column]
        forms = select(side).where(among(self.connection, entries.c.id, ids)).correlate(None)
        shared = select(side).where(side.in_(forms)).group_by(side).having(func.count() > 1)
        self._weigh(round, set(self.connection.scalars(shared)))
        return self

    def save(self, now: int, run_id: int | None) -> list[_Draft]:
        """Write the entries that have changed, and return them."""
        connection, before = self.connection, self.before
        changed = [draft for id, draft in sorted(self.drafts.items()) if before.get(id) != draft.findings()]
        known = [draft.id for draft in changed if draft.id in before]
        remember_states(connection, among(connection, entries.c.id, known), now)
        rows = [_row(draft, now, run_id) for draft in changed]
        insert_rows(connection, entries, _WRITTEN, rows, on_conflict=overwriting(_WRITTEN))
        return changed

    def _weigh(self, round: Round, forms: set[str]) -> None:
        side, penalties, field = _RIVALRIES[round]
        sharing = select(entries.c.id).where(among(self.connection, entries.c[side], forms))
        self._read(set(self.connection.scalars(sharing).all()) - self.drafts.keys())
        groups = defaultdict(list)
        for draft in self.drafts.values():
            if (form := getattr(draft, side)) in forms:
                groups[draft.tally.language, form].append(draft)
        for group in groups.values():
            if len(group) > 1:
                for draft, penalty in zip(group, penalties([each.tally for each in group]), strict=True):
                    setattr(draft, field, penalty)

    def _read(self, ids: Collection[int]) -> None:
        """Make drafts of these entries. Their rows stay locked, in case a worker of another run is in another round."""
        query = select(*entries.c[_READ]).where(among(self.connection, entries.c.id, ids))
        end = 1 + len(Tally._fields)
        for row in self.connection.execute(query.order_by(entries.c.id).with_for_update()).all():
            draft = self.drafts[row[0]] = _Draft(row[0], Tally._make(row[1:end]), *row[end:])
            self.before[draft.id] = draft.findings()


def add_unseen(connection: Connection, keys: Mapping[int, tuple[str, str, str]], now: int, verdict: str | None) -> None:
    """Give each (language, latin, native) that has no row one with this verdict, and no evidence."""
    own = ("id", "language", "latin", "native", "latin_form", "native_form")
    blank = zip(_WRITTEN, _row(_Draft(0, unseen("", "", ""), "", "", verdict=verdict), now, None), strict=True)
    rows = [
        (id, lang, latin, native, latin_form(latin), native_form(native)) for id, (lang, latin, native) in keys.items()
    ]
    insert_alike(connection, entries, own, rows, {name: value for name, value in blank if name not in own})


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
    for rows in stream_rows(connection, query).partitions():
        yield from map(StoredMention._make, rows)


def _inherited_tally(connection: Connection, heir: _Draft, sources: Collection[int]) -> dict[int, Tally]:
    """An edited pair keeps the evidence of those that it was edited from."""
    language, latin, native = heir.tally.pair
    inherited = [
        each._replace(language=language, latin=latin, native=native, surroundings="")
        for each in _mentions(connection, [heir.id, *sources])
    ]
    return {heir.id: tally(inherited)} if inherited else {}


def _row(draft: _Draft, now: int, run_id: int | None) -> tuple[Any, ...]:
    own, penalty = draft.tally, max(draft.native_penalty, draft.latin_penalty)
    score = probability(log_odds(own.pooled_score) - penalty) if penalty and own.pooled_score else own.pooled_score
    if not own.count:
        # Counting uses suggests pairs that have never had a mention, and withdraws them itself.
        mined_status = SUGGESTED if draft.mined_status == SUGGESTED else ABSENT
    else:
        mined_status = MINED if score >= ACCEPTED else DOUBTFUL
    derived = (draft.latin_form, draft.native_form, draft.native_penalty, draft.latin_penalty)
    if draft.verdict or mined_status == draft.mined_status:  # What a person has judged is no news of this run.
        run_id = draft.run_id
    kept = (mined_status, run_id, draft.verdict, draft.added_at or now, now)
    doubt = 1 - abs(2 * score - 1)
    if own.types.startswith(TERM):  # Ordinary words are in no default export, so they are reviewed after all names.
        doubt -= 1
    return draft.id, *own, *derived, *kept, score, doubt, draft.verdict or mined_status
