"""How near two Chinese spellings are: a slip apart, or one a part of the other."""

from collections.abc import Sequence

from yinyi.recognition.chinese.slips import ALIKE, HALF_ALIKE, SAME_SOUND, differences, sound_key
from yinyi.recognition.chinese.words import is_by_sound
from yinyi.recognition.known import generic_words


def nearness(one: str, other: str) -> int:
    """The `likeness` of what tells two spellings apart, or 0 if that is more than a slip."""
    if one[-1] != other[-1] and has_generic(one, other):
        return SAME_SOUND * (len(one) == len(other) and differences(one, other) == [SAME_SOUND])
    if len(one) != len(other):
        short, long = sorted((one, other), key=len)
        # One more character at an edge is as a rule the next word's.
        is_inside = short not in long or (long.startswith(short) and long[-1] in "尔斯夫")
        return HALF_ALIKE * (len(short) > 2 and is_inside and short in _deletions(long) and is_by_sound(long))
    slips = differences(one, other)
    if len(slips) == 1:
        return max(slips[0], HALF_ALIKE * (len(one) > 3 and is_by_sound(one) and is_by_sound(other)))
    return min(slips, default=0) if len(slips) == 2 and len(one) > 2 and min(slips) >= ALIKE else 0


def likeness_keys(form: str) -> list[str | bytes]:
    return [sound_key(form), *_deletions(form)]


def _deletions(form: str) -> set[str]:
    """A spelling, and what is left of it without any one character. Spellings a slip apart share one of these."""
    return {form, *(form[:at] + form[at + 1 :] for at in range(len(form)))}


def near_forms(form: str, forms: Sequence[str]) -> list[str]:
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import extract

    near = extract(form, forms, scorer=Levenshtein.distance, score_cutoff=1 + (len(form) > 3), limit=None)
    return [each for each, _, _ in near if nearness(form, each)]


def has_generic(*forms: str) -> bool:
    return any(form[-1] in generic_words() for form in forms)


def is_part(one: str, other: str) -> bool:
    """Whether a spelling is the other with a generic word, or two words: 漢堡 and 漢堡市."""
    short, long = sorted((one, other), key=len)
    return (
        len(short) < len(long)
        and short in long
        and (len(long) > len(short) + 1 or long[-1] in generic_words() or len(short) < 3)
    )
