"""The evidence for each candidate's extent, by name.

What a site's candidates share is given once for the site. Facts are in nats, and counts are logs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.translations import Translations
from yinyi.mining.whole_names.candidates import Candidates
from yinyi.mining.whole_names.ngram_facts import STEPS_PER_NAT, Fact, HashedRows, pair_keys
from yinyi.mining.whole_names.shapes import CAPITAL, HAN, HANGUL, HIRAGANA, KATAKANA, NATIVE, SMALL, shape_table
from yinyi.mining.whole_names.sites import Layout
from yinyi.mining.whole_names.window_kernel import Translated, count_repeats, mark_copies, translate

Named = Iterator[tuple[str, NDArray[Any]]]
Floats = NDArray[np.float32]
_NAT = np.float32(1 / STEPS_PER_NAT)
_LONGEST_ABBREVIATION = 8


@dataclass(frozen=True)
class Heard:
    """What the miner matched by sound with a site's Latin term."""

    scores: Floats
    """Of each cell."""
    latin_share: Floats
    """Of each site, the share of its Latin letters that was heard."""
    first_word: Floats
    last_word: Floats
    sound: NDArray[np.int64]
    """The number of each site's best mention by sound, or -1."""


def hear(found: Candidates) -> Heard:
    sites, count = found.sites, len(found.sounds)
    latin_start, latin_end, start, end = np.array([sound[:4] for sound in found.sounds], np.int64).reshape(count, 4).T
    scores = np.array([0, *(sound.mention.score for sound in found.sounds)], np.float32)
    # At most one mention starts at or before a cell and still holds it, and 0 stands for none.
    order = np.argsort(start, kind="stable")
    owner = np.append(0, order + 1)[start[order].searchsorted(found.positions, "right")]
    latin_start, latin_end, end = (np.append(0, edge) for edge in (latin_start, latin_end, end))
    cells = np.flatnonzero(found.positions < end[owner])
    owner, site = owner[cells], found.site_of_cell[cells]
    is_own = (latin_start[owner] < sites["latin_end"][site]) & (latin_end[owner] > sites["latin_start"][site])
    cells, owner, site = cells[is_own], owner[is_own], site[is_own]
    heard = np.zeros(len(found.positions), np.float32)
    heard[cells] = scores[owner]
    sound = np.zeros(len(sites), np.int64)
    sound[site[::-1]] = owner[::-1]
    shared = np.minimum(latin_end[sound], sites["latin_end"]) - np.maximum(latin_start[sound], sites["latin_start"])
    return Heard(
        scores=heard,
        latin_share=(shared.clip(0) / (sites["latin_end"] - sites["latin_start"])).astype(np.float32),
        first_word=scores[sound] * (latin_start[sound] <= sites["latin_start"]),
        last_word=scores[sound] * (latin_end[sound] >= sites["latin_end"]),
        sound=sound - 1,
    )


@dataclass(frozen=True)
class Evidence:
    """Each feature is an array over the sites, or over the candidates."""

    of_sites: dict[str, NDArray[Any]]
    of_candidates: dict[str, NDArray[Any]]
    heard: Heard


def gather_evidence(found: Candidates, translations: Translations, facts: HashedRows, pairs: HashedRows) -> Evidence:
    heard = hear(found)
    translated = Translated(*np.zeros((3, len(found.positions)), np.float32))
    latins = found.latins
    translate(found.windows, latins.of_site, latins.first_word, latins.numbers, translations.arrays, translated)
    ngrams = [facts[keys] for keys in found.ngrams]
    of_sites = dict([*_layout(found), *_latin_side(found, translations), *_native_end(found, ngrams)])
    of_sites |= {"heard latin": heard.latin_share, "heard first": heard.first_word, "heard last": heard.last_word}
    known = pairs[pair_keys(latins.keys[latins.of_site][found.site], found.native_keys())][0] * _NAT
    of_sites["known somewhere"] = np.bincount(found.site, known > 0, len(found.sites)) > 0
    of_candidates = {"known": known, "is known": known > 0}
    of_candidates.update(_shape(found, of_sites))
    of_candidates.update(_left_edge(found, ngrams))
    of_candidates.update(_alignment(found, heard, translated))
    of_candidates.update(_copies(found))
    of_candidates.update(_initials(found, ngrams, of_sites["abbreviation"]))
    of_candidates.update(_recurrence(found))
    return Evidence(of_sites, of_candidates, heard)


