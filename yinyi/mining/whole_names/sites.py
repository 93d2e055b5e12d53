"""Where a text may give one name twice: a Latin term, and the stretch of native text that its other name would end.

A site fixes the Latin side and the native side's end. Where the native side starts is left to the model, and so is the
choice between rival sites, which share a group.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yinyi.mining.mention import Mention
from yinyi.mining.whole_names.latin_terms import term_keys
from yinyi.mining.whole_names.ngram_facts import HashedRows, Keys, extended, pair_keys, weighted
from yinyi.mining.whole_names.shapes import CAPITAL, HANGUL, NATIVE, SMALL, ShapedText
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script

LONGEST_NATIVE = 32
LONGEST_IN_LETTERS = 96
"""Of a native side in an alphabet."""
LONGEST_LATIN = 160
LONGEST_GENERIC_WORD = 4
"""How far a name may run on after its sound: 哈佛 and then 大學."""
RIVAL_STARTS = 4
LONGEST_BESIDE, LONGEST_BESIDE_A_WORD = 15, 9
LONGEST_BRACKET = 300


class Layout(IntEnum):
    LATIN_IN_BRACKETS = 0
    """哈佛大學（Harvard University）"""
    NATIVE_IN_BRACKETS = 1
    """Rimsky（袁國強）"""
    SIDE_BY_SIDE = 2
    """Two table cells, or 《法句經Dhammapada》."""
    KNOWN = 4
    """A listed pair with nothing to bound it: 全新Carens佳乐的."""
    BY_SOUND = 3
    """Anywhere that the miner heard a likeness."""


Places = NDArray[np.int64]
Sites = NDArray[np.void]
SITE = np.dtype(
    [
        (name, np.int64)
        for name in ("group", "layout", "latin_start", "latin_end", "least_start", "end", "is_fixed", "labelled")
    ]
)
"""The native side starts at `least_start` or later. It `is_fixed` there where quotation marks, or a list of names, show
so. The side in brackets is `labelled` where a word such as 英语 or 簡稱 introduces it."""


class Sound(NamedTuple):
    """A mention by sound, with its place in the batch."""

    latin_start: int
    latin_end: int
    start: int
    end: int
    mention: Mention
    number: int
    """Among its document's mentions."""


_WORD = "[Aa0][Aa0'+]*+"
_TERM = rf"{_WORD}(?:(?:[-&*]|[.:]? {{1,2}}|\.-?|:| '| [-&:] |\.? & ){_WORD})*+"
_LATIN_TERM = re.compile(rf"(?<![Aa0])(?=[-0' .]*+[Aa]){_TERM}")
_NEXT_PIECE = re.compile(rf"\.?[,!] ?({_TERM})")
_NATIVE_PIECE = re.compile(rf"(?:[^,:!]{{1,8}}:)?[ <\[\"]*([^,:!<>\[\]\"]*[{NATIVE}]0*)")
_ADJACENT = re.compile(rf"A(?<![Aa0'.#-]A)(?:[Aa0']*+(?:(?:[-&*]|\.? (?!0++[{NATIVE}])|\.-?| & ){_WORD})*+)")
"""A number that opens native text is no part of it: Roy Kwong 6月."""
_LIFE_SPAN = re.compile("(?<=a) 0000 ?- ?0000$")
_OUTSIDE_NAMES = re.compile(r" (?!(?:of|de|da|del|la|le|al|bin|von|van|der) )[a-z]+ ")
_ABBREVIATION = re.compile("[^a ]+")
_FULL_NAME = re.compile("Aa.* ")
_NUMBERED = re.compile(r"(?!0000[ -]).*0[.:)]* (?=A)")
_OPENING = {">": "<", "]": '["', '"': '["'}
_COMBINING = 0x300
_LATIN_WORD = re.compile(r"[^ ]+")


@cache
def gloss_words(kind: str) -> frozenset[str]:
    return frozenset(dict(fact_rows("gloss_words", Path(__file__).with_name("data")))[kind].split())


