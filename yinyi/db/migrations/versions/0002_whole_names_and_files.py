"""Whole names with their kinds and types, uses, mended keys, and files that may move."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from uuid import uuid4

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, Text, false, text, true

from yinyi.db.identity import entry_id, links_id, stable_id
from yinyi.documents.urls import without_secrets
from yinyi.text.cleaning import mend
from yinyi.text.folding import latin_form, native_form

revision = "0002"
down_revision = "0001"

Id = BigInteger().with_variant(Integer(), "sqlite")

_STATE = "status, score, count, origin, regions, whole, first_seen, last_seen"
_QUEUE_FILTERS = ("status", "score", "origin", "run_id", "language", "kind", "types", "by_sound")
_QUEUE_INDEXES = {
    "entries_by_doubt": ("doubt", "id", *_QUEUE_FILTERS),
    "entries_by_count": ("count", "id", *_QUEUE_FILTERS, "latin_form", "native_form"),
    "entries_by_age": ("added_at", "id", *_QUEUE_FILTERS),
}


def upgrade() -> None:
    _ask_again_for_lost_pages()
    _drop_secrets()
    for name in _QUEUE_INDEXES:
        op.drop_index(name)
    _add_columns()
    _add_tables()
    _run("UPDATE clock SET at = at + 1, identity = :identity", identity=uuid4().hex)
    now = _run("SELECT at FROM clock").scalar_one()
    _make_whole_names_of_suggestions(now)
    _mend_keys(now)
    _part_files_from_shards()
    _run("INSERT INTO stale SELECT 0, entry_id, 0 FROM stale_entries")
    op.drop_table("stale_entries")
    for name, columns in _QUEUE_INDEXES.items():
        op.create_index(name, "entries", list(columns))


def _ask_again_for_lost_pages() -> None:
    """A page whose text was dropped kept its ETag, so the server never sent it again."""
    _run(
        "UPDATE frontier SET etag = NULL, last_modified = NULL, due = 0 WHERE kind != 'listing' "
        "AND outcome IN ('unchanged', 'HTTP 410', 'marked noindex') "
        "AND url IN (SELECT url FROM frontier EXCEPT "
        "SELECT url FROM documents WHERE kind = 'page' AND content_hash IS NOT NULL)"
    )


def _drop_secrets() -> None:
    """Logins, keys and tokens leave every address that may be shown. The frontier needs its own to fetch with."""
    shown = {"documents": ("name", "url", "site"), "shards": ("file",), "runs": ("job", "note"), "anchors": ("url",)}
    for table, columns in shown.items():
        for column in columns:
            suspects = _stream(f"SELECT id, {column} FROM {table} WHERE {column} LIKE '%=%' OR {column} LIKE '%@%'")
            changes = [(id, clean) for id, stored in suspects if (clean := without_secrets(stored)) != stored]
            also = ", target_id = :target" if table == "anchors" else ""
            if rows := [{"id": id, "clean": clean, "target": links_id(clean)} for id, clean in changes]:
                op.get_bind().execute(text(f"UPDATE {table} SET {column} = :clean{also} WHERE id = :id"), rows)
    for id, stored in _run("SELECT id, CAST(counts AS TEXT) FROM runs").all():
        counts = json.loads(stored)
        counts["examples"] = {outcome: without_secrets(url) for outcome, url in counts.get("examples", {}).items()}
        _run("UPDATE runs SET counts = :counts WHERE id = :id", id=id, counts=json.dumps(counts))


def _add_columns() -> None:
    op.execute("ALTER TABLE entries RENAME COLUMN standing TO mined_status")
    for table in ("entries", "former_states"):
        op.add_column(table, _required("kind", Text, ""))
        op.add_column(table, _required("types", Text, ""))
        op.add_column(table, _required("by_sound", Boolean, true()))
        op.add_column(table, _required("whole_name", Boolean, false()))
        op.add_column(table, _required("uses", Integer, "0"))
        op.add_column(table, _required("use_regions", Text, ""))
        op.add_column(table, Column("for_regions", Text))
        op.execute(f"UPDATE {table} SET kind = 'sound' WHERE count > 0")
    op.add_column("entries", Column("concept", Text))
    op.add_column("mentions", _required("kind", Text, "sound"))
    op.add_column("mentions", _required("type", Text, ""))
    op.add_column("mentions", _required("whole_name", Boolean, false()))
    op.add_column("mentions", _required("latin_context", Text, ""))
    op.add_column("mentions", _required("bare_native", Text, ""))
    op.add_column("steps", Column("redoes", Id))
    op.add_column("clock", _required("identity", Text, ""))
    op.add_column("clock", _required("home", Text, ""))
    op.add_column("anchor_lists", Column("pages", LargeBinary))
    op.add_column("documents", Column("missing_since", Double))
    op.add_column("frontier", Column("twin_of", Text))
    op.add_column("frontier", Column("redirects_to", Text))


def _add_tables() -> None:
    op.create_table(
        "files",
        Column("path_id", Id, primary_key=True),
        Column("content_id", Id, primary_key=True),
        _required("path", Text),
        Column("machine", Text),
        Column("stamp", Text),
        Index("files_by_content", "content_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "stale",
        Column("round", Integer, primary_key=True),
        Column("key", Id, primary_key=True),
        Column("source", Id, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "twins",
        Column("document_id", Id, primary_key=True),
        Column("key", Id, primary_key=True),
        _required("language", Text),
        Index("twins_by_key", "key"),
    )
    op.create_table(
        "bitext_sources",
        Column("source_id", Id, primary_key=True),
        Column("document_id", Id, primary_key=True),
        Index("bitext_sources_by_document", "document_id"),
    )
    op.create_table(
        "use_sources",
        Column("id", Id, primary_key=True, autoincrement=False),
        _required("source", Text),
        _required("state", Text),
        _required("documents", LargeBinary),
    )
    op.create_table(
        "uses",
        Column("source_id", Id, primary_key=True),
        *(Column(name, Text, primary_key=True) for name in ("spelling", "region", "site", "month")),
        _required("documents", Integer),
        Index("uses_by_spelling", "spelling"),
    )
    op.create_table(
        "bookmarks",
        Column("destination", Text, primary_key=True),
        Column("filters", Text, primary_key=True),
        _required("at", Id),
    )
    op.create_table(
        "conflicts",
        Column("reviewer", Text, primary_key=True),
        Column("step_id", Id, primary_key=True),
        Column("verdict_id", Id, primary_key=True),
    )


def _part_files_from_shards() -> None:
    """A shard named one file. Now it names a content, which any number of files may have."""
    old = _run("SELECT id, file, content_hash, span, model FROM shards").all()
    op.drop_table("shards")
    op.create_table(
        "shards",
        Column("id", Id, primary_key=True, autoincrement=False),
        _required("content_id", Id),
        _required("span", Text),
        _required("model", Text),
        Index("shards_by_content", "content_id"),
    )
    shards, files = [], {}
    for id, file, digest, span, model in old:
        path, content = "-" if file.endswith(f" {digest}") else without_secrets(file), stable_id(digest)
        machine = "" if Path(path).is_absolute() and span != "aligned" and "\\x" not in path else None
        shards.append({"id": id, "content": content, "span": span, "model": model})
        files[path, content] = {"id": stable_id(path), "content": content, "path": path, "machine": machine}
    connection = op.get_bind()
    if old:
        connection.execute(text("INSERT INTO shards VALUES (:id, :content, :span, :model)"), shards)
        connection.execute(text("INSERT INTO files VALUES (:id, :content, :path, :machine, NULL)"), [*files.values()])
    if connection.dialect.name == "sqlite":
        _run("UPDATE clock SET home = :home", home=str(Path(str(connection.engine.url.database)).parent))


def _make_whole_names_of_suggestions(now: int) -> None:
    """A name that recurred beside a Latin one without matching its sound is accepted. A rarer one is doubtful."""
    suggested = "mined_status = 'suggested'"
    _remember(suggested, now)
    _run(
        f"UPDATE mentions SET whole_name = true, kind = 'meaning', score = CASE WHEN entry_id IN "
        f"(SELECT id FROM entries WHERE {suggested}) THEN 0.75 ELSE 0.25 END WHERE origin = 'unmatched'"
    )
    _run("UPDATE entries SET by_sound = false, whole_name = true, kind = 'meaning' WHERE origin = 'unmatched'")
    _run(
        "UPDATE entries SET mined_status = 'mined', status = coalesce(verdict, 'mined'), best_score = 0.75, "
        f"pooled_score = 0.75, score = 0.75, doubt = 0.5, changed_at = {now} WHERE {suggested}"
    )
    _run(
        "INSERT INTO stale_entries SELECT DISTINCT entry_id FROM mentions WHERE origin = 'unmatched' "
        "ON CONFLICT DO NOTHING"
    )


def _mend_keys(now: int) -> None:
    """Entries that differ only in look-alike or invisible characters become one."""
    old_ids: dict[int, set[int]] = defaultdict(set)
    respelt = []
    for id, language, *sides, old_latin, old_native in _stream(
        "SELECT id, language, latin, native, latin_form, native_form FROM entries"
    ):
        latin, native = map(mend, sides)
        forms = latin_form(latin), native_form(native)
        if (new := entry_id(language, latin, native)) != id:
            old_ids[new].add(id)
        elif (latin, native, *forms) != (*sides, old_latin, old_native):
            respelt.append({"id": id, "latin": latin, "native": native, "a": forms[0], "b": forms[1]})
    if respelt:
        respell = "UPDATE entries SET latin = :latin, native = :native, latin_form = :a, native_form = :b"
        op.get_bind().execute(text(f"{respell} WHERE id = :id"), respelt)
    without_entry = "NOT EXISTS (SELECT 1 FROM entries WHERE id = entry_id)"
    for id, *key in _stream(f"SELECT DISTINCT entry_id, language, latin, native FROM mentions WHERE {without_entry}"):
        if (new := entry_id(*key)) != id:
            old_ids[new].add(id)
    for new, ids in old_ids.items():
        _merge(new, ", ".join(map(str, ids)), now)


def _merge(new: int, old: str, now: int) -> None:
    """Give the entry `new` all that the entries listed in `old` have. Their rows stay, so that `--since` tells."""
    found = _run(f"SELECT * FROM entries WHERE id IN ({new}, {old}) ORDER BY count DESC, id").mappings().all()
    _run(f"UPDATE mentions SET entry_id = {new} WHERE entry_id IN ({old})")
    _run(f"INSERT INTO stale_entries VALUES ({new}) ON CONFLICT DO NOTHING")
    if not found:
        return
    _remember(f"id IN ({new}, {old})", now)
    row = {**found[0], **_joint_evidence(new, found), **_joint_verdicts(found), "id": new, "changed_at": now}
    row["latin"], row["native"] = mend(row["latin"]), mend(row["native"])
    row["latin_form"], row["native_form"] = latin_form(row["latin"]), native_form(row["native"])
    row["added_at"] = next((each["added_at"] for each in found if each["id"] == new), now)
    row["status"] = row["verdict"] or row["mined_status"]
    _run(f"DELETE FROM entries WHERE id = {new}")
    _run(f"INSERT INTO entries ({', '.join(row)}) VALUES (:{', :'.join(row)})", **row)
    _run(
        "UPDATE entries SET count = 0, sites = 0, best_score = 0, pooled_score = 0, score = 0, verdict = NULL, "
        f"usage = NULL, note = NULL, mined_status = 'absent', status = 'absent', changed_at = {now} WHERE id IN ({old})"
    )
    _move_verdicts(row, old, now, is_merger=len(found) > 1)


def _joint_evidence(id: int, found: Any) -> dict[str, Any]:
    """Near enough until the next run pools the entry."""
    theirs = f"FROM mentions JOIN documents ON documents.id = document_id WHERE entry_id = {id}"
    count, sites, first, last = _run(
        f"SELECT count(DISTINCT passage), count(DISTINCT site), min(date), max(date) {theirs}"
    ).one()
    if not count or len(found) == 1:
        return {}
    seen = _run(f"SELECT DISTINCT passage, coalesce(documents.region, mentions.region) {theirs}")
    counts = Counter(sorted(region for _, region in seen if region))
    regions = " ".join(f"{region}:{passages}" for region, passages in counts.most_common())
    return {"count": count, "sites": min(sites, count), "regions": regions, "first_seen": first, "last_seen": last}


def _joint_verdicts(found: Any) -> dict[str, str | None]:
    """Whoever verified one spelling and rejected the other meant that the pair is right."""
    verdicts, usages, notes = ([each[name] for each in found if each[name]] for name in ("verdict", "usage", "note"))
    return {
        "verdict": "verified" if "verified" in verdicts else next(iter(verdicts), None),
        "usage": "preferred" if "preferred" in usages else next(iter(usages), None),
        "note": "\n".join(dict.fromkeys(notes)) or None,
    }


def _move_verdicts(row: dict[str, Any], old: str, now: int, *, is_merger: bool) -> None:
    _run(f"UPDATE verdicts SET entry_id = :id WHERE entry_id IN ({old})", id=row["id"])
    _run(f"UPDATE verdicts SET other_id = :id WHERE other_id IN ({old})", id=row["id"])
    _run("DELETE FROM verdicts WHERE entry_id = :id AND other_id = :id", id=row["id"])
    for aspect in ("verdict", "usage", "note") if is_merger else ():
        holding = (
            "SELECT value FROM verdicts WHERE entry_id = :id AND aspect = :aspect AND person IS NULL AND NOT EXISTS "
            "(SELECT 1 FROM steps WHERE undoes = step_id) ORDER BY id DESC LIMIT 1"
        )
        if _run(holding, id=row["id"], aspect=aspect).scalar() != row[aspect]:
            step = _run(f"INSERT INTO steps (reviewer, at, kind) VALUES ('upgrade', {now}, 'import') RETURNING id")
            _run(
                "INSERT INTO verdicts (step_id, entry_id, language, latin, native, aspect, value) "
                "VALUES (:step, :id, :language, :latin, :native, :aspect, :value)",
                **row | {"step": step.scalar_one(), "aspect": aspect, "value": row[aspect]},
            )


def _remember(condition: str, now: int) -> None:
    states = f"SELECT id, {now}, {_STATE}, kind FROM entries WHERE {condition} AND changed_at < {now}"
    _run(f"INSERT INTO former_states (entry_id, until, {_STATE}, kind) {states}")


def _required(name: str, kind: Any, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default)


def _run(statement: str, /, **values: Any) -> Any:
    return op.get_bind().execute(text(statement), values)


def _stream(query: str) -> Any:
    return op.get_bind().execute(text(query), execution_options={"yield_per": 5000})
