"""Other forms of the same characters (Ａ, é, ㎞, ②, ½, &amp;, decomposed Hangul), made plain for later steps."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from anyascii import anyascii

from yinyi.korean.reading import PLAIN_FORM, Change, Reading

_UNUSUAL = re.compile(
    "[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?"
    "|&(?:amp|lt|gt|quot|apos|nbsp|middot|hellip|[lr][sd]quo|[mn]dash|#[0-9]{2,5}|#x[0-9A-Fa-f]{2,4});"
    "|[A-Za-z][\u0300-\u036f]+"
    "|(?<=[가-힣A-Za-z])[\u00ad\u200b\u2060]+"
    "|[⁻⁰¹²³⁴-⁹]+"
    "|[^ -~가-힣\u4e00-\u9fff\uf900-\ufaff]"
)
_LOOK_ALIKES = {
    "∼": "~",
    "〜": "~",
    "−": "-",
    "⁄": "/",
    "ㆍ": "·",
    "\u119e": "·",
    "‧": "·",
    "・": "·",
    "･": "·",
    "〇": "0",
    "µ": "μ",
}
_POWERS = {"2": "제곱", "3": "세제곱"}


def plain_forms(reading: Reading) -> Iterator[Change]:
    text = reading.text
    for match in _UNUSUAL.finditer(text):
        found, previous = match[0], text[match.start() - 1 : match.start()]
        plain = _plain(found)
        if plain == found:
            continue
        if previous.isdigit() and unicodedata.decomposition(found[0]).startswith("<super>") and found != "º":
            plain = f"의 {_POWERS.get(plain) or plain + '제곱'}"
        elif unicodedata.category(found[0]) in ("No", "Nl") and found[0] not in "〇²³" and not "₀" <= found <= "₉":
            # Keep 1½ and ①2 from running together into other numbers.
            plain = f" {plain}" if previous.isdigit() else plain
            plain = f"{plain} " if text[match.end() : match.end() + 1].isdigit() else plain
        yield Change(match.start(), match.end(), plain, PLAIN_FORM)


@lru_cache(4096)
def _plain(found: str) -> str:
    first = found[0]
    if first == "&" and len(found) > 1:
        character = html.unescape(found)
        return _plain(character) if character.isprintable() and character else " "
    category = unicodedata.category(first)
    if first in _LOOK_ALIKES:
        return _LOOK_ALIKES[first]
    if category == "Cf" and first in "\u00ad\u200b\u2060":
        return ""
    if category in ("Nd", "Nl", "No") and len(found) == 1:
        value = unicodedata.numeric(first)
        if value.is_integer():
            return str(int(value))
    folded = "".join(_LOOK_ALIKES.get(character, character) for character in unicodedata.normalize("NFKC", found))
    if any(unicodedata.name(character, "").startswith("LATIN") for character in folded) and category != "So":
        return re.sub("[^A-Za-z]", "", anyascii(folded))
    readable = "\uff01" <= first <= "\uff5e" or (first not in "㈜™º" and re.search("[0-9A-Za-z가-힣₩£¥Ω]", folded))
    return folded if readable else found
