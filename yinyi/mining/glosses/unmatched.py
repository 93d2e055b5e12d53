"""Chinese names that a person has adopted, such as 賀錦麗 for Kamala Harris. Only their place gives them away."""

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.character_kinds import HAN, OPEN, SPACE
from yinyi.mining.glosses.build_mentions import Places
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.features import folded_points
from yinyi.mining.glosses.text_facts import Fact, TextFacts
from yinyi.mining.sound import FOREIGN, SoundModel

NAME_LENGTHS = np.array([2, 3, 4])
LENGTH_ODDS = np.array([-1.5, 0.0, -2.5])
LEAST_ODDS = 1.0


def inside_adopted_names(
    found: Candidates, chosen: NDArray[np.int64], sound: SoundModel, facts: TextFacts
) -> NDArray[np.int64]:
    """The chains that are only the echo of a given name after a Chinese surname: 克文 in 陸克文（Kevin Rudd）."""
    chains = found.chains[chosen]
    windows, parts = found.windows[chains["window"]], found.parts[chains["first"]]
    is_echo = (chains["last_word"] == windows["first_word"]) & (chains["sound"].argmax(1) == FOREIGN)
    is_echo &= (parts["end"] == windows["end"]) & (parts["end"] - parts["start"] == 2)
    if not is_echo.any():
        return chosen[:0]
    names = find_unmatched(found, chains["window"][~is_echo], sound, facts)
    return np.asarray(chosen[is_echo & np.isin(parts["start"] - 1, names.start)])


def find_unmatched(found: Candidates, matched: NDArray[np.integer], sound: SoundModel, facts: TextFacts) -> Places:
    """Bracketed personal names in none of the `matched` windows, with the likeliest Chinese name before each."""
    windows, words = found.windows, found.words
    is_gloss = ~windows["follows"] & windows["closed"] & (windows["gap_kinds"] & ~(1 << SPACE) == 1 << OPEN)
    is_gloss &= (windows["term_words"] >= 2) & (windows["term_words"] <= 3)
    is_gloss[matched] = False
    windows = windows[is_gloss]
    first, last = windows["first_word"], windows["end_word"] - 1
    is_personal = words["capitalised"][first] & words["capitalised"][last] & (words["capitals"][last] < 3)
    for word in (first, last):
        is_personal &= facts.get(Fact.LOWER_CASE, words["key"][word]) < 1.5

    starts = windows["end"][:, None] - NAME_LENGTHS
    surname, outer, beyond = (folded_points(found, sound, starts - step) for step in range(3))
    odds = LENGTH_ODDS + facts.get(Fact.SURNAME, surname) - np.maximum(facts.get(Fact.COHESION, outer, surname), 0) / 2
    odds += facts.get(Fact.BEFORE, outer, beyond) / 2
    is_han = np.logical_and.accumulate(found.text.kinds[starts] == HAN, axis=1)
    odds = np.where(is_han & (facts.get(Fact.SURNAME, surname) > 0), odds, -np.inf)
    kept = is_personal & (odds.max(1) >= LEAST_ODDS)
    return Places(first[kept], last[kept], (windows["end"] - NAME_LENGTHS[odds.argmax(1)])[kept], windows["end"][kept])
