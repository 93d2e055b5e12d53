"""`python -m yinyi.training.readings.evaluate`: how well the spellings cover names that they never learnt from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from anyascii import anyascii

from yinyi.alignment.unit_table import NEVER
from yinyi.phonology.spellings import ROMANISED_ORIGINS, spellings
from yinyi.training.readings.measured_names import HELD_OUT_LISTS, gold_names, is_test_fifth
from yinyi.training.readings.romanised_names import log_probabilities
from yinyi.training.shared_data import shared_rows

Pair = tuple[str, str]


@dataclass(frozen=True)
class Coverage:
    names: int
    covered: float
    """The share of names that have any alignment."""
    log_probability: float
    """Of the covered names, for each character."""


def coverage(origin: str, pairs: Sequence[Pair]) -> Coverage:
    natives = [native for _, native in pairs]
    scores = log_probabilities(spellings(origin), [_letters(*pair) for pair in pairs], natives)
    covered = [score / len(native) for score, native in zip(scores, natives, strict=True) if score > NEVER]
    return Coverage(len(pairs), len(covered) / len(pairs), fmean(covered))


def held_out_sets() -> Iterator[tuple[str, str, list[Pair]]]:
    """Each set's title, origin and pairs."""
    for title, origin in HELD_OUT_LISTS.items():
        yield title, origin, _pairs(f"romanised/{title}")
    yield "kr-legislators, a fifth", "korean", [p for p in _pairs("romanised/kr-legislators") if is_test_fifth(p[1])]
    in_kanji = [pair for pair in _pairs("share-alike/jmnedict.sample") if re.fullmatch("[々\u4e00-\u9fff]+", pair[1])]
    yield "jmnedict.sample", "japanese", in_kanji
    labelled = defaultdict(set)
    for origin, parts in gold_names():
        labelled[origin].add(("".join(latin for latin, _ in parts), "".join(native for _, native in parts)))
    for origin in filter(labelled.__contains__, ROMANISED_ORIGINS):
        yield "gold/dev.jsonl", origin, sorted(labelled[origin])


def _pairs(table: str) -> list[Pair]:
    return [(row["latin"], row["native"]) for row in shared_rows(f"pairs/{table}")]


def _letters(latin: str, native: str) -> str:
    """Words past one for each character are an English given name."""
    return "".join(re.findall("[a-z]+", anyascii(latin).lower().replace("'", ""))[: len(native)])


def main() -> None:
    print(f"{'set':26}{'origin':11}{'names':>7}{'covered':>9}{'log P per character':>21}")
    for title, origin, pairs in held_out_sets():
        found = coverage(origin, pairs)
        print(f"{title:26}{origin:11}{found.names:7,}{found.covered:9.1%}{found.log_probability:21.2f}")


if __name__ == "__main__":
    main()
