"""What a response amounts to: an outcome, links, and perhaps a document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from scrapy.http import Response

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.download import REDIRECTS, Validators, header, redirect_target, validators_of
from yinyi.crawler.listings import gunzipped, is_listing, listed_urls
from yinyi.crawler.policy.scope import Scope
from yinyi.crawler.policy.traps import MAX_HOPS, Traps
from yinyi.db.crawl.frontier import Link, Place
from yinyi.documents.document import Document, SkippedError
from yinyi.documents.readers.html import parse_page

MAX_LINKS = 20_000
"""A page is read up to this many links."""
MAX_LISTED_LINKS = 100_000
"""Twice what the protocol allows one sitemap."""
_LINK = re.compile(rb"<(?:a|area|link|i?frame)\s", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Visit:
    place: Place
    outcome: str
    """For a document, `new` until the database says otherwise."""
    links: Sequence[Link] = ()
    document: Document | None = None
    validators: Validators | None = None
    """None unless a body was read."""
    kind: Literal["index", "listing"] | None = None


def read_response(place: Place, response: Response, max_body: int, scope: Scope, traps: Traps) -> Visit:
    if response.status == 304:
        return Visit(place, outcomes.LISTING if place.kind == "listing" else outcomes.UNCHANGED)
    if response.status in REDIRECTS:
        return _redirect(place, redirect_target(response), scope, traps)
    body = gunzipped(response.body, max_body)
    if is_listing(body):
        return _listing(place, response, body, scope)
    if place.kind == "listing":  # Many sites answer any unknown path with their home page.
        return Visit(place, outcomes.UNREADABLE, validators=validators_of(response))
    try:
        return _page(place, response, body, scope, traps)
    except SkippedError as error:
        return Visit(place, error.reason, validators=validators_of(response))


def _redirect(place: Place, target: str | None, scope: Scope, traps: Traps) -> Visit:
    """The target joins the frontier at the same depth, and so passes every check that a link does."""
    if target and traps.is_redirect_loop(place.url, target, place.hops):
        return Visit(place, outcomes.REDIRECT_LOOP)
    if target and not scope.has_host_of(target):
        scope.run.examples.setdefault(outcomes.REDIRECTED_OFF_SITE, target)
        return Visit(place, outcomes.REDIRECTED_OFF_SITE)
    link = scope.link(target or "", place.depth)
    changed = scope.run.started if place.depth == 0 else None
    kind = "listing" if place.kind == "listing" else "page"
    links = [link._replace(kind=kind, hops=place.hops + 1, changed=changed)] if link else []
    return Visit(place, outcomes.REDIRECTED, links, validators=(None, None))


def _listing(place: Place, response: Response, body: bytes, scope: Scope) -> Visit:
    links, listed = [], listed_urls(body, place.url)
    for url, changed, is_sitemap in islice(listed, MAX_LISTED_LINKS):
        if is_sitemap and place.hops >= MAX_HOPS:
            scope.turn_away(outcomes.ENDLESS, place.url)
        elif link := scope.link(url, place.depth + (not is_sitemap)):
            link = link._replace(changed=changed and min(changed, scope.run.started))
            links.append(link._replace(kind="listing", hops=place.hops + 1) if is_sitemap else link)
    if next(listed, None):
        scope.turn_away(outcomes.TOO_MANY, place.url)
    return Visit(place, outcomes.LISTING, links, validators=validators_of(response), kind="listing")


def _page(place: Place, response: Response, body: bytes, scope: Scope, traps: Traps) -> Visit:
    if len(body) > 10 * MAX_LINKS and (extra := next(islice(_LINK.finditer(body), MAX_LINKS, None), None)):
        scope.turn_away(outcomes.TOO_MANY, place.url, len(_LINK.findall(body, extra.start())))
        body = body[: extra.start()]
    robots_headers = [value.decode("latin-1") for value in response.headers.getlist("X-Robots-Tag")]
    page = parse_page(body, place.url, header(response, "Content-Type"), robots_headers)
    document, wanted = page.document, page.links
    followable = traps.followable(place.url, document.text, wanted)
    if cut := len(wanted) - len(followable):
        scope.turn_away(outcomes.ENDLESS, place.url, cut)
    links = scope.new_links(followable, place.depth + 1)
    is_index = 2 * sum(len(anchor.text) for anchor in document.anchors) > len(document.text)
    outcome, kept = (outcomes.NOINDEX, None) if page.noindex else (outcomes.NEW, document)
    return Visit(place, outcome, links, kept, validators_of(response), "index" if is_index else None)
