"""Near matches: the same name in another order, romanisation or alphabet, or with a slip of the finger."""

import re
from collections.abc import Sequence
from functools import cached_property
from string import ascii_lowercase, digits

from yinyi.text.folding import latin_form

_SAME_LETTERS = str.maketrans("qcgwyjz", "kkkviis")
_SAME_SOUNDS = (
    ("ph", "f"),
    ("(?<=[aeou])[iy](?=e)", ""),
    ("(?<=[dtkgb])h", ""),
    ("s?ch", "sh"),
    ("t[sz]", "s"),
    ("eo|oo", "u"),
    ("ee", "i"),
    ("ou|oh(?![aeiou])", "o"),
    ("x", "ks"),
)
_LETTERS_FOR_EACH_SLIP = 5
_MOST_SLIPS = 2


def sound_keys(forms: Sequence[str]) -> list[str]:
    """For each `latin_form`, letters that its other romanisations share: Qadhafi and Gaddafi are both kadafi."""
    text = "\n".join(forms)
    for pattern, letters in _SAME_SOUNDS:
        text = re.sub(pattern, letters, text)
    return re.sub(r"([a-z])(?=\1)", "", text.translate(_SAME_LETTERS)).split("\n") if text else [""] * len(forms)


def first_letters(name: str) -> set[str]:
    """The letters that a name may start with, in any romanisation and order."""
    firsts = {latin_form(each)[:1].translate(_SAME_LETTERS) for each in (name, *reorderings(name))}
    return {letter for letter in ascii_lowercase + digits if letter.translate(_SAME_LETTERS) in firsts}


def reorderings(name: str) -> list[str]:
    """A name with its first or last word at the other end: Putin, Vladimir as Vladimir Putin."""
    surname, comma, given = name.partition(",")
    if comma:
        return [f"{given.strip()} {surname}"]
    words = name.split()
    return list(dict.fromkeys(" ".join(words[at:] + words[:at]) for at in (1, -1) if len(words) > 1))


class NearNames:
    """Finds, among some folded Latin names, those that sound like a name or nearly so."""

    def __init__(self, forms: Sequence[str]) -> None:
        self._forms, self._keys = forms, sound_keys(forms)

    def sounding_like(self, name: str) -> str | None:
        return self._by_key.get(sound_keys([latin_form(name)])[0])

    def distances(self, name: str) -> dict[str, tuple[int, int]]:
        """The forms within a slip or two of the name in any order, with their distances in sound and in letters."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        distances: dict[str, tuple[int, int]] = {}
        forms = [latin_form(each) for each in (name, *reorderings(name))]
        for form, key in zip(forms, sound_keys(forms), strict=True):
            slips = min(len(key) // _LETTERS_FOR_EACH_SLIP, _MOST_SLIPS)
            for _, distance, row in extract(key, self._keys, scorer=OSA.distance, score_cutoff=slips, limit=50):
                found = int(distance), OSA.distance(form, self._forms[row])
                distances[self._forms[row]] = min(found, distances.get(self._forms[row], found))
        return distances

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return dict(zip(self._keys, self._forms, strict=True))
