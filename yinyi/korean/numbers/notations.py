"""Digits with marks between them: telephone numbers, dates, times, scores, fractions and versions."""

import re
from collections.abc import Callable
from typing import NamedTuple

from yinyi.korean.facts import any_of, word_list
from yinyi.korean.normalise.particles import starts_with_particles, with_particle
from yinyi.korean.numbers.counters import Said, counted, counter_at
from yinyi.korean.numbers.numerals import digit_by_digit, month, sino

TELEPHONE, FRACTION = "telephone number", "fraction"

_MONTH, _DAY = "(1[0-2]|0?[1-9])", r"(3[01]|[12]\d|0?[1-9])"
_EVENT = any_of(word_list("dated events"))
_SCORE_CUE = re.compile(" ?" + any_of(word_list("scores before")))
_LIST_CUE = re.compile(" ?" + any_of(word_list("listed counters")) + r"(?![가-힣]{3})")
_STREET = re.compile(r"(?:[가-힣]{2}[동리길]|[0-9]가) $")
_CLOCK_CUE = re.compile("(?:오전|오후|아침|저녁|밤|새벽|낮) ?$")


class _Notation(NamedTuple):
    rule: str
    pattern: re.Pattern[str]
    say: Callable[[re.Match[str], str, str], str | None]
    """Gives the words from the match and the text on each side, or None to try the next notation."""


def read_notation(text: str, start: int, before: str) -> Said | None:
    """The reading of any notation that stands at `start`. Its `taken` is the notation's length."""
    for rule, pattern, say in _NOTATIONS:
        if (match := pattern.match(text, start)) and (said := say(match, before, text[match.end() : match.end() + 12])):
            return Said(said, rule, match.end() - start)
    return None


def _digits(match: re.Match[str], before: str, after: str) -> str:
    return " ".join(map(digit_by_digit, re.findall(r"\d+", match[0])))


def _short_telephone(match: re.Match[str], before: str, after: str) -> str | None:
    first, second = int(match[1]), int(match[2])
    is_range = 0 < second - first < 150 or first % 100 == second % 100 == 0
    return None if is_range else _digits(match, before, after)


def _date(match: re.Match[str], before: str, after: str) -> str:
    return f"{sino(match[1])} 년 {month(int(match[2]))} {sino(match[3])} 일"


def _date_year_last(match: re.Match[str], before: str, after: str) -> str | None:
    """Where both orders make a date, slashes put the month first, as in America, and other marks the day."""
    first, mark, second, year = match.groups()
    orders = [(first, second), (second, first)] if mark == "/" else [(second, first), (first, second)]
    return next((f"{sino(year)} 년 {month(int(m))} {sino(day)} 일" for m, day in orders if int(m) <= 12), None)


def _month_and_day(match: re.Match[str], before: str, after: str) -> str:
    return f"{month(int(match[1]))} {sino(match[2])} 일"


def _event(match: re.Match[str], before: str, after: str) -> str:
    """6·25 is 육이오, 10·26 십이륙 and 12·12 십이십이."""
    first, second = match[1], match[2]
    day = sino(second) if second.endswith("0") or first == second else digit_by_digit(second.lstrip("0"))
    return sino(first) + day.replace("이육", "이륙").replace("일육", "일륙") + ("절" if match[0].endswith("절") else "")


def _event_or_list(match: re.Match[str], before: str, after: str) -> str | None:
    is_list = int(match[2]) == int(match[1]) + 1 or counter_at(after) or _LIST_CUE.match(after)
    return None if is_list else _event(match, before, after)


def _time(match: re.Match[str], before: str, after: str) -> str | None:
    hours, minutes, seconds = match.groups("0")
    cued = _CLOCK_CUE.search(before) or hours.startswith("0") or minutes.startswith("0")
    if not cued and _is_score(before, after):
        return None
    said = f"{counted(str(int(hours)), '', '시').text} 시"
    return said + "".join(f" {sino(part)} {unit}" for part, unit in ((minutes, "분"), (seconds, "초")) if int(part))


def _ratio(match: re.Match[str], before: str, after: str) -> str:
    return " 대 ".join(sino(part.strip()) for part in re.split("[:–-]", match[0]))


