"""Parts, the candidates for one word. In Han they are all the spans of its window that align with it."""

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.bits import lowest_bit
from yinyi.alignment.kernel import align, may_open, may_spell, openings
from yinyi.alignment.unit_table import NEVER
from yinyi.compiled import inlined, kernel
from yinyi.confusion_matrices.character_kinds import HAN, HYPHEN, LETTER, NAME_DOT, OPEN, PERIOD, SILENT, SPACE, Text
from yinyi.confusion_matrices.rescoring import Scorer, Workspace, claim, new_workspace, sound_odds
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS, SoundModel
from yinyi.mining.glosses.words import MAX_LETTERS, VOWELS, Words, word_key

SYSTEMS = len(SOUND_SYSTEMS)
MAX_PARTS = 62
"""To a window, so that a set of them is one integer."""
WINDOWS_AT_ONCE = 4096
"""Each needs room for the most that it can yield."""
MIN_TABLE_ODDS = -1.0
MIN_SOUND_ODDS = -7.0
MAX_LIAISON = 4
"""The last consonant of a word this short may share a character with the next word's vowel: Los Angeles, 洛杉磯."""
NEVER_BY_SOUND = tuple(map(word_key, ("and", "for", "of", "the", "with")))
"""Chinese translates these or drops them, although 和 sounds like "and"."""

PART = np.dtype(
    [
        ("sound", np.float32, SYSTEMS),
        ("claims", np.float32, SYSTEMS),
        ("best", np.float32),
        ("table_odds", np.float32),
        ("window", np.int32),
        ("word", np.int32),
        ("last_word", np.int32),  # the same word, or the next in a liaison
        ("start", np.int32),
        ("end", np.int32),
        ("next_start", np.int32),  # where the name's next part would start, past any dot or initial
        ("form", np.int32),  # its row in `Forms`, or 0 for Han
    ],
    align=True,
)


def find_parts(model: SoundModel, text: Text, words: Words, windows: NDArray[np.void]) -> NDArray[np.void]:
    """The parts of Han windows, window by window."""
    room, work, found = np.empty(MAX_PARTS * WINDOWS_AT_ONCE, PART), new_workspace(), [np.empty(0, PART)]
    for first in range(0, len(windows), WINDOWS_AT_ONCE):
        found.append(
            room[
                : _find_parts(
                    model.scorer,
                    model.romanised_runs,
                    text,
                    words,
                    windows[first : first + WINDOWS_AT_ONCE],
                    work,
                    room,
                )
            ].copy()
        )
        found[-1]["window"] += first
    return np.concatenate(found, dtype=PART)


@kernel
def _find_parts(
    model: Scorer,
    spellings: NDArray[np.int32],
    text: Text,
    words: Words,
    windows: NDArray[np.void],
    work: Workspace,
    parts: NDArray[np.void],
) -> int:
    count = 0
    for number in range(len(windows)):
        window, limit = windows[number], count + MAX_PARTS
        glossed = window["bracket"] >= 0 or window["gap_kinds"] >> OPEN & 1
        for first in range(window["first_word"], window["end_word"]):
            word = words.records[first]
            # A bare lower-case word is a loan only as a particle inside a name: "van", "de".
            may_be_foreign = glossed or word["capitalised"] or (word["length"] <= 3 and window["term_words"] > 1)
            if word["key"] in NEVER_BY_SOUND and not (word["capitalised"] or word["hyphenated"]):
                continue
            after = word["first_letter"] + word["length"]
            has_liaison = (
                word["length"] <= MAX_LIAISON
                and first + 1 < window["end_word"]
                and words.records[first + 1]["capitalised"]
                and VOWELS >> words.letters[after] & 1 > VOWELS >> words.letters[after - 1] & 1
            )
            runs_on = first + 1 < window["end_word"] and words.records[first + 1]["run_on"]
            runs_on = runs_on and word["length"] + words.records[first + 1]["length"] <= MAX_LETTERS
            for last in range(first + (not word["usable"]), first + 1 + (runs_on or (has_liaison and word["usable"]))):
                end = words.records[last]["first_letter"] + words.records[last]["length"]
                letters = words.letters[word["first_letter"] : end]
                systems = int(may_be_foreign) | (
                    may_spell(spellings, letters, work.reached) if last == first or runs_on else 0
                )
                bridged = word["length"] * (last > first and not runs_on)
                if not systems:
                    continue
                found = _search(model, text, window, letters, systems, bridged, work, parts[count:limit])
                for k in range(count, count + found):
                    parts[k]["window"], parts[k]["word"], parts[k]["last_word"] = number, first, last
                count += found
    return count


@inlined
def _search(
    model: Scorer,
    text: Text,
    window: np.void,
    letters: NDArray[np.int32],
    systems: int,
    bridged: int,
    work: Workspace,
    parts: NDArray[np.void],
) -> int:
    """Write the spans that sound like the letters, and count them.

    `systems` has a bit for each one to try. One run must cross `bridged`, unless that is 0.
    """
    count, run_end, opening = 0, window["end"], openings(letters)
    for start in range(window["end"] - 1, window["start"] - 1, -1):
        if text.kinds[start] != HAN:
            run_end = start
            continue
        first_here, untried = count, systems
        while untried:
            system = lowest_bit(untried)
            untried &= untried - 1
            if not may_open(model.tries.openers[text.symbols[start], system], opening):
                continue
            ends = align(model.tries, system, letters, text.symbols[start:run_end], model.floor, work.lattice)
            while ends:
                length = lowest_bit(ends)
                ends &= ends - 1
                table_odds = work.lattice.best[length, len(letters)]
                if table_odds < MIN_TABLE_ODDS:
                    continue
                sound = sound_odds(model, system, letters, 1, text.symbols[start : start + length], work)
                is_bridged = bridged == 0
                for j in range(length):
                    is_bridged |= work.runs[j, 0] < bridged < work.runs[j, 1]
                at = first_here
                while at < count and parts[at]["end"] != start + length:
                    at += 1
                if sound < MIN_SOUND_ODDS or not is_bridged or at == len(parts):
                    continue
                part = parts[at]
                if at == count:
                    count += 1
                    part["start"], part["end"], part["form"] = start, start + length, 0
                    part["next_start"] = past_separator(text.kinds, start + length)
                    part["best"] = part["table_odds"] = NEVER
                    for other in range(SYSTEMS):
                        part["sound"][other] = part["claims"][other] = NEVER
                part["sound"][system], part["claims"][system] = sound, claim(system, sound, table_odds)
                part["best"], part["table_odds"] = max(part["best"], sound), max(part["table_odds"], table_odds)
    return count


@kernel
def past_separator(kinds: NDArray[np.uint8], end: int) -> int:
    """Where the next word of a name would start, past any dots, spaces and initials."""
    position = end
    while position - end < 8:
        kind = kinds[position]
        is_initial = kind == LETTER and kinds[position - 1] != LETTER
        if not (is_initial or kind in (NAME_DOT, HYPHEN, PERIOD, SPACE, SILENT)):
            break
        position += 1
    return position
