"""The classes of characters that names are made of. Each `_RANGES` string fits inside a regular expression's `[]`."""

import re

Block = tuple[int, int]
"""A first and a last code point."""

HAN_BLOCKS: tuple[Block, ...] = (
    (0x3005, 0x3007),  # 々, 〆 and 〇
    (0x3400, 0x4DBF),
    (0x4E00, 0x9FFF),
    (0xF900, 0xFAFF),
    (0x20000, 0x3347F),  # Extensions B to J
)
LATIN_BLOCKS: tuple[Block, ...] = (
    (0x41, 0x5A),
    (0x61, 0x7A),
    (0xC0, 0xD6),
    (0xD8, 0xF6),
    (0xF8, 0x2AF),
    (0x1E00, 0x1EFF),
    (0xFB00, 0xFB06),  # ligatures
    (0xFF21, 0xFF3A),  # full-width
    (0xFF41, 0xFF5A),
)
HAN_RANGES, LATIN_RANGES = (
    "".join(f"{chr(first)}-{chr(last)}" for first, last in blocks) for blocks in (HAN_BLOCKS, LATIN_BLOCKS)
)
KANA_RANGES = "\u3041-\u30fa\u30fc-\u30ff"
UNSPACED_RANGES = f"{HAN_RANGES}\u3001-\u30ff\uff01-\uff0f\uff1a-\uff20·‧“”"
"""Han, kana and their punctuation, which are written with no spaces between words."""

NAME_DOT = "·"
NAME_DOTS = "·•‧・･．∙⋅●˙\u0387"
"""What people type between the words of a foreign name."""
HYPHENS = "-‐‑‒–—―－﹣"
DIGITS = "0123456789０１２３４５６７８９"
SPACES = " \u00a0\u2002\u2003\u2009\u202f\u3000"
OPENING_BRACKETS, CLOSING_BRACKETS = "(（[［【〔﹙", ")）]］】〕﹚"
COMMAS = ",，、;；/／﹐|｜،"
"""Whatever parts the items of a list."""
LINE_BREAKS, FULL_STOPS = "\n\r\u2028\u2029", "。！？!?।؟"
APOSTROPHES = "'’ʼʻ‘`´ʾʿ"
INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
"""Marks that no script needs for its spelling."""
JOINERS = "\u200c\u200d"
"""Invisible too, but part of the spelling in Persian and in Indic scripts."""

HAN_RUN = re.compile(f"[{HAN_RANGES}]+")
_LETTER_OF_ANOTHER_SCRIPT = re.compile(rf"[^\W\d_{LATIN_RANGES}ªµº\u02b0-\u02ff]")


def is_han(text: str) -> bool:
    """Whether a text is one or more Han characters, and nothing else."""
    return bool(HAN_RUN.fullmatch(text))


def is_latin(text: str) -> bool:
    """Whether a text has no letter of another script than Latin."""
    return text.isascii() or not _LETTER_OF_ANOTHER_SCRIPT.search(text)
