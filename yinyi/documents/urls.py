"""URLs: one spelling for each, one name for each host, and what may be shown of them."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

LONGEST_URL = 2000
LONGEST_HOST = 253
"""The longest name that DNS allows."""

Resolver = Callable[[str], str | None]
"""From an `href` to its canonical URL, or to None for `mailto:`, scripts and broken links."""

_PARTS = re.compile(r"((?:https?|file)://[^/?#]*)([^?#]*)\??([^#]*)", re.IGNORECASE)
_HOST = re.compile(rf"(?:[\w-][\w.-]{{0,{LONGEST_HOST - 1}}}|\[[\da-f:.]+\])(?::\d+)?", re.ASCII)
_UNSAFE_IN_PATH = re.compile(r"[^\w.~!$%&'()*+,/:;=@-]+", re.ASCII)
_UNSAFE_IN_QUERY = re.compile(r"[^\w.~!$%&()*+,/:;=?@-]+", re.ASCII)
_LOWER_ESCAPE = re.compile(r"%(?:[a-f][0-9a-fA-F]|[0-9A-F][a-f])")
_PLAIN_PATH = re.compile(r"(?:/[\w-][\w.-]*+)*+/?", re.ASCII)

# Short values are left alone: session_id=12 is as likely to be a talk at a conference, and key=12 a menu.
_SESSION = r"(?:jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken)=.*|sess(?:ion)?_?id=[\w-]{8,}"
_SESSION += r"|(?:sid|session)=[0-9a-f]{32}"
_VISITOR_PARAMETER = re.compile(rf"{_SESSION}|(?:utm_\w+|fbclid|gclid)=.*", re.IGNORECASE)
_PATH_SESSION = re.compile(r";jsessionid=[^/;?#\s]*", re.IGNORECASE)
_SECRET_PARAMETER = re.compile(
    rf"""{_SESSION}
    | [^=]* (?: token | secret | passw(?:or)?d | passphrase | passcode | credentials? | signature | hmac | jwt
      | (?:api|app|access|auth|secret|private|client|account|service|licen[cs]e|subscription|user) [-_.]? key
        (?:[-_]?id)? ) =.*
    | (?: [^=]*[-_.] )? (?: sig | sign | auth | authorization | pass | pwd | pw ) =.*
    | (?: [^=]*[-_.] )? (?: key | ticket ) = (?! \d{{0,9}}$ | (?:%[89a-f]|[^\0-\x7f]) ) .*
    | (?: code | appid | ak | sk ) = [^&]{{20,}}""",
    re.IGNORECASE | re.VERBOSE,
)
_SIGNATURE = re.compile(r"(?:^|[&-])sig(?:nature)?=", re.IGNORECASE)
# What S3, Google, Alibaba, CloudFront and Azure put beside a signature. It changes with each signing.
_SIGNING_PARAMETER = re.compile(
    r"(?:x-(?:amz|goog|oss)-[\w-]+|expires|policy|key-pair-id|googleaccessid|s(?:[eiprstv]|pr|rt|k[a-z]+))=.*",
    re.IGNORECASE,
)
_QUERY = re.compile(r"([?#])([^#\s]*)")
# The second form is a password with a / or a ? that should have been escaped.
_LOGIN = re.compile(r"(?:(?<=://)|(?<=^//))(?:[^/?#\s]*|[^/?#\s:\[]*:(?!:|\d*[/?#])\S{0,200})@")
_BARE_LOGIN = re.compile(r"^(?!mailto:)[\w.%+-]+:[^/\s]+@(?=[\w.-]+(?:/|:\d))", re.ASCII)
"""The login of an address that is written without its scheme."""
_URL_IN_TEXT = re.compile(r"://[!#-&(*-;=?-\[\]-~]+(?<![.,;!?\]])")


def canonical_url(url: str, encoding: str = "utf-8", *, keep_session: bool = False) -> str | None:
    """A web address in ASCII, without fragment, password, session id or tracking parameters. None if it is not one.

    Escapes are never undone and parameters never sorted, because servers tell such spellings apart. `encoding` is
    that of the page which holds the link: browsers send the query in it, and the path always in UTF-8.
    """
    return None if url[:4].lower() == "file" else _canonical(url, encoding, keep_session)


def link_resolver(base: str, encoding: str = "utf-8") -> Resolver:
    """The resolver for the links of the page at `base`. Only a local page may link to local files."""
    parts = _PARTS.match(base)
    site, folder = (parts[1], parts[1] + (parts[2][: parts[2].rfind("/") + 1] or "/")) if parts else ("", "")

    def resolve(href: str) -> str | None:
        href = href.partition("#")[0].strip()
        if len(href) > LONGEST_URL:
            return None
        # A site's pages share most of their links, so the cache is keyed by as little of the base as matters.
        if href.startswith(("http://", "https://")):
            return _resolved("", href, encoding)
        return _resolved(site if href[:1] == "/" else base if href[:1] in "?" else folder, href, encoding)

    return resolve


def without_secrets(text: str) -> str:
    """A URL, or a message that quotes some, without logins, keys, tokens, signatures and session ids.

    This is the form to show, store or export. It may not be fetchable, and two pages may share it.
    """
    if "@" in text:
        text = _BARE_LOGIN.sub("", _LOGIN.sub("", text))
    if "=" in text:
        text = _QUERY.sub(_public_query, _PATH_SESSION.sub("", text))
    return text


def with_secrets_blanked(text: str) -> str:
    """Running text without the secrets of the URLs that it quotes. Spaces keep all else in its place."""
    return _URL_IN_TEXT.sub(lambda url: without_secrets(url[0]).ljust(len(url[0])), text) if "://" in text else text


def file_url(path: str) -> str:
    folder, name = os.path.split(os.path.abspath(path))  # noqa: PTH100
    return _folder_url(folder) + quote(os.fsencode(name))


def origin_of(url: str) -> str:
    """The scheme, host and port of a canonical URL."""
    return url[: url.index("/", len("https://"))]


def host_of(url: str) -> str:
    """The host of a canonical URL, with any unusual port. A host and its `www.` twin are one."""
    return origin_of(url).partition("://")[2].removeprefix("www.")


def matches(pattern: re.Pattern[str], url: str) -> bool:
    """Whether a user's pattern is found in a URL. It may spell /國際/ as a browser shows it, or as it is sent."""
    return bool(pattern.search(url) or ("%" in url and pattern.search(unquote(url))))


