"""Estimating the miner's unit tables from pairs."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import Alphabet
from yinyi.alignment.unit_table import UnitTable
from yinyi.confusion_matrices.character_kinds import LETTERS
from yinyi.confusion_matrices.foreign import foreign_system
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE
from yinyi.confusion_matrices.romanised import romanised_system
from yinyi.confusion_matrices.syllabaries import MANDARIN, UnitCounts
from yinyi.mining.sound import SYLLABLE
from yinyi.phonology.readings.characters import reading_table
from yinyi.phonology.romanisation.schemes import split_syllable
from yinyi.phonology.spellings import name_characters, spellings
from yinyi.text.folding import fold_script
from yinyi.training.miner.labelled import Part

MOST_LIKENESS = 4.0
ORDINARY_SHARE = {
    "foreign": 0.015,
    "mandarin": 0.3,
    "cantonese": 0.2,
    "hokkien": 0.2,
    "japanese": 0.15,
    "korean": 0.1,
    "vietnamese": 0.15,
}
"""How many of the characters in names of each origin are drawn like those of ordinary text."""


def likeness(
    origin: str, in_names: Mapping[str, float], in_text: Mapping[str, int], han: Iterable[str]
) -> dict[str, float]:
    """How much likelier each character is in a name than in ordinary text, as a log."""
    names, text, share = sum(in_names.values()), sum(in_text.values()), ORDINARY_SHARE[origin]
    ratios = {c: (in_names.get(c, 0) / names + 1e-6) / (in_text.get(c, 0) / text + 2e-6) for c in han}
    return {c: round(4 * min(math.log(share + (1 - share) * ratio), MOST_LIKENESS)) / 4 for c, ratio in ratios.items()}


def han_alphabet() -> Alphabet:
    return Alphabet(sorted({fold_script(c) for language in ("mandarin", "japanese") for c in reading_table(language)}))


def romanised_table(origin: str, in_text: Mapping[str, int], han: Alphabet) -> UnitTable:
    known = [character for character in han.symbols if character in spellings(origin)]
    return UnitTable.build(
        [romanised_system(origin, likeness(origin, name_characters(origin), in_text, known))], LETTERS
    )


def foreign_table(foreign: UnitCounts, cantonese: UnitCounts, in_text: Mapping[str, int], han: Alphabet) -> UnitTable:
    in_names: Counter[str] = Counter()
    for (character, _), count in foreign.items():
        in_names[character] += count
    system = foreign_system(foreign, cantonese, likeness("foreign", in_names, in_text, han.symbols[1:]))
    return UnitTable.build([system], LETTERS, han)


def syllable_numbers(han: Alphabet) -> NDArray[np.void]:
    def number(pinyin: str) -> int:
        return int(pinyin or "0", 36) % (1 << 31) if pinyin.isascii() and pinyin.isalpha() else 0

    readings = [(ord(character), MANDARIN.likeliest(character)) for character in han.symbols[1:]]
    rows = [(point, *map(number, (pinyin, *split_syllable(pinyin)))) for point, pinyin in readings]
    return np.array([(0, 0, 0, 0), *rows], SYLLABLE)


def letter_trigrams(words: Sequence[str]) -> NDArray[np.float32]:
    """`SoundModel.letter_odds`."""
    letters = _padded(words)
    counts = np.zeros((len(LETTERS),) * 3)
    np.add.at(counts, (letters[:-2], letters[1:-1], letters[2:]), 1)
    counts[:, 0], counts[0, 0] = 0, counts[0, 0].copy()
    shares = np.full(len(LETTERS), 1 / len(LETTERS))
    for seen in (counts.sum((0, 1)), counts.sum(0), counts):
        shares = (seen + 10 * shares) / (seen.sum(-1, keepdims=True) + 10)
    return np.asarray(np.log(shares) + LETTER_SURPRISE * (np.arange(len(LETTERS)) > 0), np.float32)


def by_chance(pairs: Sequence[Part], letter_odds: NDArray[np.float32]) -> list[float]:
    """The log-probability of each pair's letters, whatever its characters."""
    letters = _padded([word for word, _ in pairs])
    steps = (letter_odds[letters[:-2], letters[1:-1], letters[2:]] - LETTER_SURPRISE) * (letters[2:] > 0)
    starts = np.cumsum([0] + [len(word) + 2 for word, _ in pairs[:-1]])
    return list(np.add.reduceat(steps, starts))


def _padded(words: Sequence[str]) -> NDArray[np.int32]:
    return LETTERS.encode(["  ".join(["", *words, ""])]).symbols
