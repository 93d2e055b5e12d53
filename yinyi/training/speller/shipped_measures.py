"""Measure the speller on words that it never saw: `python -m yinyi.training.speller.shipped_measures`.

It needs the measuring build, from `python -m yinyi.training.speller.shipped --measuring`. No established name is used.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import fmean

from yinyi.generation.pool import Ranking
from yinyi.generation.speller import SHORT_LIST, Speller
from yinyi.generation.speller_file import SHIPPED, load_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.generation.to_latin import to_latin
from yinyi.text.folding import fold_script, plain_letters
from yinyi.text.splitting import name_words
from yinyi.training.shared_data import MEASURING_MODELS, is_test_name, shared_rows
from yinyi.training.speller.assembly import grouped
from yinyi.training.speller.evaluation import measure
from yinyi.training.speller.mined_pairs import foreign_names, press_documents

COUNTRIES = {"fr": "FR", "de": "DE", "es": "ES", "it": "IT"}
BEARERS = {"tw": "tw-legislators", "hk": "hk-district-councillors", "kr": "kr-legislators"}

Answers = Mapping[str, Sequence[str]]


def report(title: str, spell: Callable[..., list[Ranking]], answers: Answers, form: Callable[[str], str] = str) -> None:
    """Top-1 and its mean score from a list of the default length, and top-10. `form` is how spellings are compared."""
    right = [list(map(form, each)) for each in answers.values()]
    short, long = (spell(list(answers), top=top) for top in (SHORT_LIST, 10))
    first, ten = (measure([[form(text) for text, _ in each] for each in found], right) for found in (short, long))
    score = fmean(ranking[0][1] if ranking else 0 for ranking in short)
    print(f"{title:44}{len(right):6} {first.acc:6.3f} {score:6.3f} {ten.acc:6.3f} {ten.top_10:6.3f}", flush=True)


def print_dictionary(speller: Speller) -> None:
    pairs = [(row["latin"], row["native"]) for row in shared_rows("pairs/benchmark/dict.test")]
    for fast in (False, True):
        report("dict.test" + " --fast" * fast, partial(to_chinese, speller, region="cn", fast=fast), grouped(pairs))
    report("dict.test --to latin", partial(to_latin, speller), grouped(pair[::-1] for pair in pairs), str.lower)


def print_regions(speller: Speller) -> None:
    """On the test words in each region's press, which the measuring build leaves out of every source."""
    for region in ("tw", "hk"):
        mined = foreign_names(press_documents(region)).pairs.most_common()
        answers = grouped(pair for pair, _ in mined if pair[0].isalpha() and is_test_name(pair[0], "zh"))
        report(f"{region} press --region {region}", partial(to_chinese, speller, region=region), answers)
        report(f"{region} press --region cn", partial(to_chinese, speller, region="cn"), answers, fold_script)


def print_languages(speller: Speller) -> None:
    """On the test words among each country's towns, and among the names of its famous people."""
    rows = shared_rows("pairs/open/geonames.Hani") + shared_rows("names/share-alike/pantheon.persons")
    for code, country in COUNTRIES.items():
        own = (row for row in rows if row["country"] == country and fold_script(row["native"]) == row["native"])
        names = ((name_words(row["latin"]), name_words(row["native"])) for row in own)
        pairs = (pair for sides in names if len(sides[0]) == len(sides[1]) for pair in zip(*sides, strict=True))
        answers = grouped(pair for pair in pairs if len(pair[0]) > 2 and is_test_name(pair[0], "zh"))
        for language in (None, code):
            spell = partial(to_chinese, speller, region="cn", language=language)
            report(f"words from {country}" + f" --from {code}" * bool(language), spell, answers)


def print_bearers(speller: Speller) -> None:
    """On people's own spellings of their names, whatever their spaces, hyphens and English given names."""
    for region, table in BEARERS.items():
        rows = shared_rows(f"pairs/romanised/{table}")
        pairs = [(row["native"], "".join(name_words(row["latin"])[: len(row["native"])])) for row in rows]
        report(f"{table} --region {region}", partial(to_latin, speller, region=region), grouped(pairs), plain_letters)


if __name__ == "__main__":
    print(f"{'':44}{'names':>6} {'top-1':>6} {'score':>6}   --top 10")
    for part in (print_dictionary, print_regions, print_languages, print_bearers):
        part(load_speller(MEASURING_MODELS / SHIPPED.name))