def locate_sounds(text: ShapedText, mentions: Sequence[Sequence[Mention]]) -> list[Sound]:
    """Where each mention stands, found by its sentence."""
    sounds = []
    for found, first, last in zip(mentions, text.starts.tolist(), text.starts[1:].tolist(), strict=False):
        taken, cursor = set(), first
        for number, mention in enumerate(found):
            at = text.text.find(mention.context, cursor, last)
            at = at if at >= 0 else text.text.find(mention.context, first, last)
            while (place := (at + mention.latin_start, at + mention.native_start)) in taken and at >= 0:
                at = text.text.find(mention.context, at + 1, last)
            if at >= 0 and mention.score and not mention.latin_context:
                taken.add(place)
                cursor = max(first, at - len(mention.context))
                latin, native = place
                edges = latin, latin + len(mention.latin), native, native + len(mention.native)
                sounds.append(Sound(*edges, mention, number))
    return sounds


def find_sites(text: ShapedText, sounds: Sequence[Sound], pairs: HashedRows) -> Sites:
    """A `SITE` for each, in the order of their groups. A group is named by where its Latin term ends."""
    sites = np.concatenate([*_in_brackets(text), *_side_by_side(text, pairs)])
    sites = np.concatenate([sites, _by_sound(text, sounds, sites)])
    places = [sites[name] for name in ("end", "least_start", "latin_end", "latin_start")]
    order = np.lexsort(places)
    sites = sites[order[np.diff([each[order] for each in places], prepend=-1).any(0)]]
    return sites[np.lexsort((sites["layout"], sites["group"]))]


def _sites(layout: Layout, latin: tuple[Places, Places], native: tuple[Places, Places], **others: ArrayLike) -> Sites:
    """Those whose Latin side is of a name's length."""
    sites = np.zeros(len(latin[0]), SITE)
    sites["layout"], sites["group"] = layout, latin[1]
    sites["latin_start"], sites["latin_end"], sites["least_start"], sites["end"] = *latin, *native
    for name, values in others.items():
        sites[name] = values
    return sites.compress((latin[1] - latin[0] >= 2) & (latin[1] - latin[0] <= LONGEST_LATIN))


def _columns(rows: Iterable[Iterable[int]], width: int) -> Places:
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, width).T


def _in_brackets(text: ShapedText) -> Iterator[Sites]:
    marks = text.breaks_of("()\n")
    numbers = np.flatnonzero(text.is_any("(", marks))
    starts = marks[numbers] + 1
    closes = np.minimum(marks[numbers + 1], starts + LONGEST_BRACKET)
    before, quotes = _before_brackets(text, starts - 1)
    quoted = _quoted_starts(text, before, quotes)
    brackets, follows_native = np.array([starts, closes, before]), (quoted > 0) | text.is_any(NATIVE, before - 1)
    yield from _latin_in_brackets(text, *np.vstack([brackets, quoted, quotes == ord(">")])[:, follows_native])
    yield _native_in_brackets(text, brackets[:, ~follows_native & text.is_any("Aa0.", before - 1)])


def _latin_in_brackets(
    text: ShapedText, starts: Places, closes: Places, before: Places, quoted: Places, is_title: Places
) -> Iterator[Sites]:
    terms = map(partial(_glossing_term, text), starts.tolist(), closes.tolist(), is_title.tolist())
    latin_start, latin_end = _tidied(text, *_columns(terms, 2))
    labelled = _labelled(text, starts, latin_start)
    least, end, is_fixed = _unquoted_natives(text, before, latin_start, latin_end)
    native = np.where(quoted, quoted, least), np.where(quoted, before, end)
    sites = _sites(
        Layout.LATIN_IN_BRACKETS, (latin_start, latin_end), native, is_fixed=is_fixed | (quoted > 0), labelled=labelled
    )
    yield sites
    numbers = map(partial(_NUMBERED.match, text.shape), sites["latin_start"].tolist(), sites["latin_end"].tolist())
    rows, names = _columns(((row, number.end()) for row, number in enumerate(numbers) if number), 2)
    sites = sites[rows]
    sites["latin_start"] = names
    yield sites


