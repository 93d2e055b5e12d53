"""Accepting: the chains of a window compete with one another, and with the chance that none of them is a name.

    p(chain) = exp(logit(chain)) / (1 + sum of exp(logit) over the window's chains)

A chain is *right* when it, or a longer one that holds it, is the name. Once one is chosen, those that share no word
and no character with it compete again.
"""

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.chains import window_bounds
from yinyi.mining.mention import ACCEPTED, DOUBTFUL


def choose(
    found: Candidates, logits: NDArray[np.float32], least: float = DOUBTFUL, enough: float = ACCEPTED
) -> NDArray[np.float64]:
    """For each chain that is chosen, the probability that it is right, which is at `least` that; 0 for the others.

    Among chains that are likely `enough`, a longer one is preferred.
    """
    scores, bounds = np.zeros(len(logits)), window_bounds(found.chains)
    weights = np.exp(np.minimum(logits, 40), dtype=np.float64)
    _choose(found.words, found.parts, found.chains, bounds, weights, least, enough, scores)
    # SteveJobs is no name to keep as it is, but its words are. The window's first chains are its single parts.
    for k in np.flatnonzero(found.chains["lost_space"] & (scores > 0)).tolist():
        singles = bounds[bounds.searchsorted(k, "right") - 1] + np.flatnonzero(
            found.chains["members"][k] >> np.arange(63) & 1
        )
        scores[singles], scores[k] = scores[k], 0
    return scores


@kernel
def _choose(
    words: NDArray[np.void],
    parts: NDArray[np.void],
    chains: NDArray[np.void],
    bounds: NDArray[np.int64],
    weights: NDArray[np.float64],
    least: float,
    enough: float,
    scores: NDArray[np.float64],
) -> None:
    for group in range(len(bounds) - 1):
        rivals = range(bounds[group], bounds[group + 1])
        while True:
            total = 1.0
            for k in rivals:
                total += weights[k]
            if total - 1 < least * total:
                break
            winner, most_gain, score = -1, -1.0, 0.0
            for k in rivals:
                chain, right = chains[k], weights[k] / total
                after = min(chain["last_word"] + 1, len(words) - 1)
                # "Tsai Ing" is not made right by "Tsai Ing-wen".
                is_whole = not (words[chain["first_word"]]["hyphenated"] or words[after]["hyphenated"])
                for longer in range(k + 1, bounds[group + 1] if is_whole and weights[k] else 0):
                    if chains[longer]["members"] & chain["members"] == chain["members"]:
                        right += weights[longer] / total
                gain = 9 + right * (chain["size"] + 1) if right >= enough else right
                if gain > most_gain:
                    winner, most_gain, score = k, gain, right
            if score < least:
                break
            scores[winner] = score
            start, end = parts[chains[winner]["first"]]["start"], parts[chains[winner]["last"]]["end"]
            for k in rivals:
                overlaps = parts[chains[k]["first"]]["start"] < end and start < parts[chains[k]["last"]]["end"]
                if overlaps or chains[k]["words"] & chains[winner]["words"]:
                    weights[k] = 0.0
