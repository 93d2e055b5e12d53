"""A bracketed gloss that repeats the word before it is not read twice: 대한민국(大韓民國), NASA(나사)."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher

from yinyi.korean.normalise.hanja import hanja_table, word_initial
from yinyi.korean.normalise.latin import LatinWords
from yinyi.korean.normalise.signs import DATE_AND_WEEKDAY
from yinyi.korean.reading import Change, Reading
from yinyi.korean.syllables import NO_CODA, SILENT, is_syllable, split
from yinyi.text.characters import HAN_RUN

_BRACKETS = re.compile(r" ?[(\[〔]([^()\[\]〔〕,;]{1,80})(?:([)\]〕])|[,;] ?)")
_REACH = 120
_HANGUL_BEFORE = re.compile(r"[가-힣][가-힣 ·\-]*$")
_FOREIGN_BEFORE = re.compile(rf"(?:{HAN_RUN.pattern}|[A-Za-z][A-Za-z .'\-]*)$")
_LATIN = re.compile(r"[A-Za-z][A-Za-z .'’\-]*")
_CLOSING_MARKS = "'\"’”》〉」』>"
_ALIKE = 0.7
"""The share of letters that two spellings of one foreign word have in common, at least."""
_LAX = str.maketrans("ㅋㄲㅌㄸㅍㅃㅆㅊㅉㅐㅓ", "ㄱㄱㄷㄷㅂㅂㅅㅈㅈㅔㅏ", f"{NO_CODA}ㅡ")


class Glosses:
    def __init__(self, words: LatinWords) -> None:
        self.words = words

    def __call__(self, reading: Reading) -> Iterator[Change]:
        text, done = reading.text, 0
        # The 日 of 4일(日) is Sunday, and no gloss.
        weekdays = {match.start(1) for match in DATE_AND_WEEKDAY.finditer(text)}
        for match in (match for match in _BRACKETS.finditer(text) if match.start() not in weekdays):
            gloss, start = match[1].strip(), match.start()
            before = text[max(start - _REACH, done) : start].rstrip(_CLOSING_MARKS)
            if (word := _HANGUL_BEFORE.search(before)) and self._repeats(gloss, word[0]):
                # The rest of a longer note stays: 이순신(李舜臣, 1545~1598).
                yield Change(start if match[2] else match.start(1), match.end(), "", "gloss")
            elif match[2] and _HANGUL_BEFORE.fullmatch(gloss) and (word := _FOREIGN_BEFORE.search(before)):
                if (first := self._glossed_part(word[0], gloss)) is None:
                    continue
                # The writer's own Hangul is the better reading.
                word_end = max(start - _REACH, done) + len(before)
                yield Change(word_end - len(word[0]) + first, word_end, gloss, "gloss")
                yield Change(start, match.end(), "", "gloss")
            done = match.end()

    def _glossed_part(self, foreign: str, hangul: str) -> int | None:
        """Where the words that the Hangul spells start in `foreign`."""
        starts = [match.start() for match in re.finditer(r"\S+", foreign)]
        return next((start for start in starts if self._repeats(foreign[start:], hangul, whole=True)), None)

    def _repeats(self, foreign: str, hangul: str, whole: bool = False) -> bool:
        syllables = "".join(filter(is_syllable, hangul))
        if HAN_RUN.search(foreign):
            characters = re.sub(r"[ ·\-]", "", unicodedata.normalize("NFC", foreign))
            fits = len(characters) == len(syllables) if whole else len(characters) <= len(syllables)
            return fits and _reads_as(characters, syllables[-len(characters) :])
        if not _LATIN.fullmatch(foreign):
            return False
        said = _sounds(self.words.say(foreign))
        starts = [0] if whole else [match.start() for match in re.finditer("[가-힣]+", hangul)]
        spellings = (_sounds(hangul[start:]) for start in starts[-len(foreign.split()) - 2 :])
        return any(SequenceMatcher(None, said, spelling).ratio() >= _ALIKE for spelling in spellings)


def _reads_as(characters: str, syllables: str) -> bool:
    table = hanja_table()
    misread = sum(
        character != syllable and word_initial(syllable) not in map(word_initial, table.readings(character))
        for character, syllable in zip(characters, syllables, strict=True)
    )
    allowed = 1 if len(characters) > 2 else 0  # In a longer gloss one character may be rare, or mistyped.
    return misread <= allowed or table.read(characters) == syllables


def _sounds(hangul: str) -> str:
    """The letters, less the differences in which spellings of a foreign word vary."""
    parts = map(split, filter(is_syllable, hangul))
    return "".join(onset.replace(SILENT, "") + vowel + coda for onset, vowel, coda in parts).translate(_LAX)
