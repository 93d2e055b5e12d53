"""A number before a Korean word: which series of numerals the word asks for."""

import re
from functools import cache
from typing import NamedTuple

from yinyi.korean.facts import any_of, rows, word_list
from yinyi.korean.morphology import analyse
from yinyi.korean.numbers.numerals import digit_by_digit, month, native, ordinal, sino

SINO_NUMBER = "Sino-Korean number"

_ORDINAL = re.compile(" ?(번 ?째|째)")
_COUNTING_SUFFIX = re.compile("씩|이나|(?: ?(?:이상|정도|가량|만에|연속|반복|넘게|중))|의 ")
_COUNTED_MACHINES = re.compile("(?:가|를|의|나|와|만|밖에|뿐)(?![가-힣])|씩|[,.](?! ?[0-9])| ?(?:이상|정도|가량|중)")
_NEXT_WORD = re.compile(r" ([가-힣]{1,12})")
_OF_A_LARGER_NUMBER = re.compile(r"\d[십백천만억조]+ ?$")
_LABEL = re.compile(r"(?:(?<![가-힣])제|복음|시리즈|챕터) ?$")
_BEFORE_SUBDIVISION = re.compile(r" ?\d+ ?[절호장]")


class Said(NamedTuple):
    text: str
    rule: str
    taken: int = 0
    """How many characters after the number the text accounts for."""


class _Counter(NamedTuple):
    native_up_to: int
    cues: tuple[str, ...]


def counted(written: str, before: str, after: str) -> Said:
    """A plain number, given the text on each side."""
    if not written.isdigit() or len(written) > 2 or _OF_A_LARGER_NUMBER.search(before):
        return Said(sino(written), SINO_NUMBER)
    number = int(written)
    if 1 <= number <= 12 and after.startswith("월"):
        return Said(month(number), "month", 1)
    if len(written) == 2 and after.lstrip().startswith("학번"):
        return Said(digit_by_digit(written), "digit by digit")
    if number and (match := _ORDINAL.match(after)):
        if match[1] == "째":
            return Said(ordinal(number, "째") + "째", "ordinal", match.end())
        return Said(ordinal(number, "번째"), "ordinal")
    if number and not _LABEL.search(before) and _takes_native(number, before, after):
        return Said(native(number), "native number")
    return Said(sino(written), SINO_NUMBER)


def counter_at(after: str) -> str:
    """The counter that the text starts with, if it may take native numbers."""
    match = _counter_pattern().match(after)
    return match[1] if match else ""


def _takes_native(number: int, before: str, after: str) -> bool:
    match = _counter_pattern().match(after)
    if not match or number > _counters()[match[1]].native_up_to:
        return False
    word, rest = match[1], after[match.end() :]
    if word in "장편권" and _BEFORE_SUBDIVISION.match(rest):
        return False
    cues = _counters()[word].cues
    if not cues or re.sub("(?<=..)[이가을를은는도만]$", "", before.rstrip()).endswith(cues):
        return True
    if word == "대":
        # It ranks only before a noun (3대 요소), and multiples of ten are ages.
        following = _NEXT_WORD.match(rest)
        return number % 10 > 0 and bool(_COUNTED_MACHINES.match(rest) or (following and _is_predicate(following[1])))
    if word == "번":
        # Before a verb it counts times: 3번 읽었다.
        following = _NEXT_WORD.match(rest)
        return bool(_COUNTING_SUFFIX.match(rest) or (following and _is_predicate(following[1])))
    return False


def _is_predicate(word: str) -> bool:
    return any(morpheme.is_stem or morpheme.tag in ("XSV", "MAG") for morpheme in analyse(word))


@cache
def _counters() -> dict[str, _Counter]:
    return {
        word: _Counter(int(limit), tuple(" ".join(cues).split()))
        for limit, words, *cues in rows("counters")
        for word in words.split()
    }


@cache
def _counter_pattern() -> re.Pattern[str]:
    """A counter is one only if its word ends there or goes on with a particle: 3개를, but not 3개월."""
    endings = any_of(word_list("particles") | word_list("counter suffixes"))
    return re.compile(rf" ?(?!{any_of(word_list('not counters'))})({any_of(_counters())})(?={endings}|[^가-힣]|$)")
