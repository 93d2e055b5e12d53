"""The one table reader: TSV, CSV, XLSX, JSON, Markdown and DOCX, as people save them. The content tells which."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, islice

from yinyi.documents.readers.plain_text import text_of
from yinyi.documents.streams.opening import public_name, read_bytes
from yinyi.documents.tables.delimited import Cells, cells_of_rows, cells_of_tables, delimited_cells
from yinyi.documents.tables.header import PADDING, SEARCHED_ROWS, SIDE_HEADINGS, Wanted, plain_heading
from yinyi.documents.tables.json_tables import is_json, json_cells
from yinyi.documents.tables.markdown import has_markdown_table, markdown_cells
from yinyi.documents.tables.records import FORMULA_SIGNS
from yinyi.documents.tables.spreadsheets import tables_in_package

_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_FORMULA_GUARD = re.compile(rf"'(?=\s*[{re.escape(FORMULA_SIGNS)}])")


@dataclass(frozen=True, slots=True)
class Table:
    """Cells by column, stripped of padding. Empty rows, and optional columns that the file lacks, are left out."""

    source: str
    columns: Mapping[str, list[str]]
    lines: Sequence[int]
    """The line, or the spreadsheet row, on which each row starts."""
    headed: bool = True
    """False if the columns were taken by their order."""
    sheet_starts: Mapping[int, int] = field(default_factory=dict)
    """Rows are numbered through the sheets or Word tables that are read. By its place, the row that each follows."""

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        for line, *cells in zip(self.lines, *self.columns.values(), strict=True):
            yield line, dict(zip(self.columns, cells, strict=True))


def read_table(
    source: str,
    required: Sequence[str] = ("latin", "native"),
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    headerless: bool = False,
    data: bytes | None = None,
) -> Table:
    """The named columns of a file, a URL or standard input (`-`).

    `aliases` gives other headings for a column. With `headerless`, a file that has no header row is taken to hold the
    required and then the optional columns, in order. `data` is the file's content, if the caller has read it.
    """
    aliases = {**SIDE_HEADINGS, **(aliases or {})}
    spellings = {name: list(map(plain_heading, [name, *aliases.get(name, ())])) for name in (*required, *optional)}
    wanted = Wanted(public_name(source), required, spellings, headerless)
    data = read_bytes(source) if data is None else data
    if data.startswith(b"PK\3\4"):
        return _table_of_sheets(list(tables_in_package(data, wanted.source)), wanted)
    cells, headed = _text_cells(data, wanted)
    return Table(wanted.source, *_tidied(*cells, wanted), headed)


def _text_cells(data: bytes, wanted: Wanted) -> tuple[Cells, bool]:
    """The cells, and whether a header names their columns."""
    text = text_of(data, wanted.source)
    if "```" in text:
        text = _CODE_FENCE.sub("", text)
    if is_json(text):
        return json_cells(text, wanted), True
    if has_markdown_table(text):
        return markdown_cells(text, wanted), True
    cells = delimited_cells(text, wanted)
    return cells, 1 not in cells[1][:1]


def _table_of_sheets(sheets: Sequence[Mapping[int, Sequence[str]]], wanted: Wanted) -> Table:
    """Every sheet that has the columns, or else the first that has any rows."""
    found, starts, start = [], {}, 0
    for place, sheet in enumerate(sheets, 1):
        for number, row in islice(sheet.items(), SEARCHED_ROWS):
            if positions := wanted.positions(row):
                found.append(({start + line: row for line, row in sheet.items() if line > number}, positions))
                starts[place], start = start, start + max(sheet)
                break
    if found:
        return Table(wanted.source, *_tidied(*cells_of_tables(found, wanted), wanted), True, starts)
    first = next(filter(None, sheets), {})
    cells = cells_of_rows(first, wanted.positions_without_header(next(iter(first.values()), ())))
    return Table(wanted.source, *_tidied(*cells, wanted), False)


def _tidied(columns: dict[str, list[str]], lines: Sequence[int], wanted: Wanted) -> Cells:
    columns = {name: _tidied_cells(cells) for name, cells in columns.items()}
    first = next(iter(columns))
    headings = {spelling for heading in wanted.spellings[first] for spelling in (heading, heading.title())}
    if all(columns[first]) and headings.isdisjoint(columns[first]):
        return columns, lines
    # Files that were joined end to end repeat their header.
    keep = [
        any(row) and not (row[0] in headings and wanted.positions(row)) for row in zip(*columns.values(), strict=True)
    ]
    kept = {name: list(compress(cells, keep)) for name, cells in columns.items()}
    return kept, list(compress(lines, keep))


def _tidied_cells(cells: list[str]) -> list[str]:
    """Each step runs only if a search of the whole column finds something for it to do."""
    column = "\0".join(cells)
    if any(map(column.__contains__, PADDING)):
        cells = [cell.strip(PADDING) for cell in cells]
    if _FORMULA_GUARD.search(column):
        cells = [cell[1:] if _FORMULA_GUARD.match(cell) else cell for cell in cells]
    return cells
