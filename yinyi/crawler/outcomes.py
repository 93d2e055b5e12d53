"""What can become of a URL, in the words that reports use."""

NEW, CHANGED, UNCHANGED = "new", "changed", "unchanged"
NOINDEX = "marked noindex"
LISTING = "sitemap or feed"
REDIRECTED = "redirected"
STORED = (NEW, CHANGED, UNCHANGED)
ANSWERED = (*STORED, NOINDEX)
"""A run with none of these outcomes has fetched nothing."""

NOTICE = "a notice in place of the page"
CLOSED = "a notice in place of every page"
GONE = "HTTP 410"
NOT_TEXT = "not text"
TOO_LARGE = "too large"
UNREADABLE = "unreadable"
REDIRECT_LOOP = "redirect loop"
REDIRECTED_OFF_SITE = "redirected off-site"

TIMED_OUT = "timed out"
NEVER_ENDED = "body did not end in time"
UNKNOWN_HOST = "unknown host"
CANNOT_CONNECT = "cannot connect"
BAD_CERTIFICATE = "bad TLS certificate"
BROKEN = "connection broken"

BUSY_STATUSES = (429, 503)
RETRIED_STATUSES = (408, 500, 502, 504, 522, 524, *BUSY_STATUSES)
RETRIED = frozenset({CANNOT_CONNECT, BROKEN, TIMED_OUT, *(f"HTTP {status}" for status in RETRIED_STATUSES)})
"""The failures after which a URL is asked for again within a run."""

DISALLOWED = "disallowed by robots.txt"
EXCLUDED = "excluded by a pattern"
PRIVATE_ADDRESS = "private address"
HOST_FAILING = "put off: the host keeps failing"
LONG_WAIT = "put off: the host asks for a long wait"
ENOUGH_LISTED = "put off: sitemaps have listed enough"

# Why a link is not followed, besides NOT_TEXT.
OFF_SITE = "off-site"
MALFORMED = "malformed or too long"
ENDLESS = "endless: calendar, session id or loop"
TOO_MANY = "too many on one page"
TOO_DEEP = "beyond the depth limit"
LEFT_OUT = "stored, and now excluded; `yinyi forget --missing` removes their evidence"


class FetchError(Exception):
    """There is no response to read."""

    def __init__(self, outcome: str) -> None:
        super().__init__(outcome)
        self.outcome = outcome


class PassingError(FetchError):
    """The connection failed in a way that another try may mend."""


class RefusedError(FetchError):
    """The URL was not asked for."""
