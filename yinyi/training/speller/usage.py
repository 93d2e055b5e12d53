"""Which names are spelt how. Use settles many names against their sound: Cambridge is 剑桥, and Putin is 蒲亭."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

from yinyi.generation.bearers import LanguageGuesser
from yinyi.generation.han_names import han_readings
from yinyi.generation.languages import ENGLISH
from yinyi.generation.letters import name_key
from yinyi.generation.speller import SHORT_LIST, Region, Speller
from yinyi.generation.to_chinese import GIVEN_NAME
from yinyi.mining.api import score
from yinyi.mining.mention import ACCEPTED
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.characters import is_han
from yinyi.text.folding import fold_script, to_traditional
from yinyi.text.splitting import name_words
from yinyi.training.shared_data import may_train_on, shared_rows
from yinyi.training.speller.assembly import usage_shares
from yinyi.training.speller.mined_pairs import Mined, PairCounts
from yinyi.training.speller.open_pairs import WIKI_SETS, is_standard, titled_people

Counts = dict[str, dict[str, float]]

# Evidence is measured in documents of the press.
DICTIONARY_WEIGHT, WIKI_WEIGHT, LISTED_WEIGHT = 2.0, 0.8, 0.4
MAINLAND_DOUBT, REGIONAL_DOUBT, TO_LETTERS_DOUBT = 3.0, 0.4, 1.5
"""The weight left to the model. One document says more of an agency's house style than of the whole mainland."""
DICTIONARY_DOUBT, GIVEN_NAME_DOUBT = 2.0, 1.0
TRADITIONAL_TITLE_WEIGHT = 0.4
"""Such a title may be from Taiwan or from Hong Kong."""
LEAST_BEARERS = 1.1
BORROWED_WEIGHT = 0.25
"""Of the mainland's usage, in the other regions."""
LEAST_TITLES = 3
LONGEST_TITLE = 3


def with_usage_tables(speller: Speller, mined: Mapping[str, Mined]) -> Speller:
    """With P(spelling | name) for each region, and P(name | folded spelling). Each row leaves a share to the model."""
    # Wikipedia repeats one editor's choice in many titles.
    wiki = [(*pair, WIKI_WEIGHT * math.sqrt(count)) for pair, count in _wiki().items()]
    dictionary = _by_name(_scaled(_dictionary(), DICTIONARY_WEIGHT), fold_script)
    counts = _by_name([*_scaled(mined["cn"].pairs, 1), *_scaled(_dictionary(), DICTIONARY_WEIGHT), *wiki], fold_script)
    mainland = {name: row for name, row in counts.items() if max(row.values()) > DICTIONARY_WEIGHT}
    lone = {name: row for name, row in dictionary.items() if name not in mainland and " " not in name}
    tables = {"cn": usage_shares(_missed(speller, lone), DICTIONARY_DOUBT) | usage_shares(mainland, MAINLAND_DOUBT)}
    scripts = {name: _in_script(region, speller.characters) for name, region in speller.regions.items()}
    regional = {
        region: _by_name(_scaled(mined[region].pairs, 1), scripts[region]) for region in mined if region != "cn"
    }
    for region in regional:
        borrowed = [
            (name, native, BORROWED_WEIGHT * share)
            for name in mainland
            for native, share in tables["cn"].get(name, {}).items()
        ]
        tables[region] = usage_shares(
            _by_name([*borrowed, *_scaled(mined[region].pairs, 1)], scripts[region]), REGIONAL_DOUBT
        )

    # Many words share a spelling, so the one that the dictionary happens to list is weak evidence.
    only_listed = {name: dict.fromkeys(dictionary[name], LISTED_WEIGHT) for name in lone}
    names: Counts = defaultdict(lambda: defaultdict(float))
    for table in (mainland, only_listed, *regional.values()):
        for name, row in table.items():
            for native, weight in row.items():
                names[fold_script(native)][name] += weight
    assert speller.bearers
    titles, guesser = titled_people(), speller.bearers.guesser
    regions = {
        name: replace(
            region,
            usage=tables[name] | _given_names(mined[name].people, titles, region, tables[name], guesser, scripts[name]),
        )
        for name, region in speller.regions.items()
    }
    return replace(speller, regions=regions, to_letters_usage=usage_shares(names, TO_LETTERS_DOUBT))


def _in_script(region: Region, known: Container[str]) -> Callable[[str], str]:
    """Into the region's script. Its own forms come first, since a converter would make 峇釐 of Hong Kong's 峇厘."""
    if not region.is_traditional:
        return fold_script
    return lambda text: "".join(c.translate(region.forms) if c in known else to_traditional(c) for c in text)


def _missed(speller: Speller, listed: Counts) -> Counts:
    """The words whose listed spelling the model offers, but not first. One that it never offers is likely a slip."""
    missed = {}
    for name, ranking in zip(listed, speller.spell(list(listed), "cn", SHORT_LIST), strict=True):
        is_listed = [text in listed[name] for text, _ in ranking]
        if any(is_listed) and not is_listed[0] and han_readings(name)[1] < 0.5:
            missed[name] = listed[name]
    return missed


def _given_names(
    people: Iterable[tuple[str, str]],
    titles: Iterable[tuple[str, str]],
    region: Region,
    usage: Distributions,
    guesser: LanguageGuesser,
    convert: Callable[[str], str],
) -> dict[str, dict[str, float]]:
    """The spellings of given names, as such and in each language, where that is not the word's usual one: `en:jean`."""
    own_script = (pair for pair in titles if (fold_script(pair[1]) != pair[1]) == region.is_traditional)
    title_weight = TRADITIONAL_TITLE_WEIGHT if region.is_traditional else 1
    counts: Counts = defaultdict(lambda: defaultdict(float))
    for (latin, native), weight in (dict.fromkeys(own_script, title_weight) | dict.fromkeys(people, 1)).items():
        words, runs = name_words(latin), name_words(native)
        if len(words) == len(runs) > 1 and may_train_on(words[0], "zh") and is_han(runs[0]) and len(words[0]) > 1:
            speaker = guesser.speaker(words)
            for narrowing in (GIVEN_NAME, *([speaker.language.code] if speaker else [])):
                counts[f"{narrowing}:{name_key(words[0])}"][convert(runs[0])] += weight

    def first(row: Mapping[str, float]) -> str:
        return max(row, key=row.__getitem__, default="")

    def is_telling(key: str) -> bool:
        narrowing, _, word = key.partition(":")
        usual = {first(usage.get(word, {})), first(counts[f"{GIVEN_NAME}:{word}"])}
        # A language's row also keeps a usual spelling that a stated language would otherwise weaken.
        is_needed = usual != {first(counts[key])} or narrowing not in (GIVEN_NAME, ENGLISH)
        return is_needed and max(counts[key].values()) >= LEAST_BEARERS

    return usage_shares({key: counts[key] for key in counts if is_telling(key)}, GIVEN_NAME_DOUBT)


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


def _by_name(weighted: Iterable[tuple[str, str, float]], in_script: Callable[[str], str]) -> Counts:
    counts: Counts = defaultdict(lambda: defaultdict(float))
    for latin, native, weight in weighted:
        if is_han(native) and may_train_on(latin, "zh") and len(key := name_key(latin)) > 1:
            counts[key][in_script(native)] += weight
    return counts
