"""Finding the spellings in a text that a house style does not want."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from yinyi.db.engine.bulk import among
from yinyi.db.schema import entries
from yinyi.lexicons.entry import DEPRECATED, TRUSTED, VERIFIED, Entry, read_entries, select_entries
from yinyi.lexicons.style.flags import Doubt, Flag, flags_in
from yinyi.lexicons.style.rules import Rule, style_rules
from yinyi.text.characters import LATIN_RANGES, NAME_DOT, NAME_DOTS, is_han
from yinyi.text.folding import fold_script, latin_form, native_form
from yinyi.text.tracing import Traced

if TYPE_CHECKING:
    from yinyi.established.matcher import Matcher

_REACH = 5
"""How far beyond a spelling a longer name that contains it is looked for."""
_GLOSS = re.compile(r"[」』”\"]?\s*[(（]([^()（）]{1,100})[)）]")
_LATIN_WORD = re.compile(f"[{LATIN_RANGES}]+")
_LONGEST_LATIN_NAME = 6
_REMEMBERED = 1000
_NAME_DOTS = str.maketrans(dict.fromkeys(NAME_DOTS, NAME_DOT))


class HouseStyle:
    """The preferred and deprecated spellings of a lexicon, ready to check texts against."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.rules: dict[str, defaultdict[str, list[Rule]]] = {"latin": defaultdict(list), "native": defaultdict(list)}
        for rule in style_rules(connection):
            key = rule.entry.latin_form if rule.side == "latin" else _searchable(rule.entry.native)
            self.rules[rule.side][key].append(rule)
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for key in self.rules["native"]:
            self._lengths[key[0]].add(len(key))
        self._firsts = re.compile(f"[{re.escape(''.join(self._lengths))}]" if self._lengths else "(?!)")
        self._matched = "", set[tuple[int, int]]()
        self._entries: dict[frozenset[str], list[Entry]] = {}

    def check(self, text: str) -> list[Flag]:
        return flags_in(Traced(text), self.doubts(text))

    def doubts(self, text: str) -> list[Doubt]:
        """Where a text breaks the rules: by line, and in a line the first and then the longest."""
        lines = list(re.finditer(r"[^\r\n]+", text)) if any(self.rules.values()) else []
        latin_names = [list(_latin_names(line[0])) for line in lines]
        reading = _Reading(_searchable(text), {form for names in latin_names for form, _, _ in names}, {})
        doubts = []
        for line, names in zip(lines, latin_names, strict=True):
            hits = [*self._latin_hits(line[0], names), *self._native_hits(line[0], reading)]
            for start, end, rule in sorted(hits, key=lambda hit: (hit[0], -hit[1])):
                name = rule.person or (rule.entry.native if rule.side == "latin" else rule.entry.latin)
                doubts.append(Doubt(line.start() + start, line.start() + end, rule.better, name, rule.reason))
        return doubts

    def _latin_hits(self, line: str, names: list[tuple[str, int, int]]) -> Iterator[tuple[int, int, Rule]]:
        for form, start, end in names:
            if form in self.rules["latin"] and line[start].isupper():
                yield start, end, self.rules["latin"][form][0]

    def _native_hits(self, line: str, reading: "_Reading") -> Iterator[tuple[int, int, Rule]]:
        folded = _searchable(line)
        for first in self._firsts.finditer(folded):
            start = first.start()
            for end in (start + length for length in self._lengths[first[0]] if start + length <= len(line)):
                if not (rules := self.rules["native"].get(key := folded[start:end])):
                    continue
                if (gloss := _GLOSS.match(line, end)) and (names := {name[0] for name in _latin_names(gloss[1])}):
                    reading.glosses[key] = names
                rule = self._ruling([each for each in rules if each.covers(line[start:end])], key, reading)
                if rule and not self._inside_another_name(line, start, end, rule):
                    is_word = gloss or len(key) == 1 or not is_han(key) or (start, end) in self._words(line)
                    yield from [(start, end, rule)] if is_word else ()

    def _words(self, line: str) -> set[tuple[int, int]]:
        """Where the spellings stand as words: 布什 does not in 宣布什麼."""
        if self._matched[0] is not line:
            found = _matcher(tuple(self.rules["native"])).find([line])
            self._matched = line, set(zip(found.start.tolist(), found.end.tolist(), strict=True))
        return self._matched[1]

    def _ruling(self, rules: list[Rule], key: str, reading: "_Reading") -> Rule | None:
        """The rule that an occurrence breaks. A person's own rules go before those of the name."""
        gloss = reading.glosses.get(key)
        named = gloss if gloss and not any(gloss == {rule.entry.latin_form} for rule in rules) else reading.names
        personal = [
            rule for rule in rules if rule.person and rule.is_about(named, "" if named is gloss else reading.text)
        ]
        if personal:
            return personal[0] if all(rule.reason for rule in personal) else None
        for rule in (rule for rule in rules if not rule.person):
            if rule.entry.latin_form in named:
                return rule
            # With no Latin name to go by, a spelling is left alone if it is short, or is as likely to be another name.
            others = self._spelt({rule.entry.native_form})
            if len(key) > 1 and not any(_excuses(other, rule, named) for other in others):
                return rule
        return None

    def _inside_another_name(self, line: str, start: int, end: int, rule: Rule) -> bool:
        """The 萊斯 of 普萊斯 (Price) is not Rice, but the 蒲亭 of 弗拉迪米爾·蒲亭 is Putin."""
        if line[start:end].islower() or line[start:end].istitle():  # A script with capitals also has spaces.
            return line[start - 1 : start].isalpha()
        lefts, rights = range(max(start - _REACH, 0), start + 1), range(end, min(end + _REACH, len(line)) + 1)
        forms = {native_form(line[left:right]) for left in lefts for right in rights} - {rule.entry.native_form}
        own = rule.entry.latin_form
        longer = [entry for entry in self._spelt(forms) if entry.latin_form != own or entry.status == VERIFIED]
        return any(entry.latin_form == own or own not in map(latin_form, entry.latin.split()) for entry in longer)

    def _spelt(self, forms: set[str]) -> list[Entry]:
        """The trusted entries with these native forms."""
        if (key := frozenset(forms)) not in self._entries:
            if len(self._entries) > _REMEMBERED:
                self._entries.clear()
            wanted = select_entries(among(self.connection, entries.c.native_form, forms))
            self._entries[key] = read_entries(self.connection, wanted.where(entries.c.status.in_(TRUSTED)))
        return self._entries[key]