def _layout(found: Candidates) -> Named:
    sites, is_any = found.sites, found.text.is_any
    start, end, native_end = sites["latin_start"], sites["latin_end"], sites["end"]
    for layout in Layout:
        yield layout.name.lower().replace("_", " "), sites["layout"] == layout
    is_first = native_end <= start
    yield "native first", is_first
    gap = np.where(is_first, start - native_end, sites["least_start"] - end).clip(0)
    yield "gap", np.log1p(gap)
    yield "no gap", gap == 0
    yield "labelled", sites["labelled"]
    yield "fixed", sites["is_fixed"]
    yield (
        "rival ends earlier",
        np.append(np.diff(sites["group"]) == 0, False) | (np.diff(sites["group"], prepend=-1) == 0),
    )
    for name, shapes in {"bracket": "(", "comma": ",", "colon": ":", "native": NATIVE, "break": "\n\t"}.items():
        yield f"{name} before latin", is_any(shapes, start - 1 - is_any(" ", start - 1))
    after = end + is_any(" .", end)
    for name, shapes in {"bracket": ")", "comma": ",", "native": NATIVE, "break": "\n\t", "sign": "#:0(-"}.items():
        yield f"{name} after latin", is_any(shapes, after)
    quoted = is_any('<["', start - 1 - is_any(" ", start - 1)), is_any('>]"', after)
    yield "quote before latin", quoted[0]
    yield "quote after latin", quoted[1]
    edges = np.minimum(start, sites["least_start"]), np.maximum(end, native_end)
    yield "quoted together", is_any('<["', edges[0] - 1) & is_any('>]"', edges[1])
    yield "latin before latin", is_any("Aa0", start - 2) & is_any(" -", start - 1)
    for name, shapes in {"title mark": ">", "quote": ']"', "bracket": ")", "comma": ",", "native": NATIVE}.items():
        yield f"{name} after native", is_any(shapes, native_end)
    for name, shapes in {"han": HAN, "kana": KATAKANA + HIRAGANA, "hangul": HANGUL, "letter": CAPITAL + SMALL}.items():
        yield f"ends in {name}", is_any(shapes, native_end - 1)


def _latin_side(found: Candidates, translations: Translations) -> Named:
    sites, latins = found.sites, found.latins
    length = sites["latin_end"] - sites["latin_start"]
    firsts = np.append(0, length.cumsum())
    positions = np.repeat(sites["latin_start"] - firsts[:-1], length) + np.arange(firsts[-1])
    shapes, before = found.text.classes[positions], found.text.classes[positions - 1]
    opens_word = (before == ord(" ")) | (np.diff(positions, prepend=-9) != 1)

    def count(marks: NDArray[np.bool_]) -> Floats:
        return np.asarray(np.add.reduceat(marks, firsts[:-1], dtype=np.float32))

    capitals, small, digits, words = (count(marks) for marks in (*(shapes == ord(each) for each in "Aa0"), opens_word))
    yield "latin letters", np.log1p(capitals + small)
    yield "latin words", np.log(words.clip(1))
    yield "two latin words", words == 2
    yield "abbreviation", (small <= 1) & (capitals >= 2) & (capitals <= _LONGEST_ABBREVIATION) & (words <= 1)
    yield "capitals", capitals / length
    yield "no capitals", capitals == 0
    yield "digits", digits / length
    yield "latin starts with digit", found.text.is_any("0", sites["latin_start"])
    yield "capitalised words", count(opens_word & (shapes == ord("A"))) / words.clip(1)
    yield "accents", count(found.text.points[positions] > 0xBF) > 0
    yield "latin stops", np.log1p(count((shapes == ord(".")) | (shapes == ord(":"))))
    sizes = np.diff(latins.first_word)[latins.of_site]
    for name, table in (("common", translations.commonness / np.float32(4)), ("small", translations.lower_case)):
        values = table[latins.numbers]
        yield f"{name} words", latins.over_words(np.add, values) / sizes
        yield f"least {name} word", latins.over_words(np.minimum, values)
        yield f"{name} first word", values[latins.first_word[:-1]][latins.of_site]
        yield f"{name} last word", values[latins.first_word[1:] - 1][latins.of_site]


def _native_end(found: Candidates, ngrams: list[NDArray[np.int16]]) -> Named:
    for size, facts in enumerate(ngrams[:2], 1):
        for fact in (Fact.CLOSES_TITLE, Fact.BEFORE, Fact.INSIDE, Fact.FOREIGN, Fact.GRAMMAR):
            yield f"last {size}: {fact.name.lower()}", facts[fact][found.windows.first + size - 1] * _NAT / 2
    yield "window", np.log1p(found.windows.reach / (1 + 2 * found.text.is_any(CAPITAL + SMALL, found.sites["end"] - 1)))


