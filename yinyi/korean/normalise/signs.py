"""Signs that are said (&, +, ×), lone letters of Hangul, weekdays in brackets, and web and e-mail addresses."""

import re
from collections.abc import Iterator
from functools import cache

from yinyi.korean.facts import readings, rows
from yinyi.korean.normalise.particles import starts_with_particles
from yinyi.korean.numbers.numerals import digit_by_digit
from yinyi.korean.reading import Change, Reading
from yinyi.korean.syllables import NO_CODA, SILENT, is_syllable, join

_ADDRESS = re.compile(
    r"(?<![A-Za-z0-9._+\-])(?:https?://|www\.|[A-Za-z0-9._+\-]{1,64}@(?=[A-Za-z0-9\-]{1,63}\.[A-Za-z])"
    r"|(?=[A-Za-z0-9.\-]{2,80}\.(?:com|net|org|edu|gov|kr)(?![A-Za-z])))[A-Za-z0-9._~:/?#@&=%+\-]*[A-Za-z0-9]"
)
_ADDRESS_PART = re.compile(r"[A-Za-z]+|\d+|.")
_COUNTRY_ENDING = re.compile(r"(?<=\.)[a-z]{2}(?=$|[/:?])")
_MAY_HOLD_SIGNS = re.compile("[A-Za-z#&+*×÷±√∞㈜=]")
_JAMO = re.compile("(?<![가-힣ㄱ-ㅣ])[ㄱ-ㅣ]+|[㉠-㉭]")
_ALPHABET = "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ ㅏㅑㅓㅕㅗㅛㅜㅠㅡㅣ"
_FACES = "ㅋㅎㅠㅜㅡ"
"""By itself, one of these is more often a laugh, tears or a dash than a letter."""
_WEEKDAYS = dict(zip("월화수목금토일月火水木金土日", "월화수목금토일" * 2, strict=True))
_WEEKDAY = f"[{''.join(_WEEKDAYS)}](?:요일)?"
DATE_AND_WEEKDAY = re.compile(
    rf"(?:\d ?[일日]|\d[./-] ?\d\d?\.?)( ?[(\[]({_WEEKDAY}(?: ?[~,·/-] ?{_WEEKDAY})*)[)\]]( ?~ ?(?=\d))?)"
)


def read_addresses(reading: Reading) -> Iterator[Change]:
    """The signs and digits of an address. Its words are left for the `latin` step."""
    if _MAY_HOLD_SIGNS.search(reading.text):
        for match in _ADDRESS.finditer(reading.text):
            parts = _ADDRESS_PART.findall(_COUNTRY_ENDING.sub(_capitals, match[0].lower()))
            yield Change(match.start(), match.end(), " ".join(map(_address_part, parts)), "address")


def _address_part(part: str) -> str:
    return digit_by_digit(part) if part.isdigit() else readings("address_signs").get(part, part)


def _capitals(ending: re.Match[str]) -> str:
    """The .it of an address is spelt out, as capitals are."""
    return ending[0] if ending[0] in readings("address_signs") else ending[0].upper()


def read_signs(reading: Reading) -> Iterator[Change]:
    text = reading.text
    yield from _letters(text)
    yield from _weekdays(text)
    if _MAY_HOLD_SIGNS.search(text):
        names, pattern = _signs()
        for match in pattern.finditer(text):
            said, start, end = names[(match.lastindex or 0) - 1], match.start(), match.end()
            if said not in ("앤", "닷") or is_syllable(text[start - 1]):
                if text[start - 1 : start].isalnum():
                    said = f" {said}"
                if text[end : end + 1].isalnum() and not starts_with_particles(text, end):
                    said += " "
            yield Change(start, end, said, "sign")


def _letters(text: str) -> Iterator[Change]:
    """Lone letters by name: ㄱ is 기역. Other runs than the alphabet's (ㅋㅋ, ㅇㅋ) are chat, and stay."""
    found = [match for match in _JAMO.finditer(text) if len(match[0]) == 1 or match[0] in _ALPHABET]
    has_real_letter = any(match[0] not in _FACES for match in found)
    for match in found:
        if has_real_letter or starts_with_particles(text, match.end()):
            letters = _ALPHABET[ord(match[0]) - ord("㉠")] if match[0] >= "㉠" else match[0]
            names = (readings("letters").get(letter) or join(SILENT, letter, NO_CODA) for letter in letters)
            yield Change(match.start(), match.end(), " ".join(names), "name of a letter")


def _weekdays(text: str) -> Iterator[Change]:
    for match in DATE_AND_WEEKDAY.finditer(text):
        days = re.sub(_WEEKDAY, lambda day: _WEEKDAYS[day[0][0]] + "요일", match[2])
        said = re.sub(" ?[,·/] ?", " ", re.sub(" ?[~-] ?", "에서 ", days)) + ("에서 " if match[3] else "")
        yield Change(match.start(1), match.end(), f" {said}", "weekday")


@cache
def _signs() -> tuple[list[str], re.Pattern[str]]:
    table = rows("signs")
    return [name for name, _ in table], re.compile("|".join(f"({pattern})" for _, pattern in table), re.ASCII)
