"""Turning chosen chains into mentions: the only step that makes Python objects."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.character_kinds import STOP
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.chains import CHANGE_OF_ORIGIN
from yinyi.mining.mention import Mention
from yinyi.mining.sound import FOREIGN, ORIGIN_OF

CONTEXT = 100
"""The most characters kept on either side of a pair."""
SHORT_TERM = 5
"""In a term of more words, such as an English clause, the name is only the run of capitalised ones."""


class Places(NamedTuple):
    """Where pairs stand: the Latin side by its words, the native side by position."""

    first_word: NDArray[np.integer]
    last_word: NDArray[np.integer]
    start: NDArray[np.integer]
    end: NDArray[np.integer]


class Piece(NamedTuple):
    """One word of a name and its characters, by position."""

    latin_start: int
    latin_end: int
    start: int
    end: int


def chain_mentions(
    found: Candidates, ids: Sequence[str], chosen: NDArray[np.int64], scores: NDArray[np.float64]
) -> Iterator[tuple[int, Mention]]:
    chains = found.chains[chosen]
    places = Places(
        chains["first_word"],
        chains["last_word"],
        found.parts["start"][chains["first"]],
        found.parts["end"][chains["last"]],
    )
    origins = [ORIGIN_OF[system] for system in chain_systems(found, chains)]
    parts: list[tuple[tuple[str, str], ...]] = [()] * len(chosen)
    long = np.flatnonzero(chains["size"] > 1)
    for index, pieces in zip(long.tolist(), chain_pieces(found, chains[long]), strict=True):
        parts[index] = _words_of_name(found.joined, pieces, is_foreign=origins[index] == ORIGIN_OF[FOREIGN])
    return mentions_at(found, ids, places, scores.round(4).tolist(), origins, parts)


def chain_systems(found: Candidates, chains: NDArray[np.void]) -> list[int]:
    """The sound system with the strongest claim to each chain."""
    claims = _members(found, chains)["claims"]
    claims = np.maximum(claims, claims.max(1, keepdims=True) - 2 * CHANGE_OF_ORIGIN)
    return list(np.add.reduceat(claims, chains["size"].cumsum() - chains["size"]).argmax(1).tolist())


def chain_pieces(found: Candidates, chains: NDArray[np.void]) -> list[list[Piece]]:
    parts = _members(found, chains)
    pieces = list(map(Piece, *(edges.tolist() for edges in (*found.latin_spans(parts), parts["start"], parts["end"]))))
    ends = chains["size"].cumsum()
    return [pieces[start:end] for start, end in zip((ends - chains["size"]).tolist(), ends.tolist(), strict=True)]


def mentions_at(
    found: Candidates,
    ids: Sequence[str],
    places: Places,
    scores: Sequence[float],
    origins: Sequence[str],
    parts: Sequence[tuple[tuple[str, str], ...]],
) -> Iterator[tuple[int, Mention]]:
    """Each mention, after the number of its text."""
    latin = found.words["start"][places.first_word], found.words["end"][places.last_word]
    low, high = np.minimum(latin[0], places.start), np.maximum(latin[1], places.end)
    stops = np.flatnonzero(found.text.kinds == STOP)
    following = stops.searchsorted(high)
    sentence_end = stops[following] + (found.text.points[stops[following]] > ord(" "))
    sentence_start = stops[stops.searchsorted(low) - 1] + 1
    sentence_start += found.text.points[sentence_start] == ord(" ")
    context = np.maximum(sentence_start, low - CONTEXT), np.minimum(sentence_end, high + CONTEXT)

    def cut(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> list[str]:
        return [found.joined[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    texts = found.text_of(places.start).tolist()
    mentions = map(
        Mention,
        [ids[text] for text in texts],
        cut(*latin),
        cut(places.start, places.end),
        scores,
        origins,
        cut(*context),
        (latin[0] - context[0]).tolist(),
        (places.start - context[0]).tolist(),
        cut(*_whole_terms(found.words, places)),
        parts,
    )
    return zip(texts, mentions, strict=True)


def _members(found: Candidates, chains: NDArray[np.void]) -> NDArray[np.void]:
    """The parts of one chain after another, in the order of the Chinese."""
    bits = np.unpackbits(chains["members"].astype("<i8").view(np.uint8), bitorder="little")
    owners, members = np.divmod(np.flatnonzero(bits), 64)
    parts: NDArray[np.void] = found.parts[chains["base"][owners] + members]
    return parts[np.lexsort((parts["start"], owners))]


def _whole_terms(words: NDArray[np.void], places: Places) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    is_long = np.bincount(words["term"])[words["term"]] > SHORT_TERM
    is_prose = is_long & ~words["capitalised"] & ~words["hyphenated"]
    opens = np.diff(words["term"], prepend=-1).astype(bool) | is_prose | np.roll(is_prose, 1)
    firsts = np.append(np.flatnonzero(opens), len(words))
    first = firsts[firsts.searchsorted(places.first_word, "right") - 1]
    last = firsts[firsts.searchsorted(places.last_word, "right")] - 1
    return words["start"][first], words["end"][last]


def _words_of_name(text: str, pieces: list[Piece], *, is_foreign: bool) -> tuple[tuple[str, str], ...]:
    """A hyphenated given name, Ing-wen, is one word."""
    words = pieces[:1]
    for piece in pieces[1:]:
        last = words[-1]
        if not is_foreign and piece.latin_start == last.latin_end + 1 and not text[last.latin_end].isspace():
            words[-1] = Piece(last.latin_start, piece.latin_end, last.start, piece.end)
        else:
            words.append(piece)
    return tuple([(text[a:b], text[c:d]) for a, b, c, d in words]) if len(words) > 1 else ()
