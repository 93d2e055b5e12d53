"""Writing the lexicon, in any format."""

import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection, Engine, select

from yinyi.db.engine.transactions import streaming
from yinyi.db.schema import entries
from yinyi.documents.atomic import replacing
from yinyi.errors import InputError, YinyiError
from yinyi.lexicons.entry import REJECTED
from yinyi.lexicons.exports import glossaries, synonyms, tables, termbases
from yinyi.lexicons.exports.changes import last_change, parse_since
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.exports.source import Source
from yinyi.lexicons.query.selection import DEFAULT_SELECTION, Selection

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Format:
    extension: str
    description: str
    write: Callable[[BinaryIO, Source], None]
    tabular: bool = False
    """Whether a row can say that its entry is rejected or removed, and in which language it is."""


FORMATS = {
    "tsv": Format(".tsv", "Tab-separated values", partial(tables.write_text, "tsv"), tabular=True),
    "csv": Format(".csv", "CSV for Excel, with a verdict column", partial(tables.write_text, "csv"), tabular=True),
    "xlsx": Format(".xlsx", "Excel workbook, with a verdict column", tables.write_xlsx, tabular=True),
    "jsonl": Format(".jsonl", "JSON Lines", partial(tables.write_text, "jsonl"), tabular=True),
    "parquet": Format(".parquet", "Parquet", tables.write_parquet, tabular=True),
    "tbx": Format(".tbx", "TBX termbase", termbases.write_tbx),
    "tmx": Format(".tmx", "TMX translation memory", termbases.write_tmx),
    "omegat": Format(".utf8", "OmegaT glossary", glossaries.write_omegat),
    "deepl": Format(".deepl.tsv", "DeepL glossary", glossaries.write_deepl),
    "jieba": Format(".dict", "jieba user dictionary", glossaries.write_jieba),
    "solr": Format(".synonyms.txt", "Synonyms file for Solr and Elasticsearch", synonyms.write_solr),
    "elasticsearch": Format(".synonyms.json", "Elasticsearch synonyms set", synonyms.write_elasticsearch),
}
_TERMINAL = Format("", "A table to read", partial(tables.write_text, "table"), tabular=True)
_ALSO = {".ndjson": "jsonl", ".glossary.txt": "omegat", ".userdict.txt": "jieba"}


def export_lexicon(
    engine: Engine,
    path: Path | None,
    format: str | None = None,
    selection: Selection | None = None,
    layout: Layout | None = None,
) -> int:
    """Replace a file, or write to standard output if there is no path. Returns the number of entries."""
    if path is None:
        format = format or ("table" if sys.stdout.isatty() else "tsv")
        if format in ("xlsx", "parquet") and sys.stdout.isatty():
            raise InputError(f"{format} is not for a terminal; name a file with -o")
        written = write_export(engine, sys.stdout.buffer, format, selection, layout)
        sys.stdout.buffer.flush()
        return written
    format = format or format_of(path)
    if path.is_dir():
        raise InputError(f"{path}: a folder; name the file to write")
    if engine.dialect.name == "sqlite" and path.exists() and path.samefile(str(engine.url.database)):
        raise InputError(f"{path}: the database itself; name another file to write")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        is_device = path.exists() and not path.is_file()
        with path.open("wb") if is_device else replacing(path.resolve()) as file:
            return write_export(engine, file, format, selection, layout)
    except OSError as error:
        raise YinyiError(f"{path}: not written: {error.strerror or error}") from error


def write_export(
    engine: Engine, file: BinaryIO, format: str, selection: Selection | None = None, layout: Layout | None = None
) -> int:
    selection, layout = selection or DEFAULT_SELECTION, layout or Layout()
    chosen = _TERMINAL if format == "table" else FORMATS.get(format)
    if chosen is None:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    if not chosen.tabular and (layout.since or REJECTED in selection.statuses):
        raise InputError(f"{format} has no way to mark an entry as rejected or removed; choose a table, such as tsv")
    if format == "xlsx":  # A sheet is for judging pairs, which takes their sentences.
        layout = replace(layout, evidence=True)
    with streaming(engine) as connection:
        if isinstance(layout.since, str):
            layout = replace(layout, since=parse_since(connection, layout.since))
        if not chosen.tabular:
            selection = _in_one_language(connection, selection)
        source = Source(connection, selection, layout)
        chosen.write(file, source)
        if layout.since:
            log.info("For the changes after these: --since %s", f"{last_change(connection):%Y-%m-%dT%H:%M:%S.%fZ}")
    return source.read


def format_of(path: Path) -> str:
    """The format with the longest extension that fits. `synonyms.txt` fits `.synonyms.txt`."""
    extensions = {each.extension: name for name, each in FORMATS.items()} | _ALSO
    name = "." + path.name.lower().replace("-", ".").replace("_", ".")
    fitting = max(filter(name.endswith, extensions), key=len, default=None)
    if fitting is None:
        raise InputError(
            f"{path}: its extension does not show the format; give one of {', '.join(FORMATS)} as --format"
        )
    return extensions[fitting]


def _in_one_language(connection: Connection, selection: Selection) -> Selection:
    """A glossary that gave Obama as both 歐巴馬 and Обама would be wrong for every user."""
    if selection.language:
        return selection
    languages = sorted(connection.scalars(select(entries.c.language).where(selection.condition()).distinct()))
    if len(languages) > 1 and "zh" not in languages:
        raise InputError(f"the lexicon has entries in {', '.join(languages)}; choose one with --lang")
    if len(languages) > 1:
        log.info("The lexicon has entries in %s. Writing zh; --lang chooses another.", ", ".join(languages))
    return replace(selection, language=languages[0] if len(languages) == 1 else "zh")
