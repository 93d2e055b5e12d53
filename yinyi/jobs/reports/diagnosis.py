"""Why a run came back empty."""

from collections.abc import Sequence

from yinyi.crawler import outcomes
from yinyi.db.runs import Run
from yinyi.text.english import quantity

_ADVICE = {
    outcomes.DISALLOWED: "The site does not allow crawling there.",
    outcomes.REDIRECTED_OFF_SITE: "Start from that address, or add --follow-external.",
    outcomes.NEVER_ENDED: "The next run waits longer for it, and --timeout longer still.",
    outcomes.BAD_CERTIFICATE: "To trust an authority of your own, name its file in SSL_CERT_FILE.",
    outcomes.UNKNOWN_HOST: "Check the address and the network.",
    outcomes.CANNOT_CONNECT: "Check the address, its http:// or https://, and the network.",
    outcomes.NOT_TEXT: "Only HTML and plain text are read.",
    outcomes.TOO_LARGE: "--max-body raises the limit.",
    outcomes.TIMED_OUT: "--timeout waits longer.",
    "HTTP 401": "Write a user and password into the address: https://user:password@host/.",
    "HTTP 403": "The site refuses this crawler.",
    "HTTP 404": "The site has no page at that address: copy it from a browser.",
}


def pages_fetched(run: Run) -> int:
    return sum(run.pages[outcome] for outcome in outcomes.ANSWERED)


def why_nothing_fetched(run: Run) -> str | None:
    """Why a crawl has failed. None if a page was fetched, or if other crawlers had done the work."""
    if run.pages[outcomes.CLOSED]:
        return (
            f"a maintenance notice, a login wall or a bot check stands in place of every page (as "
            f"{run.examples[outcomes.CLOSED]}). Their evidence is kept, and the next run asks again."
        )
    if pages_fetched(run):
        return None
    if not run.pages:
        return f"no page was fetched. {run.note}" if run.note else None
    # A sitemap or a redirect is only on the way to whatever went wrong.
    outcome = max(run.pages, key=lambda name: (name not in (outcomes.LISTING, outcomes.REDIRECTED), run.pages[name]))
    if outcome == outcomes.LISTING and not run.links:
        return None
    if outcome in (outcomes.LISTING, outcomes.REDIRECTED) and run.links:
        outcome = run.links.most_common(1)[0][0]
    example = f" ({run.examples[outcome]})" if outcome in run.examples else ""
    return f"no page was fetched: {outcome}{example}. {_ADVICE.get(outcome, '')}".rstrip()


def why_it_went_nowhere(run: Run, seeds: int) -> str | None:
    """Why a crawl read its seeds and nothing else."""
    if not 0 < run.pages[outcomes.NEW] == pages_fetched(run) <= seeds or run.note or outcomes.TOO_DEEP in run.links:
        return None
    if refusals := [name for name in (outcomes.DISALLOWED, outcomes.EXCLUDED) if run.pages[name]]:
        return f"The crawl went no further than its start: the links there are {' or '.join(refusals)}."
    if run.pages.keys() - {outcomes.NEW, outcomes.LISTING}:
        return None
    if run.links[outcomes.OFF_SITE]:
        return (
            f"The crawl went no further than its start: every link is off-site (as {run.examples[outcomes.OFF_SITE]}). "
            "Give those hosts as seeds too, or add --follow-external."
        )
    return "The crawl went no further than its start: no link there may be followed, and JavaScript is not run."


def why_no_entries(runs: Sequence[Run]) -> str:
    """Why the lexicon is empty. `runs` are the latest, newest first, since a repeated run mines nothing."""
    run = next((run for run in runs if run.mined["documents"]), None)
    if run is None:
        noindex = any(run.pages[outcomes.NOINDEX] for run in runs)
        return "The lexicon is empty: " + ("the pages are marked noindex." if noindex else "there was no text to mine.")
    causes = "; ".join(f"{reason} ({count:,})" for reason, count in (+run.drops).most_common(3))
    documents = quantity(run.mined["documents"], "document")
    return f"The lexicon is empty: no pair was accepted in {documents}: {causes or 'no Latin name beside Chinese'}."
