"""Which entries a machine may use as terms, and in which script of Chinese."""

from collections import Counter

from sqlalchemy import Connection, select

from yinyi.db.schema import entries
from yinyi.established.table import established_names
from yinyi.lexicons.entry import VERIFIED, Entry
from yinyi.lexicons.query.selection import Selection
from yinyi.text.english import ordinary_words
from yinyi.text.scripts import han_script, script_in_region

_SAMPLE = 20_000
_WELL_ATTESTED = 10
"""Passages."""
_HOUSEHOLD = 30
"""The fame from which most readers know an established name."""


def stands_alone(entry: Entry) -> bool:
    """Whether a machine may take the native side for this name wherever it occurs.

    That is not so of 林 (Lam), nor of the 英文 that was only ever a part of 蔡英文, unless a person has said so.
    """
    is_fragment = not entry.whole and entry.origin != "foreign"
    return entry.status == VERIFIED or not (len(entry.native) == 1 or is_fragment)


def is_safe_term(entry: Entry, *, reverse: bool) -> bool:
    """Whether a translation tool may put one side for the other wherever it meets it."""
    if entry.status == VERIFIED:
        return True
    # A word of a person's name is a name. The Los of Los Angeles is none.
    is_piece = not entry.whole and entry.type != "person" and (bool(entry.type) or len(entry.latin) < 4)
    return stands_alone(entry) and not is_piece and (reverse or not _is_ordinary_word(entry))


def asked_script(selection: Selection) -> str | None:
    """The script that the filters name, or that all their regions write."""
    regional = set(map(script_in_region, selection.regions))
    return selection.script.title() if selection.script else regional.pop() if len(regional) == 1 else None


def scripts_in_use(connection: Connection, selection: Selection) -> tuple[str, ...]:
    """The scripts of the selected entries, the commonest first."""
    sample = select(entries.c.native).where(selection.condition()).order_by(entries.c.id).limit(_SAMPLE)
    counts = Counter(filter(None, map(han_script, connection.scalars(sample))))
    return tuple(sorted(counts, key=lambda script: (-counts[script], script)))


def own_scripts(entry: Entry) -> set[str]:
    """The scripts that a Chinese spelling is bound to, by its characters or by the regions that it is for."""
    if script := han_script(entry.native):
        return {script}
    seen_in = entry.regions if entry.for_regions and not entry.usage else ()
    return set(filter(None, map(script_in_region, [*entry.for_regions, *seen_in])))


def _is_ordinary_word(entry: Entry) -> bool:
    """May and White begin sentences, and de and al stand in many names. An abbreviation such as WHO is no word."""
    latin = entry.latin
    if latin.isupper() and len(latin) > 1 and entry.kind == "meaning":
        return False
    rank = ordinary_words().get(latin.lower())
    if rank == "rarer" and not latin.islower():  # Trump and Ford are names above all. Donkey and Clerk are not.
        return entry.count < _WELL_ATTESTED and not _is_household_name(entry)
    return bool(rank) or len(latin) < 3 or (latin.islower() and " " not in latin)


def _is_household_name(entry: Entry) -> bool:
    bearers = (name for name, _ in established_names().by_native(entry.native))
    return any(name.fame >= _HOUSEHOLD and name.latin.lower() == entry.latin.lower() for name in bearers)
