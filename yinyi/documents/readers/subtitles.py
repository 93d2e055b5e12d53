"""Subtitles in SRT, ASS and WebVTT, as timed cues and as a document with a line for each moment."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from yinyi.documents.document import CUT_OFF, Document, Reading, SkippedError, mended_document
from yinyi.documents.encodings import decoded
from yinyi.documents.readers.markup import without_subtitle_tags
from yinyi.text.characters import is_latin
from yinyi.text.tracing import Traced

SUBTITLES_START = re.compile(rb"\s*(?:\[Script Info\]|WEBVTT|\d*\s*\d\d?:\d\d:\d\d[,.]\d+ *-->)", re.IGNORECASE)

_EVENT = re.compile(r"^ *Dialogue:.*", re.MULTILINE)


class Cue(NamedTuple):
    start: int
    """In milliseconds."""
    end: int
    lines: tuple[str, ...]
    """What is shown, without style tags."""


def read_cues(text: str, source: str) -> Iterator[Cue | SkippedError]:
    """The cues in the order of the file. Each event of ASS is parsed alone, so that a bad one costs only itself."""
    from pysubs2 import SSAFile

    events = _EVENT.findall(text)
    format = "ass" if events else "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    for part in events or [text]:
        try:
            parsed = SSAFile.from_string(part.replace("Marked=", "", 1), format, keep_html_tags=True)
        except ValueError as error:
            yield SkippedError(source, f"a cue {CUT_OFF}", str(error))
            continue
        for event in parsed:
            # In WebVTT a blank line ends a cue, but pysubs2 adds the notes and the name that come before the next.
            shown = event.text.partition(r"\N\N")[0] if format == "vtt" else event.text
            lines = tuple(filter(None, map(str.strip, without_subtitle_tags(Traced(shown)).text.split("\n"))))
            if lines and not (format == "ass" and event.is_drawing):
                yield Cue(event.start, event.end, lines)


def subtitle_documents(data: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    """What is on screen at one time is one line, with a tab between its languages."""
    moments: dict[tuple[int, int], dict[str, None]] = {}
    for cue in read_cues(decoded(data, reading.source, reading.encoding), reading.source):
        if isinstance(cue, SkippedError):
            yield cue
        else:
            moments.setdefault((cue.start, cue.end), {}).update(dict.fromkeys(cue.lines))
    rows = ("\t".join(" ".join(run) for _, run in groupby(lines, is_latin)) for _, lines in sorted(moments.items()))
    yield mended_document(reading.source, "\n".join(rows), wrapped=False)
