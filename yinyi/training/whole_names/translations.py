"""Learning which Chinese words translate an English one, from names in both languages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from yinyi.alignment.em import learn_units
from yinyi.mining.translations import LONGEST_TRANSLATION, Translations, content_words
from yinyi.text.characters import HAN_RUN, NAME_DOTS
from yinyi.text.folding import fold_script

Pair = tuple[str, str]
MOST_WORDS, MOST_CHARACTERS, MOST_TRANSLATIONS = 8, 20, 12
LEAST_SHARE = 0.015

_SHAPES = [(1, 0), (0, 1), *((1, size) for size in range(1, LONGEST_TRANSLATION + 1))]
_SHAPE_WEIGHTS = [0.05, 2, 0.7, 1, 0.15, 0.02, 0.002]
_POSTMODIFIER = re.compile(r" (?:of|for|on|in|at) |, ")


def learn_translations(pairs: Iterable[Pair]) -> Translations:
    distinct = sorted({(latin, fold_script(native)) for latin, native in pairs})
    phrases = [phrase for pair in distinct if not re.search("[0-9]", pair[1]) for phrase in _phrases(*pair)]
    sources, targets = zip(*phrases, strict=True)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for cut in learn_units(sources, targets, _SHAPES, shape_weights=_SHAPE_WEIGHTS, iterations=5).cuts:
        for words, characters in cut:
            if words and characters:
                counts[words[0]]["".join(characters)] += 1
    held = Counter(word for words in sources for word in words)
    small = Counter(
        word for latin, _ in distinct for each in latin.split() if each.islower() for word in content_words(each)
    )
    # A word that was seen once is a name of its own, or was cut by chance.
    kept = {word: _commonest(natives) for word, natives in counts.items() if held[word] > 1 and not word.isdigit()}
    return Translations.from_counts(kept, {word: (held[word], min(small[word], held[word])) for word in kept})


def _commonest(natives: Counter[str]) -> dict[str, float]:
    least = LEAST_SHARE * natives.total()
    return {native: count for native, count in natives.most_common(MOST_TRANSLATIONS) if count >= least}


def _phrases(latin: str, native: str) -> list[tuple[Sequence[str], str]]:
    """The words in Chinese order, since the EM aligns from left to right: Bank of England is England Bank."""
    parts = re.split(f"[{NAME_DOTS}]", native)
    if len(parts) > 1 and len(parts) == len(latin.split()):
        return [phrase for pair in zip(latin.split(), parts, strict=True) for phrase in _phrases(*pair)]
    words = [word for piece in reversed(_POSTMODIFIER.split(latin)) for word in content_words(piece)]
    words = [word for word in words if not word.isdigit()]
    characters = "".join(HAN_RUN.findall(native))
    return [(words, characters)] if 0 < len(words) <= MOST_WORDS and 0 < len(characters) <= MOST_CHARACTERS else []
