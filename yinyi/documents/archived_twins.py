"""The twins inside one zip, tar or WARC file. Its names are read first, and its texts only if some names are twins."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.editions import LARGEST_TWIN, edition_of, twin_addresses, twin_files
from yinyi.documents.encodings import decoded, given_encoding
from yinyi.documents.readers.formats import SUBTITLES, WARC
from yinyi.documents.readers.subtitles import Cue, read_cues
from yinyi.documents.streams.opening import StoredBytes, open_stored
from yinyi.documents.streams.parts import Part, parts_and_faults, stream_parts
from yinyi.documents.urls import without_secrets

LARGEST_ARCHIVE = 1 << 30
"""An archive of more stored bytes than this is not searched for twins."""
_MOST_PARTS = LARGEST_TWIN >> 20
_MOST_HOSTS = 20
"""A web archive with more is a broad crawl, which seldom has a page beside its twin."""
_FIRST_PAGES = 500
"""A crawl of a site with editions meets one among these. Any other is not read a second time."""
_ARCHIVE = re.compile(r"\.(?:zip|tgz|(?:tar|warc)(?:\.\w+)?)$", re.IGNORECASE)
_TARGET = re.compile(rb"\nWARC-Target-URI: *<?(https?://([^/\s>]+)[^\s>]*)")


class Twin(NamedTuple):
    document: Document
    cues: Sequence[Cue] = ()
    """Its cues, if it is a file of subtitles."""


def is_archive(path: str) -> bool:
    """Whether a file may hold twins, and can be read again."""
    return bool(_ARCHIVE.search(path)) and Path(path).is_file() and Path(path).stat().st_size <= LARGEST_ARCHIVE


def archived_twins(path: str) -> Iterator[tuple[Twin, Twin]]:
    """Each two texts that may translate each other."""
    partners = defaultdict(list)
    for pair in _named_twins(path):
        for name in pair:
            partners[name].append(pair)
    # A text is held only until all its twins have come.
    held: dict[str, Twin] = {}
    for twin in _texts(path, set(partners)) if partners else ():
        held[twin.document.id] = twin
        for pair in [pair for pair in partners[twin.document.id] if held.keys() >= set(pair)]:
            yield held[pair[0]], held[pair[1]]
            for name in pair:
                partners[name].remove(pair)
                if not partners[name]:
                    del held[name]


def _parts(path: str) -> Iterator[Part]:
    """An archive's readable parts. The others are reported when the archive is read for its glosses."""
    with suppress(SkippedError), open_stored(path) as stream:
        parts = parts_and_faults(stream_parts(StoredBytes(stream, path), Reading(path, encoding=given_encoding())))
        yield from (part for part in parts if isinstance(part, Part))


def _named_twins(path: str) -> list[tuple[str, str]]:
    files, urls, hosts = set[str](), set[str](), set[bytes]()
    has_editions = False
    for part in _parts(path):
        if part.format is not WARC:
            files.add(part.reading.source)
            continue
        for url, host in _TARGET.findall(part.data):
            urls.add(without_secrets(url.decode(errors="replace")))
            hosts.add(host)
        has_editions = has_editions or any(map(edition_of, urls))
        if len(hosts) > _MOST_HOSTS or (len(urls) > _FIRST_PAGES and not has_editions):
            return []
    return [*twin_files(sorted(files), sorted(files)), *twin_addresses(sorted(urls))]


def _texts(path: str, names: set[str]) -> Iterator[Twin]:
    """The first text of each of these names. A long file comes in several parts, one after the other."""
    for name, parts in groupby(_parts(path), lambda part: "" if part.format is WARC else part.reading.source):
        if not name:
            for page in (each for part in parts for each in part.documents() if isinstance(each, Document)):
                if page.id in names:
                    names.remove(page.id)
                    yield Twin(page)
        elif name in names:
            names.remove(name)
            if found := _file_text(list(islice(parts, _MOST_PARTS))):
                yield found


def _file_text(parts: list[Part]) -> Twin | None:
    documents = [each for part in parts for each in part.documents() if isinstance(each, Document)]
    if not documents:
        return None
    format, data, reading = parts[0]
    name = reading.source
    cues = read_cues(decoded(data, name, reading.encoding), name) if format is SUBTITLES else ()
    text = "\n".join(each.text for each in documents)
    return Twin(Document(name, text), [cue for cue in cues if isinstance(cue, Cue)])
