"""When a URL is next worth asking for."""

from yinyi.crawler import outcomes
from yinyi.crawler.visit import Visit
from yinyi.db.crawl.frontier import Place

HOUR = 3600.0
FIRST_PAUSE = 20 * HOUR
"""Less than a day, so that the next nightly run sees an article's corrections."""
LONGEST_PAUSE = 180 * 24 * HOUR
LONGEST_INDEX_PAUSE = 7 * 24 * HOUR
INDEX_FINDS = 5
"""A page below the first level that leads to this many unknown URLs is an index."""

_NOT_ASKED = {
    outcomes.DISALLOWED,
    outcomes.EXCLUDED,
    outcomes.PRIVATE_ADDRESS,
    outcomes.HOST_FAILING,
    outcomes.ENOUGH_LISTED,
}
_PASSING = {
    *outcomes.RETRIED,
    outcomes.NEVER_ENDED,
    outcomes.UNKNOWN_HOST,
    outcomes.BAD_CERTIFICATE,
    outcomes.TOO_LARGE,
    outcomes.NOTICE,
}


def after_visit(visit: Visit, outcome: str, now: float, run_started: float) -> Place:
    """The frontier's row after a visit."""
    place, finds = visit.place, visit.finds
    if outcome in _NOT_ASKED or outcome.endswith("robots.txt"):
        return place._replace(outcome=outcome, due=run_started)  # In the next run, before what this one did ask for.
    kind = visit.kind or place.kind
    if kind == "page" and outcome in outcomes.STORED and finds >= (1 if place.depth <= 1 else INDEX_FINDS):
        kind = "index"
    pause = _pause(place._replace(kind=kind), outcome, finds, now)
    place = place._replace(
        kind=kind, outcome=outcome, visited=now, pause=pause, due=now + pause, redirects_to=visit.redirects_to
    )
    if visit.validators:
        etag, last_modified = visit.validators
        place = place._replace(etag=etag, last_modified=last_modified, read_at_depth=place.depth)
    # No text is kept of these, so a 304 would leave them empty when they return.
    return place._replace(etag=None, last_modified=None) if outcome in (outcomes.GONE, outcomes.NOINDEX) else place


def leads_to_news(visit: Visit) -> bool:
    """Whether the unknown URLs that a visit has found are likely to be today's, and not part of an archive."""
    place = visit.place
    is_seed = place.depth == 0 and place.kind != "listing"
    passes_haste_on = place.due < 0 and (visit.kind == "listing" or visit.outcome == outcomes.REDIRECTED)
    return is_seed or passes_haste_on or place.read_at_depth is not None


def _pause(place: Place, outcome: str, finds: int, now: float) -> float:
    """The seconds until a URL is due again. 0 means the next run."""
    is_way_in = place.kind != "page" and place.depth <= 1 and not (place.kind == "listing" and place.hops)
    if finds or is_way_in or outcome == outcomes.CLOSED or (outcome in _PASSING and outcome != place.outcome):
        return 0.0
    if place.visited is None:
        return FIRST_PAUSE if place.kind == "page" else 0.0
    # Even a changed page waits a little longer: many differ only in a list of the day's most read.
    stretched = (now - place.visited) * (1.2 if outcome == outcomes.CHANGED else 2.0)
    return min(max(place.pause or 0.0, stretched), LONGEST_PAUSE if place.kind == "page" else LONGEST_INDEX_PAUSE)
