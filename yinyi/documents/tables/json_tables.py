"""Tables in JSON: records, one to a line or in an array, and maps from one column to the other at any depth."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from yinyi.documents.document import Reading, SkippedError
from yinyi.documents.readers.json_lines import JSON_START, json_records
from yinyi.documents.streams.opening import HEAD_BYTES
from yinyi.documents.tables.delimited import Cells, cells_of_rows
from yinyi.documents.tables.header import Wanted, plain_heading
from yinyi.errors import InputError
from yinyi.text.characters import is_latin

_ARRAY_OF_ARRAYS = re.compile(r'\s*\[\s*\[\s*"')
_DEEPEST = 20


def is_json(text: str) -> bool:
    return bool(JSON_START.match(text[:HEAD_BYTES].encode()) or _ARRAY_OF_ARRAYS.match(text))


def json_cells(text: str, wanted: Wanted) -> Cells:
    """The cells of a JSON table. Outside JSON Lines, a row's position stands for its line."""
    rows: dict[int, Sequence[str]] = {}
    layouts: dict[tuple[str, ...], dict[str, int]] = {}
    for line, record in _records(text, wanted):
        if isinstance(record, SkippedError):
            raise record
        keys = tuple(record) if isinstance(record, dict) else ()
        if keys not in layouts:
            layouts[keys] = wanted.positions(keys) or {}
        if not (layout := layouts[keys]):
            raise InputError(f"{wanted.source}, line {line}: needs the fields {' and '.join(wanted.required)}")
        rows[line] = [_cell(record[keys[layout[name]]]) if name in layout else "" for name in wanted.spellings]
    present = {name for layout in layouts.values() for name in layout} or set(wanted.required)
    return cells_of_rows(rows, {name: at for at, name in enumerate(wanted.spellings) if name in present})


def _records(text: str, wanted: Wanted) -> Iterable[tuple[int, Any]]:
    if wanted.headerless:
        try:
            return enumerate(list(_records_within(json.loads(text, strict=False), wanted)), 1)
        except (ValueError, RecursionError):
            pass  # It is JSON Lines, or their reader says what is wrong with it.
    data = text.encode()
    return json_records(data, Reading(wanted.source, data[:HEAD_BYTES], encoding="utf-8"))


def _records_within(value: Any, wanted: Wanted, depth: int = 0) -> Iterator[Any]:
    if depth > _DEEPEST:
        raise RecursionError
    if isinstance(value, list):
        for item in value:
            if isinstance(item, list):
                yield dict(zip(wanted.spellings, item, strict=False))
            elif isinstance(item, dict) and not wanted.positions(tuple(item)) and any(map(_nests, item.values())):
                yield from _records_within(item, wanted, depth + 1)
            else:
                yield item
    elif _is_record(value, wanted):
        yield value
    elif nested := {key: item for key, item in value.items() if _nests(item)}:
        # Plain values beside these describe the file: its title, its version.
        for key, item in nested.items():
            if isinstance(item, dict) and _lacks_only_its_name(item, wanted):
                yield {wanted.required[0]: key, **item}
            else:
                yield from _records_within(item, wanted, depth + 1)
    else:
        yield from (dict(zip(wanted.required, pair, strict=False)) for pair in value.items())


def _nests(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(each, dict | list) for each in value))


def _is_record(value: dict[str, Any], wanted: Wanted) -> bool:
    """Whether an object is a row. A map may have headings for keys too, as in {"source": "來源", "target": "目標"}."""
    cells = list(value.values())
    positions = wanted.positions(tuple(value), strict=False)
    return positions is not None and len({is_latin(_cell(cells[positions[name]])) for name in wanted.required}) > 1


def _lacks_only_its_name(value: dict[str, Any], wanted: Wanted) -> bool:
    """Whether an object is the rest of the row that its key names: "Obama": {"translation": "歐巴馬"}."""
    headings = set(map(plain_heading, value))
    known = {heading for headings in wanted.spellings.values() for heading in headings}
    is_row = not headings.isdisjoint(wanted.spellings[wanted.required[-1]]) and len(headings - known) <= 5
    return is_row and not any(map(_nests, value.values())) and not _is_record(value, wanted)


def _cell(value: object) -> str:
    return "|".join(map(_cell, value)) if isinstance(value, list) else "" if value is None else str(value)
