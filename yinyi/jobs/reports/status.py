"""What a database holds, and what its latest runs did."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Engine

from yinyi.db.crawl.frontier import count_by_outcome
from yinyi.db.runs import latest_runs
from yinyi.jobs.reports.diagnosis import why_no_entries
from yinyi.jobs.reports.report import Report, count_section
from yinyi.lexicons.build.moves import locate_files
from yinyi.lexicons.query.summary import status_counts, stored_counts

FIELDS = ("run", "section", "name", "value")
_HEADINGS = {"known URLs": "Known URLs, by what the last visit found"}


@dataclass(frozen=True, slots=True)
class Status:
    totals: dict[str, dict[str, int]]
    """Counts by name, in sections."""
    reports: list[Report]
    """The reports of the latest runs, newest first."""

    @classmethod
    def of(cls, engine: Engine, runs: int) -> "Status":
        with engine.connect() as connection:
            stored = stored_counts(connection)
            totals = {
                "entries": dict(status_counts(connection)),
                "stored": {
                    "pages": stored.pages,
                    "pages not yet mined": stored.unmined,
                    "pages no longer crawled": stored.missing,
                    "files": stored.files,
                    "files since deleted": len(locate_files(engine).missing),
                    "anchor texts": stored.anchors,
                    "mentions": stored.mentions,
                },
                "known URLs": count_by_outcome(connection),
            }
            return cls(totals, [Report.of(connection, run) for run in latest_runs(engine, runs)])

    def lines(self) -> Iterator[str]:
        for title, counts in self.totals.items():
            yield from count_section(_HEADINGS.get(title, title.capitalize()), counts)
        for report in self.reports:
            yield ""
            yield from report.lines()
            if report.run.note:
                yield report.run.note
        if self.reports and not self.reports[0].entries:
            yield ""
            if self.totals["stored"]["pages not yet mined"]:
                yield "The lexicon is empty: run `yinyi mine` on the stored pages."
            else:
                yield why_no_entries([report.run for report in self.reports])

    def rows(self) -> Iterator[tuple[int | None, str, str, Any]]:
        """The status as rows of `FIELDS`. The totals have no run."""
        for title, counts in self.totals.items():
            yield from ((None, title, name, count) for name, count in counts.items())
        for report in self.reports:
            for key, value in report.as_json().items():
                if isinstance(value, dict):
                    yield from ((report.run.id, key, name, each) for name, each in value.items())
                elif key != "run" and not isinstance(value, list) and value != "":
                    yield report.run.id, "run", key, value
