"""Stage `spoken`: Hangul as it is pronounced."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from yinyi.korean.boundaries import between_words, may_end_stem, within_word
from yinyi.korean.morphology import REMEMBERED_WORDS
from yinyi.korean.reading import Change, Reading
from yinyi.korean.sound_rules import Boundary, junction, spoken_vowel
from yinyi.korean.syllables import NO_CODA, PLAIN, join, split

LONGEST_WORD = 40
"""Text without spaces is cut into pieces of this many syllables, which bounds the analyser's work."""
_WORD = re.compile(f"[가-힣]{{1,{LONGEST_WORD}}}")
_CLOSING_MARKS = re.compile(r"""['"’”)\]》〉」』>]{1,3}""")


class _Word(NamedTuple):
    """A word with the rules applied inside it. Its first onset and last coda are still as written."""

    said: str
    rules: tuple[str, ...]
    needs_context: bool


def pronounce_line(reading: Reading) -> Iterator[Change]:
    """One change for each word that is not said as it is spelt."""
    text = reading.text
    matches = list(_WORD.finditer(text))
    words = ["", *(match[0] for match in matches), ""]
    seams = set(reading.seams())
    rewritten = [match.end() in seams or match.end() + 1 in seams for match in matches]
    onset = ""
    carried: tuple[str, ...] = ()
    for index, match in enumerate(matches):
        before, word, after = words[index : index + 3]
        said, rules, needs_context = _alone(word)
        if needs_context:
            said, rules, _ = _in_context(word, before, after)
        if onset and onset != split(said[0]).onset:
            said, rules = join(onset, *split(said[0])[1:]) + said[1:], carried + rules
        onset, carried = "", ()
        if split(word[-1]).coda != NO_CODA or after == "점":
            gap = text[match.end() : matches[index + 1].start()] if after else "."
            if gap == " ":
                boundary = between_words(word, after, (rewritten[index], rewritten[index + 1]))
            else:
                boundary = _across_marks(word, gap, after)
            following = "" if boundary is Boundary.PAUSE else after[0]
            coda, next_onset, carried = junction(word[-1], following, boundary)
            onset = next_onset if following else ""
            if coda != split(said[-1]).coda:
                said, rules = said[:-1] + join(*split(said[-1])[:2], coda), rules + carried
        if said != word:
            yield Change(match.start(), match.end(), said, "; ".join(dict.fromkeys(rules)))


def _across_marks(left: str, gap: str, right: str) -> Boundary:
    # A particle belongs to its noun even after a closing quote: '꽃'이.
    if not gap or _CLOSING_MARKS.fullmatch(gap):
        return within_word(left + right, len(left))
    return Boundary.PAUSE


@lru_cache(REMEMBERED_WORDS)
def _alone(word: str) -> _Word:
    return _in_context(word, "", "")


def _in_context(word: str, before: str, after: str) -> _Word:
    said = []
    rules: tuple[str, ...] = ()
    needs_context = False
    onset = split(word[0]).onset
    for place, syllable in enumerate(word, 1):
        written_onset, vowel, coda = split(syllable)
        next_onset = ""
        if (new_vowel := spoken_vowel(written_onset, onset, vowel)) != vowel:
            rules += ("article 5: vowel",)
        if place < len(word):
            needs_context |= may_end_stem(syllable) and split(word[place]).onset in PLAIN
            coda, next_onset, applied = junction(syllable, word[place], within_word(word, place, before, after))
            rules += applied
        said.append(join(onset, new_vowel, coda))
        onset = next_onset
    return _Word("".join(said), rules, needs_context)
