"""Where a text may give one name twice: a Latin term, and the stretch of native text that its other name would end.

A site fixes the Latin side and the native side's end. Where the native side starts is left to the model, and so is the
choice between rival sites, which share a group.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.mention import Mention
from yinyi.mining.whole_names.latin_terms import term_keys
from yinyi.mining.whole_names.ngram_facts import HashedRows, Keys, extended, pair_keys, weighted
from yinyi.mining.whole_names.shapes import CAPITAL, HANGUL, NATIVE, SMALL, ShapedText
from yinyi.text.facts import fact_rows
from yinyi.text.folding import both_scripts

LONGEST_NATIVE = 32
LONGEST_IN_LETTERS = 96
"""Of a native side in an alphabet."""
LONGEST_LATIN = 160
LONGEST_GENERIC_WORD = 4
"""How far a name may run on after its sound: 哈佛 and then 大學."""
RIVAL_STARTS = 4
LONGEST_BESIDE = 15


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


class Site(NamedTuple):
    group: int
    layout: int
    latin_start: int
    latin_end: int
    least_start: int
    """The native side starts here or later."""
    end: int
    is_fixed: bool = False
    """Whether quotation marks, or a list of names, show that it starts at `least_start` itself."""
    labelled: bool = False
    """Whether a word such as 英语 or 簡稱 introduces the side in brackets."""


SITE = np.dtype([(name, np.int64) for name in Site._fields])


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
_BRACKET = re.compile(r"\([^()\n]{0,300}+")
_NATIVE_PIECE = re.compile(rf"(?:[^,:!]{{1,8}}:)?[ <\[\"]*([^,:!<>\[\]\"]*[{NATIVE}]0*)")
_ADJACENT = re.compile(rf"A(?<![Aa0'.#-]A)(?:[Aa0']*+(?:(?:[-&*]|\.? |\.-?| & ){_WORD})*+)")
_LIFE_SPAN = re.compile("(?<=a) 0000 ?- ?0000$")
_OUTSIDE_NAMES = re.compile(r" (?!(?:of|de|da|del|la|le|al|bin|von|van|der) )[a-z]+ ")
_ABBREVIATION = re.compile("[^a ]+")
_FULL_NAME = re.compile("Aa.* ")
_NUMBERED = re.compile(r"(?!0000[ -]).*0[.:)]* (?=A)")
_BREAKS = '\n\t()<>[]",:!#'
_OPENING = {">": "<", "]": '["', '"': '["'}
_UNBROKEN = re.compile(f"[^{re.escape(_BREAKS)}]*")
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


def find_sites(text: ShapedText, sounds: Sequence[Sound], pairs: HashedRows) -> NDArray[np.void]:
    """A `SITE` for each, in the order of their groups. A group is named by where its Latin term ends."""
    sites = [*_in_brackets(text), *_side_by_side(text, pairs)]
    sites += _by_sound(text, sounds, sites)
    return np.array(sorted({site[2:6]: site for site in reversed(sites)}.values()), SITE)


def _in_brackets(text: ShapedText) -> Iterator[Site]:
    shape = text.shape
    for bracket in _BRACKET.finditer(shape):
        opens, closes = bracket.span()
        before, quote = _before_bracket(shape, opens)
        quoted = _quoted_start(shape, before, quote)
        if quoted or shape[before - 1] in NATIVE:
            if latin := _glossing_term(text, opens + 1, closes, is_title=quote == ">"):
                labelled = latin[0] > opens + 1 and _is_label(text.text[opens + 1 : latin[0]])
                least, end, is_fixed = (quoted, before, True) if quoted else _unquoted_native(text, before, latin)
                site = Site(latin[1], Layout.LATIN_IN_BRACKETS, *latin, least, end, is_fixed, labelled)
                yield site
                if number := _NUMBERED.match(shape, *latin):
                    yield site._replace(latin_start=number.end())
        elif shape[before - 1] in "Aa0." and (piece := _NATIVE_PIECE.match(shape, opens + 1, closes)):
            start, end = piece.span(1)
            if end - start <= _longest(shape, end):
                for latin in _terms_ending_at(text, before):
                    labelled = _is_label(text.text[opens + 1 : start])
                    yield Site(latin[1], Layout.NATIVE_IN_BRACKETS, *latin, start, end, False, labelled)


def _unquoted_native(text: ShapedText, end: int, latin: tuple[int, int]) -> tuple[int, int, bool]:
    """The stretch before a bracket, less the 博士 of 盖达博士 or the 法案 of 「鹰」法案."""
    shape = text.shape
    if shape[end - 3] in _OPENING and (quoted := _quoted_start(shape, end - 3, shape[end - 3])):
        return quoted, end - 3, True
    title = text.text[end - 2 : end]
    if (title in _titles() or (title := title[1]) in _titles()) and shape[latin[0]] == "A":
        follows_name = not shape[end - len(title) - 2 : end - len(title)].strip("HK*")
        end -= len(title) * (follows_name and _titles()[title].isdisjoint(text.text[slice(*latin)].lower().split()))
    return _clause_start(shape, end), end, False


@cache
def _titles() -> dict[str, frozenset[str]]:
    entries = (entry.split("=") for entry in gloss_words("titles"))
    return {form: frozenset(english.split("|")) for title, english in entries for form in both_scripts(title)}


def _before_bracket(shape: str, position: int) -> tuple[int, str]:
    """Where the text that a bracket glosses ends, and the quotation mark that closes it, if any."""
    quote = ""
    for _ in range(3):
        if shape[position - 1] in _OPENING and not quote:
            quote = shape[position - 1]
        elif shape[position - 1] not in " #'":
            break
        position -= 1
    return position, quote


def _is_label(words: str) -> bool:
    last = words.rstrip(" \u3000:：.为為「“").rpartition(" ")[2]
    return not gloss_words("labels").isdisjoint((last, last[-1:]))


def _longest(shape: str, end: int) -> int:
    return LONGEST_IN_LETTERS if shape[end - 1] in (CAPITAL, SMALL) else LONGEST_NATIVE


def _quoted_start(shape: str, end: int, quote: str) -> int:
    """Where the text starts that `quote` closes at `end`, or 0."""
    if not quote:
        return 0
    limit = max(end - _longest(shape, end) - LONGEST_GENERIC_WORD, 0)
    start = max(shape.rfind(mark, limit, end) for mark in _OPENING[quote]) + 1
    return (
        0 if "\n" in shape[start:end] or not shape[start:end].strip("Aa0 -.'&:,!*#") else start + (shape[start] == " ")
    )


def _clause_start(shape: str, end: int) -> int:
    limit = max(end - _longest(shape, end), 0)
    return end - len(_UNBROKEN.findall(shape[limit:end][::-1])[0])


def _glossing_term(text: ShapedText, start: int, end: int, *, is_title: bool) -> tuple[int, int] | None:
    """The first Latin term in a bracket, or the full name after its abbreviation."""
    shape = text.shape
    if not (term := _LATIN_TERM.search(shape, start, end)) or "!" in shape[start : term.start()]:
        return None
    start, stop = term.span()
    pieces: list[tuple[int, int]] = []
    while piece := _NEXT_PIECE.match(shape, pieces[-1][1] if pieces else stop, end):
        pieces.append(piece.span(1))
    if pieces and _ABBREVIATION.fullmatch(term[0]) and _FULL_NAME.match(shape, *pieces[0]):
        start, stop = pieces.pop(0)
    for first, last in pieces:
        words = text.text[first:last].lower().split()
        goes_on = "and" in words or "&" in words or (is_title and "a" in shape[first:last] and shape[first] != "0")
        if goes_on or words[0].rstrip(".") in gloss_words("suffixes"):
            stop = last
    if years := _LIFE_SPAN.search(shape, start, stop):
        stop = years.start()
    return _tidied(text, start, stop)


def _tidied(text: ShapedText, start: int, end: int) -> tuple[int, int] | None:
    """A term without Dr. before it, and with the last full stop of U.S."""
    shape = text.shape
    if (gap := shape.find(" ", start, end)) > 0 and text.text[start:gap].lower().rstrip(".") in gloss_words(
        "honorifics"
    ):
        start = gap + 1
    end -= shape[end - 1] == "'" and text.text[end - 1] < "\u0300"
    end += shape[end - 2 : end + 1] == ".A."
    return (start, end) if 2 <= end - start <= LONGEST_LATIN else None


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
    yield from filter(None, (_tidied(text, start, end) for start in starts[-RIVAL_STARTS:]))


def _side_by_side(text: ShapedText, pairs: HashedRows) -> Iterator[Site]:
    """Capitalised terms next to native letters, where the run of those is short or makes a listed pair."""
    spans = np.fromiter(chain.from_iterable(map(re.Match.span, _ADJACENT.finditer(text.shape))), np.int64).reshape(
        -1, 2
    )
    starts, ends = spans.T
    before, after = starts - text.is_any("\t: ", starts - 1), ends + text.is_any("\t: ", ends)
    near = text.is_any(NATIVE, before - 1) | text.is_any(NATIVE, after)
    starts, ends, before, after = starts[near], ends[near], before[near], after[near]
    latins = term_keys([text.text[start:end] for start, end in spans[near].tolist()])
    is_open = text.is_any(NATIVE, starts - 1), text.is_any(NATIVE, ends)
    for edge, step, is_bounded in ((before, -1, ~is_open[1]), (after, 1, ~text.is_any(NATIVE, before - 1))):
        run, known = _native_runs(text, edge, step, latins, pairs)
        is_short = is_bounded & (run >= 2) & (run < LONGEST_BESIDE) & ((step < 0) | ~is_open[0])
        for layout, sizes in ((Layout.KNOWN, known), (Layout.SIDE_BY_SIDE, run * is_short)):
            natives = np.sort([edge, edge + step * sizes], axis=0)
            for start, end, least, native_end in np.column_stack([starts, ends, *natives])[sizes > 0].tolist():
                if latin := _tidied(text, start, end):
                    yield Site(latin[1], layout, *latin, least, native_end, layout == Layout.KNOWN)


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
        known[going[(pairs[pair_keys(latins[going], keys)][:, 0] > 0) & (size > 1)]] = size
    return run, known


def name_around(term: str, heard: str) -> tuple[str, str]:
    """The words of a term before and after what was heard, up to one that belongs to the sentence: on Saturday."""
    before, found, after = term.partition(heard)
    if not found:
        return "", ""
    if term.islower():
        return before, after
    return _OUTSIDE_NAMES.split(f" {before}")[-1].lstrip(), _OUTSIDE_NAMES.split(f"{after} ")[0].rstrip()


def _by_sound(text: ShapedText, sounds: Sequence[Sound], sites: Sequence[Site]) -> list[Site]:
    """Sites for what was heard outside the other layouts, as rivals of theirs for the same Latin term."""
    shape = text.shape
    covered = {(site.group, site.end): site for site in sites}
    groups = np.array(sorted({(site.latin_end, site.latin_start) for site in sites}) or [(0, 0)]).T
    following = groups[0].searchsorted([sound.latin_end for sound in sounds]).clip(max=groups.shape[1] - 1)
    added = []
    for sound, group, first in zip(sounds, *groups[:, following].tolist(), strict=True):
        if (group, sound.end) in covered and first <= sound.latin_end <= group:
            continue
        before, after = name_around(sound.mention.term, sound.mention.latin)
        term = sound.latin_start - len(before), sound.latin_end + len(after)
        is_rival = first < sound.latin_end <= group
        latins = [(first, group) if is_rival else _tidied(text, *term), (sound.latin_start, sound.latin_end)]
        ends = [sound.end]
        if not is_rival and term[1] > sound.latin_end and shape[sound.end - 1] != HANGUL:
            run = len(shape[sound.end : sound.end + LONGEST_GENERIC_WORD]) - len(
                shape[sound.end : sound.end + LONGEST_GENERIC_WORD].lstrip("HK")
            )
            ends = list(range(sound.end, sound.end + run + 1))
        least = min(_clause_start(shape, sound.end), sound.start)
        least = max(least, term[1]) if sound.latin_start < sound.start else least
        added += [
            Site(group if is_rival else term[1], Layout.BY_SOUND, latin[0], latin[1], min(least, sound.start), end)
            for latin in filter(None, latins)
            for end in ends
        ]
    return added
