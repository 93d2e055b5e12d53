"""Reading Hanja, a run at a time. `python -m yinyi.training.korean.hanja` learns the table from a word list."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

from yinyi.alignment.model_file import load_model, save_model
from yinyi.korean.facts import MODELS, packed_mapping, unpacked_mapping, word_list
from yinyi.korean.reading import Change, Reading
from yinyi.korean.syllables import NO_CODA, SILENT, Y_VOWELS, is_syllable, join, split
from yinyi.phonology.readings.characters import korean_readings
from yinyi.text.characters import HAN_RUN
from yinyi.text.folding import script_forms

SHIPPED = MODELS / "hanja.npz"
KIND, VERSION = "hanja", 1
_LONGEST_TITLE = 5
_REPEAT_MARK = re.compile("([^々])々")


@dataclass(frozen=True)
class HanjaTable:
    characters: Mapping[str, str]
    """Each character's readings inside a word, the commonest first."""
    before: Mapping[str, str]
    """For two characters, how the first is read, where the rules would be wrong: 樂器 악."""
    after: Mapping[str, str]
    """For two characters, how the second is read, where the rules would be wrong: 音樂 악."""
    words: Mapping[str, str]
    """Whole runs that all of that would misread."""
    syllables: Mapping[str, str]
    """The syllables of everyday Sino-Korean words, each with its commonest character."""
    tensing: Mapping[str, str]
    """For a syllable, the first parts (joined by commas) after which it is a Hanja that is said tense: 가 after 평."""

    def read(self, run: str, *, starts_word: bool = True) -> str:
        """A syllable for each character. One that has no Korean reading stands for itself."""
        folded = unicodedata.normalize("NFC", run)
        if folded in self.words:
            word = self.words[folded]
            # The list has a few words only as the North spells them.
            return word_initial(word[0]) + word[1:] if starts_word else word
        if len(run) > 4 and folded[:3] in self.words:
            # A personal name may open a longer one: 金日成 and then 綜合大學.
            return self.read(run[:3], starts_word=starts_word) + self.read(run[3:])
        said = ""
        for place in range(len(folded)):
            in_context = self.before.get(folded[place : place + 2]) or self.after.get(folded[place - 1 : place + 1])
            # A compatibility character exists to mark one reading of its ordinary form.
            marked = korean_readings(run[place])[:1] if run[place] != folded[place] else ()
            syllable = in_context or "".join(marked) or self.by_rule(folded, place, said[-1:])
            said += word_initial(syllable) if starts_word and place == 0 else syllable
        return said

    def by_rule(self, run: str, place: int, previous: str) -> str:
        """The commonest reading, as articles 10 to 12 and 52 of 한글 맞춤법 change it after the syllable `previous`."""
        syllable = self.readings(run[place])[:1] or run[place]
        following = self.readings(run[place + 1])[:1] if place + 1 < len(run) else ""
        if syllable in "렬률" and is_syllable(previous) and split(previous).coda in (NO_CODA, "ㄴ"):
            return word_initial(syllable)
        if run[place] == "不":
            return "부" if following and split(following).onset in "ㄷㅈ" else "불"
        return "김" if run[place] == "金" and place == 0 and len(run) >= 3 else syllable

    def readings(self, character: str) -> str:
        """Simplified and Japanese forms are read as the forms that Korea uses."""
        if character in self.characters:
            return self.characters[character]
        forms = (character, *script_forms(character))
        return next(filter(None, (self.characters.get(form) or "".join(korean_readings(form)) for form in forms)), "")

    def save(self, path: Path) -> None:
        save_model(path, KIND, VERSION, {part.name: packed_mapping(getattr(self, part.name)) for part in fields(self)})

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**{name: unpacked_mapping(array) for name, array in load_model(path, KIND, VERSION).items()})


@cache
def hanja_table() -> HanjaTable:
    return HanjaTable.load(SHIPPED)


def word_initial(syllable: str) -> str:
    """두음 법칙: 력 starts a word as 역, 녀 as 여, and 락 as 낙."""
    if not is_syllable(syllable):
        return syllable
    onset, vowel, coda = split(syllable)
    if onset in "ㄴㄹ" and vowel in Y_VOWELS + "ㅣ":
        return join(SILENT, vowel, coda)
    return join("ㄴ", vowel, coda) if onset == "ㄹ" else syllable


def is_sino_korean(word: str) -> bool:
    """Whether every syllable could be a Hanja's. It is the best that spelling can tell of a word's origin."""
    syllables = hanja_table().syllables
    return all(syllable in syllables for syllable in word)


def read_hanja(reading: Reading) -> Iterator[Change]:
    text = reading.text
    for match in HAN_RUN.finditer(text):
        run, previous = _REPEAT_MARK.sub(r"\1\1", match[0]), text[match.start() - 1 : match.start()]
        # A counter (3年) or a suffix (경제力) does not start a word.
        attached = previous.isdigit() or (len(run) == 1 and is_syllable(previous))
        is_kim = run == "金" and _starts_with_title(text[match.end() : match.end() + _LONGEST_TITLE])
        said = "김" if is_kim else hanja_table().read(run, starts_word=not attached)
        if said != match[0]:
            yield Change(match.start(), match.end(), said, "Hanja")


def _starts_with_title(text: str) -> bool:
    return hanja_table().read(text.lstrip()).startswith(tuple(word_list("titles")))
