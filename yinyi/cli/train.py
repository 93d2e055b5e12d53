"""`yinyi train KIND`."""

from yinyi.cli.main import COMMANDS, LazyGroup

KINDS = {
    "miner": "The model behind extract, score and mine.",
    "speller": "The model behind transliterate.",
    "aligner": "The model behind align.",
}
command = LazyGroup({"Kinds": KINDS}, prefix="train_", name="train", help=COMMANDS["Models"]["train"])
