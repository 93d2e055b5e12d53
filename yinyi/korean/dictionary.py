"""The user's own readings, which come before every rule and model."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping

from yinyi.documents.tables.reader import read_table
from yinyi.errors import InputError
from yinyi.korean.normalise.forms import plain_forms
from yinyi.korean.reading import Change, Reading
from yinyi.korean.syllables import is_syllable

_COLUMN_NAMES = {
    "latin": ("word", "text", "term", "written", "spelling", "english", "en", "단어", "표기", "원어", "영어"),
    "native": ("reading", "hangul", "spoken", "pronunciation", "korean", "ko", "읽기", "발음", "한글", "한국어"),
}
_TOKEN = re.compile(r"[A-Za-z]+|\d+|\S")


class Dictionary:
    """A step that replaces the longest listed word or phrase at each place.

    An entry in lower case matches any case. One with capitals matches only as written, so IT leaves "it" alone.
    """

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries = {_tidy(written): _tidy(said) for written, said in entries.items() if written.strip()}
        lengths = defaultdict(set)
        for written in self.entries:
            lengths[_TOKEN.findall(written)[0].lower()].add(len(written))
        self.lengths = {token: sorted(each, reverse=True) for token, each in lengths.items()}
        """The lengths of the entries that start with each token, the greatest first."""

    def __call__(self, reading: Reading) -> Iterator[Change]:
        text, done = reading.text, 0
        for token in _TOKEN.finditer(text):
            start = token.start()
            if start < done or (start and is_syllable(text[start - 1]) and is_syllable(text[start])):
                continue
            for length in self.lengths.get(token[0].lower(), ()):
                found = text[start : start + length]
                said = self.entries.get(found) or self.entries.get(found.lower())
                if said and len(found) == length and not _cuts_token(text, start + length):
                    done = start + length
                    yield Change(start, done, said, "user's dictionary")
                    break


def read_dictionary(source: str) -> dict[str, str]:
    """A table of written forms and their readings in Hangul, with or without a header."""
    table = read_table(source, required=("latin", "native"), aliases=_COLUMN_NAMES, headerless=True)
    entries: dict[str, str] = {}
    for line, row in table.rows():
        written, said = _tidy(row["latin"]), _tidy(row["native"])
        place = f"{source}, line {line}"
        if not written or not any(map(is_syllable, said)):
            raise InputError(f"{place}: expected a word and then its reading in Hangul, not {written!r} and {said!r}")
        if entries.setdefault(written, said) != said:
            raise InputError(f"{place}: {written} is {said} here, but {entries[written]} on an earlier line")
    return entries


def _tidy(text: str) -> str:
    """An entry's text with the plain forms that the `forms` step gives the lines that it must match."""
    reading = Reading(text, " ".join(unicodedata.normalize("NFC", text).split()))
    return reading.after("forms", plain_forms(reading)).text


def _cuts_token(text: str, end: int) -> bool:
    pair = text[end - 1 : end + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())
