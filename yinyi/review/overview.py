"""The state of the whole lexicon, and the values that its filters can take."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, Integer, cast, func, select

from yinyi.db.engine.transactions import read_clock
from yinyi.db.runs import latest_runs
from yinyi.db.schema import documents, entries
from yinyi.lexicons.entry import STATUSES
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.query.summary import run_additions
from yinyi.review.filters import has_score
from yinyi.review.rows import Row, to_rows
from yinyi.review.sample import Precision, estimate_precision

BINS = 20
_RUNS = 50
_SITES = 2000
_EXAMPLES = 16


@dataclass(frozen=True, slots=True)
class RunLabel:
    id: int
    started: float
    state: str


@dataclass(frozen=True, slots=True)
class LastRun:
    run: RunLabel
    entry_count: int
    variant_count: int
    entries: list[Row]
    variants: list[Row]


@dataclass(frozen=True, slots=True)
class Overview:
    statuses: dict[str, int]
    histogram: list[dict[str, int]]
    """For each step of score, its entries by status. Those without evidence have no score."""
    precision: Precision | None
    last_run: LastRun | None


@dataclass(frozen=True, slots=True)
class FilterChoices:
    origins: Sequence[str]
    kinds: Sequence[str]
    types: Sequence[str]
    sites: list[str]
    """The largest sites first. The filter takes any other that is typed."""
    runs: list[RunLabel]
    languages: list[str]


def read_overview(engine: Engine) -> Overview:
    runs = _mining_runs(engine)
    with engine.connect() as connection:
        statuses, histogram = _distribution(connection)
        last_run = _last_run(connection, runs[0]) if runs else None
        return Overview(statuses, histogram, estimate_precision(connection), last_run)


def read_choices(engine: Engine) -> FilterChoices:
    runs = _mining_runs(engine)
    declared = {option.key: option.choices for option in Selection.declared().values()}
    origins, kinds, types = (declared[key] for key in ("origin", "kind", "type"))
    sites = select(documents.c.site).group_by(documents.c.site).order_by(func.count().desc(), documents.c.site)
    with engine.connect() as connection:
        languages = sorted(connection.scalars(select(entries.c.language).distinct()))
        return FilterChoices(origins, kinds, types, list(connection.scalars(sites.limit(_SITES))), runs, languages)


def _distribution(connection: Connection) -> tuple[dict[str, int], list[dict[str, int]]]:
    statuses, bins = dict.fromkeys(STATUSES, 0), [Counter[str]() for _ in range(BINS)]
    # Scores have four decimals. They are rounded first, because a cast alone rounds in one database and not the other.
    step = cast(func.round(entries.c.score * 10_000), Integer) // (10_000 // BINS)
    groups = (step.label("step"), entries.c.status, has_score().label("seen"))
    counts = select(*groups, func.count()).where(entries.c.status.in_(STATUSES)).group_by(*groups)
    for place, status, seen, count in connection.execute(counts):
        statuses[status] += count
        if seen:
            bins[min(place, BINS - 1)][status] += count
    return statuses, [dict(each) for each in bins]


def _mining_runs(engine: Engine) -> list[RunLabel]:
    """The runs that may have added entries, as a crawl alone does not. The newest is first."""
    return [RunLabel(run.id, run.started, run.state) for run in latest_runs(engine, _RUNS) if run.command != "crawl"]


def _last_run(connection: Connection, run: RunLabel) -> LastRun:
    as_of, added = read_clock(connection), run_additions(connection, run.id, _EXAMPLES)
    examples = (to_rows(kind, as_of) for kind in (added.entries, added.variants))
    return LastRun(run, added.entry_count, added.variant_count, *examples)
