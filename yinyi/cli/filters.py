"""Options that filter entries."""

from collections.abc import Sequence
from typing import Any

import click

from yinyi.lexicons.entry import STATUSES, TRUSTED


class Several(click.Option):
    """An option that takes several values, repeated or with commas. With `choices`, `all` stands for all of them."""

    def __init__(self, *declarations: Any, choices: Sequence[str] = (), **settings: Any) -> None:
        if choices:
            settings["metavar"] = f"[{'|'.join([*choices, 'all'])}]"
        super().__init__(*declarations, **{**settings, "multiple": True, "callback": self._split})
        self.choices = choices

    def _split(self, context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> tuple[str, ...]:
        values = [value.strip() for each in given for value in each.split(",") if value.strip()]
        if not self.choices:
            return tuple(values)
        chosen = click.Choice([*self.choices, "all"], case_sensitive=False)
        values = [chosen.convert(value, parameter, context) for value in values]
        return tuple(self.choices if "all" in values else values)


status_option = click.option("--status", "statuses", cls=Several, choices=STATUSES, default=TRUSTED)
