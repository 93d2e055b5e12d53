"""The calls that the page makes. Each takes a JSON object, and gives back dataclasses."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Engine

from yinyi.lexicons.verdicts.pairs import check_pair
from yinyi.review.actions import LONGEST_NAME, Outcome, perform
from yinyi.review.activity import StepSummary, latest_steps
from yinyi.review.card import Card, read_card
from yinyi.review.fields import Fields
from yinyi.review.filters import read_filter
from yinyi.review.listing import PAGE, Count, Page, count_entries, list_entries
from yinyi.review.overview import Choices, Overview, read_choices, read_overview
from yinyi.review.queue import Batch, take_pairs
from yinyi.review.sounds import Sounds

AskSounds = Callable[[str, str, str], Sounds | None]


@dataclass(frozen=True, slots=True)
class Calls:
    """Every public method is served at /api/<its name>."""

    engine: Engine
    ask_sounds: AskSounds

    def choices(self, _: Fields) -> Choices:
        return read_choices(self.engine)

    def queue(self, request: Fields) -> Batch:
        tab, count = request.required("tab", LONGEST_NAME), request.integer("count", PAGE) or 0
        with self.engine.connect() as connection:
            wanted = read_filter(connection, request)
        return take_pairs(self.engine, wanted, tab, request.ids("held"), count)

    def browse(self, request: Fields) -> Page:
        place = request.section("after")
        after = (place.number("value") or 0, place.id()) if request.has("after") else None
        with self.engine.connect() as connection:
            return list_entries(connection, read_filter(connection, request), after)

    def count(self, request: Fields) -> Count:
        with self.engine.connect() as connection:
            return count_entries(connection, read_filter(connection, request))

    def card(self, request: Fields) -> Card:
        with self.engine.connect() as connection:
            return read_card(connection, request.id())

    def sounds(self, request: Fields) -> Sounds | None:
        return self.ask_sounds(*self.check(request), request.language())

    def check(self, request: Fields) -> tuple[str, str]:
        return check_pair(request.text("latin"), request.text("native"))

    def act(self, request: Fields) -> Outcome:
        return perform(self.engine, request)

    def overview(self, _: Fields) -> Overview:
        return read_overview(self.engine)

    def history(self, request: Fields) -> list[StepSummary]:
        with self.engine.connect() as connection:
            return latest_steps(connection, request.integer("before"))
