"""What a wrong call probably meant. Each function returns a sentence to follow the error, or nothing."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

import click

_EXTRA_ARGUMENTS = re.compile(r"Got unexpected extra arguments? \((.*)\)")
_FOR_EXTRA_ARGUMENTS = {
    "export": "To write a file, give -o FILE.",
    "explain": "Put a name of several words in quotes.",
    "score": "It reads one table. For a single pair, use `yinyi explain LATIN NATIVE`.",
}
_TEXT_READERS = ("extract", "names", "check", "read")
_FILE_NAME = re.compile(r"[/\\]|\.\w{1,8}$|^[\w.-]+$", re.ASCII)


def for_unknown_command(typed: str, commands: Sequence[str]) -> str:
    return "".join(f" Did you mean {near!r}?" for near in get_close_matches(typed, commands, 1, 0.7))


def for_extra_arguments(error: click.UsageError, command: str | None) -> str:
    if not (error.ctx and (extra := _EXTRA_ARGUMENTS.match(error.message))):
        return ""
    takes_database = any(parameter.name == "db" for parameter in error.ctx.command.params)
    if takes_database and extra[1].lower().endswith((".toml", ".db", ".sqlite")):
        return f". Write it as --db {extra[1]}"
    return f". {_FOR_EXTRA_ARGUMENTS[command]}" if command in _FOR_EXTRA_ARGUMENTS else ""


def for_missing_file(error: Exception, command: str | None) -> str:
    """Advice for a sentence that was typed where the name of a file belongs."""
    cause = error.__cause__
    if command in _TEXT_READERS and isinstance(cause, FileNotFoundError) and not _FILE_NAME.search(str(cause.filename)):
        return f". If that is the text itself, pipe it in: echo TEXT | yinyi {command}"
    return ""
