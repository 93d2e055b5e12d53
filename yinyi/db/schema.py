"""The tables of documents, mentions, entries and verdicts. docs/database.md describes them.

Documents and entries are keyed by a hash of what names them (`db/identity.py`), so a writer needs no round trip to
learn an id, and an entry has the same id in every database. Times are microseconds since 1970; days are ISO text.
"""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text
from sqlalchemy.sql import false, text, true
from sqlalchemy.types import TypeEngine

metadata = MetaData()

Id = BigInteger().with_variant(Integer(), "sqlite")
"""64 bits in both databases. SQLite makes a key its row id only under the name INTEGER."""
Sorted = Text().with_variant(Text(collation="C"), "postgresql")
"""Text in code point order, whatever the server's locale."""


def _required(name: str, kind: TypeEngine[Any] | type[TypeEngine[Any]], default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default)


def _hashed_key(name: str = "id") -> Column[int]:
    return Column(name, Id, primary_key=True, autoincrement=False)


def _sparse_index(name: str, column: str, unique: bool = False) -> Index:
    # To name PostgreSQL here as well would import its dialect, a tenth of the time that `lookup` takes.
    return Index(name, column, unique=unique, sqlite_where=text(f"{column} IS NOT NULL"))


files = Table(
    "files",
    metadata,
    Column("path_id", Id, primary_key=True),
    Column("content_id", Id, primary_key=True),
    _required("path", Text),  # absolute, or a URL, or "-" for whatever was piped in
    Column("machine", Text),  # of a local file; empty where the database serves only one
    Column("stamp", Text),  # its inode and time, which a rename keeps
    Index("files_by_content", "content_id"),
    sqlite_with_rowid=False,
)
"""A row says that a file had a content when it was mined."""

shards = Table(
    "shards",
    metadata,
    _hashed_key(),
    _required("content_id", Id),
    _required("span", Text),
    _required("model", Text),
    Index("shards_by_content", "content_id"),
)
"""A row says that a range of a content is mined."""

documents = Table(
    "documents",
    metadata,
    _hashed_key(),
    _required("kind", Text),  # page, record (of a file), links (the texts that point to one URL), or bitext
    _required("name", Text),  # the URL, or the record's id
    Column("url", Text),
    Column("shard_id", Id),
    _required("site", Text),
    Column("region", Text),
    Column("date", Text),
    Column("content_hash", Text),
    Column("mined_with", Text),
    Column("run_id", Id),
    Column("missing_since", Double),  # of a page that its job or its site now excludes; seconds since 1970
    Column("text", LargeBinary),  # zlib; last, so that reading the other columns skips it
    _sparse_index("documents_by_shard", "shard_id"),
    Index("documents_by_site", "site"),
    Index("documents_by_model", "kind", "mined_with"),
)

anchors = Table(
    "anchors",
    metadata,
    _hashed_key(),
    _required("target_id", Id),  # the id of the `links` document for the URL
    _required("is_latin", Boolean),
    _required("url", Text),
    _required("text", Text),
    _required("uses", Integer),  # in how many documents
    Index("anchors_by_target", "target_id", "is_latin"),
)
"""Each link text is stored once for its URL, because most are those of a menu that is on every page.

Workers that write to a server at the same time each count in a row of their own: the id plus a small number, the lane.
"""

anchor_lists = Table(
    "anchor_lists", metadata, _hashed_key(), _required("anchor_ids", LargeBinary), Column("pages", LargeBinary)
)
"""By crawled page or by shard, its anchors as little-endian 64-bit integers.

Where a shard's records have URLs, `pages` is JSON that gives each URL and its number of anchors, and both are in zlib.
"""

twins = Table(
    "twins",
    metadata,
    Column("document_id", Id, primary_key=True),
    Column("key", Id, primary_key=True),  # a hash of what a page shares with its translations, such as a URL
    _required("language", Text),
    Index("twins_by_key", "key"),
)
"""Documents that share a key, in two languages, may be translations of each other."""

