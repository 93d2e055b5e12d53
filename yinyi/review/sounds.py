"""How a pair is read, and how its sounds line up.

The miner takes seconds to load, and longer the first time that its kernels are compiled. It lives in a process of its
own, because in a thread it would hold the interpreter's lock against the queue all that while.
"""

import logging
import multiprocessing
import signal
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from multiprocessing.connection import Connection
from pathlib import Path

from pypinyin import pinyin
from pypinyin.contrib.tone_convert import to_normal
from rapidfuzz.fuzz import ratio

from yinyi.errors import InputError, YinyiError
from yinyi.phonology.readings.characters import name_pinyin, reading_table

log = logging.getLogger(__name__)

_WAIT = 0.25
"""Seconds that a request waits for its turn, before the page is told to ask again."""


@dataclass(frozen=True, slots=True)
class Sounds:
    units: list[tuple[str, str]]
    """Latin letters with the characters that render them."""
    origin: str
    scheme: str | None
    """The romanisation, of a name from Mandarin."""
    reading: str | None
    """How the characters are read in Cantonese or Japanese, of a name from there."""
    pinyin: list[str]


class SoundProcess:
    def __init__(self, model: Path | None = None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_answer, args=(theirs, model), daemon=True)
        self._process.start()
        theirs.close()
        self._turn = threading.Lock()
        self._loaded = False
        self._failure: str | None = None

    def ask(self, latin: str, native: str, language: str) -> Sounds | None:
        """None while the miner is loading, or busy."""
        if not self._turn.acquire(timeout=_WAIT):
            return None
        try:
            if not self._loaded and self._pipe.poll():
                self._loaded, self._failure = True, self._pipe.recv()
            if not self._loaded:
                return None
            if self._failure is None:
                self._pipe.send((latin, native, language))
            answer: Sounds | str = self._failure or self._pipe.recv()
        except (EOFError, OSError):
            answer = "the miner has stopped; restart yinyi review to see alignments"
        finally:
            self._turn.release()
        if isinstance(answer, str):
            raise InputError(answer)  # which the page shows, and does not ask again
        return answer

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def describe_sounds(latin: str, native: str, language: str, model: Path | None = None) -> Sounds:
    from yinyi.mining.api import explain

    explanation = explain(latin, native, model=model)
    scheme = explanation.scheme if language == "zh" and explanation.origin == "mandarin" else "none"
    units = [(unit[0], unit[1]) for unit in explanation.units]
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
    """Of each character's readings, the one nearest to its letters."""
    if origin not in ("cantonese", "japanese"):
        return None
    table = reading_table(origin)
    return " ".join(
        max(table.get(character, "?"), key=partial(ratio, letters))
        for letters, written in units
        for character in written
    )


def _answer(pipe: Connection, model: Path | None) -> None:
    """Says whether the miner loaded, then answers until the server goes, however it goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def attempt(latin: str, native: str, language: str) -> Sounds | str:
        try:
            return describe_sounds(latin, native, language, model)
        except YinyiError as error:
            return str(error)
        except Exception:  # One odd pair must not cost the others their alignments.
            log.exception("Cannot align %r with %r", latin, native)
            return "this pair cannot be aligned; the server's terminal says why"

    with suppress(EOFError, OSError):
        first = attempt("Zhongli", "中壢", "zh")
        pipe.send(first if isinstance(first, str) else None)
        while True:
            pipe.send(attempt(*pipe.recv()))
