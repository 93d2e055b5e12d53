"""The command-line form of the options that `Selection` and `Layout` declare."""

import datetime
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from yinyi.lexicons.query.options import ALL, Option, Options

Command = Callable[..., None]

_METAVARS = {int: "N", float: "X", datetime.date: "DATE"}


def declared_options(parameter: str, options: type[Options]) -> Callable[[Command], Command]:
    """Give a command an option for each field of a class, and hand it their values as one `parameter`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(**given: Any) -> None:
            chosen = options(**{name: given.pop(name) for name in options.declared()})
            command(**given, **{parameter: chosen})

        for name, option in reversed(options.declared().items()):
            _click_option(name, option)(gathering)
        return gathering

    return decorate


def _click_option(name: str, option: Option) -> Callable[[Command], Command]:
    flag = "--lang" if name == "language" else "--" + option.key.replace("_", "-")
    if option.type is bool:
        both_ways = f"{flag}/--no-{flag[2:]}" if option.default is None else flag
        return click.option(both_ways, name, is_flag=True, default=option.default, help=option.help)
    words = (*option.choices, ALL) if option.several else option.choices
    choices = f"[{'|'.join(words)}]" if option.choices else None
    return click.option(
        flag,
        name,
        type=str,
        multiple=option.several,
        default=option.default,
        metavar=option.metavar or choices or _METAVARS.get(option.type),
        callback=lambda _context, _parameter, written: option.read(written) if written else option.default,
        help=option.help,
    )
