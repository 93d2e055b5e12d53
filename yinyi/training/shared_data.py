"""The data behind the shipped models, and the one filter that keeps test words out of their training."""

import gzip
import re
from functools import cache
from pathlib import Path

from anyascii import anyascii

SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"
BENCHMARK_TESTS = {"zh": ("dict.test", "news.test"), "ko": ("en-ko.test",)}

Row = dict[str, str]


def shared_rows(name: str) -> list[Row]:
    """Every row of a table such as `pairs/benchmark/dict.test`. For measuring; training uses `training_rows`."""
    with gzip.open(DATA / f"{name}.tsv.gz", "rt", encoding="utf-8", newline="\n") as lines:
        header, *rows = (line.rstrip("\n").split("\t") for line in lines)
    return [dict(zip(header, row, strict=False)) for row in rows]


def training_rows(name: str, language: str) -> list[Row]:
    """The rows of a table of pairs that a shipped model for `language` may learn from."""
    return [row for row in shared_rows(name) if may_train_on(row["latin"], language)]


def may_train_on(latin: str, language: str) -> bool:
    """Whether the name, and each word of it, is absent from the language's test splits."""
    words = _words(latin)
    return _test_words(language).isdisjoint(["".join(words), *words])


def _words(latin: str) -> list[str]:
    return re.findall("[a-z]+", anyascii(latin).lower())


@cache
def _test_words(language: str) -> frozenset[str]:
    splits = [f"pairs/benchmark/{name}" for name in BENCHMARK_TESTS.get(language, ())]
    if (DATA / f"pairs/open/wikidata.en-{language}.test.tsv.gz").exists():
        splits.append(f"pairs/open/wikidata.en-{language}.test")
    return frozenset("".join(_words(row["latin"])) for split in splits for row in shared_rows(split))
