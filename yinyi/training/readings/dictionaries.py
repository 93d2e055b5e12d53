"""P(reading | character) from dictionaries, before any name is seen."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgpack
import ToJyutping
from pypinyin.phrases_dict import phrases_dict
from pypinyin.pinyin_dict import pinyin_dict

from yinyi.phonology.readings.characters import LONGEST_WORD, name_readings, read_name
from yinyi.phonology.romanisation.schemes import syllable_table
from yinyi.phonology.spellings import surnames
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.facts import mixture, normalised
from yinyi.text.folding import fold_script, plain_letters, script_forms
from yinyi.training.readings.sound_rules import listed_readings
from yinyi.training.readings.unihan import unihan
from yinyi.training.shared_data import shared_rows, training_rows

Table = dict[str, dict[str, float]]

# Malaysian and Singaporean names mix dialects, even within one name.
HOKKIEN_SHARES = {"hokkien": 0.88, "hakka": 0.07, "cantonese": 0.025, "mandarin": 0.025}
# Where the reading taught first is not the commoner one.
USUAL_HANGUL = {"車": "차"}
_DIVISION = re.compile("(...?)[县区市]")
_DIVISION_NOTE = re.compile("county|district|city|in ")


def toneless(pinyin: str) -> str:
    """`lǜ`, `Lu:4` and `lv4` are all `lv`."""
    return plain_letters(re.sub("u[\u0308:]", "v", unicodedata.normalize("NFD", pinyin.lower())))


def mandarin() -> Table:
    readings = unihan("Readings")
    in_names = _cedpane_counts()
    special = defaultdict(list)
    for kind in ("surname", "rare surname", "regional", "name"):
        for characters, pinyin in name_readings(kind).items():
            for character, syllable in zip(characters, pinyin, strict=True):
                special[character].append((syllable, 0.08 + 2000 * surnames("mandarin").get(characters, 0.0)))
    for character, (syllable,) in name_readings("usual").items():
        special[character].append((syllable, 2.0))
    table = {}
    for character in readings["kMandarin"].keys() | set(map(chr, pinyin_dict)):
        modern = " ".join(readings[field].get(character, "") for field in ("kTGHZ2013", "kXHC1983"))
        counts = in_names[character] or in_names[fold_script(character)]
        weights = mixture(
            [
                (_ranked(map(toneless, readings["kMandarin"].get(character, "").split())), 1),
                (_ranked(map(toneless, re.findall(r":(\S+)", modern))), 0.08),
                (_ranked(map(toneless, pinyin_dict.get(ord(character), "").split(","))), 0.01),
                (counts, min(counts.total() / 2, 8)),
                *(({syllable: 1}, share) for syllable, share in special[fold_script(character)]),
            ]
        )
        table[character] = normalised({key: weights[key] for key in weights if key in syllable_table("hanyu")})
    return in_every_form(table)


def cantonese() -> Table:
    usual = unihan("Readings")["kCantonese"]
    table = {}
    for character in unihan("Readings")["kMandarin"].keys() | usual.keys():
        [(_, listed)] = ToJyutping.get_jyutping_candidates(character)
        syllables = [plain_letters(reading) for reading in listed if " " not in reading]
        first = map(plain_letters, usual.get(character, "").split())
        table[character] = mixture([(_ranked(syllables, 0.4), 1), (_ranked(first), 0.4)])
    return in_every_form(table)


def hokkien(mandarin: Distributions, cantonese: Distributions) -> Table:
    """Taibun's readings, and those of the other dialects that such names draw on."""
    known = with_listed(in_every_form(_taibun()), "hokkien", 0.3)
    table = {}
    for character, readings in by_analogy(known, mandarin, cantonese, 0.15).items():
        parts = [(readings, HOKKIEN_SHARES["hokkien"])]
        for rules, source in (("hakka", cantonese), ("cantonese", cantonese), ("mandarin", mandarin)):
            if character in source:
                parts.append(({f"{rules}:{next(iter(source[character]))}": 1}, HOKKIEN_SHARES[rules]))
        table[character] = mixture(parts)
    return in_every_form(table) | table


def vietnamese(mandarin: Distributions, cantonese: Distributions) -> Table:
    """Unihan mixes Sino-Vietnamese readings with Nôm ones, so the analogy counts for much. Đ is dd."""
    cells = unihan("Readings")["kVietnamese"].items()
    known = {c: _ranked(map(plain_letters, cell.replace("đ", "dd").split()), 0.7) for c, cell in cells if c in mandarin}
    return by_analogy(with_listed(in_every_form(known), "vietnamese", 6), mandarin, cantonese, 0.5)


def with_listed(table: Distributions, origin: str, share: float) -> Table:
    """The table with the readings that are listed for the origin. A character's own count as 1 against `share`."""
    listed = in_every_form(listed_readings(origin))
    return {c: mixture([(table.get(c, {}), 1), (listed.get(c, {}), share)]) for c in sorted({*table, *listed})}


def by_analogy(known: Distributions, mandarin: Distributions, cantonese: Distributions, share: float) -> Table:
    """Also read each character like those that sound the same in Mandarin and Cantonese, or else in Cantonese."""
    likeness = {
        c: [(next(iter(mandarin.get(c, [""]))), next(iter(cantonese[c]))), next(iter(cantonese[c]))] for c in cantonese
    }
    alike = defaultdict(list)
    for character in sorted(known.keys() & likeness.keys()):
        for sound in likeness[character]:
            alike[sound].append((known[character], 1.0))
    guesses = {sound: dict(list(mixture(parts).items())[:3]) for sound, parts in alike.items()}
    table = {}
    for character in known.keys() | {character for character in likeness if character <= "\uffff"}:
        guess = next((guesses[sound] for sound in likeness.get(character, ()) if sound in guesses), {})
        if readings := mixture([(known.get(character, {}), 1), (guess, share)]):
            table[character] = readings
    return in_every_form(table) | table


