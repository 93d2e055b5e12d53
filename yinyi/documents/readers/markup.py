"""Text without the markup of Markdown, LaTeX, reStructuredText or subtitles.

Marks are taken out in place, so that each character that is left can be traced to its line and column. A pattern keeps
its group `text` and drops the rest of its match. Every repeat is bounded, so that time grows only with the text.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

from yinyi.documents.document import Document, Reading, mended_document
from yinyi.documents.encodings import decoded, unescaped
from yinyi.text.tracing import Edit, Traced

Rule = tuple[str, str | Callable[[re.Match[str]], str]]
"""A pattern, and what takes the place of a match that has no group `text`."""

_ACCENTS = dict(
    zip("`'^~=u.\"rHvck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_LETTERS = dict(zip("ss o O l L ae AE oe OE aa AA i".split(), "ßøØłŁæÆœŒåÅi", strict=True))  # noqa: SIM905
_ARGUMENT = r"\{[^{}]{0,500}\}"
_TARGET = r"(?:[^()\n]|\([^()\n]{0,300}\)){0,2000}+"


def _ruby(match: re.Match[str]) -> str:
    from yinyi.documents.readers.html_text import page_text

    ahead = match["ahead"] or ""  # Whether a gloss follows decides whether the reading is kept.
    return page_text((match[0] + ahead).encode("utf-8", "replace")).removesuffix(ahead)


_HTML: tuple[Rule, ...] = (
    (r"(?i:(?:<ruby>(?:(?!</?ruby>).){0,1000}+</ruby>)+)(?=(?P<ahead>\w{0,8}[（(])?)", _ruby),
    (r"(?i:<br ?/?>)", " "),
    (r"<!--(?:(?!<!--|-->)[\s\S]){0,5000}+-->|</?[a-z][a-z\d]{0,10}(?: [^<>\n]{0,500})?/?>", ""),
    (r"&#?\w{1,10};", lambda entity: unescaped(entity[0])),
)
_EMPHASIS: Rule = (
    r"(?P<mark>\*{1,3}+|~~|`{1,2}+|(?<![A-Za-z\d_])_{1,3}+)(?P<text>[^\s*_`](?:(?!\n\n)[^*`]){0,300}?)(?P=mark)(?![A-Za-z\d]*_)",
    "",
)
_MARKDOWN: tuple[Rule, ...] = (
    (r"^ {0,3}\[[^\]\n]{1,200}\]: *<?(?:https?:|[/.#]).*|\[\^[^\]\n]{1,50}\]:?", ""),
    (rf"!\[(?P<text>[^\[\]]{{0,300}})\]\({_TARGET}\)", ""),
    # Brackets that hold a capitalised name and no address are a gloss: [梅克爾](Merkel).
    (rf"\[(?P<text>[^\[\]]{{0,300}})\](?:\((?![A-Z][\w .'-]*\)(?<!\.md\))){_TARGET}\)|\[[^\[\]\n]{{0,100}}\])", ""),
    (r"\[\[(?:[^\[\]|\n]{0,200}\|)?(?P<text>[^\[\]\n]{1,200})\]\]", ""),
    *_HTML,
    _EMPHASIS,
    _EMPHASIS,
    (r"^ {0,3}(?:#{1,6} +|(?:> ?){1,10}|[-|: ]{3,500}+$)", ""),
    (r"^\| *| {0,200}+\| *$", ""),
    (r"\\(?P<text>[!-/:-@\[-`{-~])| ?\| *", "\t"),
)
_LATEX: tuple[Rule, ...] = (
    (r"(?<!\\)%.*(?:\n[ \t]*(?=\S))?", ""),
    (
        r"\\(?:(?P<accent>[`'^~=.\"])|(?P<named>[urHvck])(?=[{ ])) ?(?P<brace>\{)?\\?(?P<letter>[A-Za-z])(?(brace)\})",
        lambda match: unicodedata.normalize("NFC", match["letter"] + _ACCENTS[match["accent"] or match["named"]]),
    ),
    (rf"\\({'|'.join(_LETTERS)})(?![A-Za-z]) ?", lambda match: _LETTERS[match[1]]),
    (
        r"\\(?:[a-z]*(?:cite|ref)[a-z]*|label|index|url|usepackage|documentclass|includegraphics|input|textcolor|color"
        rf"|foreignlanguage|[hv]space|end|begin(?:\{{tabular\}})?)\*?(?:\[[^\]\n]{{0,200}}\]){{0,2}}{_ARGUMENT}",
        "",
    ),
    (r"\\x?pinyin\{(?P<text>[^{}]{0,50})\}" + _ARGUMENT, ""),
    (r"\\ruby\{([^{}]{0,100})\}\{([^{}]{0,100})\}", lambda match: match[1] + _gloss(match[2])),
    (r"\\footnote\{([^{}\n。]{1,60})\}", lambda match: _gloss(match[1]) or f"\n{match[1]}\n"),
    (r"\\\\|\\(?:item|par)\b ?|\\footnote(?=\{)", "\n"),
    (r"(?<!\\) ?& *", "\t"),
    (r"~|\\[ ,;]|\\q?quad\b", " "),
    (r"\$?\\(?:cdot|textperiodcentered)\b\$? ?", "·"),
    (r"\\(?P<text>[&%$#_])|\\[A-Za-z]+\*? ?|\\-|[{}]", ""),
)
_RESTRUCTURED: tuple[Rule, ...] = (
    (r"^(?:([=\-~^\"'#*+])\1{2,}|\.\. (?:_.*|[\w-]+::)) *$| ?\[(?:\d+|[#*]\w*)\]_|\\ ", ""),
    (r"(?::[\w:-]{1,30}:)?(?<!`)`(?P<text>[^`<]{1,300}?)(?:\s?<[^<>`]{0,2000}>)?`(?!`)_{0,2}", ""),
    _EMPHASIS,
)
_SUBTITLE_TAGS: tuple[Rule, ...] = (
    (r"\{[^{}\n]{0,1000}\}|<\d[\d:.]{1,12}>|</?[cv]\.[^<>\n]{0,100}>", ""),
    (r"\\[Nn]", "\n"),
    (r"\\h", " "),
    *_HTML,
    (r"</?[A-Z]+(?: [^<>\n]{0,500})?>", ""),
)

SHEETS = ("csv", "tsv", "xlsx")
_BY_SUFFIX = {
    **dict.fromkeys(("md", "markdown", "mdx"), _MARKDOWN),
    **dict.fromkeys(("tex", "latex"), _LATEX),
    **dict.fromkeys(("srt", "ass", "ssa", "vtt"), _SUBTITLE_TAGS),
    "rst": _RESTRUCTURED,
}
_BY_SIGN = (
    ("\\", re.compile(r"\\(?:documentclass|begin\{document|(?:text(?:bf|it)|emph|section)\{)"), _LATEX),
    ("`", re.compile(r">`_|:(?:ref|doc|term|abbr):`"), _RESTRUCTURED),
    ("]", re.compile(r"\]\((?:https?:|[/.#])"), _MARKDOWN),
    ("*", re.compile(r"\*\*[^\s*][^*\n]{0,100}\*\*"), _MARKDOWN),
)
"""For text with no name to tell: a character that is quick to look for, and then the sure sign of a markup."""
_SUFFIX = re.compile(r"\.(\w+)(?:\.(?:gz|bz2|xz|zstd?))?(?:\?.*)?$")


def suffix_of(name: str) -> str:
    """The ending of a file's name, before that of its compression."""
    suffix = _SUFFIX.search(name.lower())
    return suffix[1] if suffix else ""


