"""The tables of a Markdown file, without the markup of their cells."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from yinyi.documents.tables.delimited import Cells, cells_of_tables
from yinyi.documents.tables.header import Wanted

if TYPE_CHECKING:
    from markdown_it.token import Token

CELL_BREAK = "\N{LINE SEPARATOR}"
"""What `<br>` becomes. It counts as a space, except to a reader that looks for a list in the cell."""

_RULE = re.compile(r"^ {0,3}\|? ?:?-+:? *(?:\| *:?-+:? *)+\|? *$", re.MULTILINE)
_BREAK = re.compile(r"<br\b", re.IGNORECASE)


def has_markdown_table(text: str) -> bool:
    return "|" in text and bool(_RULE.search(text))


def markdown_cells(text: str, wanted: Wanted) -> Cells:
    """The rows of every table that has the columns, or else of every table with the headings of the first."""
    tables = list(_tables(text))
    layouts = [wanted.positions(header) for header, _ in tables]
    if not any(layouts):
        first = tables[0][0] if tables else []
        by_order = wanted.positions_without_header(first)
        layouts = [by_order if header == first else None for header, _ in tables]
    return cells_of_tables([(body, at) for at, (_, body) in zip(layouts, tables, strict=True) if at], wanted)


def _tables(text: str) -> Iterator[tuple[list[str], dict[int, list[str]]]]:
    """Each table's header, and its other rows by line."""
    from markdown_it import MarkdownIt

    rows: dict[int, list[str]] = {}
    row: list[str] = []
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text):
        if token.type == "tr_open" and token.map:
            row = rows[token.map[0] + 1] = []
        elif token.type == "inline" and rows:
            row.append("".join(_plain(token.children or ())))
        elif token.type == "table_close":
            yield rows.pop(min(rows)), rows
            rows = {}


def _plain(tokens: Sequence["Token"]) -> Iterator[str]:
    struck = 0
    for token in tokens:
        struck += token.nesting * (token.tag == "s")
        if token.type in ("text", "code_inline") and not struck:
            yield token.content
        elif token.type == "html_inline" and _BREAK.match(token.content):
            yield CELL_BREAK
