"""A name of several words is an entry, and so is each of its words. They are a family, which one key can judge."""

from typing import Any

from sqlalchemy import Connection, select

from yinyi.db.engine.bulk import among
from yinyi.db.identity import entry_id
from yinyi.db.schema import entries, mentions
from yinyi.lexicons.entry import REJECTED, VERIFIED, Entry, read_entries, select_entries
from yinyi.lexicons.query.citations import Citation, citations
from yinyi.lexicons.verdicts.steps import Step
from yinyi.text.characters import NAME_DOT
from yinyi.text.cleaning import mend


def family_of(connection: Connection, entry: Entry, citation: Citation) -> list[int]:
    """The other entries that were mined from the same name in this sentence: the whole first, then its words."""
    if citation.term == citation.latin and citation.latin.isalpha():
        return []
    mined = entry_id(entry.language, citation.latin, citation.native)  # which is another, if the entry is a correction
    cited = mentions.c.entry_id.in_([entry.id, mined]) & (mentions.c.context == citation.context)
    place = connection.execute(select(*mentions.c["document_id", "passage"]).where(cited).limit(1)).first()
    if place is None:
        return []
    spans = select(*mentions.c["entry_id", "whole", "native", "native_start"]).where(mentions.c.term == citation.term)
    spans = spans.where(mentions.c.document_id == place.document_id, mentions.c.passage == place.passage)
    found = sorted(connection.execute(spans), key=lambda each: (not each.whole, each.native_start, -len(each.native)))
    name = next((each for each in found if each.whole and _covers(each, citation)), None)
    members = [each.entry_id for each in found if name and _covers(name, each)]
    return [id for id in dict.fromkeys(members) if id not in (entry.id, mined)]


def judge_family(step: Step, id: int, verdict: str) -> None:
    """Give an entry's verdict to those of its family that have none. Accepting a correction corrects them too."""
    (entry,) = read_entries(step.connection, select_entries(entries.c.id == id))
    cited = citations(step.connection, id, 1)
    ids = family_of(step.connection, entry, cited[0]) if cited else []
    unjudged = among(step.connection, entries.c.id, ids) & entries.c.verdict.is_(None)
    members = read_entries(step.connection, select_entries(unjudged))
    if verdict == REJECTED or not cited or _is_mined(step, id):
        step.decide([each.id for each in members], verdict)
    else:
        _follow_correction(step, entry, (mend(cited[0].latin), mend(cited[0].native)), members)


def _is_mined(step: Step, id: int) -> bool:
    return step.connection.scalar(select(mentions.c.entry_id).where(mentions.c.entry_id == id).limit(1)) is not None


def _follow_correction(step: Step, entry: Entry, mined: tuple[str, str], members: list[Entry]) -> None:
    latins, natives = entry.latin.split(), entry.native.replace(NAME_DOT, " ").split()
    words = dict(zip(latins, natives, strict=True)) if len(latins) == len(natives) > 1 else {}
    for member in members:
        latin, native = member.latin, member.native
        if mined[0] in latin and mined[1] in native:  # the whole name, of which a word was corrected
            step.edit(member.id, latin.replace(mined[0], entry.latin, 1), native.replace(mined[1], entry.native, 1))
        elif latin in words and words[latin] != native:
            if native in words[latin] or words[latin] in native:  # A wrong edge, where another spelling may be right.
                step.edit(member.id, latin, words.pop(latin))
        elif (latin in entry.latin and native in entry.native) or (latin not in mined[0] and native not in mined[1]):
            step.decide([member.id], VERIFIED)
            words.pop(latin, None)
    for latin, native in words.items():
        judged = select(entries.c.verdict).where(entries.c.id == entry_id(entry.language, latin, native))
        if step.connection.scalar(judged) is None:
            step.add(latin, native, entry.language)


def _covers(outer: Any, inner: Any) -> bool:
    return bool(0 <= inner.native_start - outer.native_start <= len(outer.native) - len(inner.native))
