"""The evidence for each chain, as named features. A model stores the names that it was fitted on."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices import character_kinds as kind
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS, SoundModel
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.chains import window_bounds
from yinyi.mining.glosses.network import Features
from yinyi.mining.glosses.recurrence import count_recurrences
from yinyi.mining.glosses.text_facts import Fact, TextFacts, span_keys

Columns = Iterator[tuple[str, NDArray[Any]]]
_ENDS = ("first", "last")
_IN_GAP = {
    "an opening bracket": kind.OPEN,
    "a closing bracket": kind.CLOSE,
    "a quotation mark": kind.QUOTE,
    "a comma": kind.COMMA,
    "a colon": kind.COLON,
    "a full stop": kind.PERIOD,
    "a letter": kind.LETTER,
    "a digit": kind.DIGIT,
    "a Han character": kind.HAN,
}


def describe_chains(found: Candidates, chinese: SoundModel, facts: TextFacts) -> Features:
    windows = found.windows[found.chains["window"]]
    starts, ends = found.parts["start"][found.chains["first"]], found.parts["end"][found.chains["last"]]
    groups = (
        _sound(found),
        _latin_side(found, windows, facts),
        _layout(found, windows, starts, ends),
        _han_boundaries(found, chinese, facts, starts, ends),
        _adopted_names(found, chinese, facts, windows, starts, ends),
        _word_boundaries(found, windows, starts, ends),
        _document(found, starts, ends),
        _rivals(found, facts),
    )
    return {name: column for group in groups for name, column in group}


def folded_points(found: Candidates, chinese: SoundModel, positions: NDArray[np.integer]) -> NDArray[np.int32]:
    """The key of a character in `TextFacts`: its folded code point if it is Han, or else its kind."""
    kinds = found.text.kinds[positions]
    points: NDArray[np.int32] = chinese.syllables["point"].take(found.text.symbols[positions], mode="clip")
    return np.where(kinds == kind.HAN, points, kinds)


def _squashed(odds: NDArray[Any]) -> NDArray[Any]:
    """Beyond a few nats, more evidence changes little."""
    return np.asarray(np.arcsinh(odds / 3))


def _sound(found: Candidates) -> Columns:
    chains = found.chains
    by_origin = np.ascontiguousarray(chains["sound"].T)
    total, origin = by_origin.max(0), by_origin.argmax(0)
    bounds = window_bounds(chains)
    yield "sound", _squashed(total)
    yield "sound short of the best", _squashed(np.maximum.reduceat(total, bounds[:-1]).repeat(np.diff(bounds)) - total)
    yield "sound beyond the foreign", _squashed(total - by_origin[FOREIGN])
    for system, name in enumerate(SOUND_SYSTEMS):
        yield f"origin is {name}", origin == system
    yield "weakest part's sound", _squashed(chains["weakest"])
    yield "strongest part's sound", _squashed(chains["strongest"])
    yield "table odds", _squashed(chains["table_odds"])
    for end in _ENDS:
        yield f"{end} part's sound", _squashed(found.parts["best"][chains[end]])
        yield f"{end} part's table odds", _squashed(found.parts["table_odds"][chains[end]])
        yield f"{end} part is one character", (found.parts["end"] - found.parts["start"])[chains[end]] == 1
    yield "parts", np.log(chains["size"])
    yield "one part", chains["size"] == 1
    yield "parts are separated", chains["separators"] > 0
    yield "parts run together", chains["separators"] < chains["size"] - 1
    yield "turned", chains["turned"]


def _latin_side(found: Candidates, windows: NDArray[np.void], facts: TextFacts) -> Columns:
    chains, words = found.chains, found.words
    first, last = chains["first_word"], chains["last_word"]
    before, after = first - 1, np.minimum(last + 1, len(words) - 1)
    has_before = (words["term"][before] == words["term"][first]) & (first > 0)
    has_after = (words["term"][after] == words["term"][last]) & (after > last)
    yield "words before", np.log1p(first - windows["first_word"])
    yield "words after", np.log1p(windows["end_word"] - last - 1)
    yield "words in the term", np.log(windows["term_words"])
    yield "skips a word", last + 1 - first > chains["size"]
    yield "hyphen before", words["hyphenated"][first]
    yield "hyphen after", words["hyphenated"][after] & has_after
    yield (
        "cuts a run of words",
        words["run_on"][first] & (words["length"][before] > 1) | words["run_on"][after] & has_after,
    )
    yield "Latin length", np.log(words["end"][last] - words["start"][first])
    for name, word, exists in (("word before", before, has_before), ("word after", after, has_after)):
        yield name, exists
        yield f"{name} is capitalised", exists & words["capitalised"][word]
        yield f"{name} is an initial", exists & (words["length"][word] == 1)
        yield f"{name} is often translated", exists * facts.get(Fact.TRANSLATED, words["key"][word])
        yield f"{name} is often in lower case", exists * facts.get(Fact.LOWER_CASE, words["key"][word])
    for name, word in (("first word", first), ("last word", last)):
        yield f"{name} is capitalised", words["capitalised"][word]
        yield f"{name} is all capitals", words["capitals"][word] == words["length"][word]
        yield f"{name} is short", words["length"][word] <= 3
        yield f"{name} is accented", words["accented"][word]
        yield f"{name} is often translated", facts.get(Fact.TRANSLATED, words["key"][word])
        yield f"{name} is often in lower case", facts.get(Fact.LOWER_CASE, words["key"][word])


def _layout(found: Candidates, windows: NDArray[np.void], starts: NDArray[Any], ends: NDArray[Any]) -> Columns:
    follows, gap_kinds, kinds = windows["follows"], windows["gap_kinds"], found.text.kinds
    # In 威灵顿（英文：Wellington） the name ends at the bracket, not at the window's edge.
    bracket_within = ~follows & (windows["bracket"] >= ends) & (windows["bracket"] < windows["end"])
    edge = np.where(bracket_within, windows["bracket"], windows["end"])
    near, far = np.where(follows, windows["start"], ends), np.where(follows, starts, edge)
    for _ in range(2):
        near += bracket_within & (near < far) & ((kinds[near] == kind.SPACE) | (kinds[near] == kind.QUOTE))
    breaks = np.flatnonzero((kinds == kind.COMMA) | (kinds == kind.CLOSE))
    yield "follows the term", follows
    yield "distance", np.log1p((far - near) / np.where(windows["kind"] == kind.OTHER_SCRIPT, 3, 1))
    yield "at the edge", far == near
    yield "a comma away", breaks.searchsorted(near) < breaks.searchsorted(far)
    yield "words open the bracket", bracket_within
    yield "within the bracket", (windows["bracket"] >= 0) & (windows["bracket"] < starts)
    yield "term is in brackets", windows["bracket"] >= 0
    yield "term closes its bracket", windows["closed"]
    yield "gap", np.log1p(windows["gap"])
    yield "gap is blank", gap_kinds & ~(1 << kind.SPACE) == 0
    for name, between in _IN_GAP.items():
        yield f"gap has {name}", gap_kinds >> between & 1


def _han_boundaries(
    found: Candidates, chinese: SoundModel, facts: TextFacts, starts: NDArray[Any], ends: NDArray[Any]
) -> Columns:
    kinds, symbols, tries = found.text.kinds, found.text.symbols, chinese.table.tries
    in_han = kinds[starts] == kind.HAN
    yield "length", np.log((ends - starts) / np.where(kinds[starts] == kind.OTHER_SCRIPT, 2, 1))
    letters = found.words["end"][found.chains["last_word"]] - found.words["start"][found.chains["first_word"]]
    yield (
        "letters beyond three a character",
        in_han * (letters / (ends - starts) - 3).clip(0, 3) * (found.chains["size"] == 1),
    )
    yield "one character", ends - starts == 1
    yield "two characters", ends - starts == 2
    likeness = tries.readings["odds"][tries.first_reading[FOREIGN, :-1]]
    for side, fact, edge, outward in (("start", Fact.BEFORE, starts, -1), ("end", Fact.AFTER, ends - 1, 1)):
        inner, last, outer, beyond = (folded_points(found, chinese, edge + outward * step) for step in (-1, 0, 1, 2))
        outer_kind = kinds[edge + outward]
        is_han = in_han & (outer_kind == kind.HAN)
        yield f"{side}: Han outside", is_han
        yield f"{side}: a dot outside", (outer_kind == kind.NAME_DOT) | (outer_kind == kind.HYPHEN)
        yield f"{side}: a quotation mark outside", outer_kind == kind.QUOTE
        yield f"{side}: one character from a dot", is_han & (beyond == kind.NAME_DOT)
        yield f"{side}: one character from a break", is_han & (beyond < 0x100)
        yield f"{side}: name likeness outside", is_han * likeness.take(symbols[edge + outward], mode="clip")
        yield f"{side}: name likeness inside", in_han * likeness.take(symbols[edge], mode="clip")
        yield f"{side}: cohesion across", in_han * facts.get(Fact.COHESION, *(last, outer)[::outward])
        yield f"{side}: cohesion outside", in_han * facts.get(Fact.COHESION, *(outer, beyond)[::outward])
        yield f"{side}: cohesion inside", facts.get(Fact.COHESION, *(inner, last)[::outward]) * (ends - starts > 1)
        yield f"{side}: the character outside borders names", is_han * facts.get(fact, outer)
        yield f"{side}: the two outside border names", in_han * facts.get(fact, outer, beyond)
        yield f"{side}: the character inside borders names", in_han * facts.get(fact, last)
        yield f"{side}: the two across border names", in_han * facts.get(fact, last, outer)
        yield f"{side}: the two inside border names", in_han * facts.get(fact, inner, last)
        yield f"{side}: a surname inside", facts.get(Fact.SURNAME, last)
        yield f"{side}: a surname outside", in_han * facts.get(Fact.SURNAME, outer)


def _adopted_names(
    found: Candidates,
    chinese: SoundModel,
    facts: TextFacts,
    windows: NDArray[np.void],
    starts: NDArray[Any],
    ends: NDArray[Any],
) -> Columns:
    """In 陸克文（Kevin Rudd）, 克文 only echoes the given name, after a Chinese surname."""
    is_echo = (found.chains["last_word"] == windows["first_word"]) & (windows["term_words"] > 1)
    is_echo &= (ends == windows["end"]) & (ends - starts == 2) & (found.chains["sound"].argmax(1) == FOREIGN)
    surname, outer, beyond = (folded_points(found, chinese, starts[is_echo] - step) for step in (1, 2, 3))
    odds, is_surname = np.zeros(len(starts)), facts.get(Fact.SURNAME, surname)
    borders = facts.get(Fact.BEFORE, outer, beyond) - facts.get(Fact.COHESION, outer, surname).clip(min=0)
    odds[is_echo] = (is_surname + borders / 2).clip(0, 2) * (is_surname > 0)
    yield "echoes a given name after a surname", odds


def _word_boundaries(found: Candidates, windows: NDArray[np.void], starts: NDArray[Any], ends: NDArray[Any]) -> Columns:
    first, last = (found.forms[found.parts["form"][found.chains[end]]] for end in _ENDS)
    yield "in kana or Hangul", windows["kind"] == kind.SYLLABIC
    yield "in an alphabet", windows["kind"] == kind.OTHER_SCRIPT
    yield "starts within a word", first["cut_before"]
    yield "ends within a word", last["cut_after"]
    for side, form, outside in (("start", first, starts - 1), ("end", last, ends)):
        yield (
            f"{side}: a letter outside",
            (found.text.kinds[outside] == windows["kind"]) & (windows["kind"] != kind.HAN),
        )
        yield f"{side}: doubt of the form", form["doubt"]
        yield f"{side}: affixed", form["affixed"]
        yield f"{side}: case", form["case"]


def _document(found: Candidates, starts: NDArray[Any], ends: NDArray[Any]) -> Columns:
    times, same_before, same_after = count_recurrences(found, starts, ends)
    is_long = ends - starts > 1
    yield "recurrences", np.log1p(times) * is_long
    for side, same in (("before", same_before), ("after", same_after)):
        yield f"recurrences with the same character {side}", np.log1p(same) * is_long
        yield f"recurs with another character {side}", (times > same) & is_long
        yield f"recurs only with the same character {side}", (times > 0) & (times == same)


def _rivals(found: Candidates, facts: TextFacts) -> Columns:
    """Whether each end of the chain is a known pair, and how well its word or characters match something else."""
    parts, symbols = found.parts, found.text.symbols
    latin, in_han = span_keys(symbols, *found.latin_spans(parts)), parts["form"] == 0
    known = in_han * facts.get(Fact.KNOWN, latin, span_keys(symbols, parts["start"], parts["end"]))
    columns = {
        "sources": known,
        "is known": known > 0,
        "word's sources": in_han * facts.get(Fact.KNOWN, latin),
        "has two words": parts["last_word"] > parts["word"],
    }
    sound = _squashed(parts["best"])
    for shared in ("word", "start", "end"):
        _, group = np.unique(parts[shared], return_inverse=True)
        for name, values in (("sound", sound), ("sources", known)):
            most = np.full(len(parts), -np.inf, np.float32)
            np.maximum.at(most, group, values)
            columns[f"{name} short of a rival with its {shared}"] = most[group] - values
    for end in _ENDS:
        yield from ((f"{end} part: {name}", column[found.chains[end]]) for name, column in columns.items())
