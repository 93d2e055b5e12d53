"""Bytes to text, with the decoders and the detector of a web browser.

The evidence counts in this order: a byte order mark, being UTF-8, looking like Chinese, Japanese or Korean, a label.
Labels come last because Big5 pages that claim GB2312, Latin-1 or UTF-8 are common.
"""

import codecs
import re
from collections import Counter
from itertools import islice

from frostwork.encoding import autodetect_encoding, codec_name, decode

_WIDE_STARTS = re.compile(
    rb"(?P<utf_32>\xff\xfe\0\0|\0\0\xfe\xff)|(?P<utf_16>\xff\xfe|\xfe\xff)"
    rb"|(?P<utf_16_le>(?:[\t-~]\0){4})|(?P<utf_16_be>(?:\0[\t-~]){4})"
)
# Taking bytes in pairs keeps the characters of the East Asian encodings whole.
_SAMPLE = re.compile(rb"[\x80-\xff].?(?:[\x80-\xff].?|[\0-\x7f]){0,100}+", re.DOTALL)
_UTF8_START = re.compile(rb"[\x00-\x7f]{0,2000}+(?:[\xe1-\xef][\x80-\xbf]{2}){4}")
_SAMPLES = 15
_EAST_ASIAN = {"gbk", "big5hkscs", "cp932", "euc_jp", "cp949"}
_ASCII = bytes(range(128))
_FEW_BYTES = 12
_CHINESE_SITE = "http://example.hk/"

_BINARY_STARTS = (b"%PDF-", b"%!PS", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x7fELF")
_NOT_CONTROLS = b"\0\t\n\f\r\x1b" + bytes(range(32, 256))


def wide_encoding(data: bytes) -> str | None:
    """The codec of UTF-16 or UTF-32 text, in which a line does not end with the byte of a line feed."""
    match = _WIDE_STARTS.match(data)
    return match.lastgroup if match else None


def is_binary(data: bytes) -> bool:
    """Whether the start of a file is something other than text. A few stray bytes or NULs leave it text."""
    head = data[:2048]
    controls = len(head.translate(None, _NOT_CONTROLS))
    return head.startswith(_BINARY_STARTS) or (controls > 4 + len(head) // 50 and not wide_encoding(head))


def is_utf8(data: bytes) -> bool:
    """Four three-byte characters in a row, at the first byte past ASCII, settle it without a look at the rest."""
    if _UTF8_START.match(data):
        return True
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return not wide_encoding(data)


def decoded(data: bytes, label: str | None = None) -> str:
    """The text of `data`. Bytes that mean nothing become U+FFFD."""
    if not wide_encoding(data):
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            pass
    return decoded_as(data, encoding_of(data, label))


def decoded_as(data: bytes, encoding: str) -> str:
    # Browsers' Big5 and GBK hold the supersets that files really use; Python's codecs each miss some characters.
    return data.decode(encoding, "replace") if encoding.startswith("utf_") else decode(data, encoding)


def encoding_of(data: bytes, label: str | None = None) -> str:
    """The encoding of bytes that are not plain UTF-8, for `decoded_as`."""
    if wide := wide_encoding(data):
        return wide
    samples = [match[0] for match in islice(_SAMPLE.finditer(data), _SAMPLES)]
    evidence = b"".join(samples)
    if data.startswith(codecs.BOM_UTF8) or _is_damaged_utf8(evidence):
        return "utf_8_sig"
    label = None if label is None or label.startswith(("utf", "replacement")) else label.replace("gb18030", "gbk")
    if _non_ascii_bytes(evidence) < _FEW_BYTES:
        # A name or two fit several encodings, and the detector takes its prior from a domain.
        return label or _guess(evidence, _CHINESE_SITE)
    samples.sort(key=_non_ascii_bytes, reverse=True)
    if label in _EAST_ASIAN and _guess(samples[0]) == label:
        return label
    # One stray byte makes the detector rule out the right encoding, so samples vote, the dense ones loudest.
    votes: Counter[str] = Counter()
    for sample in samples:
        votes[_guess(sample)] += _non_ascii_bytes(sample) ** 2
    [(guess, _)] = votes.most_common(1)
    return guess if guess in _EAST_ASIAN else label or _guess(evidence)


def _non_ascii_bytes(data: bytes) -> int:
    return len(data.translate(None, _ASCII))


def _guess(sample: bytes, url: str | None = None) -> str:
    return codec_name(autodetect_encoding(sample, url=url)) or "cp1252"


def _is_damaged_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - damaged >= 2 * damaged
