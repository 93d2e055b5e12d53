"""TSV and CSV. The separator is the one that cuts a line into the wanted headings."""

import csv
from collections.abc import Mapping, Sequence
from io import StringIO

from yinyi.documents.tables.header import PADDING, SEARCHED_ROWS, Wanted
from yinyi.errors import InputError

_SEPARATORS = "\t,;|，"
_LONGEST_CELL = 1 << 24

Cells = tuple[dict[str, list[str]], Sequence[int]]
"""The cells of each column, and the line on which each row starts."""


def delimited_cells(text: str, wanted: Wanted) -> Cells:
    csv.field_size_limit(_LONGEST_CELL)
    start = 0
    top = [line[:10_000] for line in text[:1_000_000].split("\n", SEARCHED_ROWS)[:SEARCHED_ROWS]]
    for number, line in enumerate(top, 1):
        start = text.find("\n", start) + 1 or len(text)
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            header = _split(line, separator)
            if positions := wanted.positions(header):
                return _body_cells(text[start:], number + 1, separator, len(header), positions, wanted.source)
    first = next((line for line in top if line.strip(PADDING + _SEPARATORS) and line[0] != "#"), "")
    separator = next(filter(first.__contains__, _SEPARATORS), "\t")
    row = _split(first, separator)
    return _body_cells(text, 1, separator, len(row), wanted.positions_without_header(row), wanted.source)


def cells_of_tables(tables: Sequence[tuple[Mapping[int, Sequence[str]], Mapping[str, int]]], wanted: Wanted) -> Cells:
    """Several tables as one. Each has its rows, and the positions of its own columns."""
    names = [name for name in wanted.spellings if any(name in positions for _, positions in tables)]
    parts = [cells_of_rows(*table) for table in tables]
    columns = {name: [cell for own, lines in parts for cell in own.get(name, [""] * len(lines))] for name in names}
    return columns, [line for _, lines in parts for line in lines]


def cells_of_rows(rows: Mapping[int, Sequence[str]], positions: Mapping[str, int]) -> Cells:
    columns = {name: [row[at] if at < len(row) else "" for row in rows.values()] for name, at in positions.items()}
    return columns, list(rows)


def _body_cells(body: str, line: int, separator: str, width: int, positions: Mapping[str, int], source: str) -> Cells:
    body = body.rstrip("\n")
    count = body.count("\n") + 1
    if '"' not in body:
        # One split for the whole file. Line ends become cells, which shows whether every row has the header's width.
        cells = body.replace("\n", f"{separator}\n{separator}").split(separator)
        if len(cells) == count * (width + 1) - 1 and cells[width :: width + 1].count("\n") == count - 1:
            return {name: cells[at :: width + 1] for name, at in positions.items()}, range(line, line + count)
    rows = _quoted_rows(body, line, separator, width, source)
    for number, row in rows.items():
        if separator != "\t" and "".join(row[width:]).strip(PADDING):
            problem = f"{len(row)} cells under {width} headings; put quotes around a cell that holds {separator!r}"
            raise InputError(f"{source}, line {number}: {problem}")
    return cells_of_rows(rows, positions)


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


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
