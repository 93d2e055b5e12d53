"""Extractors propose the stretches of a text that may be names. Proposals may overlap: the alignment chooses."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from typing import Protocol

from yinyi.errors import InputError
from yinyi.extras import needs_extra
from yinyi.phonology.spellings import surnames
from yinyi.text.characters import HAN_RANGES, HAN_RUN
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script
from yinyi.text.scripts import HAN, KANA, LATIN, letters_of

log = logging.getLogger(__name__)

Span = tuple[int, int]
DATA = Path(__file__).with_name("data")
LONGEST_TERM = 40

_CASED = (LATIN, "CYRILLIC", "GREEK", "ARMENIAN")
UNSPACED = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_BOUND = re.compile("(?<=[เแโใไເແໂໃໄ])|[ะาำๆະາຳໆ]|(?<=[္្])")
"""No word ends in a vowel that is written first or in a stacking sign, and none starts with a following vowel."""
_LONGEST_HAN_NAME = 9
_LONGEST_UNSPACED_NAME = 20


class Extractor(Protocol):
    def spans(self, text: str) -> Iterable[Span]:
        """The start and end of each term."""
        ...


@dataclass(frozen=True)
class Words:
    """Every word of a script. An apostrophe stays inside L'Oreal, and ends Trump's."""

    script: str

    def spans(self, text: str) -> Iterator[Span]:
        return (word.span() for word in word_pattern(self.script).finditer(text))


@dataclass(frozen=True)
class CapitalisedWords:
    script: str

    def spans(self, text: str) -> Iterator[Span]:
        return (span for span in Words(self.script).spans(text) if text[span[0]].isupper())


class Lines:
    """For a text that already lists one term a line."""

    def spans(self, text: str) -> Iterator[Span]:
        return (line.span() for line in re.finditer(".+", text))


class KatakanaRuns:
    def spans(self, text: str) -> Iterator[Span]:
        return (run.span() for run in re.finditer("[ァ-ヺｦ-ﾝ][ァ-ヺー\u3099\u309aｦ-ﾟ]*", text))


class TransliterationRuns:
    """Runs of the characters that Chinese spells foreign names with, and every part of such a run."""

    def spans(self, text: str) -> Iterator[Span]:
        for run in _transliteration_pattern().finditer(fold_script(text)):
            yield from _parts(range(run.start(), run.end() + 1), _LONGEST_HAN_NAME)


class PersonalNames:
    """A Chinese surname, the one or two characters after it, and both together."""

    def spans(self, text: str) -> Iterator[Span]:
        for name in _name_pattern().finditer(fold_script(text)):
            start, middle = name.span(1)
            yield start, middle
            for end in range(middle + 1, name.end(2) + 1):
                yield start, end
                yield middle, end


class HanWords:
    """Any two Han characters, as most native names are, and three where they end in or precede a word like 市."""

    def spans(self, text: str) -> Iterator[Span]:
        folded = fold_script(text)
        for run in HAN_RUN.finditer(text):
            for start in range(run.start(), run.end() - 1):
                yield start, start + 2
                if start + 3 <= run.end() and not place_words().isdisjoint(folded[start + 2 : start + 4]):
                    yield start, start + 3


class ThaiWords:
    """Each word, and each short run of words: the segmenter chops up a name that is not in its dictionary."""

    def spans(self, text: str) -> Iterator[Span]:
        with needs_extra("thai", "Finding Thai words"):
            from pythainlp.tokenize.newmm import segment
        for start, end in Words("THAI").spans(text):
            words = segment(text[start:end], safe_mode=True)
            yield from _parts(list(accumulate(map(len, words), initial=start)), _LONGEST_UNSPACED_NAME)


@dataclass(frozen=True)
class LetterRuns:
    """For a script with neither spaces nor a segmenter: every short run that parts no letter from its marks."""

    script: str

    def spans(self, text: str) -> Iterator[Span]:
        for start, end in Words(self.script).spans(text.replace("་", "\u200c")):
            cuts = (at for at in range(start + 1, end) if text[at].isalpha() and not _BOUND.match(text, at))
            yield from _parts([start, *cuts, end], _LONGEST_UNSPACED_NAME)


def extractor_named(name: str, script: str) -> Extractor:
    extractors: dict[str, Extractor] = {
        "capitalised": CapitalisedWords(script),
        "words": Words(script),
        "transliteration-runs": TransliterationRuns(),
        "personal-names": PersonalNames(),
        "han-words": HanWords(),
        "katakana": KatakanaRuns(),
        "thai": ThaiWords(),
        "letter-runs": LetterRuns(script),
    }
    if name not in extractors:
        raise InputError(f"{name!r} is not an extractor; choose from {', '.join(extractors)}")
    return extractors[name]


def extractors_for(script: str, sample: str) -> list[Extractor]:
    """The usual extractors of a script. A `sample` in one case has no capitals to go by."""
    if script in _CASED and any(map(str.isupper, sample)):
        return [CapitalisedWords(script)]
    if script == HAN:
        return [TransliterationRuns(), PersonalNames(), HanWords()]
    if script == KANA:
        return [KatakanaRuns(), HanWords()]
    if script == "THAI":
        if find_spec("pythainlp"):
            return [ThaiWords()]
        log.warning('Thai is aligned better with the thai extra: in the yinyi folder, run pip install ".[thai]"')
    return [LetterRuns(script) if script in UNSPACED else Words(script)]


@cache
def word_pattern(script: str) -> re.Pattern[str]:
    letters = re.escape("".join(letters_of(script)))
    run = f"[{letters}][{letters}\u0300-\u036f\u200c\u200d׳]*"
    final_geresh = "(?:(?<=[גזץ])['’])?"
    return re.compile(rf"{run}(?:['’](?!(?:[sStdm]|ll|re|ve)\b){run})*{final_geresh}")


@cache
def place_words() -> frozenset[str]:
    """Han characters such as 市 and 岛 that follow a name and are translated."""
    return frozenset("".join(row[0] for row in fact_rows("place_words", DATA)))


def _parts(cuts: Sequence[int], longest: int) -> Iterator[Span]:
    for index, start in enumerate(cuts[:-1]):
        yield start, cuts[index + 1]
        for end in cuts[index + 2 : index + longest + 1]:
            if end - start > longest:
                break
            yield start, end


@cache
def _name_pattern() -> re.Pattern[str]:
    known = surnames("mandarin")
    single, compound = "".join(name for name in known if len(name) == 1), [name for name in known if len(name) > 1]
    return re.compile(f"(?=({'|'.join(compound)}|[{single}])([{HAN_RANGES}]{{0,2}}))")


@cache
def _transliteration_pattern() -> re.Pattern[str]:
    return re.compile(f"[{''.join(row[0] for row in fact_rows('transliteration_characters', DATA))}]+")
