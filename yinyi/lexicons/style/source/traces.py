"""The traces that a name leaves in a translation, where it is not found as a name: any way to write enough of it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise, product
from typing import TYPE_CHECKING

from yinyi.established.name import Name
from yinyi.established.near import sound_keys
from yinyi.recognition.composition import chinese_layout
from yinyi.recognition.english.words import bare, is_a, is_ordinary
from yinyi.recognition.known import (
    ORGANISATION,
    PERSON,
    PLACE,
    generic_words,
    known_names,
    peoples,
    word_lists,
)
from yinyi.recognition.referent import Referent
from yinyi.text.characters import HAN_RUN, NAME_DOT, NAME_DOTS
from yinyi.text.folding import fold_script, latin_form
from yinyi.text.splitting import name_words

if TYPE_CHECKING:
    from yinyi.lexicons.entry import Entry

_CAPITALISED = re.compile(r"\b[A-Z][\w.]*")
_LATIN_WORD = re.compile(r"[A-Za-z][A-Za-z.&]+")
_JOINTS = re.compile(f"[{NAME_DOTS}-]")
_INITIALS = "中美俄英日欧朝韩台印乌法德伊以巴"
_KNOWN, _COUNTRY = 10, 55
_LONG_WORD, _MOST_NAMESAKES = 5, 5


class Traces:
    def __init__(self, entries: "Mapping[str, Sequence[Entry]]") -> None:
        self._entries = entries
        self.natives, self._latins = cache(self._known_natives), cache(self._known_latins)

    def are_in(self, text: str, name: Referent) -> bool:
        """Whether a passage in the other language has a known spelling of a name, or has it as it is."""
        if HAN_RUN.search(name.text):
            words = _CAPITALISED.findall(text)
            named = (peoples().get(word) or peoples().get(word.removesuffix("s"), word) for word in words)
            forms, letters = set(map(latin_form, (*words, *named))), latin_form(text)
            return any(each in forms or (len(each) >= _LONG_WORD and each in letters) for each in self._latins(name))
        plain, kept = _JOINTS.sub("", text), set(map(latin_form, _LATIN_WORD.findall(text)))
        is_kept = not kept.isdisjoint(map(latin_form, _terms(name) | telling_words(name)))
        return is_kept or name.text in text or any(each in plain for each in self.natives(name))

    def are_faintly_in(self, text: str, name: Referent) -> bool:
        """Whether a Chinese passage has a part of a name that translators put in many ways."""
        words = [bare(word) for word in name.text.split()]
        is_described = name.type == ORGANISATION or (len(words) > 1 and any(map(is_ordinary, words)))
        if name.type == PERSON or not is_described or HAN_RUN.search(name.text):
            return False
        made = (part for part in chinese_layout(name, "cn") if isinstance(part, str))
        return any(one + other in text for each in (*made, *self.natives(name)) for one, other in pairwise(each))

    def _known_natives(self, name: Referent) -> set[str]:
        terms = _terms(name) | (telling_words(name) if name.type == PLACE else set())
        bearers = [bearer for term in terms for bearer in known_names().by_latin(term)[:_MOST_NAMESAKES]]
        natives = set(_spellings([*bearers, *([name.bearer] if name.bearer else [])]))
        natives |= {word for each in self._of_lexicon(terms) for word in _ends(fold_script(each.native))}
        is_country = name.bearer and name.type != PERSON and name.bearer.fame >= _COUNTRY
        return natives | _by_initial(natives) if is_country else natives

    def _known_latins(self, name: Referent) -> set[str]:
        terms = _terms(name) | set(name.parts[:1] if name.type == PLACE else ())
        bearers = [bearer for term in terms for bearer, _ in known_names().by_native(term)[:_MOST_NAMESAKES]]
        latins = [each for bearer in bearers for each in (bearer.latin.removeprefix("The "), *bearer.aliases)]
        latins += [each.latin for each in self._of_lexicon(terms)]
        latins += [capital for capital, country in _capitals() if country == fold_script(name.text)]
        # A gloss that is the name of someone else vouches for nothing.
        latins += [name.gloss] * (not is_misglossed(name))
        surnames = [word for each in latins for word in (each.split()[-1:] + each.split()[:1] * ("-" in each))]
        return {form for each in (*latins, *surnames * (name.type == PERSON)) if len(form := latin_form(each)) > 1}

    def _of_lexicon(self, terms: Iterable[str]) -> "Iterator[Entry]":
        return (each for term in terms for each in self._entries.get(term, ()) if each.status != "rejected")


def stands_for_its_country(name: Referent, english: str, chinese: str) -> bool:
    """Whether a capital means its government in one passage, which Chinese may then name by the country."""
    countries = {country for capital, country in _capitals() if capital == name.text}
    is_town = countries and re.search(rf"\b(?:[Ii]n|at|near|to|from|outside|capital,?) {name.text}\b", english)
    return not is_town and any(each in chinese for each in countries | _by_initial(countries))


def _by_initial(countries: Iterable[str]) -> set[str]:
    """美方 and 中美 name a country by one character."""
    initials = {each[0] for each in countries if each[0] in _INITIALS}
    return {*map("".join, product(initials, f"方军{_INITIALS}")), *map("".join, product(f"对{_INITIALS}", initials))}


def is_misglossed(name: Referent) -> bool:
    """Whether a known name stands before a gloss that is none of its own."""
    found = known_names().by_native(name.text)[:1] if name.gloss and not name.bearer else []
    known = [bearer for bearer, _ in found if bearer.fame >= _KNOWN and not bearer.is_word]
    return any(_word_sounds(name.gloss).isdisjoint(_word_sounds(*bearer.aliases, bearer.latin)) for bearer in known)


def _word_sounds(*latins: str) -> set[str]:
    return set(sound_keys([latin_form(word) for latin in latins for word in name_words(latin)]))


def telling_words(name: Referent) -> set[str]:
    """The words of an English name that are its own, and no generic or ordinary ones."""
    words = {bare(word) for word in name_words(name.text) if len(word) > 1}
    if name.type == PERSON:
        return words - generic_words().keys()
    return {each for each in words - generic_words().keys() if not is_ordinary(each) and not is_a("peoples", each)}


def _terms(name: Referent) -> set[str]:
    terms = {name.text, name.text.removesuffix("s"), *(each.text for each in name.occurrences)}
    return terms | set(name_words(name.text)[-1:] if name.type == PERSON else ())


def _spellings(bearers: Iterable[Name]) -> Iterator[str]:
    return (each for bearer in bearers for form in bearer.forms for each in _ends(form.simplified))


def _ends(native: str) -> list[str]:
    """A spelling and its surname, without dots or a word such as 州. One character is too little to go by."""
    plain = (_JOINTS.sub("", each) for each in (native, native.rpartition(NAME_DOT)[2]))
    return [each[:-1] if len(each) > 2 and each[-1] in "州市省郡县岛" else each for each in plain if len(each) > 1]


@cache
def _capitals() -> list[list[str]]:
    return [each.split("=") for each in word_lists("chinese")["capitals"]]
