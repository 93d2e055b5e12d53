"""MediaWiki dumps, and their wikitext as plain text. Of the templates, those that carry names are read."""

import re
from collections.abc import Iterator
from urllib.parse import quote
from xml.etree import ElementTree

from yinyi.documents.document import CUT_OFF, Document, Reading, SkippedError
from yinyi.documents.encodings import unescaped
from yinyi.documents.readers.dates import find_date
from yinyi.documents.streams.blocks import Boundary
from yinyi.text.characters import is_latin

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
_PAGE_RULE = "\x04"
"""Stands before regional spellings that hold for the whole page."""
_MOST_PAGE_RULES = 500
_CHOICE = re.compile(f"{_CHOICE_START}([^{_CHOICE_START}{_CHOICE_END}]*){_CHOICE_END}")
_PAGE_RULES = re.compile(_PAGE_RULE + _CHOICE.pattern)
_REGIONS = (("zh-cn", "zh-hans", "zh-sg"), ("zh-tw", "zh-hant", "zh-hk"), ("zh-hk", "zh-mo", "zh-hant", "zh-tw"))

_LANGUAGE_CODE = re.compile("[a-z]{2,3}(?:-[a-z]+)*|simple")
_QUALIFIER = re.compile(r" ?[(（][^()（）]*[)）]$")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|'''*|__[A-Z]+__|\[(?:https?:)?//[^\s\[\]]* ?([^\[\]\n]*)\]")
_CELL_BAR = re.compile(r"\|\||!!")

LANGUAGE_LINKS = {"link", "le", "lj", "ld", "ilh", "ruby"}
"""Templates whose first two arguments are a name and its original."""
INTERLANGUAGE_LINKS = {"ill", "ill2", "illm", "interlanguage link", "interlanguage link multi", "仮リンク", "임시링크"}
"""Templates that give a name, a language and the name's title there."""
LANGUAGE_TEMPLATES = {"en", "fr", "de", "es", "it", "pt", "nl", "la", "ru", "ja", "ko"}
"""Templates named for the language of their first argument, as those that start with `lang-` are."""
NATIVE_NAMES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("zh", "lang-zh"), ("c t s",)),
    "jpn": ("j", "rm"),
    "korean": ("hangul k", "hanja h", "rr r mr"),
}
"""Templates that give a name in several scripts, with the arguments that may hold each."""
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
    lines = (line for row in _lines(_with_page_rules(text)) for line in _regional_versions(row))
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
    if name in ("noteta", "ta", "全文字词转换"):
        return "".join(map(_page_rule, positional))
    if name in NATIVE_NAMES:
        forms = [next(filter(None, map(named.get, keys.split())), "") for keys in NATIVE_NAMES[name]]
        return "，".join(filter(None, (*positional[: len(forms)], *forms)))
    return _name_in(name, [*positional, "", ""]) if positional else ""


def _name_in(template: str, arguments: list[str]) -> str:
    """The text of a template with unnamed arguments, which are followed by two empty ones."""
    first, second, third = arguments[:3]
    if template in PLAIN_TEMPLATES:
        return arguments[-3]
    if template in ("langx", "llang"):
        return second
    if template in LANGUAGE_TEMPLATES or template.startswith("lang-"):
        return first
    if template in ("tsl", "translink"):
        return _glossed(third, second)
    if template in INTERLANGUAGE_LINKS:
        if _LANGUAGE_CODE.fullmatch(second):
            return _glossed(first, third)
        return _glossed(third, second) if _LANGUAGE_CODE.fullmatch(first) else first
    if template == "nihongo":  # A name in English or Chinese, then in Japanese, then romanised.
        if first and is_latin(first):
            return _glossed(first, "，".join(filter(None, (second.replace(" ", ""), third))))
        return _glossed(first or second.replace(" ", ""), third)
    return _glossed(first, second) if template.partition("-")[0] in LANGUAGE_LINKS else ""


def _glossed(name: str, original: str) -> str:
    """A name with its original in brackets, both without the word that tells a title from its namesakes."""
    name, original = (_QUALIFIER.sub("", title) for title in (name, original))
    return f"{name}（{original}）" if name and original else name or original


def _page_rule(rule: str) -> str:
    choice = _rule(rule) if "=>" not in rule else ""
    return _PAGE_RULE + choice if choice.startswith(_CHOICE_START) else ""


def _with_page_rules(text: str) -> str:
    """The text with the page's own conversions applied to each name that a Latin one follows."""
    if _PAGE_RULE not in text:
        return text
    rules = _PAGE_RULES.findall(text)[:_MOST_PAGE_RULES]
    choices = {form: _CHOICE_START + rule + _CHOICE_END for rule in rules for form in rule.split(_CHOICE_BAR) if form}
    forms = "|".join(map(re.escape, sorted(choices, key=len, reverse=True))) or "(?!)"
    glossed = re.compile(rf"{_CHOICE.pattern}|(?:{forms})(?=[^。，\n]{{0,20}}?[A-Z][a-z])")
    return glossed.sub(lambda name: choices.get(name[0], name[0]), _PAGE_RULES.sub("", text).replace(_PAGE_RULE, ""))


def _rule(inside: str) -> str:
    flags, _, body = inside.rpartition("|")
    if flags.strip() in ("H", "T", "-"):
        return _page_rule(body) if flags.strip() == "H" else ""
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
