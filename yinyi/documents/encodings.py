"""Bytes to text, for files that are not web pages.

chardet guesses the encoding. Unlike Firefox's detector, uchardet and charset-normalizer, it ranks its guesses, and is
not sure of a wrong one where UTF-8 has a cut character.
"""

import codecs
import html
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain

from frostwork.encoding import codec_name

from yinyi.documents.document import SkippedError
from yinyi.errors import InputError

_OF_ANY_LANGUAGE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
_BY_LANGUAGE = {
    "zh": ("gb18030", "big5hkscs"),
    "ko": ("cp949",),
    "ja": ("cp932", "euc_jis_2004", "iso2022_jp_2"),
    "ru": ("cp1251", "koi8-u", "cp866"),
    "ar": ("cp1256",),
    "el": ("cp1253",),
    "he": ("cp1255",),
    "th": ("cp874",),
}
_NATIVE = tuple(chain(_OF_ANY_LANGUAGE, *_BY_LANGUAGE.values()))
UNKNOWN_ENCODING = "in an encoding that cannot be told"
NOT_TEXT = "not text"
ENCODING_ADVICE = "name the encoding with --encoding"

_LEAST_CONFIDENCE = 0.01
_LEAD = 1.5
"""How many times surer the best guess must be than the next."""
_MOST_NOTICES = 10
_HEAD_BYTES = 2048
_BINARY_STARTS = (b"%PDF-", b"%!PS", b"PK\3\4", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"\x7fELF")
_NOT_CONTROLS = b"\0\t\n\f\r\x1b" + bytes(range(32, 256))
_ENDLESS_ENTITY = re.compile(r"&#\d{100,};?")
_given: ContextVar[str | None] = ContextVar("encoding", default=None)
_candidates: ContextVar[tuple[str, ...]] = ContextVar("candidates", default=(*_NATIVE, "cp1252"))
_noticed: set[str] = set()
log = logging.getLogger(__name__)


@contextmanager
def files_in(encoding: str | None) -> Iterator[None]:
    """Within the block, files that have no byte order mark are read in this encoding. Big5 and GB mean supersets."""
    try:
        codec = encoding and codecs.lookup(codec_name(encoding) or encoding).name
        b"a".decode(codec or "utf-8", "replace")
    except (LookupError, UnicodeError):
        raise InputError(f"no encoding is called {encoding!r}: try utf-8, big5, gb18030, cp949 or shift_jis") from None
    token = _given.set("gb18030" if codec == "gbk" else codec)
    try:
        yield
    finally:
        _given.reset(token)


@contextmanager
def glossaries_in(language: str | None) -> Iterator[None]:
    """Within the block, the guess is among this language's encodings, or else all. A misread row would be verified."""
    own = _BY_LANGUAGE.get(language or "")
    token = _candidates.set((*_OF_ANY_LANGUAGE, *own) if own else _NATIVE)
    try:
        yield
    finally:
        _candidates.reset(token)


def given_encoding() -> str | None:
    return _given.get()


def refuse_binary(data: bytes, name: str) -> None:
    """Raises `SkippedError` for what is no text, judging by the start. A few stray bytes or NULs leave a file text."""
    head = data[:_HEAD_BYTES]
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise SkippedError(name, NOT_TEXT, "an old or encrypted Office file: save it as DOCX or XLSX")
    if 0 in head and head.count(0) > 4 + len(head) // 5:
        raise SkippedError(name, NOT_TEXT, "if it is UTF-16 with no byte order mark, give --encoding utf-16-le")
    if head.startswith(_BINARY_STARTS) or len(head.translate(None, _NOT_CONTROLS)) > 4 + len(head) // 50:
        raise SkippedError(name, NOT_TEXT)


def decoded(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a file, with one kind of line end. Raises `SkippedError` if most of it cannot be read."""
    text = data.decode(encoding or guessed_encoding(data, name), "replace").removeprefix("\ufeff")
    if is_garbled(text, guessed=not encoding):
        raise SkippedError(name, "not in the encoding given" if encoding else UNKNOWN_ENCODING, ENCODING_ADVICE)
    return clean_text(text)


def guessed_encoding(data: bytes, name: str) -> str:
    """The codec for some bytes: UTF-8, unless chardet is sure of another, which is then announced."""
    import chardet

    best, *others = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_candidates.get(),
        compat_names=False,
        no_match_encoding=None,
    )
    is_sure = best["confidence"] >= max(_LEAST_CONFIDENCE, _LEAD * others[0]["confidence"] if others else 0)
    encoding = best["encoding"] if is_sure and best["encoding"] else "utf-8"
    if is_legacy(encoding) and name not in _noticed and len(_noticed) <= _MOST_NOTICES:
        _noticed.add(name)
        more = " No more such files will be named." * (len(_noticed) > _MOST_NOTICES)
        log.info("%s is not UTF-8, and is read as %s. If that is wrong, %s.%s", name, encoding, ENCODING_ADVICE, more)
    return encoding


def is_legacy(encoding: str) -> bool:
    return not encoding.startswith(("utf", "ascii"))


def is_garbled(text: str, *, guessed: bool = False) -> bool:
    """Whether more than a few stray bytes failed to decode. After a guess, much of what is not ASCII is too many."""
    if "\ufffd" not in text:
        return False
    allowed = (len(text) - len(text.encode("ascii", "ignore"))) // 4 if guessed else 8 + len(text) // 5
    return text.count("\ufffd") > allowed


def unescaped(text: str) -> str:
    """Text with its HTML entities decoded. Python refuses a number of thousands of digits, so that is dropped."""
    return html.unescape(_ENDLESS_ENTITY.sub("", text)) if "&" in text else text


def clean_text(text: str) -> str:
    """Text with one kind of line end, and without NULs, which PostgreSQL cannot store."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "") if "\0" in text else text
