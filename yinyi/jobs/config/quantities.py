"""Durations and sizes, as people write them."""

import re
from collections.abc import Mapping

from yinyi.errors import InputError

_SECONDS = {"": 1, "ms": 0.001, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
_SECONDS |= {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
_BYTES = {"": 1, "b": 1, "k": 10**3, "kb": 10**3, "m": 10**6, "mb": 10**6, "gb": 10**9, "kib": 2**10, "mib": 2**20}
_AMOUNT = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)", re.ASCII)


def parse_duration(text: str) -> float:
    """The seconds in a duration such as 1h30m."""
    return _total(text, _SECONDS, "a duration, such as 30s, 90m or 1h30m")


def parse_size(text: str) -> int:
    """The bytes in a size such as 10MB."""
    return round(_total(text, _BYTES, "a size, such as 500kB or 10MB"))


def _total(text: str, units: Mapping[str, float], wanted: str) -> float:
    lowered = text.strip().lower()
    amounts = [(number, unit if unit in units else unit.removesuffix("s")) for number, unit in _AMOUNT.findall(lowered)]
    is_whole = 0 < len(text) < 50 and amounts and not _AMOUNT.sub("", lowered)
    # In "1h30" or "1 000", a number without a unit could mean several things.
    if not is_whole or any(unit not in units or (not unit and len(amounts) > 1) for _, unit in amounts):
        raise InputError(f"{text!r} is not {wanted}")
    return sum(float(number) * units[unit] for number, unit in amounts)
