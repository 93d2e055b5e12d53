"""Numbers by their context, with the signs, currencies and units that go with them."""

import re
from collections.abc import Iterator
from functools import cache

from yinyi.korean.facts import any_of, readings
from yinyi.korean.normalise.particles import agree, starts_with_particles
from yinyi.korean.numbers.counters import Said, counter_at
from yinyi.korean.numbers.notations import read_notation
from yinyi.korean.numbers.quantities import ENGLISH_NUMBER, LATIN_BEFORE, REACH, read_quantity
from yinyi.korean.reading import Change, Reading

_DIGITS = re.compile("[0-9]+")
_MARKS = "-–./:·•․ ()"
_RANGE = re.compile("([가-힣]{0,3}) ?([~–-]) ?(?=[-$₩€¥£]?([0-9]{1,9}))")
_MINUS = re.compile(r"(?:^|[\s(\[=:,~])-$")
_EQUALS = re.compile(" ?= ?")


def read_numbers(reading: Reading) -> Iterator[Change]:
    text, done = reading.text, 0
    while digits := _DIGITS.search(text, done):
        start = digits.start()
        before = text[max(start - REACH, 0) : start]
        currency = _currency().search(text, max(start - REACH, done), start)
        may_be_notation = not currency and text[digits.end() : digits.end() + 1] in _MARKS
        notation = read_notation(text, start, before) if may_be_notation else None
        said = notation or read_quantity(text, start, before, is_money=bool(currency))
        words, end = said.text, start + said.taken
        if currency:
            words, start = f"{words} {readings('currencies')[currency[1]]}", currency.start()
        if start > done and text[start - 1] == "-":
            if _MINUS.search(text[max(start - 2, 0) : start]):
                words, start = f"{'영하' if text[start:end].endswith('°C') else '마이너스'} {words}", start - 1
            elif LATIN_BEFORE.search(before):
                start -= 1
        if start > done and text[start - 1].isalpha() and text[start - 1] != "제" and said.rule != ENGLISH_NUMBER:
            words = f" {words}"
        words, done = _with_link(said._replace(text=words), text, end, digits[0])
        yield Change(start, done, words, said.rule)


def _with_link(said: Said, text: str, end: int, digits: str) -> tuple[str, int]:
    """The words with what joins them to the text after `end`: 에서 in a range, 은 for =, or a space."""
    words = said.text
    if link := _RANGE.match(text, end):
        counter, mark, following = link.groups()
        # A hyphen before a smaller number joins the parts of a name: A330-200.
        is_range = mark == "~" or bool(counter) or (said.rule != ENGLISH_NUMBER and int(digits[:9]) < int(following))
        return f"{words} {counter}".rstrip() + ("에서 " if is_range else " "), link.end()
    if equals := _EQUALS.match(text, end):
        return f"{agree(words, '은')} ", equals.end()
    return (f"{words} " if _word_follows(said, text, end) else words), end


def _word_follows(said: Said, text: str, end: int) -> bool:
    following = text[end : end + 1]
    if not following.isalpha() or (said.rule == ENGLISH_NUMBER and following.isascii()):
        return False
    if not starts_with_particles(text, end):
        return True
    # Right after digits these are counters: 30도, and 종로 3가 or 2과 where the particle would not agree.
    is_counter = following == "도" or (following in "가과" and not agree(said.text, following).endswith(following))
    return text[end - 1].isdigit() and (is_counter or bool(counter_at(text[end : end + REACH])))


@cache
def _currency() -> re.Pattern[str]:
    return re.compile(rf"({any_of(readings('currencies'))}) ?$")