@dataclass(frozen=True, slots=True)
class _Reading:
    """What is known of the text that is being checked."""

    text: str
    names: set[str]
    """The form of every run of Latin words."""
    glosses: dict[str, set[str]]
    """For a spelling, the Latin name in the brackets that last followed it."""


@lru_cache(2)
def _matcher(spellings: tuple[str, ...]) -> "Matcher":
    from yinyi.established.matcher import Matcher

    return Matcher(spellings)


def _excuses(other: Entry, rule: Rule, named: set[str]) -> bool:
    """Whether a spelling may be meant for another name. Donald Trump is no other name than Trump."""
    fuller = ((other, rule.entry), (rule.entry, other))
    is_same = any(short.latin_form in (full.latin_form, *map(latin_form, full.latin.split())) for full, short in fuller)
    if is_same or other.usage == DEPRECATED:
        return False
    return other.latin_form in named or other.status == VERIFIED or other.count > max(rule.entry.count, 2)


def _searchable(text: str) -> str:
    """Folded, at the same length."""
    return fold_script(text).translate(_NAME_DOTS)


def _latin_names(line: str) -> Iterator[tuple[str, int, int]]:
    """The form, start and end of every short run of Latin words."""
    words = list(_LATIN_WORD.finditer(line))
    for first, word in enumerate(words):
        form, end = "", word.start()
        for following in words[first : first + _LONGEST_LATIN_NAME]:
            if line[end : following.start()].strip(" -'’."):
                break
            form, end = form + latin_form(following[0]), following.end()
            yield form, word.start(), end
