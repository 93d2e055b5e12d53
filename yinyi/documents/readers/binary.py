"""Files that no reader of text can use."""

from yinyi.documents.document import SkippedError

NOT_TEXT = "not text"

_HEAD_BYTES = 2048
_ARCHIVE = "unpack a zip or tar archive, and save an Office file as text or CSV"
_STARTS = (b"%PDF-", b"%!PS", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"\x7fELF")
_NOT_CONTROLS = b"\0\t\n\f\r\x1b" + bytes(range(32, 256))


def refuse_binary(data: bytes, name: str) -> None:
    """Raises `SkippedError`, judging by the start. A few stray bytes or NULs leave a file text."""
    head = data[:_HEAD_BYTES]
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return
    if head.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")) or head[257:263] in (b"ustar\0", b"ustar "):
        raise SkippedError(name, NOT_TEXT, _ARCHIVE)
    if head.count(0) > 4 + len(head) // 5:
        raise SkippedError(name, NOT_TEXT, "if it is UTF-16 with no byte order mark, give --encoding utf-16-le")
    if head.startswith(_STARTS) or len(head.translate(None, _NOT_CONTROLS)) > 4 + len(head) // 50:
        raise SkippedError(name, NOT_TEXT)
