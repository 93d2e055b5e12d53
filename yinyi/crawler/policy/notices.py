"""Telling a page that has changed from a notice that stands in its place: maintenance, a login wall or a bot check.

A notice comes with status 200, so only its text tells: it is short and says so, or many pages lose their own to it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from yinyi.text.facts import fact_rows

LONGEST_WORDED = 600
"""Characters. A longer text that speaks of maintenance or of logging in is an article."""
LONGEST_NOTICE = 5000
LONGEST_STUB = 100
"""A page that shrinks to a fifth, with no more new text than this, is a notice in any wording."""
MANY = 3
"""So many pages that lose their own text together are no coincidence. Two will do if nothing else is answered."""

_ASCII_WORD = re.compile(r"[!-~]+")
_VARYING = re.compile(r"[\d/]")

Lines = frozenset[str]


@dataclass(frozen=True, slots=True)
class Suspect:
    """A page's answer that may be a notice, as lines without the numbers and addresses that vary within a notice."""

    before: Lines
    """The stored text, which is empty for a new page."""
    after: Lines
    is_worded: bool
    """Whether it is blank, a stub, or worded as a notice."""
    is_login: bool
    is_dead_end: bool
    """Whether a page of links has shrunk to one without any."""

    @property
    def says_so(self) -> bool:
        return self.is_worded or self.is_login


def suspect_of(before: str, after: str, *, asks_for_password: bool = False, lost_links: bool = False) -> Suspect | None:
    """An answer as a suspect, or None unless it is short and, for a stored page, replaces much of its text."""
    if not before and len(after) > LONGEST_WORDED:
        return None
    old, new = _lines(before), _lines(after)
    lost, gained = _size(old - new), _size(new - old)
    has_shrunk, has_lost_most = lost > 2 * gained, 2 * lost > _size(old)
    # Within a site's template, an article may be the smaller part of its page.
    has_lost_much = has_lost_most or (has_shrunk and lost > min(_size(old) / 4, LONGEST_WORDED / 3))
    if old and (gained > LONGEST_NOTICE or not has_lost_much):
        return None
    is_short = gained <= LONGEST_WORDED
    is_stub = bool(old and not new) or (0 < gained <= LONGEST_STUB < lost and lost > 4 * _size(new))
    is_worded = is_stub or (is_short and bool(_wording().search("\n".join(new - old).lower())))
    is_login = is_short and asks_for_password and (not old or (has_shrunk and has_lost_most))
    return Suspect(old, new, is_worded, is_login, lost_links and has_shrunk)


def find_notices(suspects: Sequence[Suspect], *, site_answers: bool) -> list[bool]:
    """Which suspects of one host are notices. `site_answers` is whether any other page there answered as usual."""
    was_on = Counter(line for suspect in suspects for line in suspect.before)
    is_on = Counter(line for suspect in suspects for line in suspect.after)

    def lost_its_own(suspect: Suspect) -> bool:
        own_lost = _size(line for line in suspect.before - suspect.after if was_on[line] == 1)
        own_left = _size(line for line in suspect.after if is_on[line] == 1)
        return 4 * own_left < own_lost and 2 * own_left <= _size(suspect.after)

    emptied = list(map(lost_its_own, suspects))
    are_many = sum(emptied) >= (MANY if site_answers else MANY - 1)
    replaced = [
        bool(suspect.before)
        and (suspect.says_so or (is_emptied and are_many) or (suspect.is_dead_end and not site_answers))
        for suspect, is_emptied in zip(suspects, emptied, strict=True)
    ]
    # On a site that answers, new pages that ask for a password are only its login pages.
    known = {suspect.after for suspect, is_notice in zip(suspects, replaced, strict=True) if is_notice}
    copies = Counter(suspect.after for suspect in suspects if (suspect.is_worded if site_answers else suspect.says_so))
    return [
        is_notice
        or (not suspect.before and (suspect.after in known or copies[suspect.after] >= (MANY if site_answers else 1)))
        for suspect, is_notice in zip(suspects, replaced, strict=True)
    ]


def _lines(text: str) -> Lines:
    steady = _ASCII_WORD.sub(lambda word: "" if _VARYING.search(word[0]) else word[0], text)
    return frozenset(filter(None, map(str.strip, steady.split("\n"))))


def _size(lines: Iterable[str]) -> int:
    return sum(map(len, lines))


@cache
def _wording() -> re.Pattern[str]:
    rows = fact_rows("notice_wording", Path(__file__).parents[1] / "data")
    return re.compile("|".join(wording for *_, wording in rows), re.MULTILINE)