def _shape(found: Candidates, of_sites: dict[str, NDArray[Any]]) -> Named:
    is_any, length = found.text.is_any, found.length
    shapes = found.text.classes.take(found.positions, mode="clip")
    before = shapes.take(found.cells + 1)
    is_spaced = before == ord(" ")
    before = np.where(is_spaced, shapes.take(found.cells + 2), before)
    first = shapes.take(found.cells)
    spaces, dots = found.within(shapes == ord(" ")), found.within((shapes == ord("*")) | (shapes == ord("-")))
    # A syllable takes about three letters of an alphabet.
    weighed = length * np.where(of_sites["ends in letter"], np.float32(1 / 3), np.float32(1)).take(found.site)
    yield "length", np.log(weighed)
    for size in (1, 2, 3, 4):
        yield f"length {size}", length == size
    by_letters = np.log(weighed.clip(1)) - of_sites["latin letters"].take(found.site)
    yield "length by letters", by_letters
    pieces = np.log1p(spaces + dots) - of_sites["latin words"].take(found.site)
    yield "more pieces than words", pieces.clip(0)
    yield "fewer pieces than words", -pieces.clip(max=0)
    yield "as many pieces", (np.abs(pieces) < 0.01) & (spaces + dots > 0)
    yield "spaces", np.log1p(spaces)
    yield "dots", dots > 0
    yield "latin inside", found.within(is_any("Aa0", found.positions)) / length
    yield "hiragana inside", np.log1p(found.within(shapes == ord(HIRAGANA)))
    yield "capitals inside", np.log1p(found.within(shapes == ord(CAPITAL)))
    yield "whole window", length >= found.windows.reach.take(found.site) - is_spaced
    yield "after a space", is_spaced
    classes = {
        "title mark": "<",
        "quote": '["',
        "dot": "*.",
        "hyphen": "-",
        "stop": "\n\t!",
        "comma": ",:",
        "hiragana": HIRAGANA,
    }
    for name, marks in (classes | {"latin": "Aa0"}).items():
        yield f"after {name}", shape_table(marks).take(before)
    yield "after the same script", before == first
    yield "starts with capital", first == ord(CAPITAL)
    yield "starts in latin", is_any("Aa", found.start)
    yield "starts with a number", first == ord("0")
    yield "starts with a list number", (first == ord("0")) & is_any("-. ", found.start + 1)
    # In spaced scripts, a name by sound has a word for each Latin one, and capitals where that has them.
    is_spaced_script = (of_sites["ends in letter"] | of_sites["ends in hangul"]).take(found.site)
    yield (
        "as many spaced words",
        is_spaced_script & (np.abs(np.log1p(spaces) - of_sites["latin words"].take(found.site)) < 0.01),
    )
    yield "length by letters, if alphabetic", of_sites["ends in letter"].take(found.site) * np.abs(by_letters + 1)
    yield "starts with a small letter", first == ord(SMALL)
    yield "starts with hiragana", first == ord(HIRAGANA)


def _left_edge(found: Candidates, ngrams: list[NDArray[np.int16]]) -> Named:
    cells = found.cells

    def fact_at(fact: Fact, size: int, offset: int) -> tuple[str, Floats]:
        """Of the `size` characters that start `offset` places before the candidate."""
        return f"{size} from {-offset}: {fact.name.lower()}", ngrams[size - 1][fact][offset:].take(cells) * (_NAT / 2)

    for size in (1, 2, 3):
        yield fact_at(Fact.BEFORE, size, size)
        yield fact_at(Fact.FIRST, size, 0)
    for size in (1, 2):
        for fact in (Fact.OPENS_TITLE, Fact.GRAMMAR, Fact.INSIDE):
            yield fact_at(fact, size, 0)
        for fact in (Fact.GRAMMAR, Fact.INSIDE, Fact.CLOSES_TITLE):
            yield fact_at(fact, size, size)
    for fact in (Fact.COHESION, Fact.WORD, Fact.IN_TITLE, Fact.INSIDE, Fact.FOREIGN):
        yield fact_at(fact, 2, 1)
    for fact, size, offset in (
        (Fact.SURNAME, 1, 0),
        (Fact.SURNAME, 1, 1),
        (Fact.FOREIGN, 1, 0),
        (Fact.FOREIGN, 1, 1),
        (Fact.WORD, 2, 0),
        (Fact.WORD, 2, 2),
        (Fact.WORD, 3, 0),
        (Fact.WORD, 3, 1),
        (Fact.WORD, 3, 2),
        (Fact.WORD, 3, 3),
        (Fact.GRAMMAR, 3, 0),
        (Fact.GRAMMAR, 3, 3),
        (Fact.COHESION, 2, 0),
    ):
        yield fact_at(fact, size, offset)
    # An edge that the candidate runs across counts against it.
    edges = sum(np.roll(ngrams[size - 1][Fact.BEFORE], -size) for size in (1, 2))
    edges = np.clip(edges + ngrams[1][Fact.FIRST], 0, None)
    yield "edges inside", np.sqrt((found.within(edges) - edges.take(cells)) * _NAT) / 2
    for size, fact in ((1, Fact.INSIDE), (2, Fact.INSIDE), (2, Fact.IN_TITLE), (1, Fact.FOREIGN)):
        values = ngrams[size - 1][fact]
        yield f"sum of {size}: {fact.name.lower()}", found.within(values) * (_NAT / 8)
        yield (
            f"worst of {size}: {fact.name.lower()}",
            np.sqrt(found.within(np.square(values.clip(max=0)))) * (_NAT / 4),
        )
    for size in (1, 2):
        yield f"grammar inside, by {size}", np.log1p(found.within(ngrams[size - 1][Fact.GRAMMAR].clip(0)) * _NAT)


