"""The JSON interface for programs, which the Text view uses too. docs/api.md describes it."""

from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from yinyi.db.identity import storable
from yinyi.lexicons.entry import public_id
from yinyi.lexicons.lexicon import Lexicon
from yinyi.lexicons.query.lookup import Found, lookup
from yinyi.review.database import Database

MOST_NAMES = 1000
LONGEST_NAME = 200

TypedName = Annotated[str, Meta(max_length=LONGEST_NAME)]
Code = Annotated[str, Meta(max_length=20)]


class Question(Struct, kw_only=True, forbid_unknown_fields=True):
    """A request in which a misspelt field is an error, since its answer would be wrong without a sign of it."""

    region: Code | None = None


class Lookup(Question):
    term: TypedName
    language: Code | None = None


class Transliterate(Question):
    names: Annotated[list[TypedName], Meta(max_length=MOST_NAMES)]
    to: Code = "zh"
    top: int = 5


@dataclass(frozen=True, slots=True)
class Interface:
    """Every public method is served at /api/<its name>, and gives a list of records."""

    database: Database

    def lookup(self, request: Lookup) -> list[dict[str, Any]]:
        found = lookup(storable(request.term), region=request.region, db=self._lexicon(), language=request.language)
        return list(map(_spelling, found))

    def transliterate(self, request: Transliterate) -> list[dict[str, Any]]:
        from yinyi.lexicons.query.transliteration import transliterate

        names = list(map(storable, request.names))
        found = transliterate(names, request.to, region=request.region, top=request.top, db=self._lexicon())
        return [each._asdict() for each in found]

    def _lexicon(self) -> Lexicon:
        return Lexicon(self.database.engine)


def _spelling(found: Found) -> dict[str, Any]:
    record, entry = found._asdict(), found.entry
    del record["entry"]
    own = (public_id(entry.id), entry.count, entry.usage, entry.note) if entry else (None, 0, None, None)
    return record | dict(zip(("id", "count", "usage", "note"), own, strict=True))
