"""How an export is laid out, apart from its format and its filters."""

import datetime
from dataclasses import dataclass
from typing import Annotated

from yinyi.lexicons.query.options import Option, Options


@dataclass(frozen=True, slots=True)
class Layout(Options):
    reverse: Annotated[bool, Option("From the native side to the Latin one.")] = False
    evidence: Annotated[bool, Option("Add each entry's best sentence, its URL and the model.")] = False
    expand: Annotated[bool, Option("Add both scripts and every scheme to synonyms and word lists.")] = False
    since: Annotated[
        str | datetime.datetime | None,
        Option("Only changes since a date, a time, a run's number, or the `last` time.", "WHEN"),
    ] = None
