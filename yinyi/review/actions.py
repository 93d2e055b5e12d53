"""What a reviewer does. Each action has a key, so one that is sent again after a lost answer counts once."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from msgspec import Meta
from sqlalchemy import Connection, select

from yinyi.db.engine.transactions import advance_clock
from yinyi.db.lexicon.verdicts import undone_by
from yinyi.db.schema import entries, steps, verdicts
from yinyi.established.name import REGIONS
from yinyi.lexicons.entry import PREFERRED, VERIFIED, Entry, public_id, read_entry
from yinyi.lexicons.query.renderings import Renderings
from yinyi.lexicons.verdicts.steps import LONGEST_NOTE, Step, redo, stepping, undo
from yinyi.review.conflicts import keep_step, note_conflicts, replaced_by
from yinyi.review.database import Database
from yinyi.review.events import Event, step_entries
from yinyi.review.family import accept_twins, judge_family
from yinyi.review.filters import read_filter
from yinyi.review.queue import lease_again, set_skipped
from yinyi.review.requests import EntryId, Language, Name, Request, Whole, Words
from yinyi.review.rows import Row, rows_by_id
from yinyi.text.folding import native_form

Verdict = Literal["verified", "rejected"]


@dataclass(frozen=True, slots=True)
class ActionResult:
    rows: list[Row] = field(default_factory=list)
    """The first entries that the action touched, as they now are."""
    size: int = 0
    made: str | None = None
    """The id of the pair that was added, or that a correction gave."""
    replaced: list[Event] = field(default_factory=list)
    refusal: str | None = None
    """Why there was nothing to undo or redo."""


class Signed(Request, tag_field="kind", tag=str.lower, kw_only=True):
    reviewer: Name
    key: Name
    tab: Words = ""

    def perform(self, connection: Connection) -> ActionResult:
        raise NotImplementedError


class Skip(Signed):
    id: EntryId

    def perform(self, connection: Connection) -> ActionResult:
        set_skipped(connection, self.reviewer, self.id, True)
        return ActionResult()


class Unskip(Signed):
    id: EntryId

    def perform(self, connection: Connection) -> ActionResult:
        set_skipped(connection, self.reviewer, self.id, False)
        lease_again(connection, self.tab, self.id)
        return ActionResult()


class Keep(Signed):
    """A reviewer's answer to a conflict, if it is not to undo the later step."""

    step: Whole

    def perform(self, connection: Connection) -> ActionResult:
        keep_step(connection, self.reviewer, self.step)
        return ActionResult()


class Undo(Signed):
    """The undoing of a step, named by the key of its action or by its id in the history."""

    of: Name | None = None
    step: Whole | None = None
    id: EntryId | None = None
    """The pair that comes back to the reviewer's screen."""

    def perform(self, connection: Connection) -> ActionResult:
        is_new = _keyed_step(connection, self.key) is None
        step = self.step or _keyed_step(connection, self.of or "")
        if step is None:
            return ActionResult(refusal="it was never saved")
        if is_new and undo(connection, step, self.reviewer, self.key) is None:
            name = connection.scalar(select(undone_by(steps.c.id)).where(steps.c.id == step))
            refusal = f"{name} has already undone it" if name else "it cannot be undone"
            return _result(connection, step, refusal=refusal)
        if self.id is not None:
            lease_again(connection, self.tab, self.id)
        return _result(connection, step)


class Redo(Signed):
    step: Whole

    def perform(self, connection: Connection) -> ActionResult:
        step = _keyed_step(connection, self.key) or redo(connection, self.step, self.reviewer, self.key)
        if step is None:
            return _result(connection, self.step, refusal="it has already been redone")
        return _result(connection, step)


class StepAction(Signed, kw_only=True):
    """An action that is stored as a step."""

    sample: bool = False
    seen: Whole = 0
    """The `as_of` of the row that the reviewer was looking at."""

    def perform(self, connection: Connection) -> ActionResult:
        is_bulk = isinstance(self, Bulk)  # It spares what has changed since its count, so it has no conflicts.
        if (step_id := _keyed_step(connection, self.key)) is None:
            kind = "bulk" if is_bulk else "sample" if self.sample else "single"
            with stepping(connection, self.reviewer, kind, self.key) as step:
                self.apply(step)
            step_id = step.id
            if not is_bulk:
                note_conflicts(connection, step_id, self.reviewer, self.tab, self.seen)
        made = _first_verified(connection, step_id) if isinstance(self, Add | Edit) else None
        return _result(connection, step_id, made=made, replaced=[] if is_bulk else replaced_by(connection, step_id))

    def apply(self, step: Step) -> None:
        raise NotImplementedError


