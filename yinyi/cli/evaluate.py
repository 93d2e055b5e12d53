"""`yinyi evaluate KIND`."""

from yinyi.cli.main import COMMANDS, LazyGroup

KINDS = {
    "miner": "The model behind extract, score and mine.",
    "speller": "The model behind transliterate.",
    "aligner": "The model behind align.",
    "paper": "Kuo and Yang's experiment, beside the full system.",
}
command = LazyGroup({"Kinds": KINDS}, prefix="evaluate_", name="evaluate", help=COMMANDS["Models"]["evaluate"])
