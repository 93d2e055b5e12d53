"""The first schema. Like every migration, it is never edited once it is released."""

from functools import partial

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, Text, text

revision = "0001"
down_revision = None

Id = BigInteger().with_variant(Integer(), "sqlite")
Sorted = Text().with_variant(Text(collation="C"), "postgresql")
_required = partial(Column, nullable=False)


def upgrade() -> None:
    op.create_table(
        "shards",
        Column("id", Id, primary_key=True, autoincrement=False),
        _required("file", Text),
        _required("content_hash", Text),
        _required("span", Text),
        _required("model", Text),
    )
    op.create_table(
        "documents",
        Column("id", Id, primary_key=True, autoincrement=False),
        _required("kind", Text),
        _required("name", Text),
        Column("url", Text),
        Column("shard_id", Id),
        _required("site", Text),
        Column("region", Text),
        Column("date", Text),
        Column("content_hash", Text),
        Column("mined_with", Text),
        Column("run_id", Id),
        Column("text", LargeBinary),
        Index("documents_by_model", "kind", "mined_with"),
        Index("documents_by_shard", "shard_id", sqlite_where=text("shard_id IS NOT NULL")),
        Index("documents_by_site", "site"),
    )
    op.create_table(
        "anchors",
        Column("id", Id, primary_key=True, autoincrement=False),
        _required("target_id", Id),
        _required("is_latin", Boolean),
        _required("url", Text),
        _required("text", Text),
        _required("uses", Integer),
        Index("anchors_by_target", "target_id", "is_latin"),
    )
    op.create_table(
        "anchor_lists", Column("id", Id, primary_key=True, autoincrement=False), _required("anchor_ids", LargeBinary)
    )
    op.create_table(
        "mentions",
        _required("document_id", Id),
        _required("entry_id", Id),
        _required("language", Text),
        _required("latin", Text),
        _required("native", Text),
        _required("score", Double),
        _required("origin", Text),
        _required("whole", Boolean),
        _required("passage", Id),
        Column("region", Text),
        _required("term", Text),
        _required("surroundings", Text),
        _required("latin_start", Integer),
        _required("native_start", Integer),
        _required("context", Text),
        Index("mentions_by_document", "document_id"),
        Index("mentions_by_entry", "entry_id"),
    )
    op.create_table("stale_entries", Column("entry_id", Id, primary_key=True, autoincrement=False))
    op.create_table(
        "entries",
        Column("id", Id, primary_key=True, autoincrement=False),
        _required("language", Text),
        _required("latin", Sorted),
        _required("native", Sorted),
        _required("latin_form", Sorted),
        _required("native_form", Sorted),
        _required("count", Integer),
        _required("sites", Integer),
        _required("best_score", Double),
        _required("pooled_score", Double),
        _required("origin", Text),
        _required("regions", Text),
        _required("whole", Boolean),
        Column("first_seen", Text),
        Column("last_seen", Text),
        _required("term", Text),
        _required("surroundings", Text),
        _required("native_penalty", Double),
        _required("latin_penalty", Double),
        _required("score", Double),
        _required("doubt", Double),
        _required("standing", Text),
        Column("run_id", Id),
        Column("verdict", Text),
        Column("usage", Text),
        Column("note", Text),
        _required("status", Text),
        _required("added_at", Id),
        _required("changed_at", Id),
        Index("entries_by_age", "added_at", "id", "status", "score", "origin", "run_id", "language"),
        Index(
            "entries_by_count",
            "count",
            "id",
            "status",
            "score",
            "origin",
            "run_id",
            "language",
            "latin_form",
            "native_form",
        ),
        Index("entries_by_doubt", "doubt", "id", "status", "score", "origin", "run_id", "language"),
        Index("entries_by_latin", "latin_form"),
        Index("entries_by_native", "native_form"),
    )
    op.create_table(
        "former_states",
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
    )
    op.create_table("clock", Column("id", Id, primary_key=True, autoincrement=False), _required("at", Id))
    op.create_table(
        "steps",
        Column("id", Id, primary_key=True),
        _required("reviewer", Text),
        _required("at", Id),
        _required("kind", Text),
        Column("undoes", Id),
        Column("key", Text),
        Index("steps_by_key", "key", unique=True, sqlite_where=text("key IS NOT NULL")),
        Index("steps_by_reviewer", "reviewer", "id"),
        Index("steps_by_undone", "undoes", sqlite_where=text("undoes IS NOT NULL")),
    )
    op.create_table(
        "verdicts",
        Column("id", Id, primary_key=True),
        _required("step_id", Id),
        _required("entry_id", Id),
        _required("language", Text),
        _required("latin", Text),
        _required("native", Text),
        _required("aspect", Text),
        Column("value", Text),
        Column("person", Text),
        Column("other_id", Id),
        Index("verdicts_by_entry", "entry_id"),
        Index("verdicts_by_other", "other_id", sqlite_where=text("other_id IS NOT NULL")),
        Index("verdicts_by_person", "person", sqlite_where=text("person IS NOT NULL")),
        Index("verdicts_by_step", "step_id"),
    )
    op.create_table(
        "leases",
        Column("entry_id", Id, primary_key=True, autoincrement=False),
        _required("reviewer", Text),
        _required("expires_at", Id),
    )
    op.create_table(
        "skips",
        Column("reviewer", Text, primary_key=True),
        Column("entry_id", Id, primary_key=True),
        _required("at", Id),
    )
    op.create_table(
        "frontier",
        Column("url", Text, primary_key=True),
        _required("host", Text),
        _required("depth", Integer),
        Column("read_at_depth", Integer),
        _required("kind", Text),
        _required("hops", Integer),
        _required("due", Double),
        Column("pause", Double),
        Column("visited", Double),
        Column("outcome", Text),
        Column("etag", Text),
        Column("last_modified", Text),
        Index("frontier_by_turn", "host", "depth", "due"),
        Index("frontier_hurried", "host", "depth", sqlite_where=text("due < 0"), postgresql_where=text("due < 0")),
    )
    op.create_table(
        "hosts", Column("host", Text, primary_key=True), _required("broad", Boolean), _required("ready", Double)
    )
    op.create_table(
        "robots",
        Column("url", Text, primary_key=True),
        _required("text", Text),
        Column("etag", Text),
        Column("last_modified", Text),
    )
    op.create_table(
        "runs",
        Column("id", Integer, primary_key=True),
        _required("command", Text),
        _required("job", Text),
        _required("started", Double),
        Column("finished", Double),
        _required("state", Text),
        _required("note", Text),
        _required("counts", JSON),
    )
    op.execute("INSERT INTO clock (id, at) VALUES (1, 0)")
