"""English words: those that are seldom names, and the plurals in messages."""

from collections.abc import Mapping
from functools import cache

from yinyi.text.facts import TEXT_FACTS, fact_rows


@cache
def ordinary_words() -> Mapping[str, str]:
    """Each word in lower case, as `common` (may, white) or `rarer` (trump, ford)."""
    return {word: rank for rank, words in fact_rows("ordinary_words", TEXT_FACTS) for word in words.split()}


def quantity(count: int, noun: str) -> str:
    """A number with its noun: 1 page, 1,200 pages."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
