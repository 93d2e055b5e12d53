"""Wrong boundaries. Two entries are rivals if they share one side, and their other sides claim the same spot of a text.

演卡普拉 and 卡普拉 are rivals for Capra. 川普 and 特朗普 are not, because no passage could be read as either. Nor does
羅伯特 threaten 羅伯, unless a 特 follows the 羅伯 where it was seen. The less attested of two rivals pays a penalty, in
log-odds, that grows with the ratio of their counts. Only tallies are compared, so no penalty depends on another.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from yinyi.lexicons.build.tally import MARGIN, Tally, log_odds
from yinyi.mining.mention import ACCEPTED
from yinyi.text.folding import fold_script, latin_form

STRICT = 4.0
LENIENT = 1.5
"""The weight of a rival from which an entry differs by a longer ending, as variants do: 理查 and 理查德."""
SURE = 4.0
"""A strict rival first brings an entry down to these log-odds, so that three passages beat one, whatever its score."""
GENERIC_ENDINGS = "省州市县区郡镇村岛河湖港湾街族人语氏派教号"
"""These say what kind of thing is named, and are no part of a name that also occurs without them."""

_WORD_BREAK = re.compile(r"[\s\-‐‑'’.]+")


def native_penalties(group: Sequence[Tally]) -> list[float]:
    """The penalty of each entry of one Latin name, for the boundary of its native side."""
    spellings = [fold_script(entry.native) for entry in group]
    by_sound = _support(group, spellings, [entry.by_sound for entry in group])
    whole_names = _support(group, spellings, [entry.whole_name for entry in group])
    penalties = []
    for entry, own in zip(group, spellings, strict=True):
        # 哈佛 by sound is no rival of the whole name 哈佛大學, and whole names have longer and shorter forms.
        counts, accepted = by_sound if entry.by_sound else whole_names
        around, penalty = fold_script(entry.surroundings), 0.0
        for rival in accepted:
            if counts[rival] > counts[own] and (rival in own or _overlaps(rival, around, len(own))):
                is_ending = own.startswith(rival) and own[len(rival)] not in GENERIC_ENDINGS
                is_lenient = is_ending or not entry.by_sound
                penalty = max(penalty, _penalty(entry, counts[rival], counts[own], lenient=is_lenient))
        penalties.append(penalty)
    return penalties


def latin_penalties(group: Sequence[Tally]) -> list[float]:
    """The penalty of each entry of one native name: Barack Obama loses 歐巴馬 to Obama."""
    spellings = [latin_form(entry.latin) for entry in group]
    counts, accepted = _support(group, spellings, [entry.by_sound for entry in group])
    penalties = []
    for entry, own in zip(group, spellings, strict=True):
        rivals = [rival for rival in accepted if counts[rival] > counts[own] and (rival in own or own in rival)]
        spans = _word_runs(entry.term) | _word_runs(entry.latin) if rivals and entry.by_sound else ()
        strongest = max((counts[rival] for rival in rivals if rival in spans), default=0)
        penalties.append(_penalty(entry, strongest, counts[own]))
    return penalties


def _support(group: Sequence[Tally], spellings: Sequence[str], rivals: list[bool]) -> tuple[Counter[str], set[str]]:
    """The passages of each spelling, and the accepted spellings, among the entries that may be rivals."""
    counts: Counter[str] = Counter()
    accepted = set()
    for entry, spelling in compress(zip(group, spellings, strict=True), rivals):
        counts[spelling] += entry.count
        if entry.pooled_score >= ACCEPTED:
            accepted.add(spelling)
    return counts, accepted


def _penalty(entry: Tally, theirs: int, own: int, *, lenient: bool = False) -> float:
    if not theirs > own > 0:
        return 0.0
    lead = math.log(theirs / own)
    return round(LENIENT * lead if lenient else STRICT * lead + max(log_odds(entry.pooled_score) - SURE, 0), 3)


def _overlaps(rival: str, surroundings: str, length: int) -> bool:
    return 0 <= surroundings.find(rival, max(MARGIN - len(rival) + 1, 0)) < MARGIN + length


def _word_runs(name: str) -> set[str]:
    words = [latin_form(word) for word in _WORD_BREAK.split(name)]
    return {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
