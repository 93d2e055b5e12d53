"""TBX (ISO 30042:2008, the edition that translation tools all read) and TMX 1.4b."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from importlib.metadata import version
from typing import BinaryIO

from yinyi.db.lexicon.provenance import REGIONS
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, VERIFIED, Entry, public_id
from yinyi.lexicons.exports.source import Source, members
from yinyi.lexicons.query.romanised import is_romanised

LATIN_LANGUAGE = "en"
"""Tools want a language for the Latin side, and a script will not do."""

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_STATUSES = {PREFERRED: "preferredTerm-admn-sts", DEPRECATED: "deprecatedTerm-admn-sts", None: "admittedTerm-admn-sts"}


def write_tbx(file: BinaryIO, source: Source) -> None:
    """One concept for each name, with all its spellings, the best first."""
    languages = _languages(source)
    file.write(
        f'{_DECLARATION}<martif type="TBX" {_lang(languages[source.sides[0]])}>\n'
        f"<martifHeader><fileDesc><sourceDesc><p>yinyi {version('yinyi')}</p></sourceDesc></fileDesc>"
        '<encodingDesc><p type="XCSURI">TBXXCSV02.xcs</p></encodingDesc></martifHeader>\n<text><body>\n'.encode()
    )
    for _, found in source.concepts():
        file.write("".join(_concept(found, languages)).encode())
    file.write(b"</body></text>\n</martif>\n")


def write_tmx(file: BinaryIO, source: Source) -> None:
    """One unit an entry. A translation memory cannot warn against a spelling, so deprecated targets are left out."""
    languages = _languages(source)
    file.write(
        f'{_DECLARATION}<tmx version="1.4">\n<header creationtool="yinyi" creationtoolversion="{version("yinyi")}" '
        f'segtype="phrase" o-tmf="yinyi" adminlang="en" datatype="plaintext" '
        f'srclang="{escape(languages[source.sides[0]])}"/>\n<body>\n'.encode()
    )
    for variants in source.names():
        for entry in members(variants):
            if entry.usage != DEPRECATED or is_romanised(entry) != source.layout.reverse:
                file.write("".join(_unit(entry, languages)).encode())
    file.write(b"</body>\n</tmx>\n")


def _languages(source: Source) -> dict[str, str]:
    """By side, the source first. Tools tell zh-TW from zh-CN, so a filter on one region goes into the code."""
    native, regions = source.selection.language or "und", source.selection.regions
    if native == "zh" and len(regions) == 1 and regions[0] in REGIONS:
        native = f"zh-{regions[0].upper()}"
    return {side: LATIN_LANGUAGE if side == "latin" else native for side in source.sides}


def _concept(found: list[Entry], languages: Mapping[str, str]) -> Iterator[str]:
    varying = "latin" if len({entry.latin_form for entry in found}) > 1 else "native"
    yield f'<termEntry id="{public_id(min(entry.id for entry in found))}">\n'
    for side, language in languages.items():
        yield f"  <langSet {_lang(language)}>\n"
        terms = {getattr(entry, side): entry for entry in reversed(found)}
        for term in dict.fromkeys(getattr(entry, side) for entry in found):
            details = "".join(_term_details(terms[term])) if side == varying else ""
            yield f"    <tig>{_element('term', term)}{details}</tig>\n"
        yield "  </langSet>\n"
    yield "</termEntry>\n"


def _term_details(entry: Entry) -> Iterator[str]:
    yield _element("termNote", _STATUSES[entry.usage], "administrativeStatus")
    yield _element("termNote", "finalized" if entry.status == VERIFIED else "unprocessed", "processStatus")
    if entry.region:
        yield _element("termNote", entry.region.upper(), "geographicalUsage")
    if entry.note:
        yield _element("note", entry.note)


def _unit(entry: Entry, languages: Mapping[str, str]) -> Iterator[str]:
    yield f'<tu tuid="{public_id(entry.id)}">'
    for name in ("status", "score", "count", "origin", "usage", "region"):
        if value := getattr(entry, name):
            yield _element("prop", str(value), f"x-{name}")
    if entry.note:
        yield _element("note", entry.note)
    for side, language in languages.items():
        yield f"\n  <tuv {_lang(language)}>{_element('seg', getattr(entry, side))}</tuv>"
    yield "\n</tu>\n"


def xml_safe(text: str) -> str:
    """XML 1.0 has no way to write most control characters, even escaped."""
    return _FORBIDDEN.sub(" ", text)


def _element(tag: str, text: str, type: str | None = None) -> str:
    attribute = f' type="{type}"' if type else ""
    return f"<{tag}{attribute}>{escape(xml_safe(text), quote=False)}</{tag}>"


def _lang(code: str) -> str:
    return f'xml:lang="{escape(code)}"'
