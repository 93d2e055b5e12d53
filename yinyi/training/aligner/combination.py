"""Fitting the combiner's weights to the labelled excerpts, and measuring them by cross-validation over documents.

The same weights serve every language. Each corpus is seen four ways, so that they also learn what larger and looser
groups do: by id, in a few large groups, in large groups that lack half of their translations, and as whole documents
with a window, where names recur.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Floats, Integers, least_by
from yinyi.mining.comparable.aligner import Weighed
from yinyi.mining.comparable.api import Settings, prepare
from yinyi.mining.comparable.combiner import SHIPPED, Combiner, choice_name, save_combiners
from yinyi.mining.comparable.comparators import BUILT_IN, BY_SOUND
from yinyi.mining.comparable.competition import compete
from yinyi.mining.comparable.extractors import word_pattern
from yinyi.mining.comparable.features import Features
from yinyi.mining.comparable.grouping import Groups, Passage
from yinyi.mining.comparable.inputs import Inputs
from yinyi.text.scripts import LATIN
from yinyi.training.aligner.labelled import DOUBTFUL, LabelledCorpus, labelled_corpora, plain
from yinyi.training.choice import fit_choice

FOLDS = 5
_PENALTY = 2.0


@dataclass(frozen=True)
class View:
    """A labelled corpus under one grouping, ready to be scored."""

    labels: LabelledCorpus
    weighed: Weighed
    right: NDArray[np.bool_]
    judged: NDArray[np.bool_]
    folds: Integers
    """That of the first document of each candidate's word, so that no word is both learnt from and measured."""

    def pairs(self, log_odds: Floats) -> list[tuple[str, str]]:
        candidates = self.weighed.candidates
        return [
            (candidates.latins[k], candidates.natives[k])
            for k, _, _ in compete(candidates, log_odds, 0.0, self.weighed.verdicts.get("odds"))
        ]


def view_of(labels: LabelledCorpus, groups: Groups, settings: Settings) -> View:
    aligner = prepare(Inputs(groups, None), settings)
    weighed = aligner.weigh(aligner.shortlist())
    candidates, latin = weighed.candidates, aligner.corpus.latin
    words = list(map(plain, candidates.latins))
    labelled = {plain(word) for document in labels.latin for word in word_pattern(LATIN).findall(document.text)}
    known = [labels.forms.get(word, set()) for word in words]
    numbers = {document.id: number for number, document in enumerate(labels.latin)}
    documents = np.array([numbers[passage.document.id] for passage in latin.passages])
    first = least_by(latin.places.form, documents[latin.places.passage], len(latin.forms)).astype(np.int64)
    return View(
        labels,
        weighed,
        np.array([plain(native) in forms for native, forms in zip(candidates.natives, known, strict=True)]),
        np.array([DOUBTFUL not in forms and word in labelled for word, forms in zip(words, known, strict=True)]),
        first[candidates.words] % FOLDS,
    )


def groupings(labels: LabelledCorpus) -> Iterator[Groups]:
    numbers = {document.id: number for number, document in enumerate(labels.latin)}
    for size, step in ((1, 1), (8, 1), (16, 2)):
        sides = (labels.latin, labels.native[::step])
        latin, native = ([Passage(numbers[doc.id] // size, doc) for doc in side] for side in sides)
        yield Groups(latin, native)
    latin, native = ([Passage(numbers[doc.id] // 4, doc) for doc in side] for side in labels.whole)
    yield Groups(latin, native, window=1)


def fit_combiner(views: Sequence[View], features: Sequence[Features], without_fold: int = -1) -> Combiner:
    """A first fit shows which candidates lose their text to another word. The second leaves those out."""
    names = list(features[0])
    columns = np.concatenate([np.column_stack([each[name] for name in names]) for each in features])
    sets = np.concatenate([view.weighed.candidates.words * len(views) + k for k, view in enumerate(views)])
    right = np.concatenate([view.right for view in views])
    usable = np.concatenate([view.judged & (view.folds != without_fold) for view in views])

    def fitted(rows: NDArray[np.bool_]) -> Combiner:
        weights = fit_choice(columns[rows], sets[rows], right[rows], _PENALTY)
        return Combiner(dict(zip(names, weights.tolist(), strict=True)))

    first = fitted(usable)
    beaten = [_beaten(view, first.log_odds(each)) for view, each in zip(views, features, strict=True)]
    return fitted(usable & ~np.concatenate(beaten))


def held_out_combiners(views: Sequence[View], choice: Sequence[str]) -> list[Combiner]:
    features = [view.weighed.features(choice) for view in views]
    return [fit_combiner(views, features, fold) for fold in range(FOLDS)]


def held_out_log_odds(view: View, choice: Sequence[str], combiners: Sequence[Combiner]) -> Floats:
    features = view.weighed.features(choice)
    return np.asarray(np.choose(view.folds, [combiner.log_odds(features) for combiner in combiners]))


def build_combiners() -> None:
    corpora = labelled_corpora()
    views = {
        search: [
            view_of(labels, groups, Settings(comparators=search)) for labels in corpora for groups in groupings(labels)
        ]
        for search in (BUILT_IN, ("phonetic", "correlation"), ("correlation",))
    }
    combiners = {}
    print(f"{'F1, cross-validated':40}", *(f"{labels.name:>6}" for labels in corpora))
    for choice in (choice for size in range(len(BUILT_IN) + 1) for choice in combinations(BUILT_IN, size)):
        searched = min((search for search in views if set(choice) <= set(search)), key=len)
        features = [view.weighed.features(choice) for view in views[searched]]
        combiners[choice_name(choice)] = fit_combiner(views[searched], features)
        if len(choice) == 1 or set(BY_SOUND) <= set(choice):
            held_out = held_out_combiners(views[searched], choice)
            tallies = (v.labels.tally(v.pairs(held_out_log_odds(v, choice, held_out))) for v in views[searched][::4])
            print(f"{choice_name(choice):40}", *(f"{tally.f1:6.3f}" for tally in tallies), flush=True)
    save_combiners(SHIPPED, combiners)


def _beaten(view: View, log_odds: Floats) -> NDArray[np.bool_]:
    candidates = view.weighed.candidates
    places, (owner, place) = candidates.corpus.native.places, candidates.meetings
    holders = np.full(len(candidates.corpus.native.text), -1)
    for winner in compete(candidates, log_odds, 0.0):
        for start, end in zip(places.start[winner.places], places.end[winner.places], strict=True):
            holders[start:end] = winner.candidate
    rival = np.maximum(holders[places.start[place]], holders[places.end[place] - 1])
    lost = (rival >= 0) & (candidates.words[rival] != candidates.words[owner]) & (log_odds[rival] > log_odds[owner])
    return least_by(owner, lost, len(candidates)) > 0
