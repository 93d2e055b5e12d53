"""Regions: the one that a text's wording suggests, and the one that an entry's passages do."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from yinyi.text.facts import fact_rows

_SAMPLE = 800
"""How many characters of a text are read."""
_GLANCE, _PLAIN = 80, 4
"""So many words of one region, and none of another, in so few characters settle it. Most Simplified text has them."""
_LEADING = 2 / 3


def text_region(text: str) -> str | None:
    """`cn` for Simplified script, and `tw` or `hk` for Traditional text with the words of one of them."""
    regions, pattern = _region_words()
    words = pattern.findall(text, 0, _GLANCE)
    if len(words) >= _PLAIN and len(found := set(map(regions.__getitem__, words))) == 1:
        return found.pop()
    words = pattern.findall(text, 0, _SAMPLE)
    # One word may be a quotation, or what is left of mainland text in Traditional characters.
    return leading_region(Counter(map(regions.__getitem__, words))) if len(words) > 1 else None


def leading_region(regions: Mapping[str, int]) -> str | None:
    """The region that has two thirds of the votes."""
    return next((region for region, count in regions.items() if count >= _LEADING * sum(regions.values())), None)


def format_regions(regions: Mapping[str, int]) -> str:
    """As they are stored and exported, the commonest first: `tw:12 hk:1`."""
    return " ".join(f"{region}:{regions[region]}" for region in sorted(regions, key=lambda r: (-regions[r], r)))


def parse_regions(stored: str) -> dict[str, int]:
    return {region: int(count) for region, _, count in (item.rpartition(":") for item in stored.split())}


@cache
def _region_words() -> tuple[dict[str, str], re.Pattern[str]]:
    rows = fact_rows("region_words", Path(__file__).with_name("data"))
    regions = {word: region for region, words in rows for word in words.split()}
    return regions, re.compile("|".join(regions))
