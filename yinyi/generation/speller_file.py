"""Saving and loading a speller."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from yinyi.alignment.model_file import Arrays, load_model, nested, save_model, section
from yinyi.alignment.transducer import Transducer
from yinyi.generation import MODELS
from yinyi.generation.bearers import Bearers
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import Region, Speller, View
from yinyi.phonology.weighted_table import WeightedTable, table_arrays

SHIPPED = MODELS / "speller.npz"
KIND, VERSION = "speller", 2
"""Format 1 has no calibration, no vote among the views alone, and no view of a region but its `transducer`."""

_VIEW_NAMES = {(False, False): "transducer", (True, False): "from_end", (True, True): "by_sound"}
"""By whether a view reads from right to left, and whether it reads phonemes."""


def save_speller(path: Path, speller: Speller) -> None:
    arrays = {
        "regions": np.array(list(speller.regions)),
        "networks": np.array(len(speller.networks)),
        "characters": np.array(list(speller.characters)),
        "character_shares": np.array(list(speller.characters.values())),
        "to_letters_weights": speller.to_letters_weights,
        "to_letters_calibration": speller.to_letters_calibration,
        **nested("from_end", speller.from_end.to_arrays()),
        **nested("to_letters", speller.to_letters.to_arrays()),
        **nested("to_letters_usage", table_arrays(speller.to_letters_usage)),
        **nested("bearers", speller.bearers.arrays if speller.bearers else {}),
    }
    for name, region in speller.regions.items():
        arrays |= nested(f"region/{name}", _region_arrays(region, speller.from_end))
    for index, network in enumerate(speller.networks):
        arrays |= nested(f"network/{index}", network.to_arrays())
    save_model(path, KIND, VERSION, arrays)


def load_speller(path: Path | None = None) -> Speller:
    """The speller in a file, or the shipped one. It is read again only once the file has changed."""
    return _load(path or SHIPPED, path.stat().st_mtime_ns if path and path.exists() else 0)


@lru_cache(maxsize=2)
def _load(path: Path, modified: int) -> Speller:
    arrays = load_model(path, KIND, VERSION)
    from_end = Transducer.from_arrays(section("from_end", arrays))
    return Speller(
        regions=_Regions(arrays, from_end),
        from_end=from_end,
        networks=[ScoringNetwork.from_arrays(section(f"network/{k}", arrays)) for k in range(int(arrays["networks"]))],
        characters=dict(zip(arrays["characters"].tolist(), arrays["character_shares"].tolist(), strict=True)),
        to_letters=Transducer.from_arrays(section("to_letters", arrays)),
        to_letters_weights=arrays["to_letters_weights"],
        to_letters_calibration=arrays.get("to_letters_calibration", np.zeros(0)),
        to_letters_usage=WeightedTable(section("to_letters_usage", arrays)),
        bearers=Bearers(bearers) if (bearers := section("bearers", arrays)) else None,
    )


class _Regions(Mapping[str, Region]):
    """The regions of a file, each unpacked when it is first asked for."""

    def __init__(self, arrays: Arrays, from_end: Transducer) -> None:
        self._packed = {name: section(f"region/{name}", arrays) for name in arrays["regions"].tolist()}
        self._unpacked: dict[str, Region] = {}
        self._from_end = from_end

    def __getitem__(self, name: str) -> Region:
        if name not in self._unpacked:
            self._unpacked[name] = _region(self._packed[name], self._from_end)
        return self._unpacked[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


def _region_arrays(region: Region, shared: Transducer) -> Arrays:
    arrays = {
        "view_weights": region.view_weights,
        "weights": region.weights,
        "calibration": region.calibration,
        "contrast": np.array(region.contrast),
        "is_traditional": np.array(region.is_traditional),
        "forms": np.array([(chr(code), form) for code, form in region.forms.items()], str),
        **nested("usage", table_arrays(region.usage)),
    }
    for view in region.views:
        if view.transducer is not shared:
            arrays |= nested(_VIEW_NAMES[view.right_to_left, view.by_sound], view.transducer.to_arrays())
    return arrays


def _region(arrays: Arrays, shared: Transducer) -> Region:
    own = {name: Transducer.from_arrays(packed) for name in _VIEW_NAMES.values() if (packed := section(name, arrays))}
    transducers, weights = {"from_end": shared} | own, arrays["weights"]
    return Region(
        views=[View(transducers[name], *kind) for kind, name in _VIEW_NAMES.items() if name in transducers],
        is_traditional=bool(arrays["is_traditional"]),
        forms={ord(character): form for character, form in arrays["forms"].tolist()},
        usage=WeightedTable(section("usage", arrays)),
        view_weights=arrays.get("view_weights", weights[:2] + weights[2:].sum() / 2),
        weights=weights,
        calibration=arrays.get("calibration", np.zeros(0)),
        contrast=str(arrays.get("contrast", "")),
    )
