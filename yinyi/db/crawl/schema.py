"""The tables behind crawling and run reports. Times are seconds since 1970."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, Table, Text, text

from yinyi.db.schema import metadata

frontier = Table(
    "frontier",
    metadata,
    Column("url", Text, primary_key=True),
    Column("host", Text, nullable=False),
    # The fewest links known to lead here from a seed, and that number when this page's own links were last queued.
    Column("depth", Integer, nullable=False),
    Column("read_at_depth", Integer),
    # page, index (mostly links) or listing (a sitemap or a feed).
    Column("kind", Text, nullable=False),
    # How many redirects or sitemaps in a row led here.
    Column("hops", Integer, nullable=False),
    # When to ask next: 0 until the first visit, then the last visit plus `pause`. Below 0 means ahead of the backlog.
    Column("due", Double, nullable=False),
    Column("pause", Double),
    Column("visited", Double),
    Column("outcome", Text),
    Column("etag", Text),
    Column("last_modified", Text),
    # A page that gives this one as its edition in another language.
    Column("twin_of", Text),
    # Where the last answer sent the crawler, if it was a redirect.
    Column("redirects_to", Text),
    Index("frontier_by_turn", "host", "depth", "due"),
    Index("frontier_hurried", "host", "depth", sqlite_where=text("due < 0"), postgresql_where=text("due < 0")),
)

hosts = Table(
    "hosts",
    metadata,
    # With its port, and without "www.".
    Column("host", Text, primary_key=True),
    # Whether a crawl that follows external links has found it or started from it.
    Column("broad", Boolean, nullable=False),
    # No request before this time, so that a delay or a Retry-After holds from one crawler to the next.
    Column("ready", Double, nullable=False),
)

robots = Table(
    "robots",
    metadata,
    Column("url", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("etag", Text),
    Column("last_modified", Text),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("command", Text, nullable=False),
    Column("job", Text, nullable=False),
    Column("started", Double, nullable=False),
    Column("finished", Double),
    Column("state", Text, nullable=False),
    # Why it failed or stopped early.
    Column("note", Text, nullable=False),
    # The counters of `runs.Run`, by name.
    Column("counts", JSON, nullable=False),
)
