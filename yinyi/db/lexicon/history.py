"""The append-only records: which verdicts hold, and what entries were before they changed."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, exists, insert, literal, select

from yinyi.db.engine.bulk import among
from yinyi.db.schema import Id, entries, former_states, steps, verdicts


def not_undone(step_id: ColumnElement[int]) -> ColumnElement[bool]:
    undoing = steps.alias()
    return ~exists().where(undoing.c.undoes == step_id).correlate_except(undoing)


def edit_sources(connection: Connection, ids: Collection[int]) -> dict[int, set[int]]:
    """For each edit that involves one of these entries: the entry that it made, and all that this was edited from."""
    edits = select(verdicts.c.entry_id, verdicts.c.other_id).where(
        verdicts.c.other_id >= 0, verdicts.c.aspect == "edit", not_undone(verdicts.c.step_id)
    )
    involved = among(connection, verdicts.c.entry_id, ids) | among(connection, verdicts.c.other_id, ids)
    heirs = {heir for heir, _ in connection.execute(edits.where(involved))}
    sources = defaultdict(set)
    for heir, source in connection.execute(edits.where(among(connection, verdicts.c.entry_id, heirs))) if heirs else ():
        sources[heir].add(source)
    return dict(sources)


def holding(aspect: str) -> ColumnElement[Any]:
    """For a row of `entries`, the latest value of this aspect that is not undone."""
    said = verdicts.alias()
    about = (said.c.entry_id == entries.c.id) & (said.c.aspect == aspect) & said.c.person.is_(None)
    latest = select(said.c.value).where(about, not_undone(said.c.step_id)).order_by(said.c.id.desc()).limit(1)
    return latest.correlate(entries).scalar_subquery()


def chosen_spellings(connection: Connection, ids: Collection[int]) -> dict[int, str]:
    """The Latin sides with the capitals that a person verified or corrected. Capitals are no part of a key."""
    is_correction = verdicts.c.aspect == "spelling"
    is_choice = is_correction | ((verdicts.c.aspect == "verdict") & (verdicts.c.value == "verified"))
    query = select(verdicts.c.id, verdicts.c.entry_id, case((is_correction, verdicts.c.value), else_=verdicts.c.latin))
    query = query.where(among(connection, verdicts.c.entry_id, ids), is_choice, not_undone(verdicts.c.step_id))
    return {id: latin for _, id, latin in sorted(connection.execute(query))}


def remember_states(connection: Connection, changing: ColumnElement[bool], now: int) -> None:
    """Call before changing entries. One that has already changed at this time is not recorded twice."""
    names = former_states.c.keys()
    states = select(entries.c.id, literal(now, Id), *(entries.c[name] for name in names[2:]))
    connection.execute(insert(former_states).from_select(names, states.where(changing, entries.c.changed_at < now)))
