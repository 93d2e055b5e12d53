"""What the text says about each candidate, besides how it sounds."""

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Floats, Integers, run_starts, sums_by
from yinyi.mining.comparable.corpus import Candidates
from yinyi.mining.comparable.extractors import word_pattern
from yinyi.mining.comparable.term_index import TermIndex
from yinyi.text.scripts import LATIN

Flags = NDArray[np.bool_]

_FREQUENCY_BANDS = (2, 4, 10, 30)
_GLOSS_REACH = 24
_TITLES = frozenset({"Mr.", "Mrs.", "Ms.", "Dr.", "St.", "Sen.", "Rep.", "Gov.", "Gen."})


def inside_sentences(side: TermIndex, forms: Integers) -> Flags:
    """Whether each form ever stands where a capital is no accident of position."""
    distinct, inverse = np.unique(forms, return_inverse=True)
    owner, place = side.places_of(distinct)
    text = side.text

    def inside(start: int) -> bool:
        before = text[max(start - 8, 0) : start].rstrip(" (")
        return before[-1] not in "\n\t.!?:\"'“‘«—–|" or before.rpartition(" ")[2] in _TITLES if before else False

    flags = np.fromiter(map(inside, side.places.start[place].tolist()), np.bool_, len(place))
    return (sums_by(owner, flags, len(distinct)) > 0)[inverse]


def left_in_latin(candidates: Candidates) -> Integers:
    """1 where the native corpus has the word in Latin letters, and 2 where it does so beside the form, as a gloss."""
    native, (candidate, place) = candidates.corpus.native, candidates.meetings
    numbers = {form.lower(): word for word, form in enumerate(candidates.corpus.latin.forms)}
    quotes = [
        (numbers[word], quote.start())
        for quote in word_pattern(LATIN).finditer(native.text)
        if (word := quote[0].lower()) in numbers
    ]
    words, starts = np.array(quotes, np.int64).reshape(-1, 2).T
    size = len(native.text) + 2 * _GLOSS_REACH
    keys, wanted = np.sort(words * size + starts), candidates.words[candidate] * size + native.places.end[place]
    first, last = np.searchsorted(keys, [wanted - _GLOSS_REACH, wanted + _GLOSS_REACH])
    return np.isin(candidates.words, words).astype(np.int64) + (sums_by(candidate, first < last, len(candidates)) > 0)


def line_distances(candidates: Candidates) -> Floats:
    """How far each form's lines lie from its word's, as a share of their documents: translations keep the order."""
    corpus, (candidate, place) = candidates.corpus, candidates.meetings
    latin = corpus.latin.places
    keys = np.sort((latin.form * corpus.group_count + latin.group) * 2 + _line_shares(corpus.latin, latin.start))
    groups = candidates.words[candidate] * corpus.group_count + corpus.native.places.group[place]
    wanted = groups * 2 + _line_shares(corpus.native, corpus.native.places.start[place])
    after = np.searchsorted(keys, wanted)
    nearest = np.minimum(*(np.abs(keys[index.clip(0, len(keys) - 1)] - wanted) for index in (after - 1, after)))
    return sums_by(candidate, nearest.clip(max=1), len(candidates)) / sums_by(candidate, None, len(candidates))


def shared_groups(candidates: Candidates) -> Floats:
    candidate, place = candidates.meetings
    first = run_starts(candidate, candidates.corpus.native.places.group[place])
    return sums_by(candidate[first], None, len(candidates))


def neighbour_support(candidates: Candidates, likely: Flags) -> tuple[Floats, Floats]:
    """How often each candidate's word stands by one that has a likely match, and its form by that match."""
    corpus, (candidate, place) = candidates.corpus, candidates.meetings
    size = len(corpus.latin.forms)
    adjacent, times = np.unique(_adjacent_words(corpus.latin), return_counts=True)
    matched = np.isin(adjacent % size, candidates.words[likely])
    expected = sums_by(adjacent[matched] // size, times[matched], size) / np.diff(corpus.latin.first_place)

    starts, ends = corpus.native.places.start[place], corpus.native.places.end[place]
    words, chosen = candidates.words[candidate], likely[candidate]
    supported = np.zeros(len(candidate), np.bool_)
    for own_edges, other_edges, direction in ((starts, ends, -1), (ends, starts, 1)):
        word_at = np.full(len(corpus.native.text) + 1, -1, np.int32)
        word_at[other_edges[chosen]] = words[chosen]
        for gap in (0, 1):
            beside = word_at[own_edges + direction * gap]
            supported |= (beside >= 0) & np.isin(words * size + beside, adjacent)
    found = sums_by(candidate, supported, len(candidates)) / sums_by(candidate, None, len(candidates))
    return expected[candidates.words].clip(max=1), found


def yields(candidates: Candidates, chances: Floats) -> Floats:
    """The share of words that find a match, among those about as frequent as each candidate's and as seldom lower case.

    In a translation most names do. In two news feeds few of the rare ones do, and most of the frequent.
    """
    latin = candidates.corpus.latin
    kinds = np.digitize(latin.counts, _FREQUENCY_BANDS) * 2 + (latin.lower_case_shares > 0.2)
    size = int(kinds.max()) + 1
    overall = (chances.sum() + 3) / (len(kinds) + 10)
    shares = (sums_by(kinds[candidates.words], chances, size) + 20 * overall) / (sums_by(kinds, None, size) + 20)
    return np.asarray(shares[kinds[candidates.words]])


def learnt_odds(kinds: Integers, sure: Flags) -> Floats:
    """How much commoner each candidate's kind is among the sure pairs than among the rest.

    What closeness or correlation is worth differs from a translation to two news feeds, so each corpus says for itself.
    """
    size = int(kinds.max(initial=0)) + 1
    rest = (sums_by(kinds, ~sure, size) + 5 * sums_by(kinds, None, size) / len(kinds)) / ((~sure).sum() + 5)
    among_sure = (sums_by(kinds, sure, size) + 10 * rest) / (sure.sum() + 10)
    return np.asarray(np.log(among_sure[kinds] / rest[kinds]))


def _line_shares(side: TermIndex, positions: Integers) -> Floats:
    breaks = np.flatnonzero(side.codes == ord("\n"))
    passage = np.searchsorted(side.passage_starts, positions, "right") - 1
    first_lines = np.searchsorted(breaks, side.passage_starts)
    line_counts = np.diff(first_lines) - 2
    return np.asarray((np.searchsorted(breaks, positions) - first_lines[passage] + 0.5) / line_counts[passage])


def _adjacent_words(latin: TermIndex) -> Integers:
    """`word * len(forms) + neighbour` for words that a space or a hyphen parts, in both orders."""
    order = latin.places.start.argsort()
    forms, starts, ends = latin.places.form[order], latin.places.start[order], latin.places.end[order]
    joined = (starts[1:] == ends[:-1] + 1) & np.isin(latin.codes[ends[:-1]], [ord(joint) for joint in " -·\xa0"])
    first, second = forms[:-1][joined], forms[1:][joined]
    return np.concatenate([first * len(latin.forms) + second, second * len(latin.forms) + first])
