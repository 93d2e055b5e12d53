"""From lists of names and phrases to single words with their jamo."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from yinyi.alignment.em import Alignments, learn_units
from yinyi.alignment.transducer import Cut
from yinyi.generation.letters import sounded_letters
from yinyi.korean.normalise.latin_parts import spell_out
from yinyi.korean.pronounce.phonemes import from_jamo, to_jamo
from yinyi.text.splitting import name_words
from yinyi.training.chance import log_chances
from yinyi.training.speller.examples import LONGEST_WORD, Example

# One letter or phoneme at a time: silent, or up to three jamo (the x of 박스).
SHAPES = ((1, 0), (1, 1), (1, 2), (1, 3))
SHAPE_WEIGHTS = (1.0, 1.0, 0.3, 0.02)
_HANGUL = re.compile(r"[가-힣][가-힣\s.·\-]*")


def word_examples(rows: Iterable[tuple[str, str]], style: str) -> list[Example]:
    """Every word of every row. Korean often writes a phrase as one word (돌핀킥), so the alignment divides it."""
    pairs = [
        (" ".join(words), to_jamo("".join(re.findall("[가-힣]", native))))
        for latin, native in rows
        if _HANGUL.fullmatch(native) and (words := words_of(latin))
    ]
    cuts = align(*zip(*pairs, strict=True)).cuts
    return [
        Example(word, jamo, style)
        for (phrase, _), cut in zip(pairs, cuts, strict=True)
        for word, jamo in _words(phrase, cut)
        if len(word) <= LONGEST_WORD
    ]


def words_of(latin: str) -> list[str]:
    return list(filter(None, map(sounded_letters, name_words(latin))))


def regular(examples: Sequence[Example]) -> list[Example]:
    """Those that teach how letters sound: no acronyms or translations, and a common word only a few times."""
    counts = Counter(each for each in examples if not _is_spelling_out(each))
    words, spellings = [each.letters for each in counts], [each.written for each in counts]
    fitting = align(words, spellings, log_chances(words, spellings).tolist()).posteriors > 0.5
    return [each for each, fits in zip(counts, fitting, strict=True) if fits for _ in range(_repeats(counts[each]))]


def _is_spelling_out(example: Example) -> bool:
    return from_jamo(example.written).replace("시", "씨").replace("아르", "알") == spell_out(example.letters)


def align(sources: Sequence[str], spellings: Sequence[str], noise: Sequence[float] | None = None) -> Alignments:
    def seed(run: tuple[str, ...], jamo: tuple[str, ...]) -> float:
        return 0.0 if run == (" ",) and jamo else SHAPE_WEIGHTS[len(jamo)]

    return learn_units(sources, spellings, SHAPES, seed=seed, shape_weights=SHAPE_WEIGHTS, noise=noise)


def _words(phrase: str, cut: Cut) -> Iterator[tuple[str, str]]:
    spellings = "".join(" " if run == (" ",) else "".join(jamo) for run, jamo in cut).split(" ")
    if all(map(from_jamo, spellings)):
        yield from zip(phrase.split(), spellings, strict=True)


def _repeats(count: int) -> int:
    return 1 + int(math.log(count, 3))
