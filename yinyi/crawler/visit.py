"""What a response amounts to: an outcome, links, and perhaps a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Literal

from scrapy.http import Response

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.download import REDIRECTS, Validators, header, redirect_target, validators_of
from yinyi.crawler.listings import ListedUrl, gunzipped, listed_urls
from yinyi.crawler.policy.scope import Scope
from yinyi.crawler.policy.traps import MAX_HOPS, Traps
from yinyi.db.crawl.frontier import Link, Place
from yinyi.documents.document import SkippedError
from yinyi.documents.readers.html import Page, parse_page
from yinyi.documents.readers.html_meta import robots_directives
from yinyi.documents.urls import host_of
from yinyi.text.facts import TEXT_FACTS, fact_rows
from yinyi.text.scripts import LATIN, script_of

MAX_LINKS = 20_000
"""A page is read up to this many links."""
MAX_LISTED_LINKS = 100_000
"""A listing is read up to this many URLs, which is twice what the protocol allows one sitemap."""
_LINK = re.compile(rb"<(?:a|area|link|i?frame)\s", re.IGNORECASE)
_MORE_OWN_SCRIPTS = ("yue", "uk", "be", "bg", "sr", "mk", "kk", "mn", "fa", "ur", "mr", "ne")
"""Languages that share a script with the one that it is usually taken for."""


@dataclass(frozen=True, slots=True)
class Visit:
    place: Place
    outcome: str
    """For a page that may be kept, `new` until the database says otherwise."""
    links: Sequence[Link] = ()
    page: Page | None = None
    validators: Validators | None = None
    """None keeps the validators of the last answer."""
    kind: Literal["index", "listing"] | None = None
    redirects_to: str | None = None
    finds: int = 0
    """How many of its links the frontier did not hold."""


def read_response(place: Place, response: Response, max_body: int, scope: Scope, traps: Traps) -> Visit:
    robots_headers = [value.decode("latin-1") for value in response.headers.getlist("X-Robots-Tag")]
    if response.status == 304 and place.kind == "listing":
        return Visit(place, outcomes.LISTING)
    if response.status == 304:
        return Visit(place, outcomes.NOINDEX if robots_directives(robots_headers)[0] else outcomes.UNCHANGED)
    if response.status in REDIRECTS:
        return _redirect(place, redirect_target(response), scope, traps)
    body, content_type = gunzipped(response.body, max_body), header(response, "Content-Type")
    validators = validators_of(response)
    if listed := listed_urls(body, place.url, content_type, is_expected=place.kind == "listing"):
        links = _listed_links(place, listed, scope)
        return Visit(place, outcomes.LISTING, links, validators=validators, kind="listing")
    if place.kind == "listing":  # Many sites answer any unknown path with their home page.
        return Visit(place, outcomes.UNREADABLE, validators=validators)
    try:
        page = parse_page(_within_link_limit(place, body, scope), place.url, content_type, robots_headers)
    except SkippedError as error:
        return Visit(place, error.reason, validators=validators)
    is_index = 2 * sum(len(anchor.text) for anchor in page.document.anchors) > len(page.document.text)
    outcome, links = outcomes.NOINDEX if page.noindex else outcomes.NEW, _page_links(place, page, scope, traps)
    return Visit(place, outcome, links, page, validators, "index" if is_index else None)


def _redirect(place: Place, target: str | None, scope: Scope, traps: Traps) -> Visit:
    """The visit of a redirect. Its target joins the frontier at the same depth, past every check on a link."""
    if target and traps.is_redirect_loop(place.url, target, place.hops):
        return Visit(place, outcomes.REDIRECT_LOOP)
    if target and not scope.has_host_of(target) and host_of(target) != host_of(place.url):
        scope.show(outcomes.REDIRECTED_OFF_SITE, target)
        return Visit(place, outcomes.REDIRECTED_OFF_SITE)
    link = scope.link(target or "", place.depth, place)
    # A stored page that has moved counts by its new text, so its target is read now even if it is known.
    changed = scope.run.started if place.depth == 0 or (place.visited and place.redirects_to != target) else None
    kind = "listing" if place.kind == "listing" else "page"
    links = [link._replace(kind=kind, hops=place.hops + 1, changed=changed, twin_of=place.twin_of)] if link else []
    return Visit(place, outcomes.REDIRECTED, links, validators=(None, None), redirects_to=target)


def _listed_links(place: Place, listed: Iterator[ListedUrl], scope: Scope) -> list[Link]:
    links = []
    for url, changed, is_sitemap in islice(listed, MAX_LISTED_LINKS):
        if is_sitemap and place.hops >= MAX_HOPS:
            scope.turn_away(outcomes.ENDLESS, place.url)
        elif link := scope.link(url, place.depth, place) if is_sitemap else scope.link(url, place.depth + 1):
            link = link._replace(changed=changed and min(changed, scope.run.started))
            links.append(link._replace(kind="listing", hops=place.hops + 1) if is_sitemap else link)
    if next(listed, None):
        scope.turn_away(outcomes.TOO_MANY, place.url)
    return links


def _within_link_limit(place: Place, body: bytes, scope: Scope) -> bytes:
    if len(body) > 10 * MAX_LINKS and (extra := next(islice(_LINK.finditer(body), MAX_LINKS, None), None)):
        scope.turn_away(outcomes.TOO_MANY, place.url, len(_LINK.findall(body, extra.start())))
        return body[: extra.start()]
    return body


def _page_links(place: Place, page: Page, scope: Scope, traps: Traps) -> list[Link]:
    followable = traps.followable(place.url, page.document.text, page.links)
    if cut := len(page.links) - len(followable):
        scope.turn_away(outcomes.ENDLESS, place.url, cut)
    twins = scope.twin_links(place, _useful_twins(place.url, page)) if page.twins and not (cut or page.nofollow) else []
    return twins + scope.new_links(followable, place.depth + 1)


def _useful_twins(url: str, page: Page) -> list[str]:
    """The twins that a page's names can be paired with: one in Latin letters, or for such a page those in others."""
    nofollow = {anchor.url for anchor in page.document.anchors}.difference(page.links)
    twins = {twin: language for twin, language in page.twins.items() if twin != url and twin not in nofollow}
    english = [twin for twin, language in twins.items() if language.partition("-")[0] == "en"]
    native = [twin for twin, language in twins.items() if _has_own_script(language)]
    is_native = _has_own_script(page.twins[url]) if url in page.twins else script_of(page.document.text[:5000]) != LATIN
    return (english or [twin for twin in twins if twin not in native])[:1] if is_native else native + english[:1]


@lru_cache(256)
def _has_own_script(language: str) -> bool:
    """Whether a language is written in another script than Latin."""
    code = language.partition("-")[0]
    codes = " ".join(f"{usual} {others}" for _, usual, others in fact_rows("scripts", TEXT_FACTS))
    return code in _MORE_OWN_SCRIPTS or code in codes.split()
