"""The calls that the page makes. Each takes the request that its signature names, and gives back dataclasses."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, field
from sqlalchemy import Engine

from yinyi.lexicons.verdicts.pairs import check_pair
from yinyi.review.actions import Action, Outcome, perform
from yinyi.review.activity import StepSummary, latest_steps
from yinyi.review.card import Card, read_card
from yinyi.review.filters import Wanted, read_filter
from yinyi.review.listing import PAGE, Count, Page, count_entries, list_entries
from yinyi.review.overview import Choices, Overview, read_choices, read_overview
from yinyi.review.queue import Batch, take_pairs
from yinyi.review.requests import EntryId, EntryIds, Language, Name, Request, Whole, Words
from yinyi.review.sounds import Sounds

AskSounds = Callable[[str, str, str], Sounds | None]


class Filtered(Request):
    reviewer: Words = ""
    filter: Wanted = field(default_factory=Wanted)


class Leasing(Filtered, kw_only=True):
    tab: Name
    count: Annotated[int, Meta(ge=0, le=PAGE)] = 0
    held: EntryIds = ()


class After(Request):
    value: Annotated[float, Meta(ge=0, le=2**62)]
    id: EntryId


class Paging(Filtered):
    after: After | None = None


class OneEntry(Request):
    id: EntryId


class Pair(Request):
    latin: Words
    native: Words
    language: Language = "zh"


class Earlier(Request):
    before: Whole | None = None


@dataclass(frozen=True, slots=True)
class Calls:
    """Every public method is served at /api/<its name>."""

    engine: Engine
    ask_sounds: AskSounds

    def choices(self, request: Request) -> Choices:
        return read_choices(self.engine)

    def queue(self, request: Leasing) -> Batch:
        with self.engine.connect() as connection:
            wanted = read_filter(connection, request.filter, request.reviewer)
        return take_pairs(self.engine, wanted, request.tab, list(request.held), request.count)

    def browse(self, request: Paging) -> Page:
        after = (request.after.value, request.after.id) if request.after else None
        with self.engine.connect() as connection:
            return list_entries(connection, read_filter(connection, request.filter, request.reviewer), after)

    def count(self, request: Filtered) -> Count:
        with self.engine.connect() as connection:
            return count_entries(connection, read_filter(connection, request.filter, request.reviewer))

    def card(self, request: OneEntry) -> Card:
        with self.engine.connect() as connection:
            return read_card(connection, request.id)

    def sounds(self, request: Pair) -> Sounds | None:
        return self.ask_sounds(*self.check(request), request.language)

    def check(self, request: Pair) -> tuple[str, str]:
        return check_pair(request.latin, request.native)

    def act(self, request: Action) -> Outcome:
        return perform(self.engine, request)

    def overview(self, request: Request) -> Overview:
        return read_overview(self.engine)

    def history(self, request: Earlier) -> list[StepSummary]:
        with self.engine.connect() as connection:
            return latest_steps(connection, request.before)
