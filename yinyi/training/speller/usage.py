"""Which names are spelt how. Use settles many names against their sound: Cambridge is 剑桥, and Putin is 蒲亭."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from yinyi.generation.letters import name_key
from yinyi.mining.api import score
from yinyi.mining.mention import ACCEPTED
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.characters import is_han
from yinyi.text.folding import fold_script, to_traditional
from yinyi.training.shared_data import may_train_on, shared_rows
from yinyi.training.speller.assembly import usage_shares
from yinyi.training.speller.mined_pairs import PairCounts
from yinyi.training.speller.open_pairs import WIKI_SETS, is_standard

Counts = dict[str, dict[str, float]]

# Evidence is measured in documents of the press.
DICTIONARY_WEIGHT, WIKI_WEIGHT = 2.0, 0.8
MAINLAND_DOUBT, REGIONAL_DOUBT, TO_LETTERS_DOUBT = 3.0, 0.4, 1.5
"""The weight left to the model. One document says more of an agency's house style than of the whole mainland."""
BORROWED_WEIGHT = 0.25
"""Of the mainland's usage, in the other regions."""
LEAST_TITLES = 3
LONGEST_TITLE = 3


def usage_tables(mined: Mapping[str, PairCounts]) -> tuple[dict[str, Distributions], Distributions]:
    """P(spelling | name) for each region, and P(name | folded spelling). Each row leaves a share to the model."""
    # Wikipedia repeats one editor's choice in many titles.
    wiki = [(*pair, WIKI_WEIGHT * math.sqrt(count)) for pair, count in _wiki().items()]
    weighted = [*_scaled(mined["cn"], 1), *_scaled(_dictionary(), DICTIONARY_WEIGHT), *wiki]
    counts = _by_name((latin, fold_script(native), weight) for latin, native, weight in weighted)
    # What one source says once, the model has already learnt from.
    mainland = {name: row for name, row in counts.items() if max(row.values()) > DICTIONARY_WEIGHT}
    tables = {"cn": usage_shares(mainland, MAINLAND_DOUBT)}
    for region in sorted(mined.keys() - {"cn"}):
        borrowed = [
            (name, to_traditional(native), BORROWED_WEIGHT * share)
            for name, row in tables["cn"].items()
            for native, share in row.items()
        ]
        tables[region] = usage_shares(_by_name([*borrowed, *_scaled(mined[region], 1)]), REGIONAL_DOUBT)

    names: Counts = defaultdict(lambda: defaultdict(float))
    for table in (mainland, *(_by_name(_scaled(mined[region], 1)) for region in tables if region != "cn")):
        for name, row in table.items():
            for native, weight in row.items():
                names[fold_script(native)][name] += weight
    return tables, usage_shares(names, TO_LETTERS_DOUBT)


def _dictionary() -> PairCounts:
    rows = shared_rows("pairs/open/cedpane.foreign")
    return Counter((row["latin"], row["native"]) for row in rows if is_standard(row["note"]))


def _wiki() -> PairCounts:
    """Names of people in Simplified characters and prominent titles, if they sound alike or GeoNames agrees."""
    counts = _prominent_titles()
    for name in WIKI_SETS:
        for row in shared_rows(f"pairs/open/{name}"):
            if fold_script(row["native"]) == row["native"]:
                counts[row["latin"].title(), row["native"]] += int(row["count"])
    towns = {(row["latin"], fold_script(row["native"])) for row in shared_rows("pairs/open/geonames.Hani")}
    by_sound = zip(counts.items(), score(*zip(*counts, strict=True), jobs=1), strict=True)
    return Counter({pair: count for (pair, count), p in by_sound if p >= ACCEPTED or pair in towns})


def _prominent_titles() -> PairCounts:
    """Titles that recur inside others (Los Angeles Times, Los Angeles Lakers), with how often they do."""
    rows = [(row["latin"], fold_script(row["native"])) for row in shared_rows("pairs/open/wikititles.en-zh")]
    titles = {latin: bare for latin, native in rows if is_han(bare := native.partition(" (")[0])}
    counts: PairCounts = Counter()
    for latin, native in rows:
        words = re.findall(r"[^\s(),]+", latin)
        runs = {
            " ".join(words[start : start + size + 1]) for start in range(len(words)) for size in range(LONGEST_TITLE)
        }
        counts.update((run, titles[run]) for run in sorted(runs) if run in titles and titles[run] in native)
    return Counter({pair: count for pair, count in counts.items() if count >= LEAST_TITLES})


def _scaled(counts: PairCounts, weight: float) -> list[tuple[str, str, float]]:
    return [(latin, native, count * weight) for (latin, native), count in counts.items()]


def _by_name(weighted: Iterable[tuple[str, str, float]]) -> Counts:
    counts: Counts = defaultdict(lambda: defaultdict(float))
    for latin, native, weight in weighted:
        if is_han(native) and may_train_on(latin, "zh") and len(key := name_key(latin)) > 1:
            counts[key][native] += weight
    return counts