bitext_sources = Table(
    "bitext_sources",
    metadata,
    Column("source_id", Id, primary_key=True),  # a page, or a shard
    Column("document_id", Id, primary_key=True),
    Index("bitext_sources_by_document", "document_id"),
)
"""A bitext goes when any text that it was aligned from goes or changes."""

mentions = Table(
    "mentions",
    metadata,
    _required("document_id", Id),
    _required("entry_id", Id),
    _required("language", Text),
    _required("latin", Text),  # both sides as they stand in the text
    _required("native", Text),
    _required("score", Double),
    _required("origin", Text),
    _required("whole", Boolean),  # false for one word of a longer name
    _required("passage", Id),  # a hash of the context that ignores script and punctuation
    Column("region", Text),  # by the document's wording; the document's own column goes before it
    _required("term", Text),
    _required("surroundings", Text),  # the native side with its neighbours
    _required("latin_start", Integer),
    _required("native_start", Integer),
    _required("kind", Text, "sound"),
    _required("type", Text, ""),
    _required("whole_name", Boolean, false()),  # a name's whole extent, and not the spans that match by sound
    _required("bare_native", Text, ""),  # the native side as its entry has it, where the text inflects it
    _required("context", Text),  # empty beyond the sample that a famous name keeps
    _required("latin_context", Text, ""),  # the sentence of the Latin side, where that is another one
    Index("mentions_by_document", "document_id"),
    Index("mentions_by_entry", "entry_id"),
)

stale = Table(
    "stale",
    metadata,
    Column("round", Integer, primary_key=True),  # see `db/lexicon/stale.py`
    Column("key", Id, primary_key=True),  # an entry's id, or the hash of one of its forms
    Column("source", Id, primary_key=True),  # a number for the writer, or the entry that has the form
    sqlite_with_rowid=False,
)
"""What has changed since it was pooled."""

_QUEUE_FILTERS = ("status", "score", "origin", "run_id", "language", "kind", "types", "by_sound")
"""Carried in each index of the review queue, so that a filter never has to visit the table."""

entries = Table(
    "entries",
    metadata,
    _hashed_key(),
    _required("language", Text),
    _required("latin", Sorted),
    _required("native", Sorted),
    _required("latin_form", Sorted),
    _required("native_form", Sorted),
    # From its own mentions.
    _required("count", Integer),
    _required("sites", Integer),
    _required("best_score", Double),
    _required("pooled_score", Double),
    _required("origin", Text),
    _required("regions", Text),  # passages by region, most first: "tw:12 hk:1"
    _required("whole", Boolean),
    Column("first_seen", Text),
    Column("last_seen", Text),
    _required("term", Text),
    _required("surroundings", Text),  # in its best mention
    _required("kind", Text, ""),  # this and the types are a reviewer's, if one has corrected them
    _required("types", Text, ""),  # the commonest first: "place person"
    _required("by_sound", Boolean, true()),  # false if it is known only as a whole name
    _required("whole_name", Boolean, false()),  # whether it was ever seen as one
    # From counting its uses.
    _required("uses", Integer, "0"),
    _required("use_regions", Text, ""),
    # From the entries that share a side with it.
    _required("native_penalty", Double),
    _required("latin_penalty", Double),
    _required("score", Double),
    _required("doubt", Double),  # 1 at a score of one half, 0 at either end; 1 less for an ordinary word
    _required("mined_status", Text),  # mined, doubtful, suggested or absent
    Column("run_id", Id),  # the run that brought it to this mined status
    # From its verdicts.
    Column("verdict", Text),  # verified or rejected
    Column("usage", Text),  # preferred or deprecated
    Column("note", Text),
    Column("for_regions", Text),  # those for which a glossary gives the spelling: "cn tw"
    Column("concept", Text),  # tells namesakes apart
    _required("status", Text),  # the verdict, or else the mined status
    _required("added_at", Id),
    _required("changed_at", Id),
    Index("entries_by_latin", "latin_form"),
    Index("entries_by_native", "native_form"),
    Index("entries_by_doubt", "doubt", "id", *_QUEUE_FILTERS),
    Index("entries_by_count", "count", "id", *_QUEUE_FILTERS, "latin_form", "native_form"),
    Index("entries_by_age", "added_at", "id", *_QUEUE_FILTERS),
)

