"""What is known about how one language writes names: the one model of sound, for every script, and its file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.batch import FLOOR, best_spans
from yinyi.alignment.kernel import spelling_trie
from yinyi.alignment.model_file import Arrays, load_model, nested, save_model, section
from yinyi.alignment.ranges import Floats, Integers, owners_of, sums_by
from yinyi.alignment.symbols import UNKNOWN, Alphabet, Ragged, code_points, offsets_of
from yinyi.alignment.unit_table import UnitTable
from yinyi.confusion_matrices.character_kinds import character_table
from yinyi.confusion_matrices.foreign import foreign_system
from yinyi.confusion_matrices.letter_odds import LETTERS, LetterOdds, name_likeness, usual_letter_odds
from yinyi.confusion_matrices.perceptron import Perceptron
from yinyi.confusion_matrices.rescoring import FOREIGN, SYLLABLE, Scorer, usual_weights
from yinyi.confusion_matrices.romanised import romanised_table
from yinyi.confusion_matrices.syllabaries import CANTONESE, MANDARIN, WORD_END, Syllabary, UnitCounts, grouped
from yinyi.confusion_matrices.version_1 import from_aligner_1
from yinyi.confusion_matrices.whole_pairs import Judged, Names, judge_whole
from yinyi.errors import InputError
from yinyi.phonology.spellings import ROMANISED_ORIGINS
from yinyi.text.scripts import HAN, KANA

KIND, VERSION = "aligner", 2
SOUND_SYSTEMS = ("foreign", *ROMANISED_ORIGINS)
"""Those of Chinese, which has them all."""
ORIGIN_OF = tuple("foreign" if system == "vietnamese" else system for system in SOUND_SYSTEMS)
"""The origin that is reported for each."""
ORDINARY_SHARE = 0.015
"""How many of the characters in foreign names are drawn like those of ordinary text."""

_SYSTEMS = {HAN: SOUND_SYSTEMS, KANA: ("foreign", "japanese")}
_PRIORS = {HAN: {"mandarin": -2.0, "cantonese": -6.0, "japanese": -6.0}, KANA: {"japanese": -3.0}}
"""The romanised systems that `table_odds` tries, with their log-odds against the foreign one."""
_HAN_FLOOR, _FLOOR = -4.0, -9.0
_CODE_BITS = 21


@dataclass(frozen=True)
class SoundModel:
    language: str
    script: str
    foreign: UnitTable
    """A target symbol is one native symbol or, where the data allowed, that symbol and the next (or `WORD_END`)."""
    counts: Arrays
    """What `foreign` was estimated from, kept so that more pairs can be added. See `counted`."""
    syllables: NDArray[np.void]
    letter_odds: LetterOdds
    weights: NDArray[np.float32]
    """Of the features of `rescoring`."""
    perceptron: Perceptron | None = None

    @classmethod
    def estimate(cls, language: str, script: str, symbols: Iterable[str], **counts: UnitCounts) -> Self:
        """A model of these symbols. With no counts it knows only what the universal pronouncer does.

        `foreign` counts the units of names. Chinese also has those of the names that Hong Kong gave, as `cantonese`,
        and its characters in ordinary `text`.
        """
        foreign, likeness = counts.get("foreign", Counter()), dict.fromkeys(sorted(symbols), 0.0)
        heard = {Syllabary(language): foreign}
        if "text" in counts:
            heard = {MANDARIN: foreign, CANTONESE: counts["cantonese"]}
            likeness = name_likeness(_by_symbol(foreign), _by_symbol(counts["text"]), likeness, ORDINARY_SHARE)
        table = UnitTable.build([foreign_system(heard, likeness)], LETTERS)
        packed = {key: array for name, units in counts.items() for key, array in nested(name, _packed(units)).items()}
        syllables = _syllables(table.target, is_chinese="text" in counts)
        return cls(language, script, table, packed, syllables, usual_letter_odds(), usual_weights())

    def with_counts(self, **counts: UnitCounts) -> Self:
        """The same model, with its table estimated from these counts in place of its own of the same names."""
        own = {name: self.counted(name) for name in {key.partition("/")[0] for key in self.counts}}
        symbols = [symbol for symbol in self.foreign.target.symbols if len(symbol) == 1]
        new = self.estimate(self.language, self.script, symbols, **own | counts)
        return replace(new, letter_odds=self.letter_odds, weights=self.weights, perceptron=self.perceptron)

    def counted(self, name: str = "foreign") -> UnitCounts:
        if not (arrays := section(name, self.counts)):
            return Counter()
        units = zip(arrays["keys"].tolist(), arrays["runs"].astype(str).tolist(), strict=True)
        return Counter(dict(zip(units, arrays["counts"].tolist(), strict=True)))

    @cached_property
    def name_shares(self) -> dict[str, float]:
        """The share of each symbol in foreign names. Empty when no names were seen."""
        counts = _by_symbol(self.counted())
        total = counts.total()
        return {symbol: count / total for symbol, count in counts.most_common()}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest spelling of each symbol that was seen."""
        seen = grouped((key[0], run, count) for (key, run), count in self.counted().items() if key)
        return {symbol: max(runs, key=runs.__getitem__) for symbol, runs in seen.items()}

    @property
    def systems(self) -> tuple[str, ...]:
        return _SYSTEMS.get(self.script, SOUND_SYSTEMS[:1])

    @cached_property
    def table(self) -> UnitTable:
        """The table of all the `systems`."""
        table = self.foreign.joined([romanised_table(origin) for origin in self.systems[1:]])
        if self.script != HAN:
            # Letters of an alphabet are often silent, so a word may open with any.
            table.tries.openers[:, FOREIGN] = -1
        return table

    @cached_property
    def scorer(self) -> Scorer:
        floor = _HAN_FLOOR if self.script == HAN else _FLOOR
        return Scorer(self.table.tries, self.syllables, self.letter_odds, self.weights, floor)

    @cached_property
    def romanised_runs(self) -> NDArray[np.int32]:
        """Most words are no romanisation of anything, and this trie tells so at once."""
        return spelling_trie(self.table.tries, range(FOREIGN + 1, len(self.systems)))

    @cached_property
    def characters(self) -> NDArray[np.void]:
        """The table that reads raw text for a model of Han."""
        return character_table(self.foreign.target)

    def encode(self, words: Sequence[str]) -> Ragged:
        """Words, as `sound_symbols` gives them, in the table's target alphabet."""
        codes = code_points(WORD_END.join([*words, ""])).astype(np.int64)
        inside = np.flatnonzero(codes != ord(WORD_END))
        alone = codes[inside] << _CODE_BITS
        in_context = self._numbers(alone | codes[inside + 1])
        symbols = np.where(in_context == UNKNOWN, self._numbers(alone), in_context)
        return Ragged(symbols, offsets_of(map(len, words)))

    def judge(self, latins: Names, natives: Ragged, pairs: Integers, systems: range | None = None) -> Judged:
        """The rescored log-odds of each pair of indices, under the best of the `systems`."""
        return judge_whole(self.scorer, latins, natives, pairs, systems or range(len(self.systems)))

    def table_odds(
        self, letters: Ragged, natives: Ragged, pairs: Integers, floor: float = FLOOR
    ) -> tuple[NDArray[np.float32], Integers]:
        """How much likelier each native side makes its letters than their frequencies do, and under which system."""
        chances = _sums(letters, usual_letter_odds(1)[0, 0])[pairs[:, 0]]
        best, systems = np.full(len(pairs), floor, np.float32), np.zeros(len(pairs), np.int64)
        initials, firsts = (1 << _firsts(letters))[pairs[:, 0]], _firsts(natives)[pairs[:, 1]]
        for name, prior in {"foreign": 0.0, **_PRIORS.get(self.script, {})}.items():
            system, rows = self.systems.index(name), np.arange(len(pairs))
            if system != FOREIGN:
                # A romanisation skips no letter, so the first letter rules out most pairs before they reach the kernel.
                rows = np.flatnonzero(self.table.tries.openers[:, system].take(firsts) & initials)
            odds = best_spans(self.table, letters, natives, pairs[rows], system=system, floor=floor).odds
            odds += prior - chances[rows] - self.likeness(natives, system)[pairs[rows, 1]]
            better = odds > best[rows]
            best[rows[better]], systems[rows[better]] = odds[better], system
        return best, systems

    def likeness(self, natives: Ragged, system: int) -> Floats:
        """How much likelier each word's symbols are in a name of this system than in ordinary text, as a log."""
        return _sums(natives, self._likeness[system])

    def to_arrays(self) -> Arrays:
        return {
            "language": np.array(self.language),
            "script": np.array(self.script),
            **nested("foreign", self.foreign.to_arrays()),
            **nested("counts", self.counts),
            "syllables": self.syllables,
            "letter_odds": self.letter_odds.astype(np.float16),
            "weights": np.round(self.weights * 256).astype(np.int16),
            **nested("perceptron", self.perceptron.to_arrays() if self.perceptron else {}),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        perceptron = section("perceptron", arrays)
        return cls(
            str(arrays["language"]),
            str(arrays["script"]),
            UnitTable.from_arrays(section("foreign", arrays)),
            section("counts", arrays),
            arrays["syllables"],
            arrays["letter_odds"].astype(np.float32),
            np.divide(arrays["weights"], 256, dtype=np.float32),
            Perceptron.from_arrays(perceptron) if perceptron else None,
        )

    def save(self, path: Path) -> None:
        save_model(path, KIND, VERSION, self.to_arrays())

    @classmethod
    def load(cls, path: Path, script: str | None = None) -> Self:
        """The model in a file of `yinyi train aligner`, which must be of the `script`, if one is given."""
        arrays = load_model(path, KIND, VERSION)
        try:
            model = cls.from_arrays(from_aligner_1(arrays) if "name_shares" in arrays else arrays)
        except (KeyError, ValueError) as error:
            raise InputError(f"{path}: a damaged aligner model") from error
        if script and model.script != script:
            raise InputError(f"{path}: a model of the {model.script.title()} script, and the text is {script.title()}")
        return model

    @cached_property
    def _likeness(self) -> NDArray[Any]:
        """[system, symbol]: the part of the odds that is the symbol's own, and says nothing of the letters."""
        _, readings, first_reading, _, _ = self.table.tries
        totals = np.append(0, np.exp(readings["odds"], dtype=np.float64).cumsum())
        return np.asarray(np.log(np.diff(totals[first_reading]).clip(min=1e-9)))

    def _numbers(self, wanted: Integers) -> NDArray[np.int32]:
        keys, numbers = self._sorted_keys
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        return np.where(keys[places] == wanted, numbers[places], np.int32(UNKNOWN))

    @cached_property
    def _sorted_keys(self) -> tuple[Integers, NDArray[np.int32]]:
        codes = _codes(self.foreign.target).astype(np.int64)
        keys = codes[:, 0] << _CODE_BITS | codes[:, 1]
        order = keys.argsort()
        return keys[order], order.astype(np.int32)


def _by_symbol(counts: UnitCounts) -> Counter[str]:
    totals: Counter[str] = Counter()
    for (key, _), count in counts.items():
        if key:
            totals[key[0]] += count
    return totals


def _packed(counts: UnitCounts) -> Arrays:
    units = sorted(counts)
    return {
        "keys": np.array([key for key, _ in units], "U2"),
        "runs": np.array([run for _, run in units], bytes),
        "counts": np.array([counts[unit] for unit in units], np.int32),
    }


def _codes(alphabet: Alphabet) -> NDArray[np.int32]:
    """[symbol, 2]: its code point, and that of its context or 0."""
    return np.array(alphabet.symbols, "U2").view(np.int32).reshape(-1, 2)


def _syllables(alphabet: Alphabet, *, is_chinese: bool) -> NDArray[np.void]:
    """A Chinese character shares its syllable, initial and final. A symbol in context shares its symbol."""

    def number(pinyin: str) -> int:
        return int(pinyin, 36) % (1 << 31) if pinyin.isascii() and pinyin.isalpha() else 0

    if not is_chinese:
        return np.array([(own + 7919 * after, own, own, own) for own, after in _codes(alphabet).tolist()], SYLLABLE)
    readings = [(ord(character), MANDARIN.likeliest(character)) for character in alphabet.symbols[1:]]
    rows = [(point, *map(number, (pinyin, *MANDARIN.split(pinyin)))) for point, pinyin in readings]
    return np.array([(0, 0, 0, 0), *rows], SYLLABLE)


def _sums(words: Ragged, values: NDArray[Any]) -> Floats:
    """For each word, the sum of its symbols' values."""
    return sums_by(owners_of(words.offsets), values[words.symbols], len(words.offsets) - 1)


def _firsts(words: Ragged) -> Integers:
    return np.append(words.symbols, UNKNOWN).astype(np.int64)[words.offsets[:-1]]
