"""MediaWiki dumps, and their wikitext as plain text. Of the templates, those that carry names are read."""

import re
from collections.abc import Iterator
from urllib.parse import quote
from xml.etree import ElementTree

from yinyi.documents.document import CUT_OFF, Document, Reading, SkippedError
from yinyi.documents.encodings import unescaped
from yinyi.documents.readers.dates import find_date
from yinyi.documents.streams.blocks import Boundary

PAGE_END = Boundary(b"</page>")

_ARTICLE_PATH = re.compile(rb"<base>(https?://[^<]*/)[^<]*</base>")
_HIDDEN_START = re.compile(r"<!--|<(ref|math|chem|gallery|timeline|score|syntaxhighlight|source|graph)\b[^<>]*(?<!/)>")
_BRACKET = re.compile(r"(\{\{|\}\}|\[\[|\]\]|-\{(?!\{)|\}-)")
_OPENER = {"}}": "{{", "]]": "[[", "}-": "-{"}
_DEEPEST_NESTING = 40
_NOT_PROSE = re.compile(r"\s*(?:file|image|category|media|文件|檔案|档案|[图圖][像片]|分[类類])\s*:", re.IGNORECASE)
_IMAGE_OPTION = re.compile(r"\s*(?:[a-z_ ]+(?:=.*)?|[\dx]+ ?px|缩略图|縮圖|[左右])\s*")
_VARIANT = re.compile(r"(?:^|;)\s*(zh(?:-[a-z]+)?)\s*:\s*", re.IGNORECASE)
_NAMED_ARGUMENT = re.compile(r"\s*([\w -]{1,40}?)\s*=(.*)", re.DOTALL)
# Regional spellings wait between these marks until the sentence around them is known.
_CHOICE_START, _CHOICE_BAR, _CHOICE_END = "\x01", "\x02", "\x03"
_CHOICE = re.compile(f"{_CHOICE_START}([^{_CHOICE_START}{_CHOICE_END}]*){_CHOICE_END}")
_REGIONS = (("zh-cn", "zh-hans", "zh-sg"), ("zh-tw", "zh-hant", "zh-hk"), ("zh-hk", "zh-mo", "zh-hant", "zh-tw"))