former_states = Table(
    "former_states",
    metadata,
    Column("entry_id", Id, primary_key=True),
    Column("until", Id, primary_key=True),
    _required("status", Text),
    _required("score", Double),
    _required("count", Integer),
    _required("origin", Text),
    _required("regions", Text),
    _required("whole", Boolean),
    Column("first_seen", Text),
    Column("last_seen", Text),
    _required("kind", Text, ""),
    _required("types", Text, ""),
    _required("by_sound", Boolean, true()),
    _required("whole_name", Boolean, false()),
    _required("uses", Integer, "0"),
    _required("use_regions", Text, ""),
    Column("for_regions", Text),
)
"""What the filters would have seen of an entry before each change, for `export --since`."""

bookmarks = Table(
    "bookmarks",
    metadata,
    Column("destination", Text, primary_key=True),
    Column("filters", Text, primary_key=True),
    _required("at", Id),
)
"""The moment of the lexicon that each export last delivered."""

use_sources = Table(
    "use_sources",
    metadata,
    _hashed_key(),
    _required("source", Text),  # a file's path or URL, or nothing for the crawled pages
    _required("state", Text),  # a hash of its content and of the spellings that were counted
    _required("documents", LargeBinary),  # their 8-byte hashes, so that each is counted once
)

uses = Table(
    "uses",
    metadata,
    Column("source_id", Id, primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("spelling", "region", "site", "month")),
    _required("documents", Integer),
    Index("uses_by_spelling", "spelling"),
)
"""In how many documents a spelling stands as a name. The rows of a source are replaced together."""

clock = Table(
    "clock",
    metadata,
    _hashed_key(),
    _required("at", Id),
    _required("identity", Text, ""),  # random
    _required("home", Text, ""),  # the folder that a SQLite file was in when it last mined files
)
"""One row: when the lexicon last changed. Advancing it puts writers in order."""

steps = Table(
    "steps",
    metadata,
    Column("id", Id, primary_key=True),
    _required("reviewer", Text),
    _required("at", Id),
    _required("kind", Text),  # single, sample (drawn at random), bulk, import or undo
    Column("undoes", Id),
    Column("redoes", Id),
    Column("key", Text),  # chosen by the caller, so that a step which is sent twice is recorded once
    _sparse_index("steps_by_key", "key", unique=True),
    Index("steps_by_reviewer", "reviewer", "id"),
    _sparse_index("steps_by_undone", "undoes"),
)
"""Verdicts that were given together, and are undone together. Rows are only ever added."""

verdicts = Table(
    "verdicts",
    metadata,
    Column("id", Id, primary_key=True),
    _required("step_id", Id),
    _required("entry_id", Id),
    _required("language", Text),
    _required("latin", Text),
    _required("native", Text),
    _required("aspect", Text),  # verdict, usage, note, spelling, kind, type, link or edit
    Column("value", Text),
    Column("person", Text),  # the whole Latin name that a usage is limited to
    Column("other_id", Id),  # the entry linked to, or edited from
    Index("verdicts_by_entry", "entry_id"),
    Index("verdicts_by_step", "step_id"),
    _sparse_index("verdicts_by_person", "person"),
    _sparse_index("verdicts_by_other", "other_id"),
)
"""Rows are only ever added. Of each aspect, the latest that is not undone holds."""

conflicts = Table(
    "conflicts",
    metadata,
    Column("reviewer", Text, primary_key=True),
    Column("step_id", Id, primary_key=True),
    Column("verdict_id", Id, primary_key=True),
)
"""A reviewer is still to be told that a step replaced a verdict unseen."""

leases = Table(
    "leases",
    metadata,
    _hashed_key("entry_id"),
    _required("reviewer", Text),
    _required("expires_at", Id),
)
"""Entries that are on a reviewer's screen, and so are offered to nobody else."""

skips = Table(
    "skips",
    metadata,
    Column("reviewer", Text, primary_key=True),
    Column("entry_id", Id, primary_key=True),
    _required("at", Id),
)
