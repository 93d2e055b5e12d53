"""A document's own glossary: in any format of the exports, or as a list for a language model's prompt."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from yinyi.documents.atomic import replacing
from yinyi.errors import InputError, YinyiError
from yinyi.lexicons.query.ranking import PROPOSED
from yinyi.lexicons.style.naming import StoryName, checked_region
from yinyi.text.characters import is_latin

PROMPT = "prompt"
_SOURCES = ("verified", "mined", "established", PROPOSED)
_LANGUAGES = {
    "cn": "Simplified Chinese (mainland China)",
    "tw": "Traditional Chinese (Taiwan)",
    "hk": "Traditional Chinese (Hong Kong)",
}


def save_glossary(names: Iterable[StoryName], path: Path, format: str | None = None, region: str | None = None) -> int:
    """Replace a file. Its ending tells the format, and a plain .txt gets the list for a prompt."""
    format = format or glossary_format(path)
    if path.is_file() and path.open("rb").read(15) == b"SQLite format 3":
        raise InputError(f"{path}: not replaced, as it is a database")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            return write_glossary(names, file, format, region)
    except OSError as error:
        raise YinyiError(f"{path}: not written: {error.strerror or error}") from error


def glossary_format(path: Path) -> str:
    if path.suffix.lower() in (".txt", ".md") and not path.stem.lower().endswith(("synonyms", "glossary", "userdict")):
        return PROMPT
    from yinyi.lexicons.exports.export import format_of

    return format_of(path)


def write_glossary(names: Iterable[StoryName], file: BinaryIO, format: str, region: str | None = None) -> int:
    """Write the names and their shorter mentions, from the side that the text has. Returns how many pairs there are."""
    region, pairs = checked_region(region), _distinct(names)
    if format == PROMPT:
        file.write("".join(_prompt(pairs, region)).encode())
        return len(pairs)
    return _export(pairs, file, format, region)


def _distinct(names: Iterable[StoryName]) -> list[StoryName]:
    """Each pair once, with all its mentions counted. A name that has no rendering is left out."""
    pairs: dict[tuple[str, str], StoryName] = {}
    for name in names:
        shorter = (replace(name, latin=latin, native=native, count=1) for latin, native in name.short)
        for each in (each for each in (name, *shorter) if is_latin(each.latin) and not is_latin(each.native)):
            held = pairs.get(key := (each.latin.casefold(), each.native))
            best = min(held or each, each, key=lambda one: _SOURCES.index(one.source))
            pairs[key] = replace(best, count=each.count + (held.count if held else 0))
    return list(pairs.values())


def _prompt(pairs: list[StoryName], region: str | None) -> Iterator[str]:
    for side, language in (("latin", _LANGUAGES[region or "cn"]), ("native", "English")):
        own = [each for each in pairs if each.side == side]
        groups = {
            f"Write these names in {language} exactly as given.": [each for each in own if each.source != PROPOSED],
            "These have no attested spelling. Use the one proposed throughout, unless you know better.": [
                each for each in own if each.source == PROPOSED
            ],
        }
        for heading, group in groups.items():
            if group:
                yield heading + "\n"
                yield from (f"{each.written} = {each.rendering} ({each.type})\n" for each in group)
                yield "\n"


def _export(pairs: list[StoryName], file: BinaryIO, format: str, region: str | None) -> int:
    """The exports' own writers read the pairs from a lexicon in memory. A proposal has the status `suggested`."""
    from sqlalchemy import create_engine, update

    from yinyi.db.identity import entry_id
    from yinyi.db.schema import entries, metadata
    from yinyi.lexicons.build.pooling import add_unseen
    from yinyi.lexicons.entry import MINED, STATUSES, SUGGESTED, VERIFIED
    from yinyi.lexicons.exports.export import FORMATS
    from yinyi.lexicons.exports.layout import Layout
    from yinyi.lexicons.exports.source import Source
    from yinyi.lexicons.query.selection import Selection
    from yinyi.text.scripts import script_in_region

    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join([*FORMATS, PROMPT])}")
    by_id = {entry_id("zh", each.latin, each.native): each for each in pairs}
    is_reverse = bool(pairs) and all(each.side == "native" for each in pairs)
    region = region or (None if is_reverse else "cn")
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        metadata.create_all(connection)
        if by_id:
            add_unseen(connection, {id: ("zh", each.latin, each.native) for id, each in by_id.items()}, 0, VERIFIED)
        for id, name in by_id.items():
            status = {VERIFIED: VERIFIED, PROPOSED: SUGGESTED}.get(name.source, MINED)
            note = ": ".join(filter(None, [name.source, name.evidence]))
            known = {"count": name.count, "types": name.type, "whole": True, "origin": "foreign", "for_regions": region}
            connection.execute(update(entries).where(entries.c.id == id).values(status=status, note=note, **known))
        selection = Selection(STATUSES, "zh", regions=(region,) if region else (), all_names=True)
        scripts = tuple(filter(None, [script_in_region(region or "")]))
        written = FORMATS[format].write(
            file, Source(connection, selection, Layout(reverse=is_reverse), scripts=scripts)
        )
    engine.dispose()
    return written
