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

_EVENT = re.compile(r"^ *Dialogue:(.*)", re.MULTILINE)
_FIELDS = re.compile(r"^ *Format:(.*\bStart\b.*\bEnd\b.*\bText) *$", re.MULTILINE)
_USUAL_FIELDS = "Layer,Start,End,Style,Name,MarginL,MarginR,MarginV,Effect,Text"
_TIMING = re.compile(r"^ *(?:(?:\d+[:：]){1,2}\d+[,.，]\d+ *(?:-+> *)?){2}", re.MULTILINE)
_TIME = re.compile(r"(?:(\d+)[:：])?(\d+)[:：](\d+)[,.，](\d+)")
_TOGETHER = 200
"""Milliseconds by which two languages' cues may start and end apart."""


class Cue(NamedTuple):
    start: int
    """In milliseconds."""
    end: int
    lines: tuple[str, ...]
    """What is shown, without style tags."""


def read_cues(text: str, source: str) -> Iterator[Cue | SkippedError]:
    """The cues in the order of the file. Each event of ASS is parsed alone, so that a bad one costs only itself."""
    from pysubs2 import SSAFile

    events = _events(text)
    text = _TIMING.sub(_whole_timing, text)
    format = "ass" if events else "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    for part in events or [text]:
        try:
            parsed = SSAFile.from_string(part, format, keep_html_tags=True)
        except ValueError as error:
            yield SkippedError(source, f"a cue {CUT_OFF}", str(error))
            continue
        for event in parsed:
            # In WebVTT a blank line ends a cue, but pysubs2 adds the notes and the name that come before the next.
            shown = event.text.partition(r"\N\N")[0] if format == "vtt" else event.text
            lines = tuple(filter(None, map(str.strip, without_subtitle_tags(Traced(shown)).text.split("\n"))))
            if lines and not (format == "ass" and event.is_drawing):
                yield Cue(event.start, event.end, lines)


def _events(text: str) -> list[str]:
    """The events of ASS or SSA with their usual fields. pysubs2 does not read a file's own list of them."""
    fields = (found[1] if (found := _FIELDS.search(text)) else _USUAL_FIELDS).replace(" ", "").split(",")
    events = (dict(zip(fields, each.split(",", len(fields) - 1), strict=False)) for each in _EVENT.findall(text))
    return [f"Dialogue: 0,{e.get('Start', '').strip()},{e.get('End', '')},,,0,0,0,,{e.get('Text', '')}" for e in events]


def _whole_timing(timing: re.Match[str]) -> str:
    """People leave out the hours, and type full-width marks."""
    return " --> ".join(f"{hours or 0}:{m}:{s}.{rest}" for hours, m, s, rest in _TIME.findall(timing[0])) + " "


def subtitle_documents(data: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    """What is on screen at one time is one line, with a tab between its languages."""
    found = list(read_cues(decoded(data, reading.source, reading.encoding), reading.source))
    yield from (each for each in found if isinstance(each, SkippedError))
    moments: list[tuple[Cue, dict[str, None]]] = []
    for cue in sorted((each for each in found if isinstance(each, Cue)), key=lambda cue: cue[:2]):
        if not moments or max(cue.start - moments[-1][0].start, abs(cue.end - moments[-1][0].end)) > _TOGETHER:
            moments.append((cue, {}))
        moments[-1][1].update(dict.fromkeys(cue.lines))
    rows = ("\t".join(" ".join(run) for _, run in groupby(lines, is_latin)) for _, lines in moments)
    yield mended_document(reading.source, "\n".join(rows), wrapped=False)