def _native_in_brackets(text: ShapedText, brackets: Places) -> Sites:
    inside, latin_start, latin_end, start, end = _columns(
        (
            (inside, *latin, *piece.span(1))
            for inside, closes, before in brackets.T.tolist()
            if (piece := _NATIVE_PIECE.match(text.shape, inside, closes))
            for latin in _terms_ending_at(text, before)
        ),
        5,
    )
    latin, labelled = _tidied(text, latin_start, latin_end), _labelled(text, inside, start)
    sites = _sites(Layout.NATIVE_IN_BRACKETS, latin, (start, end), labelled=labelled)
    return sites.compress(sites["end"] - sites["least_start"] <= _longest(text, sites["end"]))


def _unquoted_natives(
    text: ShapedText, ends: Places, latin_start: Places, latin_end: Places
) -> tuple[Places, Places, NDArray[np.bool_]]:
    """The stretch before each bracket, less the 博士 of 盖达博士 or the 法案 of 「鹰」法案, and whether it is fixed."""
    quoted, titles = _quoted_starts(text, ends - 3, text.classes[ends - 3]), np.zeros_like(ends)
    for size in (1, 2):
        titles[text.has_word(_titles(), ends - size, size)] = size
    titles *= (
        text.is_any("A", latin_start) & text.is_any("HK*", ends - titles - 1) & text.is_any("HK*", ends - titles - 2)
    )
    for row in np.flatnonzero(titles).tolist():
        english = _titles()[fold_script(text.text[ends[row] - titles[row] : ends[row]])]
        titles[row] *= english.isdisjoint(text.text[latin_start[row] : latin_end[row]].lower().split())
    return np.where(quoted, quoted, _clause_starts(text, ends - titles)), ends - np.where(quoted, 3, titles), quoted > 0


@cache
def _titles() -> dict[str, frozenset[str]]:
    entries = (entry.split("=") for entry in gloss_words("titles"))
    return {fold_script(title): frozenset(english.split("|")) for title, english in entries}


def _before_brackets(text: ShapedText, places: Places) -> tuple[Places, NDArray[np.uint8]]:
    """Where the text that each bracket glosses ends, and the shape of the quotation mark that closes it, if any."""
    quotes = np.zeros(len(places), np.uint8)
    for _ in range(3):
        is_quote = text.is_any("".join(_OPENING), places - 1) & (quotes == 0)
        quotes[is_quote] = text.classes[places[is_quote] - 1]
        places = places - (is_quote | text.is_any(" #'", places - 1))
    return places, quotes


def _labelled(text: ShapedText, starts: Places, ends: Places) -> NDArray[np.bool_]:
    """Whether each stretch ends in a word that introduces a name."""
    labelled = ends > starts
    for row in np.flatnonzero(labelled).tolist():
        last = text.text[starts[row] : ends[row]].rstrip(" \u3000:：.为為「“").rpartition(" ")[2]
        labelled[row] = not gloss_words("labels").isdisjoint((last, last[-1:]))
    return labelled


def _longest(text: ShapedText, ends: Places) -> Places:
    return np.where(text.is_any(CAPITAL + SMALL, ends - 1), LONGEST_IN_LETTERS, LONGEST_NATIVE)


def _quoted_starts(text: ShapedText, ends: Places, quotes: NDArray[np.uint8]) -> Places:
    """Where the text starts that each quotation mark closes, or 0."""
    shape, starts = text.shape, np.zeros_like(ends)
    limits = (ends - _longest(text, ends) - LONGEST_GENERIC_WORD).clip(0)
    for closing, openings in _OPENING.items():
        rows = np.flatnonzero(quotes == ord(closing))
        for row, limit, end in zip(rows.tolist(), limits[rows].tolist(), ends[rows].tolist(), strict=True):
            start = max(shape.rfind(openings[0], limit, end), shape.rfind(openings[-1], limit, end)) + 1
            if start and "\n" not in shape[start:end] and shape[start:end].strip("Aa0 -.'&:,!*#"):
                starts[row] = start + (shape[start] == " ")
    return starts


