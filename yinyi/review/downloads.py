"""Exports, for the page's download form."""

import datetime
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass

from flask import Response, send_file
from sqlalchemy import Engine

from yinyi.lexicons.entry import TRUSTED
from yinyi.lexicons.exports.export import FORMATS, write_export
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import Selection
from yinyi.review.requests import Request, Score, Whole, Words


@dataclass(frozen=True, slots=True)
class ExportChoice:
    name: str
    extension: str
    description: str


class Download(Request):
    format: Words
    reverse: bool = False
    evidence: bool = False
    expand: bool = False
    statuses: Words = ",".join(TRUSTED)
    language: Words | None = None
    min_score: Score | None = None
    min_count: Whole | None = None
    origin: Words = ""
    region: Words = ""
    site: Words = ""
    seen_from: datetime.date | None = None
    seen_until: datetime.date | None = None
    names: Words = "both"


def export_choices() -> list[ExportChoice]:
    return [ExportChoice(name, each.extension, each.description) for name, each in FORMATS.items()]


def download(engine: Engine, request: Download) -> Response:
    """The export is finished in a temporary file first, so a failure gives an error and never half a file."""
    format, layout = request.format, Layout(request.reverse, request.evidence, request.expand)
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        written = write_export(engine, file, format, _selection(request), layout)
        file.seek(0)
        on_failure.pop_all()
    name = f"lexicon{FORMATS[format].extension}"
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
    response.headers["Yinyi-Entries"] = str(written)
    return response


def _selection(request: Download) -> Selection:
    lists = (request.statuses, request.origin, request.region, request.site)
    statuses, *others = (tuple(filter(None, map(str.strip, each.split(",")))) for each in lists)
    bounds, seen = (request.min_score, None, request.min_count), (request.seen_from, request.seen_until)
    return Selection(statuses, request.language, *bounds, *others, *seen, request.names)  # type: ignore[arg-type]
