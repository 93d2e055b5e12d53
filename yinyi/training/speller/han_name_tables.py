"""Build the tables of romanised names and their characters: `python -m yinyi.training.speller.han_name_tables`."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, compress

import click
import numpy as np

from yinyi.alignment.model_file import Arrays, nested, save_model
from yinyi.generation.han_names import KIND, MODEL, VERSION, usual_hepburn
from yinyi.generation.pool import joined, ranked
from yinyi.phonology.readings.name_statistics import shares
from yinyi.phonology.romanisation.schemes import SCHEMES, established_names
from yinyi.phonology.spellings import name_characters, spellings, surnames
from yinyi.phonology.weighted_table import Distributions, table_arrays
from yinyi.text.characters import HAN_RANGES, is_han
from yinyi.text.facts import fact_rows, mixture
from yinyi.text.folding import fold_script, plain_letters
from yinyi.training.readings.japanese import GIVEN_NAME, SURNAME, ipadic_entries
from yinyi.training.readings.romanised_names import (
    LEAST_LOG_PROBABILITY,
    candidates,
    log_probabilities,
    romanised_names,
)
from yinyi.training.readings.sound_rules import TABLES
from yinyi.training.shared_data import built_path, may_train_on, measuring_option, shared_rows, training_rows
from yinyi.training.speller.mined_pairs import PRESS, corpus_documents, mined_names, press_documents

CHARACTERS_A_SPELLING = 10
LEAST_PROBABILITY = 2e-6
LEAST_TITLES = 4
LISTED_WEIGHT = 20.0
# Hokkien is left out, since its readings are share-alike.
ORIGINS = ("mandarin", "cantonese", "japanese", "korean")
SHORT_NAME_ORIGINS = ("mandarin", "cantonese", "korean")
ENGLISH_CORPORA = ("en-sg-biographies", "en-tw-news", "en-wiki-chinese")
COST_SCALE = 1600
LEAST_DOCUMENTS = 3
PRESS_WEIGHT = 2.0
LEAST_SPELLING_SHARE = 0.003
_SPEAKER = re.compile(f"([{HAN_RANGES}]{{3}})(?=表示|说|指出|称|强调|认为|今天|周[一二三四五六日]|[(（])")

Weighted = tuple[str, str, float]
"""Letters, characters and a weight."""


@click.command(help=__doc__)
@measuring_option
def main() -> None:
    names = romanised_names(candidates(), {origin: spellings(origin) for origin in ORIGINS})
    people = [(name.letters, name.native, name.weight) for name in names if name.personal or name.origin == "japanese"]
    places = [(name.letters, name.native, name.weight) for name in names if not name.personal]
    tables = {
        "known person": _shares([*people, *_people_in_the_news(), *_glossed_names()]),
        "known place": _shares([*places, *_prominent_places()]),
        "place": _by_spelling("mandarin", shares("place")),
        "place end": _by_spelling("mandarin", shares("place end")),
        "cantonese place": _by_spelling("cantonese", name_characters("cantonese")),
    }
    for origin in SHORT_NAME_ORIGINS:
        tables[f"{origin} surname"] = _by_spelling(origin, surnames(origin))
        tables[f"{origin} given"] = _by_spelling(origin, shares("given"))
    tables["vietnamese surname"] = _by_spelling("vietnamese", surnames("vietnamese"))
    tables["vietnamese given"] = _vietnamese_given_names()
    for part, kind, titled in zip(("surname", "given"), (SURNAME, GIVEN_NAME), _japanese_people(), strict=True):
        weighted = _japanese_names(kind, titled)
        tables[f"japanese {part}"] = _shares(weighted)
        tables[f"japanese {part} spellings"] = _shares([(kanji, letters, p) for letters, kanji, p in weighted])
    arrays: Arrays = {}
    for name, table in tables.items():
        arrays = {**arrays, **nested(name, table_arrays(table))}
    save_model(built_path(MODEL), KIND, VERSION, arrays)


def _shares(weighted: Sequence[Weighted]) -> Distributions:
    """Names by their letters, each with its share of them all."""
    total = sum(weight for *_, weight in weighted)
    table = defaultdict(list)
    for letters, native, weight in weighted:
        table[letters].append((native, weight / total))
    return {letters: dict(ranked(row, CHARACTERS_A_SPELLING)) for letters, row in table.items()}


def _glossed_names() -> list[Weighted]:
    """The romanised names that the miner finds beside their characters, such as Lee Kuan Yew (李光耀)."""
    counts = mined_names(chain(corpus_documents(ENGLISH_CORPORA), *map(press_documents, PRESS)))
    return [
        (plain_letters(latin), fold_script(native), PRESS_WEIGHT * math.sqrt(count))
        for (latin, native), count in counts.items()
        if may_train_on(latin, "zh")
    ]


def _people_in_the_news() -> list[Weighted]:
    """Whoever the press quotes by a name that opens with a surname, in each way that it may be romanised."""
    counts: Counter[str] = Counter()
    for document in chain.from_iterable(map(press_documents, PRESS)):
        found = _SPEAKER.findall(fold_script(document.text))
        counts.update(sorted({name for run in found for name in (run, run[1:])}))
    people = []
    for origin in SHORT_NAME_ORIGINS:
        names = {
            name: 1.0
            for name, count in counts.items()
            if count >= LEAST_DOCUMENTS and name[0] in surnames(origin) and shares("given").keys() >= set(name[1:])
        }
        people += [
            (letters, name, PRESS_WEIGHT * math.sqrt(counts[name]) * p)
            for letters, row in _by_spelling(origin, names).items()
            for name, p in row.items()
            if p >= LEAST_SPELLING_SHARE and may_train_on(letters, "zh")
        ]
    return people


def _japanese_people() -> tuple[list[Weighted], list[Weighted]]:
    """The surnames and the given names in titles such as Hinako Saeki, 佐伯日菜子."""
    divisions = [
        ((plain_letters(words[1]), native[:size]), (plain_letters(words[0]), native[size:]))
        for row in training_rows("pairs/open/wikititles.en-zh", "zh")
        if len(words := row["latin"].partition(" (")[0].split()) == 2
        if is_han(native := fold_script(row["native"].partition(" (")[0])) and len(native) <= 6
        for size in range(1, len(native))
    ]
    letters, natives = zip(*chain.from_iterable(divisions), strict=True)
    scores = np.array(log_probabilities(spellings("japanese"), letters, natives)) / list(map(len, natives))
    people = list(compress(divisions, scores.reshape(-1, 2).min(axis=1) > LEAST_LOG_PROBABILITY))
    return [(*surname, 1.0) for surname, _ in people], [(*given, 1.0) for _, given in people]


def _japanese_names(kind: str, titled: Sequence[Weighted]) -> list[Weighted]:
    """IPAdic's names, by its costs and then by how common their characters are, and beside them those of the titles."""
    common = name_characters("japanese")
    listed = [
        (
            each.letters,
            each.kanji,
            math.exp(-each.cost / COST_SCALE) * math.prod(common.get(c, 1e-6) for c in each.kanji) ** 0.5,
        )
        for each in ipadic_entries()
        if each.kind == kind and is_han(each.kanji)
    ]
    scale = len(titled) / sum(weight for *_, weight in listed)
    weighted = [*titled, *((letters, kanji, scale * weight) for letters, kanji, weight in listed)]
    return [(usual_hepburn(letters), re.sub("(.)々", r"\1\1", kanji), weight) for letters, kanji, weight in weighted]


