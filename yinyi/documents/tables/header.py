"""Finding the wanted columns in a row of headings."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from yinyi.errors import InputError

SEARCHED_ROWS = 50
"""A title, notes or empty rows may stand above the header."""
PADDING = " \t\n\xa0\u3000\u200b\ufeff\x1a"

TAGGED_COLUMNS = {
    "zh-CN": "zh-hans-cn 大陸 大陆 大陸譯名 大陆译名",
    "zh-TW": "zh-hant-tw 台灣 臺灣 台湾 台灣譯名 臺灣譯名 台湾译名",
    "zh-HK": "zh-hant-hk 香港譯名 香港译名",
    "zh-Hans": "simplified simplified_chinese 简体 简体中文 簡體 簡體中文",
    "zh-Hant": "traditional traditional_chinese 繁體 繁體中文 繁体 繁体中文",
    "ja": "japanese ja-jp 日本語",
    "ko": "korean ko-kr 한국어",
    "ru": "russian ru-ru",
}
"""The native columns whose heading tells their language. A table may have several."""

SIDE_HEADINGS = {
    name: headings.split()
    for name, headings in {
        "latin": "english en en-us en-gb source source_term sourceterm source_text src term name original "
        "英文 英語 英语 英文名 英文名稱 英文名称 原文 外文 原名 外文名 영어 原語",
        "native": "chinese zh target target_term targetterm target_text dst tgt translation transliteration "
        "中文 中文名 中文名稱 中文名称 譯名 译名 譯文 译文 中譯 中译 中文譯名 中文译名 翻譯 翻译 "
        + " ".join(f"{tag} {others}" for tag, others in TAGGED_COLUMNS.items()),
    }.items()
}
"""What people call the two sides of a pair."""


@dataclass(frozen=True, slots=True)
class Wanted:
    source: str
    required: Sequence[str]
    spellings: Mapping[str, Sequence[str]]
    """For each column, the headings that mean it, best first."""
    headerless: bool

    def positions(self, row: Sequence[str], *, strict: bool = True) -> dict[str, int] | None:
        """Where each column is, if this row is the header. If `strict`, a wanted heading may stand only once."""
        headings = list(map(plain_heading, row))
        found = {name: next(filter(headings.__contains__, options), "") for name, options in self.spellings.items()}
        if not all(map(found.get, self.required)) or not any(found.values()):
            return None
        for heading in filter(None, found.values()):
            if strict and headings.count(heading) > 1:
                raise InputError(f"{self.source}: two columns are called {heading}; rename or remove one")
        return {name: headings.index(heading) for name, heading in found.items() if heading}

    def positions_without_header(self, first_row: Sequence[str]) -> dict[str, int]:
        known = {spelling for options in self.spellings.values() for spelling in options}
        if self.headerless and len(first_row) >= len(self.required) and known.isdisjoint(map(plain_heading, first_row)):
            return {name: position for position, name in enumerate(self.spellings) if position < len(first_row)}
        found = f"its first row is {' | '.join(first_row)[:200]!r}" if first_row else "it is empty"
        raise InputError(f"{self.source}: needs a header row with the columns {' and '.join(self.required)}; {found}")


def plain_heading(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", cell).strip(PADDING + "#*:").casefold())
