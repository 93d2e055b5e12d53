"""Reading mixed-script Korean aloud: first as Hangul, then as it is pronounced."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Literal, get_args

from yinyi.errors import InputError
from yinyi.korean.dictionary import Dictionary
from yinyi.korean.normalise.forms import plain_forms
from yinyi.korean.normalise.glosses import Glosses
from yinyi.korean.normalise.hanja import read_hanja
from yinyi.korean.normalise.latin import LatinWords, VerifiedNames, WordSpeller
from yinyi.korean.normalise.particles import agree_particles
from yinyi.korean.normalise.signs import read_addresses, read_signs
from yinyi.korean.numbers.in_context import read_numbers
from yinyi.korean.pronounce.phonemes import to_ipa, to_jamo
from yinyi.korean.pronounce.pronunciation import pronounce_line
from yinyi.korean.reading import Reading, Step

Stage = Literal["hangul", "spoken"]
Symbols = Literal["hangul", "jamo", "ipa"]

LINES_AT_ONCE = 1000
_SYMBOLS: dict[str, Callable[[str], str]] = {"hangul": str, "jamo": to_jamo, "ipa": to_ipa}


class Reader:
    """The steps of reading, in order. It remembers the words that it has met, so keep one for many texts.

    `dictionary` maps written forms to Hangul. The verified entries of `lexicon` come next, and `speller`
    replaces the loanword model. `steps` replaces steps by name, and None leaves one out.
    """

    def __init__(
        self,
        stage: Stage = "spoken",
        *,
        dictionary: Mapping[str, str] | None = None,
        lexicon: VerifiedNames | None = None,
        speller: WordSpeller | None = None,
        steps: Mapping[str, Step | None] | None = None,
    ) -> None:
        _check("stage", stage, get_args(Stage))
        self.words = LatinWords(lexicon, speller)
        standard: dict[str, Step | None] = {
            "forms": plain_forms,
            "glosses": Glosses(self.words),
            "dictionary": Dictionary(dictionary) if dictionary else None,
            "hanja": read_hanja,
            "addresses": read_addresses,
            "signs": read_signs,
            "numbers": read_numbers,
            "latin": self.words,
            "particles": agree_particles,
            "spoken": pronounce_line,
        }
        for name in steps or ():
            _check("step", name, standard)
        chosen = {**standard, **(steps or {})}
        self.steps = {name: step for name, step in chosen.items() if step and (name != "spoken" or stage == name)}

    def read(self, lines: Iterable[str]) -> Iterator[Reading]:
        """One reading for each line."""
        remaining = iter([lines] if isinstance(lines, str) else lines)
        while batch := list(islice(remaining, LINES_AT_ONCE)):
            if self.steps.get("latin") is self.words:
                self.words.prepare(batch)
            for line in batch:
                reading = Reading(line, line)
                for name, step in self.steps.items():
                    reading = reading.after(name, step(reading))
                yield reading


def read_korean(
    text: str,
    stage: Stage = "spoken",
    *,
    symbols: Symbols = "hangul",
    dictionary: Mapping[str, str] | None = None,
    lexicon: VerifiedNames | None = None,
    speller: WordSpeller | None = None,
    steps: Mapping[str, Step | None] | None = None,
) -> str:
    """The text in Hangul (stage `hangul`) or as it is pronounced (`spoken`), line for line. See `Reader`."""
    check_symbols(symbols, stage)
    if dictionary or lexicon is not None or speller or steps:
        reader = Reader(stage, dictionary=dictionary, lexicon=lexicon, speller=speller, steps=steps)
    else:
        reader = _standard_reader(stage)
    return "\n".join(in_symbols(reading.text, symbols) for reading in reader.read(text.split("\n")))


def in_symbols(spoken: str, symbols: Symbols) -> str:
    return _SYMBOLS[symbols](spoken)


def check_symbols(symbols: Symbols, stage: Stage) -> None:
    _check("symbols", symbols, _SYMBOLS)
    if symbols != "hangul" and stage != "spoken":
        raise InputError(f"{symbols} symbols are phonemes, which only stage spoken gives")


def _check(what: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        raise InputError(f"unknown {what} {value!r}: choose from {', '.join(choices)}")


@cache
def _standard_reader(stage: Stage) -> Reader:
    return Reader(stage)