def _clause_starts(text: ShapedText, ends: Places) -> Places:
    return np.asarray(np.maximum(text.breaks[text.breaks.searchsorted(ends) - 1] + 1, ends - _longest(text, ends)))


def _glossing_term(text: ShapedText, start: int, end: int, is_title: int) -> tuple[int, int]:
    """The first Latin term in a bracket, or the full name after its abbreviation. It is empty if there is none."""
    shape = text.shape
    if not (term := _LATIN_TERM.search(shape, start, end)) or "!" in shape[start : term.start()]:
        return start, start
    start, stop = term.span()
    pieces: list[tuple[int, int]] = []
    while stop < end and (piece := _NEXT_PIECE.match(shape, pieces[-1][1] if pieces else stop, end)):
        pieces.append(piece.span(1))
    if pieces and _ABBREVIATION.fullmatch(term[0]) and _FULL_NAME.match(shape, *pieces[0]):
        start, stop = pieces.pop(0)
    for first, last in pieces:
        words = text.text[first:last].lower().split()
        goes_on = "and" in words or "&" in words or (is_title and "a" in shape[first:last] and shape[first] != "0")
        if goes_on or words[0].rstrip(".") in gloss_words("suffixes"):
            stop = last
    if shape[stop - 1] == "0" and (years := _LIFE_SPAN.search(shape, start, stop)):
        stop = years.start()
    return start, stop


def _tidied(text: ShapedText, starts: Places, ends: Places) -> tuple[Places, Places]:
    """Terms without Dr. before them, and with the last full stop of U.S."""
    honorifics, names = gloss_words("honorifics"), starts.copy()
    for size in set(map(len, honorifics)):
        gaps = starts + size + text.is_any(".", starts + size)
        rows = np.flatnonzero(text.is_any(" ", gaps) & (gaps < ends))
        rows = rows[text.has_word(honorifics, starts[rows], size)]
        names[rows] = gaps[rows] + 1
    ends = ends - (text.is_any("'", ends - 1) & (text.points[ends - 1] < _COMBINING))
    return names, ends + (text.is_any(".", ends - 2) & text.is_any("A", ends - 1) & text.is_any(".", ends))


def _terms_ending_at(text: ShapedText, end: int) -> Iterator[tuple[int, int]]:
    """The ways to read the Latin name before a bracket: in English prose nothing marks where it starts."""
    terms = list(_LATIN_TERM.finditer(text.shape, max(end - LONGEST_LATIN, 0), end))
    if not terms or terms[-1].end() < end - 1:
        return
    first, end = terms[-1].span()
    words = [word.span() for word in _LATIN_WORD.finditer(text.shape, first, end)]
    starts: list[int] = []
    for start, stop in reversed(words):
        word = text.text[start:stop].lower()
        if starts and (
            word.rstrip(".") in gloss_words("honorifics") | gloss_words("offices") or word.endswith(("'s", "’s", ":"))
        ):
            break
        if "A" in text.shape[start:stop] or not starts:
            starts.append(start)
        elif word not in gloss_words("connectors") and word != "&":
            # A short phrase amid native text is one term, whatever its case.
            starts += [first] if len(words) <= RIVAL_STARTS else []
            break
    yield from ((start, end) for start in starts[-RIVAL_STARTS:])


