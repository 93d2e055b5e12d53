"""What a run did, for people and as JSON."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import Connection

from yinyi.crawler.outcomes import LISTING, REDIRECTED, STORED
from yinyi.db.runs import Run
from yinyi.documents.atomic import replacing
from yinyi.lexicons.entry import TRUSTED, Entry
from yinyi.lexicons.query.summary import Additions, run_additions, status_counts

_SHOWN_ENTRIES = 5
_ORDINARY = (*STORED, LISTING, REDIRECTED)
_PLURAL = re.compile(r"\b(?:(page|file|document|pair|use|source|mention|text|record|shard)s|entries)\b(?! and)")


@dataclass(frozen=True, slots=True)
class Report:
    run: Run
    additions: Additions | None = None
    """The run's new entries. Unknown in the report of a failed run, whose database may be out of reach."""
    entries: int | None = None
    """How many entries of the whole lexicon are verified, or accepted by the miner."""

    @classmethod
    def of(cls, connection: Connection, run: Run) -> "Report":
        return cls(run, run_additions(connection, run.id), count_trusted(connection))

    def save(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(orjson.dumps(self.as_json(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))

    def as_json(self) -> dict[str, Any]:
        run, additions = self.run, self.additions
        return {
            "run": run.id or None,
            "command": run.command,
            "job": run.job,
            "state": run.state,
            "note": run.note,
            "started": _moment(run.started).isoformat(),
            "finished": run.finished and _moment(run.finished).isoformat(),
            "pages": dict(run.pages.most_common()),
            "links_not_followed": dict(run.links.most_common()),
            "examples": run.examples,
            "mined": dict(run.mined),
            "drops": dict(run.drops.most_common()),
            "counted": dict(+run.counted),
            "overtakings": run.overtakings,
            "entries": self.entries,
            "new_entries": additions and additions.entry_count,
            "new_variants": additions and additions.variant_count,
            "top_new_entries": [_pair(entry) for entry in additions.entries] if additions else [],
            "top_new_variants": [_pair(entry) for entry in additions.variants] if additions else [],
            "exported": run.exported,
            "seconds": {step: round(seconds, 2) for step, seconds in run.seconds.items()},
        }

    def lines(self) -> Iterator[str]:
        run, additions = self.run, self.additions
        yield f"Run {run.id}, {_moment(run.started):%Y-%m-%d %H:%M}, {run.state}: {run.command} {run.job}".rstrip()
        yield from count_section("Pages", run.pages, run.examples)
        yield from count_section("Links not followed", run.links, run.examples)
        yield from count_section("Taken back" if run.command == "forget" else "Mined", run.mined, run.examples)
        yield from count_section("Dropped by the miner", run.drops)
        if additions and run.command in ("run", "mine"):
            yield f"New entries: {additions.entry_count:,}{_some(additions.entries)}"
            yield f"New variants: {additions.variant_count:,}{_some(additions.variants)}"
        yield from count_section("Counted", run.counted, run.examples)
        yield from _leads(run.overtakings)
        yield from count_section("Exported", run.exported, are_paths=True)
        if run.seconds:
            yield "Time: " + ", ".join(f"{step} {seconds:,.1f} s" for step, seconds in run.seconds.items())


def count_trusted(connection: Connection) -> int:
    statuses = status_counts(connection)
    return sum(statuses[status] for status in TRUSTED)


def count_section(
    title: str, counts: Mapping[str, int], examples: Mapping[str, str] | None = None, *, are_paths: bool = False
) -> Iterator[str]:
    """The lines of a title and its counts, or none if there is no count to show. A path is shown even with 0."""
    if ranked := [(name, count) for name, count in Counter(counts).most_common() if count or are_paths]:
        yield f"{title}:"
    for name, count in ranked:
        example = examples.get(name) if examples and name not in _ORDINARY else None
        yield count_line(count, name, is_path=are_paths) + (f"  (as {example})" if example else "")


def count_line(count: int, name: str, *, is_path: bool = False) -> str:
    """A count and what it counts, which is named in the plural."""
    if count == 1 and not is_path:
        name = _PLURAL.sub(lambda noun: noun[1] or "entry", name, 1)
    return f"{count:>10,}  {name}"


def _leads(overtakings: list[dict[str, Any]]) -> Iterator[str]:
    """The lines on spellings that took the lead. Trump and Donald Trump change together, and get one line."""
    distinct: dict[tuple[str, ...], dict[str, Any]] = {}
    for each in overtakings:
        change = each["native"], each["former"], each["region"]
        distinct[change] = min(distinct.get(change, each), each, key=lambda lead: len(lead["latin"]))
    if distinct:
        yield f"Spellings that took the lead: {len(distinct):,}"
    for each in list(distinct.values())[:_SHOWN_ENTRIES]:
        where = f" in {each['region']}" if each["region"] else ""
        yield "  {latin}: {native} ({uses:,}) overtook {former} ({former_uses:,})".format_map(each) + where
    if len(distinct) > _SHOWN_ENTRIES:
        yield "  …"


def _some(entries: list[Entry]) -> str:
    """A few examples, each with another spelling: Messi and Lionel Messi are both 梅西."""
    latins: dict[str, str] = {}
    for entry in entries:
        latins.setdefault(entry.native, entry.latin)
    shown = [f"{native} = {latin}" for native, latin in latins.items()][:_SHOWN_ENTRIES]
    return f" ({', '.join(shown)}{', …' if len(entries) > len(shown) else ''})" if entries else ""


def _pair(entry: Entry) -> dict[str, Any]:
    return {"latin": entry.latin, "native": entry.native, "score": round(entry.score, 4), "count": entry.count}


def _moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(round(timestamp)).astimezone()
