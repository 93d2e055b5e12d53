"""From what a user gives (files, folders, records, lines, or ScriptTranscriber's XML) to groups of passages."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from yinyi.documents.document import Document, SkippedError
from yinyi.documents.readers.json_lines import record_document
from yinyi.documents.sources import read_documents
from yinyi.documents.streams.opening import STANDARD_INPUT, public_name
from yinyi.errors import InputError
from yinyi.mining.comparable.grouping import Grouping, Groups, Passage, grouping_named
from yinyi.mining.comparable.script_transcriber import Doc, read_doclist
from yinyi.phonology.phones import Phones, from_worldbet
from yinyi.text.scripts import LATIN, language_of, script_of

log = logging.getLogger(__name__)

Source = str | os.PathLike[str] | Iterable[Document | Mapping[str, Any] | str]
"""A file, folder or URL; or documents, records with a `text`, or the lines of a parallel text."""

MOST_CHARACTERS = 200_000_000
_SAMPLE = 400_000


@dataclass(frozen=True)
class Inputs:
    groups: Groups
    language: str | None
    listed: bool = False
    """Whether the texts are lists of terms, one a line."""
    pronunciations: Mapping[str, Sequence[Phones]] = field(default_factory=dict)


def read_inputs(
    first: Source, second: Source | None, grouping: str | Grouping, window: int, language: str | None
) -> Inputs:
    """The side in Latin letters becomes the `latin` one, wherever it stands. If neither is, the first does."""
    names = source_name(first), source_name(second)
    if second is None or any(map(is_xml, names)):
        return _from_xml(names, language, alone=second is None)
    if names == (STANDARD_INPUT, STANDARD_INPUT):
        raise InputError("only one of the two corpora can come from standard input")
    sides = _documents(first, "first"), _documents(second, "second")
    if script_of(sample_of(sides[1])) == LATIN != script_of(sample_of(sides[0])):
        log.info("The second corpus is the one in Latin letters, so it gives the `latin` side.")
        sides, names = (sides[1], sides[0]), (names[1], names[0])
    roots = public_name(names[0]), public_name(names[1])
    chosen = grouping_named(grouping, window, roots) if isinstance(grouping, str) else grouping
    return Inputs(chosen.group(*sides), language)


def source_name(source: Source | None) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else ""


def sample_of(documents: Sequence[Document]) -> str:
    """Text from all over a corpus, to tell its script by."""
    spread = documents[:: len(documents) // 2000 + 1]
    return "\n".join(document.text[: _SAMPLE // len(spread)] for document in spread)


def _documents(source: Source, which: str) -> list[Document]:
    name = source_name(source)
    found = read_documents([name], details=True) if isinstance(source, str | os.PathLike) else _given(source, which)
    documents, size = [], 0
    for document in found:
        if (size := size + len(document.text)) > MOST_CHARACTERS:
            raise InputError(f"the {which} corpus has over {MOST_CHARACTERS:,} characters; align it in parts")
        documents.append(document)
    if not any(document.text.strip() for document in documents):
        raise InputError(f"{public_name(name) or f'the {which} corpus'}: no text")
    return [_joined(list(parts)) for _, parts in groupby(documents, lambda document: (document.id, document.date))]


def _given(items: Iterable[Document | Mapping[str, Any] | str], which: str) -> Iterable[Document]:
    for number, item in enumerate(items, 1):
        if isinstance(item, Document):
            yield item
        elif isinstance(item, str):
            yield Document(str(number), item)
        else:
            record = {"id": number, **item} if isinstance(item, Mapping) else item
            document = record_document(record, f"the {which} corpus", number)
            if isinstance(document, SkippedError):
                raise document
            yield document


def _joined(parts: list[Document]) -> Document:
    """A long text file is read in parts with one id."""
    if len(parts) == 1:
        return parts[0]
    return replace(parts[0], text="\n".join(part.text.removesuffix("\n") for part in parts))


def is_xml(name: str) -> bool:
    return ".xml" in name.lower()[-8:]


def _from_xml(names: tuple[str, str], language: str | None, *, alone: bool) -> Inputs:
    if not names[0] or (alone and not is_xml(names[0]) and names[0] != STANDARD_INPUT):
        raise InputError("give two corpora, or one .xml file in ScriptTranscriber's format")
    if not alone and not all(map(is_xml, names)):
        raise InputError("an .xml file lists terms, not documents: give it alone, or with another .xml file")
    docs = read_doclist(names[0])
    if not alone and names[0] != names[1]:
        others = read_doclist(names[1])
        if len(docs) != len(others):
            raise InputError(f"the XML files need as many docs each, and have {len(docs)} and {len(others)}")
        docs = [doc | other for doc, other in zip(docs, others, strict=True)]
    ids = _two_languages(docs, language, public_name(names[0]))
    pronunciations: dict[str, list[Phones]] = defaultdict(list)
    sides: tuple[list[Passage], list[Passage]] = ([], [])
    for number, doc in enumerate(docs, 1):
        if all(doc.get(lang) for lang in ids):
            for side, lang in zip(sides, ids, strict=True):
                text = "\n".join(token.term for token in doc[lang])
                side.append(Passage(number, Document(f"doc {number}", text), [token.count for token in doc[lang]]))
                for token in doc[lang]:
                    pronunciations[token.term].extend(from_worldbet(pron.split()) for pron in token.prons)
    if not sides[0]:
        raise InputError(f"{public_name(names[0])}: no doc has tokens in both {ids[0]} and {ids[1]}")
    named = ids[1] if ids[1].partition("-")[0].isalpha() and len(ids[1].partition("-")[0]) in (2, 3) else None
    return Inputs(Groups(*sides), language or named, True, pronunciations)


def _two_languages(docs: Sequence[Doc], language: str | None, name: str) -> tuple[str, str]:
    terms: dict[str, list[str]] = defaultdict(list)
    for doc in docs:
        for lang, tokens in doc.items():
            terms[lang].extend(token.term for token in tokens)
    scripts = {lang: script_of("".join(listed)) for lang, listed in terms.items() if listed}
    ids = sorted(scripts, key=lambda lang: (scripts[lang] != LATIN, lang not in ("en", "eng")))
    if len(ids) < 2:
        raise InputError(f"{name}: has tokens in {', '.join(ids) or 'no language'}, and two languages are needed")
    wanted = [lang for lang in ids if language and language_of("", lang) == language_of("", language)]
    if len(ids) > 2 and not wanted:
        raise InputError(f"{name}: has {', '.join(ids)}; choose the native side with --lang")
    native = wanted[0] if wanted else ids[1]
    return next(lang for lang in ids if lang != native), native
