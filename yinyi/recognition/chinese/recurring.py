"""The names that a text teaches by repeating them, for its second cut."""

import math
from collections import Counter, defaultdict
from itertools import pairwise

from yinyi.recognition.chinese.cut import OFTEN, Cut
from yinyi.recognition.chinese.lattice import LONGEST, WORD
from yinyi.recognition.chinese.words import is_bound
from yinyi.recognition.known import known_names

_SEEN_ONCE, _WORDS_OF_A_STORY = 11.5, 3000
_NEARLY_ALWAYS = 0.85


def recurring_names(cut: Cut, least_kind: int, less: int = 1) -> dict[str, float]:
    """What the names from some kind on cost as words of this text, if each were met `less` times fewer."""
    counts = Counter(word for word, kind in zip(cut.words, cut.kinds, strict=True) if kind >= least_kind)
    counts.update(_inseparable_pairs(cut))
    for word, longer in _cut_short(cut).items():
        counts[longer] += cut.counts[word]
        counts.pop(word, None)
    size = len(cut.words) + _WORDS_OF_A_STORY
    usual = [word for word, count in counts.items() if count >= OFTEN and len(word) > 1]
    # What is a frequent name and a little more has taken in a neighbour.
    return {
        word: min(_SEEN_ONCE, math.log(size / max(count - less, 0.01)))
        for word, count in counts.items()
        if 1 < len(word) <= LONGEST and not any(each in word and counts[each] >= OFTEN * count for each in usual)
    }


def _inseparable_pairs(cut: Cut) -> dict[str, int]:
    """Two rare characters that again and again stand together and hardly ever apart, as 吉英 may in a novel."""
    pairs = Counter(
        before + word
        for at, (before, word) in enumerate(pairwise(cut.words), 1)
        if len(before) == len(word) == 1 and cut.touches(at)
    )
    often = ((pair, count) for pair, count in pairs.items() if count >= OFTEN and any(map(is_bound, pair)))
    return {pair: count for pair, count in often if all(2 * count > cut.counts[each] for each in pair)}


def _cut_short(cut: Cut) -> dict[str, str]:
    """The names that nearly always have one rare character beside them, which must be theirs: 格莱 of 彬格莱."""
    befores, afters = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    for at, word in enumerate(cut.words):
        if cut.kinds[at] != WORD and cut.counts[word] >= OFTEN:
            befores[word][cut.words[at - 1] if cut.touches(at) else ""] += 1
            afters[word][cut.words[at + 1] if cut.touches(at + 1) else ""] += 1
    longer = {word: _usual(befores[word]) + word + _usual(afters[word]) for word in befores}
    return {word: each for word, each in longer.items() if each != word and (cut.is_long or not _is_much_used(word))}


def _usual(neighbours: Counter[str]) -> str:
    ((word, count),) = neighbours.most_common(1)
    return word if len(word) == 1 and count >= _NEARLY_ALWAYS * neighbours.total() and is_bound(word) else ""


def _is_much_used(word: str) -> bool:
    return any(sum(form.documents) >= 10 * OFTEN for _, form in known_names().by_native(word)[:1])
