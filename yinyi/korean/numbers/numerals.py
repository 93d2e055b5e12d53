"""Numbers in words: Sino-Korean, native and English."""

import math

DIGITS = "영일이삼사오육칠팔구"
_PLACES = ("천", "백", "십", "")
_MYRIADS = ("", "만", "억", "조", "경", "해")
_NATIVE_UNITS = ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_BEFORE_JJAE = {"한": "첫", "두": "둘", "세": "셋", "네": "넷"}
ENGLISH = ("제로", "원", "투", "쓰리", "포", "파이브", "식스", "세븐", "에이트", "나인", "텐")
ENGLISH_ORDINALS = ("", "퍼스트", "세컨드", "서드", "포스", "피프스", "식스스", "세븐스", "에이스", "나인스", "텐스")
LONGEST = 4 * len(_MYRIADS)
"""A number of more digits has no name, and is said digit by digit."""


def sino(written: str) -> str:
    """A number such as 12,345.67, spaced by myriads as 한글 맞춤법 article 44 asks."""
    whole, _, decimals = written.replace(",", "").partition(".")
    said = _whole(whole.lstrip("0")) if len(whole) <= LONGEST else digit_by_digit(whole)
    return f"{said} 점 {digit_by_digit(decimals, zero='영')}" if decimals else said


def native(number: int) -> str:
    """From 1 to 99, in the form that stands before a counter: 한, 스무, 스물한."""
    return "스무" if number == 20 else _NATIVE_TENS[number // 10] + _NATIVE_UNITS[number % 10]


def ordinal(number: int, counter: str) -> str:
    """From 1 to 99, before 번째 (첫, 두, 열한) or 째 (첫, 둘, 열한, 열셋)."""
    said = native(number)
    if number == 1 or (counter == "째" and (number == 2 or number % 10 in (3, 4))):
        return said[:-1] + _BEFORE_JJAE[said[-1]]
    return said


def month(number: int) -> str:
    return {6: "유", 10: "시"}.get(number, sino(str(number))) + "월"


def digit_by_digit(digits: str, zero: str = "공") -> str:
    return "".join(DIGITS[int(digit)] if digit != "0" else zero for digit in digits)


def _whole(digits: str) -> str:
    padded = digits.zfill(4 * math.ceil(len(digits) / 4))
    groups = [padded[start : start + 4] for start in range(0, len(padded), 4)]
    words: list[str] = []
    for group, myriad in zip(groups, reversed(_MYRIADS[: len(groups)]), strict=True):
        said = "".join(
            ("" if digit == "1" and place else DIGITS[int(digit)]) + place
            for digit, place in zip(group, _PLACES, strict=True)
            if digit != "0"
        )
        if said:
            words.append(myriad if (said, myriad) == ("일", "만") and not words else said + myriad)
    return " ".join(words) or DIGITS[0]
