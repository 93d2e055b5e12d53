"""An invented language of names, spelt by rule, so that a speller of it trains in a moment and has right answers."""

import random

import pytest

from yinyi.training.speller.assembly import train_speller
from yinyi.training.speller.examples import Example, set_aside
from yinyi.training.speller.recipe import Recipe

MAINLAND = {"ba": "巴", "ko": "科", "mi": "米", "lo": "洛", "ster": "斯特", "du": "杜", "ve": "韦", "ran": "兰"}
TAIWAN = MAINLAND | {"ko": "柯", "lo": "羅", "ve": "維", "ran": "蘭"}


def invented_pairs(count, characters=MAINLAND, seed=0):
    generator = random.Random(seed)
    names = [generator.choices(list(characters), k=generator.randint(3, 5)) for _ in range(count)]
    return [("".join(name), "".join(map(characters.get, name))) for name in names]


@pytest.fixture(scope="session")
def invented_examples():
    mainland = [Example(*pair) for pair in invented_pairs(400)]
    return mainland + [Example(*pair, "tw") for pair in invented_pairs(400, TAIWAN, seed=1)]


@pytest.fixture(scope="session")
def invented_speller(invented_examples):
    """Of transducers alone."""
    return train_speller(*set_aside(invented_examples, 8), Recipe(), 0, None)
