"""Hanja, a run at a time."""

import re
from collections.abc import Iterator
from functools import cache

from yinyi.korean.normalise.hanja_table import hanja_table
from yinyi.korean.reading import Change, Reading
from yinyi.korean.syllables import is_syllable
from yinyi.korean.tables import any_of, word_list
from yinyi.text.characters import HAN_RANGES

HANJA = re.compile(f"[々{HAN_RANGES}]+")
_REPEAT_MARK = re.compile("([^々])々")


def read_hanja(reading: Reading) -> Iterator[Change]:
    text = reading.text
    for match in HANJA.finditer(text):
        run, previous = _REPEAT_MARK.sub(r"\1\1", match[0]), text[match.start() - 1 : match.start()]
        # A counter (3年) or a suffix (경제力) does not start a word.
        attached = previous.isdigit() or (len(run) == 1 and is_syllable(previous))
        if run == "金" and _title().match(text, match.end()):
            said = "김"
        else:
            said = hanja_table().read(run, starts_word=not attached)
        if said != match[0]:
            yield Change(match.start(), match.end(), said, "Hanja")


@cache
def _title() -> re.Pattern[str]:
    return re.compile(" ?" + any_of(word_list("titles")))
