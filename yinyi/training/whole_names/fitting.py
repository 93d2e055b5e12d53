"""Fitting the model of extents to labelled excerpts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import dropout

from yinyi.mining.mention import TYPES, Mention
from yinyi.mining.whole_names.extents import Choices, ExtentModel
from yinyi.mining.whole_names.model import Knowledge
from yinyi.mining.whole_names.survey import Survey
from yinyi.text.folding import latin_form, native_form
from yinyi.training.choice import fit_choice
from yinyi.training.whole_names.sources import Excerpt

MEMBERS, HIDDEN, EPOCHS, BATCHES = 3, 24, 20, 24
RATE, DECAY, DROPOUT = 0.01, 0.3, 0.1
UNLABELLED = -2
"""In `Lessons.types`, beside -1 for a wrong candidate."""


@dataclass(frozen=True)
class Lessons:
    """The candidates of labelled excerpts."""

    survey: Survey
    types: NDArray[np.int64]
    """For a right candidate, its place in `TYPES`."""
    sources: NDArray[np.str_]

    @classmethod
    def of(cls, excerpts: Sequence[Excerpt], mentions: Sequence[Sequence[Mention]], knowledge: Knowledge) -> Self:
        survey = Survey.of([excerpt.text for excerpt in excerpts], mentions, knowledge)
        assert survey
        found, text = survey.found, survey.found.text
        types = np.full(len(found.site), UNLABELLED)
        numbers = text.starts.searchsorted(found.start, "right") - 1
        groups = found.sites["group"][found.site]
        for rows in np.split(np.arange(len(groups)), np.flatnonzero(np.diff(groups)) + 1):
            excerpt, offset = excerpts[numbers[rows[0]]], text.starts[numbers[rows[0]]]
            if not excerpt.only or excerpt.only[0] < groups[rows[0]] - offset <= excerpt.only[1]:
                spans = zip(*(edge.tolist() for edge in survey.spans(rows)[1:]), strict=True)
                types[rows] = _judged(excerpt, [(text.text[a:b], text.text[c:d]) for a, b, c, d in spans])
        return cls(survey, types, np.array([excerpt.source for excerpt in excerpts])[numbers])

    def of_sources(self, sources: Sequence[str]) -> Self:
        return replace(self, types=np.where(np.isin(self.sources, sources), self.types, UNLABELLED))

    def answers(self) -> NDArray[np.int64]:
        """The shortest right candidate of each group that has one."""
        right = np.flatnonzero(self.types >= 0)
        groups = self.survey.found.sites["group"][self.survey.found.site[right]]
        return right[np.unique(groups, return_index=True)[1]]


def _judged(excerpt: Excerpt, pairs: list[tuple[str, str]]) -> list[int]:
    right = {
        (latin_form(latin), native_form(native)): TYPES.index(name.type)
        for name in excerpt.names
        for latin in name.latins
        for native in name.natives
    }
    types = [right.get((latin_form(latin), native_form(native)), -1) for latin, native in pairs]
    # A name whose extent is out of reach says nothing about the others.
    named = [*excerpt.undecided, *(latin for name in excerpt.names for latin in name.latins)]
    is_named = not _words(" ".join(named)).isdisjoint(_words(pairs[0][0]))
    return [UNLABELLED] * len(pairs) if max(types) < 0 and is_named else types


def _words(latin: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", latin.lower()))


def fit_extents(lessons: Lessons) -> ExtentModel:
    """The mean of a few small networks, which is one wider network."""
    survey, rows = lessons.survey, np.flatnonzero(lessons.types != UNLABELLED)
    site_features, candidate_features = tuple(survey.evidence.of_sites), tuple(survey.evidence.of_candidates)
    features = survey.features([*site_features, *candidate_features], rows).T
    mean, spread = features.mean(0), features.std(0) + np.float32(0.3)
    groups = np.unique(survey.found.sites["group"][survey.found.site[rows]], return_inverse=True)[1]
    members = [
        _fit_member((features - mean) / spread, groups, lessons.types[rows] >= 0, seed) for seed in range(MEMBERS)
    ]
    inputs, biases, outputs, offsets = (np.concatenate(arrays) for arrays in zip(*members, strict=True))
    of_sites, of_candidates = np.split((inputs / spread).T, [len(site_features)])
    return ExtentModel(
        site_features,
        candidate_features,
        of_sites,
        of_candidates,
        biases=biases - inputs @ (mean / spread),
        outputs=outputs.ravel() / MEMBERS,
        offset=offsets.mean(keepdims=True),
        calibration=np.array([1.0, 0, 0]),
    )


def _fit_member(
    features: NDArray[np.float32], groups: NDArray[np.int64], right: NDArray[np.bool_], seed: int
) -> list[NDArray[np.float32]]:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = torch.nn.Sequential(
        torch.nn.Linear(features.shape[1], HIDDEN), torch.nn.ReLU(), torch.nn.Linear(HIDDEN, 1)
    )
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=EPOCHS * BATCHES, pct_start=0.1)
    for _ in range(EPOCHS):
        batch_of_row = (random.permutation(groups.max() + 1) % BATCHES)[groups]
        for batch in range(BATCHES):
            rows = np.flatnonzero(batch_of_row == batch)
            group = torch.from_numpy(np.unique(groups[rows], return_inverse=True)[1])
            odds = (network(dropout(torch.from_numpy(features[rows]), DROPOUT))[:, 0]).clamp(-40, 40).double().exp()
            sums = torch.zeros(int(group.max()) + 1, dtype=torch.float64)
            wanted = sums.index_add(0, group, odds * torch.from_numpy(right[rows]))
            loss = (sums.index_add(0, group, odds).log1p() - torch.where(wanted > 0, wanted, 1).log()).mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return [parameter.detach().numpy() for parameter in network.parameters()]


def calibration(lessons: Lessons, held_out: Sequence[Choices]) -> NDArray[np.float64]:
    """From the choices of networks that had not seen those groups."""
    candidates, odds = (np.concatenate(arrays) for arrays in zip(*held_out, strict=True))
    return fit_choice(odds, np.arange(len(odds)), lessons.types[candidates] >= 0)
