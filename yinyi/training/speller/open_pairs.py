"""The words that the shipped speller learns from the open sets, less their translations and misalignments."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pypinyin import lazy_pinyin

from yinyi.alignment.em import learn_units
from yinyi.text.characters import NAME_DOT
from yinyi.text.folding import fold_script
from yinyi.text.splitting import name_words
from yinyi.training.chance import log_chances
from yinyi.training.shared_data import shared_rows, training_rows
from yinyi.training.speller.examples import Example, name_examples

WIKI_SETS = ("wikidata.en-zh", "wikititles.en-zh.name-tokens")
TITLE_SETS = ("pairs/open/wikititles.en-zh", "names/open/wikititles.fame")
SHAPES, SHAPE_WEIGHTS = ((1, 0), (1, 1), (2, 1), (1, 2)), (1, 1, 1, 0.01)
MIN_GAIN = 0.3
"""The least log-odds, for each letter, of a pair against two unrelated strings."""
MIN_COUNT = 4

# Places there have names in characters already, and these endings are translated.
_HAN_COUNTRIES = frozenset({"CN", "HK", "JP", "KP", "KR", "MO", "TW", "VN"})
GENERIC_ENDINGS = tuple("市镇县区村乡州省郡城港岛堡")


def open_examples() -> list[Example]:
    """CedPane follows the mainland's standard tables, so it alone is `cn`; the rest is `mixed` or `places`."""
    single = (pair for pair in _pairs() if not re.search("[ .-]", pair[0]))
    return by_sound(list(dict.fromkeys(example for pair in single for example in name_examples(*pair))))


def titled_people() -> list[tuple[str, str]]:
    """Wikipedia's titles that have a dot between the words of a name. Test words are among them."""
    titles = (row for name in TITLE_SETS for row in shared_rows(name))
    pairs = ((row["latin"].partition(" (")[0], row["native"].partition(" (")[0]) for row in titles)
    dotted = (pair for pair in pairs if NAME_DOT in pair[1] and "," not in pair[0])
    return list(dict.fromkeys(pair for pair in dotted if len(name_words(pair[0])) == len(name_words(pair[1]))))


def is_standard(note: str) -> bool:
    """Whether a row of CedPane, by its note, is today's usual spelling."""
    return not re.search("old|alternate|Bible|Catholic|gospel|book", note.replace("not Bible", ""))


def _pairs() -> Iterator[tuple[str, str, str]]:
    for row in training_rows("pairs/open/cedpane.foreign", "zh"):
        yield row["latin"], row["native"], "cn" if is_standard(row["note"]) else "mixed"
    for name in WIKI_SETS:
        for row in training_rows(f"pairs/open/{name}", "zh"):
            yield row["latin"], row["native"], "mixed"
    for row in training_rows("pairs/open/geonames.Hani", "zh"):
        if row["country"] not in _HAN_COUNTRIES and not fold_script(row["native"]).endswith(GENERIC_ENDINGS):
            yield row["latin"], row["native"], "places"


def by_sound(examples: Sequence[Example]) -> list[Example]:
    """Those whose letters explain their pinyin far better than chance does, and whose characters are not freaks."""
    characters = Counter(character for example in examples for character in example.spelling)
    syllables = {character: lazy_pinyin(character)[0] for character in characters}
    letters = [example.letters for example in examples]
    readings = [[syllables[character] for character in example.spelling] for example in examples]
    together = learn_units(letters, readings, SHAPES, shape_weights=SHAPE_WEIGHTS).log_likelihoods
    odds = together - log_chances(letters, readings)
    return [
        example
        for example, gain in zip(examples, odds, strict=True)
        if gain >= MIN_GAIN * len(example.letters) and min(map(characters.__getitem__, example.spelling)) >= MIN_COUNT
    ]