class Decide(StepAction, tag="verdict"):
    id: EntryId
    verdict: Verdict
    family: bool = False

    def apply(self, step: Step) -> None:
        step.decide([self.id], self.verdict)
        if self.family:
            judge_family(step, self.id, self.verdict)
        elif self.verdict == VERIFIED:
            accept_twins(step, self.id)


class Edit(StepAction):
    id: EntryId
    latin: Words
    native: Words
    family: bool = False

    def apply(self, step: Step) -> None:
        made = step.edit(self.id, self.latin, self.native)
        if self.family:
            judge_family(step, made, VERIFIED)


class Add(StepAction):
    latin: Words
    native: Words
    language: Language | None = None
    preferred: bool = False
    region: Literal["cn", "tw", "hk"] | None = None
    """The readers for whom it is preferred."""

    def apply(self, step: Step) -> None:
        made = step.add(self.latin, self.native, self.language)
        if self.preferred:
            _prefer(step, made, self.region)


class Note(StepAction):
    id: EntryId
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""

    def apply(self, step: Step) -> None:
        step.note(self.id, self.note)


class Usage(StepAction):
    id: EntryId
    usage: Literal["preferred", "deprecated"] | None = None
    person: Words | None = None

    def apply(self, step: Step) -> None:
        step.set_usage(self.id, self.usage, self.person)


class Classify(StepAction):
    id: EntryId
    to: dict[Literal["kind", "type"], Name]

    def apply(self, step: Step) -> None:
        step.classify(self.id, kind=self.to.get("kind"), type=self.to.get("type"))


class Link(StepAction):
    id: EntryId
    other: EntryId
    remove: bool = False

    def apply(self, step: Step) -> None:
        step.link(self.id, self.other, not self.remove)


class Bulk(StepAction):
    filter: dict[str, Any]
    verdict: Verdict
    as_of: Whole

    def apply(self, step: Step) -> None:
        matching = read_filter(step.connection, self.filter, self.reviewer).condition()
        step.decide_all(matching & (entries.c.changed_at <= self.as_of), self.verdict)


Action = Skip | Unskip | Keep | Undo | Redo | Decide | Edit | Add | Note | Usage | Classify | Link | Bulk


def perform(database: Database, action: Action) -> ActionResult:
    if isinstance(action, Add):
        database.create()
    with database.writing() as connection:
        return action.perform(connection)


def _prefer(step: Step, id: int, region: str | None) -> None:
    """Prefer a spelling in a region, and in any other where it is the usual one. The rest keep their own."""
    entry = read_entry(step.connection, id)
    is_general = entry.usage == PREFERRED and not entry.for_regions
    if region and not is_general:
        sharing = [each for each in REGIONS if _is_usual_in(each, entry)]
        regions = " ".join(sorted({region, *sharing, *entry.for_regions}))
        step.say_each("for_regions", {id: regions})
        entry = replace(entry, for_regions=tuple(regions.split()))
    step.displace([entry])
    step.mark([id], PREFERRED)


def _is_usual_in(region: str, entry: Entry) -> bool:
    usual = Renderings(entry.language, region).natives(entry.latin)
    return bool(usual) and native_form(usual[0].native(region)) == entry.native_form


def _keyed_step(connection: Connection, key: str) -> int | None:
    """The step that has this key. It first takes the lock, in case the action's first try is still running."""
    advance_clock(connection)
    return connection.execute(select(steps.c.id).where(steps.c["key"] == key)).scalar()


def _first_verified(connection: Connection, step: int) -> str:
    verified = (verdicts.c.step_id == step) & (verdicts.c.aspect == "verdict") & (verdicts.c.value == VERIFIED)
    first = select(verdicts.c.entry_id).where(verified).order_by(verdicts.c.id).limit(1)
    return public_id(connection.scalars(first).one())


def _result(connection: Connection, step: int, **details: Any) -> ActionResult:
    ids, size = step_entries(connection, step)
    return ActionResult(rows_by_id(connection, ids), size, **details)
