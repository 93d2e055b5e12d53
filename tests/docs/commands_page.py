"""docs/commands.md, from the commands' own help. `python -m tests.docs.commands_page` writes it again."""

from pathlib import Path

import click

from yinyi.cli.main import yinyi

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
START = "<!-- The rest is written by `python -m tests.docs.commands_page`. -->\n"


def sections(command, context):
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            child = command.get_command(context, name)
            yield from sections(child, click.Context(child, context, name))
    else:
        yield f"\n## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"


def page():
    introduction = PAGE.read_text("utf-8").partition(START)[0]
    context = click.Context(yinyi, info_name="yinyi", terminal_width=110, show_default=True, help_option_names=[])
    return introduction + START + "".join(sections(yinyi, context))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
