"""The names that some English texts spell in two ways: Zelensky beside Zelenskyy, or Kiev beside Kyiv."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from yinyi.established.near import sound_keys
from yinyi.lexicons.style.flags import TWO_SPELLINGS, Doubt
from yinyi.recognition.english.words import is_ordinary
from yinyi.recognition.known import known_names
from yinyi.recognition.referent import Referent
from yinyi.text.characters import LATIN_RANGES
from yinyi.text.folding import latin_form

_WORD = re.compile(f"[{LATIN_RANGES}]{{4,}}")
_LONG = 6
"""From this length on, names that are one letter apart are one name."""
_KNOWN = 10


def doubtful_latin_spellings(referents: Sequence[Sequence[Referent]]) -> list[list[Doubt]]:
    """For each text. The spelling to change is the unknown one, or else the rarer."""
    places, fellows = defaultdict(list), defaultdict[str, set[str]](set)
    for number, own in enumerate(referents):
        for start, _, written in (occurrence for referent in own for occurrence in referent.occurrences):
            for match in _WORD.finditer(written):
                if (word := match[0]).istitle() and not is_ordinary(word):
                    places[word].append((number, start + match.start(), start + match.end()))
                    fellows[word].update(set(written.split()) - {word})
    groups = defaultdict(set)
    for word, key in zip(places, sound_keys(list(map(latin_form, places))), strict=True):
        keys = [key[:at] + key[at + 1 :] for at in range(1, len(key))] if len(word) >= _LONG else []
        for each in (key, *keys, *(name.latin for name in known_names().by_latin(word)[:1])):
            groups[each].add(word)

    def standing(word: str) -> tuple[bool, int, int]:
        return _fame(word) > 0, len(places[word]), -places[word][0][0] * 10**9 - places[word][0][1]

    better: dict[str, str] = {}
    for word, other in (pair for group in groups.values() for pair in permutations(sorted(group), 2)):
        are_two = fellows[word] and fellows[other] and not fellows[word] & fellows[other]
        is_near = not {each[0] for each in places[word]}.isdisjoint(each[0] for each in places[other])
        if standing(other) > standing(better.get(word, word)) and not are_two and _are_one(word, other, is_near):
            better[word] = other
    doubts: list[list[Doubt]] = [[] for _ in referents]
    for word, other in better.items():
        natives = [form.simplified for name in known_names().by_latin(other)[:1] for form in name.spellings()[:1]]
        for number, start, end in places[word]:
            doubts[number].append(Doubt(start, end, other, "".join(natives), TWO_SPELLINGS))
    return doubts


def _fame(word: str) -> int:
    return max((name.fame for name in known_names().by_latin(word)), default=0)


def _are_one(word: str, other: str, is_in_one_text: bool) -> bool:
    """Not a plural or a people, and not two names that are each known, unless as one bearer."""
    from rapidfuzz.distance import OSA

    short, long = sorted((word, other), key=len)
    if long.removeprefix(short) in ("s", "es", "n", "an", "a", "i") or OSA.distance(word, other) > 2:
        return False
    bearers = [known_names().by_latin(each)[:1] for each in (word, other)]
    if all(bearers) and bearers[0] == bearers[1]:
        return True
    keys = sound_keys([latin_form(word), latin_form(other)])
    if keys[0] == keys[1]:
        return is_in_one_text or (len(short) >= _LONG and _fame(other) >= _KNOWN)
    return (
        OSA.distance(word, other) == 1
        and _fame(word) < _KNOWN
        and (is_in_one_text or (not _fame(word) and _fame(other) >= _KNOWN))
    )
