"""Saving and loading a speller."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from yinyi.alignment.model_file import Arrays, load_model, nested, save_model, section
from yinyi.alignment.transducer import Transducer
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import Region, Speller
from yinyi.phonology.weighted_table import WeightedTable, table_arrays

MODELS = Path(__file__).parent / "models"
SHIPPED = MODELS / "speller.npz"
KIND, VERSION = "speller", 1


def save_speller(path: Path, speller: Speller) -> None:
    arrays = {
        "regions": np.array(list(speller.regions)),
        "networks": np.array(len(speller.networks)),
        "characters": np.array(list(speller.characters)),
        "character_shares": np.array(list(speller.characters.values())),
        "to_letters_weights": speller.to_letters_weights,
        **nested("from_end", speller.from_end.to_arrays()),
        **nested("to_letters", speller.to_letters.to_arrays()),
        **nested("to_letters_usage", table_arrays(speller.to_letters_usage)),
    }
    for name, region in speller.regions.items():
        arrays |= nested(f"region/{name}", _region_arrays(region))
    for index, network in enumerate(speller.networks):
        arrays |= nested(f"network/{index}", network.to_arrays())
    save_model(path, KIND, VERSION, arrays)


def load_speller(path: Path | None = None) -> Speller:
    """The speller in a file, or the shipped one. It is read again only once the file has changed."""
    return _load(path or SHIPPED, path.stat().st_mtime_ns if path and path.exists() else 0)


@lru_cache(maxsize=2)
def _load(path: Path, modified: int) -> Speller:
    arrays = load_model(path, KIND, VERSION)
    return Speller(
        regions={name: _region(section(f"region/{name}", arrays)) for name in arrays["regions"].tolist()},
        from_end=Transducer.from_arrays(section("from_end", arrays)),
        networks=[ScoringNetwork.from_arrays(section(f"network/{k}", arrays)) for k in range(int(arrays["networks"]))],
        characters=dict(zip(arrays["characters"].tolist(), arrays["character_shares"].tolist(), strict=True)),
        to_letters=Transducer.from_arrays(section("to_letters", arrays)),
        to_letters_weights=arrays["to_letters_weights"],
        to_letters_usage=WeightedTable(section("to_letters_usage", arrays)),
    )


def _region_arrays(region: Region) -> Arrays:
    return {
        "weights": region.weights,
        "is_traditional": np.array(region.is_traditional),
        "forms": np.array([(chr(code), form) for code, form in region.forms.items()], str),
        **nested("usage", table_arrays(region.usage)),
        **nested("transducer", region.transducer.to_arrays()),
    }


def _region(arrays: Arrays) -> Region:
    return Region(
        Transducer.from_arrays(section("transducer", arrays)),
        arrays["weights"],
        bool(arrays["is_traditional"]),
        {ord(character): form for character, form in arrays["forms"].tolist()},
        WeightedTable(section("usage", arrays)),
    )