@lru_cache(1 << 14)
def _resolved(base: str, href: str, encoding: str) -> str | None:
    if "\\" in href:  # Browsers take it for a slash.
        path, mark, query = href.partition("?")
        href = path.replace("\\", "/") + mark + query
    try:
        is_simple = href and _PLAIN_PATH.fullmatch(href)
        url = base + href if is_simple else urljoin(base, href)
    except ValueError:
        return None
    return _canonical(url, encoding, False) if base[:4] == "file" else canonical_url(url, encoding)


def _canonical(url: str, encoding: str, keep_session: bool) -> str | None:
    parts = _PARTS.match(url) if len(url) <= LONGEST_URL else None
    if not parts or not (origin := _origin(parts[1])):
        return None
    path, query = parts[2], parts[3]
    if query or not _PLAIN_PATH.fullmatch(path):
        path = _escaped(path, _UNSAFE_IN_PATH, "utf-8")
        query = _escaped(query, _UNSAFE_IN_QUERY, "utf-8" if encoding.startswith("utf") else encoding)
        if not keep_session:
            path = _PATH_SESSION.sub("", path)
            query = "&".join(part for part in query.split("&") if not _VISITOR_PARAMETER.fullmatch(part))
        if "/." in path:
            path = urljoin(f"{origin}/", f"/.{path}").removeprefix(origin)
    url = f"{origin}{path or '/'}{'?' if query else ''}{query}"
    return url if len(url) <= LONGEST_URL else None


def _escaped(text: str, unsafe: re.Pattern[str], encoding: str) -> str:
    # Browsers send a character that the page's encoding lacks as &#54624;.
    errors = "surrogateescape" if encoding == "utf-8" else "xmlcharrefreplace"
    text = unsafe.sub(lambda run: quote(run[0], "", encoding, errors), text)
    return _LOWER_ESCAPE.sub(lambda escape: escape[0].upper(), text)


@lru_cache(4096)
def _origin(text: str) -> str | None:
    if text.lower() == "file://":
        return "file://"
    from yarl import URL

    try:
        url = URL(text)
        host = url.host_port_subcomponent or ""
    except ValueError:
        return None
    return f"{url.scheme}://{host}" if _HOST.fullmatch(host) else None


@lru_cache(64)
def _folder_url(folder: str) -> str:
    return Path(folder).as_uri().removesuffix("/") + "/"


def _public_query(query: re.Match[str]) -> str:
    parameters = query[2].split("&")
    kept = [parameter for parameter in parameters if not _holds_secret(parameter)]
    if len(kept) == len(parameters):
        return query[0]
    if _SIGNATURE.search(query[2]):
        kept = [parameter for parameter in kept if not _SIGNING_PARAMETER.fullmatch(parameter)]
    return query[1] + "&".join(kept) if kept else ""


def _holds_secret(parameter: str) -> bool:
    """Whether a parameter is a secret, or holds a URL that has one, as in ?next=https%3A%2F%2F…"""
    plain = unquote(parameter, "latin-1")
    return bool(_LOGIN.search(plain)) or any(map(_SECRET_PARAMETER.fullmatch, re.split("[?&;#]", plain)))
