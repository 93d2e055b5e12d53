"""An n-gram model over numbered tokens, with modified Kneser-Ney smoothing, as a trie with back-off links."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays
from yinyi.alignment.symbols import Ragged

BOUNDARY = 0
"""The token that opens and closes every sequence."""
ROOT = 0
START = ROOT + 1 + BOUNDARY
LOG_STEP = np.float32(-1 / 12)
"""Log-probabilities are whole multiples of this, so that each is saved in a byte."""

NODE = np.dtype([("first_child", np.int32), ("shorter", np.int32), ("log_p", np.float32), ("back_off", np.float32)])


class Ngrams(NamedTuple):
    """One node for each n-gram, shortest first. The root has a child for every token."""

    nodes: NDArray[np.void]
    """`shorter` is the n-gram less its first token. A node's children end where those of the next node start."""
    tokens: NDArray[np.int32]
    """The last token of each n-gram. Siblings are in order."""


class _Level(NamedTuple):
    """The n-grams of one length. Parents and shorter n-grams are indices into the level below."""

    tokens: NDArray[np.int64]
    parents: NDArray[np.int64]
    shorter: NDArray[np.int64]
    counts: NDArray[np.int64]


def fit_ngrams(sequences: Ragged, vocabulary: int, order: int, singletons_up_to: int, smoothing: float) -> Ngrams:
    """Estimate from sequences of tokens in 1..vocabulary-1.

    N-grams longer than `singletons_up_to` that occur once are dropped. `smoothing` scales the discounts.
    """
    levels = _count(sequences, vocabulary, order)
    probabilities, back_offs, kept = [np.array([1 / vocabulary])], [], [np.array([True])]
    for length, level in enumerate(levels, 1):
        # An n-gram counts once for each token that it follows, unless it is of full length or opens a sequence.
        followed = np.bincount(levels[length].shorter, minlength=len(level.counts)) if length < len(levels) else 0
        counts = np.where(followed, followed, level.counts)
        kept.append((level.counts > 1) | (length <= max(singletons_up_to, 1)))
        own = (counts - _discounts(counts, smoothing)[counts.clip(max=3)]) * kept[-1]
        totals = np.bincount(level.parents, counts, len(probabilities[-1])).clip(min=1)
        back_offs.append(1 - np.bincount(level.parents, own, len(totals)) / totals)
        lower = back_offs[-1][level.parents] * probabilities[-1][level.shorter]
        probabilities.append(own / totals[level.parents] + lower)
    back_offs.append(np.ones(len(probabilities[-1])))

    starts = np.cumsum([0, *map(len, kept)])
    keep = np.concatenate(kept)
    renumbered = keep.cumsum() - 1
    parents = np.concatenate([level.parents + start for level, start in zip(levels, starts, strict=False)])
    shorter = np.concatenate([level.shorter + start for level, start in zip(levels, starts, strict=False)])
    nodes = _nodes(
        np.bincount(renumbered[parents[keep[1:]]], minlength=keep.sum()),
        *((np.log(np.concatenate(each)[keep]) / LOG_STEP).round().clip(0, 255) for each in (probabilities, back_offs)),
    )
    nodes["shorter"][1:-1] = renumbered[shorter[keep[1:]]]
    return Ngrams(nodes, np.concatenate([[BOUNDARY], *(level.tokens for level in levels)])[keep].astype(np.int32))


def biased(ngrams: Ngrams, bias: NDArray[np.floating]) -> Ngrams:
    """With `bias[token]` added to the token's log-probability after every context. It is not normalised again."""
    nodes = ngrams.nodes.copy()
    steps = ((nodes["log_p"][:-1] + bias[ngrams.tokens]) / LOG_STEP).round().clip(0, 255)
    nodes["log_p"][:-1] = steps.astype(np.float32) * LOG_STEP
    return Ngrams(nodes, ngrams.tokens)


def pack_ngrams(ngrams: Ngrams) -> Arrays:
    """Small numbers that compress well: a node's link and token follow from the link's rank among its siblings."""
    first_child, shorter = ngrams.nodes["first_child"], ngrams.nodes["shorter"]
    children = np.diff(first_child)
    ranks = shorter[first_child[1] : -1] - first_child[shorter[1:-1]].repeat(children[1:])
    small = np.min_scalar_type(children[ROOT])
    return {
        "children": children.astype(small),
        "ranks": ranks.astype(small),
        **{name: (ngrams.nodes[name][:-1] / LOG_STEP).round().astype(np.uint8) for name in ("log_p", "back_off")},
    }


def unpack_ngrams(arrays: Arrays) -> Ngrams:
    children = arrays["children"]
    nodes = _nodes(children, arrays["log_p"], arrays["back_off"])
    first_child, shorter = nodes["first_child"], nodes["shorter"]
    tokens = np.zeros(len(children), np.int32)
    start, end = first_child[:2]
    tokens[start:end] = range(end - start)
    while end < len(children):
        level = slice(end, first_child[end])
        ranks = arrays["ranks"][level.start - first_child[1] : level.stop - first_child[1]]
        shorter[level] = first_child[shorter[start:end]].repeat(children[start:end]) + ranks
        tokens[level] = tokens[shorter[level]]
        start, end = level.start, level.stop
    return Ngrams(nodes, tokens)


def _nodes(children: NDArray[np.integer], log_p: NDArray[np.number], back_off: NDArray[np.number]) -> NDArray[np.void]:
    nodes = np.zeros(len(children) + 1, NODE)
    nodes["first_child"][0] = 1
    nodes["first_child"][1:] = children.cumsum(dtype=np.int32) + 1
    nodes["log_p"][:-1] = log_p.astype(np.float32) * LOG_STEP
    nodes["back_off"][:-1] = back_off.astype(np.float32) * LOG_STEP
    return nodes


def _count(sequences: Ragged, vocabulary: int, order: int) -> list[_Level]:
    bounds = sequences.offsets
    tokens = np.insert(sequences.symbols.astype(np.int64), np.concatenate([bounds[:-1], bounds[1:]]), BOUNDARY)
    depths = np.arange(len(tokens)) - (bounds[:-1] + 2 * np.arange(len(bounds) - 1)).repeat(np.diff(bounds) + 2)
    roots = np.zeros(vocabulary, np.int64)
    levels = [_Level(np.arange(vocabulary), roots, roots, np.bincount(tokens[depths > 0], minlength=vocabulary))]
    ending_at = tokens.copy()
    for length in range(2, min(order, depths.max() + 1) + 1):
        ends = np.flatnonzero(depths >= length - 1)
        keys, first, numbers, counts = np.unique(
            ending_at[ends - 1] * vocabulary + tokens[ends], return_index=True, return_inverse=True, return_counts=True
        )
        levels.append(_Level(keys % vocabulary, keys // vocabulary, ending_at[ends[first]], counts))
        ending_at[ends] = numbers
    return levels


def _discounts(counts: NDArray[np.int64], smoothing: float) -> NDArray[np.float64]:
    """Chen and Goodman's estimates of what to take from a count of 0, 1, 2 and more."""
    frequencies = np.bincount(counts.clip(max=5), minlength=6) + 1
    scale = frequencies[1] / (frequencies[1] + 2 * frequencies[2])
    sizes = np.arange(4)
    estimates = sizes - (sizes + 1) * scale * frequencies[1:5] / frequencies[:4]
    return np.asarray((estimates * smoothing).clip(0.1 * sizes, 0.98 * sizes))
