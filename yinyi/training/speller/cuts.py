"""Cutting each example into the letters behind each character, and the transducers that learn from such cuts."""

from collections.abc import Iterable, Sequence

from yinyi.alignment.em import learn_units
from yinyi.alignment.transducer import Cut
from yinyi.training.speller.example import Example

# Up to six letters make a character (schmid-t), and rarely one letter makes two (x).
SHAPES = ((1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (1, 2))
SHAPE_WEIGHTS = (1, 1, 1, 1, 1, 1, 0.01)


def cut_examples(examples: Sequence[Example]) -> dict[Example, Cut]:
    """The likeliest cut of each example that has one."""
    pairs = list(dict.fromkeys((example.letters, example.spelling) for example in examples))
    letters, spellings = zip(*pairs, strict=True)
    cuts = dict(zip(pairs, learn_units(letters, spellings, SHAPES, shape_weights=SHAPE_WEIGHTS).cuts, strict=True))
    return {example: cut for example in examples if (cut := cuts[example.letters, example.spelling])}


def by_letter(cuts: Iterable[Cut]) -> list[Cut]:
    """One unit a letter, with each character written at the last of its letters. Rare runs then share their data."""
    return [
        [unit for run, written in cut for unit in (*(((letter,), ()) for letter in run[:-1]), (run[-1:], written))]
        for cut in cuts
    ]
