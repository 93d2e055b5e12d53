"""`yinyi detect`."""

from collections.abc import Iterator, Sequence

import click

from yinyi.cli.options import typed_name
from yinyi.cli.output import format_option, print_records
from yinyi.documents.readers.plain_text import read_lines
from yinyi.phonology.romanisation.detection import detect

FIELDS = ("latin", "scheme", "syllables", "alternatives")


@click.command("detect")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@format_option
def command(names: Sequence[str], format: str) -> None:
    """Name the romanisation scheme of each Chinese NAME, and give its syllables in Hanyu Pinyin.

    The scheme is hanyu, wade-giles, tongyong, postal, mps2, yale, mixed or none. With no NAME, or with -, names are
    read from standard input, one a line.
    """
    rows = (
        (found.latin, found.scheme, " ".join(found.syllables), list(map(str, found.alternatives)))
        for found in map(detect, _names(names))
    )
    print_records(FIELDS, rows, format)


def _names(arguments: Sequence[str]) -> Iterator[str]:
    for argument in arguments or ["-"]:
        yield from filter(None, map(str.strip, read_lines("-"))) if argument == "-" else [typed_name(argument)]
