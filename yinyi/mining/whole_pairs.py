"""Judging given pairs, with both sides taken whole.

The words of the Latin side are run together, and tried in each rotation, since a family name may stand at either
end. Initials, and the dots between the parts of a Chinese name, do not count.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.compiled import kernel, subroutine
from yinyi.alignment.kernel import MAX_LENGTH, may_open, openings, whole_odds
from yinyi.alignment.symbols import UNKNOWN, code_points
from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices.character_kinds import DIGIT, HAN, LAST_POINT, LETTER, OTHER_SCRIPT, PERIOD, SILENT
from yinyi.mining.sound import FLOOR, SYSTEMS, SoundModel, Workspace, claim, new_workspace, sound_odds

MAX_TURNED_WORDS = 4
TURNING = 1.0
"""What a pair loses when its words must change order."""
NOT_CHINESE = -1
"""In place of a sound system: the pair holds another script."""


class Judged(NamedTuple):
    sound: NDArray[np.float32]
    systems: NDArray[np.int8]
    turns: NDArray[np.int8]
    """How many letters move from the start of the Latin side to its end."""


def judge_whole(
    model: SoundModel,
    characters: NDArray[np.void],
    latins: Sequence[str],
    natives: Sequence[str],
    systems: range = range(SYSTEMS),
) -> Judged:
    judged = Judged(np.empty(len(latins), np.float32), *np.zeros((2, len(latins)), np.int8))
    buffers = np.empty((2, 2 * MAX_LENGTH + 2), np.int32)
    _judge_all(
        model,
        characters,
        terminated(latins),
        terminated(natives),
        (systems.start, systems.stop),
        buffers,
        new_workspace(),
        judged,
    )
    return judged


def terminated(names: Sequence[str]) -> NDArray[np.int32]:
    """The names' code points, with a 0 after each."""
    joined = "\0".join(names)
    if joined.count("\0") >= len(names):
        joined = "\0".join(name.replace("\0", "") for name in names)
    return code_points(joined + "\0")


@kernel
def _judge_all(
    model: SoundModel,
    characters: NDArray[np.void],
    latins: NDArray[np.int32],
    natives: NDArray[np.int32],
    systems: tuple[int, int],
    buffers: NDArray[np.int32],
    work: Workspace,
    judged: Judged,
) -> None:
    _judge_each(model, characters, latins, natives, systems, buffers[0], buffers[1], work, judged)


@subroutine
def _judge_each(
    model: SoundModel,
    characters: NDArray[np.void],
    latins: NDArray[np.int32],
    natives: NDArray[np.int32],
    systems: tuple[int, int],
    letters: NDArray[np.int32],
    han: NDArray[np.int32],
    work: Workspace,
    judged: Judged,
) -> None:
    latin_at, native_at = 0, 0
    for k in range(len(judged.sound)):
        latin_at, size, breaks, words = read_latin(characters, latins, latin_at, letters)
        native_at, length = read_native(characters, natives, native_at, han)
        judged.sound[k] = strongest = NEVER
        if size < 0 or length < 0:
            judged.systems[k] = NOT_CHINESE
        if not (0 < size <= MAX_LENGTH and 0 < length <= MAX_LENGTH):
            continue
        for turn in range(size if 1 < words <= MAX_TURNED_WORDS else 1):
            letters[size + turn] = letters[turn]
            if not breaks >> turn & 1:
                continue
            turned, turned_breaks = letters[turn : turn + size], breaks >> turn | breaks << (size - turn)
            turned_breaks &= (1 << size) - 1
            opening = openings(turned)
            for system in range(systems[0], systems[1]):
                if not may_open(model.tries.openers[han[0], system], opening):
                    continue
                table_odds = whole_odds(model.tries, system, turned, han[:length], FLOOR, work.lattice)
                if table_odds > NEVER:
                    sound = sound_odds(model, system, turned, turned_breaks, han[:length], work) - TURNING * (turn > 0)
                    judged.sound[k] = max(judged.sound[k], sound)
                    strength = claim(system, sound, table_odds)
                    if strength > strongest:
                        strongest, judged.systems[k], judged.turns[k] = strength, system, turn


@subroutine
def read_latin(
    characters: NDArray[np.void], points: NDArray[np.int32], at: int, letters: NDArray[np.int32]
) -> tuple[int, int, int, int]:
    """Where the next name starts; how many letters this one has, or -1 for another script; its breaks and words."""
    size, breaks, words, in_word, is_latin = 0, 0, 0, False, True
    while points[at]:
        character = characters[min(points[at], LAST_POINT)]
        at += 1
        kind = character["kind"]
        is_initial = kind == LETTER and not in_word and characters[min(points[at], LAST_POINT)]["kind"] == PERIOD
        is_latin &= kind != OTHER_SCRIPT and kind != HAN
        if kind in (LETTER, DIGIT) and not is_initial and size <= MAX_LENGTH:
            breaks |= (not in_word) << size
            words += not in_word
            letters[size] = character["symbol"]
            size += 1
        in_word = kind == LETTER or (in_word and kind == SILENT)
    return at + 1, size if is_latin else -1, breaks, words


@subroutine
def read_native(
    characters: NDArray[np.void], points: NDArray[np.int32], at: int, han: NDArray[np.int32]
) -> tuple[int, int]:
    """Where the next name starts, and how many characters this one has, or -1 for another script."""
    length, after_letter, is_han = 0, False, True
    while points[at]:
        character = characters[min(points[at], LAST_POINT)]
        at += 1
        kind = character["kind"]
        is_han &= kind != OTHER_SCRIPT
        if length <= MAX_LENGTH and (kind in (HAN, DIGIT) or (kind == LETTER and after_letter)):
            han[length] = character["symbol"] if kind == HAN else UNKNOWN
            length += 1
        after_letter = kind == LETTER
    return at + 1, length if is_han else -1
