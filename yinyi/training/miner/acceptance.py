"""Fitting the acceptance model to labelled text, so that in each window the whole right name gets the most weight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import expand, owners_of
from yinyi.extras import needs_extra
from yinyi.mining.glosses.build_mentions import Piece, chain_pieces
from yinyi.mining.glosses.candidates import Candidates, find_candidates
from yinyi.mining.glosses.chains import window_bounds
from yinyi.mining.glosses.features import describe_chains
from yinyi.mining.glosses.network import Network
from yinyi.mining.model import MinerModel
from yinyi.training.miner.labelled import Labelled, as_part

MEMBERS = 4
HIDDEN = 24
EPOCHS = 24
BATCH = 128
RATE = 0.01
DECAY = 0.25
DROPOUT = 0.15
_MASK_ROWS = 4096


@dataclass(frozen=True)
class Contests:
    """Groups of rival chains. Those of contest `k` are rows `bounds[k]` to `bounds[k + 1]`."""

    names: list[str]
    features: NDArray[np.float32]
    is_answer: NDArray[np.bool_]
    bounds: NDArray[np.int64]
    texts: NDArray[np.int64]
    weights: NDArray[np.float64]

    def only(self, chosen: NDArray[np.int64]) -> Self:
        starts, ends = self.bounds[chosen], self.bounds[chosen + 1]
        _, rows = expand(starts, ends)
        bounds = np.append(0, (ends - starts).cumsum())
        return type(self)(
            self.names, self.features[rows], self.is_answer[rows], bounds, self.texts[chosen], self.weights[chosen]
        )


def hold_contests(model: MinerModel, texts: Sequence[Labelled]) -> Contests:
    found = find_candidates([each.text for each in texts], model.sounds)
    pieces = chain_pieces(found, found.chains)
    rows, answers, sizes, owners = [], [], [], []
    for first, end in pairwise(window_bounds(found.chains).tolist()):
        owner = int(found.text_of(np.array(pieces[first][0].start)))
        for rivals, right in _rounds(found, pieces, list(range(first, end)), texts[owner], found.text_starts[owner]):
            rows += rivals
            answers += [rival in right for rival in rivals]
            sizes.append(len(rivals))
            owners.append(owner)
    features = describe_chains(found, model.chinese, model.facts)
    weights = np.array([texts[owner].weight for owner in owners])
    return Contests(
        list(features),
        np.array(list(features.values()), np.float32).T[rows],
        np.array(answers),
        np.append(0, np.cumsum(sizes)),
        np.array(owners),
        weights,
    )


def _rounds(
    found: Candidates, pieces: list[list[Piece]], rivals: list[int], labels: Labelled, offset: int
) -> Iterator[tuple[list[int], set[int]]]:
    """One contest for each name of a window, and a last one that nothing should win."""
    text = found.joined
    favourite = pieces[max(rivals, key=lambda rival: found.chains["sound"][rival].max())]
    places = [position - offset for piece in favourite for position in piece[:4]]
    if min(places) < labels.start or max(places) > labels.end:
        return
    parts = {k: labels.parts_found([as_part(*piece.words(text)) for piece in pieces[k]]) for k in rivals}
    while rivals:
        most = max(len(parts[rival]) for rival in rivals)
        right = {rival for rival in rivals if len(parts[rival]) == most > 0}
        fair = [k for k in rivals if k in right or not labels.is_doubtful(piece.words(text)[0] for piece in pieces[k])]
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
    """The mean of a few small networks, which are trained side by side and make one wider network."""
    with needs_extra("train", "Fitting the acceptance model"):
        import torch

    torch.manual_seed(0)
    mean, spread = contests.features.mean(0), contests.features.std(0) + np.float32(0.3)
    scaled, count, width = (
        replace(contests, features=(contests.features - mean) / spread),
        len(contests.texts),
        len(mean),
    )
    inputs, biases = torch.randn(MEMBERS, width, HIDDEN) * width**-0.5, torch.zeros(MEMBERS, 1, HIDDEN)
    outputs, offsets = torch.randn(MEMBERS, HIDDEN, 1) * 0.2, torch.full((MEMBERS, 1, 1), -3.0)
    parameters = [each.requires_grad_() for each in (inputs, biases, outputs, offsets)]
    optimiser = torch.optim.AdamW(parameters, RATE, betas=(0.9, 0.99), weight_decay=DECAY, fused=True)
    random = np.random.default_rng(0)
    batches = [batch for _ in range(EPOCHS) for batch in np.array_split(random.permutation(count), count // BATCH + 1)]
    # Drawing a fresh dropout mask would take longer than the step itself.
    masks = torch.nn.functional.dropout(torch.ones(MEMBERS, _MASK_ROWS, width), DROPOUT)
    for step, batch in enumerate(map(scaled.only, batches), 1):
        optimiser.param_groups[0]["lr"] = RATE * min(step / 100, 1) * (1 - step / len(batches))
        kept = masks[:, torch.randint(_MASK_ROWS, (len(batch.features),))]
        hidden = torch.baddbmm(biases, torch.from_numpy(batch.features) * kept, inputs).relu()
        odds = torch.baddbmm(offsets, hidden, outputs)[..., 0].clamp(-60, 60).exp()
        # The loss is minus the log of the probability that an answer wins, or that nothing does where there is none.
        owners, is_answer = torch.from_numpy(owners_of(batch.bounds)), torch.from_numpy(batch.is_answer)
        everything, answers = (
            torch.zeros(MEMBERS, len(batch.texts)).index_add(1, owners, each) for each in (odds, odds * is_answer)
        )
        losses = everything.log1p() - torch.where(answers > 0, answers, 1).log()
        optimiser.zero_grad()
        (losses * torch.from_numpy(batch.weights)).sum().backward()
        optimiser.step()
    rows = inputs.detach().numpy().transpose(0, 2, 1).reshape(-1, width)
    bias, output, offset = (each.detach().numpy().ravel() for each in parameters[1:])
    return Network(
        np.array(contests.names),
        rows / spread,
        bias - rows @ (mean / spread),
        output / MEMBERS,
        offset.mean(keepdims=True),
    )
