"""One number: an amount with its unit (km/h, m²), the start of a range, or a label such as MP3, 007 and 119."""

import re
from functools import cache
from typing import NamedTuple

from yinyi.korean.facts import any_of, readings, word_list
from yinyi.korean.normalise.particles import starts_with_particles
from yinyi.korean.numbers.counters import SINO_NUMBER, Said, counted, counter_at
from yinyi.korean.numbers.numerals import ENGLISH, ENGLISH_ORDINALS, digit_by_digit, sino
from yinyi.korean.syllables import is_syllable

REACH = 20
"""How many characters on each side of a number are looked at."""
ENGLISH_NUMBER, UNIT = "English number", "unit"
LATIN_BEFORE = re.compile(r"[A-Za-z]['.]?[ -]?$")

_AMOUNT = re.compile(
    r"((?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?)"
    r"((?:여?[십백천]?(?:만(?!큼)|억|조(?!각))|[십백천])?여?)"
)
_MONEY_SCALE = re.compile(r" ?(k|m|b|bn|thousand|million|billion)(?![a-z])", re.IGNORECASE)
_ZEROS = {"k": 3, "t": 3, "m": 6, "b": 9}
_LINK = re.compile(" ?([~–·,-]) ?(?=[0-9])")
_ENGLISH_ORDINAL = re.compile("(?:st|nd|rd|th|ST|ND|RD|TH)(?![A-Za-z])")
_LATIN_AFTER = re.compile("(-?)[A-Za-z]")
_ORDINAL_PREFIX = re.compile("(?<![가-힣])제 ?$")
_LETTER_BEFORE = re.compile("(?<![A-Za-z])[A-Za-z]$")
_SINO_COUNTER = re.compile(any_of(word_list("listed counters")))
# Few words but loans end in these syllables, and the sequel of a loan is English: 어벤져스2.
_ENGLISH_CUE = re.compile(rf"(?:{any_of(word_list('English numbers after'))} ?|[가-힣][스트드크프즈맨폰팝])$")
_SIGNS = tuple(word_list("signs of numbers"))
_CUE_END = r"(?:은|는|이|가|를|을)? ?[:(]? ?$"
_CODE_CUE = re.compile(rf"(?:{any_of(word_list('codes after'))}|(?:[0-9]|[세네섯곱덟]) ?자리){_CUE_END}")
_NAME_CUE = re.compile(rf"{any_of(word_list('names with digits'))}[ -]?$")
_DIALLING_CUE = re.compile(any_of(word_list("dialled after")) + _CUE_END)
_DIALLED = re.compile(rf" ?{any_of(word_list('dialled before'))}|(?:에|로|를|가|입니다|번으로)(?![가-힣])")
_POWERS = {"": "", "2": "제곱", "3": "세제곱"}
_SPEEDS = {"h": "시속", "s": "초속"}


def read_quantity(text: str, start: int, before: str, is_money: bool) -> Said:
    """The number at `start`. `taken` is its length with that of its unit."""
    match = _AMOUNT.match(text, start)
    assert match
    written, scale = match.groups()
    length, after = len(match[0]), text[match.end() : match.end() + REACH]
    if is_money:
        if not scale and (english_scale := _MONEY_SCALE.match(after)):
            zeros = _ZEROS[english_scale[1][0].lower()]
            return Said(_multiplied(written, zeros), "money", length + english_scale.end())
        return Said(_scaled(written, scale, before), "money", length)
    in_latin_word = before[-1:].isascii() and before[-1:].isalpha()
    if not in_latin_word and (unit := unit_at(after, before)):
        return Said(unit.around(_scaled(written, scale, before)), UNIT, length + unit.length)
    if scale:
        return Said(_scaled(written, scale, before), SINO_NUMBER, length)
    said = _label(written, before, after) or _range_start(written, before, after) or counted(written, before, after)
    return said._replace(taken=length + said.taken)


def _scaled(written: str, scale: str, before: str) -> str:
    """1만 is 만 and 1천 is 천, but 1억 is 일억, and 2억 1만 is 이억 일만."""
    is_inner = scale.startswith("만") and before.rstrip().endswith(("십", "백", "천", "억", "조"))
    if written == "1" and scale.startswith(("십", "백", "천", "만")) and not is_inner:
        return scale
    return sino(written) + scale


def _multiplied(written: str, zeros: int) -> str:
    whole, _, decimals = written.partition(".")
    return sino(f"{whole}{decimals[:zeros].ljust(zeros, '0')}.{decimals[zeros:]}")


