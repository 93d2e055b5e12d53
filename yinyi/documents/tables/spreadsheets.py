"""The cells of an XLSX workbook, or of the tables in a Word file, as text."""

import datetime
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO

from yinyi.documents.streams.compression import refuse_zip_bomb
from yinyi.documents.tables.markdown import CELL_BREAK
from yinyi.errors import InputError

_MOST_COLUMNS = 256


def tables_in_package(data: bytes, source: str) -> Iterator[dict[int, Sequence[str]]]:
    """The visible `sheets` of a workbook, or likewise the tables of a Word file."""
    members = []
    with suppress(zipfile.BadZipFile):
        members = zipfile.ZipFile(BytesIO(data)).namelist()
    if "mimetype" in members:
        raise InputError(f"{source}: the tables of this format are not read; save it as XLSX, DOCX or CSV")
    is_word = any(name.startswith("word/") for name in members)
    return _word_tables(data, source) if is_word else sheets(data, source, hidden=False)


def _word_tables(data: bytes, source: str) -> Iterator[dict[int, Sequence[str]]]:
    """The paragraphs of a cell are set apart as in Markdown."""
    import docx

    refuse_zip_bomb(data, source)
    try:
        tables = [
            [[cell.text for cell in row.cells] for row in table.rows] for table in docx.Document(BytesIO(data)).tables
        ]
    except Exception as error:  # Zip, XML and python-docx have errors of their own.
        raise InputError(f"{source}: not a DOCX file that can be read ({error})") from error
    if not tables:
        raise InputError(f"{source}: holds no table")
    for table in tables:
        yield {at: [CELL_BREAK.join(cell.strip().splitlines()) for cell in row] for at, row in enumerate(table, 1)}


def sheets(data: bytes, source: str, *, hidden: bool = True) -> Iterator[dict[int, Sequence[str]]]:
    """For each sheet, the rows that are not empty, by their number."""
    import openpyxl

    try:
        refuse_zip_bomb(data, source)
        # openpyxl warns of styles and drop-down lists that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
        for sheet in (each for each in workbook.worksheets if hidden or each.sheet_state == "visible"):
            sheet.reset_dimensions()  # Some programs write a wrong size, which would hide rows.
            with warnings.catch_warnings(action="ignore"):
                rows = enumerate((list(map(_text, row[:_MOST_COLUMNS])) for row in sheet.values), 1)
                filled: dict[int, Sequence[str]] = {number: row for number, row in rows if any(row)}
            yield filled
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, OSError, SyntaxError, EOFError) as error:
        raise InputError(f"{source}: not an XLSX workbook that can be read ({error})") from error


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case float() if value.is_integer():
            return str(int(value))
        case _:
            return str(value)
