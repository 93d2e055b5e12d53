import math
import random
from collections import Counter

import pytest

from yinyi.alignment.em import learn_units

SHAPES = [(1, 1), (2, 1), (1, 0), (0, 1)]
SYLLABLES = {"A": "ka", "B": "mi", "C": "s", "D": "to", "E": "ru", "F": "n"}


def every_cut(source, target):
    if not source and not target:
        yield ()
    for a, b in SHAPES:
        if a <= len(source) and b <= len(target):
            yield from (((tuple(source[:a]), tuple(target[:b])), *rest) for rest in every_cut(source[a:], target[b:]))


def words(count, seed):
    draw = random.Random(seed)
    targets = ["".join(draw.choices(list(SYLLABLES), k=draw.randint(3, 5))) for _ in range(count)]
    return ["".join(map(SYLLABLES.get, target)) for target in targets], targets


def test_one_round_counts_what_enumeration_counts():
    pairs = [("abc", "XY"), ("ab", "X"), ("c", "YX")]
    expected = Counter()
    for pair in pairs:
        cuts = list(every_cut(*pair))
        for cut in cuts:
            for unit in cut:
                expected[unit] += 1 / len(cuts)
    assert learn_units(*zip(*pairs, strict=True), SHAPES, iterations=1).counts == pytest.approx(dict(expected))


def test_it_recovers_the_units_that_made_the_pairs():
    sources, targets = words(200, seed=1)
    cuts = learn_units(sources, targets, SHAPES).cuts
    assert {("".join(run), symbol) for cut in cuts for run, (symbol,) in cut} == {(v, k) for k, v in SYLLABLES.items()}


def test_a_pair_that_cannot_be_cut_is_left_out():
    learnt = learn_units(["abcdef", "ab"], ["X", "X"], [(2, 1)])
    assert learnt.cuts == [(), ((("a", "b"), ("X",)),)]
    assert learnt.posteriors.tolist() == [0, 1]


def test_noise_is_told_from_pairs():
    sources, targets = words(300, seed=2)
    unrelated = targets[:200] + words(100, seed=3)[1]
    noise = [-(len(true) + len(given)) * math.log(6) for true, given in zip(targets, unrelated, strict=True)]
    posteriors = learn_units(sources, unrelated, SHAPES, noise=noise).posteriors
    assert posteriors[:200].min() > 0.9
    assert posteriors[200:].mean() < 0.1
