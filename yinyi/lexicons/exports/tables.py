"""Exports with one row an entry."""

from io import BytesIO
from typing import Any, BinaryIO

from yinyi.documents.tables.records import write_columns
from yinyi.errors import InputError
from yinyi.extras import needs_extra
from yinyi.lexicons.exports.rows import table_columns, table_fields
from yinyi.lexicons.exports.source import Source
from yinyi.lexicons.exports.xml_text import xml_safe

EXCEL_ROWS = 1_048_576
_ROW_GROUP = 50_000
_WIDTHS = {"latin": 28, "native": 22, "first_seen": 11, "last_seen": 11, "note": 24, "id": 19, "context": 80, "url": 40}


def write_text(format: str, file: BinaryIO, source: Source) -> None:
    """TSV, CSV, JSON Lines, or a table for a terminal."""
    fields = table_fields(source, sheet=format == "csv", brief=format == "table")
    write_columns(file, fields, table_columns(source, fields, None if format == "jsonl" else ""), format)


def write_xlsx(file: BinaryIO, source: Source) -> None:
    """A sheet that is ready to be filled in: the header stays in view, and verdicts come from a list."""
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
    fields = table_fields(source, sheet=True)
    letters = {name: get_column_letter(number) for number, name in enumerate(fields, 1)}
    for name, letter in letters.items():
        sheet.column_dimensions[letter].width = _WIDTHS.get(name, max(len(name) + 3, 10))
    sheet.freeze_panes = f"{letters['verdict']}2"
    for name, choices in (("verdict", "verified,rejected"), ("usage", "preferred,deprecated")):
        cells = f"{letters[name]}2:{letters[name]}{EXCEL_ROWS}"
        sheet.data_validations.append(DataValidation("list", f'"{choices}"', allowBlank=True, sqref=cells))
    sheet.append(fields)
    try:
        for row in (row for columns in table_columns(source, fields) for row in zip(*columns, strict=True)):
            if source.read >= EXCEL_ROWS:
                raise InputError(f"a sheet holds {EXCEL_ROWS - 1:,} entries; add a filter, or choose another format")
            sheet.append(list(map(cell, row)))
        sheet.auto_filter.ref = f"A1:{letters[fields[-1]]}{source.read + 1}"
    finally:
        sheet.close()
    # When a write fails, openpyxl leaves its archive open, which then fails again at exit with a traceback.
    workbook.save(packed := BytesIO())
    file.write(packed.getbuffer())


def write_parquet(file: BinaryIO, source: Source) -> None:
    with needs_extra("parquet", "Writing Parquet"):
        import pyarrow as pa
        import pyarrow.parquet

    types = {"score": pa.float64(), "count": pa.int64(), "sites": pa.int64()}
    fields = table_fields(source)
    schema = pa.schema((name, types.get(name, pa.string())) for name in fields)
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        waiting = []
        for columns in table_columns(source, fields):
            waiting.append(pa.record_batch(columns, schema=schema))
            if sum(map(len, waiting)) >= _ROW_GROUP:
                writer.write_table(pa.Table.from_batches(waiting))
                waiting.clear()
        writer.write_table(pa.Table.from_batches(waiting, schema))
