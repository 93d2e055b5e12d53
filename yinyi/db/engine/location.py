"""Naming a database without giving its password away."""

import re

_USER_PASSWORD = re.compile(r"(:/+[^:/\s]*:).*@", re.DOTALL)
_PARAMETER_PASSWORD = re.compile(r"(\b(?:ssl)?password\s*=\s*)(?:'[^']*'|[^&\s]*)", re.IGNORECASE)


def without_password(db: str) -> str:
    """A database's address with its password hidden. It is not parsed, since a mistyped one ends up in a message."""
    return _USER_PASSWORD.sub(r"\1***@", _PARAMETER_PASSWORD.sub(r"\1***", db))
