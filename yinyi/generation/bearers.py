"""Who bears a foreign name: the language that it is read in, and whether it is a woman's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays, section
from yinyi.alignment.transducer import Transducer
from yinyi.generation.languages import ENGLISH, Language, languages
from yinyi.generation.pool import Ranking, reweighed
from yinyi.phonology.readings.name_statistics import STEPS_PER_NAT, letter_grams
from yinyi.phonology.weighted_table import Distributions, WeightedTable
from yinyi.text.folding import plain_letters

WOMAN, MAN, SURNAME = "woman", "man", "surname"

LETTER_ORDER = 3
LISTED_SHARE = 0.6
"""Of a language's words, how many its list has."""
BORROWED_SHARE, BORROWED_IN_ENGLISH = 0.04, 0.2
"""Of the words of a name, how many come from any other language: Jean Kowalski."""
UNLISTED_LANGUAGES = 15.0
"""Their share of names, beside the shares in `languages.tsv`."""
FOREIGN_ACCENT = 0.03
LEAST_CERTAINTY = 0.6
OWNERS_SHARE = 0.4
IRISH, IRISH_ODDS = "ga", 20.0
"""How much likelier in Irish than in English a word's letters must be, for it to be said as Irish."""
SEX_STRENGTH = 0.8
SURNAME_LEAN = -0.6
"""A surname avoids women's characters, unless it has a feminine form, which ends in a."""


class Speaker(NamedTuple):
    language: Language
    certainty: float
    is_stated: bool = False


@dataclass(frozen=True)
class LanguageGuesser:
    """Naive Bayes over the words of a name. The last of each row of languages stands for all that are not listed."""

    codes: Sequence[str]
    words: Distributions
    """P(word | language), by word."""
    letter_costs: NDArray[np.uint8]
    """[letter, letter, next letter, language]"""

    def probabilities(self, words: Sequence[str]) -> NDArray[np.float64]:
        """Of each language, given the words as written."""
        odds = self._priors
        for word in words:
            letters = plain_letters(word)
            chances = (1 - LISTED_SHARE) * self._by_letters(letters)
            for code, share in self.words.get(letters, {}).items():
                chances[self.codes.index(code)] += LISTED_SHARE * share
            if accented := {letter for letter in word.lower() if letter.isalpha() and not letter.isascii()}:
                chances[:-1] *= [1 if accented <= languages()[code].accented else FOREIGN_ACCENT for code in self.codes]
            odds = odds * ((1 - self._borrowed) * chances + self._borrowed * (chances @ self._priors) + 1e-200)
            odds /= odds.sum()
        return odds

    def speaker(self, words: Sequence[str]) -> Speaker | None:
        """The likeliest language, if it is clear. The plain letters of one word do not make it so."""
        if not words or (len(words) == 1 and words[0].isascii()):
            return None
        probabilities = self.probabilities(words)[:-1]
        best = int(probabilities.argmax())
        is_clear = probabilities[best] >= LEAST_CERTAINTY
        return Speaker(languages()[self.codes[best]], float(probabilities[best])) if is_clear else None

    def speaker_of(self, word: str, speaker: Speaker | None) -> Speaker | None:
        """Who says one word of a name. An Irish word keeps its sound in an English name: Siobhan Smith."""
        letters = word.lower() if word.isascii() else plain_letters(word)
        if (speaker and speaker.language.code != ENGLISH) or IRISH not in self.words.get(letters, ()):
            return speaker
        chances = self._by_letters(letters)
        is_irish = chances[self.codes.index(IRISH)] > IRISH_ODDS * chances[self.codes.index(ENGLISH)]
        return Speaker(languages()[IRISH], 1.0) if is_irish else speaker

    def belongs_elsewhere(self, word: str, code: str) -> bool:
        """Whether most bearers of a word speak another language than this: Roger is English, and Jean is French."""
        probabilities = self.probabilities([word])[:-1]
        return bool(probabilities.max() > OWNERS_SHARE and self.codes[int(probabilities.argmax())] != code)

    def _by_letters(self, letters: str) -> NDArray[np.float64]:
        grams = tuple(zip(*letter_grams(letters, LETTER_ORDER), strict=True))
        return np.asarray(np.exp(self.letter_costs[grams].sum(axis=0, dtype=np.float64) / -STEPS_PER_NAT))

    @cached_property
    def _borrowed(self) -> NDArray[np.float64]:
        return np.array([BORROWED_IN_ENGLISH if code == ENGLISH else BORROWED_SHARE for code in [*self.codes, ENGLISH]])

    @cached_property
    def _priors(self) -> NDArray[np.float64]:
        shares = np.array([*(languages()[code].share for code in self.codes), UNLISTED_LANGUAGES])
        return np.asarray(shares / shares.sum())


class Bearers:
    """The part of a speller that knows languages and sexes. It unpacks its arrays as they are needed."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._transducers: dict[str, Transducer | None] = {}

    @cached_property
    def guesser(self) -> LanguageGuesser:
        words = WeightedTable(section("words", self.arrays))
        return LanguageGuesser(self.arrays["codes"].tolist(), words, self.arrays["letter costs"])

    def transducer(self, code: str) -> Transducer | None:
        """How the mainland spells the words of a language, where there were enough to learn from."""
        if code not in self._transducers:
            packed = section(f"transducer/{code}", self.arrays)
            self._transducers[code] = Transducer.from_arrays(packed) if packed else None
        return self._transducers[code]

    def is_given_name(self, word: str) -> bool:
        """Whether a word that stands alone is more often a given name than a surname."""
        return self._roles.get(plain_letters(word), {SURNAME: 1.0}).get(SURNAME, 0) < 0.5

    def for_sex(self, key: str, ranking: Ranking, is_given_name: bool | None) -> Ranking:
        """A word's spellings, weighed by the characters that women's or men's names take: 玛丽 and not 马里.

        `is_given_name` is None for a word that stands alone.
        """
        if is_given_name is False and not key.endswith("a"):
            lean = SURNAME_LEAN
        elif key in self._roles:
            shares = {role: p for role, p in self._roles[key].items() if not (is_given_name and role == SURNAME)}
            lean = (shares.get(WOMAN, 0) - shares.get(MAN, 0)) / sum(shares.values())
        else:
            return ranking
        odds, power = self._character_odds[WOMAN if lean > 0 else MAN], SEX_STRENGTH * abs(lean)
        return reweighed(ranking, ((text, p * math.prod(odds.get(c, 1) for c in text) ** power) for text, p in ranking))

    @cached_property
    def _roles(self) -> WeightedTable:
        """For each given name, its shares as a woman's, as a man's and as a surname."""
        return WeightedTable(section("roles", self.arrays))

    @cached_property
    def _character_odds(self) -> Mapping[str, Mapping[str, float]]:
        """How much more often a character spells its letters in the names of each sex than in all names."""
        parts = {sex: section(sex, self.arrays) for sex in (WOMAN, MAN)}
        return {
            sex: dict(zip(part["characters"].tolist(), part["odds"].tolist(), strict=True))
            for sex, part in parts.items()
        }
