"""Sitemaps and feeds: documents that only list URLs."""

import html
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from html.entities import html5
from typing import Any, NamedTuple
from urllib.parse import urljoin

from lxml import etree
from w3lib.encoding import html_to_unicode

from yinyi.crawler import outcomes
from yinyi.crawler.outcomes import FetchError

_HEAD = 1 << 16
_PROLOG = re.compile(
    rb"(?:\xef\xbb\xbf|\s+|<!--.*?-->|<\?.*?\?>|<![^>\[]*(?:\[.*?\]\s*)?>)*+"
    rb"(?=<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>])",
    re.IGNORECASE | re.DOTALL,
)
_ONLY_URLS = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:https?://\S++[ \t]*+(?:[\r\n]\s*+|\Z))++\Z")
_URL_LINE = re.compile(rb"(?:^|\r)(?:\xef\xbb\xbf)?[ \t]*(https?://[^\r\n<>]+)", re.MULTILINE)
_AMPERSAND = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!amp;|lt;|gt;|#\d+;|#x[\da-fA-F]+;)(\w+;)?", re.DOTALL)
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_RECORDS = ("{*}url", "{*}sitemap", "{*}item", "{*}entry")
_DATES = ("{*}lastmod", "{*}updated", "{*}pubDate")


class ListedUrl(NamedTuple):
    url: str
    changed: float | None = None
    is_sitemap: bool = False


def gunzipped(body: bytes, limit: int) -> bytes:
    """A body, inflated if it is a gzip file. A sitemap may be one whatever its headers say."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        body = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, limit + 1)
    except zlib.error:
        raise FetchError(outcomes.UNREADABLE) from None
    if len(body) > limit:
        raise FetchError(outcomes.TOO_LARGE)
    return body


def listed_urls(body: bytes, url: str, content_type: str | None, *, is_expected: bool) -> Iterator[ListedUrl] | None:
    """What a sitemap in XML or plain text, a sitemap index, or an RSS or Atom feed lists. None for anything else.

    Where a sitemap `is_expected`, its plain form may hold other lines too.
    """
    head = _in_utf_8(body[:_HEAD], content_type) if body[:2] in (b"\xff\xfe", b"\xfe\xff") else body[:_HEAD]
    is_xml = _PROLOG.match(head)
    if not (is_xml or _ONLY_URLS.match(head[: head.rfind(b"\n") + 1] or head) or (is_expected and b"<" not in head)):
        return None
    body = _in_utf_8(body, content_type)
    if prolog := _PROLOG.match(body):
        return _xml_records(body[prolog.end() :], url)
    return (
        (ListedUrl(line[1].decode().strip()) for line in _URL_LINE.finditer(body)) if _URL_LINE.search(body) else None
    )


def _in_utf_8(body: bytes, content_type: str | None) -> bytes:
    """A listing in UTF-8. An XML parser takes gb2312, big5 and euc-kr at their word, while feeds mean supersets."""
    return html_to_unicode(content_type, body.lstrip())[1].encode()


def _xml_records(xml: bytes, url: str) -> Iterator[ListedUrl]:
    """The records up to where the XML is broken."""
    mended = io.BytesIO(_AMPERSAND.sub(_well_formed, xml.translate(None, _CONTROLS)))
    with suppress(etree.XMLSyntaxError):
        for _, record in etree.iterparse(mended, tag=_RECORDS, recover=True, resolve_entities=False):
            with suppress(ValueError):
                if target := next(filter(None, (target.strip() for target in _targets(record) if target)), None):
                    yield ListedUrl(urljoin(url, target), _changed(record), record.tag.endswith("sitemap"))
            record.clear()


def _well_formed(match: re.Match[bytes]) -> bytes:
    """A bare & or an HTML entity, escaped for XML. After either, a recovering parser would drop every &amp;."""
    if match[0].startswith(b"<"):
        return match[0]
    return html.escape(html5.get((match[1] or b"").decode(), match[0].decode())).encode()


def _targets(record: Any) -> Iterator[str | None]:
    yield record.findtext("{*}loc")
    for link in record.iterfind("{*}link"):
        if link.get("rel", "alternate") == "alternate":
            yield link.get("href") or link.text
    for guid in record.iterfind("{*}guid"):
        if guid.get("isPermaLink", "").lower() != "false" and "/" in (guid.text or ""):
            yield guid.text


def _changed(record: Any) -> float | None:
    text = next(filter(None, map(record.findtext, _DATES)), "").strip()
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            moment = parse(text)
            if len(text) == len("2000-01-01"):  # A bare date may mean any time up to the end of that day.
                moment += timedelta(days=1)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
