"""The kernels that judge pairs with both sides taken whole.

The words of the Latin side are run together, and tried in each rotation, since a family name may stand at either
end. Initials, and the dots between the parts of a Chinese name, do not count.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.bits import count_bits, lowest_bit
from yinyi.alignment.kernel import MAX_LENGTH, align, may_open, openings, whole_odds
from yinyi.alignment.ranges import Integers
from yinyi.alignment.symbols import UNKNOWN, Ragged, code_points
from yinyi.alignment.unit_table import NEVER
from yinyi.compiled import kernel, subroutine
from yinyi.confusion_matrices.character_kinds import (
    DIGIT,
    HAN,
    LAST_POINT,
    LETTER,
    OTHER_SCRIPT,
    PERIOD,
    SILENT,
    SYLLABIC,
)
from yinyi.confusion_matrices.rescoring import Scorer, Workspace, claim, new_workspace, sound_odds

MAX_TURNED_WORDS = 4
TURNING = 1.0
"""What a pair loses when its words must change order."""


class Names(NamedTuple):
    """Names as symbols: name `k` is `symbols[offsets[k]:offsets[k + 1]]`."""

    symbols: NDArray[np.int32]
    offsets: Integers
    breaks: Integers
    """For each name, a bit for each symbol that starts a word."""
    in_other_script: NDArray[np.bool_]
    is_divided: NDArray[np.bool_]
    """Whether it holds a space, a dot or the like."""

    @classmethod
    def of_words(cls, words: Ragged) -> "Names":
        size = len(words.offsets) - 1
        return cls(*words, np.ones(size, np.int64), *np.zeros((2, size), np.bool_))


class Judged(NamedTuple):
    sound: NDArray[np.float32]
    """The log-odds of each pair among some 20 false ones to each true one, or `NEVER`."""
    systems: NDArray[np.int8]
    turns: NDArray[np.int8]
    """How many letters move from the start of the Latin side to its end."""
    table_odds: NDArray[np.float32]
    """Before rescoring."""


def read_names(names: Sequence[str], characters: NDArray[np.void], kind: int) -> Names:
    """Names that should be of one `kind`, `LETTER` or `HAN`. A digit is a symbol that matches nothing."""
    joined = "\0".join(names)
    if joined.count("\0") >= len(names):
        joined = "\0".join(name.replace("\0", "") for name in names)
    points, size = code_points(joined + "\0"), len(names)
    arrays = np.empty(len(points), np.int32), np.zeros(size + 1, np.int64), np.empty(size, np.int64)
    read = Names(*arrays, *np.zeros((2, size), np.bool_))
    _read(characters, points, kind, read)
    return read._replace(symbols=read.symbols[: read.offsets[-1]])


def judge_whole(model: Scorer, latins: Names, natives: Ragged, pairs: Integers, systems: range) -> Judged:
    """Each row of `pairs` holds the index of a Latin name and that of a native one."""
    sound, (origins, turns) = np.full(len(pairs), NEVER, np.float32), np.zeros((2, len(pairs)), np.int8)
    judged = Judged(sound, origins, turns, sound.copy())
    room = np.empty(2 * MAX_LENGTH, np.int32)
    _judge_all(model, latins, natives, pairs, (systems.start, systems.stop), room, new_workspace(), judged)
    return judged


def best_word_odds(
    model: Scorer, latins: Names, natives: Names, pairs: Integers, systems: range
) -> NDArray[np.float32]:
    """For each pair, the best log-odds of any Latin word against the first symbols of any native word."""
    odds = np.full(len(pairs), NEVER, np.float32)
    _judge_words(model, latins, natives, pairs, (systems.start, systems.stop), new_workspace(), odds)
    return odds


@kernel
def _read(characters: NDArray[np.void], points: NDArray[np.int32], wanted: int, names: Names) -> None:
    symbols, at, filled = names.symbols, 0, 0
    for k in range(len(names.breaks)):
        first, breaks, in_word, is_other = filled, 0, False, False
        while points[at]:
            character = characters[min(points[at], LAST_POINT)]
            at += 1
            kind = character["kind"]
            is_other |= kind in (OTHER_SCRIPT, SYLLABIC) or kind == HAN != wanted
            names.is_divided[k] |= DIGIT < kind < SYLLABIC
            is_initial = kind == LETTER and not in_word
            if is_initial and wanted == LETTER:
                is_initial = characters[min(points[at], LAST_POINT)]["kind"] == PERIOD
            if kind in (LETTER, HAN, DIGIT) and not is_initial:
                breaks |= (not in_word) << min(filled - first, MAX_LENGTH)
                symbols[filled] = character["symbol"] if kind == wanted else UNKNOWN
                filled += 1
            in_word = kind in (LETTER, wanted) or (in_word and kind == SILENT)
        at += 1
        names.offsets[k + 1], names.breaks[k], names.in_other_script[k] = filled, breaks, is_other


@kernel
def _judge_all(
    model: Scorer,
    latins: Names,
    natives: Ragged,
    pairs: Integers,
    systems: tuple[int, int],
    room: NDArray[np.int32],
    work: Workspace,
    judged: Judged,
) -> None:
    _judge_each(model, latins, natives, pairs, systems, room, work, judged)


@subroutine
def _judge_each(
    model: Scorer,
    latins: Names,
    natives: Ragged,
    pairs: Integers,
    systems: tuple[int, int],
    letters: NDArray[np.int32],
    work: Workspace,
    judged: Judged,
) -> None:
    for k in range(len(pairs)):
        first, breaks = latins.offsets[pairs[k, 0]], latins.breaks[pairs[k, 0]]
        size, strongest = latins.offsets[pairs[k, 0] + 1] - first, NEVER
        native = natives.symbols[natives.offsets[pairs[k, 1]] : natives.offsets[pairs[k, 1] + 1]]
        if not (0 < size <= MAX_LENGTH and len(native)):
            continue
        for i in range(size):
            letters[i] = letters[size + i] = latins.symbols[first + i]
        for turn in range(size if 1 < count_bits(breaks) <= MAX_TURNED_WORDS else 1):
            if not breaks >> turn & 1:
                continue
            turned, turned_breaks = letters[turn : turn + size], breaks >> turn | breaks << (size - turn)
            turned_breaks &= (1 << size) - 1
            opening = openings(turned)
            for system in range(systems[0], systems[1]):
                if not may_open(model.tries.openers[native[0], system], opening):
                    continue
                table_odds = whole_odds(model.tries, system, turned, native, model.floor, work.lattice)
                if table_odds > NEVER:
                    sound = sound_odds(model, system, turned, turned_breaks, native, work) - TURNING * (turn > 0)
                    judged.sound[k] = max(judged.sound[k], sound)
                    strength = claim(system, sound, table_odds)
                    if strength > strongest:
                        strongest, judged.systems[k], judged.turns[k] = strength, system, turn
                        judged.table_odds[k] = table_odds


@kernel
def _judge_words(
    model: Scorer,
    latins: Names,
    natives: Names,
    pairs: Integers,
    systems: tuple[int, int],
    work: Workspace,
    odds: NDArray[np.float32],
) -> None:
    for k in range(len(pairs)):
        letters = latins.symbols[latins.offsets[pairs[k, 0]] : latins.offsets[pairs[k, 0] + 1]][:MAX_LENGTH]
        native = natives.symbols[natives.offsets[pairs[k, 1]] : natives.offsets[pairs[k, 1] + 1]][:MAX_LENGTH]
        ends, first = (latins.breaks[pairs[k, 0]] | 1 << len(letters)) & ~1, 0
        while ends:
            word, first, ends = letters[first : lowest_bit(ends)], lowest_bit(ends), ends & ends - 1
            starts = natives.breaks[pairs[k, 1]] & (1 << len(native)) - 1
            while starts and len(word):
                odds[k] = max(odds[k], _opening_odds(model, word, native[lowest_bit(starts) :], systems, work))
                starts &= starts - 1


@subroutine
def _opening_odds(
    model: Scorer, word: NDArray[np.int32], native: NDArray[np.int32], systems: tuple[int, int], work: Workspace
) -> float:
    best, opening = NEVER, openings(word)
    for system in range(systems[0], systems[1]):
        if may_open(model.tries.openers[native[0], system], opening):
            ends = align(model.tries, system, word, native, model.floor, work.lattice)
            while ends:
                best = max(best, sound_odds(model, system, word, 1, native[: lowest_bit(ends)], work))
                ends &= ends - 1
    return best