def _side_by_side(text: ShapedText, pairs: HashedRows) -> Iterator[Sites]:
    """Capitalised terms next to native letters, where the run of those is short or makes a listed pair."""
    starts, ends = _columns(map(re.Match.span, _ADJACENT.finditer(text.shape)), 2)
    before, after = starts - text.is_any("\t: ", starts - 1), ends + text.is_any("\t: ", ends)
    near = text.is_any(NATIVE, before - 1) | text.is_any(NATIVE, after)
    starts, ends, before, after = starts[near], ends[near], before[near], after[near]
    terms = [text.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    latins, latin = term_keys(terms), _tidied(text, starts, ends)
    follows, precedes = text.is_any(NATIVE, before - 1), text.is_any(NATIVE, after)
    # One word amid native text, or beside a long run of it, is nearly always a word of that sentence.
    is_word = np.array([" " not in term for term in terms], np.bool_) & ~text.is_any("\t", before)
    is_word &= ~text.is_any("\t", ends)
    longest = np.where(is_word, LONGEST_BESIDE_A_WORD * ~(follows & precedes), LONGEST_BESIDE)
    for edge, step, is_bounded in ((before, -1, ~text.is_any(NATIVE, ends)), (after, 1, ~follows)):
        run, known = _native_runs(text, edge, step, latins, pairs)
        for layout, sizes in ((Layout.KNOWN, known), (Layout.SIDE_BY_SIDE, run * is_bounded * (run < longest))):
            least, end = np.sort([edge, edge + step * sizes], axis=0)
            sites = _sites(layout, latin, (least, end), is_fixed=layout == Layout.KNOWN)
            yield sites[sites["end"] - sites["least_start"] >= 2]


def _native_runs(
    text: ShapedText, edges: NDArray[np.int64], step: int, latins: Keys, pairs: HashedRows
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How many native letters run on from each edge, and the most of them that make a listed pair with its term."""
    run, known = np.zeros((2, len(edges)), np.int64)
    going, keys = np.arange(len(edges)), np.zeros(len(edges), np.uint32)
    for size in range(1, LONGEST_BESIDE + 1):
        positions = edges[going] + (size - 1 if step > 0 else -size)
        goes_on = text.is_any(NATIVE + "*" * (size > 1), positions)
        going, points = going[goes_on], text.folded(positions[goes_on])
        keys = extended(keys[goes_on], points) if step > 0 else np.add(keys[goes_on], weighted(points, size - 1))
        run[going] = size
        known[going[(pairs[pair_keys(latins[going], keys)][0] > 0) & (size > 1)]] = size
    return run, known


def name_around(term: str, heard: str) -> tuple[str, str]:
    """The words of a term before and after what was heard, up to one that belongs to the sentence: on Saturday."""
    before, found, after = term.partition(heard)
    if not found:
        return "", ""
    if term.islower():
        return before, after
    return _OUTSIDE_NAMES.split(f" {before}")[-1].lstrip(), _OUTSIDE_NAMES.split(f"{after} ")[0].rstrip()


def _by_sound(text: ShapedText, sounds: Sequence[Sound], sites: Sites) -> Sites:
    """Sites for what was heard outside the other layouts, as rivals of theirs for the same Latin term."""
    heard = _columns((sound[:4] for sound in sounds), 4)
    groups, firsts = np.divmod(np.unique(np.append(sites["latin_end"] << 32 | sites["latin_start"], 0)), 1 << 32)
    following = groups.searchsorted(heard[1]).clip(max=len(groups) - 1)
    group, first = groups[following], firsts[following]
    is_rival = (first < heard[1]) & (heard[1] <= group)
    rows = np.flatnonzero(~(is_rival & np.isin(group << 32 | heard[3], sites["group"] << 32 | sites["end"])))
    (latin_start, latin_end, start, end), is_rival = heard[:, rows], is_rival[rows]
    mentions = (sounds[row].mention for row in rows.tolist())
    before, after = _columns((map(len, name_around(each.term, each.latin)) for each in mentions), 2)
    term_end = latin_end + after
    least = np.minimum(np.maximum(_clause_starts(text, end), term_end * (latin_start < start)), start)
    whole = np.where(is_rival, (first[rows], group[rows]), _tidied(text, latin_start - before, term_end))
    group = np.where(is_rival, group[rows], term_end)
    added, goes_on = [], np.ones(len(rows), np.bool_)
    for more in range(LONGEST_GENERIC_WORD + 1):
        for latin in (whole, np.array([latin_start, latin_end])):
            native = least[goes_on], end[goes_on] + more
            added.append(_sites(Layout.BY_SOUND, (latin[0, goes_on], latin[1, goes_on]), native, group=group[goes_on]))
        goes_on &= ~is_rival & (after > 0) & ~text.is_any(HANGUL, end - 1) & text.is_any("HK", end + more)
    return np.concatenate(added)
