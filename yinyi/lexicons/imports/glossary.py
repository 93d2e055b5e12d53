"""Reading a glossary, or a sheet of verdicts, into what each of its lines says."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, repeat
from typing import NamedTuple
from unicodedata import is_normalized

from yinyi.db.identity import entry_id
from yinyi.db.lexicon.provenance import REGIONS
from yinyi.documents.document import SkippedError
from yinyi.documents.encodings import (
    ENCODING_ADVICE,
    UNKNOWN_ENCODING,
    given_encoding,
    glossaries_in,
    guessed_encoding,
    is_legacy,
)
from yinyi.documents.readers.plain_text import text_of
from yinyi.documents.streams.archives import files_in_archive
from yinyi.documents.streams.opening import public_name, read_bytes
from yinyi.documents.tables.header import TAGGED_COLUMNS
from yinyi.documents.tables.reader import Table, read_table
from yinyi.errors import InputError
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED, parse_public_id
from yinyi.lexicons.imports.cells import HEADINGS, MEANINGS, PLACEHOLDERS, SPREADSHEET_ERROR, pairs_in
from yinyi.lexicons.imports.termbases import is_termbase, read_termbase
from yinyi.lexicons.verdicts.pairs import LONGEST_SIDE, check_sides, language_for
from yinyi.lexicons.verdicts.steps import LONGEST_NOTE
from yinyi.mining.mention import ACCEPTED, KINDS, TYPES
from yinyi.text.characters import HAN_RANGES, NAME_DOT, is_latin
from yinyi.text.scripts import language_code

UNTRANSLATED, NO_NAMES = "untranslated", "passed over as sentences or patterns"

_OPTIONAL = (
    *("note", "id", "language", "verdict", "status", "usage", "preferred_for", "deprecated_for", "change"),
    *("for_regions", "concept", "kind", "type", *TAGGED_COLUMNS),
)
_FEW_ROWS, _FEW_BYTES = 3, 400
_MEMBER = re.compile(
    r"(?:^|/)(?!readme|licen[cs]e)[^./][^/]*\.(csv|tsv|txt|xlsx|docx|od[st]|jsonl?|md|tbx|tmx|xml)$", re.IGNORECASE
)
_PLAIN = re.compile(f"[A-Za-z]{{2,}}(?:[ '-][A-Za-z]{{2,}})*\t[{HAN_RANGES}]+(?:{NAME_DOT}[{HAN_RANGES}]+)*")
"""Most rows are plain words and Chinese characters, and need no cutting, mending or checking."""
_PATTERN = re.compile(r"\([^()]*\|[^()]*\)")


class Statement(NamedTuple):
    """What a row says of its pairs."""

    verdict: str | None
    usage: str | None = None
    note: str | None = None
    people: tuple[tuple[str, str], ...] = ()
    """(person, usage)"""
    regions: frozenset[str] = frozenset()
    """Those for which the spelling is given."""
    concept: str | None = None
    kind: str | None = None
    type: str | None = None
    exported_id: int | None = None
    exported_status: str | None = None
    """The status beside the verdict column: what the entry was when the sheet was made."""


class Claim(NamedTuple):
    """What one line says of one pair."""

    line: int
    language: str
    latin: str
    native: str
    said: Statement

    def __str__(self) -> str:
        return f"{self.latin} = {self.native}"


@dataclass(frozen=True, slots=True)
class Glossary:
    source: str
    claims: list[Claim] = field(default_factory=list)
    bad_rows: list[tuple[int, str]] = field(default_factory=list)
    """(line, cause)"""
    passed_over: Counter[str] = field(default_factory=Counter)
    """The rows that hold no pair, by the reason."""
    members: list[tuple[int, str]] = field(default_factory=list)
    """The files of an archive and their later sheets, each with the number after which its lines are counted."""

    def place(self, line: int) -> str:
        start, name = next((member for member in reversed(self.members) if member[0] < line), (0, ""))
        return f"{name}, line {line - start}" if name else f"line {line}"


def read_glossary(source: str, language: str | None = None, *, verify_all: bool = False) -> Glossary:
    """A table, a termbase, or an archive of them. A verdict or status column decides; without one, all is verified.

    `verify_all` also verifies the rows to which such a column gives no verdict.
    """
    code = language_code(language) if language else None
    glossary, start = Glossary(public_name(source)), 0
    for member, data in files_in_archive(read_bytes(source), glossary.source):
        if member and not _MEMBER.search(member):
            continue
        name = f"{glossary.source}, {member}" if member else glossary.source
        with glossaries_in(code):
            if in_terms := is_termbase(name, data[:1000]):
                table = read_termbase(text_of(data, name), name)
            else:
                table = read_table(name, optional=_OPTIONAL, aliases=HEADINGS, headerless=True, data=data)
            if len(table) <= _FEW_ROWS and len(data) < _FEW_BYTES:
                _confirm_encoding(table, data)
        glossary.members.append((start, member))
        for number, after in islice(table.sheet_starts.items(), 1, None):
            glossary.members.append((start + after, f"{member}, table {number}".removeprefix(", ")))
        for each in _by_native_column(table):
            _read_rows(glossary, each, start, language, verify_all=verify_all, in_terms=in_terms)
        start += max(max(table.lines, default=0), *table.sheet_starts.values(), 0)
    if not (glossary.claims or glossary.bad_rows or glossary.passed_over):
        raise InputError(f"{glossary.source}: holds no pairs")
    return glossary


def _confirm_encoding(table: Table, data: bytes) -> None:
    """A few bytes are some characters in any encoding, and a misreading would be verified. It never sounds right."""
    if not given_encoding() and is_legacy(guessed_encoding(data, table.source)):
        from yinyi.mining.api import score

        if not (score(table.columns["latin"], table.columns["native"]) >= ACCEPTED).any():
            raise SkippedError(table.source, UNKNOWN_ENCODING, ENCODING_ADVICE)


def _by_native_column(table: Table) -> Iterator[Table]:
    """A table with columns such as zh-CN and zh-TW is one glossary for each."""
    shared = {name: cells for name, cells in table.columns.items() if name not in TAGGED_COLUMNS}
    tagged = {tag: table.columns[tag] for tag in TAGGED_COLUMNS if tag in table.columns and table.headed}
    if shared["native"] not in tagged.values():
        yield Table(table.source, shared, table.lines, table.headed)
    for tag, natives in tagged.items():
        own = {"native": natives, "language": [tag] * len(table)}
        concepts = {"concept": shared["latin"]} if len(tagged) > 1 else {}
        yield Table(table.source, concepts | shared | own, table.lines)


def _read_rows(
    glossary: Glossary, table: Table, start: int, language: str | None, *, verify_all: bool, in_terms: bool
) -> None:
    """In a termbase, a cell is one term whatever marks it holds."""
    others = {name: cells for name, cells in table.columns.items() if name not in ("latin", "native")}
    claims, both_latin = glossary.claims, 0

    @lru_cache(1024)
    def statement(cells: tuple[str, ...]) -> tuple[Statement, str | None]:
        return _statement(dict(zip(others, cells, strict=True)), language, verify_all)

    rests = zip(*others.values(), strict=True) if others else repeat(())
    for line, latin, native, rest in zip(table.lines, table.columns["latin"], table.columns["native"], rests):  # noqa: B905
        try:
            said, tag = statement(rest)
            if (latin in PLACEHOLDERS or native in PLACEHOLDERS) and not (in_terms or said.exported_id):
                glossary.passed_over[UNTRANSLATED] += 1
                continue
            row = f"{latin}\t{native}"
            if tag in (None, "zh") and len(row) <= LONGEST_SIDE and _PLAIN.fullmatch(row) and is_normalized("NFC", row):
                claims.append(Claim(start + line, "zh", latin, native, said))
                continue
            if "#" in row or "Err:" in row:
                if latin.startswith("#") and not native:  # a comment, as OmegaT writes one
                    continue
                _refuse_errors(latin, native)
            if is_latin(native) and native and not is_latin(latin):
                latin, native = native, latin
            # With no header the columns are a guess, and a row that does not fit may show it to be wrong.
            if (not latin or is_latin(native)) and table.headed and not ("verdict" in others and said.verdict):
                glossary.passed_over[UNTRANSLATED] += 1
                both_latin += bool(latin and native and latin.casefold() != native.casefold())
            elif _is_sentence(latin, native) if in_terms else "|" in latin and _PATTERN.search(latin):
                glossary.passed_over[NO_NAMES] += 1
            else:
                pairs = [(latin, native)] if in_terms or said.exported_id else pairs_in(latin, native)
                claims += [_claim(start + line, *pair, tag, said) for pair in pairs]
        except InputError as problem:
            glossary.bad_rows.append((start + line, str(problem)))
    if both_latin == len(table) > 0:
        raise InputError(f"{table.source}: both of its columns are in Latin letters, so it holds no pairs")


def _claim(line: int, latin: str, native: str, tag: str | None, said: Statement) -> Claim:
    latin, native = check_sides(latin, native)
    # The miner may have found a pair in an unusual script, such as Hanja in Korean.
    is_exported = tag and said.exported_id and said.exported_id == entry_id(tag, latin, native)
    return Claim(line, tag if tag and is_exported else language_for(native, tag), latin, native, said)


def _is_sentence(latin: str, native: str) -> bool:
    """A translation memory holds sentences beside its names."""
    is_long = latin.count(" ") >= 5 and latin.endswith((".", "?", "!"))
    return is_long or native.endswith(("。", "？")) or len(latin) > LONGEST_SIDE


def _refuse_errors(*cells: str) -> None:
    for cell in cells:
        if SPREADSHEET_ERROR.fullmatch(cell):
            raise InputError(f"{cell} is a spreadsheet's error value, not a name")


def _statement(cells: Mapping[str, str], language: str | None, verify_all: bool) -> tuple[Statement, str | None]:
    """What the other cells of a row say, and the language that they or the caller give."""
    note = cells.get("note") or None
    if note and len(note) > LONGEST_NOTE:
        raise InputError(f"the note has more than {LONGEST_NOTE:,} characters")
    named = (
        (person.strip(), kind) for kind in (PREFERRED, DEPRECATED) for person in cells.get(f"{kind}_for", "").split("|")
    )
    tag = cells.get("language") or language
    places = re.findall(r"[a-z]+", f"{cells.get('for_regions', '')} {(tag or '')[2:]}".lower())
    # Other people's glossaries have columns of these names too, with their own values.
    kind, type = (cells.get(name, "").lower() for name in ("kind", "type"))
    said = Statement(
        *_judgement(cells, verify_all),
        note,
        tuple((person, usage) for person, usage in named if person),
        frozenset(places).intersection(REGIONS),
        cells.get("concept") or None,
        kind if kind in KINDS else None,
        type if type in TYPES else None,
        parse_public_id(cells.get("id", "").lower()),
        cells.get("status", "").casefold() if "verdict" in cells else None,
    )
    return said, language_code(tag) if tag and tag.lower() != "auto" else None


def _judgement(cells: Mapping[str, str], verify_all: bool) -> tuple[str | None, str | None]:
    """The verdict and the usage."""
    column = next((name for name in ("verdict", "status") if name in cells), None)
    if list(cells) == ["note"] and MEANINGS.get(cells["note"].casefold()) == REJECTED:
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
