"""Synonym rules in Solr's syntax, which Elasticsearch and OpenSearch also read.

The spellings of one name are equivalent: `Obama, 歐巴馬, 奧巴馬`. A term that belongs to several names gets one-way
rules, so that the names stay apart: `萊斯 => 萊斯, Rice` and `萊斯 => 萊斯, Price`.
Rules with the same left side add up.
"""

import logging
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

import orjson

from yinyi.db.engine.bulk import among
from yinyi.db.identity import text_hash
from yinyi.db.schema import entries
from yinyi.lexicons.entry import Entry, read_entries, select_entries
from yinyi.lexicons.exports.source import Source
from yinyi.lexicons.exports.terms import stands_alone
from yinyi.lexicons.query.romanised import in_every_scheme
from yinyi.lexicons.verdicts.history import linked_ids
from yinyi.text.folding import both_scripts, latin_form, native_form

ELASTICSEARCH_RULES = 10_000

_SPECIAL = re.compile(r"[\\,=#]")
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Name:
    originals: list[str]
    """The side that the name comes from: Obama, 中壢."""
    renderings: dict[str, str]
    """The terms of the other side, each with its form."""
    form: str


def write_solr(file: BinaryIO, source: Source) -> int:
    file.writelines(f"{rule}\n".encode() for rule in _rules(source))
    return source.read


def write_elasticsearch(file: BinaryIO, source: Source) -> int:
    """The body of a request to `PUT _synonyms/NAME`."""
    file.write(b'{"synonyms_set": [')
    count = 0
    for count, rule in enumerate(_rules(source), 1):
        file.write((b",\n" if count > 1 else b"\n") + orjson.dumps({"id": text_hash(rule), "synonyms": rule}))
    file.write(b"\n]}\n")
    if count > ELASTICSEARCH_RULES:
        log.warning(
            "A synonyms set takes 10,000 rules, and this one has %d: add a filter, or use --format solr.", count
        )
    return source.read


def _rules(source: Source) -> Iterator[str]:
    ambiguous = _ambiguous_forms(_names(source.again()))
    for name in _names(source):
        yield from _name_rules(name, ambiguous)
    links = sorted(link for link in linked_ids(source.connection) if link[0] < link[1])
    wanted = among(source.connection, entries.c.id, {id for link in links for id in link})
    found = read_entries(source.connection, select_entries(wanted, source.selection.condition()))
    linked = {entry.id: (entry.latin, entry.native) for entry in found}
    for one, other in links:
        if one in linked and other in linked:
            yield _terms([*linked[one], *linked[other]])


def _names(source: Source) -> Iterator[_Name]:
    for side, concept in source.concepts():
        if found := list(filter(stands_alone, concept)):
            latins, natives = _sides(found, source.layout.expand)
            if side == "latin":
                yield _Name(latins, {term: native_form(term) for term in natives}, found[0].latin_form)
            else:
                yield _Name(natives, {term: latin_form(term) for term in latins}, found[0].native_form)


def _sides(found: list[Entry], expand: bool) -> tuple[list[str], list[str]]:
    latins, natives = [entry.latin for entry in found], [entry.native for entry in found]
    if expand and found[0].language == "zh":
        latins += [spelling for entry in found for spelling in in_every_scheme(entry)]
        natives += [form for entry in found for form in both_scripts(entry.native)]
    return latins, natives


def _ambiguous_forms(names: Iterable[_Name]) -> set[str]:
    """Those of more than one name. Expansion makes terms that the database lacks, so no query could find them."""
    met: set[str] = set()
    ambiguous: set[str] = set()
    for name in names:
        forms = {name.form, *name.renderings.values()}
        ambiguous |= forms & met
        met |= forms
    return ambiguous


def _name_rules(name: _Name, ambiguous: Collection[str]) -> Iterator[str]:
    shared = [term for term, form in name.renderings.items() if form in ambiguous]
    every = _terms([*name.originals, *name.renderings])
    if not shared and name.form not in ambiguous:
        yield every
        return
    yield f"{_terms([*name.originals, *(term for term in name.renderings if term not in shared)])} => {every}"
    for term in shared:
        yield f"{_terms([term])} => {_terms([term, *name.originals])}"


def _terms(terms: Iterable[str]) -> str:
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", " ".join(term.split())) for term in dict.fromkeys(terms))
