"""The Flask application: one static page, and the calls that it makes.

Every call is a POST of JSON. A browser names the Origin of each, and no form on another site can send one.
"""

import inspect
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import Conflict, HTTPException, MethodNotAllowed, NotFound, UnsupportedMediaType

from yinyi.errors import InputError, YinyiError
from yinyi.review.access import SAFETY_HEADERS, check_access
from yinyi.review.calls import AskSounds, PageCalls
from yinyi.review.database import Database
from yinyi.review.interface import Interface
from yinyi.review.requests import read_request

LARGEST_REQUEST = 16_000_000
"""Room for a draft and its original, or for a file in base64. The page's other calls need far less."""
_LARGEST_PAGE_CALL = 1_000_000

log = logging.getLogger(__name__)


def create_app(
    database: Database, ask_sounds: AskSounds, token: str | None = None, reviewer: str | None = None
) -> Flask:
    """The application. `reviewer` signs the verdicts of anyone who gives no name. Without it, the page asks for one."""
    app = Flask(__name__)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    for name, call in _public_methods(PageCalls(database, ask_sounds, reviewer)):
        app.post(f"/api/{name}", endpoint=name)(partial(_answer, database, call, _LARGEST_PAGE_CALL))
    for name, call in _public_methods(Interface(database)):
        app.post(f"/api/{name}", endpoint=name)(partial(_answer, database, call, LARGEST_REQUEST))
    app.before_request(lambda: check_access(request, token))
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _explain)
    return app


def _public_methods(calls: object) -> list[tuple[str, Callable[[Any], object]]]:
    methods = inspect.getmembers(type(calls), inspect.isfunction)
    return [(name, getattr(calls, name)) for name, _ in methods if not name.startswith("_")]


def _answer(database: Database, call: Callable[[Any], object], largest: int) -> Response:
    request.max_content_length = largest
    if request.headers.get("Yinyi-Database") not in (None, *database.identities):
        raise Conflict("The server now has another database open. Serve the first one again, or reload the page.")
    if not request.is_json:
        raise UnsupportedMediaType("expected the header Content-Type: application/json")
    answer = call(read_request(request.get_data(), call.__annotations__["request"]))
    return answer if isinstance(answer, Response) else _json(answer)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, {"Cache-Control": "no-store"}, mimetype="application/json")


def _add_headers(response: Response) -> Response:
    response.headers.update(SAFETY_HEADERS)
    # Flask guesses from the system's table of types, and that of Windows may call a script text/plain.
    if request.path.endswith(".js") and response.status_code == 200:
        response.mimetype = "text/javascript"
    return response


def _explain(error: Exception) -> Response:
    """An error as JSON. Status 400 tells the page that trying again cannot help."""
    if isinstance(error, NotFound | MethodNotAllowed) and request.path.startswith("/api/"):
        calls = "/api/lookup, /api/transliterate, /api/names or /api/check"
        return _json({"error": f"send a POST of JSON to {calls}"}, error.code or 404)
    if isinstance(error, HTTPException):
        return _json({"error": error.description}, error.code or 500)
    if isinstance(error, YinyiError):
        return _json({"error": str(error)}, 400 if isinstance(error, InputError) else 503)
    log.error("%s failed", request.path, exc_info=error)
    return _json({"error": "The server failed; its terminal says why."}, 500)
