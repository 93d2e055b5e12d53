"""Fitting a language's model to pairs of words: the odds by EM, then the perceptron, then their calibration."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from yinyi.alignment.ranges import Integers
from yinyi.confusion_matrices.perceptron import Perceptron, raw_symbols
from yinyi.errors import InputError
from yinyi.mining.comparable.learning import build_table, count_units
from yinyi.mining.comparable.letter_model import encode_letters
from yinyi.mining.comparable.model import SoundModel
from yinyi.mining.comparable.odds_table import OddsTable
from yinyi.phonology.sound_symbols import sound_symbols
from yinyi.text.scripts import HAN, KANA, letters_of
from yinyi.training.aligner.word_pairs import WordPair
from yinyi.training.chance import shuffled_rows
from yinyi.training.choice import fit_choice

log = logging.getLogger(__name__)

FEWEST_PAIRS = 20
MOST_PAIRS = 60_000
_FEWEST_FOR_PERCEPTRON = 1000
_MOST_FOR_CALIBRATION = 2000
_SHUFFLES = 10
_CLEARLY_WORSE = 5.0


def fit_model(pairs: Sequence[WordPair], language: str, script: str) -> SoundModel:
    """Pairs that the EM finds no likelier than chance teach nothing."""
    if len(pairs) < FEWEST_PAIRS:
        raise InputError(f"only {len(pairs)} pairs of words sound at all alike; training needs {FEWEST_PAIRS}")
    held = min(len(pairs) // 12, _MOST_FOR_CALIBRATION) if len(pairs) >= _FEWEST_FOR_PERCEPTRON else 0
    taught = pairs[held : held + MOST_PAIRS]
    counts, posteriors = count_units([pair.letters for pair in taught], [pair.symbols for pair in taught], language)
    true = [pair for pair, posterior in zip(taught, posteriors.tolist(), strict=True) if posterior >= 0.5]
    log.info("%d of %d pairs of words are transliterations.", len(true), len(taught))

    if len(true) < FEWEST_PAIRS:
        raise InputError(f"only {len(true)} pairs of words are transliterations; training needs {FEWEST_PAIRS}")

    seen = Counter("".join(pair.symbols for pair in true))
    alphabet = letters_of(script) + (letters_of(HAN) if script == KANA else [])
    table = build_table(counts, {*"".join(sound_symbols(alphabet)), *seen}, language)
    shares = {symbol: count / seen.total() for symbol, count in seen.most_common()}
    model = replace(SoundModel.untrained(language, script, ()), table=table, name_shares=shares)
    if not held or len(true) < _FEWEST_FOR_PERCEPTRON // 2:
        return model
    letters, natives, rows, labels = _examples(true, table, shuffles=2)
    model = replace(model, perceptron=Perceptron.fit(encode_letters(letters), raw_symbols(natives), rows, labels))
    return replace(model, weights=_calibration(model, pairs[:held]))


def _calibration(model: SoundModel, pairs: Sequence[WordPair]) -> list[float]:
    odds = model.pair_features(*zip(*pairs, strict=True))[:, 1]
    true = [pair for pair, pair_odds in zip(pairs, odds.tolist(), strict=True) if pair_odds > -3]
    letters, natives, rows, labels = _examples(true, model.table, _SHUFFLES, near_share=0.25)
    features = model.pair_features([letters[k] for k in rows[:, 0]], [natives[k] for k in rows[:, 1]])
    return [float(weight) for weight in fit_choice(features, np.arange(len(rows)), labels)]


def _examples(
    pairs: Sequence[WordPair], table: OddsTable, shuffles: int, near_share: float = 1.0
) -> tuple[list[str], list[str], Integers, np.typing.NDArray[np.bool_]]:
    """Words, rows of their indices, and which rows are true. The false ones are shuffles and near misses."""
    random, size = np.random.default_rng(0), len(pairs)
    letters, natives = [pair.letters for pair in pairs], [pair.symbols for pair in pairs]
    own = np.arange(size)
    near = [_neighbours(letters, random), _neighbours([word[::-1] for word in letters], random), own + size]
    natives += [_miscut(word, natives[k - 1], int(random.integers(4))) for k, word in enumerate(natives)]
    near_rows = np.concatenate([np.column_stack([own, others]) for others in near])
    encoded = encode_letters(letters), table.encode(natives)
    true_odds = table.odds(*encoded, np.column_stack([own, own]))[0]
    # A near miss that sounds as good as the true word is most likely another spelling of it.
    worse = table.odds(*encoded, near_rows)[0] < true_odds[near_rows[:, 0]] - _CLEARLY_WORSE
    shuffled = shuffled_rows(size, shuffles)
    rows = np.concatenate(
        [np.column_stack([own, own]), near_rows[worse & (random.random(len(worse)) < near_share)], shuffled]
    )
    return letters, natives, rows, np.arange(len(rows)) < size


def _neighbours(words: Sequence[str], random: np.random.Generator) -> Integers:
    """For each word, one that stands near it in a dictionary."""
    order = np.argsort(np.array(words), kind="stable")
    steps = np.exp(random.uniform(0, 5, len(words))).astype(np.int64) * random.choice([-1, 1], len(words))
    return np.asarray(order[(order.argsort() + steps) % len(words)])


def _miscut(word: str, other: str, how: int) -> str:
    size = 1 + len(word) // 6
    return (word[size:], word[:-size], other[-size:] + word, word + other[:size])[how]
