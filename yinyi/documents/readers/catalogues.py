"""Translation catalogues (PO, XLIFF and TMX), as a document with a line for each entry and a tab between its sides."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO
from typing import Any

from yinyi.documents.document import CUT_OFF, Document, Reading, SkippedError, mended_document
from yinyi.documents.encodings import decoded, unescaped

PO_START = re.compile(rb'(?:\s*#.*\n)*+\s*(?:msgctxt|msgid) "')
MEMORY_START = re.compile(rb"\s*(?:<[?!][^>]*>\s*)*+<(?:tmx|xliff)\b")
FORMATTING = ("{*}bpt", "{*}ept", "{*}it", "{*}ph", "{*}ut")
"""The elements that hold the original document's markup."""
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
BAD_ENTRY = "a damaged entry of a catalogue"

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_STRINGS = r'((?:\s*"(?:[^"\\\n]++|\\.)*+"[ \t]*$)++)'
_ENTRY = re.compile(
    rf"^((?:#,.*\n(?:#.*\n)*+(?:msgctxt.*\n(?:\".*\n)*+)?)?)[ \t]*msgid\b(?:{_STRINGS}\s*"
    rf'(?:msgid_plural(?:\s*".*)++\s*)?msgstr(?:\[0\])?{_STRINGS}(?!\s*"))?',
    re.MULTILINE,
)
_FUZZY = re.compile(r"^#,.*\bfuzzy", re.MULTILINE)
_STRAY_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|#\d+|#x[\da-fA-F]+);)(\w+;)?", re.DOTALL)
_JOINT = re.compile(r'"[ \t]*\n\s*"')
_NOT_SHOWN = re.compile(r"\\[ntr]|</?[a-z][^<>]{0,200}>|\[/?(?:color|font|icon|b|i)\b[^\]]{0,200}\]|%\(\w+\)[sd]")
_CONTEXT = re.compile(r"^[\w +-]{1,40}\^")
_ESCAPE = re.compile(r"\\+(.)")


def po_documents(data: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    """Entries are matched one by one, so that a bad one costs only itself. A fuzzy one translates some other text."""
    text, rows = decoded(data, reading.source, reading.encoding), []
    for entry in _ENTRY.finditer(text):
        flags, source, target = entry.groups("")
        if not target:
            yield SkippedError(reading.source, BAD_ENTRY, " ".join(text[entry.end() : entry.end() + 40].split()))
        elif not _FUZZY.search(flags):
            rows.append([_ESCAPE.sub(r"\1", _shown(_JOINT.sub("", each).strip()[1:-1])) for each in (source, target)])
    yield _document(reading.source, rows)


def memory_documents(data: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    """The units of TMX, and of XLIFF 1 and 2. Of several languages, English goes with each of the others."""
    from lxml import etree

    rows: list[list[str]] = []
    tags = ("{*}tu", "{*}trans-unit", "{*}segment")
    text = without_declaration(decoded(data, reading.source, reading.encoding))
    # After one bare & or HTML entity, libxml2 would drop every later entity.
    text = _STRAY_AMPERSAND.sub(lambda found: found[1] or escape(unescaped(found[0])), text)
    units = etree.iterparse(BytesIO(text.encode()), tag=tags, resolve_entities=False, recover=True)
    try:
        for _, unit in units:
            for placeholder in unit.iter("{*}x"):
                placeholder.text = " "
            etree.strip_elements(unit, *FORMATTING, with_tail=False)
            rows += _unit_rows(unit)
            unit.clear()
    except etree.XMLSyntaxError as error:
        yield SkippedError(reading.source, CUT_OFF, error.msg)
    else:
        for line in sorted({error.line for error in units.error_log}):
            yield SkippedError(reading.source, BAD_ENTRY, f"line {line}")
    yield _document(reading.source, rows)


def without_declaration(xml: str) -> str:
    """lxml knows neither Big5's supersets nor a file that was saved again under its old declaration."""
    return _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), xml)


def _unit_rows(unit: Any) -> list[list[str]]:
    sides = sorted(unit.iterchildren("{*}source", "{*}target", "{*}tuv"), key=lambda side: not _is_english(side))
    texts = [_shown("".join(next(side.iter("{*}seg"), side).itertext())) for side in sides]
    return [[texts[0], text] for text in texts[1:]]


def _is_english(side: Any) -> bool:
    return bool((side.get(XML_LANG) or side.get("lang", "")).lower().startswith("en"))


def _shown(text: str) -> str:
    return " ".join(_NOT_SHOWN.sub(" ", _CONTEXT.sub("", text)).split())


def _document(name: str, rows: Iterable[list[str]]) -> Document:
    return mended_document(name, "\n".join("\t".join(row) for row in rows if all(row)), wrapped=False)
