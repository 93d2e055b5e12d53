"""The Flask application: one static page, and the calls that it makes.

Every call is a POST of JSON. A browser names the Origin of each, and no form on another site can send one.
"""

import logging
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

import msgspec
from flask import Flask, Response, request
from sqlalchemy import Engine
from werkzeug.exceptions import Conflict, HTTPException, UnsupportedMediaType

from yinyi.db.identity import text_hash
from yinyi.errors import InputError, YinyiError
from yinyi.review.access import SAFETY_HEADERS, check_access
from yinyi.review.calls import AskSounds, Calls
from yinyi.review.downloads import Download, ExportChoice, download, export_choices
from yinyi.review.requests import read_request

LARGEST_REQUEST = 1_000_000

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Greeting:
    database: str
    """Tells this database from another that is later served at the same address, and is sent back with every call."""
    name: str
    reviewer: str | None
    formats: list[ExportChoice]


def create_app(engine: Engine, ask_sounds: AskSounds, token: str | None = None, reviewer: str | None = None) -> Flask:
    """`reviewer` signs the verdicts of anyone who gives no name. Without it, the page asks for one."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    database = text_hash(engine.url.render_as_string(hide_password=True))
    greeting = Greeting(database, PurePath(engine.url.database or "").name, reviewer, export_choices())
    calls = Calls(engine, ask_sounds)

    def read(kind: Any) -> Any:
        if request.headers.get("Yinyi-Database", database) != database:
            raise Conflict("The server now has another database open. Serve the first one again, or reload the page.")
        if not request.is_json:
            raise UnsupportedMediaType("expected application/json")
        return read_request(request.get_data(), kind)

    def answer(name: str) -> Response:
        call = getattr(calls, name)
        return _json(call(read(call.__annotations__["request"])))

    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/api/hello", "hello", lambda: _json(greeting), methods=["POST"])
    app.add_url_rule("/api/export", "export", lambda: download(engine, read(Download)), methods=["POST"])
    for name, method in vars(Calls).items():
        if callable(method) and not name.startswith("_"):
            app.add_url_rule(f"/api/{name}", name, partial(answer, name), methods=["POST"])
    app.before_request(lambda: check_access(request, token))
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _explain)
    return app


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, {"Cache-Control": "no-store"}, mimetype="application/json")


def _add_headers(response: Response) -> Response:
    response.headers.update(SAFETY_HEADERS)
    # Flask guesses from the system's table of types, and that of Windows may call a script text/plain.
    if request.path.endswith(".js") and response.status_code == 200:
        response.mimetype = "text/javascript"
    return response


def _explain(error: Exception) -> Response:
    """Status 400 tells the page that trying again cannot help. It tries again after any other."""
    if isinstance(error, HTTPException):
        return _json({"error": error.description}, error.code or 500)
    if isinstance(error, YinyiError):
        return _json({"error": str(error)}, 400 if isinstance(error, InputError) else 503)
    log.error("%s failed", request.path, exc_info=error)
    return _json({"error": "The server failed; its terminal says why."}, 500)
