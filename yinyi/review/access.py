"""Who may use the server.

On loopback anyone on the machine may, but no web page that they visit: its requests carry its own Origin, or, if it has
pointed its name at 127.0.0.1, its own Host. Further afield the server can have any name, and a token takes the place of
the Host check. The token is never a cookie, which a browser would also give to every other port of the host.
"""

import hmac
import ipaddress

from flask import Request
from werkzeug.exceptions import Forbidden, Unauthorized

SAFETY_HEADERS = {
    # Trusted Types make the browser refuse any string that would be parsed as markup.
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "object-src 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_access(request: Request, token: str | None) -> None:
    host = request.headers.get("Host", "").lower()
    if token is None and not is_loopback(_without_port(host)):
        raise Forbidden("This server answers only to localhost. To reach it by another name, start it with a token.")
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise Forbidden("This request came from another site. A proxy must pass the Host header on.")
    # The page itself holds no data, and has to load before it can ask for the token.
    if token is not None and request.endpoint not in ("page", "static"):
        given = request.headers.get("Authorization", "")
        if not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
            raise Unauthorized("This server needs its token.")


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return (name if port.isdecimal() else host).removeprefix("[").removesuffix("]")
