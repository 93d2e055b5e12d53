"""The one table reader: TSV, CSV, XLSX and JSON Lines, as people save them. The content tells which."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import compress, islice

from yinyi.documents.blocks import HEAD_BYTES
from yinyi.documents.document import Reading, SkippedError
from yinyi.documents.encodings import decoded, is_binary
from yinyi.documents.json_lines import json_records
from yinyi.documents.plain_text import clean_text
from yinyi.documents.records import FORMULA_SIGNS
from yinyi.documents.spreadsheets import sheets
from yinyi.documents.streams import public_name, read_bytes
from yinyi.errors import InputError

_SEPARATORS = "\t,;|，"
_HEADER_SEARCH_LINES = 50
_LONGEST_CELL = 1 << 24
_PADDING = " \t\n\xa0\u3000\u200b\ufeff\x1a"
_MARKDOWN_LINE = re.compile(r"^(?:```\w*|\|[-|: ]+)$", re.MULTILINE)
_FORMULA_GUARD = re.compile(rf"'(?=\s*[{re.escape(FORMULA_SIGNS)}])")


@dataclass(frozen=True, slots=True)
class Table:
    """Cells by column, stripped of padding. Empty rows, and optional columns that the file lacks, are left out."""

    source: str
    columns: Mapping[str, list[str]]
    lines: Sequence[int]
    """The line, or the spreadsheet row, on which each row starts."""

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        for line, *cells in zip(self.lines, *self.columns.values(), strict=True):
            yield line, dict(zip(self.columns, cells, strict=True))


@dataclass(frozen=True, slots=True)
class _Wanted:
    source: str
    required: Sequence[str]
    spellings: Mapping[str, Sequence[str]]
    """For each column, the headings that mean it, best first."""
    headerless: bool

    def positions(self, row: Sequence[str]) -> dict[str, int] | None:
        """Where each column is, if this row is the header."""
        headings = list(map(_heading, row))
        found = {name: next(filter(headings.__contains__, options), "") for name, options in self.spellings.items()}
        if not all(map(found.get, self.required)) or not any(found.values()):
            return None
        for heading in filter(None, found.values()):
            if headings.count(heading) > 1:
                raise InputError(f"{self.source}: two columns are called {heading}; rename or remove one")
        return {name: headings.index(heading) for name, heading in found.items() if heading}

    def positions_without_header(self, first_row: Sequence[str]) -> dict[str, int]:
        known = {spelling for options in self.spellings.values() for spelling in options}
        if self.headerless and len(first_row) >= len(self.required) and known.isdisjoint(map(_heading, first_row)):
            return {name: position for position, name in enumerate(self.spellings) if position < len(first_row)}
        found = f"its first row is {' | '.join(first_row)[:200]!r}" if first_row else "it is empty"
        raise InputError(f"{self.source}: needs a header row with the columns {' and '.join(self.required)}; {found}")


def read_table(
    source: str,
    required: Sequence[str] = ("latin", "native"),
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    headerless: bool = False,
) -> Table:
    """The named columns of a file, a URL or standard input (`-`).

    `aliases` gives other headings for a column. With `headerless`, a file that has no header row is taken to hold the
    required and then the optional columns, in order.
    """
    spellings = {name: list(map(_heading, [name, *(aliases or {}).get(name, ())])) for name in (*required, *optional)}
    wanted = _Wanted(public_name(source), required, spellings, headerless)
    data = read_bytes(source)
    if data.startswith(b"PK\3\4"):
        return _from_workbook(data, wanted)
    if is_binary(data):
        raise InputError(f"{wanted.source}: not a table that yinyi reads; save it as XLSX, CSV or TSV")
    text = clean_text(decoded(data))
    if text.lstrip().startswith(("```", "|")):
        text = _MARKDOWN_LINE.sub("", text)
    return _from_json(text.encode(), wanted) if re.match(r'\s*\[?\s*\{\s*"', text) else _from_text(text, wanted)


def _from_text(text: str, wanted: _Wanted) -> Table:
    csv.field_size_limit(_LONGEST_CELL)
    start = 0
    top = [line[:10_000] for line in text[:1_000_000].split("\n", _HEADER_SEARCH_LINES)[:_HEADER_SEARCH_LINES]]
    for number, line in enumerate(top, 1):
        start = text.find("\n", start) + 1 or len(text)
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            header = _split(line, separator)
            if positions := wanted.positions(header):
                return _from_body(text[start:], number + 1, separator, len(header), positions, wanted)
    first = next((line for line in top if line.strip(_PADDING + _SEPARATORS)), "")
    separator = next(filter(first.__contains__, _SEPARATORS), "\t")
    row = _split(first, separator)
    return _from_body(text, 1, separator, len(row), wanted.positions_without_header(row), wanted)


def _from_body(body: str, line: int, separator: str, width: int, positions: dict[str, int], wanted: _Wanted) -> Table:
    body = body.rstrip("\n")
    count = body.count("\n") + 1
    if '"' not in body:
        # One split for the whole file. Line ends become cells, which shows whether every row has the header's width.
        cells = body.replace("\n", f"{separator}\n{separator}").split(separator)
        if len(cells) == count * (width + 1) - 1 and cells[width :: width + 1].count("\n") == count - 1:
            columns = {name: cells[position :: width + 1] for name, position in positions.items()}
            return _tidied(columns, range(line, line + count), wanted)
    rows = _quoted_rows(body, line, separator, width, wanted.source)
    for number, row in rows.items():
        if separator != "\t" and "".join(row[width:]).strip(_PADDING):
            problem = f"{len(row)} cells under {width} headings; put quotes around a cell that holds {separator!r}"
            raise InputError(f"{wanted.source}, line {number}: {problem}")
    return _from_rows(rows, positions, wanted)


def _quoted_rows(body: str, first_line: int, separator: str, width: int, source: str) -> dict[int, Sequence[str]]:
    reader = csv.reader(StringIO(body), delimiter=separator, skipinitialspace=True, strict=True)
    rows: dict[int, Sequence[str]] = {}
    line = first_line
    try:
        for row in reader:
            rows[line] = row
            line = first_line + reader.line_num
    except csv.Error as error:
        if separator != "\t":
            raise InputError(f"{source}, line {line}: a quote is not closed where its cell ends ({error})") from error
    else:
        swallows_tabs = separator == "\t" and body.count("\t") > sum(len(row) - 1 for row in rows.values() if row)
        if not swallows_tabs or any(line.count("\t") >= width for line in body.split("\n")):
            return rows
    # Most programs write TSV without quoting: there a quote is a character, and must not swallow the next cells.
    return {number: line.split("\t") for number, line in enumerate(body.split("\n"), first_line)}


def _from_workbook(data: bytes, wanted: _Wanted) -> Table:
    """The first sheet that has the columns."""
    first: dict[int, Sequence[str]] = {}
    for sheet in sheets(data, wanted.source):
        for number, row in islice(sheet.items(), _HEADER_SEARCH_LINES):
            if positions := wanted.positions(row):
                return _from_rows({line: row for line, row in sheet.items() if line > number}, positions, wanted)
        first = first or sheet
    return _from_rows(first, wanted.positions_without_header(next(iter(first.values()), ())), wanted)


def _from_json(data: bytes, wanted: _Wanted) -> Table:
    rows: dict[int, Sequence[str]] = {}
    layouts: dict[tuple[str, ...], dict[str, int]] = {}
    for line, record in json_records([data], Reading(wanted.source, data[:HEAD_BYTES])):
        if isinstance(record, SkippedError):
            raise record
        keys = tuple(record) if isinstance(record, dict) else ()
        if keys not in layouts:
            layouts[keys] = wanted.positions(keys) or {}
        if not (layout := layouts[keys]):
            raise InputError(f"{wanted.source}, line {line}: needs the fields {' and '.join(wanted.required)}")
        rows[line] = [_json_cell(record[keys[layout[name]]]) if name in layout else "" for name in wanted.spellings]
    present = {name for layout in layouts.values() for name in layout}
    return _from_rows(rows, {name: at for at, name in enumerate(wanted.spellings) if name in present}, wanted)


def _json_cell(value: object) -> str:
    return "|".join(map(_json_cell, value)) if isinstance(value, list) else "" if value is None else str(value)


def _from_rows(rows: Mapping[int, Sequence[str]], positions: Mapping[str, int], wanted: _Wanted) -> Table:
    columns = {name: [row[at] if at < len(row) else "" for row in rows.values()] for name, at in positions.items()}
    return _tidied(columns, list(rows), wanted)


def _tidied(columns: dict[str, list[str]], lines: Sequence[int], wanted: _Wanted) -> Table:
    columns = {name: _tidied_cells(cells) for name, cells in columns.items()}
    first = next(iter(columns))
    headings = {spelling for heading in wanted.spellings[first] for spelling in (heading, heading.title())}
    if all(columns[first]) and headings.isdisjoint(columns[first]):
        return Table(wanted.source, columns, lines)
    # Files that were joined end to end repeat their header.
    keep = [
        any(row) and not (row[0] in headings and wanted.positions(row)) for row in zip(*columns.values(), strict=True)
    ]
    kept = {name: list(compress(cells, keep)) for name, cells in columns.items()}
    return Table(wanted.source, kept, list(compress(lines, keep)))


def _tidied_cells(cells: list[str]) -> list[str]:
    """Each step runs only if a search of the whole column finds something for it to do."""
    column = "\0".join(cells)
    if any(map(column.__contains__, _PADDING)):
        cells = [cell.strip(_PADDING) for cell in cells]
    if _FORMULA_GUARD.search(column):
        cells = [cell[1:] if _FORMULA_GUARD.match(cell) else cell for cell in cells]
    return cells


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _heading(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", cell).strip(_PADDING + "#*:").casefold())
