"""The append-only records: which verdicts hold, and what entries were before they changed."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, exists, insert, literal, select

from yinyi.db.engine.bulk import among
from yinyi.db.schema import Id, entries, former_states, steps, verdicts
from yinyi.text.cleaning import mend

HAS_VERDICTS = select(verdicts.c.id).where(verdicts.c.step_id == steps.c.id).exists()
"""The test for a step that said something, as an undoing does not."""


def not_undone(step_id: ColumnElement[int]) -> ColumnElement[bool]:
    undoing = steps.alias()
    return ~exists().where(undoing.c.undoes == step_id).correlate_except(undoing)


def undone_by(step_id: ColumnElement[int]) -> ColumnElement[str]:
    """Who undid a step, or null while it holds."""
    undoing = steps.alias()
    return select(undoing.c.reviewer).where(undoing.c.undoes == step_id).limit(1).scalar_subquery()


def edit_sources(connection: Connection, ids: Collection[int]) -> dict[int, set[int]]:
    """The edits that involve one of these entries: each corrected entry, with the entries that it was edited from."""
    edits = select(verdicts.c.entry_id, verdicts.c.other_id).where(
        verdicts.c.other_id >= 0, verdicts.c.aspect == "edit", not_undone(verdicts.c.step_id)
    )
    involved = among(connection, verdicts.c.entry_id, ids) | among(connection, verdicts.c.other_id, ids)
    heirs = {heir for heir, _ in connection.execute(edits.where(involved))}
    sources = defaultdict(set)
    for heir, source in connection.execute(edits.where(among(connection, verdicts.c.entry_id, heirs))) if heirs else ():
        sources[heir].add(source)
    return dict(sources)


def holding(aspect: str, column: str = "value") -> ColumnElement[Any]:
    """For a row of `entries`, a column of the latest verdict of this aspect that is not undone."""
    said = verdicts.alias()
    about = (said.c.entry_id == entries.c.id) & (said.c.aspect == aspect) & said.c.person.is_(None)
    latest = select(said.c[column]).where(about, not_undone(said.c.step_id)).order_by(said.c.id.desc()).limit(1)
    return latest.correlate(entries).scalar_subquery()


def corrections(connection: Connection, ids: Collection[int]) -> dict[int, dict[str, str]]:
    """By entry, the columns in which a person's word goes before the evidence: `kind`, `types` and `latin`.

    Capitals are no part of a key, so the Latin side keeps those that it was verified with or corrected to.
    """
    is_verified = (verdicts.c.aspect == "verdict") & (verdicts.c.value == "verified")
    value = case((is_verified, verdicts.c.latin), else_=verdicts.c.value)
    query = select(verdicts.c.id, verdicts.c.entry_id, verdicts.c.aspect, value).where(
        among(connection, verdicts.c.entry_id, ids),
        is_verified | verdicts.c.aspect.in_(("spelling", "kind", "type")),
        not_undone(verdicts.c.step_id),
    )
    latest: dict[int, dict[str, str | None]] = defaultdict(dict)
    for _, id, aspect, said in sorted(connection.execute(query)):
        latest[id][{"kind": "kind", "type": "types"}.get(aspect, "latin")] = said
    return {id: {column: mend(said) for column, said in columns.items() if said} for id, columns in latest.items()}


def remember_states(connection: Connection, changing: ColumnElement[bool], now: int) -> None:
    """Record the state of entries that are about to change, unless they have already changed at the time `now`."""
    names = former_states.c.keys()
    states = select(entries.c.id, literal(now, Id), *(entries.c[name] for name in names[2:]))
    connection.execute(insert(former_states).from_select(names, states.where(changing, entries.c.changed_at < now)))
