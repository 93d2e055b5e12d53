"""Links made absolute and spelt one way, so that two pages' links to the same place are equal."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, urljoin

LONGEST_URL = 4096
LONGEST_ANCHOR = 200

_WEB_URL = re.compile(r"((?:https?|file)://[^/?#]*)([^?#]*/)?", re.IGNORECASE)
_TIDY_SITE = re.compile(r"https?://[a-z0-9.-]+(?::(?!80/|443/)\d{1,4})?/")
_TIDY_CHARACTERS = re.compile(r"[\w/.~%?=&+,;:@!$*()-]*", re.ASCII)
_DEFAULT_PORT = re.compile(r"^(http://[^/]+):80(?=/)|^(https://[^/]+):443(?=/)")

Resolver = Callable[[str], str | None]
"""From an `href` to its URL without the fragment, or to None for `mailto:`, scripts and broken links."""


def link_resolver(base: str) -> Resolver:
    match = _WEB_URL.match(base)
    site, folder = (match[1], match[1] + (match[2] or "/")) if match else ("", "")

    def resolve(href: str) -> str | None:
        href = href.partition("#")[0].strip()
        if len(href) > LONGEST_URL:
            return None
        # A site's pages share most of their links, so the cache is keyed by as little of the base as matters.
        if href.startswith(("http://", "https://")):
            return _resolved("", href)
        return _resolved(site if href[:1] == "/" else base if href[:1] in "?" else folder, href)

    return resolve


def file_url(path: str) -> str:
    folder, name = os.path.split(os.path.abspath(path))  # noqa: PTH100
    return _folder_url(folder) + quote(os.fsencode(name))


def anchor_text(text: str) -> str:
    """A link's text on one line, or nothing if it is too long to be a name."""
    text = " ".join(text.replace("\0", "").split())
    return text if len(text) <= LONGEST_ANCHOR else ""


@lru_cache(maxsize=64)
def _folder_url(folder: str) -> str:
    return Path(folder).as_uri().removesuffix("/") + "/"


@lru_cache(maxsize=1 << 14)
def _resolved(base: str, href: str) -> str | None:
    plain = base + href if href[:1] == "/" and href[:2] != "//" else "" if base else href
    is_tidy = _TIDY_SITE.match(plain) or (base == "file://" and plain)
    if is_tidy and _TIDY_CHARACTERS.fullmatch(plain) and "/." not in plain:
        return plain
    from w3lib.url import safe_url_string

    try:
        url = urljoin(base, href).partition("#")[0]
        if not (match := _WEB_URL.match(url)) or (url[:4].lower() == "file" and not base.startswith("file")):
            return None
        # A password in a link would be stored and exported with it.
        site, rest = re.sub("//.*@", "//", match[1].lower()), url[len(match[1]) :]
        url = safe_url_string(site + (rest if rest[:1] == "/" else "/" + rest))
    except ValueError:
        return None
    return _DEFAULT_PORT.sub(r"\1\2", url)
