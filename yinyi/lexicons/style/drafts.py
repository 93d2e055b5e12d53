"""A draft as it is checked: without the framework of its format, and parted from a source that shares its file."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Self

from yinyi.documents.encodings import unescaped
from yinyi.documents.readers.markup import suffix_of, without_markup
from yinyi.errors import InputError
from yinyi.lexicons.query.ranking import Side
from yinyi.text.characters import HAN_RUN, LATIN_RANGES
from yinyi.text.cleaning import mended_text
from yinyi.text.tracing import Traced

Span = tuple[int, int]

_BLOCKS = "p|div|li|tr|td|th|h[1-6]|br|title|blockquote|seg|source|target|term"
_PAGE = (
    (r"(?is)<(script|style|header|prop|note)\b(?:(?!</?\1).){0,200000}+</\1>|<!--(?:(?!<!--|-->).){0,20000}+-->", ""),
    (r"\s*\n\s*", " "),
    (rf"(?i)</?(?:{_BLOCKS})\b[^<>]{{0,2000}}+>", "\n"),
    (r"<[^<>]{1,2000}+>", ""),
)
_TIMES = r"(?m)^(?:\d+\r?\n)?[\d:,.]{5,12} *-->.*\n?"
_FRAMEWORK = {
    **dict.fromkeys(("html", "htm", "xhtml", "shtml", "xml", "tmx", "tbx", "xlf", "xliff", "sdlxliff"), _PAGE),
    **dict.fromkeys(("ass", "ssa"), ((r"(?m)^(?:Dialogue:(?:[^,\n]{0,200},){9}|[^\n]+)", ""),)),
    **dict.fromkeys(("po", "pot"), (
        (r'(?m)^(?:#|msgctxt ).*|^msgid ""\r?\nmsgstr ""\r?\n(?:".*\n)+', ""),
        (r'"\r?\n"|\\(?=")', ""),
        (r'(?m)^msg\w+(?:\[\d\])? "(?:[\w ]{1,30}\^)?|"\r?$', ""),
        (r"\\[nt]", " "),
    )),
    # A comma of the text has a space after it, and the cells of one language are read together in any case.
    "csv": ((r'(?m)"?[,;](?! )"?|^"|"\r?$', "\t"),),
    "srt": ((_TIMES, ""),),
    "vtt": ((r"(?m)^(?:WEBVTT|NOTE\b).*", ""), (_TIMES, "")),
}  # fmt: skip
"""By the ending of a file's name: the patterns of what is no part of its text, and what takes their place."""
_ENTITY = re.compile(r"&#?\w{1,10};")
_CELL = re.compile(r"[^\n\t]*[^\W\d][^\n\t]*")
_LATIN_WORD = re.compile(f"[{LATIN_RANGES}]+")
_LEAST_BALANCE = 0.3
"""In a bilingual text, each language says at least this much of what the other does."""


@dataclass(frozen=True)
class Draft:
    text: Traced
    side: Side
    own: str
    """The text, with a source that shares it blanked out."""
    source: str = ""
    pairs: tuple[tuple[Span, Span], ...] = ()
    """In a bilingual text, each passage of the source with its translation."""

    @classmethod
    def of(cls, text: Traced, source: Traced | None = None) -> Self:
        if source:
            if side_of(source.text) == side_of(text.text) and source.text.strip() and text.text.strip():
                raise InputError("the source and the draft are in one language: give an English and a Chinese text")
            return cls(text, "latin" if side_of(source.text) == "native" else "native", text.text, source.text)
        runs = _runs(text.text)
        if not (pairs := _paired(text.text, runs)):
            return cls(text, side_of(text.text), text.text)
        own, other = (_only(text.text, [span for each, span in runs if each == side]) for side in ("native", "latin"))
        return cls(text, "native", own, other, pairs)


def readable(text: str, markup: str = "") -> Traced:
    """What a reader sees of a text, with the way back to how it was written. `markup` is the name of its file."""
    if not isinstance(text, str):
        raise InputError(f"the text must be a string, not {type(text).__name__}")
    traced, rules = Traced(text), _FRAMEWORK.get(suffix_of(markup), ())
    for pattern, by in rules:
        traced = traced.replaced(re.compile(pattern), by)
    traced = (
        traced.replaced(_ENTITY, lambda entity: unescaped(entity[0]))
        if rules is _PAGE
        else without_markup(traced, markup)
    )
    return mended_text(traced, None if rules else 0)


def side_of(text: str) -> Side:
    """That of the language which says more in a text."""
    return "native" if 0 < _amount(text, "native") >= _amount(text, "latin") / 3 else "latin"


def _amount(text: str, side: Side) -> float:
    """In words. Chinese has about a character and a half for each."""
    return len(_LATIN_WORD.findall(text)) if side == "latin" else sum(map(len, HAN_RUN.findall(text))) / 1.5


def _runs(text: str) -> list[tuple[Side, Span]]:
    """The stretches of lines or cells that are in one language."""
    if not HAN_RUN.search(text):
        return []
    cells = groupby(_CELL.finditer(text), lambda cell: side_of(cell[0]))
    return [(side, (own[0].start(), own[-1].end())) for side, run in cells if (own := list(run))]


def _paired(text: str, runs: list[tuple[Side, Span]]) -> tuple[tuple[Span, Span], ...]:
    """Each English stretch with the Chinese one after it, or else each with the one before, whichever fit better."""
    amounts = [_amount(text[start:end], side) for side, (start, end) in runs]
    fits = [min(pair) if min(pair) >= _LEAST_BALANCE * max(pair) else 0 for pair in pairwise(amounts)]
    first = max((0, 1), key=lambda at: sum(fits[at::2]))
    if 2 * sum(fits[first::2]) <= sum(amounts) / 2:
        return ()
    return tuple((one, other) if side == "latin" else (other, one)
                 for (side, one), (_, other) in zip(runs[first::2], runs[first + 1 :: 2], strict=False))  # fmt: skip


def _only(text: str, spans: list[Span]) -> str:
    parts, done = list[str](), 0
    for start, end in spans:
        parts += "\n" * (start - done), text[start:end]
        done = end
    return "".join(parts).ljust(len(text), "\n")
