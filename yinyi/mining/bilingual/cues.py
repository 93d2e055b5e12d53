"""The cues that sentences share with their translations: numbers, names and the words that a table translates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from yinyi.alignment.ranges import Integers, expand, ranks_within
from yinyi.alignment.symbols import offsets_of
from yinyi.mining.bilingual.latin_names import word_key
from yinyi.mining.bilingual.links import established_forms, sound_odds, translations_of
from yinyi.mining.bilingual.native_sides import letter_class
from yinyi.mining.comparable.extractors import UNSPACED
from yinyi.mining.comparable.morphology import common_words
from yinyi.mining.miner import Miner
from yinyi.text.characters import LATIN_RANGES
from yinyi.text.english import ordinary_words
from yinyi.text.folding import fold_script
from yinyi.text.scripts import HAN, KANA

Dictionary = Mapping[str, Iterable[str]]
"""For a Latin word, the units of native text that show it."""

_WORD = re.compile(rf"[{LATIN_RANGES}]+(?:(?:-|['’](?!s\b))[{LATIN_RANGES}]+)*|[0-9]+|[?!]")
_STEM = 5
_MOST_NAMES, _MOST_SOUNDS = 150, 60_000
_LEAST_TOGETHER, _LEAST_DICE = 3, 0.2
_MOST_LEARNT_BEADS, _LONGEST_LEARNT = 4000, 6000


class Vocabularies:
    """The words of each Latin sentence and the units of each native one: pairs of characters, or stems."""

    def __init__(self, latins: Sequence[str], natives: Sequence[str], script: str, language: str) -> None:
        self.language, self._is_spaced = language, script not in (HAN, KANA, *UNSPACED)
        self._size = 2 if script in (HAN, KANA, "HANGUL") else 3 if script in UNSPACED else _STEM
        self._run = re.compile(f"[{letter_class(script)}]+")
        self._natives = [fold_script(text.replace("？", "?").replace("！", "!")) for text in natives]
        written, common = [_WORD.findall(text) for text in latins], set(common_words())
        self._written = Counter(word for words in written for word in words)
        keys = {word: word_key(word) for word in self._written}
        self.words = [set(map(keys.__getitem__, words)) - common for words in written]
        self.units = [self._units(text) for text in self._natives]

    def _units(self, text: str) -> set[str]:
        runs, size = self._run.findall(text), self._size
        if self._is_spaced:
            units = {run[:size].lower() for run in runs}
        else:
            units = {run[at : at + size] for run in runs for at in range(len(run) - size + 1)}.union(*runs)
        return units | set(map(word_key, _WORD.findall(text)))

    def _unit(self, form: str) -> str:
        return form[: self._size].lower()

    def given(self, miner: Miner) -> Dictionary:
        """What is known before any sentence is aligned."""
        found = {word: {word} for words in self.words for word in words}
        if self.language == "zh":
            for word, units in found.items():
                units.update(self._unit(native) for native, share in translations_of(word).items() if share > 0.5)
        listed = ordinary_words()
        names = [word for word, _ in self._written.most_common() if word[0].isupper() and word.lower() not in listed]
        names = [name for name in names if word_key(name) in found][:_MOST_NAMES]
        for name in names:
            found[word_key(name)].update(self._unit(form) for form in established_forms(name, self.language))
        forms = self._likely_names(_MOST_SOUNDS // max(len(names), 20))
        odds = sound_odds(miner, [name for name in names for _ in forms], forms * len(names))
        for at in np.flatnonzero(np.array(odds) > 2).tolist():
            found[word_key(names[at // len(forms)])].add(self._unit(forms[at % len(forms)]))
        return found

    def _likely_names(self, most: int) -> list[str]:
        runs = Counter(self._run.findall("\n".join(self._natives)))
        if self._is_spaced or self.language == "ja":
            return [run for run, _ in runs.most_common() if len(run) > 1 and not run.islower()][:most]
        sizes = (2, 3) if self.language == "zh" else (4, 5, 6)
        parts = Counter(run[at : at + size] for run in runs for size in sizes for at in range(len(run) - size + 1))
        return [part for part, count in parts.most_common(most) if count > 2]

    def learnt(self, beads: Sequence[Sequence[int]]) -> Dictionary:
        """For each word, the unit that stands with it most faithfully in these beads."""
        sides = [
            (set().union(*self.words[first:last]), set().union(*self.units[start:end]))
            for first, last, start, end in beads[:: len(beads) // _MOST_LEARNT_BEADS + 1]
        ]
        sides = [(words, units) for words, units in sides if len(words) * len(units) <= _LONGEST_LEARNT]
        (words, word_ids, word_offsets), (units, unit_ids, unit_offsets) = (
            _numbered([side[which] for side in sides]) for which in (0, 1)
        )
        if not (words and units):
            return {}
        bead = np.arange(len(sides)).repeat(np.diff(word_offsets))
        owners, others = expand(unit_offsets[bead], unit_offsets[bead + 1])
        pairs, together = np.unique(word_ids[owners] * len(units) + unit_ids[others], return_counts=True)
        word, unit = np.divmod(pairs[together >= _LEAST_TOGETHER], len(units))
        together = together[together >= _LEAST_TOGETHER]
        dice = 2 * (together - 1) / (np.bincount(word_ids)[word] + np.bincount(unit_ids)[unit])
        found = defaultdict(list)
        for at in np.flatnonzero((dice >= _LEAST_DICE) & (ranks_within(word, dice) == 0)).tolist():
            found[words[word[at]]].append(units[unit[at]])
        return found

    def cues(self, dictionary: Dictionary) -> tuple[list[set[int]], list[set[int]]]:
        """Of each Latin and each native sentence. A word is a cue only if the native text shows it somewhere."""
        present = set[str]().union(*self.units)
        numbers: dict[str, int] = {}
        shown = defaultdict(list)
        for word in sorted(dictionary):
            for unit in present.intersection(dictionary[word]):
                shown[unit].append(numbers.setdefault(word, len(numbers)))
        return (
            [{numbers[word] for word in words if word in numbers} for words in self.words],
            [{cue for unit in units & shown.keys() for cue in shown[unit]} for units in self.units],
        )


def _numbered(groups: Sequence[set[str]]) -> tuple[list[str], Integers, Integers]:
    """The items that recur, the numbers of those in each group, and where each group's start."""
    counts = Counter(item for group in groups for item in group)
    items = sorted(item for item, count in counts.items() if count >= _LEAST_TOGETHER)
    numbers = dict(zip(items, range(len(items)), strict=True))
    kept = [[numbers[item] for item in group if item in numbers] for group in groups]
    return items, np.array([number for group in kept for number in group], np.int64), offsets_of(map(len, kept))
