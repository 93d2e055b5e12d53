"""Sitemaps and feeds: documents that only list URLs."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import urljoin

from lxml import etree

from yinyi.crawler import outcomes
from yinyi.crawler.outcomes import FetchError

_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*+<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]", re.IGNORECASE
)
_RECORDS = ("{*}url", "{*}sitemap", "{*}item", "{*}entry")
_DATES = ("{*}lastmod", "{*}updated", "{*}pubDate")


class Listed(NamedTuple):
    url: str
    changed: float | None
    is_sitemap: bool


def gunzipped(body: bytes, limit: int) -> bytes:
    """A sitemap may be a gzip file, whatever its headers say."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        body = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, limit + 1)
    except zlib.error:
        raise FetchError(outcomes.UNREADABLE) from None
    if len(body) > limit:
        raise FetchError(outcomes.TOO_LARGE)
    return body


def is_listing(body: bytes) -> bool:
    return bool(_ROOT.match(body, 0, 4096))


def listed_urls(body: bytes, url: str) -> Iterator[Listed]:
    """What a sitemap, a sitemap index, or an RSS or Atom feed lists, up to where it is broken."""
    records = etree.iterparse(io.BytesIO(body.lstrip()), tag=_RECORDS, recover=True, resolve_entities=False)
    with suppress(etree.XMLSyntaxError):
        for _, record in records:
            with suppress(ValueError):
                if target := _target(record).strip():
                    yield Listed(urljoin(url, target), _changed(record), record.tag.endswith("sitemap"))
            record.clear()


def _target(record: Any) -> str:
    links = (link for link in record.iterfind("{*}link") if link.get("rel", "alternate") == "alternate")
    return record.findtext("{*}loc") or next((link.get("href") or link.text or "" for link in links), "")


def _changed(record: Any) -> float | None:
    text = next(filter(None, map(record.findtext, _DATES)), "").strip()
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            moment = parse(text)
            # A bare date may mean any time up to the end of that day.
            moment += timedelta(days=len(text) == len("2000-01-01"))
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
