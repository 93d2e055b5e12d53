"""The JSON interface for programs, which the Text view uses too. docs/api.md describes it."""

from dataclasses import asdict, dataclass, replace
from io import BytesIO
from pathlib import PurePath
from typing import Annotated, Any

from flask import Response
from msgspec import Meta, Struct

from yinyi.db.identity import storable
from yinyi.documents.document import SkippedError
from yinyi.errors import InputError
from yinyi.lexicons.entry import public_id
from yinyi.lexicons.lexicon import Lexicon
from yinyi.lexicons.query.lookup import Found, lookup
from yinyi.lexicons.style.checking import Flag, check, corrected
from yinyi.lexicons.style.flags import NOT_PREFERRED
from yinyi.lexicons.style.glossary import PROMPT, write_glossary
from yinyi.lexicons.style.naming import StoryName, names
from yinyi.review.database import Database
from yinyi.review.downloads import ExportChoice, export_choices

MOST_NAMES = 1000
LONGEST_NAME = 200
LONGEST_TEXT = 1_000_000
LARGEST_FILE = 10_000_000

TypedName = Annotated[str, Meta(max_length=LONGEST_NAME)]
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
FileName = Annotated[str, Meta(max_length=1000)]
Code = Annotated[str, Meta(max_length=20)]


class Question(Struct, kw_only=True, forbid_unknown_fields=True):
    """A request in which a misspelt field is an error, since its answer would be wrong without a sign of it."""

    region: Code | None = None


class LookupQuestion(Question):
    term: TypedName
    language: Code | None = None


class SpellingQuestion(Question):
    names: Annotated[list[TypedName], Meta(max_length=MOST_NAMES)]
    to: Code = "zh"
    top: int = 5


class StoryQuestion(Question):
    text: Text
    markup: FileName = ""


class DraftQuestion(StoryQuestion):
    source: Text | None = None


class GlossaryQuestion(StoryQuestion):
    format: Code = PROMPT


class Upload(Struct):
    name: FileName
    content: Annotated[bytes, Meta(max_length=LARGEST_FILE)]


def glossary_choices() -> list[ExportChoice]:
    return [ExportChoice(PROMPT, ".txt", "A list for a language model's prompt"), *export_choices()]


@dataclass(frozen=True, slots=True)
class Interface:
    """Every public method is served at /api/<its name>."""

    database: Database

    def lookup(self, request: LookupQuestion) -> list[dict[str, Any]]:
        found = lookup(storable(request.term), region=request.region, db=self._lexicon(), language=request.language)
        return list(map(_spelling, found))

    def transliterate(self, request: SpellingQuestion) -> list[dict[str, Any]]:
        from yinyi.lexicons.query.transliteration import transliterate

        given = list(map(storable, request.names))
        found = transliterate(given, request.to, region=request.region, top=request.top, db=self._lexicon())
        return [each._asdict() for each in found]

    def names(self, request: StoryQuestion) -> list[dict[str, Any]]:
        return [
            asdict(name) | {"alternatives": [each._asdict() for each in name.alternatives]}
            for name in self._names(request)
        ]

    def check(self, request: DraftQuestion) -> list[dict[str, Any]]:
        text, source = storable(request.text), request.source and storable(request.source)
        flags = check(text, region=request.region, db=self._lexicon(), source=source, markup=request.markup)
        return [
            asdict(each) | {"fixable": each.is_fixable, "replacement": _replacement(request.text, each)}
            for each in flags
        ]

    def glossary(self, request: GlossaryQuestion) -> Response:
        write_glossary(self._names(request), file := BytesIO(), request.format, request.region)
        return Response(file.getvalue(), mimetype="application/octet-stream")

    def open_file(self, request: Upload) -> dict[str, str]:
        """A file's text, with the name under which to save it: markup is kept, but a DOCX or a PDF is now plain."""
        from yinyi.documents.readers.plain_text import text_of

        try:
            text = text_of(request.content, request.name)
        except SkippedError as error:
            raise InputError(str(error)) from None
        if len(text) > LONGEST_TEXT:
            raise InputError(f"{request.name}: has over {LONGEST_TEXT:,} characters; use yinyi names or yinyi check")
        path = PurePath(request.name)
        is_packed = request.content.startswith((b"PK", b"%PDF")) or path.suffix in (".gz", ".bz2", ".xz", ".zst")
        return {"text": text, "name": path.stem.removesuffix(".txt") + ".txt" if is_packed else path.name}

    def _names(self, request: StoryQuestion) -> list[StoryName]:
        return names(storable(request.text), region=request.region, db=self._lexicon(), markup=request.markup)

    def _lexicon(self) -> Lexicon:
        return Lexicon(self.database.engine)


def _replacement(text: str, flag: Flag) -> str | None:
    """What would stand from a flag's start to its end, with any line break or tag that is inside the name."""
    if not (flag.found and flag.preferred):
        return None
    alone = replace(flag, start=0, end=flag.end - flag.start, reason=NOT_PREFERRED)
    return corrected(text[flag.start : flag.end], [alone])


def _spelling(found: Found) -> dict[str, Any]:
    record = found._asdict()
    if entry := record.pop("entry"):
        return record | {"id": public_id(entry.id), "count": entry.count, "usage": entry.usage, "note": entry.note}
    return record | {"id": None, "count": 0, "usage": None, "note": None}
