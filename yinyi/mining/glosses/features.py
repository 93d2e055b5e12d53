"""The evidence for each candidate name, as one row of numbers for the acceptance model."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices import character_kinds as kind
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.chains import window_bounds
from yinyi.mining.glosses.known_pairs import span_keys
from yinyi.mining.glosses.recurrence import count_recurrences
from yinyi.mining.glosses.text_facts import Fact, TextFacts
from yinyi.mining.sound import FOREIGN, SoundModel

Columns = Iterator[NDArray[Any]]


def describe_chains(found: Candidates, sound: SoundModel, facts: TextFacts) -> NDArray[np.float32]:
    """[feature, chain]. A saved acceptance model reads the features in this order: add new ones at the end."""
    windows = found.windows[found.chains["window"]]
    starts, ends = found.parts["start"][found.chains["first"]], found.parts["end"][found.chains["last"]]
    columns = [
        *_sound(found),
        *_latin_side(found, windows, facts),
        *_layout(found, windows, starts, ends),
        *_boundaries(found, sound, facts, starts, ends),
        *_document(found, starts, ends),
        *_parts(found, facts),
    ]
    return np.array(columns, np.float32)


def folded_points(found: Candidates, sound: SoundModel, positions: NDArray[np.integer]) -> NDArray[np.int32]:
    """The key of a character in `TextFacts`: its folded code point if it is Han, or else its kind."""
    kinds = found.text.kinds[positions]
    points: NDArray[np.int32] = sound.syllables["point"][found.text.symbols[positions]]
    return np.where(kinds == kind.HAN, points, kinds)


def _squashed(odds: NDArray[Any]) -> NDArray[Any]:
    """Beyond a few nats, more evidence changes little."""
    return np.asarray(np.arcsinh(odds / 3))


def _sound(found: Candidates) -> Columns:
    chains = found.chains
    by_origin = np.ascontiguousarray(chains["sound"].T)
    total, origin = by_origin.max(0), by_origin.argmax(0)
    bounds = window_bounds(chains)
    yield _squashed(total)
    yield _squashed(np.maximum.reduceat(total, bounds[:-1]).repeat(np.diff(bounds)) - total)
    yield _squashed(total - by_origin[FOREIGN])
    for system in range(len(by_origin)):
        yield origin == system
    for name in ("weakest", "strongest", "table_odds"):
        yield _squashed(chains[name])
    for end in ("first", "last"):
        yield _squashed(found.parts["best"][chains[end]])
        yield _squashed(found.parts["table_odds"][chains[end]])
        yield (found.parts["end"] - found.parts["start"])[chains[end]] == 1
    yield np.log(chains["size"])
    yield chains["size"] == 1
    yield chains["separators"] > 0
    yield chains["separators"] < chains["size"] - 1
    yield chains["turned"]


def _latin_side(found: Candidates, windows: NDArray[np.void], facts: TextFacts) -> Columns:
    chains, words = found.chains, found.words
    first, last = chains["first_word"], chains["last_word"]
    before, after = first - 1, np.minimum(last + 1, len(words) - 1)
    has_before = (words["term"][before] == words["term"][first]) & (first > 0)
    has_after = (words["term"][after] == words["term"][last]) & (after > last)
    yield np.log1p(first - windows["first_word"])
    yield np.log1p(windows["end_word"] - last - 1)
    yield np.log(windows["term_words"])
    yield last + 1 - first > chains["size"]
    yield words["hyphenated"][first]
    yield words["hyphenated"][after] & has_after
    yield np.log(words["end"][last] - words["start"][first])
    for word, exists in ((before, has_before), (after, has_after)):
        yield exists
        yield exists & words["capitalised"][word]
        yield exists & (words["length"][word] == 1)
        yield exists * facts.get(Fact.TRANSLATED, words["key"][word])
        yield exists * facts.get(Fact.LOWER_CASE, words["key"][word])
    for word in (first, last):
        yield words["capitalised"][word]
        yield words["capitals"][word] == words["length"][word]
        yield words["length"][word] <= 3
        yield words["accented"][word]
        yield facts.get(Fact.TRANSLATED, words["key"][word])
        yield facts.get(Fact.LOWER_CASE, words["key"][word])


def _layout(found: Candidates, windows: NDArray[np.void], starts: NDArray[Any], ends: NDArray[Any]) -> Columns:
    follows, gap_kinds = windows["follows"], windows["gap_kinds"]
    # In 威灵顿（英文：Wellington） the name ends at the bracket, not at the window's edge.
    bracket_within = ~follows & (windows["bracket"] >= ends) & (windows["bracket"] < windows["end"])
    distance = np.where(
        follows, starts - windows["start"], np.where(bracket_within, windows["bracket"], windows["end"]) - ends
    )
    breaks = np.flatnonzero((found.text.kinds == kind.COMMA) | (found.text.kinds == kind.CLOSE))
    near, far = np.where(follows, windows["start"], ends), np.where(follows, starts, ends + distance)
    yield follows
    yield np.log1p(distance)
    yield distance == 0
    yield breaks.searchsorted(near) < breaks.searchsorted(far)
    yield bracket_within
    yield (windows["bracket"] >= 0) & (windows["bracket"] < starts)
    yield windows["bracket"] >= 0
    yield windows["closed"]
    yield np.log1p(windows["gap"])
    yield gap_kinds & ~(1 << kind.SPACE) == 0
    for between in (kind.OPEN, kind.CLOSE, kind.QUOTE, kind.COMMA, kind.COLON, kind.LETTER, kind.DIGIT):
        yield gap_kinds >> between & 1


def _boundaries(
    found: Candidates, sound: SoundModel, facts: TextFacts, starts: NDArray[Any], ends: NDArray[Any]
) -> Columns:
    yield np.log(ends - starts)
    yield ends - starts == 1
    yield ends - starts == 2
    likeness = sound.tries.readings["odds"][sound.tries.first_reading[FOREIGN, :-1]]
    for fact, edge, outward in ((Fact.BEFORE, starts, -1), (Fact.AFTER, ends - 1, 1)):
        inner, last, outer, beyond = (folded_points(found, sound, edge + outward * step) for step in (-1, 0, 1, 2))
        outer_kind = found.text.kinds[edge + outward]
        is_han = outer_kind == kind.HAN
        yield is_han
        yield (outer_kind == kind.NAME_DOT) | (outer_kind == kind.HYPHEN)
        yield outer_kind == kind.QUOTE
        yield is_han & (beyond == kind.NAME_DOT)
        yield is_han & (beyond < 0x100)
        yield is_han * likeness[found.text.symbols[edge + outward]]
        yield likeness[found.text.symbols[edge]]
        yield facts.get(Fact.COHESION, *(last, outer)[::outward])
        yield facts.get(Fact.COHESION, *(outer, beyond)[::outward])
        yield facts.get(Fact.COHESION, *(inner, last)[::outward]) * (ends - starts > 1)
        yield facts.get(fact, outer) * is_han
        yield facts.get(fact, outer, beyond)
        yield facts.get(fact, last)
        yield facts.get(fact, last, outer)
        yield facts.get(fact, inner, last)
        yield facts.get(Fact.SURNAME, last)
        yield facts.get(Fact.SURNAME, outer)


def _document(found: Candidates, starts: NDArray[Any], ends: NDArray[Any]) -> Columns:
    times, same_before, same_after = count_recurrences(found, starts, ends)
    is_long = ends - starts > 1
    for count in (times, same_before, same_after):
        yield np.log1p(count) * is_long
    yield (times > same_before) & is_long
    yield (times > same_after) & is_long
    yield (times > 0) & (times == same_before)
    yield (times > 0) & (times == same_after)


def _parts(found: Candidates, facts: TextFacts) -> Columns:
    """Whether each end of the chain is a known pair, and how well its word or characters match something else."""
    parts, symbols = found.parts, found.text.symbols
    latin = span_keys(symbols, *found.latin_spans(parts))
    known = facts.get(Fact.KNOWN, latin, span_keys(symbols, parts["start"], parts["end"]))
    columns = [known, known > 0, facts.get(Fact.KNOWN, latin), parts["last_word"] > parts["word"]]
    sound = _squashed(parts["best"])
    for shared in ("word", "start", "end"):
        _, group = np.unique(parts[shared], return_inverse=True)
        for values in (sound, known):
            most = np.full(len(parts), -np.inf, np.float32)
            np.maximum.at(most, group, values)
            columns.append(most[group] - values)
    for end in ("first", "last"):
        yield from (column[found.chains[end]] for column in columns)
