"""What matches by sound and is no name: user names, reading aids, symbols, abbreviations and pieces of words."""

import re
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import expand, sums_by
from yinyi.alignment.symbols import code_points
from yinyi.confusion_matrices.character_kinds import CLOSE, HAN, LETTER, OPEN, SPACE
from yinyi.confusion_matrices.letter_odds import LETTERS
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS, SoundModel
from yinyi.mining.glosses.build_mentions import chain_systems
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.chains import CHANGE_OF_ORIGIN
from yinyi.mining.glosses.features import folded_points
from yinyi.mining.glosses.text_facts import Fact, TextFacts
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script

Flags = NDArray[np.bool_]

_DATA = Path(__file__).with_name("data")
_MANDARIN = SOUND_SYSTEMS.index("mandarin")
_OF_CHINESE = [SOUND_SYSTEMS.index(name) for name in ("mandarin", "cantonese", "hokkien", "korean", "vietnamese")]
_VOWELS = LETTERS.encode(["aeiouylr"]).symbols
"""With the consonants that may follow any other."""
_LOST_LETTER = code_points("?~\ufffd\\")
_INSEPARABLE, _BORDERING = 6.4, 2.0
"""In nats. A character such as 市 holds to the one before it, and yet ends names."""
_NEAR = 60
_LETTERS_A_CHARACTER = 5
"""Text with more Latin letters than this to each Han character is not Chinese with its readings, but English."""


def find_noise(found: Candidates, chains: NDArray[np.void], chinese: SoundModel, facts: TextFacts) -> dict[str, Flags]:
    """Which of the chains are noise, by a reason that a user can read."""
    starts, ends = found.words["start"][chains["first_word"]], found.words["end"][chains["last_word"]]
    return {
        "mailboxes and user names": _user_names(found, starts, ends),
        "reading aids on ordinary words": _reading_aids(found, chains, starts),
        "symbols of chemical elements": _elements(found, chains, starts, ends),
        "abbreviations that are read letter by letter": _abbreviations(found, chains, starts, ends),
        "pieces of a damaged word": np.isin(found.words["term"][chains["first_word"]], _damaged_terms(found)),
        "pieces of a longer Chinese word": _cut_words(found, chains, chinese, facts),
    }


def _user_names(found: Candidates, starts: NDArray[np.int32], ends: NDArray[np.int32]) -> Flags:
    (before, after), text, kinds = _user_name_patterns(), found.joined, found.text.kinds
    # Plain glosses, with or without a given name, need no look.
    flags = ~np.isin(kinds[starts - 1], (OPEN, SPACE)) | (kinds[ends] != CLOSE)
    spans = zip(starts[flags].tolist(), ends[flags].tolist(), strict=True)
    flags[flags] = [bool(after.match(text, end) or before.search(text, start - 16, start)) for start, end in spans]
    return np.asarray(flags)


def _reading_aids(found: Candidates, chains: NDArray[np.void], starts: NDArray[np.int32]) -> Flags:
    """In Chinese text, a romanisation in lower case (饕餮 tāo tiè), or with tones on one character or on a phrase."""
    first, last = found.words[chains["first_word"]], found.words[chains["last_word"]]
    length = found.parts["end"][chains["last"]] - found.parts["start"][chains["first"]]
    is_lone = (length == 1) & (found.windows["term_words"][chains["window"]] == 1)
    is_phrase = (length > 3) & (chains["size"] > 3) & (last["capitals"] == 0)
    flags = (first["capitals"] + last["capitals"] == 0) | (
        (is_lone | is_phrase) & (first["accented"] | last["accented"])
    )
    sound, systems = chains["sound"][flags], chain_systems(found, chains[flags])
    flags[flags] = np.isin(systems, _OF_CHINESE) | (sound[:, _MANDARIN] > sound.max(1) - 1)
    owners, near = expand(starts[flags] - _NEAR, starts[flags] + _NEAR)
    kinds, size = found.text.kinds.take(near, mode="clip"), int(flags.sum())
    is_own = found.text_of(near) == found.text_of(starts[flags])[owners]
    letters, han = (sums_by(owners, is_own & (kinds == kind), size) for kind in (LETTER, HAN))
    flags[flags] = letters <= _LETTERS_A_CHARACTER * han
    return np.asarray(flags)


def _elements(found: Candidates, chains: NDArray[np.void], starts: NDArray[np.int32], ends: NDArray[np.int32]) -> Flags:
    flags, text = ends - starts <= 2, found.joined
    places = zip(starts[flags], ends[flags], found.parts["end"][chains["last"][flags]], strict=True)
    flags[flags] = [text[start:end] + fold_script(text[after - 1]) in _symbols() for start, end, after in places]
    return np.asarray(flags)


def _abbreviations(
    found: Candidates, chains: NDArray[np.void], starts: NDArray[np.int32], ends: NDArray[np.int32]
) -> Flags:
    """Three capitals that open with two consonants, taken for a foreign word in Han: HBO哈波."""
    opening = found.text.symbols[starts[:, None] + np.arange(2)]
    is_foreign = (chains["sound"][:, FOREIGN + 1 :].max(1) < chains["sound"][:, FOREIGN] - CHANGE_OF_ORIGIN / 2) & (
        found.parts["form"][chains["first"]] == 0
    )
    is_short = (ends - starts == 3) & (found.words["capitals"][chains["first_word"]] == 3)
    return np.asarray(is_short & is_foreign & ~np.isin(opening, _VOWELS).any(1))


def _damaged_terms(found: Candidates) -> NDArray[np.int32]:
    """The terms with a word whose accented letter was lost on the way: El Ni?o, El Ni(n)o."""
    words, (points, kinds, _) = found.words, found.text
    cut = np.flatnonzero((words["start"][1:] == words["end"][:-1] + 1) & (words["capitals"][1:] == 0))
    mark, rest = points[words["end"][cut]], words[cut + 1]
    is_bracketed = (mark == ord("(")) & (rest["length"] == 1) & (kinds[rest["end"] + 1] == LETTER)
    cut = cut[np.isin(mark, _LOST_LETTER) | is_bracketed]
    return np.asarray(words["term"][np.append(cut, cut + 1)])


def _cut_words(found: Candidates, chains: NDArray[np.void], chinese: SoundModel, facts: TextFacts) -> Flags:
    """Spans with an edge between two characters that hardly ever part: Russia is not 羅斯, nor Spain 西班."""
    starts, ends = found.parts["start"][chains["first"]], found.parts["end"][chains["last"]]
    flags = np.zeros(len(chains), np.bool_)
    for edge, border, outside in ((starts, Fact.BEFORE, 0), (ends, Fact.AFTER, 1)):
        pair = folded_points(found, chinese, edge - 1), folded_points(found, chinese, edge)
        are_han = (found.text.kinds[edge - 1] == HAN) & (found.text.kinds[edge] == HAN)
        flags |= (
            are_han & (facts.get(Fact.COHESION, *pair) > _INSEPARABLE) & (facts.get(border, pair[outside]) < _BORDERING)
        )
    return np.asarray(flags & (ends - starts > 1))


@cache
def _user_name_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    rows = fact_rows("user_names", _DATA)
    before, after = ("|".join(pattern for where, pattern in rows if where == side) for side in ("before", "after"))
    return re.compile(rf"(?:{before})\Z"), re.compile(after)


@cache
def _symbols() -> frozenset[str]:
    return frozenset(element for (row,) in fact_rows("elements", _DATA) for element in row.split())
