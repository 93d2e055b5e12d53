"""Traditional, Simplified and Japanese forms of a character, brought together. Lengths and positions never change."""

from functools import cache

from yinyi.phonology.facts import fact_rows


def fold_script(text: str) -> str:
    """Each character's Simplified form. For matching only: it merges characters that names keep apart (乾, 干)."""
    return text.translate(folding_table())


def to_traditional(text: str) -> str:
    """Each character's Traditional form, as names have it: 里姆斯基 keeps its 里."""
    return text.translate(_traditional_table())


def script_forms(character: str) -> str:
    """Every character that folds to the same one: the Simplified form, the usual Traditional one, then the rest."""
    simplified = fold_script(character)
    return "".join(dict.fromkeys(simplified + "".join(_forms().get(simplified, ()))))


@cache
def folding_table() -> dict[int, int]:
    """Code point to folded code point, for those that change."""
    return {ord(form): ord(simplified) for simplified, forms in _forms().items() for form in "".join(forms)}


@cache
def _traditional_table() -> dict[int, str]:
    return {ord(simplified): traditional for simplified, (traditional, _) in _forms().items() if traditional}


@cache
def _forms() -> dict[str, tuple[str, str]]:
    return {row[0]: (row[1], "".join(row[2:])) for row in fact_rows("script_forms")}
