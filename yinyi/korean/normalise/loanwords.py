"""Whole names into Hangul, for `yinyi transliterate --to ko`."""

import re
import unicodedata
from collections.abc import Sequence

from yinyi.generation.letters import sounded_letters
from yinyi.generation.pool import Ranking, joined, mixed
from yinyi.korean.normalise.acronyms import spell_out
from yinyi.korean.normalise.latin_parts import Part, is_title, parts
from yinyi.korean.normalise.loanword_model import ESTABLISHED_SHARE, shipped_model
from yinyi.text.characters import LATIN_RANGES

_TOKEN = re.compile(rf"([{LATIN_RANGES}]+(?:['’][{LATIN_RANGES}]+)*)|\w+|[\s.,_/]+")


def propose_hangul(names: Sequence[str], top: int = 5, *, fast: bool = False) -> list[Ranking]:
    """Spellings of each name, best first; none if it has no Latin word. `fast` leaves the network out."""
    layouts = [_lay_out(unicodedata.normalize("NFKC", name).strip(" .,")) for name in names]
    words = sorted({part.letters if part.rule else part.text for layout in layouts for part in layout} - {""})
    rankings = dict(zip(words, shipped_model().spell(words, top, fast=fast), strict=True)) if words else {}

    def spelt(part: Part) -> Ranking:
        if part.rule:
            return mixed([(part.text, 1.0)], ESTABLISHED_SHARE, rankings.get(part.letters, []), top)
        return rankings[part.text] or [(spell_out(part.text), 1.0)]

    return [joined(list(map(spelt, layout)), top) if layout else [] for layout in layouts]


def _lay_out(name: str) -> list[Part]:
    """Words keep their spaces and lose their hyphens (Jean-Paul is 장폴); digits and other scripts stay."""
    tokens = list(_TOKEN.finditer(name))
    if not any(token[1] for token in tokens):
        return []
    layout: list[Part] = []
    in_capitals = is_title([token[1] for token in tokens if token[1]])
    for token in tokens:
        if not token[1]:
            layout.append(Part(token[0] if token[0].isalnum() else " ", "kept"))
        elif token[1].isascii() or len(token[1]) == 1:
            layout += parts(token[1] if token[1].isascii() else sounded_letters(token[1])[:1], in_capitals)
        else:
            layout += parts(sounded_letters(token[1]).title(), in_capitals)
    return layout
