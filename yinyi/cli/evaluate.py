"""`yinyi evaluate KIND`."""

from yinyi.cli import train
from yinyi.cli.main import COMMANDS, LazyGroup

KINDS = {**train.KINDS, "paper": "Kuo and Yang's experiment, beside the full system."}
command = LazyGroup({"Kinds": KINDS}, prefix="evaluate_", name="evaluate", help=COMMANDS["Models"]["evaluate"])
