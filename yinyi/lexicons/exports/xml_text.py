"""Text that XML can hold."""

import re
from html import escape

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """XML 1.0 has no way to write most control characters, even escaped."""
    return _FORBIDDEN.sub(" ", text)


def element(tag: str, text: str, type: str | None = None) -> str:
    attribute = f' type="{type}"' if type else ""
    return f"<{tag}{attribute}>{escape(xml_safe(text), quote=False)}</{tag}>"


def language_attribute(code: str) -> str:
    return f'xml:lang="{escape(code)}"'
