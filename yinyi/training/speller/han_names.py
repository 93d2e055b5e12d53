"""Build the tables that turn a romanised name back into characters: `python -m yinyi.training.speller.han_names`."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from yinyi.alignment.model_file import Arrays, nested, save_model
from yinyi.generation.han_names import KIND, MODEL, PERSON_ODDS, VERSION
from yinyi.generation.pool import joined, ranked
from yinyi.phonology.letter_to_sound import plain_letters
from yinyi.phonology.name_statistics import shares
from yinyi.phonology.schemes import SCHEMES, established_names
from yinyi.phonology.script_folding import fold_script
from yinyi.phonology.spellings import name_characters, spellings, surnames
from yinyi.phonology.weighted_table import Distributions, table_arrays
from yinyi.training.readings.romanised_names import (
    LEAST_LOG_PROBABILITY,
    candidates,
    log_probabilities,
    romanised_names,
)
from yinyi.training.shared_data import may_train_on, shared_rows

CHARACTERS_A_SPELLING = 10
LEAST_PROBABILITY = 2e-6
LEAST_TITLES = 4
LISTED_WEIGHT = 20.0
# Hokkien is left out, since its readings are share-alike.
ORIGINS = ("mandarin", "cantonese", "japanese", "korean")


def build_han_names() -> None:
    tables = {
        "known": _known(),
        "place": _by_spelling("mandarin", shares("place")),
        "place end": _by_spelling("mandarin", shares("place end")),
        "cantonese place": _by_spelling("cantonese", name_characters("cantonese")),
    }
    for origin in PERSON_ODDS:
        tables[f"{origin} surname"] = _by_spelling(origin, surnames(origin))
        tables[f"{origin} given"] = _by_spelling(origin, shares("given"))
    arrays: Arrays = {}
    for name, table in tables.items():
        arrays = {**arrays, **nested(name, table_arrays(table))}
    save_model(MODEL, KIND, VERSION, arrays)


def _known() -> Distributions:
    """Whole names by their letters, each with its share of all such names."""
    names = romanised_names(candidates(), {origin: spellings(origin) for origin in ORIGINS})
    weighted = [(name.letters, name.native, name.weight) for name in names] + _prominent_places()
    total = sum(weight for *_, weight in weighted)
    table = defaultdict(list)
    for letters, native, weight in weighted:
        table[letters].append((native, weight / total))
    return {letters: dict(ranked(row, CHARACTERS_A_SPELLING)) for letters, row in table.items()}


def _prominent_places() -> list[tuple[str, str, float]]:
    """Places that open many titles (Beijing Subway, Beijing Zoo), weighted by how many."""
    openings = Counter(
        (letters, fold_script(row["native"][:2]))
        for row in shared_rows("pairs/open/wikititles.en-zh")
        for size in (1, 2)
        if (letters := plain_letters("".join(row["latin"].split()[:size])))
    )
    common = [pair for pair, count in openings.items() if count >= LEAST_TITLES and may_train_on(pair[0], "zh")]
    letters, natives = zip(*common, strict=True)
    scores = np.max([log_probabilities(spellings(origin), letters, natives) for origin in ORIGINS[:2]], axis=0)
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
    build_han_names()
