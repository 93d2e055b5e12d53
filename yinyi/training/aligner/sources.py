"""The shared pairs behind each shipped model, and those held out to measure it."""

import random
import re
import zlib
from collections.abc import Iterator
from functools import cache

from yinyi.confusion_matrices.counting import Pair
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols
from yinyi.phonology.spellings import spellings
from yinyi.text.scripts import script_of
from yinyi.text.splitting import name_words
from yinyi.training.shared_data import DATA, shared_rows, training_rows

SCRIPTS = {
    "ko": "HANGUL",
    "ja": "KATAKANA",
    "ru": "CYRILLIC",
    "ar": "ARABIC",
    "he": "HEBREW",
    "hi": "DEVANAGARI",
    "th": "THAI",
    "el": "GREEK",
    "ta": "TAMIL",
    "bn": "BENGALI",
}
_TABLES = {
    "ko": ("wikidata.en-ko", "geonames.Hang"),
    "ja": ("wikidata.en-ja", "geonames.Kana"),
    "ru": ("wikidata.en-ru", "geonames.Cyrl"),
    "ar": ("wikidata.en-ar", "geonames.Arab"),
    "he": ("wikidata.en-he", "geonames.Hebr"),
    "hi": ("wikititles.en-hi", "geonames.Deva"),
    "th": ("thai-loanwords", "geonames.Thai"),
    "el": ("wikititles.en-el", "geonames.Grek"),
    "ta": ("wikititles.en-ta", "geonames.Taml"),
    "bn": ("wikititles.en-bn", "geonames.Beng"),
}
_OTHER_LANGUAGES = re.compile("[پچژگکیےھڭۇۆېەіїєґўјљњћђџәғқңөұүһ]", re.IGNORECASE)
"""GeoNames does not tag languages; these letters give away Persian, Ukrainian and others in the same scripts."""
_MOST_PLACES = 15_000
_HELD_OUT_ONE_IN = 12
_NAME_RUNS = (slice(1), slice(1, 2), slice(1, 3), slice(3))

Name = tuple[str, str]


def training_names(language: str) -> Iterator[Name]:
    for table in _TABLES[language]:
        names = [(row["latin"], row["native"]) for row in training_rows(f"pairs/open/{table}", language)]
        if table.startswith("geonames"):
            names = [name for name in names if not _OTHER_LANGUAGES.search(name[1])]
            names = names[:: len(names) // _MOST_PLACES + 1]
        yield from names
    if language == "ko":
        loanwords = training_rows("pairs/benchmark/en-ko.train", language)
        yield from ((row["latin"], row["native"]) for row in loanwords if "korean-go" in row["source"])


def korean_name(draw: random.Random) -> list[Name]:
    """A Korean's name by its three syllables, spelt as Koreans do: invented from the syllables of real names."""
    family, *others = draw.sample(_legislators(), 3)
    given = [(spellings("korean").sounds[other[1][place]], other[1][place]) for place, other in enumerate(others, 1)]
    spelt = [(draw.choices(list(shares), list(shares.values()))[0], syllable) for shares, syllable in given]
    return [(name_words(family[0])[0].title(), family[1][0]), (spelt[0][0].title(), spelt[0][1]), spelt[1]]


def korean_words(count: int) -> list[Pair]:
    """Surnames, given names and whole names, with a surname as often as it is borne."""
    draw = random.Random(0)
    runs = (name[run] for name in map(korean_name, [draw] * count) for run in draw.sample(_NAME_RUNS, 2))
    latins, natives = zip(*(map("".join, zip(*run, strict=True)) for run in runs), strict=True)
    return list(zip(latin_letters(latins), sound_symbols(natives), strict=True))


def is_held_out(letters: str, language: str) -> bool:
    """For a language with no published test split, a share of all Latin words is kept out of a measuring build."""
    return not _has_test_split(language) and zlib.crc32(letters.encode()) % _HELD_OUT_ONE_IN == 0


def held_out_names(language: str) -> list[Name]:
    """Pairs of words from people's names where there are such, chosen without regard to their sound."""
    if _has_test_split(language):
        return [(row["latin"], row["native"]) for row in shared_rows(f"pairs/open/wikidata.en-{language}.test")]
    names = [(row["latin"], row["native"]) for row in shared_rows(f"pairs/open/{_TABLES[language][0]}")]
    if language != "th":
        split = ((name_words(latin), name_words(native)) for latin, native in names)
        names = [
            pair
            for latins, natives in split
            if len(latins) == len(natives) == 2 and all(word.istitle() and word.lower() in _people() for word in latins)
            for pair in zip(latins, natives, strict=True)
        ]
    return _held_out(names, language)


def _held_out(names: list[Name], language: str) -> list[Name]:
    letters = latin_letters([latin for latin, _ in names])
    kept = (name for name, word in zip(names, letters, strict=True) if is_held_out(word, language))
    return sorted({name for name in kept if script_of(name[1]) == SCRIPTS[language]})


@cache
def _has_test_split(language: str) -> bool:
    return (DATA / f"pairs/open/wikidata.en-{language}.test.tsv.gz").exists()


@cache
def _legislators() -> list[Name]:
    rows, sounds = shared_rows("pairs/romanised/kr-legislators"), spellings("korean").sounds
    return [
        (row["latin"], row["hangul"]) for row in rows if len(row["hangul"]) == 3 and set(row["hangul"]) <= sounds.keys()
    ]


@cache
def _people() -> frozenset[str]:
    """Words of people's names. A title of two such words is taken for a person."""
    return frozenset(row["latin"] for row in shared_rows("pairs/open/wikidata.en-ru.train"))
