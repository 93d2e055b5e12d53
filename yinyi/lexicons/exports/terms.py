"""Which entries a machine may use as terms, and in which script of Chinese."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, select

from yinyi.db.schema import entries
from yinyi.established.name import Form
from yinyi.established.table import established_names
from yinyi.lexicons.entry import SURE, VERIFIED, Entry
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.regions import parse_regions
from yinyi.mining.mention import UNMATCHED
from yinyi.text.english import ordinary_words
from yinyi.text.scripts import HANS, han_script, script_in_region

_SAMPLE = 20_000
_WELL_ATTESTED = 10
"""Passages."""
_HOUSEHOLD = 30
"""The fame from which most readers know an established name."""
_COUNTRY, _LONGEST_COUNTRY = 60, 5
_LINKS = frozenset(["the", "of", "and", "for", "in", "on", "at", "to", "a"])
_REPEATED = 3
_AMBIGUOUS = 3
"""An abbreviation of so few letters has many meanings."""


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
    if not stands_alone(entry) or is_piece or (not reverse and _is_ordinary_word(entry)):
        return False
    return not _needs_confirming(entry) or bool(_established_forms(entry))


def asked_script(selection: Selection) -> str | None:
    """The script that the filters name, or that all their regions write."""
    regional = set(map(script_in_region, selection.regions))
    return selection.script.title() if selection.script else regional.pop() if len(regional) == 1 else None


def scripts_in_use(connection: Connection, selection: Selection) -> tuple[str, ...]:
    """The scripts of the selected entries, the commonest first."""
    sample = select(entries.c.native).where(selection.condition()).order_by(entries.c.id).limit(_SAMPLE)
    counts = Counter(filter(None, map(han_script, connection.scalars(sample))))
    return tuple(sorted(counts, key=lambda script: (-counts[script], script)))


def leading_readers(connection: Connection, selection: Selection, script: str) -> str | None:
    """The mainland for Simplified, and Taiwan if Traditional was asked for. Else the region that gave most entries."""
    if script == HANS or selection.script:
        return "cn" if script == HANS else "tw"
    sample = select(entries.c.regions).where(selection.condition()).order_by(entries.c.id).limit(_SAMPLE)
    seen = (region for cell in connection.scalars(sample) for region in parse_regions(cell))
    counts = Counter(region for region in seen if script_in_region(region) == script)
    return min(counts, key=lambda region: (-counts[region], region), default=None)


def own_scripts(entry: Entry) -> set[str]:
    """The scripts that a Chinese spelling is bound to: by its characters, or else by the regions that use it.

    范斯 (Vance) is written alike in both, but only Taiwan says so.
    """
    if script := han_script(entry.native):
        return {script}
    if entry.for_regions:
        return _scripts_of([*entry.for_regions, *(() if entry.usage else entry.regions)])
    if entry.status == VERIFIED or entry.origin not in ("foreign", UNMATCHED):
        return set()
    listed = [region for form in _established_forms(entry) for each in form.writings().values() for region in each]
    return _scripts_of([*listed, *entry.regions]) if entry.regions else set()


def _scripts_of(regions: Iterable[str]) -> set[str]:
    return set(filter(None, map(script_in_region, regions)))


def _established_forms(entry: Entry) -> list[Form]:
    return [form for name in established_names().by_latin(entry.latin) if (form := name.form_of(entry.native))]


def _needs_confirming(entry: Entry) -> bool:
    """Whether a mined pair is too often wrong, or right only in the text that it came from."""
    words = entry.latin.split()
    if entry.score < SURE:
        return True
    if entry.kind not in ("mixed", "meaning") or entry.count >= _REPEATED:
        return False
    if entry.latin.isupper() and len(entry.latin) <= _AMBIGUOUS:
        return True
    # Chinese text gives the English of a quotation in brackets too.
    plain = [word for word in words if word.islower() and word in ordinary_words() and word not in _LINKS]
    if len(plain) > 2 or (words[0] in plain and len(words) > 1):
        return entry.type != "work"
    return all(word.lower() in ordinary_words() for word in words) and _opens_with_country(entry.native)


def _opens_with_country(native: str) -> bool:
    """Not every Ministry of Information is 緬甸資訊部."""
    openings = (native[:size] for size in range(2, min(len(native) - 1, _LONGEST_COUNTRY) + 1))
    bearers = (name for opening in openings for name, _ in established_names().by_native(opening)[:1])
    return any(name.type in ("place", None) and name.fame >= _COUNTRY for name in bearers)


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
