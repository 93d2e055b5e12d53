"""From pairs of names or titles, which may be translations, to the pairs of words that may be transliterations."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from yinyi.alignment.ranges import own_rows, ranks_within
from yinyi.confusion_matrices.counting import Pair
from yinyi.confusion_matrices.letter_odds import encode_letters
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols
from yinyi.text.scripts import HAN, KANA, script_of_letter
from yinyi.text.splitting import name_words

_ASIDE = re.compile(r"[(（].*?[)）]")
_MOST_WORDS = 5
_LONGEST_WORD = 24
_HOPELESS = -10.0


def word_pairs(names: Iterable[tuple[str, str]], language: str, script: str) -> list[Pair]:
    """Each Latin word with the native word that the untrained model likes best, in a fixed shuffled order."""
    choices = [
        (number * (_MOST_WORDS + 1) + position, latin, native)
        for number, name in enumerate(names)
        for position, latin, native in _choices(*name)
    ]
    letters, symbols = (
        latin_letters([choice[1] for choice in choices]),
        sound_symbols([choice[2] for choice in choices]),
    )
    known = {symbol for symbol in set("".join(symbols)) if script_of_letter(symbol) in (script, None)}
    known |= {symbol for symbol in set("".join(symbols)) if script == KANA and script_of_letter(symbol) == HAN}
    model = SoundModel.estimate(language, script, known)
    odds, systems = model.table_odds(encode_letters(letters), model.encode(symbols), own_rows(len(choices)))
    best = ranks_within(np.array([choice[0] for choice in choices], np.int64), odds) == 0
    # Romanised Han names are already spelt by their readings; they would only blur the foreign ones.
    chosen = np.flatnonzero(best & (odds > _HOPELESS) & (systems == FOREIGN)).tolist()
    pairs = {(letters[k], symbols[k]) for k in chosen if 1 < len(letters[k]) <= _LONGEST_WORD and symbols[k]}
    return sorted(pairs, key=lambda pair: (zlib.crc32(pair[0].encode()), pair))


def _choices(latin: str, native: str) -> Iterator[tuple[int, str, str]]:
    latins, natives = (name_words(_ASIDE.sub("", side)) for side in (latin, native))
    if len(natives) == 1 and len(latins) > 1:
        yield _MOST_WORDS, "".join(latins), natives[0]
    if len(latins) <= _MOST_WORDS and len(natives) <= _MOST_WORDS:
        yield from ((position, word, other) for (position, word), other in product(enumerate(latins), natives))
