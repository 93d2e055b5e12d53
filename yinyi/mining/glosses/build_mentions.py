"""Turning chosen chains into mentions."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.character_kinds import HAN, STOP, SYLLABIC, Text
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import ORIGIN_OF
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.chains import CHANGE_OF_ORIGIN
from yinyi.mining.mention import Mention
from yinyi.mining.origins import origin_outside_han
from yinyi.text.characters import HAN_RUN
from yinyi.text.scripts import language_in, script_of

CHINESE = "zh"
CONTEXT = 100
"""The most characters kept on either side of a pair."""
SHORT_TERM = 5
"""In a term of more words, such as an English clause, the name is only the run of capitalised ones."""
_WRITTEN_WITH_HAN = {"ja": re.compile("[ぁ-ヺ]+"), "ko": re.compile("[가-힣]+")}
_LEAST_SHARE = 0.25
"""A text is Japanese or Korean when it has this many kana or Hangul for each Han character."""
_ENGLISH = 0.8
"""The least share of ASCII in a text that only quotes the other scripts."""
_LANGUAGE_OF = {"japanese": "ja", "korean": "ko"}


class Piece(NamedTuple):
    """One word of a name and its characters, by position, and their bare form if they are not Han."""

    latin_start: int
    latin_end: int
    start: int
    end: int
    bare: str

    def words(self, text: str) -> tuple[str, str]:
        return text[self.latin_start : self.latin_end], self.bare or text[self.start : self.end]


def chain_mentions(
    found: Candidates, ids: Sequence[str], chosen: NDArray[np.int64], scores: NDArray[np.float64], language: str | None
) -> Iterator[tuple[int, Mention]]:
    """The mention of each chosen chain, after the number of its text."""
    chains, text = found.chains[chosen], found.joined
    starts, ends = found.parts["start"][chains["first"]], found.parts["end"][chains["last"]]
    latin = found.words["start"][chains["first_word"]], found.words["end"][chains["last_word"]]
    origins = [ORIGIN_OF[system] for system in chain_systems(found, chains)]
    parts: list[tuple[tuple[str, str], ...]] = [()] * len(chosen)
    bare_natives = {}
    detailed = np.flatnonzero((chains["size"] > 1) | (found.parts["form"][chains["first"]] > 0))
    for index, pieces in zip(detailed.tolist(), chain_pieces(found, chains[detailed]), strict=True):
        is_foreign = origins[index] == ORIGIN_OF[FOREIGN] and found.text.kinds[pieces[0].start] != SYLLABIC
        parts[index] = _words_of_name(text, pieces, is_foreign=is_foreign)
        if pieces[0].bare:
            bare = pieces[0].bare + "".join(text[a.end : b.start] + b.bare for a, b in pairwise(pieces))
            origins[index] = origin_outside_han(text[latin[0][index] : latin[1][index]], bare)
            # A mention is as written: Трампом gives Трамп, but Обамой, though judged as Обама, stays whole.
            if (at := text.find(bare, pieces[0].start, pieces[-1].end)) >= 0:
                starts[index], ends[index] = at, at + len(bare)
            else:
                bare_natives[index] = bare
    context = sentences_around(found.text, np.minimum(latin[0], starts), np.maximum(latin[1], ends))

    def cut(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> list[str]:
        return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    texts = found.text_of(starts).tolist()
    columns = (
        [ids[number] for number in texts],
        cut(*latin),
        cut(starts, ends),
        scores.round(4).tolist(),
        origins,
        cut(*context),
        (latin[0] - context[0]).tolist(),
        (starts - context[0]).tolist(),
        cut(*_whole_terms(found.words, chains)),
        parts,
        _languages(found, starts, ends, origins, language),
    )
    mentions = list(map(Mention, *columns))
    for index, bare in bare_natives.items():
        mentions[index] = mentions[index]._replace(bare_native=bare)
    return zip(texts, mentions, strict=True)


def sentences_around(text: Text, starts: NDArray[Any], ends: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Where the sentence of each span starts and ends, within `CONTEXT` of it. Line breaks must enclose the text."""
    stops = np.flatnonzero(text.kinds == STOP)
    last, first = stops[stops.searchsorted(ends)], stops[stops.searchsorted(starts) - 1] + 1
    first += text.points[first] == ord(" ")
    return np.maximum(first, starts - CONTEXT), np.minimum(last + (text.points[last] > ord(" ")), ends + CONTEXT)


