"""Particles agree with the last sound of what was rewritten before them: file를 becomes 파일을."""

import re
from collections.abc import Iterator
from functools import cache

from yinyi.korean.facts import any_of, rows, word_list
from yinyi.korean.morphology import analyse
from yinyi.korean.reading import Change, Reading
from yinyi.korean.syllables import NO_CODA, is_syllable, split

_TAIL = re.compile(r"""['"’”》〉」』>]{0,2}([가-힣]{1,12})""")
_STAND_INS = ("사람", "나무")
"""Nouns that end in a consonant and in a vowel. The analyser judges a particle after the one that it agrees with."""


def agree_particles(reading: Reading) -> Iterator[Change]:
    text, done = reading.text, 0
    for seam in sorted(end for _, end in reading.rewrites()):
        match = _TAIL.match(text, seam)
        if not match or seam <= done or not is_syllable(text[seam - 1]):
            continue
        tail = match[1]
        if written := _forms().match(tail):
            particle = with_particle(text[seam - 1], written[0])[1:]
            if particle != written[0] and _is_particle(written[0], tail):
                done = match.start(1) + written.end()
                yield Change(match.start(1), done, particle, "particle agreement")


def with_particle(noun: str, particle: str) -> str:
    """The noun with the form of the particle that suits it."""
    after_consonant, after_vowel = _pairs()[particle]
    coda = split(noun[-1]).coda
    return noun + (after_vowel if coda == NO_CODA or (coda == "ㄹ" and after_vowel == "로") else after_consonant)


def starts_with_particles(text: str, place: int) -> bool:
    """Whether the rest of the word, from `place`, is particles or the copula."""
    return _particles().match(text, place) is not None


def _is_particle(form: str, tail: str) -> bool:
    if form in ("이", "가"):
        # Before anything else, 이 is the copula, which is right after any sound.
        return tail == form
    if tail == form or (len(form) > 1 and starts_with_particles(tail, 0)):
        return True
    noun = _STAND_INS[_pairs()[form].index(form)]
    morphemes = analyse(noun + tail)
    return morphemes[0].end == len(noun) and all(m.is_grammatical or m.tag == "VX" for m in morphemes[1:])


@cache
def _pairs() -> dict[str, tuple[str, str]]:
    return {form: (closed, open_) for closed, open_ in rows("particles") for form in (closed, open_)}


@cache
def _forms() -> re.Pattern[str]:
    return re.compile(any_of(_pairs()))


@cache
def _particles() -> re.Pattern[str]:
    return re.compile(f"{any_of(word_list('particles'))}{{1,3}}(?![가-힣])|이었|였")
