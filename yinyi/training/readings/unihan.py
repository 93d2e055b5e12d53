"""The Unihan database, as Debian's `unicode-data` installs it. Set UNIHAN to use another folder of the same files."""

import bz2
import os
from collections import defaultdict
from functools import cache
from pathlib import Path

from yinyi.errors import InputError


@cache
def unihan(part: str) -> dict[str, dict[str, str]]:
    """Field, then character, to value, for one part of the database, such as `Readings`."""
    path = Path(os.environ.get("UNIHAN", "/usr/share/unicode")) / f"Unihan_{part}.txt.bz2"
    if not path.exists():
        raise InputError(f"{path}: not found; install the unicode-data package, or set UNIHAN to its folder")
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    with bz2.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("U+"):
                code, field, value = line.rstrip("\n").split("\t")
                fields[field][character_of(code)] = value
    return dict(fields)


def character_of(code: str) -> str:
    """The character of a reference such as `U+4E00<kMatthews`."""
    return chr(int(code[2:].partition("<")[0], 16))


@cache
def standard_characters() -> frozenset[str]:
    """The mainland's standard list, and the frequent half of Big5."""
    mappings = unihan("OtherMappings")
    return frozenset(mappings["kTGH"]) | {
        character for character, code in mappings["kBigFive"].items() if code < "C67F"
    }