def _vietnamese_given_names() -> Distributions:
    """The listed characters of each syllable, the first the likeliest, and after them those of Chinese given names."""
    listed: dict[str, float] = defaultdict(float)
    for (line,) in fact_rows("readings.vietnamese", TABLES):
        for entry in line.split():
            for rank, character in enumerate(fold_script(entry.partition("=")[2])):
                listed[character] += 0.4**rank
    middle_names = {"文": 1.0, "氏": 1.0}
    return _by_spelling("vietnamese", mixture([(listed, 0.55), (middle_names, 0.25), (shares("given"), 0.2)]))


def _prominent_places() -> list[Weighted]:
    """Places that open many titles (Beijing Subway, Beijing Zoo), weighted by how many."""
    openings = Counter(
        (letters, fold_script(row["native"][:2]))
        for row in shared_rows("pairs/open/wikititles.en-zh")
        for size in (1, 2)
        if (letters := plain_letters("".join(row["latin"].split()[:size])))
    )
    common = [pair for pair, count in openings.items() if count >= LEAST_TITLES and may_train_on(pair[0], "zh")]
    latins, natives = zip(*common, strict=True)
    scores = np.max([log_probabilities(spellings(origin), latins, natives) for origin in ORIGINS[:2]], axis=0)
    places = [
        (*pair, float(openings[pair]))
        for pair, score in zip(common, scores, strict=True)
        if score > 2 * LEAST_LOG_PROBABILITY
    ]
    listed = (item for scheme in (*SCHEMES, "customary") for item in established_names(scheme).items())
    return places + [(plain_letters(latin), native, LISTED_WEIGHT) for native, latin in listed]


def _by_spelling(origin: str, priors: Mapping[str, float]) -> Distributions:
    """P(characters, spelling), by spelling."""
    model, table = spellings(origin), defaultdict(list)
    for characters, prior in priors.items():
        if all(character in model for character in characters):
            for spelling, p in joined([list(model[character].items()) for character in characters], 30):
                if prior * p >= LEAST_PROBABILITY:
                    table[spelling].append((characters, prior * p))
    return {spelling: dict(ranked(row, CHARACTERS_A_SPELLING)) for spelling, row in table.items() if spelling}


if __name__ == "__main__":
    main()
