"""Measure the shipped speller on words that it never saw: `python -m yinyi.training.speller.shipped_measures`."""

from yinyi.lexicons.query.transliteration import transliterate
from yinyi.text.folding import to_traditional
from yinyi.training.shared_data import is_test_name, shared_rows
from yinyi.training.speller.assembly import grouped
from yinyi.training.speller.evaluation import evaluate_speller, measure
from yinyi.training.speller.examples import Pair
from yinyi.training.speller.mined_pairs import foreign_pairs, press_documents


def print_dictionary_measures() -> None:
    pairs = [Pair(row["latin"], [row["native"]], None) for row in shared_rows("pairs/benchmark/dict.test")]
    for to in ("zh", "latin"):
        for fast in (False, True):
            print(f"dict.test --to {to}{' --fast' * fast}:", evaluate_speller(pairs, to, fast=fast)[1])


def print_regional_measures(region: str) -> None:
    """On the test words in the region's press, which training leaves out of every source."""
    mined = foreign_pairs(press_documents(region)).most_common()
    spellings = grouped(pair for pair, _ in mined if pair[0].isalpha() and is_test_name(pair[0], "zh"))
    for asked in (region, "cn"):
        convert = to_traditional if asked == "cn" else str
        found = [list(map(convert, each.candidates)) for each in transliterate(spellings, region=asked, top=10)]
        print(f"{len(spellings)} {region} names, --region {asked}:", measure(found, list(spellings.values())))


if __name__ == "__main__":
    print_dictionary_measures()
    print_regional_measures("tw")
    print_regional_measures("hk")
