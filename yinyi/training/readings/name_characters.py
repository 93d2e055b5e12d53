"""P(character | a name of some origin)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from yinyi.phonology.spellings import surnames
from yinyi.text.facts import mixture
from yinyi.text.folding import fold_script
from yinyi.training.readings.romanised_names import Name
from yinyi.training.readings.unihan import standard_characters


def name_characters(
    origin: str, names: Sequence[Name], kanji_counts: Mapping[str, float], customary: Collection[str]
) -> dict[str, float]:
    """The origin's own names, filled out by larger lists of like ones. Few Hokkien names are at hand."""
    own = character_counts((name.native, name.weight) for name in names if name.origin == origin)
    standard = dict.fromkeys(sorted(map(fold_script, standard_characters())), 1.0)
    if origin == "japanese":
        return mixture([(own, 0.55), (kanji_counts, 0.44), (standard, 0.01)])
    given = character_counts((name.native[1:], name.weight) for name in names if name.personal)
    everything = character_counts((name.native, name.weight) for name in names if name.origin != "japanese")
    return mixture(
        [
            (own, 0.1 if origin == "hokkien" else 0.35),
            (given, 0.3),
            (everything, 0.08),
            (character_counts(surnames(origin).items()), 0.22),
            (dict.fromkeys(sorted(customary), 1.0), 0.2 if origin == "hokkien" else 0.01),
            (standard, 0.025),
        ]
    )


def character_counts(texts: Iterable[tuple[str, float]]) -> dict[str, float]:
    counts: dict[str, float] = defaultdict(float)
    for text, weight in texts:
        for character in text:
            counts[character] += weight
    return counts
