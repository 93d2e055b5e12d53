"""Texts that are not Chinese: their glosses in other scripts, and the language of their Han ones."""

from collections.abc import Iterator, Sequence

import numpy as np

from yinyi.confusion_matrices.character_kinds import HAN, OPEN, OTHER_SCRIPT
from yinyi.documents.document import Document
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.mention import UNMATCHED, Mention

CHINESE = "zh"
_WRITTEN_WITH_HAN = {"ja": (0x3041, 0x30FA), "ko": (0xAC00, 0xD7A3)}
_BRACKET_AT = (-2, -1, 1, 2, 3, 4, 5, 6)
"""How far from a letter a gloss may open. Han characters can come between: ハーバード大学（Harvard University）."""
_LEAST_SHARE = 0.25
"""A text is Japanese or Korean when it has this many kana or Hangul for each Han character."""


def glosses_in_other_scripts(
    found: Candidates, documents: Sequence[Document], mentions: Sequence[list[Mention]], language: str | None
) -> Iterator[tuple[int, list[Mention]]]:
    """The number and all the mentions of each document for which `mentions` is not the whole answer."""
    kinds, points = found.text.kinds, found.text.points
    letters = np.flatnonzero(kinds == OTHER_SCRIPT)
    by_bracket = letters[np.any([kinds.take(letters + step, mode="clip") == OPEN for step in _BRACKET_AT], axis=0)]
    glossed = np.unique(found.text_of(by_bracket)).tolist()
    glosses: dict[int, list[Mention]] = {}
    if glossed:
        from yinyi.mining.brackets import find_glosses  # slow to import, and seldom needed

        glosses = dict(zip(glossed, find_glosses([documents[number] for number in glossed], language), strict=True))

    def language_of(number: int) -> str:
        text = slice(found.text_starts[number], found.text_starts[number + 1])
        least = _LEAST_SHARE * np.count_nonzero(kinds[text] == HAN)
        for code, (first, last) in _WRITTEN_WITH_HAN.items():
            if np.count_nonzero((points[text] >= first) & (points[text] <= last)) > least:
                return code
        return CHINESE

    named = language if language in (CHINESE, *_WRITTEN_WITH_HAN) else None
    for number in range(len(documents)) if named in _WRITTEN_WITH_HAN else np.unique(found.text_of(letters)).tolist():
        in_han = mentions[number]
        if in_han and (own := named or language_of(number)) != CHINESE:
            in_han = [mention._replace(language=own) for mention in in_han if mention.origin != UNMATCHED]
        yield number, in_han + glosses.get(number, [])
