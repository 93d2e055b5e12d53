"""Exports with one row an entry."""

import errno
import os
import tempfile
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from operator import attrgetter
from typing import Any, BinaryIO

from yinyi.db.schema import entries
from yinyi.documents.tables.records import write_columns
from yinyi.errors import InputError
from yinyi.extras import needs_extra
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED, public_id, select_columns
from yinyi.lexicons.exports.source import Source
from yinyi.lexicons.exports.termbases import xml_safe
from yinyi.lexicons.query.citations import best_citations
from yinyi.lexicons.regions import leading_region, parse_regions
from yinyi.lexicons.verdicts.history import personal_usages
from yinyi.text.scripts import han_script

FIELDS = (
    *("language", "score", "count", "origin", "status", "usage", "region", "regions", "sites"),
    *("first_seen", "last_seen", "note", "preferred_for", "deprecated_for", "id"),
    *("uses", "kind", "type", "types", "script", "for_regions", "concept"),
)
"""What follows the two sides."""
EVIDENCE = ("context", "url", "model", "latin_context")
BRIEF = ("score", "count", "uses", "type", "origin", "status", "usage", "region")
"""What fits a terminal."""
EXCEL_ROWS = 1_048_576
_ROW_GROUP = 50_000
_WIDTHS = {"latin": 28, "native": 22, "first_seen": 11, "last_seen": 11, "note": 24, "id": 19, "context": 80, "url": 40}


def write_text(format: str, file: BinaryIO, source: Source) -> int:
    """TSV, CSV, JSON Lines, or a table for a terminal."""
    fields = _fields(source, sheet=format == "csv", brief=format == "table")
    write_columns(file, fields, _columns(source, fields, None if format == "jsonl" else ""), format)
    return source.read


def write_xlsx(file: BinaryIO, source: Source) -> int:
    """A sheet that is ready to be filled in: the header stays in view, and verdicts come from a list."""
    from lxml.etree import SerialisationError

    try:
        file.write(_workbook(source).getbuffer())
    except SerialisationError as error:  # openpyxl has lxml write the rows to a temporary file.
        cause = os.strerror(getattr(errno, str(error).removeprefix("IO_"), errno.EIO))
        raise OSError(f"{cause} in {tempfile.gettempdir()}, where the sheet is put together") from None
    return source.read


def _workbook(source: Source) -> BytesIO:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if not value.startswith(("=", "#")):
            return xml_safe(value) or None
        text = WriteOnlyCell(sheet, xml_safe(value))
        text.data_type = "s"  # Otherwise it would be a formula, or an error value.
        return text

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Lexicon")
    fields = _fields(source, sheet=True)
    letters = {name: get_column_letter(number) for number, name in enumerate(fields, 1)}
    for name, letter in letters.items():
        sheet.column_dimensions[letter].width = _WIDTHS.get(name, max(len(name) + 3, 10))
    sheet.freeze_panes = f"{letters['verdict']}2"
    for name, choices in (("verdict", "verified,rejected"), ("usage", "preferred,deprecated")):
        cells = f"{letters[name]}2:{letters[name]}{EXCEL_ROWS}"
        sheet.data_validations.append(DataValidation("list", f'"{choices}"', allowBlank=True, sqref=cells))
    sheet.append(fields)
    try:
        for row in (row for columns in _columns(source, fields) for row in zip(*columns, strict=True)):
            if source.read >= EXCEL_ROWS:
                raise InputError(f"a sheet holds {EXCEL_ROWS - 1:,} entries; add a filter, or choose another format")
            sheet.append(list(map(cell, row)))
        sheet.auto_filter.ref = f"A1:{letters[fields[-1]]}{source.read + 1}"
    finally:
        sheet.close()
    # When a write fails, openpyxl leaves its archive open, which then fails again at exit with a traceback.
    workbook.save(packed := BytesIO())
    return packed


def write_parquet(file: BinaryIO, source: Source) -> int:
    with needs_extra("parquet", "Writing Parquet"):
        import pyarrow as pa
        import pyarrow.parquet

    types = {"score": pa.float64(), "count": pa.int64(), "sites": pa.int64(), "uses": pa.int64()}
    fields = _fields(source)
    schema = pa.schema((name, types.get(name, pa.string())) for name in fields)
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        waiting = []
        for columns in _columns(source, fields):
            waiting.append(pa.record_batch(columns, schema=schema))
            if sum(map(len, waiting)) >= _ROW_GROUP:
                writer.write_table(pa.Table.from_batches(waiting))
                waiting.clear()
        writer.write_table(pa.Table.from_batches(waiting, schema))
    return source.read


def _fields(source: Source, *, sheet: bool = False, brief: bool = False) -> list[str]:
    """A sheet has a `verdict` column for a person to fill."""
    return [
        *(["change"] if source.layout.since else []),
        *source.sides,
        *(["verdict"] if sheet else []),
        *(BRIEF if brief else FIELDS),
        *(EVIDENCE if source.layout.evidence else ()),
    ]


def _columns(source: Source, fields: Sequence[str], blank: str | None = None) -> Iterator[list[Sequence[Any]]]:
    """Batches of columns. `blank` stands for a missing value."""
    own = (name for name in fields if name in entries.c and name != "verdict")
    query = select_columns(dict.fromkeys(["id", "language", "regions", "use_regions", "types", *own]))
    if source.changes:
        query = query.add_columns(source.changes.label())
    query = query.where((source.changes or source.selection).condition())
    people = _people(source)
    for batch in source.batches(query):
        columns: dict[str, Sequence[Any]] = dict(zip(batch[0]._fields, zip(*batch, strict=True), strict=True))
        ids = columns["id"]
        columns["id"] = list(map(public_id, ids))
        columns["region"] = list(map(_region, columns["use_regions"], columns["regions"]))
        columns["type"] = [types and types.partition(" ")[0] for types in columns["types"]]
        sides = zip(columns["native"], columns["language"], strict=True)
        columns["script"] = [han_script(native) if language == "zh" else None for native, language in sides]
        for usage, names in people.items():
            columns[f"{usage}_for"] = list(map(names.get, ids))
        if "verdict" in fields:
            columns["verdict"] = [status if status in (VERIFIED, REJECTED) else None for status in columns["status"]]
        if source.layout.evidence:
            cited = best_citations(source.connection, ids)
            evidence = zip(*(cited.get(id, [None] * len(EVIDENCE)) for id in ids), strict=True)
            columns |= zip(("context", "latin_context", "url", "model"), evidence, strict=True)
        yield [_with_blanks(name, columns[name], blank) for name in fields]


def _people(source: Source) -> dict[str, dict[int, str]]:
    """By usage and entry, the persons for whom it holds."""
    people: dict[str, dict[int, str]] = {PREFERRED: {}, DEPRECATED: {}}
    for each in sorted(personal_usages(source.connection), key=attrgetter("person")):
        names = people[each.usage]
        names[each.entry_id] = "|".join(filter(None, [names.get(each.entry_id), each.person]))
    return people


def _with_blanks(name: str, column: Sequence[Any], blank: str | None) -> Sequence[Any]:
    if blank is None or (name in entries.c and not entries.c[name].nullable):
        return column
    return [cell or blank for cell in column] if any(column) else [blank] * len(column)


@lru_cache(4096)
def _region(use_regions: str, regions: str) -> str | None:
    return leading_region(parse_regions(use_regions or regions))
