"""One spelling for each URL, and one name for each host."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote, urljoin

from yarl import URL

LONGEST_URL = 2000

_PARTS = re.compile(r"(https?://[^/?#]*)([^#]*)", re.IGNORECASE)
_HOST = re.compile(r"(?:[\w-][\w.-]*|\[[\da-f:.]+\])(?::\d+)?", re.ASCII)
_SAFE = "!$%&'()*+,/:;=?@[]|"
_UNSAFE = re.compile(rf"[^\w.~{re.escape(_SAFE)}-]+", re.ASCII)
_LOWER_ESCAPE = re.compile(r"%(?:[a-f][0-9a-fA-F]|[0-9A-F][a-f])")
# Short values are left alone: session_id=12 is as likely to be a talk at a conference.
_VISITOR_PARAMETER = re.compile(
    r"(?:jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|utm_\w+|fbclid|gclid)=.*"
    r"|sess(?:ion)?_?id=[\w-]{8,}|(?:sid|session)=[0-9a-f]{32}",
    re.IGNORECASE,
)
_PATH_SESSION = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)


def canonical_url(url: str, *, keep_session: bool = False) -> str | None:
    """The URL in ASCII, without fragment, password, session id or tracking parameters. None if it cannot be fetched.

    Escapes are never undone and parameters never sorted, because servers tell such spellings apart.
    """
    parts = _PARTS.match(url) if len(url) <= LONGEST_URL else None
    if not parts or not (origin := _origin(parts[1])):
        return None
    rest = _UNSAFE.sub(lambda run: quote(run[0], errors="surrogateescape"), parts[2])
    path, _, query = _LOWER_ESCAPE.sub(lambda escape: escape[0].upper(), rest).partition("?")
    if "/." in path:
        path = urljoin(f"{origin}/", f"/.{path}").removeprefix(origin)
    if (query or ";" in path) and not keep_session:
        path = _PATH_SESSION.sub("", path)
        query = "&".join(part for part in query.split("&") if not _VISITOR_PARAMETER.fullmatch(part))
    url = f"{origin}{path or '/'}{'?' if query else ''}{query}"
    return url if len(url) <= LONGEST_URL else None


def origin_of(url: str) -> str:
    """The scheme, host and port of a canonical URL."""
    return url[: url.index("/", len("https://"))]


def host_of(url: str) -> str:
    """The host of a canonical URL, with any unusual port. A host and its `www.` twin are one."""
    return origin_of(url).partition("://")[2].removeprefix("www.")


def matches(pattern: re.Pattern[str], url: str) -> bool:
    """A user's pattern may spell /國際/ as a browser shows it, or as it is sent."""
    return bool(pattern.search(url) or ("%" in url and pattern.search(unquote(url))))


@lru_cache(4096)
def _origin(text: str) -> str | None:
    try:
        url = URL(text)
        host = url.host_port_subcomponent or ""
    except ValueError:
        return None
    return f"{url.scheme}://{host}" if _HOST.fullmatch(host) else None
