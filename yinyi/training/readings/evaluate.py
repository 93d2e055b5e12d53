"""`python -m yinyi.training.readings.evaluate`: the spellings, and `detect`, on names that they never learnt from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from anyascii import anyascii

from yinyi.alignment.unit_table import NEVER
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.romanisation.detection import NONE, detect
from yinyi.phonology.spellings import ROMANISED_ORIGINS, spellings
from yinyi.text.characters import is_han
from yinyi.training.readings.measured_names import HELD_OUT_LISTS, gold_names, is_test_fifth
from yinyi.training.readings.romanised_names import log_probabilities, name_forms
from yinyi.training.shared_data import shared_rows

Pair = tuple[str, str]
CHINESE = ("tw-roads", "tw-townships", "tw-stations", "tw-townships.tongyong", "tw-legislators", "postal")
FOREIGN = "pairs/benchmark/dict.test"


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
    in_kanji = [pair for pair in _pairs("share-alike/jmnedict.sample") if is_han(pair[1])]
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


def print_coverage() -> None:
    print(f"{'set':26}{'origin':11}{'names':>7}{'covered':>9}{'log P per character':>21}")
    for title, origin, pairs in held_out_sets():
        found = coverage(origin, pairs)
        print(f"{title:26}{origin:11}{found.names:7,}{found.covered:9.1%}{found.log_probability:21.2f}")


def print_detection() -> None:
    print(f"{'list':24}{'names':>7}{'syllables right':>17}  schemes")
    for table in CHINESE:
        names = dict(_plain_names(table))
        found = {latin: detect(latin) for latin in names}
        right = sum(any(_reads(native, found[latin].syllables) for native in names[latin]) for latin in names)
        schemes = Counter(detection.scheme for detection in found.values()).most_common()
        shares = ", ".join(f"{scheme} {count / len(names):.1%}" for scheme, count in schemes)
        print(f"{table:24}{len(names):7,}{right / len(names):17.1%}  {shares}")
    foreign = [detect(row["latin"]).scheme for row in shared_rows(FOREIGN)]
    print(f"{'dict.test (foreign)':24}{len(foreign):7,}{'':17}  none {foreign.count(NONE) / len(foreign):.1%}")


def _plain_names(table: str) -> Iterator[tuple[str, set[str]]]:
    """People, and places of one word: the others hold numbers and translated words."""
    for row in shared_rows(f"pairs/romanised/{table}"):
        forms = list(name_forms(row["latin"], row["native"]))
        if forms and (table == "tw-legislators" or (len(forms[0][0]) == 1 and "," not in row["latin"])):
            yield row["latin"], {native for _, native in forms}


def _reads(native: str, syllables: tuple[str, ...]) -> bool:
    return len(native) == len(syllables) and all(map(tuple.__contains__, map(mandarin_readings, native), syllables))


if __name__ == "__main__":
    print_coverage()
    print_detection()
