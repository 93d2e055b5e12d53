"""The names that a reader of news knows: the established ones, and before them the short names of well-known bodies."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from yinyi.established.name import REGIONS, WHOLE, Form, Name
from yinyi.established.table import EstablishedNames, established_names
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script, native_form, to_traditional

FACTS = Path(__file__).with_name("data")
PERSON, PLACE, ORGANISATION = TYPES = ("person", "place", "organisation")
NEWS = "general knowledge"
"""The source of the forms in `news_names.tsv`."""
_NEWS_FAME, _NEWS_CLAIM = 90, 60
_REMEMBERED = 1 << 15


class NewsNames(EstablishedNames):
    def __init__(self) -> None:
        super().__init__([])
        self._files = established_names()._files
        self.cues: dict[Name, frozenset[str]] = {}
        """The words of a text that tell a name from its namesakes."""
        self._by_latin: defaultdict[str, list[Name]] = defaultdict(list)
        self._by_native: defaultdict[str, list[tuple[Name, Form]]] = defaultdict(list)
        for latins, kind, *cells in fact_rows("news_names", FACTS):
            latin, *aliases = latins.split("|")
            name = Name(latin, kind, _NEWS_FAME, False, "", tuple(aliases), tuple(_forms(cells[: len(REGIONS)])))
            self.cues[name] = frozenset(" ".join(cells[len(REGIONS) :]).split())
            for each in (latin, *aliases):
                self._by_latin[each].append(name)
            for form in name.forms:
                self._by_native[form.simplified].append((name, form))
        self._latins, self._natives = (
            lru_cache(_REMEMBERED)(super().by_latin),
            lru_cache(_REMEMBERED)(super().by_native),
        )

    def by_latin(self, latin: str) -> list[Name]:
        plain = latin.replace(".", "").replace(",", "")
        return [*self._by_latin.get(plain, ()), *self._latins(plain if plain.isupper() else latin)]

    def by_native(self, native: str) -> list[tuple[Name, Form]]:
        return self._by_native.get(native_form(native)) or self._natives(native)

    def is_news_name(self, name: Name) -> bool:
        return name.forms[0].sources == (NEWS,) if name.forms else False

    @property
    def news_natives(self) -> Collection[str]:
        return self._by_native.keys()


class OneBearer(EstablishedNames):
    """The table as it holds for a name of one text, whose bearer the context has chosen."""

    def __init__(self, bearer: Name | None) -> None:
        super().__init__([])
        self._bearers = [bearer] if bearer else []

    def bearers(self, latin: str) -> list[Name]:
        return self._bearers

    def by_latin(self, latin: str) -> list[Name]:
        return known_names().by_latin(latin)

    def by_native(self, native: str) -> list[tuple[Name, Form]]:
        return [(name, form) for name in self._bearers if (form := name.form_of(native))]


class Generic(NamedTuple):
    """A word such as University or 大学."""

    type: str
    translation: str


@cache
def known_names() -> NewsNames:
    return NewsNames()


@cache
def generic_words() -> dict[str, Generic]:
    """By the word in either language."""
    words: dict[str, Generic] = {}
    for kind, english, chinese in fact_rows("generic_words", FACTS):
        for own, other in ((english, chinese), (chinese, english)):
            for word in own.split():
                words.setdefault(word, Generic(kind, other.partition(" ")[0]))
    return words


@cache
def modifier_words() -> dict[str, str]:
    """How each word of a body's name is translated, by the word in either language."""
    pairs = _pairs("modifier_words")
    return dict(pairs) | {chinese: english for english, chinese in reversed(pairs) if len(chinese) > 1}


@cache
def peoples() -> dict[str, str]:
    """The name that each word for a people or a party comes from: Wales for Welsh."""
    return dict(_pairs("peoples"))


def _pairs(table: str) -> list[tuple[str, str]]:
    entries = (entry.replace("_", " ").partition("=") for (line,) in fact_rows(table, FACTS) for entry in line.split())
    return [(left, right) for left, _, right in entries]


@cache
def word_lists(language: str) -> dict[str, frozenset[str]]:
    """The words of each kind, in `english` or `chinese`."""
    lists = defaultdict[str, list[str]](list)
    for kind, words in fact_rows(f"{language}_words", FACTS):
        lists[kind] += words.split()
    lists["peoples"] += map(str.lower, peoples())
    return {kind: frozenset(words) for kind, words in lists.items()}


def _forms(cells: list[str]) -> Iterable[Form]:
    """The forms of a row. In each region the first has twice the share of the second, and so on."""
    by_region: list[list[str]] = []
    for cell in [*cells, "", ""][: len(REGIONS)]:
        by_region.append(cell.split("|") if cell else by_region[-1])
    traditional = {fold_script(each): each for cell in cells[1:] for each in cell.split("|")}
    folded = [list(map(fold_script, spellings)) for spellings in by_region]
    for form in dict.fromkeys(each for spellings in folded for each in spellings):
        shares = tuple(0.5 ** each.index(form) / (2 - 0.5 ** (len(each) - 1)) if form in each else 0 for each in folded)
        written = traditional.get(form) or to_traditional(form)
        yield Form("zh", form, written, WHOLE, shares, (0,) * len(REGIONS), _NEWS_CLAIM, (NEWS,))
