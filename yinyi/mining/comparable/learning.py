"""Learning a language's odds table from pairs, which may be noisy, or making one from no pairs at all.

Each symbol has a *sound*: a Han character shares its syllable with others, and any other symbol is its own. A sound's
spellings are its counts, smoothed toward the seed. A *refinement* (the very character, or the symbol with the one
after it) has counts of its own, smoothed toward its sound's.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.em import learn_units
from yinyi.alignment.symbols import Run
from yinyi.alignment.unit_table import SoundSystem, UnitTable
from yinyi.confusion_matrices.seed import Spellings, reading_spellings, seed_spellings
from yinyi.mining.comparable.letter_model import LETTERS, letter_model
from yinyi.mining.comparable.odds_table import WORD_END, OddsTable
from yinyi.phonology.pronouncers import reading_phones
from yinyi.phonology.sound_symbols import symbol_readings
from yinyi.text.scripts import HAN, script_of_letter

ROMANISED_ORIGINS = {"zh": {"mandarin": -2.0, "cantonese": -6.0, "japanese": -6.0}, "ja": {"japanese": -3.0}}
"""The readings under which a Han name may have been romanised, with their prior log-odds."""

_LONGEST_RUN = 5
_UNSEEDED = 3e-4
"""The starting weight of a letter that the seed does not foresee, so that the EM can still find it."""
_SEED_WEIGHT = 6.0
_BACKOFF_PER_SPELLING = 2.0
_LEAST_FOR_CONTEXT = 12
_RAREST_UNIT = 1e-4
_SKIP_RATE = 0.01


@dataclass
class UnitCounts:
    by_sound: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_refinement: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    skipped: Counter[str] = field(default_factory=Counter)


def count_units(
    letters: Sequence[str], natives: Sequence[str], language: str, *, noisy: bool = True, iterations: int = 6
) -> tuple[UnitCounts, NDArray[np.float64]]:
    """Align pairs by EM. Also gives how likely each pair is to be a true one."""
    sound_of = {symbol: next(iter(_sounds(symbol, language))) for symbol in set("".join(natives))}
    seeds = {sound: _seed(sound, language) for sound in sound_of.values()}

    def seed(run: Run, sound: Run) -> float:
        return seeds[sound[0]].get("".join(run), 0.0) + _UNSEEDED * 0.1 ** len(run) if sound else 1.0

    syllabic = sum(map(len, letters)) > 1.3 * sum(map(len, natives))
    shapes = [(size, 1) for size in range(_LONGEST_RUN + syllabic)]
    learnt = learn_units(
        letters,
        [[sound_of[symbol] for symbol in native] for native in natives],
        [*shapes, (1, 0)],
        seed=seed,
        shape_weights=[1.0] * len(shapes) + [_SKIP_RATE],
        noise=letter_model().log_likelihoods(letters) + 2.0 if noisy else None,
        normalise="by target",
        iterations=iterations,
    )
    counts = UnitCounts()
    for native, cut, weight in zip(natives, learnt.cuts, learnt.posteriors.tolist(), strict=True):
        if weight < 0.5:
            continue
        refinements = map(_refinement, native, native[1:] + WORD_END)
        for run, sound in cut:
            if sound:
                counts.by_sound[sound[0]]["".join(run)] += 1
                counts.by_refinement[next(refinements)]["".join(run)] += 1
            else:
                counts.skipped[run[0]] += 1
    return counts, learnt.posteriors


def build_table(counts: UnitCounts, symbols: Iterable[str], language: str) -> OddsTable:
    """The table for these symbols. Those that have no counts are spelt as the seed says."""
    symbols = sorted(symbols)
    han = [symbol for symbol in symbols if _is_han(symbol)]
    # Japanese writes foreign names in kana, so its kanji need only their romanisation.
    sounds = {symbol: _sounds(symbol, language) for symbol in symbols if language != "ja" or not _is_han(symbol)}
    spellings = {
        sound: _smoothed(counts.by_sound.get(sound, Counter()), _seed(sound, language), _SEED_WEIGHT)
        for sound in sorted({sound for shares in sounds.values() for sound in shares})
    }
    units = {sound: _as_odds(runs) for sound, runs in spellings.items()}
    readings = {symbol: {sound: math.log(share) for sound, share in of.items()} for symbol, of in sounds.items()}
    likeliest = {symbol: spellings[next(iter(shares))] for symbol, shares in sounds.items()}
    for refinement, seen in sorted(counts.by_refinement.items()):
        symbol = refinement[0]
        if symbol in sounds and (_is_han(symbol) or seen.total() >= _LEAST_FOR_CONTEXT):
            weight = _BACKOFF_PER_SPELLING * len(seen)
            own = _smoothed(seen, spellings[next(iter(sounds[symbol]))], weight)
            units[f"={refinement}"] = _as_odds({run: own[run] for run in seen})
            backoff = weight / (weight + seen.total())
            shared = {sound: math.log(share * backoff) for sound, share in sounds[symbol].items()}
            readings[refinement] = {f"={refinement}": 0.0, **shared}
            likeliest[refinement] = own
    romanised = ROMANISED_ORIGINS.get(language, {}) if han else {}
    systems = [SoundSystem(units, readings, _skips(counts)), *(_romanised(origin, han) for origin in romanised)]
    return OddsTable(
        UnitTable.build(systems, source=LETTERS),
        ("foreign", *romanised),
        (0.0, *romanised.values()),
        {symbol: max(likeliest[symbol], key=likeliest[symbol].__getitem__) for symbol in sounds},
    )


def _is_han(symbol: str) -> bool:
    return script_of_letter(symbol) == HAN


def _sounds(symbol: str, language: str) -> Mapping[str, float]:
    return symbol_readings(symbol, language) if _is_han(symbol) else {f"/{symbol}": 1.0}


def _seed(sound: str, language: str) -> Spellings:
    if sound.startswith("/"):
        return seed_spellings(sound[1:], language)
    return reading_spellings(sound, reading_phones(sound, mandarin=language != "ja"))


def _refinement(symbol: str, following: str) -> str:
    return symbol if _is_han(symbol) else symbol + following


def _smoothed(seen: Counter[str], prior: Spellings, weight: float) -> dict[str, float]:
    total = seen.total() + weight
    return {run: (seen[run] + weight * prior.get(run, 0.0)) / total for run in sorted({*seen, *prior})}


def _as_odds(spellings: Spellings) -> dict[str, float]:
    chance = letter_model().chance
    kept = {run: share for run, share in spellings.items() if share >= _RAREST_UNIT}
    # Any symbol may stand for nothing, at a price, so that one odd symbol does not void a long match.
    return {run: math.log(share) - chance(run) for run, share in ({"": _RAREST_UNIT} | kept).items()}


def _skips(counts: UnitCounts) -> dict[str, float]:
    steps = sum(seen.total() for seen in counts.by_sound.values()) + 2000
    priors = {letter: 12.0 if letter in "aeiou" else 3.0 if letter in "hrwy" else 0.3 for letter in LETTERS.symbols[1:]}
    chance = letter_model().chance
    return {
        letter: min(math.log((counts.skipped[letter] + prior) / steps) - chance(letter), -2.0)
        for letter, prior in priors.items()
    }


def _romanised(origin: str, characters: Iterable[str]) -> SoundSystem:
    from yinyi.phonology.spellings import spellings

    known, chance = spellings(origin), letter_model().chance
    return SoundSystem(
        {
            character: {run: round(math.log(share) - chance(run), 1) for run, share in runs.items() if share >= 0.02}
            for character in characters
            if (runs := known.get(character))
        }
    )
