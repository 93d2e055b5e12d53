"""Bytes to text, for files that are not web pages.

chardet guesses the encoding: unlike Firefox's detector, uchardet and charset-normalizer, it reads UTF-8 with a cut
character, and says how sure it is. A doubtful guess is refused.
"""

import codecs
import html
import logging
import re
from collections.abc import Iterator, Sequence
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
_IN_GLOSSARIES = tuple(chain(_OF_ANY_LANGUAGE, *_BY_LANGUAGE.values()))
"""Each has a script for the native side."""
_IN_PROSE = (*(name for name in _IN_GLOSSARIES if name not in ("koi8-u", "cp866", "cp1256")), "koi8-t", "cp1252")
"""UTF-8 with a cut character is read only if nothing else fits, and those three fit any bytes.

KOI8-T has gaps, and its Russian letters are those of KOI8-R.
"""
UNKNOWN_ENCODING = "in an encoding that cannot be told"
NOT_TEXT = "not text"
ENCODING_ADVICE = "name the encoding with --encoding"

_SURE, _SURE_FROM_BYTES = 0.14, 110
"""The confidence of a right guess at so many bytes outside ASCII. It falls with fewer, and with markup among them."""
_LEAD, _LEAD_IN_GLOSSARIES = 1.25, 2
"""How many times surer the best guess must be than its rival."""
_CJK_MARGIN, _MARGIN = 0.02, 0.005
"""And by how much more, in a glossary. Any few bytes are some Chinese characters."""
_COMPARED_BYTES = 1 << 20
_NOT_WESTERN = re.compile("[¡-ÿ]{3,}")
_MOST_NOTICES = 10
_HEAD_BYTES = 2048
_BINARY_STARTS = (b"%PDF-", b"%!PS", b"PK\3\4", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"\x7fELF")
_NOT_CONTROLS = b"\0\t\n\f\r\x1b" + bytes(range(32, 256))
_ENDLESS_ENTITY = re.compile(r"&#\d{100,};?")
_given: ContextVar[str | None] = ContextVar("encoding", default=None)
_candidates: ContextVar[tuple[str, ...]] = ContextVar("candidates", default=_IN_PROSE)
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
    token = _candidates.set((*_OF_ANY_LANGUAGE, *own) if own else _IN_GLOSSARIES)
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
    if is_garbled(text):
        raise SkippedError(name, "not in the encoding given" if encoding else UNKNOWN_ENCODING, ENCODING_ADVICE)
    return clean_text(text)


def guessed_encoding(data: bytes, name: str) -> str:
    """The codec for some bytes. A guess other than Unicode is announced, and a doubtful one is refused."""
    import chardet

    ranking = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_candidates.get(),
        no_match_encoding="utf-8",
        compat_names=False,
    )
    guesses = [(guess["encoding"], guess["confidence"]) for guess in ranking if guess["encoding"]]
    if guesses and guesses[0][0].startswith(("utf", "ascii")):
        return guesses[0][0]
    if not guesses or _is_doubtful(guesses, data):
        raise SkippedError(name, UNKNOWN_ENCODING, ENCODING_ADVICE)
    encoding = guesses[0][0]
    if name not in _noticed and len(_noticed) <= _MOST_NOTICES:
        _noticed.add(name)
        others = " No more such files will be named." * (len(_noticed) > _MOST_NOTICES)
        log.info("%s is not UTF-8, and is read as %s. If that is wrong, %s.%s", name, encoding, ENCODING_ADVICE, others)
    return encoding


def _is_doubtful(guesses: Sequence[tuple[str, float]], data: bytes) -> bool:
    """Whether the best guess is weak, or has a close rival that reads otherwise. A short glossary's must be surer."""
    (encoding, confidence), head = guesses[0], data[:_COMPARED_BYTES]
    text = head.decode(encoding, "replace")
    rival = next((own for other, own in guesses[1:] if head.decode(other, "replace") != text), 0)
    beyond_ascii = len(head.translate(None, bytes(range(128))))
    if (candidates := _candidates.get()) is not _IN_PROSE and beyond_ascii < _SURE_FROM_BYTES:
        margin = _CJK_MARGIN if "gb18030" in candidates else _MARGIN
        return beyond_ascii <= 2 or confidence < _LEAD_IN_GLOSSARIES * rival + margin
    # English outweighs the few Chinese glosses in it, which then come out as runs of accented letters and signs.
    if encoding == "cp1252" and 3 * sum(map(len, _NOT_WESTERN.findall(text))) > beyond_ascii:
        return True
    return confidence < max(_LEAD * rival, _SURE * beyond_ascii / max(len(head), _SURE_FROM_BYTES))


def is_garbled(text: str) -> bool:
    """Whether more than a few stray bytes failed to decode."""
    return "\ufffd" in text and text.count("\ufffd") > 8 + len(text) // 5


def unescaped(text: str) -> str:
    """Text with its HTML entities decoded. Python refuses a number of thousands of digits, so that is dropped."""
    return html.unescape(_ENDLESS_ENTITY.sub("", text)) if "&" in text else text


def clean_text(text: str) -> str:
    """Text with one kind of line end, and without NULs, which PostgreSQL cannot store."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "") if "\0" in text else text
