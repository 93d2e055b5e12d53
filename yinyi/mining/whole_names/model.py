"""The model of whole names, and its files."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from yinyi.alignment.model_file import load_model, nested, save_model, section
from yinyi.mining import translations
from yinyi.mining.translations import Translations, load_translations
from yinyi.mining.whole_names.extents import ExtentModel
from yinyi.mining.whole_names.ngram_facts import HashedRows
from yinyi.mining.whole_names.types import TypeModel

EXTENTS = Path(__file__).with_name("models") / "extents.npz"
TYPES_FILE = EXTENTS.with_name("types.npz")
"""The types and the known pairs come from share-alike lists too, so they have a file of their own."""
VERSION = 1


@dataclass(frozen=True)
class Knowledge:
    """What the features of an extent look up."""

    translations: Translations
    facts: HashedRows
    pairs: HashedRows
    """The log of how many lists and glosses have a pair."""


@dataclass(frozen=True)
class WholeNameModel:
    knowledge: Knowledge
    extents: ExtentModel
    types: TypeModel

    def save(self) -> None:
        self.knowledge.translations.save(translations.SHIPPED)
        arrays = {
            **nested("facts", self.knowledge.facts.to_arrays()),
            **nested("network", self.extents.to_arrays()),
        }
        save_model(EXTENTS, "extents", VERSION, arrays)
        shared = {**nested("pairs", self.knowledge.pairs.to_arrays()), **nested("types", self.types.to_arrays())}
        save_model(TYPES_FILE, "types", VERSION, shared)


@cache
def load_whole_names() -> WholeNameModel:
    arrays = {**load_model(EXTENTS, "extents", VERSION), **load_model(TYPES_FILE, "types", VERSION)}
    return WholeNameModel(
        Knowledge(load_translations(), *(HashedRows.from_arrays(section(name, arrays)) for name in ("facts", "pairs"))),
        ExtentModel.from_arrays(section("network", arrays)),
        TypeModel.from_arrays(section("types", arrays)),
    )
