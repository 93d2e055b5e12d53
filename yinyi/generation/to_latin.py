"""Names in Chinese back into Latin letters: a foreign one to its likely spellings, a Chinese one by its reading."""

import math
import re
from collections.abc import Callable, Sequence

from yinyi.generation.han_names import LEAST_SHARE
from yinyi.generation.pool import Ranking, Revision, joined, ranked, reweighed, with_usage
from yinyi.generation.romanised_variants import check_region, romanised_variants
from yinyi.generation.speller import POOL_SIZE, Speller
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.readings.name_statistics import RARE_CHARACTER
from yinyi.phonology.romanisation.romanise import romanise
from yinyi.text.characters import HAN_RANGES, NAME_DOTS
from yinyi.text.folding import fold_script

LEAST_FOREIGN = 0.1
"""A name that is less likely than this to be foreign is not spelt by sound at all."""

_MOST_JOINED = 40
_HAN_RUN = re.compile(f"([{HAN_RANGES}]+)")
_DOTS = re.compile(rf"\s*[{NAME_DOTS}]\s*|(?<![A-Za-z])\.\s*")


def romanised(names: Sequence[str], scheme: str) -> list[Ranking]:
    return [[(romanise(name.strip(), scheme), 1.0)] if _HAN_RUN.search(name) else [] for name in names]


def to_latin(
    speller: Speller,
    names: Sequence[str],
    top: int,
    *,
    fast: bool = False,
    revise: Revision | None = None,
    region: str | None = None,
    odds: Callable[[str], float] | None = None,
) -> list[Ranking]:
    """`region` says whose dialect a Chinese name is most likely spelt in. `odds` favours the names that are known."""
    check_region(region)
    layouts = [_HAN_RUN.split(_DOTS.sub(" ", name).strip()) for name in names]
    runs = list({run: None for layout in layouts for run in layout[1::2]})
    sound_alikes = _SoundAlikes(speller)
    readable = [fold_script(run).translate(sound_alikes) for run in runs]
    kept = top if fast else max(top, POOL_SIZE)
    rankings = speller.restore_fast(readable, top) if fast else speller.restore(readable, kept)
    usage = speller.to_letters_usage

    by_run = {}
    for run, ranking in zip(runs, rankings, strict=True):
        ranking = [(_capitalised(words), p) for words, p in with_usage(usage.get(fold_script(run), {}), ranking, kept)]
        by_run[run] = revise(run, ranking) if revise else ranking

    results = []
    for layout in layouts:
        parts = [by_run[text] if index % 2 else [(text, 1.0)] for index, text in enumerate(layout)]
        foreign = joined(parts, top if fast else max(top, _MOST_JOINED)) if len(layout) > 1 else []
        foreign = (reweighed(foreign, ((text, p * odds(text)) for text, p in foreign)) if odds else foreign)[:top]
        is_one_run = len(layout) == 3 and not layout[0] + layout[2]
        is_unknown = is_one_run and fold_script(layout[1]) not in usage
        results.append(_with_variants(speller, layout[1], region, foreign, top) if is_unknown else foreign)
    return results


def _with_variants(speller: Speller, name: str, region: str | None, foreign: Ranking, top: int) -> Ranking:
    """With the name's romanisations, as far as its characters are likelier in an East Asian name than a foreign one."""
    likelihood, variants = romanised_variants(name, region)
    as_foreign = math.prod(speller.characters.get(character, 0) + RARE_CHARACTER for character in fold_script(name))
    share = likelihood / (likelihood + as_foreign) if likelihood else 0
    if share < LEAST_SHARE:
        return foreign
    return ranked(
        [
            *((text, share * p) for text, p in variants),
            *((text, (1 - share) * p) for text, p in foreign if 1 - share >= LEAST_FOREIGN),
        ],
        top,
    )


def _capitalised(words: str) -> str:
    return re.sub(r"\bMc(\w)", lambda match: "Mc" + match[1].upper(), words.title())


class _SoundAlikes(dict[int, str]):
    """A table for `str.translate`: a character that the speller has not met stands for a common one of its sound."""

    def __init__(self, speller: Speller) -> None:
        self.known = speller.characters

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character not in self.known:
            sound = mandarin_readings(character)[:1]
            character = next((other for other in self.known if mandarin_readings(other)[:1] == sound), character)
        self[code] = character
        return character
