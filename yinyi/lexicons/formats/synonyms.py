"""Synonym rules in Solr's syntax, which Elasticsearch and OpenSearch also read.

Spellings of one name are equivalent: `Obama, 歐巴馬, 奧巴馬`. A term that belongs to several names expands one way
only, so that the names stay apart: `萊斯 => 萊斯, Rice`. Rules with the same left side add up.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import BinaryIO

import orjson
from sqlalchemy import func, select

from yinyi.db.bulk import among, chunks
from yinyi.db.identity import text_hash
from yinyi.db.schema import entries
from yinyi.lexicons.entry import Entry, read_entries, select_entries
from yinyi.lexicons.formats.glossaries import both_scripts
from yinyi.lexicons.formats.source import BATCH, Source, members, stands_alone
from yinyi.lexicons.history import linked_ids
from yinyi.lexicons.romanised import in_every_scheme, is_romanised

_SPECIAL = re.compile(r"[\\,=#]")


def write_solr(file: BinaryIO, source: Source) -> None:
    file.writelines(f"{rule}\n".encode() for rule in _rules(source))


def write_elasticsearch(file: BinaryIO, source: Source) -> None:
    """The body of a request to `PUT _synonyms/NAME`."""
    file.write(b'{"synonyms_set": [')
    for number, rule in enumerate(_rules(source)):
        file.write((b",\n" if number else b"\n") + orjson.dumps({"id": text_hash(rule), "synonyms": rule}))
    file.write(b"\n]}\n")


def _rules(source: Source) -> Iterator[str]:
    for names in chunks((list(filter(stands_alone, members(each))) for each in source.names("latin")), BATCH):
        shared = _shared_natives(source, {entry.native_form for name in names for entry in name})
        for name in filter(None, names):
            yield from _name_rules(name, shared, source.layout.expand)
    links = sorted(link for link in linked_ids(source.connection) if link[0] < link[1])
    wanted = among(source.connection, entries.c.id, {id for link in links for id in link})
    linked = {
        each.id: each for each in read_entries(source.connection, select_entries(wanted, source.selection.condition()))
    }
    for link in links:
        if all(id in linked for id in link):
            yield _terms(term for id in link for term in (linked[id].latin, linked[id].native))


def _name_rules(name: list[Entry], shared: Collection[str], expand: bool) -> Iterator[str]:
    def natives(found: Iterable[Entry]) -> list[str]:
        return [
            form for each in found for form in (both_scripts(each.native, each.language) if expand else [each.native])
        ]

    latins = [entry.latin for entry in name]
    if expand:
        mandarin = (entry for entry in name if entry.origin in ("mandarin", "") and entry.language == "zh")
        latins += [spelling for entry in mandarin for spelling in in_every_scheme(entry.latin, entry.native)]
    # 川普 and 特朗普 are one name, but the 李偉 and 李威 of Li Wei are two.
    several = len({entry.native_form for entry in name}) > 1
    groups: dict[str, list[Entry]] = {}
    for entry in name:
        apart = entry.native_form in shared or (several and is_romanised(entry))
        groups.setdefault(entry.native_form if apart else "", []).append(entry)
    if list(groups) == [""]:
        yield _terms([*latins, *natives(name)])
        return
    yield f"{_terms(latins)} => {_terms([*latins, *natives(name)])}"
    for group in groups.values():
        yield f"{_terms(natives(group))} => {_terms([*natives(group), *latins])}"


def _shared_natives(source: Source, forms: Collection[str]) -> set[str]:
    """Those that belong to more than one Latin name."""
    these = select(entries.c.native_form).where(among(source.connection, entries.c.native_form, forms))
    grouped = these.where(source.selection.condition()).group_by(entries.c.native_form)
    return set(
        source.connection.scalars(grouped.having(func.min(entries.c.latin_form) < func.max(entries.c.latin_form)))
    )


def _terms(terms: Iterable[str]) -> str:
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", " ".join(term.split())) for term in dict.fromkeys(terms))
