"""Mending what fonts, scanners, keyboards and narrow pages do to a name, or to the text that holds it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from yinyi.text.characters import (
    HAN_RANGES,
    HAN_RUN,
    INVISIBLE,
    JOINERS,
    KANA_RANGES,
    LATIN_RANGES,
    NAME_DOT,
    NAME_DOTS,
    UNSPACED_RANGES,
)
from yinyi.text.facts import TEXT_FACTS, fact_rows
from yinyi.text.tracing import Edit, Traced
from yinyi.text.wrapping import name_on_one_line, wraps

_LOOK_ALIKES = (
    "\xa0\u2010\u2011"  # a space and hyphens that look like the plain ones
    "\u2e80-\u2fd5\uf900-\ufaff"  # radicals and compatibility ideographs
    "Ĳĳ\ufb00-\ufb06\ufb50-\ufdff\ufe70-\ufefc"  # ligatures, and the shaped forms of Arabic letters
    "\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f"  # full-width letters and half-width kana
)
_MARKS = "\u0300-\u036f\u1100-\u11ff\u3099\u309a"
_UNSEEN = f"{INVISIBLE}{JOINERS}\ufe00-\ufe0d"
_ODD = f"[{_LOOK_ALIKES}{_MARKS}{_UNSEEN}]"
_ODD_RUN = re.compile(f"{_ODD}{_ODD}*")  # Unlike `+`, this lets the engine skip ahead to the first one.
_LOOK_ALIKE_RUN = re.compile(f"[{_LOOK_ALIKES}]+")
_MARK = re.compile(f"[{_MARKS}]")
_JOINED = "\u0600-\u0dff\ufe0f\U0001f000-\U0001faff"
"""Arabic and Indic letters, and emoji."""
_NEEDLESS = re.compile(f"[{INVISIBLE}\ufe00-\ufe0d\U000e0100-\U000e01ef]|(?<![{_JOINED}])[{JOINERS}]")

_LETTER = f"[{HAN_RANGES}{KANA_RANGES}]"
_LONE = re.compile(f"(?<!{_LETTER}){_LETTER}(?!{_LETTER})")
# Two lone characters in a row, or one that a space has cut from the end of a glossed name.
_LONE_CHARACTERS = re.compile(f" (?<={_LETTER} )(?:(?<!{_LETTER}. ){_LONE.pattern}|{_LETTER} ?[（(])")
_SPACED_RUN = re.compile(f"[{UNSPACED_RANGES}]+(?: [{UNSPACED_RANGES}]+)*")
_SPACED_LETTERS = re.compile(rf" (?<=\b[A-ZÀ-Þ] )[a-zß-ÿ](?: [a-zß-ÿ]){{2,}}(?![{LATIN_RANGES}])")

_PLAIN_NAME = re.compile(f"[\u4e00-\u9fff]+(?:{NAME_DOT}[\u4e00-\u9fff]+)*|[!-~]+(?: [!-~]+)*")
_FULL_WIDTH = {code + 0xFEE0: code for code in b"0123456789-'&"}
_KANA = re.compile(f"[{KANA_RANGES}]")
_INITIAL_DOT = re.compile(f"(?<=[{LATIN_RANGES}])．")
_NAME_DOT = re.compile(rf" ?(?:[{NAME_DOTS}]|(?<=[{HAN_RANGES}])\.)+ ?(?=.)")


def mend(name: str) -> str:
    """A name as an entry holds it: on one line, in ordinary characters, and with its script's usual name dot."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    name = _INITIAL_DOT.sub(".", _ordinary(name_on_one_line(name)).translate(_FULL_WIDTH))
    name = _unspaced(Traced(" ".join(name.split()))).text
    if _KANA.search(name):
        return _NAME_DOT.sub("・", name)
    return _NAME_DOT.sub(NAME_DOT, name) if HAN_RUN.search(name) else name


def mended_text(text: Traced, wrapped_from: int | None = 0) -> Traced:
    """Running text in ordinary characters, with no spaces between them, and unwrapped from the offset given, if any."""
    if wrapped_from is not None:
        text = text.edited(wraps(text.text, wrapped_from))
    if odd := not text.text.isascii() and _ODD_RUN.search(text.text):
        text = text.edited(_odd_characters(text.text, odd.start()))
    return _unspaced(text)


def _odd_characters(text: str, first: int) -> Iterator[Edit]:
    for run in _ODD_RUN.finditer(text, first):
        start, end = run.span()
        # An accent composes with the letter before it, and that letter tells whether a joiner is needed.
        start -= bool(start and (run[0][0] in JOINERS or _MARK.match(run[0])))
        ordinary = _ordinary(text[start:end])
        if len(ordinary) == end - start:
            yield from ((at, at + 1, character) for at, character in enumerate(ordinary, start))
        else:
            yield start, end, ordinary


def _ordinary(text: str) -> str:
    def usual(run: re.Match[str]) -> str:
        return unicodedata.normalize("NFKC", run[0].translate(_unmended_by_nfkc()))

    return unicodedata.normalize("NFC", _LOOK_ALIKE_RUN.sub(usual, _NEEDLESS.sub("", text)))


def _unspaced(text: Traced) -> Traced:
    """The text without the spaces that scanners put between characters: 梅 克 爾, M e r k e l."""
    if _LONE_CHARACTERS.search(text.text):
        text = text.edited(_gaps_between_characters(text.text))
    return text.replaced(_SPACED_LETTERS, lambda letters: letters[0].replace(" ", ""))


def _gaps_between_characters(text: str) -> Iterator[Edit]:
    """The spaces to delete. Those that set words or names apart are kept: 川普 拜登."""
    for run in _SPACED_RUN.finditer(text):
        is_spaced = _LONE_CHARACTERS.search(text, run.start(), run.end() + 2)
        if is_spaced and 2 * len(_LONE.findall(run[0])) >= run[0].count(" "):
            yield from ((at, at + 1, "") for at, character in enumerate(run[0], run.start()) if character == " ")


@cache
def _unmended_by_nfkc() -> dict[int, str]:
    return {ord(odd): usual for odd, usual in [*fact_rows("radicals", TEXT_FACTS), "\u2010-", "\u2011-"]}
