"""The columns that the combiner weighs: the comparators' verdicts and the evidence of the text."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Floats, least_by, ranks_within, sums_by
from yinyi.confusion_matrices.letter_odds import commonness, usual_letter_odds
from yinyi.mining.comparable import evidence
from yinyi.mining.comparable.corpus import Candidates
from yinyi.mining.comparable.search import pool_sizes
from yinyi.text.characters import is_han

Features = dict[str, Floats]

_SURE, _LIKELY = 3.0, -1.0
_ENOUGH_A_LETTER = {"odds": 1.2, "phonetic": 1.0}
"""A long word must match all along. Past this, only the total counts, or short words would win by chance."""
_COUNT_RATIOS = (1 / 20, 1 / 6, 1 / 2.1, 2.1, 6, 20)
_CORRELATIONS = (0.0, 0.15, 0.3, 0.5, 0.75, 0.95)
_LINE_DISTANCES = (0.01, 0.06, 0.2, 0.4)


def text_features(candidates: Candidates, cut_doubts: Floats, is_foreign: NDArray[np.bool_]) -> Features:
    """What can be said of each candidate with no comparator."""
    corpus, (candidate, place) = candidates.corpus, candidates.meetings
    lengths = np.diff(corpus.encoded_letters.offsets)[candidates.words]
    word_counts = corpus.latin.counts[candidates.words]
    form_counts = candidates.counts
    # Few forms are frequent, so a frequent word and a form as frequent have few rivals.
    rivals = pool_sizes(corpus)[candidates.words] / np.minimum(word_counts, form_counts)
    features = {
        "constant": np.ones(len(candidates)),
        "rivals": np.log(rivals.clip(min=20) / 300),
        "form too frequent": np.log(form_counts / word_counts).clip(min=0),
        "length": np.log(lengths.clip(1, 12) / 6),
        "doubt": least_by(candidate, corpus.native.places.doubt[place], len(candidates)) + cut_doubts[candidates.forms],
        "one character for a foreign word": is_foreign
        & [len(native) == 1 and is_han(native) for native in candidates.natives],
        "all capitals": np.array([latin.isupper() for latin in candidates.latins]),
    }
    for name, side, forms in (("latin", corpus.latin, candidates.words), ("native", corpus.native, candidates.forms)):
        capitalised = np.array([side.forms[form][0].isupper() for form in forms.tolist()], np.bool_)
        listed = any(passage.counts for passage in side.passages)
        features[f"{name} opens sentences"] = capitalised & ~evidence.inside_sentences(side, forms) & (not listed)
        features[f"{name} lower case"] = side.lower_case_shares[forms]
    return {name: np.asarray(column, np.float64) for name, column in features.items()}


def comparator_features(
    candidates: Candidates, text: Features, verdicts: Mapping[str, Floats], name_likeness: Floats
) -> Features:
    """The columns that come from the built-in comparators in `verdicts`."""
    corpus = candidates.corpus
    lengths = np.diff(corpus.encoded_letters.offsets)[candidates.words].clip(min=1)
    features: Features = {}
    for name, enough in _ENOUGH_A_LETTER.items():
        if name in verdicts:
            features |= {name: verdicts[name], f"{name} a letter": (verdicts[name] / lengths - enough).clip(max=0)}
    if "perceptron" in verdicts:
        features["perceptron"] = verdicts["perceptron"]
    shared = evidence.shared_groups(candidates)
    if not features:
        if "correlation" in verdicts:
            features = {
                "correlation": verdicts["correlation"],
                "recurring correlation": _recurring(verdicts["correlation"], shared),
            }
        return features

    features["commonness"] = commonness(corpus.letters, usual_letter_odds() - usual_letter_odds(1))[candidates.words]
    features["name likeness"] = name_likeness
    rough = _rough_log_odds(features, text, lengths)
    best = (ranks_within(candidates.words, rough) == 0) & (ranks_within(candidates.forms, rough) == 0)
    sure = best & (rough > _SURE)
    expected, found = evidence.neighbour_support(candidates, best & (rough > _LIKELY))
    ratios = corpus.latin.counts[candidates.words] / candidates.counts
    features |= {
        "yield": np.log(evidence.yields(candidates, best * _chance(rough)) / 0.3),
        "beside a match": np.sqrt(np.minimum(found, 2 * expected)),
        "apart from a match": expected * (found == 0),
        "left in Latin": evidence.learnt_odds(evidence.left_in_latin(candidates), sure),
        "count ratio": evidence.learnt_odds(np.digitize(ratios, _COUNT_RATIOS), sure),
        "same lines": np.zeros(len(candidates)),
    }
    if corpus.window == 0 and sums_by(np.array([p.group for p in corpus.latin.passages]), None, 1).max() == 1:
        distances = np.digitize(evidence.line_distances(candidates), _LINE_DISTANCES)
        features["same lines"] = evidence.learnt_odds(distances, sure)
    if "correlation" in verdicts:
        kinds = np.digitize(verdicts["correlation"], _CORRELATIONS) * 3 + np.digitize(shared, (2, 5))
        features["correlation"] = evidence.learnt_odds(kinds, sure)
    return features


def _chance(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _recurring(correlations: Floats, shared: Floats) -> Floats:
    """Two words that stand in one group alone correlate perfectly, by chance. Each further group makes that rarer."""
    return np.asarray(np.log1p(-0.5 * np.log(1 - correlations.clip(0, 0.99) ** 2) * (shared - 1)))


def _rough_log_odds(sound: Features, text: Features, lengths: Floats) -> Floats:
    """A first guess from sound alone, good enough to tell which pairs are sure."""
    if "odds" in sound:
        guess = sound["odds"] - 0.5 * sound["commonness"]
    elif "perceptron" in sound:
        guess = 4 + 4 * sound["perceptron"]
    else:
        guess = 2 * sound["phonetic"] - 0.5 * lengths
    return guess + 0.5 * sound["name likeness"] - text["doubt"] - text["rivals"] - 5
