"""Names in Chinese back into Latin letters: a foreign one to its likely spellings, a Chinese one by its reading."""

import re
from collections.abc import Sequence

from yinyi.generation.han_names import LEAST_SHARE
from yinyi.generation.pool import Ranking, Revision, joined, mixed, with_usage
from yinyi.generation.speller import POOL_SIZE, Speller
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.readings.name_statistics import RARE_CHARACTER
from yinyi.phonology.romanisation.romanise import romanise
from yinyi.phonology.spellings import name_characters
from yinyi.text.characters import HAN_RANGES, NAME_DOTS
from yinyi.text.folding import fold_script

CHINESE_ODDS = (3.0, 1.0, 1.0, 0.05)
"""That a name of one, two, three or four characters is Chinese, before they are seen."""

_HAN_RUN = re.compile(f"([{HAN_RANGES}]+)")
_DOTS = re.compile(rf"\s*[{NAME_DOTS}]\s*|(?<![A-Za-z])\.\s*")


def romanised(names: Sequence[str], scheme: str) -> list[Ranking]:
    return [[(romanise(name.strip(), scheme), 1.0)] if _HAN_RUN.search(name) else [] for name in names]


def to_latin(
    speller: Speller, names: Sequence[str], top: int, *, fast: bool = False, revise: Revision | None = None
) -> list[Ranking]:
    layouts = [_HAN_RUN.split(_DOTS.sub(" ", name).strip()) for name in names]
    runs = list({run: None for layout in layouts for run in layout[1::2]})
    sound_alikes = _SoundAlikes(speller)
    readable = [fold_script(run).translate(sound_alikes) for run in runs]
    rankings = speller.restore_fast(readable, top) if fast else speller.restore(readable, max(top, POOL_SIZE))
    usage = speller.to_letters_usage

    by_run = {}
    for run, ranking in zip(runs, rankings, strict=True):
        ranking = [(_capitalised(words), p) for words, p in with_usage(usage.get(fold_script(run), {}), ranking, top)]
        by_run[run] = revise(run, ranking) if revise else ranking

    results = []
    for layout in layouts:
        parts = [by_run[text] if index % 2 else [(text, 1.0)] for index, text in enumerate(layout)]
        foreign = joined(parts, top) if len(layout) > 1 else []
        is_one_run = len(layout) == 3 and not layout[0] + layout[2]
        share = _chinese_share(speller, layout[1]) if is_one_run and fold_script(layout[1]) not in usage else 0
        results.append(mixed([(romanise(layout[1]), 1.0)], share, foreign, top) if share else foreign)
    return results


def _chinese_share(speller: Speller, run: str) -> float:
    """The probability that a name is Chinese, from how much likelier its characters are in Chinese names."""
    folded, chinese = fold_script(run), name_characters("mandarin")
    if len(folded) > len(CHINESE_ODDS):
        return 0.0
    odds = CHINESE_ODDS[len(folded) - 1]
    for character in folded:
        odds *= (chinese.get(character, 0) + RARE_CHARACTER) / (speller.characters.get(character, 0) + RARE_CHARACTER)
    return share if (share := odds / (1 + odds)) >= LEAST_SHARE else 0.0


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
