"""`yinyi.Lexicon`: a database, from Python."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sqlalchemy import Engine, func, select

from yinyi.db.engine.bulk import stream_rows
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.transactions import snapshot, writing
from yinyi.db.schema import entries
from yinyi.lexicons.entry import TRUSTED, VERIFIED, Entry, select_entries, to_entry
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.attestation import attested, look_up
from yinyi.lexicons.query.citations import Citation, citations
from yinyi.lexicons.query.selection import DEFAULT_SELECTION, Selection
from yinyi.lexicons.query.variants import Variants, variants_of
from yinyi.lexicons.verdicts.history import Verdict, verdict_history
from yinyi.lexicons.verdicts.steps import Step, latest_step, stepping, undo

if TYPE_CHECKING:
    from yinyi.lexicons.imports.importing import ImportReport
    from yinyi.lexicons.style.flags import Flag

FilePath = str | os.PathLike[str]

_EXPORTED = Selection(all_names=False)


class Lexicon:
    """The entries of a SQLite file or a PostgreSQL URL. Its length and iteration are those of the default export."""

    def __init__(self, db: FilePath | Engine = "yinyi.db", *, create: bool = False) -> None:
        self.engine = db if isinstance(db, Engine) else open_database(os.fspath(db), create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    def __len__(self) -> int:
        with self.engine.connect() as connection:
            return connection.execute(select(func.count()).where(_EXPORTED.condition())).scalar_one()

    def __iter__(self) -> Iterator[Entry]:
        return self.entries(_EXPORTED)

    def __contains__(self, term: str) -> bool:
        return bool(self.lookup(term))

    def entries(self, selection: Selection = DEFAULT_SELECTION) -> Iterator[Entry]:
        """Streamed, in the order of the Latin side."""
        query = select_entries(selection.condition()).order_by(entries.c.latin_form, entries.c.id)
        with snapshot(self.engine) as connection:
            yield from map(to_entry, stream_rows(connection, query, 2000))

    def lookup(self, term: str, selection: Selection = DEFAULT_SELECTION) -> list[Entry]:
        """A name's entries and then their variants, from either side, in any case, script or romanisation scheme."""
        with self.engine.connect() as connection:
            return [match.entry for match in look_up(connection, term, selection)]

    def attested(
        self, names: Iterable[str], language: str = "zh", *, verified_only: bool = False
    ) -> dict[str, list[Entry]]:
        """The entries of many names at once, the best first. Names that the lexicon lacks are left out."""
        with self.engine.connect() as connection:
            return attested(connection, names, Selection((VERIFIED,) if verified_only else TRUSTED, language))

    def variants(self, entry: Entry) -> Variants:
        with self.engine.connect() as connection:
            return variants_of(connection, entry, TRUSTED)

    def citations(self, entry: Entry, limit: int = 5) -> list[Citation]:
        with self.engine.connect() as connection:
            return citations(connection, entry.id, limit)

    def history(self, entry: Entry) -> list[Verdict]:
        with self.engine.connect() as connection:
            return verdict_history(connection, entry.id)

    @contextmanager
    def reviewing(self, reviewer: str) -> Iterator[Step]:
        """Verdicts that are saved together when the block ends, and undone together."""
        with writing(self.engine) as connection, stepping(connection, reviewer) as step:
            yield step

    def undo(self, reviewer: str) -> bool:
        """Undo this reviewer's latest step. False if there is none."""
        with writing(self.engine) as connection:
            step = latest_step(connection, reviewer)
            return step is not None and undo(connection, step, reviewer) is not None

    def check(self, text: str) -> "list[Flag]":
        """The spellings in a text that are deprecated, or are not the preferred ones."""
        from yinyi.lexicons.style.house_style import HouseStyle

        with snapshot(self.engine) as connection:
            return HouseStyle(connection).check(text)

    def export(
        self,
        path: FilePath,
        format: str | None = None,
        selection: Selection = DEFAULT_SELECTION,
        layout: Layout | None = None,
        *,
        force: bool = False,
    ) -> int:
        """Write a file, and return the number of entries in it. `force` replaces a far larger file all the same."""
        from yinyi.lexicons.exports.export import export_lexicon

        return export_lexicon(self.engine, Path(path), format, selection, layout, force=force)

    def import_file(
        self,
        path: FilePath,
        reviewer: str = "import",
        *,
        language: str | None = None,
        overwrite: bool = False,
        skip_bad: bool = False,
        verify_all: bool = False,
    ) -> "ImportReport":
        """A glossary or a sheet of verdicts, as one step that `undo(reviewer)` takes back."""
        from yinyi.lexicons.imports.agreement import agree
        from yinyi.lexicons.imports.glossary import read_glossary
        from yinyi.lexicons.imports.importing import import_glossary

        glossary = read_glossary(os.fspath(path), language, verify_all=verify_all)
        return import_glossary(self.engine, agree(glossary, skip_bad), reviewer, overwrite=overwrite)
