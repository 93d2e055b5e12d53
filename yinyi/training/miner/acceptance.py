"""Fitting the acceptance model to labelled text, so that in each window the whole right name gets the most weight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import expand
from yinyi.mining.glosses.acceptance import Network
from yinyi.mining.glosses.build_mentions import Piece, chain_pieces
from yinyi.mining.glosses.candidates import Candidates, find_candidates
from yinyi.mining.glosses.chains import window_bounds
from yinyi.mining.glosses.features import describe_chains
from yinyi.mining.model import MinerModel
from yinyi.training.miner.labelled import Labelled, as_part

MEMBERS = 4
HIDDEN = 24
EPOCHS = 24
BATCH = 128
RATE = 0.01
DECAY = 0.25
DROPOUT = 0.15


@dataclass(frozen=True)
class Contests:
    """Groups of rival chains. Those of contest `k` are rows `bounds[k]` to `bounds[k + 1]`."""

    features: NDArray[np.float32]
    is_answer: NDArray[np.bool_]
    bounds: NDArray[np.int64]
    texts: NDArray[np.int64]
    weights: NDArray[np.float64]

    def only(self, chosen: NDArray[np.int64]) -> Self:
        starts, ends = self.bounds[chosen], self.bounds[chosen + 1]
        _, rows = expand(starts, ends)
        bounds = np.append(0, (ends - starts).cumsum())
        return type(self)(self.features[rows], self.is_answer[rows], bounds, self.texts[chosen], self.weights[chosen])


def hold_contests(model: MinerModel, texts: Sequence[Labelled]) -> Contests:
    found = find_candidates([each.text for each in texts], model.sound, model.characters)
    pieces = chain_pieces(found, found.chains)
    rows, answers, sizes, owners = [], [], [], []
    for first, end in pairwise(window_bounds(found.chains).tolist()):
        owner = int(found.text_of(np.array(pieces[first][0].start)))
        for rivals, right in _rounds(found, pieces, list(range(first, end)), texts[owner], found.text_starts[owner]):
            rows += rivals
            answers += [rival in right for rival in rivals]
            sizes.append(len(rivals))
            owners.append(owner)
    features = describe_chains(found, model.sound, model.facts).T[rows]
    weights = np.array([texts[owner].weight for owner in owners])
    return Contests(features, np.array(answers), np.append(0, np.cumsum(sizes)), np.array(owners), weights)


def _rounds(
    found: Candidates, pieces: list[list[Piece]], rivals: list[int], labels: Labelled, offset: int
) -> Iterator[tuple[list[int], set[int]]]:
    """One contest for each name of a window, and a last one that nothing should win."""
    text = found.joined
    favourite = pieces[max(rivals, key=lambda rival: found.chains["sound"][rival].max())]
    places = [position - offset for piece in favourite for position in piece]
    if min(places) < labels.start or max(places) > labels.end:
        return
    parts = {k: labels.parts_found([as_part(text[a:b], text[c:d]) for a, b, c, d in pieces[k]]) for k in rivals}
    while rivals:
        most = max(len(parts[rival]) for rival in rivals)
        right = {rival for rival in rivals if len(parts[rival]) == most > 0}
        fair = [k for k in rivals if k in right or not labels.is_doubtful(text[a:b] for a, b, _, _ in pieces[k])]
        if fair:
            yield fair, right
        if not right:
            return
        winner, words = pieces[min(right)], found.chains["words"][min(right)]
        rivals = [
            rival
            for rival in rivals
            if not found.chains["words"][rival] & words
            and (pieces[rival][0].start >= winner[-1].end or pieces[rival][-1].end <= winner[0].start)
        ]


def fit_network(contests: Contests) -> Network:
    """The mean of a few small networks, which is one wider network."""
    mean, spread = contests.features.mean(0), contests.features.std(0) + np.float32(0.3)
    scaled = Contests((contests.features - mean) / spread, *list(vars(contests).values())[1:])
    members = [_fit_member(scaled, np.random.default_rng(seed)) for seed in range(MEMBERS)]
    inputs, biases, outputs, offsets = (np.concatenate(arrays) for arrays in zip(*members, strict=True))
    return Network(inputs / spread, biases - inputs @ (mean / spread), outputs / MEMBERS, offsets.mean(keepdims=True))


def _fit_member(contests: Contests, random: np.random.Generator) -> Network:
    """AdamW, with a rate that falls to zero."""
    count, width = len(contests.texts), contests.features.shape[1]
    starts = random.normal(0, width**-0.5, (HIDDEN, width)), np.zeros(HIDDEN), random.normal(0, 0.2, HIDDEN), [-3]
    network = Network(*(np.array(start, np.float32) for start in starts))
    moments = [np.zeros((2, *array.shape), np.float32) for array in network]
    batches = [batch for _ in range(EPOCHS) for batch in np.array_split(random.permutation(count), count // BATCH + 1)]
    for step, batch in enumerate(batches, 1):
        rate = RATE * min(step / 100, 1) * (1 - step / len(batches))
        gradients = _gradients(network, contests.only(batch), random)
        for array, gradient, (mean, square) in zip(network, gradients, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            array -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * array)
    return network


def _gradients(network: Network, contests: Contests, random: np.random.Generator) -> Network:
    """Of minus the log of the probability that an answer wins, or that nothing does where there is none."""
    kept = random.random(contests.features.shape, np.float32) > DROPOUT
    features = contests.features * kept / np.float32(1 - DROPOUT)
    hidden = network.hidden(features.T)
    odds = np.exp((network.outputs @ hidden + network.offset).clip(-60, 60), dtype=np.float64)
    firsts, sizes = contests.bounds[:-1], np.diff(contests.bounds)
    everything = 1 + np.add.reduceat(odds, firsts)
    answers = np.add.reduceat(odds * contests.is_answer, firsts) + 1e-300
    errors = odds / everything.repeat(sizes) - odds * contests.is_answer / answers.repeat(sizes)
    errors = (errors * contests.weights.repeat(sizes)).astype(np.float32)
    through = np.outer(network.outputs, errors) * (hidden > 0)
    return Network(through @ features, through.sum(1), hidden @ errors, errors.sum(keepdims=True))
