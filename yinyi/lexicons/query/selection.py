"""The filters on entries. Exports, the review queue and bulk verdicts share them."""

import datetime
from dataclasses import dataclass

from sqlalchemy import ColumnElement, FromClause, and_, exists, or_, true

from yinyi.db.identity import storable
from yinyi.db.schema import documents, entries, mentions
from yinyi.errors import InputError
from yinyi.lexicons.entry import STATUSES, TRUSTED, VERIFIED
from yinyi.mining.mention import ORIGINS, UNMATCHED
from yinyi.text.characters import is_latin
from yinyi.text.folding import latin_form, native_form

NAMES = ("both", "whole", "words")


@dataclass(frozen=True, slots=True)
class Selection:
    """An entry must pass every filter that is set, and any one value of each."""

    statuses: tuple[str, ...] = TRUSTED
    language: str | None = None
    min_score: float | None = None
    """A verified entry passes whatever its score: a person's word outranks the miner's."""
    max_score: float | None = None
    min_count: int | None = None
    origins: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()
    seen_from: datetime.date | None = None
    seen_until: datetime.date | None = None
    names: str = "both"
    """`whole`: names as they stood in a text. `words`: those of one Latin word, alone or from a longer name."""
    run: int | None = None

    def __post_init__(self) -> None:
        for values, choices in (
            (self.statuses, STATUSES),
            ((self.names,), NAMES),
            (self.origins, (*ORIGINS, UNMATCHED)),
        ):
            if unknown := [value for value in values if value not in choices]:
                raise InputError(f"{unknown[0]!r} is not one of {', '.join(choices)}")

    def condition(self, state: FromClause = entries) -> ColumnElement[bool]:
        """On `entries`. The columns that change with time are taken from `state`, which may be `former_states`."""
        tests: list[ColumnElement[bool]] = [state.c.status.in_(self.statuses)]
        if self.language:
            tests.append(entries.c.language == self.language)
        if self.min_score is not None:
            tests.append((state.c.score >= self.min_score) | (state.c.status == VERIFIED))
        if self.max_score is not None:
            tests.append(state.c.score <= self.max_score)
        if self.min_count is not None:
            tests.append(state.c["count"] >= self.min_count)
        if self.origins:
            tests.append(state.c.origin.in_(self.origins))
        if self.regions:
            listed = " " + state.c.regions
            tests.append(or_(*(listed.contains(f" {each.lower()}:", autoescape=True) for each in self.regions)))
        if self.sites:
            tests.append(seen_on(self.sites))
        if self.seen_from:
            tests.append(state.c.last_seen >= self.seen_from.isoformat())
        if self.seen_until:
            tests.append(state.c.first_seen <= self.seen_until.isoformat())
        if self.names != "both":
            tests.append(state.c.whole == true() if self.names == "whole" else ~entries.c.latin.contains(" "))
        if self.run is not None:
            tests.append(entries.c.run_id == self.run)
        return and_(*tests)


DEFAULT_SELECTION = Selection()


def seen_on(sites: tuple[str, ...]) -> ColumnElement[bool]:
    names = {*sites, *(site.lower().removeprefix("www.") for site in sites)}
    witnessed = (mentions.c.entry_id == entries.c.id) & (mentions.c.document_id == documents.c.id)
    return exists().where(witnessed, documents.c.site.in_(sorted(names))).correlate(entries)


def side_of(text: str) -> tuple[ColumnElement[str], str]:
    """The column in which to look for what someone typed, and the form to look for."""
    if is_latin(text):
        return entries.c.latin_form, latin_form(text)
    return entries.c.native_form, native_form(storable(text))
