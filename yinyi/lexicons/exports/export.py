"""Writing the lexicon, in any format."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection, Engine, exists, select

from yinyi.db.engine.transactions import read_clock, streaming
from yinyi.db.schema import entries
from yinyi.documents.atomic import replacing
from yinyi.errors import InputError, YinyiError
from yinyi.lexicons.entry import REJECTED
from yinyi.lexicons.exports import glossaries, synonyms, tables, termbases
from yinyi.lexicons.exports.changes import LAST, changes_since, set_bookmark
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.exports.overwriting import check_destination, check_shrinkage
from yinyi.lexicons.exports.source import Source
from yinyi.lexicons.exports.terms import asked_script, leading_readers, scripts_in_use
from yinyi.lexicons.query.selection import DEFAULT_SELECTION, Selection
from yinyi.lexicons.verdicts.history import to_time

_BOOKMARK_PATIENCE = 5.0
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Format:
    extension: str
    description: str
    write: Callable[[BinaryIO, Source], int]
    """Returns how many entries it wrote."""
    tabular: bool = False
    """Whether a row can say that its entry is rejected or removed, and in which language it is."""
    for_tools: bool = False
    """Whether a translation tool reads it. It then has all names by default, but none that is unsafe as a term."""
    labelled: bool = False
    """Whether it can say of each term in which script it is."""


FORMATS = {
    "tsv": Format(".tsv", "Tab-separated values", partial(tables.write_text, "tsv"), tabular=True),
    "csv": Format(".csv", "CSV for Excel, with a verdict column", partial(tables.write_text, "csv"), tabular=True),
    "xlsx": Format(".xlsx", "Excel workbook, with a verdict column", tables.write_xlsx, tabular=True),
    "jsonl": Format(".jsonl", "JSON Lines", partial(tables.write_text, "jsonl"), tabular=True),
    "parquet": Format(".parquet", "Parquet", tables.write_parquet, tabular=True),
    "tbx": Format(".tbx", "TBX termbase", termbases.write_tbx, for_tools=True, labelled=True),
    "tmx": Format(".tmx", "TMX translation memory", termbases.write_tmx, for_tools=True, labelled=True),
    "omegat": Format(".utf8", "OmegaT glossary", glossaries.write_omegat, for_tools=True),
    "deepl": Format(".deepl.tsv", "DeepL glossary", glossaries.write_deepl, for_tools=True),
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
    *,
    force: bool = False,
    unattended: bool = False,
) -> int:
    """Replace a file, or write to standard output if there is no path. Returns the number of entries written.

    Unless `force` is set, a file is kept if the export is far smaller for no known reason.
    """
    chosen = _named(format or format_of(path)) if path else _for_standard_output(format)
    with streaming(engine, on_the_tick=bool(layout and layout.since == LAST)) as connection:
        source = _source(connection, chosen, selection, layout, str(path.resolve()) if path else "")
        if path is None:
            written = _write(sys.stdout.buffer, chosen, source)
            sys.stdout.buffer.flush()
        else:
            written = _write_file(path, chosen, source, force=force or bool(source.changes), unattended=unattended)
            if not (source.selection.all_names or source.changes or (selection and selection.all_names is False)):
                _mention_other_names(source)
        delivered = read_clock(connection)
    if source.layout.since == LAST:
        set_bookmark(engine, source.selection, str(path.resolve()) if path else "", delivered)
    elif path and not (chosen.tabular or chosen.labelled):
        # Nothing in such a file tells `mine` that yinyi wrote it. A user who may only read the database cannot mine.
        with suppress(YinyiError):
            set_bookmark(engine, source.selection, str(path.resolve()), delivered, patience=_BOOKMARK_PATIENCE)
    if source.changes:
        log.info("For the changes after these: --since %s", f"{to_time(delivered):%Y-%m-%dT%H:%M:%S.%fZ}")
    return written


def write_export(
    engine: Engine,
    file: BinaryIO,
    format: str,
    selection: Selection | None = None,
    layout: Layout | None = None,
    progress: Callable[[int], object] | None = None,
) -> int:
    """Write to an open file. `progress` is told how many entries have been read, and may raise to cancel."""
    with streaming(engine) as connection:
        source = _source(connection, _named(format), selection, layout)
        return _write(file, _named(format), replace(source, progress=progress) if progress else source)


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


def _named(format: str) -> Format:
    if chosen := _TERMINAL if format == "table" else FORMATS.get(format):
        return chosen
    raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")


def _for_standard_output(format: str | None) -> Format:
    if format in ("xlsx", "parquet") and sys.stdout.isatty():
        raise InputError(f"{format} is not for a terminal; name a file with -o")
    return _named(format or ("table" if sys.stdout.isatty() else "tsv"))


def _source(
    connection: Connection, format: Format, selection: Selection | None, layout: Layout | None, destination: str = ""
) -> Source:
    """The entries to write, with all that the format decides about them."""
    selection, layout = (selection or DEFAULT_SELECTION).defaulting(all_names=format.for_tools), layout or Layout()
    if format is FORMATS["xlsx"]:  # A sheet is for judging pairs, which takes their sentences.
        layout = replace(layout, evidence=True)
    if format.tabular:
        changes = changes_since(connection, selection, layout.since, destination) if layout.since else None
        return Source(connection, selection, layout, changes)
    if layout.since or REJECTED in selection.statuses:
        raise InputError("this format has no way to mark an entry as rejected or removed; choose a table, such as tsv")
    selection = _in_one_language(connection, selection)
    if not format.for_tools or selection.language != "zh":
        return Source(connection, selection, layout, for_tools=format.for_tools)
    asked = asked_script(selection)
    scripts = (asked,) if asked else scripts_in_use(connection, selection)
    one_script = bool(asked or (scripts and not format.labelled))
    # One region's habits throughout: 柯林頓 goes with 歐巴馬, and 克林頓 with 奧巴馬.
    readers = leading_readers(connection, selection, scripts[0]) if one_script else None
    return Source(
        connection, selection, layout, for_tools=True, scripts=scripts, one_script=one_script, readers=readers
    )


def _write(file: BinaryIO, format: Format, source: Source) -> int:
    written = format.write(file, source)
    for reason, count in (+source.left_out).items():
        log.info("Left out %s %s.", f"{count:,}", reason)
    return written


def _mention_other_names(source: Source) -> None:
    """A user who did not ask for names by sound alone may look for Microsoft, and wonder where it is."""
    others = replace(source.selection, all_names=True).condition() & ~source.selection.condition()
    if source.connection.scalar(select(exists().where(others))):
        log.info("Names that are not wholly by sound, such as translated ones, are left out: --all-names adds them.")


def _write_file(path: Path, format: Format, source: Source, *, force: bool, unattended: bool) -> int:
    try:
        check_destination(source.connection.engine, path)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            written = _write(file, format, source)
            if path.is_file() and not force:
                check_shrinkage(source.connection, path, source.selection, written, file.tell(), unattended=unattended)
    except OSError as error:
        raise YinyiError(f"{path}: not written: {error.strerror or error}") from error
    return written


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
