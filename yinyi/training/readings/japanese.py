"""P(reading | kanji) in names: Unihan's on and kun readings, re-estimated by EM on the names in IPAdic.

Readings are in Hepburn, with long vowels as kana spell them, and a final `q` for the first half of a doubled consonant.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import ipadic
import numpy as np

from yinyi.alignment.em import learn_units
from yinyi.alignment.symbols import Run
from yinyi.text.characters import HAN_RANGES
from yinyi.text.facts import mixture, normalised
from yinyi.text.folding import fold_script
from yinyi.training.readings.dictionaries import Table, in_every_form
from yinyi.training.readings.measured_names import may_learn
from yinyi.training.readings.unihan import unihan

KANJI = f"ヶケノ{HAN_RANGES}"
SURNAME, GIVEN_NAME = "人名,姓", "人名,名"
WEIGHTS = {SURNAME: 2.0, GIVEN_NAME: 1.5, "地域,一般": 0.3}
"""The dictionary lists every hamlet, but text speaks more of people."""

_HEADER_SIZE = 72
_ENTRY = re.compile(f"名詞,固有名詞,({'|'.join(WEIGHTS)}),\\*,\\*,([{KANJI}]{{1,4}}),([ァ-ヴ]+),")
_HEPBURN = {
    "si": "shi",
    "ti": "chi",
    "tu": "tsu",
    "hu": "fu",
    "zi": "ji",
    "di": "ji",
    "du": "zu",
    "wo": "o",
    "wi": "i",
    "we": "e",
}
_VOICED = {"sh": "j", "ch": "j", "ts": "z", "k": "g", "s": "z", "t": "d", "h": "b", "f": "b"}
_MORA = re.compile("[^aeiou]*[aeiou]$")
_UNLISTED = 1e-3
"""The starting weight of a reading of one mora that Unihan lacks; each further mora makes it less."""


def japanese() -> tuple[Table, Counter[str]]:
    """The readings, and how often names use each folded character."""
    listed = _unihan_readings()
    names = _ipadic_names()

    def seed(moras: Run, kanji: Run) -> float:
        if moras[0] == "n":
            return 0.0
        return listed.get(kanji[0], {}).get(_joined(moras), 0.0) + _UNLISTED * 0.5 ** len(moras) * (moras[0] != "q")

    alignments = learn_units(
        [moras for moras, _ in names],
        [kanji for _, kanji in names],
        [(size, 1) for size in range(1, 6)],
        weights=list(names.values()),
        seed=seed,
        iterations=4,
    )
    counts: Table = defaultdict(lambda: defaultdict(float))
    for cut, weight in zip(alignments.cuts, names.values(), strict=True):
        for moras, (kanji,) in cut:
            counts[kanji][_joined(moras)] += weight
    used = Counter({kanji: round(sum(row.values())) for kanji, row in counts.items()})
    table = {
        kanji: mixture([(listed.get(kanji, {}), 3), (counts[kanji], used[kanji] + 0.1)]) for kanji in listed | counts
    }
    return in_every_form(table), +used


def _unihan_readings() -> Table:
    readings = unihan("Readings")
    parts = defaultdict(list)
    for field in ("kJapaneseOn", "kJapaneseKun"):
        for kanji, cell in readings[field].items():
            weights: dict[str, float] = defaultdict(float)
            for rank, word in enumerate(re.findall("[a-z]+", cell.lower())):
                for form, weight in (_stems(word) if field == "kJapaneseKun" else _clipped(word)).items():
                    weights[form] += weight * 0.5**rank
                    weights[re.sub("^([sc]h|ts|[ksthf])", lambda match: _VOICED[match[0]], form)] += (
                        0.1 * weight * 0.5**rank
                    )
            parts[fold_script(kanji)].append((weights, 1.0))
    return {kanji: mixture(rows) for kanji, rows in parts.items()}


def _stems(word: str) -> dict[str, float]:
    """Unihan gives a kun reading with its ending (nagai, wataru); a name takes the stem (naga) or the noun (watari)."""
    stem = _MORA.sub("", word)
    forms = {re.sub("u$", "i", word): 0.1, _MORA.sub("", stem): 0.05, stem: 0.7 if word[-1] in "iu" else 0.1, word: 1.0}
    return normalised({form: weight for form, weight in forms.items() if form})


def _clipped(word: str) -> dict[str, float]:
    """Before a consonant, hoku and tetsu may be hok- and tep-."""
    return {re.sub("(?<=.)(ku|ki|tsu|chi)$", "q", word): 0.08, word: 1.0}


class Entry(NamedTuple):
    kind: str
    kanji: str
    """Folded."""
    moras: Run
    cost: int
    """The lower, the commoner."""

    @property
    def letters(self) -> str:
        return _joined(self.moras)


def ipadic_entries() -> Iterator[Entry]:
    """The names in MeCab's compiled dictionary: a header, a trie, a table of tokens, and their features as text."""
    data = (Path(ipadic.DICDIR) / "sys.dic").read_bytes()
    count, trie_size, table_size = np.frombuffer(data, "<u4", 10)[[3, 6, 7]].tolist()
    features = _HEADER_SIZE + trie_size + table_size
    for *_, cost, offset, _ in np.frombuffer(data, "<u2,<u2,<u2,<i2,<u4,<u4", count, _HEADER_SIZE + trie_size).tolist():
        if match := _ENTRY.match(data[features + offset : data.index(0, features + offset)].decode()):
            yield Entry(match[1], fold_script(match[2]), _moras(match[3]), cost)


def _ipadic_names() -> dict[tuple[Run, str], float]:
    names: dict[tuple[Run, str], float] = {}
    for kind, kanji, moras, _ in ipadic_entries():
        if may_learn(kanji):
            names[moras, kanji] = max(names.get((moras, kanji), 0), WEIGHTS[kind])
    return names


def _moras(katakana: str) -> Run:
    moras: list[str] = []
    for letter in katakana:
        *size, sound = unicodedata.name(letter).lower().split()[2:]
        if not size:
            moras.append(_HEPBURN.get(sound, sound))
        elif sound[0] == "y" and moras:
            moras[-1] = re.sub("(?<=[sc]h)y|(?<=j)y", "", moras[-1][:-1] + sound)
        else:
            moras.append("q" if sound == "tu" else sound)
    return tuple(moras)


def _joined(moras: Run) -> str:
    return re.sub("q(.)", r"\1\1", "".join(moras).replace("qch", "tch"))
