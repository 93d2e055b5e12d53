"""Build the English letter-to-sound model from CMUdict: `python -m yinyi.training.letter_to_sound`."""

import zlib
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from yinyi.alignment.em import learn_units
from yinyi.alignment.transducer import Transducer
from yinyi.phonology.english.letter_to_sound import MODEL, LetterToSound, Phonemes
from yinyi.text.folding import plain_letters

# One letter at a time: silent, one phoneme, or two (the x of "box").
SHAPES = ((1, 0), (1, 1), (1, 2))
SHAPE_WEIGHTS = (1.0, 1.0, 0.1)
ORDER, SINGLETONS_UP_TO = 7, 5


def read_cmudict() -> dict[str, Phonemes]:
    """The first pronunciation of each word. Only the package's data file is read: its code is under the GPL."""
    text = Path(str(distribution("cmudict").locate_file("cmudict/data/cmudict.dict"))).read_text(encoding="utf-8")
    entries: dict[str, Phonemes] = {}
    for line in text.splitlines():
        word, *phonemes = line.partition("#")[0].split()
        letters = plain_letters(word)
        # "Well" outranks "we'll", and "o'brien" stands in where the plain word is missing.
        if word == letters or (word.replace("'", "") == letters and letters not in entries):
            entries[letters] = tuple(phoneme.rstrip("012") for phoneme in phonemes)
    return entries


def fit_letter_to_sound(entries: Mapping[str, Phonemes]) -> LetterToSound:
    cuts = learn_units(list(entries), list(entries.values()), SHAPES, shape_weights=SHAPE_WEIGHTS).cuts
    return LetterToSound.build(entries, Transducer.fit(cuts, ORDER, SINGLETONS_UP_TO))


def held_out_accuracy(entries: Mapping[str, Phonemes]) -> float:
    """The share of a twentieth of the words that a model of the others gets wholly right."""
    held_out = [word for word in entries if zlib.crc32(word.encode()) % 20 == 0]
    model = fit_letter_to_sound({word: entries[word] for word in sorted(entries.keys() - held_out)})
    return sum(entries[word] == guess for word, guess in zip(held_out, model.guess(held_out), strict=True)) / len(
        held_out
    )


if __name__ == "__main__":
    cmudict = read_cmudict()
    fit_letter_to_sound(cmudict).save(MODEL)
    print(f"{len(cmudict)} words; unseen words wholly right: {held_out_accuracy(cmudict):.3f}")