def without_markup(text: Traced, name: str = "") -> Traced:
    """The text that a reader of a file sees. Its `name` tells the markup, or else the text itself does."""
    rules = _BY_SUFFIX.get(suffix_of(name)) if name else None
    shown = (rules for hint, sign, rules in _BY_SIGN if hint in text.text and sign.search(text.text))
    return _applied(text, rules or next(shown, ()))


def without_subtitle_tags(text: Traced) -> Traced:
    return _applied(text, _SUBTITLE_TAGS)


def prose_document(id: str, text: str, url: str | None = None, *, file: str = "") -> Document:
    """The document of some running text, without its markup and mended."""
    return mended_document(id, without_markup(Traced(text), file).text, url, wrapped=suffix_of(file) not in SHEETS)


def text_documents(data: bytes, reading: Reading) -> Iterator[Document]:
    """The document of a block of text. A long file gives several with the same id, cut at line ends."""
    if text := decoded(data, reading.source, reading.encoding):
        yield prose_document(reading.source, text, file=reading.source)


def _applied(text: Traced, rules: tuple[Rule, ...]) -> Traced:
    for pattern, by in rules:
        text = text.edited(edit for match in _compiled(pattern).finditer(text.text) for edit in _edits(match, by))
    return text


def _edits(match: re.Match[str], by: str | Callable[[re.Match[str]], str]) -> tuple[Edit, ...]:
    if "text" in match.re.groupindex and match["text"] is not None:
        return (match.start(), match.start("text"), ""), (match.end("text"), match.end(), "")
    return ((*match.span(), by if isinstance(by, str) else by(match)),)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _gloss(note: str) -> str:
    """A note that is a capitalised name, in brackets. A reading aid or a remark gives nothing."""
    return f"（{note}）" if note[:1].isupper() else ""