def korean() -> Table:
    """Unihan marks the reading taught in schools with E, and the others allowed in names with N."""
    table = {}
    for character, entries in unihan("Readings")["kHangul"].items():
        marks = dict(entry.partition(":")[::2] for entry in entries.split())
        weights = {hangul: 1 if "E" in mark else 0.2 if "N" in mark else 0.05 for hangul, mark in marks.items()}
        for hangul in marks:
            if any(_is_softened(hangul, other) for other in marks):
                weights[hangul] *= 0.02
        if character in USUAL_HANGUL:
            weights[USUAL_HANGUL[character]] = 2
        table[character] = normalised(weights)
    return in_every_form(table)


def in_every_form(table: Distributions) -> Table:
    """Give each script form the readings of the others: all of them if it has none, and a little otherwise."""
    widened = {}
    for character in {form for known in table for form in script_forms(known) + known}:
        others = mixture((table[form], 1) for form in script_forms(character) if table.get(form))
        own = table.get(character, {})
        if weights := mixture([(own, 1), (others, 0.5 if fold_script(character) == character else 0.1)]):
            widened[character] = weights
    return widened


def _ranked(readings: Iterable[str], decay: float = 0.3) -> dict[str, float]:
    return {reading: decay**rank for rank, reading in enumerate(dict.fromkeys(filter(None, readings)))}


def _is_softened(hangul: str, other: str) -> bool:
    """Whether `hangul` is what `other` becomes at the start of a word: 이 from 리, 노 from 로."""
    soft, hard = (unicodedata.normalize("NFD", syllable) for syllable in (hangul, other))
    changes = ("ᄅᄋ", "ᄂᄋ") if hard[1] in "ᅵᅣᅧᅨᅭᅲ" else ("ᄅᄂ",)
    return soft[1:] == hard[1:] and hard[0] + soft[0] in changes


def cedpane_names() -> dict[str, list[str]]:
    """Names, Chinese and foreign, in Simplified script, with their pinyin."""
    rows = training_rows("pairs/open/cedpane.foreign", "zh") + training_rows("pairs/open/cedpane.pinyin-names", "zh")
    names = {row["native"]: list(map(toneless, row["pinyin"].split())) for row in rows}
    return {name: _as_usual(name, pinyin) for name, pinyin in names.items() if len(name) == len(pinyin)}


@cache
def listed_places() -> set[str]:
    """Counties, districts and cities without that word, and towns of three characters, which few people share."""
    tables = (
        "pairs/open/geonames.Hani",
        "pairs/open/wikititles.en-zh",
        "names/open/wikititles.fame",
        "names/open/cedpane.whole",
    )
    natives = (fold_script(row["native"]) for table in tables for row in shared_rows(table))
    places = {match[1] for native in natives if (match := _DIVISION.fullmatch(native))}
    for row in shared_rows("pairs/open/cedpane.pinyin-names"):
        if _DIVISION_NOTE.match(row["note"]) or (row["note"] == "town" and len(row["native"]) == 3):
            places.add(row["native"])
    return places


def _as_usual(name: str, pinyin: list[str]) -> list[str]:
    usual = name_readings("usual")
    return [usual.get(character, [syllable])[0] for character, syllable in zip(name, pinyin, strict=True)]


def _cedpane_counts() -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, pinyin in cedpane_names().items():
        for character, syllable in zip(name, pinyin, strict=True):
            counts[character][syllable] += 1
    return counts


def _taibun() -> Table:
    listed, words = (
        msgpack.unpackb((files("taibun") / f"data/{name}.msgpack").read_bytes()) for name in ("prons", "words")
    )
    used: dict[str, Counter[str]] = defaultdict(Counter)
    for word, readings in words.items():
        for reading in readings.split("/"):
            syllables = [plain_letters(syllable) for syllable in re.split("[- ]+", reading.strip("-"))]
            if len(syllables) == len(word) and all(syllables):
                for character, syllable in zip(word, syllables, strict=True):
                    used[character][syllable] += 1
    # A slash stands between the Zhangzhou reading and the Quanzhou one.
    spelt = {character: list(map(plain_letters, "/".join(each).split("/"))) for character, each in listed.items()}
    # Names lean to the literary readings, which are the rarer ones in words, so the listed readings stay nearly level.
    return {
        character: mixture([(_ranked(spelt.get(character, ()), 0.7), 1), (used[character], 0.6)])
        for character in listed.keys() | used.keys()
        if character in unihan("IRGSources")["kTotalStrokes"]
    }


def irregular_words(characters: Distributions) -> Table:
    """Folded word to its pinyin. Short words go first, so a longer one is listed only where they do not settle it."""
    phrases = {word: [toneless(first) for first, *_ in pinyin] for word, pinyin in phrases_dict.items()}
    phrases |= {place: _as_usual(place, phrases[place]) for place in listed_places() & phrases.keys()}
    known = {fold_script(word): pinyin for word, pinyin in (cedpane_names() | phrases).items()} | name_readings("name")
    words: Table = {}
    for word in sorted(known, key=len):
        pinyin = known[word]
        usable = 2 <= len(word) == len(pinyin) <= LONGEST_WORD and set(pinyin) <= syllable_table("hanyu").keys()
        if usable and (word in name_readings("name") or read_name(word, characters, words) != pinyin):
            words[word] = {" ".join(pinyin): 1.0}
    return words
