"""How characters are read, from a shipped table. `python -m yinyi.training.readings` builds it."""

from functools import cache

from yinyi.alignment.model_file import Arrays, load_model, section
from yinyi.phonology import FACTS, MODELS
from yinyi.phonology.weighted_table import Distributions, WeightedTable
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script

KIND, VERSION = "readings", 1

LONGEST_WORD = 4


@cache
def reading_table(language: str) -> Distributions:
    """P(reading | character) in names: `mandarin` pinyin, `cantonese` Jyutping, `japanese` Hepburn or `korean`."""
    return WeightedTable(section(language, shipped_arrays("readings")))


@cache
def mandarin_readings(character: str) -> tuple[str, ...]:
    """Toneless pinyin with `v` for ü, the likeliest in a name first. Empty for what is not a Han character."""
    return tuple(reading_table("mandarin").get(character, ()))


def korean_readings(character: str) -> tuple[str, ...]:
    """Hangul readings, the commonest first, as they are inside a word: 李 is 리 before it is 이."""
    return tuple(reading_table("hangul").get(character, ()))


def name_pinyin(name: str) -> list[str]:
    """One syllable for each character of a name. What has no reading stands for itself."""
    return read_name(name, reading_table("mandarin"), reading_table("words"))


def read_name(name: str, characters: Distributions, words: Distributions) -> list[str]:
    """Each character's likeliest reading, overruled by a surname's (曾 Zeng), and then by a word's (曾经, 重庆)."""
    pinyin = [next(iter(characters.get(character, [character]))) for character in name]
    folded = fold_script(name)
    if len(name) <= LONGEST_WORD:
        for surname in (folded[:1], folded[:2]):
            if special := name_readings("surname").get(surname):
                pinyin[: len(surname)] = special
    for length in range(2, LONGEST_WORD + 1):
        for start in range(len(name) - length + 1):
            for reading in words.get(folded[start : start + length], ()):
                pinyin[start : start + length] = reading.split()
    return pinyin


@cache
def name_readings(kind: str) -> dict[str, list[str]]:
    """One row of `name_readings.tsv`, such as `surname` or `name`, by folded characters."""
    entries = (entry.split("=") for entry in dict(fact_rows("name_readings", FACTS))[kind].split())
    return {fold_script(characters): pinyin.split("-") for characters, pinyin in entries}


@cache
def shipped_arrays(name: str) -> Arrays:
    return load_model(MODELS / f"{name}.npz", KIND, VERSION)
