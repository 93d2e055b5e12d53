"""Whole names into Chinese: each word spelt by itself and joined by a dot, in the region's own characters."""

import re
from collections.abc import Sequence

from yinyi.generation.han_names import han_readings, surname_readings
from yinyi.generation.letters import name_key
from yinyi.generation.name_layout import Layout, Word, lay_out
from yinyi.generation.pool import Ranking, Revision, joined, mixed, with_usage
from yinyi.generation.speller import POOL_SIZE, Region, Speller
from yinyi.text.folding import to_traditional

# Digits and East Asian scripts, which a spelling found by the name's key would lose.
_NOT_IN_KEYS = re.compile(r"[\d\u2e80-\ud7ff]")


def to_chinese(
    speller: Speller, names: Sequence[str], region: str, top: int, *, fast: bool = False, revise: Revision | None = None
) -> list[Ranking]:
    """`revise` has its say on each word of a longer name."""
    habits = speller.regions[region]
    layouts = [lay_out(name) for name in names]
    words = list({part.letters: None for layout in layouts for part in layout if isinstance(part, Word)})
    rankings = speller.spell_fast(words, region, top) if fast else speller.spell(words, region, max(top, POOL_SIZE))
    if habits.forms:
        rankings = [[(text.translate(habits.forms), p) for text, p in ranking] for ranking in rankings]
    by_letters = dict(zip(words, rankings, strict=True))

    def spelt(part: str | Word) -> Ranking:
        if isinstance(part, str):
            return _in_script([(part, 1.0)], habits)
        key = name_key(part.written)
        ranking = _completed(by_letters[part.letters], key, surname_readings(key), habits, top)
        return revise(part.written, ranking) if revise else ranking

    def whole(name: str, layout: Layout) -> Ranking:
        if not layout:
            return []
        if len(layout) == 1 and isinstance(word := layout[0], Word):
            by_sound = by_letters[word.letters]
        else:
            by_sound = joined(list(map(spelt, layout)), top)
            if _NOT_IN_KEYS.search(name):
                return by_sound
        key = name_key(name)
        return _completed(by_sound, key, han_readings(key), habits, top)

    return list(map(whole, names, layouts))


def _completed(by_sound: Ranking, key: str, han: tuple[Ranking, float], habits: Region, top: int) -> Ranking:
    """With the characters that the name may have had to begin with, and then with its spellings in use."""
    readings, share = han
    ranking = mixed(_in_script(readings, habits), share, by_sound, top) if readings else by_sound
    return with_usage(habits.usage[key], ranking, top) if key in habits.usage else ranking[:top]


def _in_script(ranking: Ranking, habits: Region) -> Ranking:
    return [(to_traditional(text), p) for text, p in ranking] if habits.is_traditional else ranking