def _range_start(written: str, before: str, after: str) -> Said | None:
    """The first number of a range or a list borrows the word that follows the last: 3~4개 is 세 개에서 네 개."""
    link = _LINK.match(after)
    last = link and _AMOUNT.match(after, link.end())
    if not link or not last:
        return None
    if link[1] in "~–-" and not last[2] and len(written) == 1 and last[1] == f"{int(written) + 1}0":
        # 2~30대 is short for 20~30대.
        return Said(sino(written + "0"), "range")
    if last[2] and link[1] in "~–-" and float(written.replace(",", "")) < float(last[1].replace(",", "")):
        return Said(_scaled(written, last[2].replace("여", ""), before), "range")
    rest = after[last.end() :]
    said = counted(written, before, rest)
    if last[2] or said.rule == SINO_NUMBER or said.rule != counted(last[1], before, rest).rule:
        return Said(sino(written), SINO_NUMBER)
    counter = "" if said.taken else "번째" if said.rule == "ordinal" else counter_at(rest)
    return Said(f"{said.text} {counter}".rstrip(), said.rule)


def _label(written: str, before: str, after: str) -> Said | None:
    """A number that names and does not count."""
    if not written.isdigit():
        return None
    counts = bool(counter_at(after)) or (is_syllable(after[:1]) and not starts_with_particles(after, 0))
    if written.startswith("0") and len(written) > 1 and not (len(written) == 2 and counts):
        return Said(digit_by_digit(written), "digit by digit")
    is_name = _NAME_CUE.search(before) and not (before.endswith(" ") and counts) and len(written) == 2
    if (is_name and not counter_at(after)) or (len(written) > 2 and not counts and _CODE_CUE.search(before)):
        return Said(digit_by_digit(written), "digit by digit")
    if written in word_list("dialled") and (_DIALLED.match(after) or (not counts and _DIALLING_CUE.search(before))):
        return Said(digit_by_digit(written), "telephone number")
    number = int(written[:3])
    if _ENGLISH_ORDINAL.match(after):
        is_small = 0 < number < len(ENGLISH_ORDINALS)
        return Said(ENGLISH_ORDINALS[number], ENGLISH_NUMBER, 2) if is_small else Said(sino(written), "ordinal", 2)
    if number >= len(ENGLISH) or _ORDINAL_PREFIX.search(before):
        return None
    if latin := _LATIN_AFTER.match(after):
        return Said(ENGLISH[number], ENGLISH_NUMBER, len(latin[1]))
    # A letter and a digit are one name, whatever word comes next: A4용지, F1레이스.
    if _LETTER_BEFORE.search(before) and not counter_at(after) and not _SINO_COUNTER.match(after):
        return Said(ENGLISH[number], ENGLISH_NUMBER)
    follows_english = LATIN_BEFORE.search(before) or (_ENGLISH_CUE.search(before) and not before.endswith(_SIGNS))
    # After a space, a number that is linked to another starts a range or a score of its own: LG 3~4위.
    if follows_english and not counts and not (before.endswith(" ") and re.match("[~–·,-][0-9]", after)):
        return Said(ENGLISH[number], ENGLISH_NUMBER)
    return None


class Unit(NamedTuple):
    prefix: str
    """What is said before the number: 시속, 화씨."""
    name: str
    length: int

    def around(self, number: str) -> str:
        return f"{self.prefix} {number} {self.name}".strip()


def unit_at(after: str, before: str = "") -> Unit | None:
    """The unit that starts the text after a number."""
    match = _pattern().match(after)
    if not match:
        return None
    symbol, power, per_symbol, per_power = match.groups("")
    # A lone letter after a space is more often a word or an initial, and 1990s is no length of time.
    is_lone_letter = symbol.isalpha() and len(symbol) == 1 and not per_symbol
    if is_lone_letter and (symbol == "s" or (after[0] == " " and symbol not in "mg")):
        return None
    prefix, name = "화씨" if symbol in ("°F", "˚F") else "", _name(symbol, power)
    if per_symbol in _SPEEDS and not per_power and name.endswith(("미터", "마일")):
        prefix = _SPEEDS[per_symbol]
    elif per_symbol:
        name += f" 퍼 {_name(per_symbol, per_power)}"
    return Unit("" if prefix in before else prefix, name, match.end())


def _name(symbol: str, power: str) -> str:
    return _POWERS[power] + (readings("units").get(symbol) or readings("currencies")[symbol])


@cache
def _pattern() -> re.Pattern[str]:
    symbols = any_of({*readings("units"), *readings("currencies")})
    one = rf"({symbols})((?<=[ms])[23](?![0-9]))?"
    return re.compile(rf" ?{one}(?:[/∕]{one})?(?!(?<=[A-Za-z])[A-Za-z]|(?<=[$₩€¥£])[0-9])")
