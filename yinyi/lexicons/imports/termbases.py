"""The pairs of a TBX termbase (the edition of 2008 or of 2019) or a TMX memory, as the rows of a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import product
from typing import Any

from yinyi.documents.readers.catalogues import FORMATTING, XML_LANG, without_declaration
from yinyi.documents.tables.reader import Table
from yinyi.errors import InputError
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, Entry
from yinyi.lexicons.query.romanised import is_romanised
from yinyi.text.characters import is_latin
from yinyi.text.scripts import language_of

_COLUMNS = ("latin", "native", "language", "usage", "note", "concept")
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|!--|martif|tbx|tmx)")
_USAGES = {"preferred": PREFERRED, "deprecated": DEPRECATED, "superseded": DEPRECATED, "obsolete": DEPRECATED}
_USAGES |= {"notrecommended": DEPRECATED, "forbidden": DEPRECATED}
_STATUS_NOTES = ("administrativeStatus", "normativeAuthorization", "termStatus")


@dataclass(frozen=True, slots=True)
class _Term:
    line: int
    language: str
    text: str
    usage: str
    note: str


def is_termbase(name: str, head: bytes) -> bool:
    """Whether a file's name or its first bytes, in UTF-8 or UTF-16, show it to be XML."""
    is_named = re.search(r"\.(tbx|tmx|xml)(\.\w+)?$", name, re.IGNORECASE)
    return bool(is_named or _XML_START.match(head.replace(b"\0", b"").decode("ascii", "ignore")))


def read_termbase(text: str, name: str) -> Table:
    """Each Latin term of a concept with each of its terms in another script. A concept that lacks one has a blank."""
    from lxml import etree

    text = without_declaration(text)
    tags = ("{*}termEntry", "{*}conceptEntry", "{*}tu")
    rows: list[tuple[Any, ...]] = []
    try:
        concepts = etree.iterparse(BytesIO(text.encode()), tag=tags, resolve_entities=False)
        for number, (_, concept) in enumerate(concepts, 1):
            etree.strip_elements(concept, *FORMATTING, with_tail=False)
            label = concept.get("id") or concept.get("tuid") or str(number)
            rows += [(*row, label) for row in _rows(concept)]
            concept.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: not well-formed XML: {error.msg}") from error
    lines, *columns = ([row[at] for row in rows] for at in range(1 + len(_COLUMNS)))
    return Table(name, dict(zip(_COLUMNS, columns, strict=True)), lines)


def _rows(concept: Any) -> Iterator[tuple[int, str, str, str, str, str]]:
    sections = concept.iter("{*}langSet", "{*}langSec", "{*}tuv")
    terms = [_term(term, section) for section in sections for term in section.iter("{*}term", "{*}seg")]
    latins = [term for term in terms if is_latin(term.text)]
    natives = [term for term in terms if not is_latin(term.text)]
    # The French and German terms of a multilingual termbase are translations, not spellings of its English one.
    latins = [term for term in latins if term.language.lower().startswith("en")] or latins
    if not (latins and natives):
        yield concept.sourceline, latins[0].text if latins else "", natives[0].text if natives else "", "", "", ""
    shared_note = "; ".join(map(_text, concept.findall("{*}note")))
    shared_usage = _usage(concept.findall("{*}prop[@type='x-usage']"))
    for latin, native in product(latins, natives):
        # Many termbases call a language's only term preferred, which says nothing of the other side.
        has_say = latin.usage == DEPRECATED or len(latins) > 1
        usage = latin.usage if has_say and (not native.usage or _is_romanised(latin, native)) else native.usage
        note = native.note or latin.note or shared_note
        yield max(latin.line, native.line), latin.text, native.text, native.language, usage or shared_usage, note


def _is_romanised(latin: _Term, native: _Term) -> bool:
    """Whether the Latin term is the spelling, and so the one to judge: Chungli, but not an old English synonym."""
    return is_romanised(Entry.unseen(language_of("", native.language), latin.text, native.text))


def _term(term: Any, section: Any) -> _Term:
    group = term.getparent()
    statuses = [note for note in group.iter("{*}termNote") if note.get("type") in _STATUS_NOTES]
    usage = _usage([*statuses, *group.iter("{*}administrativeStatus")])
    language = section.get(XML_LANG) or section.get("lang", "")
    note = "; ".join(map(_text, group.findall("{*}note")))
    return _Term(term.sourceline, language, " ".join(_text(term).split()), usage, note)


def _usage(statuses: list[Any]) -> str:
    said = [_text(status).lower() for status in statuses]
    return next((usage for word, usage in _USAGES.items() if any(each.startswith(word) for each in said)), "")


def _text(element: Any) -> str:
    return "".join(element.itertext()).strip()
