"""Stage `spoken`: Hangul as it is pronounced."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from yinyi.korean.morphology import REMEMBERED_WORDS
from yinyi.korean.pronounce.boundaries import between_words, by_letters, may_be_verb, within_word
from yinyi.korean.pronounce.sound_rules import Boundary, Junction, junction
from yinyi.korean.reading import Change, Reading
from yinyi.korean.syllables import CODAS, NO_CODA, ONSETS, SILENT, join, split

LONGEST_WORD = 40
"""Text without spaces is cut into pieces of this many syllables, which bounds the analyser's work."""
_WORD = re.compile(f"[가-힣]{{1,{LONGEST_WORD}}}")
_CLOSING_MARKS = re.compile(r"""['"’”)\]》〉」』>]{1,3}""")

_VOWEL_RULE = "article 5: vowel"
_AS_WRITTEN = str.maketrans({join(o, "ㅢ", c): join(o, "ㅣ", c) for o in ONSETS if o != SILENT for c in CODAS})
"""ㅢ is said as ㅣ after a written consonant: 희망, but not 협의."""
_AS_SAID = str.maketrans({join(o, "ㅕ", c): join(o, "ㅓ", c) for o in "ㅈㅉㅊ" for c in CODAS})
"""ㅕ is said as ㅓ after a spoken affricate: 가져, and 붙여 too."""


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
    rewritten = {place for span in reading.rewrites() for place in range(*span)}
    onset = ""
    carried: tuple[str, ...] = ()
    for index, match in enumerate(matches):
        before, word, after = words[index : index + 3]
        said, rules, needs_context = _alone(word)
        if needs_context:
            said, rules, _ = _in_context(word, before, after)
        if onset and onset != split(said[0]).onset:
            said, rules = join(*split(said[0])._replace(onset=onset)) + said[1:], carried + rules
        onset, carried = "", ()
        if split(word[-1]).coda != NO_CODA or after == "점":
            gap = text[match.end() : matches[index + 1].start()] if after else "."
            if gap == " ":
                boundary = between_words(word, after, (match.end() - 1 in rewritten, match.end() + 1 in rewritten))
            else:
                boundary = _across_marks(word, gap, after)
            following = "" if boundary is Boundary.PAUSE else after[0]
            coda, next_onset, carried = junction(word[-1], following, boundary)
            onset = next_onset if following else ""
            if coda != split(said[-1]).coda:
                said, rules = said[:-1] + join(*split(said[-1])._replace(coda=coda)), rules + carried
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
    said = word.translate(_AS_WRITTEN)
    rules: tuple[str, ...] = () if said == word else (_VOWEL_RULE,)
    needs_context = False
    for place in range(1, len(word)):
        pair = word[place - 1 : place + 1]
        if not (met := _settled(pair)):
            needs_context |= may_be_verb(pair)
            met = junction(pair[0], pair[1], within_word(word, place, before, after))
        if met.rules:
            left, right = split(said[place - 1]), split(said[place])
            linked = join(left.onset, left.vowel, met.coda) + join(met.onset, right.vowel, right.coda)
            said, rules = said[: place - 1] + linked + said[place + 1 :], rules + met.rules
    plain = said.translate(_AS_SAID)
    return _Word(plain, rules if plain == said else (*rules, _VOWEL_RULE), needs_context)


@lru_cache(REMEMBERED_WORDS)
def _settled(pair: str) -> Junction | None:
    boundary = by_letters(pair)
    return junction(pair[0], pair[1], boundary) if boundary else None
