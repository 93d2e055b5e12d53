"""Estimating the miner's precision from a random sample.

An entry's id is a hash of its key, so the order of ids is a shuffle that all reviewers share and re-mining keeps.
The sample is the start of that order, among the pairs that the miner accepts, as far as anyone has reviewed it. A pair
in that stretch which was judged beforehand, in whatever order, counts with that verdict: leaving it out would flatter
the miner once the doubtful pairs are cleared. A bulk verdict is no look at a pair: it neither counts nor changes
the verdict that does.
"""

import math
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, exists, func, select

from yinyi.db.lexicon.verdicts import not_undone
from yinyi.db.schema import entries, mentions, steps, verdicts
from yinyi.lexicons.entry import MINED, VERIFIED

_Z = 1.959964
"""The standard deviations of an interval of 95%."""


@dataclass(frozen=True, slots=True)
class Precision:
    right: int
    judged: int
    waiting: int
    """Pairs of the sample that were skipped, or have been mined since."""
    low: float
    high: float


def waiting_in_sample() -> ColumnElement[bool]:
    return _accepted() & ~_looked_at()


def estimate_precision(connection: Connection) -> Precision | None:
    in_sample = _accepted()
    if connection.scalar(select(entries.c.id).where(waiting_in_sample()).limit(1)) is not None:
        if (reach := _reach(connection)) is None:
            return None
        in_sample &= entries.c.id <= reach
    count, accepted = func.count().filter, _looked_at() & (_own_verdict() == VERIFIED)
    counts = select(count(accepted), count(_looked_at()), count(~_looked_at()))
    right, judged, waiting = connection.execute(counts.where(in_sample)).one()
    return Precision(right, judged, waiting, *wilson_interval(right, judged)) if judged else None


def wilson_interval(right: int, judged: int) -> tuple[float, float]:
    middle = (right + _Z**2 / 2) / (judged + _Z**2)
    margin = _Z * math.sqrt(right * (judged - right) / judged + _Z**2 / 4) / (judged + _Z**2)
    return max(middle - margin, 0.0), min(middle + margin, 1.0)


def _accepted() -> ColumnElement[bool]:
    # A reviewer's correction inherits a status, but has no mentions of its own: the miner did not find it.
    return (entries.c.mined_status == MINED) & exists().where(mentions.c.entry_id == entries.c.id)


def _holding_verdict() -> ColumnElement[bool]:
    return (verdicts.c.step_id == steps.c.id) & (verdicts.c.aspect == "verdict") & not_undone(steps.c.id)


def _own_verdict() -> ColumnElement[str]:
    """For a row of `entries`, its latest verdict that was not given in bulk."""
    is_own = (verdicts.c.entry_id == entries.c.id) & (steps.c.kind != "bulk")
    given = select(verdicts.c.value).where(is_own, _holding_verdict())
    return given.order_by(verdicts.c.id.desc()).limit(1).correlate(entries).scalar_subquery()


def _looked_at() -> ColumnElement[bool]:
    return entries.c.verdict.is_not(None) & _own_verdict().is_not(None)


def _reach(connection: Connection) -> int | None:
    """The highest id that was drawn and judged. A step drew its first entry, or the one that this corrects."""
    firsts = select(func.min(verdicts.c.id)).where(_holding_verdict(), steps.c.kind == "sample").group_by(steps.c.id)
    first, edit = verdicts.alias(), verdicts.alias()
    made = (edit.c.step_id == first.c.step_id) & (edit.c.entry_id == first.c.entry_id) & (edit.c.aspect == "edit")
    drawn = select(func.max(func.coalesce(edit.c.other_id, first.c.entry_id))).outerjoin_from(first, edit, made)
    reach: int | None = connection.scalar(drawn.where(first.c.id.in_(firsts)))
    return reach
