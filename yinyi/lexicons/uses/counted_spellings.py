"""The spellings whose uses are counted: the lexicon's own, and the established ones of the names that it has."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from sqlalchemy import Connection, case, func, select

from yinyi.db.engine.bulk import among
from yinyi.db.schema import entries
from yinyi.established.name import SHORT, Form, Name
from yinyi.established.table import established_names
from yinyi.lexicons.entry import DOUBTFUL, MINED, REJECTED, TRUSTED, VERIFIED
from yinyi.lexicons.query.selection import TERM
from yinyi.text.characters import NAME_DOT, NAME_DOTS
from yinyi.text.folding import latin_form, native_form

IS_COUNTED = (entries.c.status == VERIFIED) | (
    entries.c.status.in_((MINED, DOUBTFUL)) & ~entries.c.types.startswith(TERM)
)
"""The entries whose spellings are looked for. An ordinary word never stands as a name."""
TITLE = "《"
"""Leads the Latin side of a short translated title, which counts only between title marks or beside that side."""
_SHORT_TITLE = 5
_DOT = re.compile(f"[{re.escape(NAME_DOTS)}]")
_LEAST_SHARE = 0.05


class Unglossed(NamedTuple):
    """An established spelling of a name that the lexicon has under other spellings."""

    latin: str
    native: str


@dataclass(frozen=True, slots=True)
class Spellings:
    """Parallel lines, in one order whatever the order in which they were mined. A million are cheap to send so."""

    natives: str
    latins: str

    def packed(self) -> bytes:
        return f"{self.natives}\0{self.latins}".encode()

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        return cls(*data.decode().split("\0"))

    @classmethod
    def of(cls, connection: Connection, unglossed: list[Unglossed]) -> Self:
        is_title = (
            entries.c.types.startswith("work") & ~entries.c.by_sound & (func.length(entries.c.native) <= _SHORT_TITLE)
        )
        query = select(entries.c.native, case((is_title, TITLE + entries.c.latin), else_=entries.c.latin))
        rows = connection.execute(query.where(IS_COUNTED).order_by(entries.c.id)).all()
        natives = [row[0] for row in rows] + [each.native for each in unglossed]
        latins = [row[1] for row in rows] + [each.latin for each in unglossed]
        return cls("\n".join(natives), "\n".join(latins))


def undotted(native: str) -> str:
    """A spelling as its uses are stored: 唐納·川普 and 唐納川普 are one."""
    return _DOT.sub("", native)


def unglossed_spellings(connection: Connection) -> list[Unglossed]:
    table, own = established_names(), defaultdict(set)
    is_known = among(connection, entries.c.latin_form, table.famous_latins) & (entries.c.language == "zh")
    is_known &= IS_COUNTED | (entries.c.status == REJECTED)
    query = select(*entries.c["latin_form", "latin", "native_form", "status", "count"]).where(is_known)
    latins: dict[str, str] = {}
    for key, latin, native, status, count in connection.execute(query.order_by(entries.c["count"], entries.c.id)):
        if status in TRUSTED:
            latins[key] = latin
        if count or status == VERIFIED:
            own[key].add(native)
    return sorted(
        {
            Unglossed(latin, native)
            for key, latin in latins.items()
            for form in _other_forms(table.by_latin(latin), own[key])
            for native in (form.simplified, form.traditional)
        }
    )


def _other_forms(names: list[Name], own: set[str]) -> Iterator[Form]:
    """Those of the bearer whom the lexicon means. 北京市 is no variant of 北京, and neither is 德里 of 新德里."""
    name = next((each for each in names if any(map(each.form_of, own))), None)
    for form in name.forms if name else ():
        is_whole = form.language == "zh" and form.role != SHORT and NAME_DOT not in form.simplified
        if is_whole and max(form.shares) >= _LEAST_SHARE and len(key := native_form(form.simplified)) > 1:
            yield from [form] * all(key not in each and each not in key for each in own)


def usually_means(pair: Unglossed) -> bool:
    """Whether the table takes a spelling for this name before any other: 珍娜 is Jenna sooner than Jenner."""
    first, _ = established_names().by_native(pair.native)[0]
    surnames = {latin_form(latin.split()[-1]) for latin in (first.latin, *first.aliases)}
    return latin_form(pair.latin.split()[-1]) in surnames
