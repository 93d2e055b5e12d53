"""A constructed site whose English and Chinese lists link to the same pages, since no real one is at hand.

Its names come from lists that no shipped model learns from. No page holds a pair in its text.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from yinyi.text.characters import HAN_RANGES
from yinyi.text.facts import fact_rows
from yinyi.training.miner.labelled import bare_words
from yinyi.training.readings.measured_names import is_test_fifth
from yinyi.training.shared_data import shared_rows

ANSWERS = "names.tsv"
NAMES = {"foreign": 1100, "foreign, two words": 400, "Taiwan": 240, "Hong Kong": 250, "Korea": 90, "Japan": 100}
DISTRACTORS = {"translation": 1500, "two different names": 300, "navigation": 50}
LINKS_PER_PAGE = 100


class Target(NamedTuple):
    """A page, and the two link texts that point to it."""

    kind: str
    latin: str
    native: str


def draw_targets(scale: float = 1.0) -> list[Target]:
    """The same ones each time. `scale` takes a part of each kind."""
    draw = random.Random(0)
    targets = [
        Target(kind, *pair)
        for kind, pairs in _pools(draw)
        for pair in draw.sample(pairs, min(round(scale * (NAMES | DISTRACTORS)[kind]), len(pairs)))
    ]
    return draw.sample(targets, len(targets))


def write_site(folder: Path, targets: Sequence[Target]) -> None:
    """The site goes in `folder/site`, and its right pairs in `folder/names.tsv`."""
    draw, lists = random.Random(0), {}
    for side, language in enumerate(("en", "zh")):
        items = [
            _link(f"../pages/{number}.html", text)
            for number, target in enumerate(targets)
            for text in (target[1 + side], *(pair[side] for pair in draw.sample(_labels("beside a name"), number % 2)))
        ]
        for start in range(0, len(items), LINKS_PER_PAGE):
            lists[f"{language}/{start // LINKS_PER_PAGE}.html"] = "".join(items[start : start + LINKS_PER_PAGE])
    index = "".join(_link(path, str(number)) for number, path in enumerate(lists))
    pages = {"index.html": index, **lists, **{f"pages/{k}.html": f"<p>{k}</p>" for k in range(len(targets))}}
    for name, body in pages.items():
        path = folder / "site" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'<!doctype html><meta charset="utf-8"><body>{body}</body>', encoding="utf-8")
    rows = [f"{target.latin}\t{target.native}\n" for target in targets if target.kind in NAMES]
    (folder / ANSWERS).write_text("".join(["latin\tnative\n", *rows]), encoding="utf-8")


def _link(href: str, text: str) -> str:
    return f'<p><a href="{href}">{escape(text)}</a></p>\n'


def _pools(draw: random.Random) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    words = [(latin.title(), native) for latin, native in _pairs("benchmark/dict.test")]
    draw.shuffle(words)
    singles, given, family, first, second = (words[k::5] for k in range(5))
    yield "foreign", singles
    yield "foreign, two words", [(f"{a[0]} {b[0]}", f"{a[1]}·{b[1]}") for a, b in zip(given, family, strict=False)]
    yield "Taiwan", _people("tw-legislators") + _pairs("romanised/tw-townships.tongyong")
    yield "Hong Kong", _people("hk-district-councillors")
    yield "Korea", [pair for pair in _pairs("romanised/kr-legislators") if is_test_fifth(pair[1])]
    japanese = _pairs("share-alike/jmnedict.sample")
    yield "Japan", [pair for pair in japanese if re.fullmatch(rf"\w+\t[{HAN_RANGES}]{{2,3}}", "\t".join(pair))]
    yield "translation", _translations()
    yield "two different names", [(a[0], b[1]) for a, b in zip(first, second, strict=False)]
    yield "navigation", _labels("menu")


def _pairs(table: str) -> list[tuple[str, str]]:
    return [(row["latin"], row["native"]) for row in shared_rows(f"pairs/{table}")]


def _people(table: str) -> list[tuple[str, str]]:
    """Without those who have an English given name too."""
    return [pair for pair in _pairs(f"romanised/{table}") if len(bare_words(pair[0])) == len(pair[1])]


def _translations() -> list[tuple[str, str]]:
    """Titles of two or three ordinary words, which are those that other titles often have in lower case."""
    titles = _pairs("open/wikititles.en-zh")
    lower = Counter(word for latin, _ in titles for word in latin.split()[1:] if word.islower())
    return [
        (latin, native)
        for latin, native in titles
        if re.fullmatch(f"[A-Z][a-z]+( [a-z]+){{1,2}}\t[{HAN_RANGES}]{{2,8}}", f"{latin}\t{native}")
        and all(lower[word] >= 5 for word in latin.lower().split())
    ]


@cache
def _labels(kind: str) -> list[tuple[str, str]]:
    entries = dict(fact_rows("navigation", Path(__file__).with_name("data")))[kind].split("|")
    return [(latin, native) for latin, _, native in (entry.partition("=") for entry in entries)]
