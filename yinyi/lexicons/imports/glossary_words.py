"""What people call the columns of a glossary, and what they write in a verdict column."""

from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED

HEADINGS = {
    name: headings.split()
    for name, headings in {
        "latin": "english en en-us en-gb source source_term term name original 英文 英語 英语 英文名 英文名稱 英文名称 "
        "原文 外文 原名 外文名 영어 原語",
        "native": "chinese zh zh-tw zh-cn zh-hk zh-hant zh-hans target target_term translation transliteration "
        "中文 中文名 中文名稱 中文名称 譯名 译名 譯文 译文 中譯 中译 中文譯名 中文译名 "
        "korean ko 한국어 japanese ja 日本語 russian ru",
        "verdict": "verdicts is_pair decision review correct correct? ok ok? accept accept? accepted approved verified "
        "judgement judgment result valid valid? keep keep? check checked 判斷 判断 正確 正确 "
        "判定 審核 审核 結果 结果 是否正確 是否正确",
        "status": "狀態 状态",
        "note": "notes comment comments remark remarks 備註 备注",
        "language": "lang",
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
