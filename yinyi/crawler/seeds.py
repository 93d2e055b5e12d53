"""Start addresses, as people type them."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import unquote_to_bytes, urlsplit

from yinyi.crawler.fetch.addresses import are_one_private_machine, is_public_name
from yinyi.db.engine.location import without_password
from yinyi.documents.urls import canonical_url, host_of, origin_of, without_secrets
from yinyi.errors import InputError

if TYPE_CHECKING:
    from scrapy import Request

_LOCAL = re.compile(r"(?:localhost|[\d.]+|\[[\da-f:]+\])(?::\d+)?(?:[/?#]|$)", re.IGNORECASE)
_DOMAIN = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]|$)")
_FILE_NAME = re.compile(r"(?i)[^/]*\.(?:txt|ya?ml|jsonl?|xml|html?|docx?|pdf|srt|[ct]sv|xlsx?|db|gz|ini|cfg|toml)")
"""A file's name, which looks like a domain although no domain ends so."""


@dataclass(frozen=True, slots=True)
class Seed:
    url: str
    authorization: str | None = field(default=None, repr=False)
    """The header that a user and password in the address stand for. It is sent to that origin only, and never kept."""


class Seeds:
    """The start addresses. As a downloader middleware, it gives requests their logins and marks the trusted hosts."""

    def __init__(self, typed: Iterable[str]) -> None:
        seeds = [parse_seed(text) for text in typed]
        self.urls: dict[str, str] = {}
        """Each seed as it is stored, with no key or token, mapped to the URL that is asked for."""
        for url in (seed.url for seed in seeds):
            shown = without_secrets(url)
            self.urls[shown if self.urls.get(shown, url) == url else url] = url
        self.authorizations = {origin_of(seed.url): seed.authorization for seed in seeds if seed.authorization}
        self._names = frozenset(map(_name_of, self.urls))
        self._trusted = dict.fromkeys(self._names, True)

    @classmethod
    def from_crawler(cls, crawler: Any) -> Self:
        return crawler.spider.scope.seeds  # type: ignore[no-any-return]

    async def process_request(self, request: "Request") -> None:
        if authorization := self.authorizations.get(origin_of(request.url)):
            request.headers["Authorization"] = authorization
        request.meta["trusted"] = await self.may_be_private(request.url) or await self._is_beside(request)

    async def may_be_private(self, url: str) -> bool:
        """Whether a URL may have a private address. A seed's host may, and its www. twin only if the seed has one."""
        if (name := _name_of(url)) not in self._trusted:
            seed = name.removeprefix("www.") if name.startswith("www.") else f"www.{name}"
            if seed not in self._names:
                return False
            try:
                self._trusted[name] = not await is_public_name(str(urlsplit(f"//{seed}").hostname))
            except OSError:  # Only a proxy knows the name, and the twin goes the same way.
                self._trusted[name] = True
        return self._trusted[name]

    async def _is_beside(self, request: "Request") -> bool:
        """Whether a private seed, the `site`, keeps its robots.txt or sitemap elsewhere on the same machine."""
        if (site := request.meta.get("site")) in (None, host_of(request.url)):
            return False
        seed = next(url for url in self.urls if host_of(url) == site)
        try:
            return await are_one_private_machine(str(urlsplit(seed).hostname), str(urlsplit(request.url).hostname))
        except (OSError, UnicodeError):
            return False


def _name_of(url: str) -> str:
    return origin_of(url).partition("://")[2]


def parse_seed(text: str) -> Seed:
    text = text.strip()
    address = f"http://{text}" if _LOCAL.match(text) else f"https://{text}" if _DOMAIN.match(text) else text
    if _FILE_NAME.fullmatch(text) or not (url := canonical_url(address)):
        shown = without_password(text if "://" in text else f"://{text}").removeprefix("://")
        raise InputError(f"{without_secrets(shown)}: not a web address, such as https://example.com/news/")
    user, at, _ = urlsplit(address).netloc.rpartition("@")
    credentials = unquote_to_bytes(user if ":" in user else f"{user}:")
    return Seed(url, f"Basic {b64encode(credentials).decode()}" if at else None)
