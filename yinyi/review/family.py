"""A name of several words is an entry, and so is each of its words. They are a family, which one key can judge.

A gloss such as 拜登（Joe Biden） gives two entries with one spelling: Biden by sound, and the whole name Joe Biden.
They are twins. Whoever accepts one has read the same sentence as for the other, so that is accepted with it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, select

from yinyi.db.identity import entry_id
from yinyi.db.schema import entries, mentions
from yinyi.lexicons.entry import (
    MINED,
    REJECTED,
    VERIFIED,
    Entry,
    entries_by_id,
    read_entry,
)
from yinyi.lexicons.query.citations import Citation, citations
from yinyi.lexicons.verdicts.steps import Step
from yinyi.text.characters import NAME_DOT
from yinyi.text.cleaning import mend

SENTENCES = 8
"""How many sentences a card shows."""


def family_of(connection: Connection, entry: Entry, cited: Sequence[Citation]) -> list[Entry]:
    """The rest of the name in the first of an entry's sentences, and its twins in the others."""
    first = _same_name(connection, entry, cited[0]) if cited else []
    beside = [entry_id(entry.language, each.term, entry.native) for each in cited if each.term != each.latin]
    found = entries_by_id(connection, list(dict.fromkeys(first + beside)))
    twins = twins_among(found, entry)
    return [each for each in found if each.id in first or each in twins]


def _same_name(connection: Connection, entry: Entry, citation: Citation) -> list[int]:
    """The other entries that were mined from the same name in this sentence: the whole first, then its words."""
    if citation.term == citation.latin and citation.latin.isalpha():
        return []
    mined = entry_id(entry.language, citation.latin, citation.native)  # It differs if the entry is a correction.
    cited = mentions.c.entry_id.in_([entry.id, mined]) & (mentions.c.context == citation.context)
    places = select(*mentions.c["document_id", "passage", "native", "native_start"]).where(cited)
    place = connection.execute(places.where(mentions.c.native_start == citation.native_start).limit(1)).first()
    if place is None:
        return []
    spans = select(*mentions.c["entry_id", "whole", "whole_name", "passage", "latin", "native", "native_start"])
    spans = spans.where(mentions.c.document_id == place.document_id, mentions.c.term == citation.term)
    found = list(connection.execute(spans))
    # The two miners may cut a long sentence at different places, which makes it two passages.
    miners_here = {each.whole_name for each in found if each.passage == place.passage}
    found = [each for each in found if each.passage == place.passage or each.whole_name not in miners_here]
    found.sort(key=lambda each: (not each.whole, -len(each.native), -len(each.latin)))
    name = next((each for each in found if each.whole and _covers(each, place)), None)
    # Another rendering of the same Latin words (洛杉磯市 beside 洛杉磯) is a variant, and needs a verdict of its own.
    members = [each for each in found if name and _covers(name, each) and each.latin != citation.latin]
    members.sort(key=lambda each: (not each.whole, each.latin != citation.term, each.native_start))
    return [id for id in dict.fromkeys(each.entry_id for each in members) if id not in (entry.id, mined)]


def twins_among(family: Iterable[Entry], entry: Entry) -> list[Entry]:
    """The entries that are accepted with this one. Only a person goes by one word of a name: Fox News is not Fox."""
    others = (each for each in family if each.status == MINED and each.by_sound != entry.by_sound)
    return [each for each in others if each.native == entry.native and _is_person(each) and _is_person(entry)]


def _is_person(entry: Entry) -> bool:
    return entry.kind == "sound" and entry.type == "person"


def accept_twins(step: Step, id: int) -> None:
    entry, _, members = _unjudged_family(step.connection, id)
    if twins := twins_among(members, entry):
        step.decide([each.id for each in twins], VERIFIED)


def judge_family(step: Step, id: int, verdict: str) -> None:
    """Give an entry's verdict to those of its family that have none. Accepting a correction corrects them too."""
    entry, cited, members = _unjudged_family(step.connection, id)
    if verdict == REJECTED or not cited or _is_mined(step, id):
        step.decide([each.id for each in members], verdict)
    else:
        _follow_correction(step, entry, mend(cited[0].latin), mend(cited[0].native), members)


def _unjudged_family(connection: Connection, id: int) -> tuple[Entry, list[Citation], list[Entry]]:
    entry, cited = read_entry(connection, id), citations(connection, id, SENTENCES)
    family = family_of(connection, entry, cited)
    return entry, cited, [each for each in family if each.status not in (VERIFIED, REJECTED)]


def _is_mined(step: Step, id: int) -> bool:
    return step.connection.scalar(select(mentions.c.entry_id).where(mentions.c.entry_id == id).limit(1)) is not None


def _follow_correction(step: Step, entry: Entry, old_latin: str, old_native: str, members: list[Entry]) -> None:
    """Carry over to an entry's family its correction from the pair that was mined."""
    latins, natives = entry.latin.split(), entry.native.replace(NAME_DOT, " ").split()
    words = dict(zip(latins, natives, strict=True)) if len(latins) == len(natives) > 1 else {}
    for member in members:
        latin, native = member.latin, member.native
        if old_latin in latin and old_native in native:  # the whole name, of which a word was corrected
            step.edit(
                member.id, _corrected(latin, old_latin, entry.latin), _corrected(native, old_native, entry.native)
            )
        elif latin in words and words[latin] != native:
            if native in words[latin] or words[latin] in native:  # A wrong edge, where another spelling may be right.
                step.edit(member.id, latin, words.pop(latin))
        elif native == old_native != entry.native:
            # A twin. What the name gained may be another word's (鄧 Tang, in 鄧鴻森 Daren Tang): it stays open.
            if entry.native in native and latin in entry.latin:
                step.edit(member.id, latin, entry.native)
        elif (latin in entry.latin and native in entry.native) or (latin not in old_latin and native not in old_native):
            step.decide([member.id], VERIFIED)
            words.pop(latin, None)
    for latin, native in words.items():
        judged = select(entries.c.verdict).where(entries.c.id == entry_id(entry.language, latin, native))
        if step.connection.scalar(judged) is None:
            step.add(latin, native, entry.language)


def _corrected(whole: str, mined: str, right: str) -> str:
    """A side of a whole name once its part is corrected. 華爾街日報 already has what 華爾 lacked."""
    return whole if mined in right and right in whole else whole.replace(mined, right, 1)


def _covers(outer: Any, inner: Any) -> bool:
    if outer.passage != inner.passage:
        return inner.native in outer.native
    return bool(0 <= inner.native_start - outer.native_start <= len(outer.native) - len(inner.native))
