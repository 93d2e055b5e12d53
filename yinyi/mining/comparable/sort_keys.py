"""Keys that sort a name next to its transliteration: the classes of its consonants, as in Soundex."""

import re
from collections.abc import Sequence

import numpy as np

from yinyi.mining.comparable.corpus import Corpus
from yinyi.mining.comparable.odds_table import OddsTable
from yinyi.mining.comparable.search import SortKey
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


def sound_keys(corpus: Corpus, table: OddsTable) -> list[SortKey]:
    """Forward, backward, and by the firmest consonants alone, so that one odd sound does not hide a name."""
    symbols = "\n".join(corpus.symbols)
    text = "\n".join([*corpus.letters, re.sub("[^a-z\n]", "", symbols.translate(str.maketrans(table.spellings)))])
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
    if len(table.origins) > 1:
        language = "zh" if "mandarin" in table.origins else "ja"
        readings = {ord(symbol): romanise(symbol, language) for symbol in set(symbols) - {"\n"}}
        keys.append(corpus.letters + symbols.translate(readings).split("\n"))
    return [_ranked(key, len(corpus.letters)) for key in keys]


def frequency_keys(corpus: Corpus) -> list[SortKey]:
    """For comparators that know nothing of sound: a word is compared with forms about as frequent as itself."""
    return [SortKey(corpus.latin.counts.astype(np.int64), corpus.native.counts.astype(np.int64))]


def _without(text: str, letters: str) -> list[str]:
    return text.translate(str.maketrans("", "", letters)).split("\n")


def _ranked(keys: Sequence[str], word_count: int) -> SortKey:
    ranks = np.unique(np.array(keys, f"S{_KEY_LENGTH}"), return_inverse=True)[1]
    return SortKey(ranks[:word_count], ranks[word_count:])
