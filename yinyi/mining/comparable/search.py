"""Choosing the few candidates of each Latin word that are worth a close look.

A small corpus is searched whole. In a large one that would take time quadratic in the size of a group, so a word is
compared only with its neighbours when a group's forms are sorted by a key, under each of a few keys (the sorted
neighbourhood method). The work for each word is then bounded.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Floats, Integers, expand, ranks_within, run_starts, sums_by
from yinyi.mining.comparable.corpus import Candidates, Corpus
from yinyi.mining.comparable.term_index import TermIndex

WHOLE_SEARCH = 20_000_000
"""Up to this many comparisons, every word meets every form of its groups."""
LEFT_OUT = -1
_SMALL_GROUP = 400
_MOST_GROUPS = 12
_FREQUENT_WORDS, _FREQUENT_FORMS = 1500, 4000
_SHORTLIST = 12
_CHUNK = 1_000_000

Merit = Callable[[Integers, Integers], NDArray[Any]]
"""From the indices of words and of forms to a rough score, which is not finite for a pair to drop."""


class SortKey(NamedTuple):
    """Whole numbers that are close for a word and a form that may match."""

    words: Integers
    forms: Integers
    """`LEFT_OUT` for a form that is not worth a comparison under this key."""
    reach: int
    """How many neighbours on each side a word is compared with."""


def shortlist(corpus: Corpus, merit: Merit, sort_keys: Callable[[], Sequence[SortKey]]) -> Candidates:
    """The best forms of each word, as far as it is among the best words of the form."""
    kept = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
    for words, forms in _comparisons(corpus, sort_keys):
        merits = merit(words, forms)
        finite = np.flatnonzero(np.isfinite(merits))
        best = finite[ranks_within(words[finite], merits[finite]) < _SHORTLIST]
        kept.append((words[best], forms[best], merits[best]))
    words, forms, merits = map(np.concatenate, zip(*kept, strict=True))
    wanted = ranks_within(forms, merits) < _SHORTLIST
    chosen = Candidates(corpus, words[wanted], forms[wanted])
    meeting = np.unique(chosen.meetings.candidate)
    return Candidates(corpus, chosen.words[meeting], chosen.forms[meeting])


def pool_sizes(corpus: Corpus) -> Floats:
    """How many forms are in reach of each word, counting a form once for each group."""
    sizes = sums_by(corpus.native.postings.group, None, corpus.group_count)
    words, groups = _visits(corpus, corpus.group_count)
    return sums_by(words, sizes[groups], len(corpus.latin.forms))


def _comparisons(corpus: Corpus, sort_keys: Callable[[], Sequence[SortKey]]) -> Iterator[tuple[Integers, Integers]]:
    """Distinct pairs of a word and a form, in chunks that each hold all those of their words."""
    forms, ranges = _ranges(corpus, sort_keys)
    order = ranges[0].argsort(kind="stable")
    words, starts, ends = (column[order] for column in ranges)
    chunk_of = (sums_by(words, ends - starts, len(corpus.latin.forms)).cumsum() // _CHUNK)[words]
    for chunk in np.split(np.arange(len(words)), np.flatnonzero(run_starts(chunk_of))[1:]):
        visit, index = expand(starts[chunk], ends[chunk])
        keys = np.sort(words[chunk][visit] << 32 | forms[index])
        keys = keys[run_starts(keys)]
        if len(keys):
            yield keys >> 32, keys & 0xFFFFFFFF


def _ranges(corpus: Corpus, sort_keys: Callable[[], Sequence[SortKey]]) -> tuple[Integers, Integers]:
    """Lists of forms end to end; and three rows, of words and of where their stretches of those lists start and end."""
    words, groups = _visits(corpus, _MOST_GROUPS)
    postings, counts = corpus.native.postings, corpus.native.counts
    by_group = postings.group.argsort(kind="stable")
    first, last = np.searchsorted(postings.group[by_group], [groups, groups + 1])
    if (last - first).sum() <= WHOLE_SEARCH:
        return postings.form[by_group], np.array([words, first, last])
    small = last - first <= _SMALL_GROUP
    lists, ranges = [postings.form[by_group]], [np.array([words, first, last])[:, small]]
    words, groups = words[~small], groups[~small]
    for key in sort_keys():
        forms, starts, ends = _neighbourhoods(corpus.native, key, words, groups)
        before = sum(map(len, lists))
        ranges.append(np.array([words, starts + before, ends + before]))
        lists.append(forms)
    # The names in every day's news are often the least regular (Putin is 普京), so no key may hide them.
    frequent_words = np.argsort(-corpus.latin.counts, kind="stable")[: len(corpus.latin.forms) // 10][:_FREQUENT_WORDS]
    start = sum(map(len, lists))
    lists.append(np.argsort(-counts, kind="stable")[:_FREQUENT_FORMS])
    ranges.append(np.array(np.broadcast_arrays(frequent_words, start, start + len(lists[-1]))))
    return np.concatenate(lists), np.concatenate(ranges, axis=1)


def _neighbourhoods(native: TermIndex, key: SortKey, words: Integers, groups: Integers) -> tuple[Integers, ...]:
    """The forms sorted by group and key, and where the neighbours of each word in its group start and end."""
    forms, form_groups, _ = (column[key.forms[native.postings.form] != LEFT_OUT] for column in native.postings)
    span = max(key.words.max(), key.forms.max()) + 1
    sorted_by = form_groups * span + key.forms[forms]
    order = np.lexsort((-native.counts[forms], sorted_by))
    wanted = [groups * span, groups * span + key.words[words], (groups + 1) * span]
    first, middle, last = np.searchsorted(sorted_by[order], wanted)
    return forms[order], np.maximum(middle - key.reach, first), np.minimum(middle + key.reach, last)


def _visits(corpus: Corpus, most_groups: int) -> tuple[Integers, Integers]:
    """Each word with each native group in reach of those where it is most frequent."""
    postings = corpus.latin.postings
    chosen = ranks_within(postings.form, postings.times) < most_groups
    steps = np.arange(-corpus.window, corpus.window + 1)
    keys = np.sort(((postings.form * corpus.group_count + postings.group)[chosen, None] + steps).ravel())
    return np.divmod(keys[run_starts(keys)], corpus.group_count)