def _alignment(found: Candidates, heard: Heard, translated: Translated) -> Named:
    cells, length = found.cells, found.length
    sizes = np.diff(found.latins.first_word)[found.latins.of_site].take(found.site).astype(np.float32)
    words = found.within(translated.words)
    yield "translated words", words / sizes
    yield "translations left out", found.in_window(translated.words).take(found.site) - words
    sound = found.within(heard.scores)
    yield "heard native", sound / length
    yield "sound left out", np.log1p((found.in_window(heard.scores).take(found.site) - sound).clip(0))
    explained = np.maximum(np.maximum(heard.scores, translated.covered), translated.echoed / 2)
    yield "explained", found.within(explained) / length
    for name, values in {"heard": heard.scores, "translated": translated.covered, "echoed": translated.echoed}.items():
        yield f"first {name}", values.take(cells)
        yield f"previous {name}", values[1:].take(cells)
    yield "last explained", explained.take(found.windows.first).take(found.site)
    numbers = np.arange(len(explained), dtype=np.int32)
    latest = np.maximum.accumulate(numbers * (explained > 0.3))
    yield "unexplained start", np.log1p(np.minimum(cells - latest.take(cells), length).clip(max=10), dtype=np.float32)


def _copies(found: Candidates) -> Named:
    copied, sites = np.zeros(len(found.positions), np.float32), found.sites
    latins = np.column_stack([sites["latin_start"], sites["latin_end"], sites["end"]])
    mark_copies(found.text.characters, latins, found.windows, copied)
    inside = found.within(copied)
    yield "first copied", copied.take(found.cells)
    yield "copied", inside / found.length
    yield "copies left out", found.in_window(copied).take(found.site) > inside


def _initials(found: Candidates, ngrams: list[NDArray[np.int16]], is_abbreviation: NDArray[np.bool_]) -> Named:
    """How far the letters of an abbreviation are the initials of the candidate's words in English."""
    sites = found.sites
    letters = np.zeros(len(sites), np.int32)
    for step in range(_LONGEST_ABBREVIATION):
        number = found.text.folded(sites["latin_start"] + step) - (ord("a") - 1)
        is_letter = is_abbreviation & (sites["latin_start"] + step < sites["latin_end"]) & (number > 0) & (number <= 26)
        letters |= is_letter.astype(np.int32) << number * is_letter
    own = letters.take(found.site_of_cell)
    fits = np.zeros(len(own), np.int32)
    for facts in ngrams[1:]:
        fits |= (own >> facts[Fact.INITIALS] | own >> facts[Fact.OTHER_INITIALS]) & 1
    count = np.bitwise_count(letters).take(found.site).astype(np.float32)
    yield "initials", (found.within(fits) / count.clip(1)).clip(max=1.5)
    yield "first initial", fits.take(found.cells)
    yield "previous initial", fits[2:].take(found.cells)
    # Words in a spaced script, and pairs of characters in another.
    is_spaced = found.text.is_any(CAPITAL + SMALL, sites["end"] - 1).take(found.site)
    words = np.where(
        is_spaced, found.within(found.text.is_any(" -", found.positions)) + 1, found.length / np.float32(2)
    )
    yield "words to a letter", (count > 0) * np.abs(np.log(words / count.clip(1)))


def _recurrence(found: Candidates) -> Named:
    ends, starts = np.ascontiguousarray(found.sites["end"]), found.text.starts
    document = starts.searchsorted(ends - 1, "right")
    repeats = np.zeros(len(found.positions), np.float32)
    count_repeats(
        found.text.points, ends, np.column_stack([starts[document - 1], starts[document]]), found.windows, repeats
    )
    yield "recurs alone", np.log1p(repeats.take(found.cells))
    yield "recurs in a longer run", np.log1p(found.in_window(repeats).take(found.site) - found.within(repeats))
