"""Signs that are said (&, +, ×), and web and e-mail addresses."""

import re
from collections.abc import Iterator
from functools import cache

from yinyi.korean.facts import readings, rows
from yinyi.korean.normalise.particles import starts_with_particles
from yinyi.korean.numbers.numerals import digit_by_digit
from yinyi.korean.reading import Change, Reading

_ADDRESS = re.compile(
    r"(?<![A-Za-z0-9._+\-])(?:https?://|www\.|[A-Za-z0-9._+\-]{1,64}@(?=[A-Za-z0-9\-]{1,63}\.[A-Za-z])"
    r"|(?=[A-Za-z0-9.\-]{2,80}\.(?:com|net|org|edu|gov|kr)(?![A-Za-z])))[A-Za-z0-9._~:/?#@&=%+\-]*[A-Za-z0-9]"
)
_ADDRESS_PART = re.compile(r"[A-Za-z]+|\d+|.")
_MAY_HOLD_SIGNS = re.compile("[A-Za-z#&+*×÷±√∞㈜=]")


def read_addresses(reading: Reading) -> Iterator[Change]:
    """The signs and digits of an address. Its words are left for the `latin` step."""
    if _MAY_HOLD_SIGNS.search(reading.text):
        for match in _ADDRESS.finditer(reading.text):
            parts = _ADDRESS_PART.findall(match[0].lower())
            said = (
                digit_by_digit(part) if part.isdigit() else readings("address_signs").get(part, part) for part in parts
            )
            yield Change(match.start(), match.end(), " ".join(said), "address")


def read_signs(reading: Reading) -> Iterator[Change]:
    text = reading.text
    if _MAY_HOLD_SIGNS.search(text):
        names, pattern = _signs()
        for match in pattern.finditer(text):
            said, start, end = names[(match.lastindex or 0) - 1], match.start(), match.end()
            if said not in ("앤", "닷"):
                said = " " * text[start - 1 : start].isalnum() + said
                said += " " * (text[end : end + 1].isalnum() and not starts_with_particles(text, end))
            yield Change(start, end, said, "sign")


@cache
def _signs() -> tuple[list[str], re.Pattern[str]]:
    table = rows("signs")
    return [name for name, _ in table], re.compile("|".join(f"({pattern})" for _, pattern in table), re.ASCII)
