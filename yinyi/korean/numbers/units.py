"""Unit symbols after a number: km, m², km/h, mg/dL."""

import re
from functools import cache
from typing import NamedTuple

from yinyi.korean.tables import any_of, readings

_POWERS = {"": "", "2": "제곱", "3": "세제곱"}
_SPEEDS = {"h": "시속", "s": "초속"}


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
    if (
        symbol.isalpha()
        and len(symbol) == 1
        and not per_symbol
        and (symbol == "s" or (after[0] == " " and symbol not in "mg"))
    ):
        return None
    prefix, name = "화씨" * symbol.endswith("F"), _name(symbol, power)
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
