"""Start addresses, as people type them."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes, urlsplit

from yinyi.crawler.urls import canonical_url
from yinyi.db.location import without_password
from yinyi.errors import InputError

_LOCAL = re.compile(r"(?:localhost|[\d.]+|\[[\da-f:]+\])(?::\d+)?(?:[/?#]|$)", re.IGNORECASE)
_DOMAIN = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]|$)")


@dataclass(frozen=True, slots=True)
class Seed:
    url: str
    authorization: str | None = field(default=None, repr=False)
    """The header that a user and password in the address stand for. It is sent to that origin only, and never kept."""


def parse_seed(text: str) -> Seed:
    text = text.strip()
    address = f"http://{text}" if _LOCAL.match(text) else f"https://{text}" if _DOMAIN.match(text) else text
    if not (url := canonical_url(address)):
        shown = without_password(text if "://" in text else f"://{text}").removeprefix("://")
        raise InputError(f"{shown}: not a web address, such as https://example.com/news/")
    user, at, _ = urlsplit(address).netloc.rpartition("@")
    credentials = unquote_to_bytes(user if ":" in user else f"{user}:")
    return Seed(url, f"Basic {b64encode(credentials).decode()}" if at else None)
