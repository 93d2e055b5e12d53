"""Which name of a translation renders which of its source: by a known spelling, by sound, or by keeping it company."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, product

from yinyi.lexicons.style.source.passages import Passage
from yinyi.lexicons.style.source.traces import Traces, is_misglossed, telling_words
from yinyi.recognition.chinese.words import is_all_by_sound, is_by_sound
from yinyi.recognition.known import PERSON
from yinyi.recognition.referent import Referent
from yinyi.text.characters import HAN_RUN
from yinyi.text.folding import fold_script, latin_form

_SOUNDS_ALIKE, _SURELY_ALIKE = 0.2, 0.6
"""For two names, and for a name and any stretch of text."""
_AS_GOOD = 0.1
_KNOWN, _COUNTRY = 15, 55
_LONGEST_STRETCH = 6

_Asked = list[tuple[str, str]]
"""Latin words and Chinese ones, for the miner to score."""


def is_known(name: Referent) -> bool:
    is_someone = name.type == PERSON and name.bearer and not name.bearer.is_word
    return bool(name.bearer and name.bearer.fame >= _KNOWN / (2 if is_someone else 1)) or is_misglossed(name)


class Counterparts:
    def __init__(self, english: Sequence[Passage], chinese: Sequence[Passage], traces: Traces) -> None:
        self.of: defaultdict[Referent, set[Referent]] = defaultdict(set)
        """For each name of either text, those of the other."""
        self.heard: defaultdict[Referent, set[str]] = defaultdict(set)
        """For an English name, the stretches of Chinese that sound like it and were found as no name."""
        self._traces, self._pairs = traces, list(zip(english, chinese, strict=True))
        self._together = Counter(pair for one, other in self._pairs for pair in product(one.names, other.names))
        for pair in self._together:
            if self._are_known_as_one(*pair):
                self._link(*pair)
        self._link_by_sound()
        self._link_by_company()

    def _link(self, one: Referent, other: Referent) -> None:
        self.of[one].add(other)
        self.of[other].add(one)

    def _are_known_as_one(self, english: Referent, chinese: Referent) -> bool:
        is_glossed = latin_form(english.text) in latin_form(chinese.gloss) and not is_misglossed(chinese)
        natives = {"".join(words := HAN_RUN.findall(fold_script(chinese.text))), *words, *chinese.parts[:1]}
        return is_glossed or not self._traces.natives(english).isdisjoint(
            each.rstrip("州市省郡县岛") for each in natives
        )

    def _link_by_sound(self) -> None:
        """Only what nothing else explains is listened to, since the miner takes a while to load."""
        names, stretches = dict[tuple[Referent, Referent], _Asked](), list[tuple[Referent, Passage, _Asked]]()
        for english, chinese in self._pairs:
            for name in (each for each in english.names if self.of[each].isdisjoint(chinese.names)):
                latins = {name.text, *telling_words(name)}
                for other in (each for each in chinese.names if not self.of[each]):
                    if not (is_known(name) and is_known(other)) or _may_be_surname(name, other):
                        names[name, other] = list(product(latins, _sounded_parts(other)))
                if _may_be_respelt(name) and not self._traces.are_in(chinese.text, name):
                    stretches.append((name, chinese, list(product(latins, _stretches(chinese.text)))))
        chances = _chances({*chain(*names.values(), *(asked for *_, asked in stretches))})
        fits, best = (
            {pair: max(map(chances.__getitem__, asked)) for pair, asked in names.items()},
            dict[Referent, float](),
        )
        for (name, other), chance in sorted(fits.items(), key=lambda each: -each[1]):
            least = _SURELY_ALIKE if is_known(other) else _SOUNDS_ALIKE
            if chance >= max(least, best.setdefault(other, chance) - _AS_GOOD):
                self._link(name, other)
        for name, chinese, asked in stretches:
            taken = "\n".join(fold_script(each.text) for each in chinese.names if self.of[each] or is_known(each))
            self.heard[name] |= {pair[1] for pair in asked if chances[pair] >= _SURELY_ALIKE and pair[1] not in taken}

    def _link_by_company(self) -> None:
        """Two names that nothing explains, and that stand together again and again, are one."""
        lone = [pair for pair, count in self._together.items() if count > 1 and not any(map(self.of.get, pair))]
        for english, chinese in lone:
            if not is_known(chinese) and _may_be_respelt(english):
                self._link(english, chinese)


def _may_be_surname(english: Referent, chinese: Referent) -> bool:
    """As Kim is of 金正恩."""
    return english.type == chinese.type == PERSON and " " not in english.text and len(chinese.text) <= 3


def _sounded_parts(name: Referent) -> set[str]:
    text = fold_script(name.text)
    return {
        text,
        *HAN_RUN.findall(text),
        *name.parts[:1],
        *(text[:1] if name.type == PERSON and len(text) <= 3 else ""),
    }


def _may_be_respelt(name: Referent) -> bool:
    """Initials have no sound, and a country has one spelling."""
    return not name.text.isupper() and not (name.bearer and name.bearer.fame >= _COUNTRY)


def _chances(pairs: set[tuple[str, str]]) -> dict[tuple[str, str], float]:
    if not pairs:
        return {}
    from yinyi.mining.api import score

    latins, natives = map(list, zip(*(ordered := sorted(pairs)), strict=True))
    return dict(zip(ordered, score(latins, natives, language="zh", jobs=1).tolist(), strict=True))


def _stretches(text: str) -> set[str]:
    """What may be a name by its characters."""
    stretches = (
        run[start : start + size]
        for run in HAN_RUN.findall(text)
        for size in range(2, _LONGEST_STRETCH + 1)
        for start in range(len(run) - size + 1)
    )
    return {each for each in stretches if is_by_sound(each) and is_all_by_sound(each[0] + each[-1])}
