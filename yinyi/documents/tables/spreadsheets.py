"""The cells of an XLSX workbook, as text."""

import datetime
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from io import BytesIO

from yinyi.documents.streams.compression import refuse_zip_bomb
from yinyi.errors import InputError

_MOST_COLUMNS = 256


def sheets(data: bytes, source: str) -> Iterator[dict[int, Sequence[str]]]:
    """For each sheet, visible ones first, the rows that are not empty, by their number."""
    import openpyxl

    try:
        refuse_zip_bomb(data, source)
        # openpyxl warns of styles and drop-down lists that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
        for sheet in sorted(workbook.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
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
