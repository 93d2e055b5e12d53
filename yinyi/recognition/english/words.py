"""What an English word is by itself: ordinary, a title, a given name, or the name of some bearers."""

import re

from yinyi.established.name import Name
from yinyi.recognition.known import TYPES, known_names, word_lists
from yinyi.text.english import ordinary_words

_POSSESSIVE = re.compile(r"(?:['’](?:s|S|ll|d|ve|re|m)?)$")
_KNOWN, _WELL_KNOWN = 8, 20
"""The fame that a name needs if it is made of ordinary words, and if it is only one."""


def bare(word: str) -> str:
    return _POSSESSIVE.sub("", word)


def is_a(kind: str, word: str) -> bool:
    """Whether a word is in one of the lists of `english_words.tsv`."""
    words, word = word_lists("english")[kind], bare(word).replace(".", "")
    if kind == "no names" and word.removesuffix("s").isupper():
        return word.upper() in words or word.removesuffix("s") in words or word.lower() in words
    return word.lower() in words or (kind == "peoples" and word.lower().removesuffix("s") in words)


def is_ordinary(word: str) -> bool:
    """Whether a word is one of the language, whatever else it is. US and WHO are not."""
    word = bare(word)
    parts = word.lower().split("-")
    return not (word.isupper() and 1 < len(word) <= 4) and all(part in ordinary_words() for part in parts)


def is_common(word: str) -> bool:
    return is_ordinary(word) and all(ordinary_words()[part] == "common" for part in bare(word).lower().split("-"))


def is_given_name(word: str) -> bool:
    return word.lower() in word_lists("english")["given names"] or (not is_common(word) and is_personal(word))


def is_usual_given_name(given_name: str) -> bool:
    bearers = known_names().by_latin(given_name)
    return is_a("given names", given_name) or any(name.is_word and name.fame >= _WELL_KNOWN for name in bearers[:1])


def is_personal(word: str) -> bool:
    return any(name.is_word for name in known_names().by_latin(bare(word)))


def bearers_of(text: str) -> list[Name]:
    """Those whose name is written so, or nearly: Flo Rida is not Florida, and a film is no bearer."""
    words = text.split()
    if len(words) > 1 and is_a("function words", words[0]) and is_a("function words", words[-1]):
        return []
    least = 0 if not all(map(is_ordinary, words)) else _KNOWN if len(words) > 1 else _WELL_KNOWN
    return [
        name
        for name in known_names().bearers(text)
        if (name.type in TYPES or name.type is None) and name.fame >= least and name.spellings()
        if any(abs(len(each.replace("-", " ").split()) - len(text.replace("-", " ").split())) < 1 + (len(words) > 1)
               for each in (name.latin.removeprefix("The "), *name.aliases))
    ]  # fmt: skip
