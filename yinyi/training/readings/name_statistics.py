"""Counting what names are made of: the characters of each origin, and the model behind `detect` and `romanise`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays, nested
from yinyi.phonology.readings.characters import read_name
from yinyi.phonology.readings.name_statistics import LETTERS, ORDER, STEPS_PER_NAT, letter_grams
from yinyi.phonology.romanisation.schemes import established_names, syllables
from yinyi.phonology.spellings import Spellings, surnames
from yinyi.phonology.weighted_table import table_arrays
from yinyi.text.facts import mixture, normalised
from yinyi.text.folding import fold_script, plain_letters
from yinyi.training.readings.dictionaries import Table, listed_places
from yinyi.training.readings.romanised_names import Name
from yinyi.training.readings.unihan import standard_characters
from yinyi.training.shared_data import training_rows

FOREIGN_LISTS = ("wikidata.en-zh", "cedpane.foreign", "wikititles.en-zh.name-tokens")
LEAST_BY_EAR = 0.004


def name_statistics(names: Sequence[Name], mandarin: Spellings, characters: dict[str, float], words: Table) -> Arrays:
    """`names` are Mandarin ones, and `characters` is P(character | such a name)."""
    places = [name for name in names if not name.personal]
    parts = {
        "given": normalised(character_counts((name.native[1:], name.weight) for name in names if name.personal)),
        "place": normalised(character_counts((name.native[:-1], name.weight) for name in places)),
        "place end": normalised(character_counts((name.native[-1], name.weight) for name in places)),
    }
    heard = mixture(
        (mandarin.readings[character], share) for character, share in characters.items() if character in mandarin
    )
    syllable_shares = mixture([(heard, 0.92), (dict.fromkeys(syllables(), 1.0), 0.08)])
    well_known = {name.letters: name.native for name in places if name.weight >= 1}
    well_known |= {plain_letters(latin): native for native, latin in established_names("customary").items()}
    attested = {
        letters: {" ".join(read_name(native, mandarin.readings, words)): 1.0} for letters, native in well_known.items()
    }
    listed = sorted({*well_known.values(), *listed_places()})
    known = {native: 1.0 for native in listed if native[0] in surnames("mandarin")}
    shares = parts | {"known place": known, "syllable": syllable_shares}
    return {
        **nested("shares", table_arrays(shares)),
        **nested("by ear", table_arrays(_by_ear(mandarin, characters))),
        **nested("attested", table_arrays(attested)),
        "foreign letters": letter_costs(_foreign_words({name.letters for name in names}), ORDER),
    }


def _by_ear(mandarin: Spellings, characters: dict[str, float]) -> Table:
    """P(syllable | spelling), for the spellings that are not very rare."""
    joint: Table = defaultdict(lambda: defaultdict(float))
    for character in characters.keys() & mandarin.keys():
        for spelling, probability in mandarin[character].items():
            if probability >= LEAST_BY_EAR:
                joint[spelling][next(iter(mandarin.readings[character]))] += characters[character] * probability
    return {spelling: normalised(row) for spelling, row in joint.items()}


def _foreign_words(chinese: set[str]) -> list[tuple[str, float]]:
    rows = (row for table in FOREIGN_LISTS for row in training_rows(f"pairs/open/{table}", "zh"))
    words = ((plain_letters(row["latin"]), float(row.get("count") or 1) ** 0.5) for row in rows)
    return [(word, weight) for word, weight in words if word not in chinese]


def letter_costs(words: Iterable[tuple[str, float]], order: int) -> NDArray[np.uint8]:
    """The cost of each letter after those before it, in weighted words, with Witten-Bell smoothing."""
    counts = np.zeros((len(LETTERS),) * order)
    for word, weight in words:
        for gram in letter_grams(word, order):
            counts[gram] += weight
    probabilities = np.full(len(LETTERS), 1 / len(LETTERS))
    for length in range(1, order + 1):
        seen = counts.sum(axis=tuple(range(order - length)))
        spare = np.maximum(np.count_nonzero(seen, axis=-1, keepdims=True), 1)
        probabilities = (seen + spare * probabilities) / (seen.sum(axis=-1, keepdims=True) + spare)
    return np.asarray(np.round(-STEPS_PER_NAT * np.log(probabilities)).clip(0, 63), np.uint8)


def name_characters(
    origin: str, names: Sequence[Name], kanji_counts: Mapping[str, float], customary: Collection[str]
) -> dict[str, float]:
    """The origin's own names, filled out by larger lists of like ones. Few Hokkien names are at hand."""
    own = character_counts((name.native, name.weight) for name in names if name.origin == origin)
    standard = dict.fromkeys(sorted(map(fold_script, standard_characters())), 1.0)
    if origin == "japanese":
        return mixture([(own, 0.55), (kanji_counts, 0.44), (standard, 0.01)])
    given = character_counts((name.native[1:], name.weight) for name in names if name.personal)
    everything = character_counts((name.native, name.weight) for name in names if name.origin != "japanese")
    return mixture(
        [
            (own, 0.1 if origin == "hokkien" else 0.35),
            (given, 0.3),
            (everything, 0.08),
            (character_counts(surnames(origin).items()), 0.22),
            (dict.fromkeys(sorted(customary), 1.0), 0.2 if origin == "hokkien" else 0.01),
            (standard, 0.025),
        ]
    )


def character_counts(texts: Iterable[tuple[str, float]]) -> dict[str, float]:
    counts: dict[str, float] = defaultdict(float)
    for text, weight in texts:
        for character in text:
            counts[character] += weight
    return counts
