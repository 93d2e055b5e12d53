"""`yinyi lookup`."""

import logging
from collections.abc import Iterator, Sequence

import click

from yinyi.cli.options import lang_option, optional_db_option, region_option, typed_name
from yinyi.cli.output import format_option, print_records
from yinyi.lexicons.query.lookup import Finder, Found

FIELDS = ("latin", "native", "language", "score", "count", "origin", "status", "usage", "region", "match", "note")
ADDED_FIELDS = ("uses", "type", "source", "term")
log = logging.getLogger(__name__)


@click.command("lookup")
@click.argument("terms", nargs=-1, required=True, metavar="TERM...")
@optional_db_option
@region_option
@click.option(
    "--status",
    "statuses",
    multiple=True,
    metavar="[verified|mined|doubtful|suggested|rejected|all]",
    show_default="verified, mined, suggested",
    help="Which of the lexicon's entries to show.",
)
@lang_option
@click.option("--evidence", is_flag=True, help="Add each entry's best sentence and its URL.")
@format_option
def command(
    terms: tuple[str, ...],
    db: str | None,
    region: str | None,
    statuses: tuple[str, ...],
    language: str | None,
    evidence: bool,
    format: str,
) -> None:
    """Find the spellings of names, from either side, in the lexicon and among the established names.

    Case, accents, script and romanisation scheme make no difference: Chungli finds Zhongli, and 欧巴马 finds 歐巴馬.
    Another word order, another alphabet or a slip is marked as a near match. `-` reads names from standard input.
    """
    with Finder(db, region, language, statuses) as finder:
        rows = (
            [*_cells(finder, found), term, *(_citation(finder, found) if evidence else ())]
            for term in _names(finder, terms)
            for found in _find(finder, term)
        )
        print_records([*FIELDS, *ADDED_FIELDS, *(("context", "url") if evidence else ())], rows, format)


def _names(finder: Finder, arguments: Sequence[str]) -> Iterator[str]:
    """Words that were typed without quotation marks are one name, if they are a known one or some is no name alone."""
    words = list(map(typed_name, arguments))
    if len(words) > 1 and "-" not in words and not any(" " in word for word in words):
        whole = " ".join(words)
        are_names = all(finder.find(word, near=False) for word in words)
        if finder.find(whole, near=not are_names):
            words = [whole]
    for word in words:
        if word == "-":
            from yinyi.documents.readers.plain_text import read_lines

            yield from filter(str.strip, read_lines(word))
        else:
            yield word


def _find(finder: Finder, term: str) -> list[Found]:
    found = finder.find(term)
    is_in_lexicon = any(each.entry for each in found)
    hidden = finder.lexicon.statuses_of(term) if finder.lexicon and not is_in_lexicon else []
    hint = f" --status all shows {' and '.join(hidden)} ones." if hidden else ""
    if hint or not found:
        log.info("No entry for %s.%s", term, hint)
    return found


def _cells(finder: Finder, found: Found) -> list[object]:
    entry, notes = found.entry, ["adopted name"] * found.adopted
    if entry and finder.lexicon:
        notes += [entry.note or "", *finder.lexicon.personal_notes(entry)]
        own = entry.count, entry.origin, entry.status, entry.usage
    else:
        # Beside a lexicon's own counts, those of the table's press would mislead.
        found = found._replace(uses=0) if finder.lexicon else found
        notes.append(f"from {', '.join(found.listed_by)}")
    return [
        *(found.latin, found.native, found.language, found.score),
        *(own if entry else (None,) * 4),
        *(found.region, found.match, "; ".join(filter(None, notes)) or None, found.uses, found.type, found.source),
    ]


def _citation(finder: Finder, found: Found) -> tuple[str | None, str | None]:
    if not (found.entry and finder.lexicon):
        return None, None
    from yinyi.lexicons.query.citations import citations

    cited = citations(finder.lexicon.connection, found.entry.id, 1)
    return (cited[0].context, cited[0].url or cited[0].document) if cited else (None, None)
