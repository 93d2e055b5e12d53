"""The calls that the page makes. Each takes the request that its signature names, and gives back dataclasses."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
from flask import Response

from yinyi.db.engine.transactions import snapshot
from yinyi.lexicons.verdicts.pairs import check_pair, check_sides, language_for
from yinyi.review.actions import Action, ActionResult, perform
from yinyi.review.card import Card, read_card
from yinyi.review.conflicts import Conflict, conflicts_of
from yinyi.review.database import Database
from yinyi.review.downloads import Download, ExportChoice, Progress, download, export_choices
from yinyi.review.events import History, latest_steps
from yinyi.review.filters import read_filter
from yinyi.review.interface import glossary_choices
from yinyi.review.listing import PAGE, Count, Listing, count_entries, list_entries
from yinyi.review.overview import FilterChoices, Overview, read_choices, read_overview
from yinyi.review.queue import Batch, take_pairs
from yinyi.review.requests import EntryId, EntryIds, Language, Name, Request, Whole, Words
from yinyi.review.sounds import Sounds

AskSounds = Callable[[str, str, str], Sounds | None]


class Filtered(Request):
    reviewer: Words = ""
    filter: dict[str, Any] = msgspec.field(default_factory=dict)


class Leasing(Filtered, kw_only=True):
    tab: Name
    count: Annotated[int, msgspec.Meta(ge=0, le=PAGE)] = 0
    held: EntryIds = ()
    opening: bool = False


class After(Request):
    value: Annotated[float, msgspec.Meta(ge=0, le=2**62)]
    id: EntryId


class Paging(Filtered):
    after: After | None = None


class OneEntry(Request):
    id: EntryId


class Pair(Request):
    latin: Words
    native: Words
    language: Language | None = None


class Earlier(Request):
    before: Whole | None = None


class Following(Request):
    key: Name
    cancel: bool = False


@dataclass(frozen=True, slots=True)
class Greeting:
    database: str
    """Tells this database from another that is later served at the same address, and is sent back with every call."""
    name: str
    exists: bool
    reviewer: str | None
    formats: list[ExportChoice]
    glossaries: list[ExportChoice]


@dataclass(frozen=True, slots=True)
class PageCalls:
    """Every public method is served at /api/<its name>."""

    database: Database
    ask_sounds: AskSounds
    reviewer: str | None
    downloads: dict[str, Progress] = field(default_factory=dict)

    def hello(self, request: Request) -> Greeting:
        database, formats = self.database, (export_choices(), glossary_choices())
        return Greeting(database.identities[-1], database.name, database.exists, self.reviewer, *formats)

    def choices(self, request: Request) -> FilterChoices:
        return read_choices(self.database.engine)

    def queue(self, request: Leasing) -> Batch:
        with self.database.engine.connect() as connection:
            wanted = read_filter(connection, request.filter, request.reviewer)
        return take_pairs(self.database, wanted, request.tab, request.held, request.count, request.opening)

    def browse(self, request: Paging) -> Listing:
        after = (request.after.value, request.after.id) if request.after else None
        with self.database.engine.connect() as connection:
            return list_entries(connection, read_filter(connection, request.filter, request.reviewer), after)

    def count(self, request: Filtered) -> Count:
        with snapshot(self.database.engine) as connection:
            return count_entries(connection, read_filter(connection, request.filter, request.reviewer))

    def card(self, request: OneEntry) -> Card:
        with self.database.engine.connect() as connection:
            return read_card(connection, request.id)

    def sounds(self, request: Pair) -> Sounds | None:
        return self.ask_sounds(*check_sides(request.latin, request.native), request.language or "zh")

    def check_pair(self, request: Pair) -> tuple[str, str, str]:
        latin, native = check_pair(request.latin, request.native)
        return latin, native, language_for(native, request.language)

    def act(self, request: Action) -> ActionResult:
        return perform(self.database, request)

    def conflicts(self, request: Filtered) -> list[Conflict]:
        with self.database.engine.connect() as connection:
            return conflicts_of(connection, request.reviewer)

    def overview(self, request: Request) -> Overview:
        return read_overview(self.database.engine)

    def history(self, request: Earlier) -> History:
        with self.database.engine.connect() as connection:
            return latest_steps(connection, request.before)

    def export(self, request: Download) -> Response:
        try:
            return download(self.database.engine, request, self.downloads.setdefault(request.key, Progress()))
        finally:
            self.downloads.pop(request.key, None)

    def export_progress(self, request: Following) -> Progress:
        progress = self.downloads.get(request.key, Progress())
        progress.cancelled |= request.cancel
        return progress