_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|'''*|__[A-Z]+__|\[(?:https?:)?//[^\s\[\]]* ?([^\[\]\n]*)\]")
_CELL_BAR = re.compile(r"\|\||!!")

LANGUAGE_LINKS = {"link", "le", "ill2", "ilh", "ruby", "nihongo"}
"""Templates whose first two arguments are a name and its original."""
PLAIN_TEMPLATES = {"lang", "transl", "transliteration", "nowrap", "nobr", "small", "big", "langwithname"}
"""Templates whose last argument is the text shown."""


def wiki_documents(block: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    """The last revision of each article. Each page is parsed alone, so that a damaged one costs only itself."""
    base = _ARTICLE_PATH.search(reading.head)
    for markup in block.split(b"<page>")[1:]:
        try:
            page = ElementTree.fromstring(b"<page>" + b"".join(markup.partition(PAGE_END.end)[:2]))
        except ElementTree.ParseError as error:
            yield SkippedError(reading.source, f"a page {CUT_OFF}", str(error))
            continue
        is_article = page.findtext("ns", "0").strip() == "0" and page.find("redirect") is None
        for revision in page.findall("revision")[-1:] if is_article else ():
            title, text = page.findtext("title", "").strip(), plain_wikitext(revision.findtext("text", ""))
            url = base[1].decode("utf-8", "replace") + quote(title.replace(" ", "_"), safe="/:(),") if base else None
            yield Document(url or title, f"{title}\n{text}", url, find_date(revision.findtext("timestamp")))


def plain_wikitext(wikitext: str) -> str:
    """A sentence with regional spellings, `-{zh-cn:奥巴马;zh-tw:歐巴馬}-`, is written once for each region."""
    text = _MARKUP.sub(lambda match: match[1] or "", _LINE_BREAK.sub(" ", _expanded(_without_hidden(wikitext))))
    lines = (line for row in _lines(text) for line in _regional_versions(row))
    return unescaped("\n".join(filter(None, lines)))


def _without_hidden(text: str) -> str:
    kept, position, unclosed = [], 0, set()
    while match := _HIDDEN_START.search(text, position):
        kept.append(text[position : match.start()])
        closer = f"</{match[1]}>" if match[1] else "-->"
        end = -1 if closer in unclosed else text.find(closer, match.end())
        if end < 0:
            unclosed.add(closer)
        position = match.end() if end < 0 else end + len(closer)
    return "".join(kept) + text[position:]


def _expanded(text: str) -> str:
    """Each finished bracket is replaced by its text, innermost first. An unfinished one keeps its content."""
    shown = {"]]": _link, "}}": _template, "}-": _rule}
    first, *rest = _BRACKET.split(text)
    stack = [["", first]]
    for bracket, following in zip(rest[::2], rest[1::2], strict=True):
        if bracket not in _OPENER:
            if len(stack) < _DEEPEST_NESTING:
                stack.append([bracket])
        elif _OPENER[bracket] == stack[-1][0]:
            inside = "".join(stack.pop()[1:])
            stack[-1].append(shown[bracket](inside))
        stack[-1].append(following)
    return "".join(part for level in stack for part in level[1:])


def _link(inside: str) -> str:
    label = inside.rpartition("|")[2]
    if _NOT_PROSE.match(inside):
        return "" if "|" not in inside or _IMAGE_OPTION.fullmatch(label) else f"\n{label}\n"
    return label


def _template(inside: str) -> str:
    name, *arguments = inside.split("|")
    name = name.strip().lower()
    positional, named = [], {}
    for argument in arguments:
        match = _NAMED_ARGUMENT.match(argument)
        if match and not match[1].isdigit():
            named[match[1].lower()] = match[2].strip()
        else:
            positional.append((match[2] if match else argument).strip())
    if "infobox" in name or "信息框" in name or "資訊框" in name:
        return "\n".join(["", *named.values(), ""])
    if name in ("zh", "lang-zh") and not positional:
        return next(filter(None, map(named.get, ("c", "t", "s"))), "")
    if not positional:
        return ""
    if name in PLAIN_TEMPLATES:
        return positional[-1]
    if name == "langx" or name.startswith("lang-"):
        return "".join(positional[1:2] if name == "langx" else positional[:1])
    if name in ("tsl", "translink") and len(positional) > 2:
        return f"{positional[2]}（{positional[1]}）"
    if name.partition("-")[0] in LANGUAGE_LINKS:
        return f"{positional[0]}（{positional[1]}）" if positional[1:2] not in ([], [""]) else positional[0]
    return ""


def _rule(inside: str) -> str:
    flags, _, body = inside.rpartition("|")
    if flags.strip() in ("H", "T", "-"):
        return ""
    _, *parts = _VARIANT.split(body)
    if not parts:
        return body
    spellings = {code.lower(): text.strip("; \n") for code, text in zip(parts[::2], parts[1::2], strict=True)}
    choices = (next(filter(None, map(spellings.get, codes)), parts[1].strip("; \n")) for codes in _REGIONS)
    return _CHOICE_START + _CHOICE_BAR.join(choices) + _CHOICE_END


def _lines(text: str) -> list[str]:
    """Lines without their list and heading marks, and each row of a table on one line."""
    lines: list[list[str]] = []
    in_row = False
    for line in text.split("\n"):
        if line.startswith(("{|", "|-", "|}", "|+")):
            in_row = False
        elif line.startswith(("|", "!")):
            if not in_row:
                lines.append([])
            lines[-1] += (cell.rpartition("|")[2].strip() for cell in _CELL_BAR.split(line[1:]))
            in_row = True
        else:
            lines.append([line.lstrip("*#:; =").rstrip("= \t")])
            in_row = False
    return list(map("\t".join, lines))


def _regional_versions(line: str) -> list[str]:
    if _CHOICE_START not in line:
        return [line]
    versions: list[str] = []
    for sentence in re.split("(?<=。)", line):
        parts = [part.split(_CHOICE_BAR) for part in _CHOICE.split(sentence)]
        regional = ("".join(part[region % len(part)] for part in parts) for region in range(len(_REGIONS)))
        versions += dict.fromkeys(re.sub(f"[{_CHOICE_START}{_CHOICE_END}]", "", version) for version in regional)
    return versions
