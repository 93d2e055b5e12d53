"""Whether a run of Latin letters is spelt out (FBI) or said as a word (NASA), and the parts of mixed forms (OpenAI)."""

import re

from yinyi.korean.tables import readings, word_list

_ONSET = "(?:[bcdfghjklmnpqrstvwxyz]|[bcfgkps]l|[bcdfgkpt]r|[cpstwk]h|s[ckmnptw]|[dt]w|s[cpt]r|thr|chr|sch|qu|kn|wr)"
_CODA = (
    "(?:[bcdfgklmnprstvwxzh]|ck|[cst]h|ll|ss|ff|tt|[lr][bdfgkmnpt]|m[bp]|n[cdgkt]|[cfps]t|s[kp]|ght|[nrt]ch|[nr]th)s?"
)
_NUCLEUS = "(?:[aeiou]|(?<=.)y|ae|ai|au|ay|ea|ee|ei|eo|eu|ey|ia|ie|io|oa|oe|oi|oo|ou|oy|ua|ue|ui)"
_SAYABLE = re.compile(f"(?:{_ONSET}?{_NUCLEUS}(?:{_CODA})?(?:(?![aeiou])|(?<![aeiou])))+")
_SHORT_FORM = re.compile("[^aeiouA-Z][aeiou][^aeiouA-Z]")
"""A clipped word, such as vec or seq."""
_LONGEST_TESTED = 8
_PART = re.compile("(?:Mc|Mac)?[A-Z][a-z']{2,}|[A-Z]+s?(?![a-z])|[A-Z]+(?=[A-Z][a-z]{2})|[A-Z]?[a-z']+|[A-Z]")


def spell_out(letters: str) -> str:
    names = readings("letters")
    return "".join(names.get(letter, "") for letter in letters.upper())


def parts_of(word: str) -> list[str]:
    """A word cut where its case changes, unless it is said as one word all the same (YouTube, NeurIPS)."""
    parts = _PART.findall(word)
    if len(parts) == 2 and len(parts[0]) > 2 and not parts[0].isupper():
        head, tail = parts
        if _is_listed(word) or (len(tail) > 2 and tail.isupper() and not _is_listed(head) and is_sayable(tail)):
            return [word.lower()]
    return parts


def is_spelt_out(word: str, among_words: bool = False) -> bool:
    """`among_words` says that the capitals stand beside other words in capitals, as in a title."""
    if word in word_list("said as words"):
        return False
    if len(word) == 1 or word in word_list("spelt out") or not re.search("[aeiouy]", word.lower()):
        return True
    if _is_listed(word):
        if _dictionary_spells_out(word):
            return True
        return word.isupper() and len(word) <= 3 and not among_words
    if _SHORT_FORM.fullmatch(word):
        return False
    if word.isupper() or word.islower():
        return len(word) <= 3 or (len(word) <= (6 if word.isupper() else 4) and not is_sayable(word))
    return len(word) <= 3 and not is_sayable(word)


def is_english(word: str) -> bool:
    """Whether it is an English word of some length, and no acronym."""
    return len(word) > 3 and _is_listed(word) and not _dictionary_spells_out(word.replace("'", ""))


def is_sayable(word: str) -> bool:
    """Whether the letters fall into English syllables."""
    return len(word) > _LONGEST_TESTED or _SAYABLE.fullmatch(word.lower()) is not None


def _is_listed(word: str) -> bool:
    # Letter-to-sound brings Numba, which text without Latin words should not wait for.
    from yinyi.phonology.english.letter_to_sound import is_listed

    return is_listed(word)


def _dictionary_spells_out(word: str) -> bool:
    from yinyi.phonology.english.letter_to_sound import pronounce

    said, *letters = pronounce([word, *word])
    names = [("EY",) if letter in "aA" else name for letter, name in zip(word, letters, strict=True)]
    return said == tuple(phoneme for name in names for phoneme in name)
