"""Fitting a language's sound model to pairs of words: its table by EM, then its rescoring and its perceptron."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from yinyi.alignment.ranges import Integers, own_rows
from yinyi.confusion_matrices.counting import Pair, cut_by_sound
from yinyi.confusion_matrices.every_script import SoundModels
from yinyi.confusion_matrices.letter_odds import encode_letters, usual_letter_odds
from yinyi.confusion_matrices.perceptron import Perceptron, raw_symbols
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.confusion_matrices.syllabaries import MANDARIN, Syllabary
from yinyi.errors import InputError
from yinyi.phonology.sound_symbols import sound_symbols
from yinyi.text.scripts import HAN, KANA, letters_of
from yinyi.training.chance import shuffled_rows
from yinyi.training.rescoring import NO_PAIR, Example, counts_without, cross_fitted_weights

log = logging.getLogger(__name__)

FEWEST_PAIRS = 20
MOST_PAIRS = 60_000
_FEWEST_FOR_WEIGHTS = 500
_SHUFFLES = 20
_CLEARLY_WORSE = 5.0


def fit_model(pairs: Sequence[Pair], language: str, script: str) -> SoundModel:
    """Pairs that are no likelier than chance teach nothing. Chinese ones are added to the shipped table."""
    if len(pairs) < FEWEST_PAIRS:
        raise InputError(f"only {len(pairs)} pairs of words sound at all alike; training needs {FEWEST_PAIRS}")
    pairs, known = pairs[:MOST_PAIRS], SoundModels().of(HAN).counted() if script == HAN else Counter()
    cuts = cut_by_sound(pairs, MANDARIN if known else Syllabary(language), usual_letter_odds(), known)
    true, counts = list(compress(pairs, cuts)), known + Counter(chain(*cuts))
    log.info("%d of %d pairs of words are transliterations.", len(true), len(pairs))
    if len(true) < FEWEST_PAIRS:
        raise InputError(f"only {len(true)} pairs of words are transliterations; training needs {FEWEST_PAIRS}")
    if known:
        return replace(SoundModels().of(HAN).with_counts(foreign=counts), language=language)

    letters = sound_symbols(letters_of(script) + (letters_of(HAN) if script == KANA else []))
    model = SoundModel.estimate(language, script, set("".join([*letters, *(n for _, n in true)])), foreign=counts)
    if len(true) < _FEWEST_FOR_WEIGHTS:
        return model
    latins, natives, rows = _examples(true, model, _SHUFFLES, near_share=0.5)
    examples = [Example(latins[a], natives[b], FOREIGN if a == b else NO_PAIR) for a, b in rows.tolist()]
    cut_pairs = list(zip(pairs, cuts, strict=True))
    weights = cross_fitted_weights(lambda fold: model.with_counts(foreign=counts_without(fold, cut_pairs)), examples)
    return replace(model, weights=weights, perceptron=fit_perceptron(true, model))


def fit_perceptron(pairs: Sequence[Pair], model: SoundModel) -> Perceptron:
    letters, natives, rows = _examples(pairs, model, shuffles=2)
    return Perceptron.fit(encode_letters(letters), raw_symbols(natives), rows, rows[:, 0] == rows[:, 1])


def _examples(
    pairs: Sequence[Pair], model: SoundModel, shuffles: int, near_share: float = 1.0
) -> tuple[list[str], list[str], Integers]:
    """Words, and rows of their indices. A true row has two equal ones; the false are shuffles and near misses."""
    random, size = np.random.default_rng(0), len(pairs)
    letters, natives, own = [pair[0] for pair in pairs], [pair[1] for pair in pairs], np.arange(size)
    near = [_neighbours(letters, random), _neighbours([word[::-1] for word in letters], random), own + size]
    natives += [_miscut(word, natives[k - 1], int(random.integers(4))) for k, word in enumerate(natives)]
    near_rows = np.concatenate([np.column_stack([own, others]) for others in near])
    encoded = encode_letters(letters), model.encode(natives)
    true_odds = model.table_odds(*encoded, own_rows(size))[0]
    # A near miss that sounds as good as the true word is most likely another spelling of it.
    worse = model.table_odds(*encoded, near_rows)[0] < true_odds[near_rows[:, 0]] - _CLEARLY_WORSE
    kept = near_rows[worse & (random.random(len(worse)) < near_share)]
    return letters, natives, np.concatenate([own_rows(size), kept, shuffled_rows(size, shuffles)])


def _neighbours(words: Sequence[str], random: np.random.Generator) -> Integers:
    """For each word, one that stands near it in a dictionary."""
    order = np.argsort(np.array(words), kind="stable")
    steps = np.exp(random.uniform(0, 5, len(words))).astype(np.int64) * random.choice([-1, 1], len(words))
    return np.asarray(order[(order.argsort() + steps) % len(words)])


def _miscut(word: str, other: str, how: int) -> str:
    size = 1 + len(word) // 6
    return (word[size:], word[:-size], other[-size:] + word, word + other[:size])[how]
