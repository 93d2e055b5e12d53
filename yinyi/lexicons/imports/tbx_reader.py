"""The pairs of a TBX termbase, in the edition of 2008 (`termEntry`) or of 2019 (`conceptEntry`)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any

from yinyi.documents.readers.plain_text import read_text
from yinyi.documents.streams.opening import public_name
from yinyi.errors import InputError
from yinyi.lexicons.entry import DEPRECATED, PREFERRED
from yinyi.text.characters import is_latin

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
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


def is_tbx(source: str) -> bool:
    return not {".tbx", ".xml"}.isdisjoint(Path(source.lower()).suffixes[-2:])


def tbx_rows(source: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each Latin term of a concept with each of its terms in another script, as rows of a table."""
    from lxml import etree

    # lxml knows neither Big5's supersets nor a file that was saved again under its old declaration.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), read_text(source))
    concepts = ("{*}termEntry", "{*}conceptEntry")
    try:
        for _, concept in etree.iterparse(BytesIO(text.encode()), tag=concepts, resolve_entities=False):
            yield from _rows(concept)
            concept.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{public_name(source)}: not well-formed XML: {error.msg}") from error


def _rows(concept: Any) -> Iterator[tuple[int, dict[str, str]]]:
    terms = [_term(term, part) for part in concept.iter("{*}langSet", "{*}langSec") for term in part.iter("{*}term")]
    latins = [term for term in terms if is_latin(term.text)]
    natives = [term for term in terms if not is_latin(term.text)]
    # The French and German terms of a multilingual termbase are translations, not spellings of its English one.
    latins = [term for term in latins if term.language.lower().startswith("en")] or latins
    if not (latins and natives):
        yield concept.sourceline, {"latin": _first(latins), "native": _first(natives)}
    shared_note = "; ".join(map(_text, concept.findall("{*}note")))
    for latin, native in product(latins, natives):
        # Many termbases call a language's only term preferred, which says nothing of the other side.
        usage = native.usage or (latin.usage if len(latins) > 1 else "")
        row = {"latin": latin.text, "native": native.text, "language": native.language}
        row["usage"] = DEPRECATED if latin.usage == DEPRECATED else usage
        row["note"] = native.note or latin.note or shared_note
        yield max(latin.line, native.line), row


def _first(terms: list[_Term]) -> str:
    return terms[0].text if terms else ""


def _term(term: Any, section: Any) -> _Term:
    group = term.getparent()
    notes = [note for note in group.iter("{*}termNote") if note.get("type") in _STATUS_NOTES]
    statuses = [_text(note).lower() for note in (*notes, *group.iter("{*}administrativeStatus"))]
    usage = next((usage for word, usage in _USAGES.items() if any(each.startswith(word) for each in statuses)), "")
    note = "; ".join(map(_text, group.findall("{*}note")))
    return _Term(term.sourceline, section.get(_XML_LANG, ""), " ".join(_text(term).split()), usage, note)


def _text(element: Any) -> str:
    return "".join(element.itertext()).strip()
