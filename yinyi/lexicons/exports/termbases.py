"""TBX (ISO 30042:2008, the edition that translation tools all read) and TMX 1.4b."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.metadata import version
from typing import BinaryIO

from yinyi.lexicons.entry import DEPRECATED, PREFERRED, VERIFIED, Entry, public_id
from yinyi.lexicons.exports.source import Source, members
from yinyi.lexicons.exports.terms import own_scripts
from yinyi.lexicons.query.romanised import is_romanised
from yinyi.text.scripts import script_in_region

LATIN_LANGUAGE = "en"
"""Tools want a language for the Latin side, and a script will not do."""

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_STATUSES = {PREFERRED: "preferredTerm-admn-sts", DEPRECATED: "deprecatedTerm-admn-sts", None: "admittedTerm-admn-sts"}


def write_tbx(file: BinaryIO, source: Source) -> int:
    """One concept for each name, with all its spellings, the best first."""
    file.write(
        f'{_DECLARATION}<martif type="TBX" {_lang(_source_tags(source)[0])}>\n'
        f"<martifHeader><fileDesc><sourceDesc><p>yinyi {version('yinyi')}</p></sourceDesc></fileDesc>"
        '<encodingDesc><p type="XCSURI">TBXXCSV02.xcs</p></encodingDesc></martifHeader>\n<text><body>\n'.encode()
    )
    for _, found in source.concepts():
        for namesakes in _by_concept(found):
            file.write("".join(_concept(namesakes, source)).encode())
    file.write(b"</body></text>\n</martif>\n")
    return source.read - source.left_out.total()


def write_tmx(file: BinaryIO, source: Source) -> int:
    """One unit an entry. A translation memory cannot warn against a spelling, so deprecated targets are left out."""
    tags, units = _source_tags(source), 0
    file.write(
        f'{_DECLARATION}<tmx version="1.4">\n<header creationtool="yinyi" creationtoolversion="{version("yinyi")}" '
        f'segtype="phrase" o-tmf="yinyi" adminlang="en" datatype="plaintext" '
        f'srclang="{"*all*" if tags[1:] else escape(tags[0])}"/>\n<body>\n'.encode()
    )
    for variants in source.names():
        for entry in members(variants):
            if entry.usage != DEPRECATED or is_romanised(entry) != source.layout.reverse:
                file.write("".join(_unit(entry, source)).encode())
                units += 1
    file.write(b"</body>\n</tmx>\n")
    return units


def _source_tags(source: Source) -> list[str]:
    return _native_tags(source) if source.layout.reverse else [LATIN_LANGUAGE]


def _tags(entry: Entry, side: str, source: Source) -> list[str]:
    if side == "latin":
        return [LATIN_LANGUAGE]
    return _native_tags(source, sorted(own_scripts(entry)) if entry.language == "zh" and not source.one_script else ())


def _native_tags(source: Source, scripts: Sequence[str] = ()) -> list[str]:
    """Tools tell zh-TW from zh-CN, so a filter on one region goes into the tag. Otherwise the script does."""
    language, regions = source.selection.language or "und", source.selection.regions
    if len(regions) == 1 and source.scripts == (script_in_region(regions[0]),):
        return [f"{language}-{regions[0].upper()}"]
    return [f"{language}-{script}" for script in scripts or source.scripts] or [language]


def _by_concept(found: list[Entry]) -> Iterable[list[Entry]]:
    """Namesakes that a termbase told apart stay apart. What it did not mention goes with the first."""
    concepts = defaultdict(list)
    first = next((entry.concept for entry in found if entry.concept), None)
    for entry in found:
        concepts[entry.concept or first].append(entry)
    return concepts.values()


def _concept(found: list[Entry], source: Source) -> Iterator[str]:
    varying = "latin" if len({entry.latin_form for entry in found}) > 1 else "native"
    yield f'<termEntry id="{public_id(min(entry.id for entry in found))}">\n'
    for side in source.sides:
        by_tag: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in found:
            for tag in _tags(entry, side, source):
                by_tag[tag].setdefault(getattr(entry, side), entry)
        for tag, terms in sorted(by_tag.items()):
            yield f"  <langSet {_lang(tag)}>\n"
            for term, entry in terms.items():
                details = "".join(_term_details(entry)) if side == varying else ""
                yield f"    <tig>{_element('term', term)}{details}</tig>\n"
            yield "  </langSet>\n"
    yield "</termEntry>\n"


def _term_details(entry: Entry) -> Iterator[str]:
    yield _element("termNote", _STATUSES[entry.usage], "administrativeStatus")
    yield _element("termNote", "finalized" if entry.status == VERIFIED else "unprocessed", "processStatus")
    for region in entry.for_regions or filter(None, [entry.region]):
        yield _element("termNote", region.upper(), "geographicalUsage")
    if entry.note:
        yield _element("note", entry.note)


def _unit(entry: Entry, source: Source) -> Iterator[str]:
    yield f'<tu tuid="{public_id(entry.id)}">'
    for name in ("status", "score", "count", "origin", "usage", "region", "kind", "type", "uses"):
        if value := getattr(entry, name):
            yield _element("prop", str(value), f"x-{name}")
    if entry.note:
        yield _element("note", entry.note)
    for side in source.sides:
        for tag in _tags(entry, side, source):
            yield f"\n  <tuv {_lang(tag)}>{_element('seg', getattr(entry, side))}</tuv>"
    yield "\n</tu>\n"


def xml_safe(text: str) -> str:
    """XML 1.0 has no way to write most control characters, even escaped."""
    return _FORBIDDEN.sub(" ", text)


def _element(tag: str, text: str, type: str | None = None) -> str:
    attribute = f' type="{type}"' if type else ""
    return f"<{tag}{attribute}>{escape(xml_safe(text), quote=False)}</{tag}>"


def _lang(code: str) -> str:
    return f'xml:lang="{escape(code)}"'
