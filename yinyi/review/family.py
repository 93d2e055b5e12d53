"""A name of several words is an entry, and so is each of its words. They are a family, which one key can judge."""

from typing import Any

from sqlalchemy import Connection, select

from yinyi.db.schema import mentions
from yinyi.lexicons.query.citations import Citation


def family_of(connection: Connection, id: int, citation: Citation) -> list[int]:
    """The other entries that were mined from the same name in this sentence: the whole first, then its words."""
    if citation.term == citation.latin and citation.latin.isalpha():
        return []
    here = mentions.c.context == citation.context
    document = select(mentions.c.document_id).where(mentions.c.entry_id == id, here).limit(1).scalar_subquery()
    spans = select(*mentions.c["entry_id", "whole", "native", "native_start"])
    spans = spans.where(mentions.c.document_id == document, mentions.c.term == citation.term, here)
    found = sorted(connection.execute(spans), key=lambda each: (not each.whole, each.native_start))
    name = next((each for each in found if each.whole and _covers(each, citation)), None)
    if name is None:
        return []
    members = [name, *(each for each in found if not each.whole and _covers(name, each))]
    return list(dict.fromkeys(each.entry_id for each in members if each.entry_id != id))


def _covers(outer: Any, inner: Any) -> bool:
    return bool(0 <= inner.native_start - outer.native_start <= len(outer.native) - len(inner.native))
