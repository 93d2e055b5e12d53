"""The English words that are seldom names."""

from collections.abc import Mapping
from functools import cache

from yinyi.text.facts import TEXT_FACTS, fact_rows


@cache
def ordinary_words() -> Mapping[str, str]:
    """Each word in lower case, as `common` (may, white) or `rarer` (trump, ford)."""
    return {word: rank for rank, words in fact_rows("ordinary_words", TEXT_FACTS) for word in words.split()}
