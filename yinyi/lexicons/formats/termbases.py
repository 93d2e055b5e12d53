"""TBX (ISO 30042:2008, the edition that translation tools all read) and TMX 1.4b."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import BinaryIO

from yinyi.lexicons.entry import DEPRECATED, PREFERRED, VERIFIED, Entry, public_id
from yinyi.lexicons.formats.source import Source, members
from yinyi.lexicons.formats.xml_text import element, language_attribute

LATIN_LANGUAGE = "en"
"""Tools want a language for the Latin side, and a script will not do."""

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_STANDING = {PREFERRED: "preferredTerm-admn-sts", DEPRECATED: "deprecatedTerm-admn-sts", None: "admittedTerm-admn-sts"}


def write_tbx(file: BinaryIO, source: Source) -> None:
    """One concept for each name on the source side, with all its spellings, the best first."""
    language = language_attribute(_language(source.sides[0], source.selection.language or "und"))
    file.write(
        f'{_DECLARATION}<martif type="TBX" {language}>\n'
        f"<martifHeader><fileDesc><sourceDesc><p>yinyi {version('yinyi')}</p></sourceDesc></fileDesc>"
        '<encodingDesc><p type="XCSURI">TBXXCSV02.xcs</p></encodingDesc></martifHeader>\n<text><body>\n'.encode()
    )
    for variants in source.names():
        file.write("".join(_concept(members(variants), *source.sides)).encode())
    file.write(b"</body></text>\n</martif>\n")


def write_tmx(file: BinaryIO, source: Source) -> None:
    """One unit an entry. A translation memory cannot warn against a spelling, so deprecated targets are left out."""
    file.write(
        f'{_DECLARATION}<tmx version="1.4">\n<header creationtool="yinyi" creationtoolversion="{version("yinyi")}" '
        f'segtype="phrase" o-tmf="yinyi" adminlang="en" datatype="plaintext" '
        f'srclang="{_language(source.sides[0], source.selection.language or "*all*")}"/>\n<body>\n'.encode()
    )
    for variants in source.names():
        usable = (entry for entry in members(variants) if entry.usage != DEPRECATED or source.layout.reverse)
        file.write("".join(line for entry in usable for line in _unit(entry, source.sides)).encode())
    file.write(b"</body>\n</tmx>\n")


def _concept(found: list[Entry], source: str, target: str) -> Iterator[str]:
    yield f'<termEntry id="{public_id(min(entry.id for entry in found))}">\n'
    for side in (source, target):
        yield f"  <langSet {language_attribute(_language(side, found[0].language))}>\n"
        terms = {getattr(entry, side): entry for entry in reversed(found)}
        for term in dict.fromkeys(getattr(entry, side) for entry in found):
            details = "".join(_term_details(terms[term])) if side == target else ""
            yield f"    <tig>{element('term', term)}{details}</tig>\n"
        yield "  </langSet>\n"
    yield "</termEntry>\n"


def _term_details(entry: Entry) -> Iterator[str]:
    yield element("termNote", _STANDING[entry.usage], "administrativeStatus")
    yield element("termNote", "finalized" if entry.status == VERIFIED else "unprocessed", "processStatus")
    if entry.region:
        yield element("termNote", entry.region.upper(), "geographicalUsage")
    if entry.note:
        yield element("note", entry.note)


def _unit(entry: Entry, sides: tuple[str, str]) -> Iterator[str]:
    yield f'<tu tuid="{public_id(entry.id)}">'
    for name in ("status", "score", "count", "origin", "usage", "region"):
        if value := getattr(entry, name):
            yield element("prop", str(value), f"x-{name}")
    if entry.note:
        yield element("note", entry.note)
    for side in sides:
        yield f"\n  <tuv {language_attribute(_language(side, entry.language))}>{element('seg', getattr(entry, side))}</tuv>"
    yield "\n</tu>\n"


def _language(side: str, native_language: str) -> str:
    return LATIN_LANGUAGE if side == "latin" else native_language
