"""The one writer of terminal tables, TSV, CSV and JSON Lines. For speed, it formats a column at a time."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat
from typing import Any, BinaryIO

import orjson

FORMATS = ("table", "tsv", "csv", "jsonl")
FORMULA_SIGNS = "=+-@"
"""A spreadsheet runs a cell that starts with one of these, so TSV and CSV put an apostrophe before it."""

_DECIMALS = 4
_BATCH_ROWS = 1024
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FORMULA = re.compile(rf"\s*[{re.escape(FORMULA_SIGNS)}].", re.DOTALL)
_SUSPECT_START = re.compile(rf'\n[\s"{re.escape(FORMULA_SIGNS)}]')

Columns = list[Sequence[Any]]


def write_records(file: BinaryIO, fields: Sequence[str], rows: Iterable[Sequence[object]], format: str) -> None:
    """Stream rows as UTF-8. Floats keep four decimals; outside JSON, a list is joined by `|` and None is blank."""
    write_columns(file, fields, _batches(iter(rows)), format)


def write_columns(file: BinaryIO, fields: Sequence[str], batches: Iterator[Columns], format: str) -> None:
    """`write_records` for a caller that holds its rows as batches of columns. No batch may be empty."""
    write = {"table": _table, "tsv": _tsv, "csv": _csv, "jsonl": _jsonl}[format]
    for chunk in write(fields, batches):
        file.write(chunk)


def _batches(rows: Iterator[Sequence[object]]) -> Iterator[Columns]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        yield list(zip(*batch, strict=True))


def _jsonl(fields: Sequence[str], batches: Iterator[Columns]) -> Iterator[bytes]:
    for columns in batches:
        values = [column if _types(column) <= {str, int} else map(_json_value, column) for column in columns]
        records = map(dict, map(zip, repeat(fields), zip(*values, strict=True)))
        # orjson leaves slack in each result, so copying them one by one keeps far less memory in play than a join.
        lines = bytearray()
        for record in records:
            lines += orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
        yield bytes(lines)


def _tsv(fields: Sequence[str], batches: Iterator[Columns]) -> Iterator[bytes]:
    # The header waits for the first rows, so that a command which fails at once prints nothing.
    header = _encoded("\t".join(fields) + "\n") if fields else b""
    for columns in batches:
        cells = [_tsv_cells(column) for column in columns]
        yield header + _encoded("\n".join(map("\t".join, zip(*cells, strict=True))) + "\n")
        header = b""
    yield header


def _csv(fields: Sequence[str], batches: Iterator[Columns]) -> Iterator[bytes]:
    def lines(rows: Iterable[Sequence[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        return _encoded(text.getvalue())

    # Without the byte order mark, Excel reads UTF-8 in the system's code page.
    yield _encoded("\ufeff") + lines([fields])
    for columns in batches:
        yield lines(zip(*map(_spreadsheet_cells, columns), strict=True))


def _table(fields: Sequence[str], batches: Iterator[Columns]) -> Iterator[bytes]:
    """A table for a terminal. Its columns are as wide as the first batch needs, so that a long one still streams."""
    from wcwidth import wcswidth

    widths: list[int] = []
    for columns in batches:
        rows: list[Sequence[str]] = list(zip(*(_on_one_line(_cells(column)) for column in columns), strict=True))
        if not widths:
            widths = [max(map(wcswidth, column)) for column in zip(fields, *rows, strict=True)]
            rows[:0] = [fields, ["-" * width for width in [*widths[:-1], wcswidth(fields[-1])]]]
        for row in rows:
            padded = (cell + " " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True))
            yield _encoded("  ".join(padded).rstrip() + "\n")


def _tsv_cells(column: Sequence[Any]) -> Sequence[str]:
    """A column of TSV, a row a line. Only a cell that opens with a quote is quoted, as CSV readers need."""
    if _types(column) <= {int, float}:
        return _cells(column)
    cells = _on_one_line(_cells(column))
    if not _may_need_escaping(cells):
        return cells
    return ['"' + cell.replace('"', '""') + '"' if cell[:1] == '"' else _inert(cell) for cell in cells]


def _spreadsheet_cells(column: Sequence[Any]) -> Sequence[str]:
    cells = _cells(column)
    return cells if _types(column) <= {int, float} or not _may_need_escaping(cells) else list(map(_inert, cells))


def _may_need_escaping(cells: Sequence[str]) -> bool:
    return bool(_SUSPECT_START.search("\n" + "\n".join(filter(None, cells))))


def _inert(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def _on_one_line(cells: Sequence[str]) -> Sequence[str]:
    """Cells without control characters, which would break a row in two or command the terminal."""
    if "".join(cells).isprintable():
        return cells
    return [cell if cell.isprintable() else _CONTROL.sub(" ", cell) for cell in cells]


def _cells(column: Sequence[Any]) -> Sequence[str]:
    types = _types(column)
    if types == {str}:
        return column
    if types == {float}:
        return list(map(f"%.{_DECIMALS}f".__mod__, column))
    return list(map(str if types == {int} else _cell, column))


def _cell(value: object) -> str:
    match _json_value(value):
        case None:
            return ""
        case str(text):
            return text
        case float(number):
            return f"{number:.{_DECIMALS}f}"
        case list(items):
            return "|".join(map(_cell, items))
        case datetime.date() as moment:
            return moment.isoformat()
        case other:
            return str(other)


def _json_value(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, float):
        return round(float(value), _DECIMALS)
    if isinstance(value, list | tuple):
        return list(map(_json_value, value))
    return _json_value(value.tolist()) if hasattr(value, "tolist") else value


def _types(column: Sequence[Any]) -> set[type]:
    return set(map(type, column))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")
