"""The data behind the shipped models, and the one switch between the two builds of a model.

A shipped build learns all that it may. A measuring build learns no word of the test splits, so that an accuracy can be
published for it, and is written beside the package instead of into it.
"""

import gzip
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import click
from anyascii import anyascii

SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"
MEASURING_MODELS = Path("build/measuring")
BENCHMARK_TESTS = {"zh": ("dict.test", "news.test"), "ko": ("en-ko.test",)}
SPLITS = ("train", "valid", "test")

Row = dict[str, str]

_is_measuring = ContextVar("is_measuring", default=False)


@contextmanager
def measuring_build(is_measuring: bool = True) -> Iterator[None]:
    """Inside this block, `training_rows` and `may_train_on` keep the test words out."""
    token = _is_measuring.set(is_measuring)
    try:
        yield
    finally:
        _is_measuring.reset(token)


measuring_option = click.option(
    "--measuring",
    is_flag=True,
    expose_value=False,
    callback=lambda context, _, value: context.with_resource(measuring_build(value)),
    help=f"Learn no test word, and write to {MEASURING_MODELS}.",
)
"""Runs a whole command as a measuring build."""


def built_path(shipped: Path) -> Path:
    """Where this build writes the model that ships as `shipped`."""
    if not _is_measuring.get():
        return shipped
    MEASURING_MODELS.mkdir(parents=True, exist_ok=True)
    return MEASURING_MODELS / shipped.name


def shared_rows(name: str) -> list[Row]:
    """Every row of a table such as `pairs/benchmark/dict.test`. `pairs/open/wikidata.en-zh` is all its splits."""
    if (DATA / f"{name}.train.tsv.gz").exists():
        return [row for split in SPLITS for row in shared_rows(f"{name}.{split}")]
    with gzip.open(DATA / f"{name}.tsv.gz", "rt", encoding="utf-8", newline="\n") as lines:
        header, *rows = (line.rstrip("\n").split("\t") for line in lines)
    return [dict(zip(header, row, strict=False)) for row in rows]


def training_rows(name: str, language: str) -> list[Row]:
    """The rows of a table of pairs that this build of a model for `language` may learn from."""
    return [row for row in shared_rows(name) if may_train_on(row["latin"], language)]


def may_train_on(latin: str, language: str) -> bool:
    return not (_is_measuring.get() and is_test_name(latin, language))


def is_test_name(latin: str, language: str) -> bool:
    """Whether the name, or a word of it, is in one of the language's test splits."""
    words = _words(latin)
    return not _test_words(language).isdisjoint(["".join(words), *words])


def _words(latin: str) -> list[str]:
    return re.findall("[a-z]+", anyascii(latin).lower())


@cache
def _test_words(language: str) -> frozenset[str]:
    splits = [f"pairs/benchmark/{name}" for name in BENCHMARK_TESTS.get(language, ())]
    if (DATA / f"pairs/open/wikidata.en-{language}.test.tsv.gz").exists():
        splits.append(f"pairs/open/wikidata.en-{language}.test")
    return frozenset("".join(_words(row["latin"])) for split in splits for row in shared_rows(split))
