"""How a pair is read, and how its sounds line up.

The miner takes seconds to load, and longer the first time that its kernels are compiled. It lives in a process of its
own, because in a thread it would hold the interpreter's lock against the queue all that while.
"""

import logging
import threading
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from pypinyin import pinyin
from pypinyin.contrib.tone_convert import to_normal
from rapidfuzz.fuzz import ratio

from yinyi.errors import InputError, YinyiError
from yinyi.phonology.readings.characters import name_pinyin, reading_table
from yinyi.processes import ProcessPool, WorkerLostError

log = logging.getLogger(__name__)

_WAIT = 0.25
"""Seconds that a request waits for its turn, before the page is told to ask again."""


@dataclass(frozen=True, slots=True)
class Sounds:
    units: list[tuple[str, str]]
    """Latin letters with the characters that render them."""
    origin: str
    scheme: str | None
    """The romanisation, if the name is from Mandarin."""
    reading: str | None
    """How the characters are read in Cantonese or Japanese, if the name is from one of those."""
    pinyin: list[str]


class SoundProcess:
    def __init__(self, model: Path | None = None) -> None:
        self._pool, self._model, self._turn = ProcessPool(1, may_fork=False), model, threading.Lock()
        self._loading = self._pool.submit(partial(describe_sounds, "Zhongli", "中壢", "zh", model))

    def ask(self, latin: str, native: str, language: str) -> Sounds | None:
        """A pair's sounds, or None while the miner is loading or busy. After an `InputError` the page asks no more."""
        if not self._loading.done() or not self._turn.acquire(timeout=_WAIT):
            return None
        try:
            return self._pool.submit(partial(describe_sounds, latin, native, language, self._model)).result()
        except Exception as error:
            if isinstance(error, YinyiError) and not isinstance(error, WorkerLostError):
                raise InputError(str(error)) from None
            log.exception("Cannot align %r with %r", latin, native)
            raise InputError("this pair cannot be aligned; the server's terminal says why") from None
        finally:
            self._turn.release()

    def close(self) -> None:
        self._pool.close()


def describe_sounds(latin: str, native: str, language: str, model: Path | None = None) -> Sounds:
    from yinyi.mining.api import explain

    explanation = explain(latin, native, model=model)
    scheme = explanation.scheme if language == "zh" and explanation.origin == "mandarin" else "none"
    units = [(letters, characters) for letters, characters in explanation.units]
    reading = _reading(units, explanation.origin)
    return Sounds(units, explanation.origin, None if scheme == "none" else scheme, reading, toned_pinyin(native))


def toned_pinyin(name: str) -> list[str]:
    """One syllable for each character, as it is read in a name. Empty for a character that has no reading."""
    return [_with_tone(character, syllable) for character, syllable in zip(name, name_pinyin(name), strict=True)]


@lru_cache(1 << 14)
def _with_tone(character: str, syllable: str) -> str:
    if syllable == character:
        return ""
    (readings,) = pinyin(character, heteronym=True)
    return next((each for each in readings if to_normal(each) == syllable), syllable.replace("v", "ü"))


def _reading(units: list[tuple[str, str]], origin: str) -> str | None:
    """A name's Cantonese or Japanese reading. Each character gets the reading that is nearest to its letters."""
    if origin not in ("cantonese", "japanese"):
        return None
    table = reading_table(origin)
    return " ".join(
        max(table.get(character, "?"), key=partial(ratio, letters))
        for letters, written in units
        for character in written
    )
