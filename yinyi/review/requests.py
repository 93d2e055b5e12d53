"""What the JSON of a request may hold. msgspec checks it, and names the field that is wrong."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from yinyi.db.identity import storable
from yinyi.errors import InputError
from yinyi.lexicons.entry import parse_public_id


class EntryId(int):
    """An entry's id, which is sent as exports write it."""


Name = Annotated[str, Meta(pattern=r"\S", max_length=100)]
Words = Annotated[str, Meta(max_length=1000)]
Language = Annotated[str, Meta(pattern="^[a-z]{2,3}$")]
Whole = Annotated[int, Meta(ge=0, le=2**63 - 1)]
EntryIds = Annotated[tuple[EntryId, ...], Meta(max_length=5000)]


class Request(Struct, kw_only=True):
    """A request whose texts are trimmed, and fit to be stored."""

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), str):
                setattr(self, name, storable(value).strip())


def read_request(body: bytes, kind: Any) -> Any:
    """Numbers may come as text, as forms give them."""
    try:
        return msgspec.json.decode(body, type=kind, strict=False, dec_hook=_entry_id)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"the request is not JSON: {error}") from None


def _entry_id(_: type, text: object) -> EntryId:
    if (id := parse_public_id(str(text))) is None:
        raise ValueError("Expected the id of an entry")
    return EntryId(id)
