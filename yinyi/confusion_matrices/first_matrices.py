"""The first matrices, which need no pairs: rules for phonemes, widened by what a speech recogniser confuses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from yinyi.alignment.em import learn_units
from yinyi.alignment.symbols import Run
from yinyi.confusion_matrices.phonetic import PhoneticMatrices
from yinyi.confusion_matrices.sound_matrix import UNRENDERED, Counts, SoundMatrix, summed
from yinyi.confusion_matrices.sound_slots import NO_VOWEL, halves, pinyin, slots
from yinyi.confusion_matrices.syllabaries import grouped
from yinyi.phonology.english.syllabification import VOWELS, syllabify
from yinyi.phonology.romanisation.schemes import syllables
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.facts import fact_rows, weighted

ROW_COUNT = 10.0
"""As how many observations a row of the first matrices counts, once pairs are added."""
MISHEARD = 0.25
"""The most that a row takes from the sounds that it is confused with."""
_FEW_ERRORS = 2
_OFTEN_UNRENDERED = {NO_VOWEL: 0.1, "R": 0.05, "T": 0.02, "D": 0.02, "L": 0.02, "K": 0.01, "HH": 0.01}
"""The share of each that goes unrendered."""


def first_matrices(recognised: Sequence[tuple[str, str]], words: Iterable[Sequence[str]]) -> PhoneticMatrices:
    """`recognised` holds what was said and what the recogniser wrote; `words` are English ones, as phonemes."""
    chance = slot_chances(words)
    by_phoneme = phoneme_rules()
    by_syllable = {syllable: _joined(*map(by_phoneme.__getitem__, halves(syllable))) for syllable in syllables()}
    errors = misheard_syllables(recognised)
    half_errors = grouped(
        (said, heard, count)
        for syllable, row in errors.items()
        for other, count in row.items()
        for said, heard in zip(halves(syllable), halves(other), strict=True)
        if said != heard
    )
    phoneme, syllable = (
        SoundMatrix.build(_with_skips(_widened(rules, confusions), chance), chance)
        for rules, confusions in ((by_phoneme, half_errors), (by_syllable, errors))
    )
    return PhoneticMatrices(phoneme, syllable, chance)


def phoneme_rules() -> Counts:
    rows = fact_rows("phoneme_rules", Path(__file__).with_name("data"))
    return {
        sound: {tuple(filter(None, run.split("+"))): share for run, share in weighted(cell).items()}
        for sound, cell in rows
    }


def misheard_syllables(recognised: Sequence[tuple[str, str]]) -> Distributions:
    """How often each syllable was taken for each other one. A homophone is no error."""
    spoken = [(pinyin(said), pinyin(heard)) for said, heard in recognised]
    learnt = learn_units(
        [heard for _, heard in spoken],
        [said for said, _ in spoken],
        [(1, 1), (1, 0), (0, 1)],
        seed=lambda heard, said: 1.0 if heard == said else 1e-3,
        iterations=3,
    )
    steps = Counter(step for cut in learnt.cuts for step in cut)
    return grouped(
        (said[0], heard[0], count) for (heard, said), count in steps.items() if heard and said and heard != said
    )


def slot_chances(words: Iterable[Sequence[str]]) -> dict[str, float]:
    """Every syllable has one onset slot and one vowel slot, so each count is taken over the number of syllables."""
    counts = Counter(slot for phonemes in words for slot in slots(syllabify(phonemes)))
    total = sum(counts[vowel] for vowel in (*VOWELS, NO_VOWEL))
    return {slot: count / total for slot, count in sorted(counts.items())}


def _joined(initial: Mapping[Run, float], final: Mapping[Run, float]) -> dict[Run, float]:
    runs: dict[Run, float] = defaultdict(float)
    for onset, onset_share in initial.items():
        for rime, rime_share in final.items():
            runs[onset + rime] += onset_share * rime_share
    return runs


def _widened(rules: Counts, errors: Distributions) -> Counts:
    parts = []
    for sound, own in rules.items():
        others = errors.get(sound, {})
        share_of_one = MISHEARD / (sum(others.values()) + _FEW_ERRORS)
        parts.append(({sound: own}, ROW_COUNT * (1 - share_of_one * sum(others.values()))))
        parts += [({sound: rules[other]}, ROW_COUNT * share_of_one * count) for other, count in others.items()]
    return summed(parts)


def _with_skips(counts: Counts, chance: Mapping[str, float]) -> Counts:
    total = ROW_COUNT * len(counts)
    return {**counts, UNRENDERED: {(slot,): total * share * chance[slot] for slot, share in _OFTEN_UNRENDERED.items()}}