def _score(match: re.Match[str], before: str, after: str) -> str | None:
    # Without a cue, only what cannot be a range, a name (F-1-2) or a date's end is a score.
    stands_alone = not before[-1:].isalpha() and (not after[:1].isalpha() or starts_with_particles(after, 0))
    is_plain = stands_alone and (int(match[1]) >= int(match[2]) or match[1] == "0")
    return _ratio(match, before, after) if is_plain or _is_score(before, after) else None


def _lot(match: re.Match[str], before: str, after: str) -> str | None:
    is_lot = after.startswith(("번지", "호")) or (_STREET.search(before) and not _is_score(before, after))
    return f"{sino(match[1])} 다시 {sino(match[2])}" if is_lot and not counter_at(after) else None


def _is_score(before: str, after: str) -> bool:
    return bool(_SCORE_CUE.match(after)) or before.rstrip().endswith(tuple(word_list("scores after")))


def _quarter(match: re.Match[str], before: str, after: str) -> str:
    return f"{sino(match[1])}사분기"


def _fraction(match: re.Match[str], before: str, after: str) -> str | None:
    whole, numerator, denominator = match.groups()
    if after.startswith(("일", "(")) and int(numerator) <= 12 and int(denominator) <= 31 and not whole:
        return f"{month(int(numerator))} {sino(denominator)}" + (" 일" if after.startswith("(") else "")
    if int(numerator) >= int(denominator) and not after.startswith("박"):
        return None
    said = f"{sino(denominator)}분의 {sino(numerator)}"
    return f"{with_particle(sino(whole), '과')} {said}" if whole else said


def _dotted(match: re.Match[str], before: str, after: str) -> str:
    return " 점 ".join(map(sino, match[0].split(".")))


def _series(match: re.Match[str], before: str, after: str) -> str:
    return " ".join(map(sino, match[0].split("-")))


_NOTATIONS = [
    _Notation(rule, re.compile(pattern + r"(?!\d)"), say)
    for rule, pattern, say in (
        (TELEPHONE, r"(?:0\d{1,3}[-. )] ?|(?<=\()\d{2,4}\)[- ]?)\d{3,4}[-. ]\d{4}", _digits),
        (TELEPHONE, r"\d{1,3}(?:[- ]\d{1,3}[-.]| ?\(\d{1,3}\)[- ]?)\d{3,4}[-.]\d{4}|\d{3}[-.]\d{3}[-.]\d{4}", _digits),
        (TELEPHONE, r"0\d{1,2}\(\d{3,4}\)\d{4}", _digits),
        ("date", rf"([12]\d\d\d)[-./] ?{_MONTH}[-./] ?{_DAY}(?:일|\.(?= ?[(~가-힣]))?", _date),
        ("date", rf"{_DAY}([-./]){_DAY}\2((?:19|20)\d\d)(?![-./]\d)", _date_year_last),
        ("date", rf"{_MONTH}[-./] ?{_DAY}\.?(?= [월화수목금토일]요일)", _month_and_day),
        ("series of numbers", r"\d(?:-\d){2,}", _series),
        ("digit by digit", r"\d+(?:-\d+){2,}|\d{6}-\d{7}", _digits),
        (TELEPHONE, r"(\d{3,4})-(\d{4})(?![년)])", _short_telephone),
        ("quarter", "([1-4])[/·]4 ?분기", _quarter),
        ("date of an event", rf"{_MONTH}[./·•․]{_DAY}(?:절|(?= ?{_EVENT}))", _event),
        ("date of an event", rf"{_MONTH}[·•]{_DAY}(?![·•]\d)", _event_or_list),
        ("time", r"(2[0-3]|24(?=:00|:\d\d:)|[01]?\d):([0-5]\d)(?::([0-5]\d))?", _time),
        ("score or ratio", r"\d+(?:\.\d+)?(?: ?: ?\d+(?:\.\d+)?)+", _ratio),
        ("lot number", r"(\d{1,4})-(\d{1,3})", _lot),
        ("score or ratio", r"(\d{1,3}) ?[-–] ?(\d{1,3})(?![.,]\d)", _score),
        (FRACTION, r"(?:(\d{1,3})(?:[과와] ?| )(?=\d/))?(\d{1,9})/(\d{1,9})(?![./]\d)", _fraction),
        ("version", r"\d+(?:\.\d+){2,}", _dotted),
    )
]