def language_of_han(text: str, given: str | None = None) -> str:
    """The language of a text's Han characters: the `given` one, or that of the kana or Hangul around them."""
    if given in (CHINESE, *_WRITTEN_WITH_HAN):
        return str(given)
    least = _LEAST_SHARE * sum(map(len, HAN_RUN.findall(text)))
    return next((code for code, run in _WRITTEN_WITH_HAN.items() if sum(map(len, run.findall(text))) > least), CHINESE)


def chain_systems(found: Candidates, chains: NDArray[np.void]) -> list[int]:
    """The sound system with the strongest claim to each chain."""
    claims = _members(found, chains)["claims"]
    claims = np.maximum(claims, claims.max(1, keepdims=True) - 2 * CHANGE_OF_ORIGIN)
    return list(np.add.reduceat(claims, chains["size"].cumsum() - chains["size"]).argmax(1).tolist())


def chain_pieces(found: Candidates, chains: NDArray[np.void]) -> list[list[Piece]]:
    parts = _members(found, chains)
    columns = (*found.latin_spans(parts), parts["start"], parts["end"], found.forms["text"][parts["form"]])
    pieces = list(map(Piece, *(column.tolist() for column in columns)))
    ends = chains["size"].cumsum()
    return [pieces[start:end] for start, end in zip((ends - chains["size"]).tolist(), ends.tolist(), strict=True)]


def _languages(
    found: Candidates, starts: NDArray[Any], ends: NDArray[Any], origins: Sequence[str], given: str | None
) -> list[str]:
    kinds, text, texts = found.text.kinds, found.joined, found.text_of(starts)
    languages = np.full(len(texts), language_of_han("", given), object)
    for number in np.intersect1d(found.text_of(np.flatnonzero(kinds == SYLLABIC)), texts).tolist():
        own, rows = text[slice(*found.text_starts[number : number + 2])], np.flatnonzero(texts == number)
        languages[rows] = language_of_han(own, given)
        # English quotes several languages side by side, and then only a name's sound tells whose it is.
        if not given and len(own.encode("ascii", "ignore")) > _ENGLISH * len(own):
            languages[rows] = [_LANGUAGE_OF.get(origins[row], CHINESE) for row in rows.tolist()]
    for index in np.flatnonzero(kinds[starts] != HAN).tolist():
        languages[index] = language_in(script_of(text[starts[index] : ends[index]]), given)
    return list(languages)


def _members(found: Candidates, chains: NDArray[np.void]) -> NDArray[np.void]:
    """The parts of one chain after another, in the order of the native text."""
    bits = np.unpackbits(chains["members"].astype("<i8").view(np.uint8), bitorder="little")
    owners, members = np.divmod(np.flatnonzero(bits), 64)
    parts: NDArray[np.void] = found.parts[chains["base"][owners] + members]
    return parts[np.lexsort((parts["start"], owners))]


def _whole_terms(words: NDArray[np.void], chains: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    is_long = np.bincount(words["term"])[words["term"]] > SHORT_TERM
    is_prose = is_long & ~words["capitalised"] & ~words["hyphenated"]
    opens = np.diff(words["term"], prepend=-1).astype(bool) | is_prose | np.roll(is_prose, 1)
    firsts = np.append(np.flatnonzero(opens), len(words))
    first = firsts[firsts.searchsorted(chains["first_word"], "right") - 1]
    last = firsts[firsts.searchsorted(chains["last_word"], "right")] - 1
    return words["start"][first], words["end"][last]


def _words_of_name(text: str, pieces: list[Piece], *, is_foreign: bool) -> tuple[tuple[str, str], ...]:
    """A hyphenated given name, Ing-wen, is one word, and so is YouTube where the native side has no break either."""
    words = pieces[:1]
    for piece in pieces[1:]:
        last = words[-1]
        is_hyphenated = piece.latin_start == last.latin_end + 1 and not text[last.latin_end].isspace()
        runs_on = piece.start == last.end
        if (is_hyphenated and not is_foreign and (runs_on or not last.bare)) or (
            runs_on and piece.latin_start == last.latin_end
        ):
            words[-1] = Piece(last.latin_start, piece.latin_end, last.start, piece.end, last.bare + piece.bare)
        else:
            words.append(piece)
    return tuple([word.words(text) for word in words]) if len(words) > 1 else ()
