"""What people write in a glossary: its headings, its verdicts, and several spellings in one cell."""

import re
from difflib import SequenceMatcher
from itertools import product

from yinyi.documents.tables.header import TAGGED_COLUMNS
from yinyi.documents.tables.markdown import CELL_BREAK
from yinyi.errors import InputError
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED, Entry
from yinyi.lexicons.query.romanised import is_romanised
from yinyi.text.characters import NAME_DOTS, is_latin
from yinyi.text.folding import latin_form

HEADINGS = {
    name: headings.split()
    for name, headings in {
        "verdict": "verdicts is_pair decision review correct correct? ok ok? accept accept? accepted approved verified "
        "judgement judgment result valid valid? keep keep? check checked 判斷 判断 正確 正确 "
        "判定 審核 审核 結果 结果 是否正確 是否正确",
        "status": "狀態 状态",
        "note": "notes comment comments remark remarks info 備註 备注",
        "language": "lang tgt_lng target_lang target_language targetlanguage locale",
        **TAGGED_COLUMNS,
    }.items()
}

MEANINGS = {
    word: meaning
    for meaning, words in {
        VERIFIED: "verified verify accept accepted approve approved yes y true 1 ok okay correct right good v o "
        "✓ ✔ √ ✅ ○ 是 對 对 正確 正确 接受 通過 通过",
        REJECTED: "rejected reject no n false 0 wrong incorrect bad ✗ ✘ × ❌ 否 錯 错 錯誤 错误 拒絕 拒绝",
        PREFERRED: "preferred prefer 首選 首选",
        DEPRECATED: "deprecated deprecate obsolete superseded 棄用 弃用",
        "": "mined doubtful suggested absent unreviewed pending skip skipped unsure maybe admitted ? ？ - n/a 待定",
    }.items()
    for word in words.split()
}
"""An `x` is missing on purpose: some people tick with it, and others cross out."""

SPREADSHEET_ERROR = re.compile(r"#(?:N/[ABD]|NV|Н/Д|GETTING_DATA|[\w/¡¿]+[!?]|#{2,})|Err:\d{3}", re.IGNORECASE)
"""What a formula that failed leaves in its cell, in Excel's and LibreOffice's languages."""

PLACEHOLDERS = frozenset(
    "N/A n/a TBD tbd TODO 待定 待譯 待译 待查 待確認 待确认 未定 未譯 未译 未翻譯 未翻译 暫無 暂无 同上".split()  # noqa: SIM905
)
"""What people write in a cell that they have yet to fill."""

_MARKS = f"/／、;；{CELL_BREAK}"
_SPECIAL = re.compile(f"[|{_MARKS}<&*`\t\n]")
_EMPHASIS = re.compile(r"^(\*\*|`)(.+)\1$")
_MARKUP = re.compile(r"</?\w[^<>]*>|&#?\w+;|[\t\n]")
_MARK = re.compile(f"(?<![{NAME_DOTS}])[{_MARKS}](?![{NAME_DOTS}])")
_ENUMERATION = re.compile(r"[,&]|\b(?:and|or)\b", re.IGNORECASE)
_ALIKE = 0.6


def pairs_in(latin: str, native: str) -> list[tuple[str, str]]:
    """The pairs of two cells, one of which may list the spellings of one name: 川普/特朗普, but not AC/DC."""
    if not _SPECIAL.search(latin + native):
        return [(latin, native)]
    latin, native = (_EMPHASIS.sub(r"\2", cell) for cell in (latin, native))
    for cell in (latin, native):
        if _MARKUP.search(cell):
            raise InputError(f"{cell[:80]!r} holds markup, a tab or a line break; separate spellings with |")
    latins = [each for item in _items(latin, "[|]") for each in _latin_spellings(item, native)]
    # Marks on both sides are those of one name: I/O = 輸入/輸出, Guns, Germs, and Steel = 槍炮、病菌與鋼鐵.
    is_whole = any(_MARK.search(each.replace(CELL_BREAK, " ")) or _ENUMERATION.search(each) for each in latins)
    natives = [each for item in _items(native, "[|]") for each in _native_spellings(item, is_whole)]
    if len(latins) > 1 and len(natives) > 1:
        raise InputError("both sides list several spellings; give each pair a row of its own")
    return list(product(latins, natives))


def _items(cell: str, separator: str | re.Pattern[str]) -> list[str]:
    return [item.strip() for item in re.split(separator, cell) if item.strip()] or [cell]


def _latin_spellings(cell: str, native: str) -> list[str]:
    """Spellings of one name look alike (Kyiv/Kiev), or each romanise it (Amoy/Xiamen). Fate/Zero does neither."""
    first, *others = items = _items(cell, _MARK)
    if not others or len(cell) > 1000 or any(len(item) < 3 or (item.isupper() and len(item) < 5) for item in items):
        return items if not others else [cell]
    alike = all(SequenceMatcher(None, latin_form(first), latin_form(other)).ratio() >= _ALIKE for other in others)
    return items if alike or all(is_romanised(Entry.unseen("zh", item, native)) for item in items) else [cell]


def _native_spellings(cell: str, is_whole: bool) -> list[str]:
    items = _items(cell, f"[;；{CELL_BREAK}]" if is_whole else _MARK)
    return [cell] if any(map(is_latin, items)) else items
