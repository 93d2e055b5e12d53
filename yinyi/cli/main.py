"""The `yinyi` command. A subcommand's module is imported only when it runs, so that `--help` is instant."""

import atexit
import gc
import logging
import os
import signal
import sys
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from threading import Timer, main_thread
from typing import Any

import click

from yinyi.cli import advice
from yinyi.errors import InputError, YinyiError

log = logging.getLogger("yinyi")
INTERRUPTED = 130
RESUMABLE = {"run", "crawl", "mine", "count", "forget", "import", "export"}
READ_FILES = (
    *("run", "mine", "count", "import", "names", "check", "extract", "score", "detect", "transliterate", "align"),
    *("read", "train", "evaluate"),
)
COMMANDS = {
    "Build a lexicon": {
        "run": "Crawl, mine, count and export in one go.",
        "crawl": "Collect pages and anchor texts.",
        "mine": "Mine files, and stored pages that are not yet mined.",
        "count": "Count how often each spelling is used, glossed or not.",
        "forget": "Take back the evidence of files, URLs or sites.",
        "status": "Show runs, counts, and why things were dropped.",
        "init": "Write a commented job file.",
        "schedule": "Run a job file on its schedule.",
        "migrate": "Bring a database up to this release.",
    },
    "Verify and use it": {
        "review": "Serve the verification page.",
        "import": "Load a glossary or a sheet of verdicts.",
        "export": "Write the lexicon.",
        "lookup": "Find the spellings of names, from either side.",
        "names": "List the names of a story, with their renderings.",
        "check": "Flag the doubtful names in a draft.",
    },
    "Without a database": {
        "extract": "Find the pairs in files.",
        "score": "Judge a table of pairs.",
        "explain": "Show why a pair scores as it does.",
        "detect": "Name the romanisation scheme of a Chinese name.",
        "transliterate": "Spell names, known or not.",
        "align": "List the names of a text and its translation, or of two news feeds.",
        "read": "Read mixed-script Korean aloud.",
    },
    "Models": {
        "train": "Fit a miner, speller or aligner to your data.",
        "evaluate": "Measure a miner, speller or aligner on your data.",
    },
}


def _read_files_in(context: click.Context, parameter: click.Parameter, encoding: str | None) -> None:
    if encoding:
        from yinyi.documents.encodings import files_in

        context.with_resource(files_in(encoding))


ENCODING = click.Option(
    ["--encoding"],
    callback=_read_files_in,
    expose_value=False,
    metavar="NAME",
    help="The encoding of the input files, where the guess is wrong: big5, gb18030, cp949...",
)


class LazyGroup(click.Group):
    """Runs `command` from the module that is named after the words typed: `train miner` is `train_miner.py`."""

    def __init__(self, sections: dict[str, dict[str, str]], prefix: str = "", **settings: Any) -> None:
        super().__init__(**settings)
        self.sections = sections
        self.prefix = prefix

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in self.sections.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = "import_" if cmd_name == "import" else self.prefix + cmd_name
        command: click.Command = import_module(f"yinyi.cli.{module}").command
        if module.startswith(READ_FILES) and not isinstance(command, click.Group) and ENCODING not in command.params:
            command.params.append(ENCODING)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        typed, commands = args[0], self.list_commands(ctx)
        if args == ["help"]:
            click.echo(ctx.get_help())
            ctx.exit()
        if typed == "help":
            args = [*args[1:], "--help"]
        elif typed not in commands and not typed.startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {typed!r}.{advice.for_unknown_command(typed, commands)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if remedy := advice.for_extra_arguments(error, ctx.invoked_subcommand):
                raise click.UsageError(error.message + remedy, error.ctx) from None
            raise
        except InputError as error:
            if remedy := advice.for_missing_file(error, ctx.invoked_subcommand):
                raise InputError(f"{error}{remedy}") from None
            raise
        except KeyboardInterrupt:
            comfort = " Nothing is lost: run the same command again to go on."
            log.error("\nStopped.%s", comfort if ctx.invoked_subcommand in RESUMABLE else "")
            sys.exit(INTERRUPTED)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in self.sections.items():
            with formatter.section(title):
                formatter.write_dl(list(section.items()))


yinyi = click.version_option(package_name="yinyi")(
    LazyGroup(
        COMMANDS,
        name="yinyi",
        help="Mine transliteration pairs (歐巴馬 = Obama) into bilingual lexicons.",
        context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
    )
)


def _prepare_streams() -> None:
    """Open any stream that a daemon left closed, and write UTF-8, since most code pages lack Chinese."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115 (it lasts as long as the process)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _repeat_lost_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised in a finaliser, even that of Ctrl-C. Send that again a moment later."""
    if unraisable.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(unraisable)
    elif sys.platform == "win32":
        Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    else:
        Timer(0.01, signal.pthread_kill, [main_thread().ident, signal.SIGINT]).start()


def main() -> None:
    _prepare_streams()
    sys.unraisablehook = _repeat_lost_interrupt
    # Work is shared out by --jobs. Threads inside NumPy would only compete with that, and slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing Numba makes some 300,000 lasting objects, which the collector would walk again and again, and at exit.
    gc.set_threshold(100_000, 20, 100)
    atexit.register(gc.freeze)
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        yinyi(prog_name="yinyi")
    except (YinyiError, OSError) as error:
        log.error("Error: %s", error)
        sys.exit(getattr(error, "exit_status", YinyiError.exit_status))
