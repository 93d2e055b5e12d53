"""Keys that sort a name next to its transliteration: the classes of its consonants, as in Soundex."""

import re
from collections.abc import Sequence

import numpy as np

from yinyi.alignment.ranges import Floats, Integers
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.mining.comparable.corpus import Corpus
from yinyi.mining.comparable.search import LEFT_OUT, SortKey
from yinyi.phonology.sound_symbols import romanise

_RESPELLINGS = (
    ("ph", "f"),
    ("kh", "h"),
    ("[sct]h|zh|c(?=[eiy])|^x", "s"),
    ("x", "ks"),
    ("ng", "n"),
    ("r(?![aeiouy])", ""),
)
_CLASSES = str.maketrans("bpfvdtcgkqjszmnlr", "PPPPTTKKKKSSSMNLL")
_VOWELS = str.maketrans("aeiyouw", "aeeeooo", "h")
_KEY_LENGTH = 12
_REACH, _EXACT_REACH = 30, 8
_LEAST_PROMISE = -0.5


def sound_keys(corpus: Corpus, model: SoundModel, favour: Floats) -> list[SortKey]:
    """Forward, backward, and by the firmest consonants alone, so that one odd sound does not hide a name.

    `favour` says how much each form looks like a foreign name. Most Han forms are ordinary words, and are left out.
    """
    promising = np.flatnonzero(favour + np.log(corpus.native.counts) / 2 > _LEAST_PROMISE)
    symbols = "\n".join(corpus.symbols[form] for form in promising.tolist())
    spelt = {ord(symbol): model.spellings.get(symbol, romanise(symbol)) for symbol in set(symbols) - {"\n"}}
    text = "\n".join([*corpus.letters, re.sub("[^a-z\n]", "", symbols.translate(spelt))])
    for letters, sound in _RESPELLINGS:
        text = re.sub(letters, sound, text, flags=re.MULTILINE)
    text = re.sub(r"(.)\1+", r"\1", text.translate(_CLASSES).translate(_VOWELS))
    consonants, vowels = _without(text, "aeo"), _without(text, "PTKSMNL")
    firm, sounds = _without(text, "aeoNL"), text.split("\n")
    keys = [
        list(map("{} {}".format, consonants, vowels)),
        list(map("{} {}".format, firm, sounds)),
        [f"{first[::-1]} {second[::-1]}" for first, second in zip(firm, sounds, strict=True)],
        sounds,
    ]
    ranked = [_ranked(corpus, key, promising, _REACH) for key in keys]
    if len(model.systems) > 1:
        language, symbols = "zh" if "mandarin" in model.systems else "ja", "\n".join(corpus.symbols)
        readings = {ord(symbol): romanise(symbol, language) for symbol in set(symbols) - {"\n"}}
        romanised = corpus.letters + symbols.translate(readings).split("\n")
        ranked.append(_ranked(corpus, romanised, np.arange(len(favour)), _EXACT_REACH))
    return ranked


def frequency_keys(corpus: Corpus) -> list[SortKey]:
    """For comparators that know nothing of sound: a word is compared with forms about as frequent as itself."""
    return [SortKey(corpus.latin.counts.astype(np.int64), corpus.native.counts.astype(np.int64), _REACH)]


def _without(text: str, letters: str) -> list[str]:
    return text.translate(str.maketrans("", "", letters)).split("\n")


def _ranked(corpus: Corpus, keys: Sequence[str], forms: Integers, reach: int) -> SortKey:
    """`keys` holds those of all the words, and then those of the `forms`."""
    ranks = np.unique(np.array(keys, f"S{_KEY_LENGTH}"), return_inverse=True)[1]
    of_forms = np.full(len(corpus.symbols), LEFT_OUT)
    of_forms[forms] = ranks[len(corpus.letters) :][: len(forms)]
    return SortKey(ranks[: len(corpus.letters)], of_forms, reach)
