"""Exports, for the page's download form."""

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass

from flask import Response, send_file
from sqlalchemy import Engine

from yinyi.lexicons.entry import TRUSTED
from yinyi.lexicons.exports.export import FORMATS, write_export
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import NAMES, Selection
from yinyi.review.fields import Fields


@dataclass(frozen=True, slots=True)
class ExportChoice:
    name: str
    extension: str
    description: str


def export_choices() -> list[ExportChoice]:
    return [ExportChoice(name, each.extension, each.description) for name, each in FORMATS.items()]


def download(engine: Engine, request: Fields) -> Response:
    """The export is finished in a temporary file first, so a failure gives an error and never half a file."""
    format = request.choice("format", FORMATS)
    layout = Layout(reverse=request.flag("reverse"), evidence=request.flag("evidence"), expand=request.flag("expand"))
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        written = write_export(engine, file, format, _selection(request), layout)
        file.seek(0)
        on_failure.pop_all()
    name = f"lexicon{FORMATS[format].extension}"
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
    response.headers["Yinyi-Entries"] = str(written)
    return response


def _selection(request: Fields) -> Selection:
    return Selection(
        statuses=request.words("statuses") or TRUSTED,
        language=request.text("language") or None,
        min_score=request.number("min_score", 1),
        min_count=request.integer("min_count", 10**9),
        origins=request.words("origin"),
        regions=request.words("region"),
        sites=request.words("site"),
        seen_from=request.date("seen_from"),
        seen_until=request.date("seen_until"),
        names=request.choice("names", NAMES, "both"),
    )
