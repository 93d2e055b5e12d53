"""Reading the sound of the miner and aligner models that were saved in version 1, as the arrays of a `SoundModel`."""

import numpy as np

from yinyi.alignment.model_file import Arrays, nested, section
from yinyi.alignment.unit_table import UnitTable
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE, LETTERS, usual_letter_odds
from yinyi.confusion_matrices.rescoring import SYLLABLE, usual_weights
from yinyi.text.scripts import HAN

_ALIGNER_SURPRISES = (
    "0 2.27 3.91 3.57 3.73 2.54 4.73 3.82 3.43 2.61 5.05 3.49 3.10 3.56 "
    "2.79 2.76 4.22 6.70 2.82 2.93 3.18 3.33 4.20 4.75 6.56 4.07 4.54"
)
"""What an aligner took for the chance of each letter, from a to z, where a `SoundModel` takes `LETTER_SURPRISE`."""
_LONGEST_RUN = 8


def from_miner_1(arrays: Arrays) -> Arrays:
    counts = {}
    for name in ("foreign", "cantonese", "text"):
        units = arrays[f"counts/{name}/units"].tobytes().decode().split()
        counts[f"counts/{name}/keys"] = np.array(units, "U1")
        counts[f"counts/{name}/runs"] = np.array([unit[1:] for unit in units], bytes)
    kept = {name: array for name, array in arrays.items() if not name.endswith("/units")}
    return {**kept, **counts, "language": np.array("zh"), "script": np.array(HAN)}


def from_aligner_1(arrays: Arrays) -> Arrays:
    """An aligner kept no counts, so its share and its spelling of each symbol stand in for them."""
    table = UnitTable.from_arrays(section("table/units", arrays))
    nodes, _, first_reading, openers, skips = table.tries
    change = LETTER_SURPRISE - np.array(_ALIGNER_SURPRISES.split(), np.float32)
    parents, letters = np.nonzero(nodes["followers"][:, None] >> np.arange(len(LETTERS)) & 1)
    children = nodes["first_child"][parents] + np.arange(len(parents)) - parents.searchsorted(parents)
    changes = np.zeros(len(nodes), np.float32)
    for _ in range(_LONGEST_RUN):
        changes[children] = changes[parents] + change[letters]
    nodes["odds"] += changes
    foreign: Arrays = {"first_reading": first_reading[:1], "openers": openers[:, :1], "skips": skips[:1] + change}

    spellings = {entry[0]: entry[1:] for entry in arrays["table/spellings"].tolist()}
    symbols = arrays["name_symbols"]
    counts = {
        "keys": symbols,
        "runs": np.array([spellings.get(symbol, "") for symbol in symbols.tolist()], bytes),
        "counts": np.ceil(arrays["name_shares"] * 1e6).astype(np.int32),
    }
    return {
        **arrays,
        **nested("foreign", {**table.to_arrays(), **foreign}),
        **nested("counts/foreign", counts),
        "syllables": np.zeros(len(table.target), SYLLABLE),
        "letter_odds": usual_letter_odds(),
        "weights": usual_weights() * 256,
    }
