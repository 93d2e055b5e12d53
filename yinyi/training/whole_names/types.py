"""Fitting the model of types. Lists and mined text give opinions without labels, and the labels weigh them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, embedding_bag

from yinyi.mining.mention import TYPES
from yinyi.mining.translations import Translations
from yinyi.mining.whole_names.latin_terms import LatinTerms, term_keys
from yinyi.mining.whole_names.ngram_facts import HashedRows, Keys
from yinyi.mining.whole_names.shapes import ShapedText
from yinyi.mining.whole_names.types import LATIN_CUES, STEPS_PER_NAT, Spans, TypeModel, name_cues, term_cues
from yinyi.training.whole_names import sources
from yinyi.training.whole_names.counting import Harvest
from yinyi.training.whole_names.fitting import Lessons
from yinyi.training.whole_names.sources import Listed

FEATURES = (
    *("latin in brackets", "native in brackets", "by sound", "title mark after native", "quote after native"),
    *("after title mark", "after quote", "comma after latin", "abbreviation", "no capitals", "capitalised words"),
    *("digits", "accents", "latin words", "two latin words", "small words", "small last word", "common words"),
    *("common last word", "heard latin", "heard native", "heard first", "heard last", "last explained"),
    *("translated words", "is known", "latin inside", "as many pieces"),
)
LEAST_EXAMPLES = 4
LEAST_FAME = 8
TERM_WEIGHT = 0.4
"""To call a name a term hides it from exports, which is worse than the reverse."""
FEATURE_PENALTY, CUE_PENALTY = 0.3, 4.0


class Opinion(NamedTuple):
    """What each cue, in sorted order, adds to the logit of each type."""

    cues: Keys
    logits: NDArray[np.float32]

    def of(self, cues: Keys) -> NDArray[np.float32]:
        places = self.cues.searchsorted(cues).clip(max=len(self.cues) - 1)
        return np.asarray(self.logits[places] * ((self.cues[places] == cues) & (cues > 0))[..., None])


def learn_opinions(translations: Translations, mined: Harvest) -> list[Opinion]:
    """What lists say of a whole Latin term, of its parts and of the native side, and what labels and neighbours add."""
    names, labelled = sources.typed_names(), sources.labelled_types()
    cues, types = _examples(names, translations)
    sides = [_fit_opinion(side, types) for side in (cues[:, 1:LATIN_CUES], cues[:, LATIN_CUES:])]
    wanted = {gloss.latin for gloss in mined.glosses}
    whole = [name for name in names if name.fame >= LEAST_FAME or name.latin in wanted]
    listed = _votes([*whole, *sources.established_types(wanted | {name.latin for name in whole})])
    taught = [_votes(labelled), _fit_opinion(*_examples(labelled * LEAST_EXAMPLES, translations))]
    logits = 0.6 * np.sum([opinion.of(mined.name_cues).sum(1) for opinion in (listed, *sides, *taught)], axis=0)
    is_evident = np.diff(np.sort(logits)[:, -2:])[:, 0] > 1.5
    return [listed, *sides, *taught, _fit_opinion(mined.context_cues[is_evident], logits[is_evident].argmax(1))]


def _examples(names: Sequence[Listed], translations: Translations) -> tuple[Keys, NDArray[np.int64]]:
    text = ShapedText.of([side for name in names for side in name[:2]])
    starts = text.starts[:-1].reshape(-1, 2)
    ends = starts + np.array([(len(name.latin), len(name.native)) for name in names])
    latins = LatinTerms.of([name.latin for name in names], translations)
    cues = name_cues(text, latins, Spans(latins.of_site, starts[:, 0], ends[:, 0], starts[:, 1], ends[:, 1]))
    return cues, np.array([TYPES.index(name.type) for name in names])


def _votes(names: Sequence[Listed]) -> Opinion:
    """On each Latin term as a whole, its famous bearers counting most."""
    distinct, inverse = np.unique(term_cues(term_keys([name.latin for name in names])), return_inverse=True)
    votes = np.zeros((len(distinct), len(TYPES)), np.float32)
    types = np.array([TYPES.index(name.type) for name in names])
    np.add.at(votes, (inverse, types), [1 + name.fame for name in names])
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
    """Weigh the opinions, and correct them where the labels say otherwise."""
    rows = lessons.answers()
    cues = np.hstack(lessons.survey.type_cues(rows))
    # Each name comes again with its Latin side alone, which is all that most scripts give the tables.
    cues, rows = np.vstack([cues, cues * (np.arange(cues.shape[1]) < LATIN_CUES)]), np.tile(rows, 2)
    answers = torch.from_numpy(lessons.types[rows])
    shares = torch.where(answers == TYPES.index("term"), TERM_WEIGHT, 1.0)
    shares[len(rows) // 2 :] /= 2
    features = torch.from_numpy(lessons.survey.features(FEATURES, rows).T.copy())
    said = torch.from_numpy(np.array([opinion.of(cues).sum(1) for opinion in opinions]))
    used, inverse = np.unique(np.append(np.uint32(0), cues), return_inverse=True)
    numbers = torch.from_numpy(inverse[1:].reshape(cues.shape))
    trust = torch.full((len(opinions), 1, len(TYPES)), 0.5, requires_grad=True)
    weights, corrections = (torch.zeros(size, len(TYPES), requires_grad=True) for size in (len(FEATURES), len(used)))
    optimiser = torch.optim.LBFGS([trust, weights, corrections], max_iter=80, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = (
            (trust * said).sum(0) + features @ weights + embedding_bag(numbers, corrections, mode="sum", padding_idx=0)
        )
        penalty = FEATURE_PENALTY * weights.square().sum() + CUE_PENALTY * corrections.square().sum()
        total = shares @ cross_entropy(logits, answers, reduction="none") + penalty
        total.backward()
        return total

    optimiser.step(loss)
    weighed = [
        Opinion(each.cues, each.logits * share) for each, share in zip(opinions, trust.detach().numpy(), strict=True)
    ]
    weighed.append(Opinion(used, corrections.detach().numpy()))
    keys = np.unique(np.concatenate([opinion.cues for opinion in weighed]))
    table = np.sum([opinion.of(keys) for opinion in weighed], axis=0)
    order = np.argsort(np.ptp(table, axis=1))
    order = order[np.ptp(table, axis=1)[order] > 0.1]
    steps = np.round(table[order] * STEPS_PER_NAT).clip(-127, 127).astype(np.int8)
    return TypeModel(HashedRows(keys[order], steps), FEATURES, weights.detach().numpy())
