"""Numbers by their context, with the signs, currencies and units that go with them."""

import re
from collections.abc import Iterator
from functools import cache

from yinyi.korean.facts import any_of, readings
from yinyi.korean.normalise.particles import starts_with_particles, with_particle
from yinyi.korean.numbers.counters import Said, counter_at
from yinyi.korean.numbers.notations import FRACTION, TELEPHONE, read_notation
from yinyi.korean.numbers.quantities import ENGLISH_NUMBER, LATIN_BEFORE, REACH, UNIT, read_quantity, unit_at
from yinyi.korean.reading import Change, Reading

_DIGITS = re.compile("[0-9]+")
_MARKS = "-–./:·•․ ()과와"
_RANGE = re.compile("([가-힣]{0,3}) ?([~–-]) ?(?=[-$₩€¥£]?([0-9]{1,9}))")
_MINUS = re.compile(r"(?:^|[\s(\[=:,~])-$")
_NOT_MONEY = re.compile("[AC-JLN-Z](?![A-Za-z])|[년월급차]")
_EQUALS = re.compile(" ?= ?")


def read_numbers(reading: Reading) -> Iterator[Change]:
    text, done, after_unit = reading.text, 0, False
    while digits := _DIGITS.search(text, done):
        start = digits.start()
        # The m of 1m85cm is a unit, and starts no Latin word.
        before = "" if after_unit and start == done else text[max(start - REACH, 0) : start]
        currency = _currency_before(text, max(start - REACH, done), digits)
        may_be_notation = not currency and text[digits.end() : digits.end() + 1] in _MARKS
        notation = read_notation(text, start, before) if may_be_notation else None
        said = notation or read_quantity(text, start, before, is_money=bool(currency))
        words, end = said.text, start + said.taken
        if said.rule == FRACTION and (unit := unit_at(text[end : end + REACH], before)):
            words, end = unit.around(words), end + unit.length
        if said.rule == TELEPHONE and start > done and before.endswith("(") and ")" in text[start:end]:
            start -= 1
        after_unit = said.rule == UNIT
        if currency:
            words, start = f"{words} {readings('currencies')[currency[1]]}", currency.start()
        if start > done and text[start - 1] == "-":
            if _MINUS.search(text[max(start - 2, 0) : start]):
                words, start = f"{'영하' if text[start:end].endswith('°C') else '마이너스'} {words}", start - 1
            elif LATIN_BEFORE.search(before) or said.rule == "digit by digit":
                start -= 1
        if start > done and text[start - 1].isalpha() and text[start - 1] != "제" and said.rule != ENGLISH_NUMBER:
            words = f" {words}"
        words, done = _with_link(said._replace(text=words), text, end, digits[0])
        yield Change(start, done, words, said.rule)


def _currency_before(text: str, start: int, digits: re.Match[str]) -> re.Match[str] | None:
    """The currency sign or code before a number. Some codes are also words, as in CAD 2개 and CAD 3D."""
    currency, after = _currency().search(text, start, digits.start()), text[digits.end() : digits.end() + REACH]
    return None if currency and currency[1].isalpha() and (counter_at(after) or _NOT_MONEY.match(after)) else currency


def _with_link(said: Said, text: str, end: int, digits: str) -> tuple[str, int]:
    """The words with what joins them to the text after `end`: 에서 in a range, 은 for =, or a space."""
    words = said.text
    if link := _RANGE.match(text, end):
        counter, mark, following = link.groups()
        # A hyphen before a smaller number joins the parts of a name: A330-200.
        is_range = mark == "~" or bool(counter) or (said.rule != ENGLISH_NUMBER and int(digits[:9]) < int(following))
        return f"{words} {counter}".rstrip() + ("에서 " if is_range else " "), link.end()
    if equals := _EQUALS.match(text, end):
        return f"{with_particle(words, '은')} ", equals.end()
    return (f"{words} " if _word_follows(said, text, end) else words), end


def _word_follows(said: Said, text: str, end: int) -> bool:
    following = text[end : end + 1]
    if following.isdigit():
        return text[end - 1].isalpha() and said.rule != ENGLISH_NUMBER
    if not following.isalpha() or (said.rule == ENGLISH_NUMBER and following.isascii()):
        return False
    if not starts_with_particles(text, end):
        return True
    # Right after digits these are counters: 30도, and 종로 3가 or 2과 where the particle would not agree.
    is_counter = following == "도" or (
        following in "가과" and not with_particle(said.text, following).endswith(following)
    )
    return text[end - 1].isdigit() and (is_counter or bool(counter_at(text[end : end + REACH])))


@cache
def _currency() -> re.Pattern[str]:
    return re.compile(rf"(?!(?<=[A-Za-z])[A-Za-z])({any_of(readings('currencies'))}) ?$")
