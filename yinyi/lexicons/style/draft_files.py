"""Drafts in files: reading them with their sources, and writing corrected copies."""

import codecs
import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from yinyi.documents.atomic import replacing
from yinyi.documents.document import Reading, SkippedError
from yinyi.documents.encodings import decoded, given_encoding, guessed_encoding
from yinyi.documents.readers.formats import HTML, SUBTITLES, TEXT
from yinyi.documents.readers.markup import suffix_of
from yinyi.documents.skips import Skips
from yinyi.documents.streams.files import File, list_files
from yinyi.documents.streams.opening import StoredBytes, open_stored, public_name
from yinyi.documents.streams.parts import parts_and_faults, stream_parts
from yinyi.errors import InputError, YinyiError
from yinyi.lexicons.style.drafts import Draft, readable
from yinyi.lexicons.style.flags import Flag, corrected
from yinyi.text.tracing import Traced

FIXED = ".fixed"
"""What a corrected copy has before the ending of its name."""


class DraftFile(NamedTuple):
    name: str
    """The path, or the id of a record in a file of many."""
    draft: Draft
    is_text: bool
    """Whether lines and columns are those of the file itself, and not of the text that was taken out of it."""


class _Text(NamedTuple):
    name: str
    text: Traced
    is_text: bool


def read_drafts(sources: Sequence[str], original: str | None = None) -> list[DraftFile]:
    """Earlier corrected copies in a folder are passed over. Each draft gets the original that has its name or id."""
    texts = [each for each in _texts(sources) if each.name in sources or not Path(each.name).stem.endswith(FIXED)]
    originals = list(_texts([original])) if original else []
    by_name = {key: each.text for each in originals for key in (_stem(each.name), each.name)}
    drafts = []
    for name, text, is_text in texts:
        source = (
            originals[0].text if len(originals) == len(texts) == 1 else by_name.get(name) or by_name.get(_stem(name))
        )
        if original and not source:
            raise InputError(f"{name}: {public_name(original)} has no original of this name")
        try:
            drafts.append(DraftFile(name, Draft.of(text, source), is_text))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return drafts


def _stem(name: str) -> str:
    """What a file shares with its translation: story of story.en.txt."""
    return Path(name).name.partition(".")[0]


def _texts(sources: Sequence[str]) -> Iterator[_Text]:
    skips, count = Skips(), 0
    for file in list_files(sources):
        for name, found in groupby(_pieces(file, skips), lambda piece: piece[0]):
            _, texts, markups = zip(*found, strict=True)
            count += 1
            text = readable("".join(texts), markups[0]) if markups[0] else Traced("\n".join(texts))
            yield _Text(name, text, bool(markups[0]))
    skips.report(count)


def _pieces(file: File, skips: Skips) -> Iterator[tuple[str, str, str]]:
    """Names and texts. A text as it is written comes with a name that tells its markup."""
    name = public_name(file.source)
    with open_stored(file.source) as stream:
        for part in parts_and_faults(stream_parts(StoredBytes(stream, name), Reading(name, encoding=file.encoding))):
            try:
                if isinstance(part, SkippedError):
                    raise part
                if part.format in (TEXT, HTML, SUBTITLES):
                    text, own = decoded(part.data, part.reading.source, part.reading.encoding), part.reading.source
                    is_told = part.format is TEXT or suffix_of(own) in ("ass", "ssa", "vtt")
                    yield own, text, own if is_told else ".html" if part.format is HTML else ".srt"
                    continue
                for found in part.documents():
                    if isinstance(found, SkippedError):
                        skips.add(found)
                    else:
                        yield found.id, found.text, ""
            except SkippedError as error:
                skips.add(error)


def copy_path(file: DraftFile, files: Sequence[DraftFile], output: Path | None) -> Path | None:
    """Where the corrected copy of a draft goes, if it can have one. It never takes the place of a draft."""
    path = Path(file.name)
    if not file.is_text or not (output or path.is_file()) or path.suffix.lower() in (".gz", ".bz2", ".xz", ".zst"):
        if len(files) > 1:
            return None
        raise InputError(f"{file.name}: --fix takes a text or subtitle file, or standard input with -o")
    if output and (len(files) > 1 or output.is_dir()):
        folder = os.path.commonpath([Path(each.name).resolve().parent for each in files])
        output = output / path.resolve().relative_to(folder)
    copy = output or path.with_stem(path.stem + FIXED)
    if copy.exists() and any(Path(each.name).exists() and copy.samefile(each.name) for each in files):
        raise InputError(f"{copy}: not replaced, as it is one of the drafts")
    return copy


def write_copy(file: DraftFile, flags: Sequence[Flag], copy: Path) -> None:
    """With the draft's own line ends, and in its own encoding if that has the new characters, or else in UTF-8."""
    text, stored = (
        corrected(file.draft.text.written, flags),
        Path(file.name).read_bytes() if Path(file.name).is_file() else b"",
    )
    is_marked = stored.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = (not is_marked and given_encoding()) or (guessed_encoding(stored, file.name) if stored else "utf-8")
    if "\r\n" in stored[:100_000].decode(encoding, "replace"):
        text = text.replace("\n", "\r\n")
    try:
        data = text.encode(encoding)
    except UnicodeEncodeError:
        data = text.encode("utf-8-sig", "replace")
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as out:
            out.write(data)
    except OSError as error:
        raise YinyiError(f"{copy}: not written: {error.strerror or error}") from error
