"""Reading a glossary, or a sheet of verdicts, into what each of its lines says."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product

from yinyi.documents.streams.opening import public_name
from yinyi.documents.tables.reader import read_table
from yinyi.errors import InputError
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED, parse_public_id
from yinyi.lexicons.imports.glossary_words import HEADINGS, MEANINGS
from yinyi.lexicons.imports.tbx_reader import is_tbx, tbx_rows
from yinyi.lexicons.verdicts.pairs import check_sides
from yinyi.lexicons.verdicts.steps import LONGEST_NOTE
from yinyi.text.characters import is_latin
from yinyi.text.scripts import language_of, script_of

_OPTIONAL = ("note", "id", "language", "verdict", "status", "usage", "preferred_for", "deprecated_for", "change")
_ALTERNATIVES = re.compile("[|/／、;；]")
_MARKUP = re.compile(r"</?\w[^<>]*>|&#?\w+;|[\t\n]")
_LANGUAGE_CODE = re.compile("[a-z]{2,3}")


@dataclass(frozen=True, slots=True)
class Claim:
    """What one line says of one pair."""

    line: int
    language: str
    latin: str
    native: str
    verdict: str | None
    usage: str | None = None
    note: str | None = None
    people: tuple[tuple[str, str], ...] = ()
    """(person, usage)"""
    exported_id: int | None = None
    exported_status: str | None = None
    """The status beside the verdict column: what the entry was when the sheet was made."""


@dataclass(frozen=True, slots=True)
class Glossary:
    source: str
    claims: list[Claim] = field(default_factory=list)
    bad_rows: list[tuple[int, str]] = field(default_factory=list)
    """(line, cause)"""


def read_glossary(source: str, language: str | None = None, *, verify_all: bool = False) -> Glossary:
    """A TBX file or a table. If a table has a verdict or status column, that decides; if not, every row is verified.

    `verify_all` also verifies the rows to which such a column gives no verdict.
    """
    rows: Iterable[tuple[int, Mapping[str, str]]]
    if is_tbx(source):
        rows = tbx_rows(source)
    else:
        rows = read_table(source, optional=_OPTIONAL, aliases=HEADINGS, headerless=True).rows()
    glossary = Glossary(public_name(source))
    for line, cells in rows:
        try:
            glossary.claims.extend(_claims(line, cells, language, verify_all))
        except InputError as problem:
            glossary.bad_rows.append((line, str(problem)))
    if not glossary.claims and not glossary.bad_rows:
        raise InputError(f"{glossary.source}: holds no pairs")
    return glossary


def _claims(line: int, cells: Mapping[str, str], language: str | None, verify_all: bool) -> list[Claim]:
    latins, natives = cells["latin"], cells["native"]
    if latins.startswith("#") and not natives:  # a comment, as OmegaT writes one
        return []
    if natives and is_latin(natives) and not is_latin(latins):
        latins, natives = natives, latins
    verdict, usage = _judgement(cells, verify_all)
    note = cells.get("note") or None
    if note and len(note) > LONGEST_NOTE:
        raise InputError(f"the note has more than {LONGEST_NOTE:,} characters")
    named = (
        (person.strip(), kind) for kind in (PREFERRED, DEPRECATED) for person in cells.get(f"{kind}_for", "").split("|")
    )
    people = tuple((person, kind) for person, kind in named if person)
    id = parse_public_id(cells.get("id", "").lower())
    pairs = [check_sides(*pair) for pair in ([(latins, natives)] if id else _alternatives(latins, natives))]
    said = (verdict, usage, note, people, id, cells.get("status", "").casefold() if "verdict" in cells else None)
    given = cells.get("language") or language
    return [Claim(line, _language(given, native), latin, native, *said) for latin, native in pairs]


def _judgement(cells: Mapping[str, str], verify_all: bool) -> tuple[str | None, str | None]:
    """The verdict and the usage."""
    column = next((name for name in ("verdict", "status") if name in cells), None)
    if column is None and len(cells) == 3 and MEANINGS.get(cells.get("note", "").casefold()) == REJECTED:
        raise InputError(f"{cells['note']!r} looks like a verdict; give its column the heading verdict")
    said = _meaning(cells, column, (VERIFIED, REJECTED, PREFERRED, DEPRECATED)) if column else VERIFIED
    usage = _meaning(cells, "usage", (PREFERRED, DEPRECATED))
    if cells.get("change") == "removed" and said != REJECTED:
        return None, None
    if said in (PREFERRED, DEPRECATED):
        return VERIFIED, said
    return said or (VERIFIED if verify_all or usage else None), usage


def _meaning(cells: Mapping[str, str], column: str, allowed: tuple[str, ...]) -> str | None:
    cell = cells.get(column, "")
    meaning = MEANINGS.get(cell.casefold().strip(".\ufe0f"), cell)
    if meaning and meaning not in allowed:
        raise InputError(
            f"the {column} {cell!r} is not understood; write {' or '.join(allowed[:2])}, or leave it blank"
        )
    return meaning or None


def _alternatives(*cells: str) -> list[tuple[str, str]]:
    """One of the two cells may list several spellings: 川普/特朗普."""
    for cell in cells:
        if _MARKUP.search(cell):
            raise InputError(f"{cell[:80]!r} holds markup, a tab or a line break; separate spellings with /")
    latins, natives = ([part for part in _ALTERNATIVES.split(cell) if part.strip()] or [cell] for cell in cells)
    if len(latins) > 1 and len(natives) > 1:
        raise InputError("both sides list several spellings; give each pair a row of its own")
    return list(product(latins, natives))


def _language(given: str | None, native: str) -> str:
    language = language_of("" if given else script_of(native), given)
    if not _LANGUAGE_CODE.fullmatch(language):
        raise InputError(f"the language {given!r} is not a code such as zh, ko or ru")
    return language
