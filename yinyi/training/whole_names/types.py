"""Fitting the model of types. Lists and mined text give opinions without labels, and the labels weigh them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, dropout, embedding_bag

from yinyi.mining.mention import TYPES
from yinyi.mining.translations import Translations
from yinyi.mining.whole_names.latin_terms import LatinTerms, term_keys
from yinyi.mining.whole_names.ngram_facts import HashedRows, Keys
from yinyi.mining.whole_names.shapes import ShapedText
from yinyi.mining.whole_names.types import (
    GROUPS,
    LATIN_SIDE,
    NATIVE_SIDE,
    STEPS_PER_NAT,
    Spans,
    TypeModel,
    name_cues,
    term_cues,
)
from yinyi.training.whole_names import sources
from yinyi.training.whole_names.counting import Harvest
from yinyi.training.whole_names.fitting import Lessons
from yinyi.training.whole_names.sources import Listed

FEATURES = (
    *("latin in brackets", "native in brackets", "by sound", "title mark after native", "quote after native"),
    *("after title mark", "after quote", "comma after latin", "abbreviation", "no capitals", "capitalised words"),
    *("digits", "accents", "latin words", "two latin words", "small words", "small last word", "common words"),
    *("common last word", "heard latin", "heard native", "heard first", "heard last", "last explained"),
    *("translated words", "is known", "latin inside", "as many pieces", "ends in kana", "ends in hangul"),
    *("ends in letter", "length", "dots", "whole window", "after stop", "after comma", "labelled", "capitals"),
    *("latin letters", "1 from 0: surname", "sum of 1: foreign", "least small word", "small first word"),
)
LEAST_EXAMPLES = 4
LEAST_FAME = 8
EVIDENT = 2.5
"""The lead, in nats, from which a guess is learnt from."""
TERM_WEIGHT = 0.25
"""To call a name a term hides it from exports, which is worse than the reverse."""
MEMBERS, HIDDEN, EPOCHS, BATCH = 4, 24, 12, 128
RATE, CUE_RATE, DECAY = 0.01, 0.01, 0.2
DROPOUT, GROUP_DROPOUT = 0.2, 0.35
"""Whole groups of cues are dropped too, since most scripts give the tables nothing but the Latin side."""
_VOTE_SCALE = 3


class Opinion(NamedTuple):
    """What each cue, in sorted order, adds to the logit of each type."""

    cues: Keys
    logits: NDArray[np.float32]

    def of(self, cues: Keys) -> NDArray[np.float32]:
        places = self.cues.searchsorted(cues).clip(max=len(self.cues) - 1)
        return np.asarray(self.logits[places] * ((self.cues[places] == cues) & (cues > 0))[..., None])


def learn_opinions(translations: Translations, mined: Harvest) -> list[Opinion]:
    """What lists say of a whole Latin term, of its parts and of the native side, and what labels and neighbours add."""
    titles, labelled = sources.listed_names(), sources.labelled_types()
    names = [name for name in titles if name.type]
    cues, types = _cues(names, translations), _types(names)
    sides = [_fit_opinion(cues[:, side], types) for side in (LATIN_SIDE, NATIVE_SIDE)]
    wanted = {gloss.latin for gloss in mined.glosses}
    whole = [name for name in names if name.fame >= LEAST_FAME or name.latin in wanted]
    listed = _votes([*whole, *sources.established_types(wanted | {name.latin for name in whole})])
    taught = [
        _votes([*labelled, *sources.well_known_types()]),
        _fit_opinion(_cues(labelled * LEAST_EXAMPLES, translations), _types(labelled * LEAST_EXAMPLES)),
    ]
    is_evident, guesses = _evident_types(mined.name_cues, [listed, *sides, *taught])
    neighbours = _fit_opinion(mined.context_cues[is_evident], guesses[is_evident])
    # A Chinese title often shows a type that its Latin one does not, and so tells it for other languages too.
    untyped = [name for name in titles if not name.type and name.fame >= LEAST_FAME]
    shown = zip(untyped, *_evident_types(_cues(untyped, translations), [sides[1], taught[1]]), strict=True)
    translated = _votes([name._replace(type=TYPES[guess]) for name, is_so, guess in shown if is_so])
    return [listed, *sides, *taught, neighbours, translated]


def _evident_types(cues: Keys, opinions: Sequence[Opinion]) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    logits = np.sum([opinion.of(cues).sum(1) for opinion in opinions], axis=0)
    return np.diff(np.sort(logits)[:, -2:])[:, 0] > EVIDENT, logits.argmax(1)


def _types(names: Sequence[Listed]) -> NDArray[np.int64]:
    return np.array([TYPES.index(name.type) for name in names])


def _cues(names: Sequence[Listed], translations: Translations) -> Keys:
    text = ShapedText.of([side for name in names for side in name[:2]])
    starts = text.starts[:-1].reshape(-1, 2)
    ends = starts + np.array([(len(name.latin), len(name.native)) for name in names])
    latins = LatinTerms.of([name.latin for name in names], translations)
    return name_cues(text, latins, Spans(latins.of_site, starts[:, 0], ends[:, 0], starts[:, 1], ends[:, 1]))


def _votes(names: Sequence[Listed]) -> Opinion:
    """On each Latin term as a whole, its famous bearers counting most."""
    distinct, inverse = np.unique(term_cues(term_keys([name.latin for name in names])), return_inverse=True)
    votes = np.zeros((len(distinct), len(TYPES)), np.float32)
    np.add.at(votes, (inverse, _types(names)), [1 + name.fame for name in names])
    return Opinion(distinct, np.round(3 * votes / votes.sum(1, keepdims=True)))


def _fit_opinion(cues: Keys, types: NDArray[np.int64]) -> Opinion:
    """A linear model of many examples, with rare types weighted up."""
    torch.manual_seed(0)
    distinct, inverse, counts = np.unique(np.append(np.uint32(0), cues), return_inverse=True, return_counts=True)
    numbers = torch.from_numpy((inverse * (counts >= LEAST_EXAMPLES)[inverse])[1:].reshape(cues.shape))
    table, answers = torch.zeros(len(distinct), len(TYPES), requires_grad=True), torch.from_numpy(types)
    optimiser = torch.optim.Adagrad([table], lr=0.12, initial_accumulator_value=0.3)
    weights = torch.from_numpy(
        np.sqrt(len(types) / len(TYPES) / (np.bincount(types, minlength=len(TYPES)) + 1))
    ).float()
    with torch.sparse.check_sparse_tensor_invariants(False):
        for rows in torch.cat([torch.randperm(len(types)) for _ in range(3)]).split(512):
            kept = numbers[rows] * (torch.rand(len(rows), numbers.shape[1]) > 0.25)
            logits = embedding_bag(kept, table, mode="sum", sparse=True, padding_idx=0)
            optimiser.zero_grad()
            cross_entropy(logits, answers[rows], weights, reduction="sum").backward()
            optimiser.step()
    return Opinion(distinct[counts >= LEAST_EXAMPLES], table.detach().numpy()[counts >= LEAST_EXAMPLES])


def fit_types(lessons: Lessons, opinions: Sequence[Opinion]) -> TypeModel:
    """Weigh the opinions, correct them where the labels say otherwise, and fit a few networks that make one."""
    torch.manual_seed(0)
    rows = lessons.answers()
    cues, features = np.hstack(lessons.survey.type_cues(rows)), lessons.survey.type_features(FEATURES, rows)
    said = np.array([[each.of(cues[:, group]).sum(1) for group in GROUPS] for each in opinions])
    used, inverse = np.unique(np.append(np.uint32(0), cues), return_inverse=True)
    mean, spread = features.mean(0), features.std(0) + np.float32(0.15)
    fit = _Fit.starting(len(opinions), len(used), features.shape[1])
    examples = (said.transpose(2, 0, 1, 3), inverse[1:].reshape(cues.shape), (features - mean) / spread)
    fit.train(*map(torch.from_numpy, (*examples, lessons.types[rows])))

    trust, corrections, hidden, biases, outputs, direct = (each.detach().numpy() for each in fit)
    weighed = [Opinion(each.cues, each.logits * share) for each, share in zip(opinions, trust, strict=True)]
    votes = len(GROUPS) * len(TYPES)
    mean, spread = np.append(np.zeros(votes), mean), np.append(np.full(votes, _VOTE_SCALE), spread)
    hidden, direct = np.hstack(list(hidden)) / spread[:, None], direct / spread[:, None]
    direct[:votes] += np.tile(np.eye(len(TYPES)), (len(GROUPS), 1))
    # A last unit that is always 1 holds the offsets.
    hidden, biases = np.pad(hidden, ((0, 0), (0, 1))), np.append(biases.ravel() - mean @ hidden, 1)
    outputs = np.vstack([direct, *(outputs / MEMBERS), -mean @ direct])
    table = _merged([*weighed, Opinion(used, corrections)])
    return TypeModel(table, FEATURES, *(each.astype(np.float32) for each in (hidden, biases, outputs)))


class _Fit(NamedTuple):
    trust: torch.Tensor
    """[opinion, type]"""
    corrections: torch.Tensor
    """[cue, type]"""
    hidden: torch.Tensor
    biases: torch.Tensor
    outputs: torch.Tensor
    direct: torch.Tensor
    """[input, type]. The votes count once more besides."""

    @classmethod
    def starting(cls, opinions: int, cues: int, features: int) -> Self:
        types, inputs = len(TYPES), len(GROUPS) * len(TYPES) + features
        tables = torch.full((opinions, types), 0.3), torch.zeros(cues, types)
        layer = torch.randn(MEMBERS, inputs, HIDDEN) * inputs**-0.5, torch.zeros(MEMBERS, 1, HIDDEN)
        ends = torch.randn(MEMBERS, HIDDEN, types) * 0.05, torch.zeros(inputs, types)
        return cls(*(each.requires_grad_() for each in (*tables, *layer, *ends)))

    def train(self, said: torch.Tensor, cues: torch.Tensor, features: torch.Tensor, answers: torch.Tensor) -> None:
        """`said` is [name, opinion, group, type]."""
        decayed = [{"params": self[2:], "weight_decay": DECAY}, {"params": [self.trust], "weight_decay": 0}]
        dense = torch.optim.AdamW(decayed, RATE, fused=True)
        sparse = torch.optim.Adagrad([self.corrections], CUE_RATE, initial_accumulator_value=0.3)
        shares = torch.tensor([TERM_WEIGHT if each == "term" else 1.0 for each in TYPES]) / MEMBERS
        batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(answers)).split(BATCH)]
        with torch.sparse.check_sparse_tensor_invariants(False):
            for step, rows in enumerate(batches):
                for group in dense.param_groups:
                    group["lr"] = RATE * min((step + 1) / 30, 1) * (1 - step / len(batches))
                logits = self._logits(said[rows], cues[rows], features[rows]).flatten(0, 1)
                cross_entropy(logits, answers[rows].repeat(MEMBERS), shares, reduction="sum").backward()
                for optimiser in (dense, sparse):
                    optimiser.step()
                    optimiser.zero_grad()

    def _logits(self, said: torch.Tensor, cues: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
        """[member, name, type]"""
        own = [
            embedding_bag(cues[:, each], self.corrections, mode="sum", padding_idx=0, sparse=True) for each in GROUPS
        ]
        votes = (said * self.trust[:, None]).sum(1) + torch.stack(own, 1)
        votes = votes * (torch.rand(len(votes), len(GROUPS), 1) > GROUP_DROPOUT)
        inputs = dropout(torch.cat([votes.flatten(1) / _VOTE_SCALE, features], 1), DROPOUT)
        return (inputs @ self.hidden + self.biases).relu() @ self.outputs + inputs @ self.direct + votes.sum(1)


def _merged(opinions: Sequence[Opinion]) -> HashedRows:
    keys = np.unique(np.concatenate([opinion.cues for opinion in opinions]))
    table = np.sum([opinion.of(keys) for opinion in opinions], axis=0)
    order = np.argsort(np.ptp(table, axis=1))
    order = order[np.ptp(table, axis=1)[order] > 0.1]
    return HashedRows(keys[order], np.round(table[order] * STEPS_PER_NAT).clip(-127, 127).astype(np.int8))
