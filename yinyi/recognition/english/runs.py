"""Cutting a run of capitalised English words into its names: US President Donald Trump has two."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from yinyi.recognition.english.words import (
    bare,
    bearers_of,
    is_a,
    is_common,
    is_given_name,
    is_ordinary,
    is_personal,
    is_usual_given_name,
)
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, TYPES, generic_words, known_names, word_lists

OTHER = "other"
_LONGEST = 8
"""Words, in a name that is looked up."""
_KNOWN, _FAMOUS = 8, 30
_COUNTRIES = ("US", "UK", "EU")

Words = tuple[str, ...]


class Piece(NamedTuple):
    """The words of a run from `first` to before `last`."""

    first: int
    last: int
    type: str | None
    """What its own words show it to be. `other` is for the names of events and things."""
    is_sure: bool
    """Whether it is a name even if the rest of the text says nothing for it."""


@lru_cache(1 << 15)
def pieces(words: Words, opens_sentence: bool) -> tuple[Piece, ...]:
    return tuple(_Run(words, opens_sentence).pieces())


@cache
def _heads() -> dict[str, str]:
    heads = {word: generic.type for word, generic in generic_words().items()}
    return heads | {word.title(): OTHER for word in word_lists("english")["other heads"]}


class _Run:
    def __init__(self, words: Words, opens_sentence: bool) -> None:
        self.words, self.opens_sentence = words, opens_sentence

    def pieces(self) -> Iterator[Piece]:
        at, is_titled = 0, False
        while at < len(self.words):
            word, end = self.words[at], self._phrase_end(at)
            known = self._known_end(at)
            if known > at + 1 and (known >= end or not (self._head(known, end) or self.words[known] == "of")):
                end = end if is_titled and known < end else known
                yield Piece(at, end, PERSON if is_titled and not self._head(at, end) else self._head(at, end), True)
            elif word.islower() or not word[0].isalpha() or self._is_filler(at, end, is_titled):
                end = at + 1
            elif (title := self._title_end(at)) > at:
                at, is_titled = title, title < len(self.words) and not self.words[title].islower()
                continue
            elif is_a("other openers", word) and end > at + 1:
                yield Piece(at + 1, end, OTHER, True)
            else:
                end = self._trimmed(at, end)
                yield self._piece(at, end, is_titled)
            at, is_titled = end, False

    def _text(self, first: int, last: int) -> str:
        return bare(" ".join(self.words[first:last]))

    def _known_end(self, first: int) -> int:
        """Where the longest known name of several words ends."""
        if first >= len(self.words) - 1 or self.words[first].islower() or self.words[first] == "The":
            return first
        is_title = is_a("honorifics", self.words[first])
        for last in range(min(first + _LONGEST, len(self.words)), first + 1, -1):
            final, text = self.words[last - 1], self._text(first, last)
            bearers = bearers_of(text) if final[0].isalpha() and not final.islower() and final != "I" else []
            is_office = (is_a("honorifics", final) or is_a("peoples", final)) and self._is_office(first, last)
            types = (PLACE, ORGANISATION) if is_title else TYPES
            is_known = any(
                each.type in types or (each.fame >= _KNOWN and not (each.type or is_title)) for each in bearers
            )
            if is_known and not is_office and not self._splits(text):
                return last
        return first

    def _is_office(self, first: int, last: int) -> bool:
        words = self.words[first:last]
        is_plain = all(is_a("offices", each) or is_ordinary(each) or is_a("peoples", each) for each in words)
        return (is_plain and not is_given_name(words[0]) and "Democrats" not in words) or "of" in words

    def _splits(self, text: str) -> bool:
        """US Senate is two names, each well known."""
        country, _, rest = text.partition(" ")
        is_country = country.replace(".", "") in _COUNTRIES or is_a("peoples", country)
        return is_country and any(map(known_names().is_news_name, known_names().by_latin(rest)))

    def _phrase_end(self, first: int) -> int:
        """Where the words end that may be one name: at a title, a possessive, or a link that joins two names."""
        words, end = self.words, first + 1
        while end < len(words):
            before, word = words[end - 1], words[end]
            if bare(before) != before and not (is_ordinary(before) and self._head(end, self._phrase_end(end))):
                break
            if before.endswith(".") and len(word.rstrip(".")) > 1 and is_a("function words", word):
                break  # An abbreviation has ended the sentence.
            if word.islower() or word == "&":
                following = next(
                    (at for at in range(end, len(words)) if words[at][0].isalpha() and not words[at].islower()),
                    len(words),
                )
                if following == len(words) or not self._links(first, end, following):
                    break
                end = following
            elif (self._title_end(end) > end and not self._is_surname(first, end)) or (
                is_a("no names", word) and not self._is_surname(first, end) and not self._is_inside(end)
            ):
                break
            end += 1
        return end

    def _is_inside(self, at: int) -> bool:
        return any(_heads().get(bare(word)) for word in self.words[at + 1 : at + 3])

    def _is_surname(self, first: int, at: int) -> bool:
        """Whether a word that is mostly something else ends a person's name, as in Stephen King and Theresa May."""
        is_last = at + 1 == len(self.words) or not self.words[at + 1][0].isupper()
        is_surname = is_a("surnames", self.words[at]) or self.words[at].rstrip(".") in ("Jr", "Sr", "II", "III", "IV")
        return is_last and is_surname and is_given_name(self.words[first])

    def _links(self, first: int, at: int, following: int) -> bool:
        link, before, after = self.words[at], self.words[at - 1], self.words[following]
        if is_a("particles", link) or link in ("&", "upon"):
            return link != "do" or not is_ordinary(before)
        if link in ("of", "for", "on"):
            is_body = _heads().get(before) in ((ORGANISATION, PLACE) if link == "of" else (ORGANISATION,))
            return is_body and not is_a("no names", after) and (link != "on" or is_ordinary(after))
        if link != "and" or following > at + 1 or _heads().get(before) or self._title_end(following) > following:
            return False
        if {"of", "for", "on"} & set(self.words[first:at]):
            return is_common(before) and is_common(after)
        end = self._phrase_end(following)
        is_body = end > following + 1 and _heads().get(bare(self.words[end - 1])) == ORGANISATION
        is_alike = is_common(before) == is_common(after) and not before.isupper()
        return is_body and at == first + 1 and is_alike and self._known_end(following) < end

    def _title_end(self, first: int) -> int:
        """Where the name of an office ends that starts here, such as Foreign Secretary or Secretary of State."""
        words, end = self.words, first
        while end < len(words) - 1 and is_a("offices", words[end]) and words[end][0].isupper():
            end += 1
        while end >= first and not is_a(
            "honorifics", words[end].removesuffix("-elect").removesuffix("s" * (len(words[end]) > 4))
        ):
            end -= 1
        if end < first:
            return first
        end += 1
        if end < len(words) and _heads().get(bare(words[end])) and not is_a("surnames", words[end]):
            return first  # Justice Department
        while end + 1 < len(words) and words[end] in ("of", "for") and is_common(words[end + 1]):
            end += 2
            while end < len(words) and is_common(words[end]) and not is_given_name(words[end]):
                end += 1
        return end

    def _head(self, first: int, last: int) -> str | None:
        """The type that a generic word gives to a name."""
        words = [bare(word) for word in self.words[first:last]]
        if words and is_a("legal suffixes", words[-1]) and len(words) > 1:
            return ORGANISATION
        link = next((at for at, word in enumerate(words) if word in ("of", "for", "on")), len(words))
        opener = words[0] if len(words) > 1 and words[0] in ("Mount", "Lake", "Loch", "River", "Cape", "Port") else ""
        return _heads().get(words[link - 1]) or _heads().get(opener) if words else None

    def _is_filler(self, first: int, last: int, is_titled: bool) -> bool:
        """Whether a capitalised word is no part of the name that it stands before."""
        word, is_alone = self.words[first], last == first + 1
        if is_titled and is_a("surnames", word):
            return False
        if is_a("function words", word) and not (word.isupper() and len(word) > 1 and bearers_of(word)):
            return not (len(word) == 2 and word.endswith(".") and not is_alone)
        is_in_body = not is_alone and self._head(first, last) is not None
        if is_a("no names", word):
            return is_alone or not (is_in_body or word.rstrip(".") in ("St", "Mt") or is_a("given names", word))
        if is_a("peoples", word):
            is_known = self._known_end(first + 1) >= last or bool(bearers_of(self._text(first + 1, last)))
            return not is_in_body or (is_known and last > first + 2) if not is_alone else True
        if is_a("directions", word) and not is_titled:
            return is_alone or (is_a("peoples", self.words[first + 1]) and not is_in_body)
        if first == 0 and self.opens_sentence and not is_alone and self._title_end(first) == first:
            is_verb = word.endswith(("ing", "ed", "ly")) and not is_personal(word)
            is_rest_a_name = self._known_end(1) >= last or not (is_in_body or is_given_name(word))
            return is_verb or (is_ordinary(word) and is_rest_a_name and not is_given_name(word))
        return False

    def _trimmed(self, first: int, last: int) -> int:
        """Where a phrase ends if it starts or ends with a known name of another kind: Tesla Elon Musk."""
        if last == first + 1:
            return last
        word, final = self.words[first], bare(self.words[last - 1])
        is_country, head = word.replace(".", "") in _COUNTRIES, self._head(first, last)
        is_famous = any(each.type != PERSON and each.fame >= _FAMOUS for each in bearers_of(bare(word))[:1])
        if is_country and (head not in (PLACE, ORGANISATION) or last > first + 2 or self._known_end(first + 1) >= last):
            return first + 1
        # Toyota UK and the Denver Broncos are one name each.
        is_one = head in (PLACE, ORGANISATION) or (last == first + 2 and (final in _COUNTRIES or final.endswith("s")))
        if is_famous and not (is_country or is_one or is_given_name(word) or is_common(word)):
            return first + 1
        for at in range(first + 1, last - 1):
            is_after_body = self._head(first, at) in (PLACE, ORGANISATION) and at > first + 1
            if not self._head(first, last) and (is_after_body or (self._known_end(at) == last and at > first + 1)):
                return at
        return last

    def _piece(self, first: int, last: int, is_titled: bool) -> Piece:
        words, head = self.words[first:last], self._head(first, last)
        opens = first == 0 and self.opens_sentence
        if is_titled and (not head or is_a("surnames", words[-1])):
            return Piece(first, last, PERSON, not all(map(is_common, words)) or all(map(is_personal, words)))
        if len(words) == 1:
            return Piece(first, last, None, not opens and not is_ordinary(words[0]))
        if is_given_name(words[0]) and (
            not head or (len(words) == 2 and is_a("surnames", words[-1]) and is_usual_given_name(words[0]))
        ):
            return Piece(first, last, PERSON, True)
        if bare(words[-1]) in _COUNTRIES:
            return Piece(first, last, ORGANISATION, True)
        if head:
            return Piece(first, last, head, True)
        return Piece(first, last, ORGANISATION if all(map(is_ordinary, words)) else None, True)
