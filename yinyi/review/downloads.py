"""Exports for the page's download form, which can follow their progress and cancel them."""

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from flask import Response, send_file
from sqlalchemy import Engine, func, select

from yinyi.db.schema import entries
from yinyi.errors import InputError
from yinyi.lexicons.entry import ABSENT, REJECTED
from yinyi.lexicons.exports.export import FORMATS, write_export
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import DEFAULT_SELECTION
from yinyi.review.filters import read_filter
from yinyi.review.requests import Request, Words


@dataclass(frozen=True, slots=True)
class ExportChoice:
    name: str
    extension: str
    description: str


class Download(Request):
    format: Words
    filter: dict[str, Any] | None = None
    """Without a filter, the file is that of `yinyi export`."""
    reviewer: Words = ""
    key: Words = ""
    reverse: bool = False
    evidence: bool = False
    expand: bool = False


@dataclass(slots=True)
class Progress:
    read: int = 0
    total: int = 0
    cancelled: bool = False

    def reach(self, read: int) -> None:
        self.read = read
        if self.cancelled:
            raise InputError("the download was cancelled")


def export_choices() -> list[ExportChoice]:
    return [ExportChoice(name, each.extension, each.description) for name, each in FORMATS.items()]


def download(engine: Engine, request: Download, progress: Progress) -> Response:
    """An export as an attachment. It is first written to a temporary file, so a failure never gives half a file."""
    if (format := FORMATS.get(request.format)) is None:
        raise InputError(f"format must be one of {', '.join(FORMATS)}")
    with engine.connect() as connection:
        selection = DEFAULT_SELECTION.defaulting(all_names=format.for_tools)
        if request.filter is not None:
            selection = read_filter(connection, request.filter, request.reviewer)
        groups = entries.c["language", "status"]
        counts = connection.execute(select(*groups, func.count()).where(selection.condition()).group_by(*groups)).all()
    progress.total = sum(count for *_, count in counts)
    if not format.tabular and len(selection.statuses) > 1:
        selection = replace(selection, statuses=tuple(set(selection.statuses) - {REJECTED, ABSENT}))
    layout = Layout(request.reverse, request.evidence, request.expand)
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        written = write_export(engine, file, request.format, selection, layout, progress=progress.reach)
        size = file.tell()
        file.seek(0)
        on_failure.pop_all()
    name = f"lexicon{format.extension}"
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
    response.content_length = size
    response.headers["Yinyi-Entries"] = str(written)
    if not format.tabular and written < progress.total:
        response.headers["Yinyi-Left-Out"] = _left_out([tuple(each) for each in counts], written)
    return response


def _left_out(counts: list[tuple[Any, ...]], written: int) -> str:
    """Why a glossary has fewer pairs than were asked for. `counts` has their number for each language and status."""
    unwanted = sum(count for _, status, count in counts if status in (REJECTED, ABSENT))
    wanted = [(language, count) for language, status, count in counts if status not in (REJECTED, ABSENT)]
    languages = sorted({language for language, _ in wanted} - {"zh"}) if "zh" in dict(wanted) else []
    foreign = sum(count for language, count in wanted if language in languages)
    unfit = sum(count for _, count in wanted) - foreign - written
    reasons = {
        "rejected or no longer mined": unwanted,
        f"in other languages ({', '.join(languages)}), which the Language filter gives": foreign,
        "that this format has no place for (second spellings, the other script, unverified fragments)": unfit,
    }
    return "Left out: " + "; ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count > 0) + "."
