"""The parts of scripts that have words: the bare forms of a window's words, where they sound like a Latin word.

Обамой is judged as Обама, 런던에서 as 런던, and 이재명 as each of its pieces too.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Integers, expand, ranks_within
from yinyi.alignment.symbols import Ragged
from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices.character_kinds import OPEN
from yinyi.confusion_matrices.every_script import SoundModels
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.whole_pairs import Names
from yinyi.mining.comparable.extractors import UNSPACED, LetterRuns, Words
from yinyi.mining.comparable.morphology import morphology_for
from yinyi.mining.glosses import words as latin
from yinyi.mining.glosses.parts import MAX_PARTS, PART, past_separator
from yinyi.phonology.sound_symbols import sound_symbols
from yinyi.text.scripts import KANA, LATIN, language_of, script_of_letter

MIN_ODDS = -5.0
_KANA_RUN = re.compile("[ァ-ヺｦ-ﾝ][ァ-ヺー\u3099\u309aｦ-ﾟ]*|[ぁ-ゖ][ぁ-ゖー]+")
_LONGEST_WORD = 40

FORM = np.dtype(
    [
        ("text", object),
        ("window", np.int32),
        ("start", np.int32),
        ("end", np.int32),
        ("doubt", np.float32),
        ("cut_before", np.bool_),  # whether more of its word comes before it
        ("cut_after", np.bool_),
        ("affixed", np.bool_),
        ("case", np.int8),  # 1 for a capital; -1 for a small letter, or for hiragana, which seldom writes names
    ]
)
NO_FORM = np.array([("", 0, 0, 0, 0, False, False, False, 0)], FORM)
"""The first row of every array of forms, for the parts that are Han."""


class Scripted(NamedTuple):
    parts: NDArray[np.void]
    forms: NDArray[np.void]


def find_forms(
    sounds: SoundModels, text: str, kinds: NDArray[np.uint8], words: latin.Words, windows: NDArray[np.void]
) -> Scripted:
    """The parts of these windows, window by window, and the forms that they refer to."""
    by_script: dict[str, list[tuple[object, ...]]] = defaultdict(list)
    for number, (start, end, follows, gap) in enumerate(windows[["start", "end", "follows", "gap_kinds"]].tolist()):
        script = script_of_letter(text[start if follows else end - 1])
        # A model for a rare script is slow to make, and too weak to be believed outside a gloss.
        if script not in (None, LATIN) and (gap >> OPEN & 1 or sounds.is_trained(script)):
            for first, last in _word_spans(text[start:end], script):
                at = start + first
                by_script[script] += [
                    (form[0], number, at + form[1], at + form[2], *form[3:])
                    for form in _forms(text[at : start + last], script)
                ]
    found, all_forms = [np.empty(0, PART)], [NO_FORM]
    for script, rows in by_script.items():
        forms = np.array(rows, FORM)
        parts = _parts(sounds, script, words, windows, forms)
        all_forms.append(forms[parts["form"]])
        parts["form"] = np.arange(len(parts)) + sum(map(len, all_forms[:-1]))
        found.append(parts)
    parts = np.concatenate(found, dtype=PART)
    parts["next_start"] = [past_separator(kinds, end) for end in parts["end"].tolist()]
    return Scripted(parts[parts["window"].argsort(kind="stable")], np.concatenate(all_forms))


def _word_spans(text: str, script: str) -> Iterator[tuple[int, int]]:
    if script == KANA:
        spans = (run.span() for run in _KANA_RUN.finditer(text))
    else:
        spans = (span for span in (LetterRuns if script in UNSPACED else Words)(script).spans(text))
    # A lone letter is a formula's α or an emoticon's ω.
    return (span for span in spans if (script != "HANGUL") < span[1] - span[0] <= _LONGEST_WORD)


@lru_cache(1 << 16)
def _forms(word: str, script: str) -> list[tuple[str, int, int, float, bool, bool, bool, int]]:
    case = word[0].isupper() - (word[0].islower() or "ぁ" <= word[0] <= "ゖ")
    return [
        (text, start, end, doubt, start > 0, end < len(word), text != word[start:end], case)
        for text, start, end, doubt in morphology_for(script, language_of(script)).forms(word)
    ]


def _parts(
    sounds: SoundModels, script: str, words: latin.Words, windows: NDArray[np.void], forms: NDArray[np.void]
) -> NDArray[np.void]:
    """Each form against each word of its window, and against two words that a hyphen or nothing parts."""
    model, records = sounds.of(script), words.records
    form, first = expand(windows["first_word"][forms["window"]], windows["end_word"][forms["window"]])
    is_usable = records["usable"][first]
    is_joined = (
        np.append(records["run_on"], False)[first + 1] | is_usable & np.append(records["hyphenated"], False)[first + 1]
    )
    form, last = np.append(form[is_usable], form[is_joined]), np.append(first[is_usable], first[is_joined] + 1)
    first = np.append(first[is_usable], first[is_joined])

    latins, latin_of = np.unique(first * 2 + last - first, return_inverse=True)
    numbers: dict[str, int] = {}
    native_of = np.array([numbers.setdefault(text, len(numbers)) for text in forms["text"]])
    pairs = np.column_stack([latin_of, native_of[form]])
    letters = _letters(words, latins // 2, latins // 2 + latins % 2)
    judged = model.judge(letters, model.encode(sound_symbols(list(numbers))), pairs, range(FOREIGN + 1))

    kept = np.flatnonzero((judged.sound > MIN_ODDS) & (last < windows["end_word"][forms["window"][form]]))
    parts, own = np.zeros(len(kept), PART), forms[form[kept]]
    parts["sound"] = parts["claims"] = NEVER
    parts["best"] = parts["sound"][:, FOREIGN] = parts["claims"][:, FOREIGN] = judged.sound[kept]
    parts["table_odds"], parts["form"] = judged.table_odds[kept], form[kept]
    parts["word"], parts["last_word"] = first[kept], last[kept]
    for field in ("window", "start", "end"):
        parts[field] = own[field]
    # Only the likeliest form of a stretch goes on, so that its case endings do not compete as names.
    merits = parts["best"] + parts["table_odds"] - own["doubt"]
    stretches = np.unique(parts[["window", "word", "last_word", "start", "end"]], return_inverse=True)[1]
    is_best = ranks_within(stretches, merits) == 0
    return np.asarray(parts[is_best][ranks_within(parts["window"][is_best], merits[is_best]) < MAX_PARTS])


def _letters(words: latin.Words, first: Integers, last: Integers) -> Names:
    starts, ends = (
        words.records["first_letter"][first],
        words.records["first_letter"][last] + words.records["length"][last],
    )
    return Names.of_words(Ragged(words.letters[expand(starts, ends)[1]], np.append(0, (ends - starts).cumsum())))
