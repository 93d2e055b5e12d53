"""Finding the two sides of a text, as a bitext: a document with a line for each sentence, a tab and its translation."""

import csv
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse, groupby
from string import ascii_lowercase
from typing import NamedTuple

from yinyi.confusion_matrices.every_script import shipped_path
from yinyi.documents.archived_twins import archived_twins
from yinyi.documents.document import Document, SkippedError
from yinyi.documents.editions import SUBTITLES
from yinyi.documents.readers.markup import SHEETS, suffix_of
from yinyi.documents.readers.plain_text import read_text
from yinyi.documents.readers.subtitles import Cue, read_cues
from yinyi.documents.sources import whole_document
from yinyi.mining.miner import Miner
from yinyi.text.characters import is_latin
from yinyi.text.scripts import HAN, KANA, language_in, language_of, script_of

Row = tuple[str, str]

LONGEST_SIDE = 3000
"""Characters. A longer row is cut into sentences, and those are aligned."""
_LEAST_PROSE, _LEAST_PARAGRAPHS = 2, 3
_SPACES, _SMALL_LETTERS, _MOST_ASCII = 0.04, 0.2, 0.97
"""Shares of a text that has an English half: the first two are the least."""
_CITING = 0.55
"""Native lines with more ASCII than this share are a bibliography or a list of glosses, and no translation."""
_QUOTING = 0.8
"""The least share of ASCII in a line of English that quotes a native name or title."""
_IN_TIME = 0.75
_ENGLISH = 0.7
"""The least share of ASCII in the Latin one of two twins, whose menus and lists may be in the other language."""
_LEAST_KEPT, _KEPT_SHARE = 6, 0.6
_KEPT = re.compile("[a-z]{3,}|[0-9]{2,}")
_WORD = re.compile("[A-Za-z]{2}")
_PROSE = re.compile("[a-z]{2},? [a-z]+,? [a-z]{2}")


class Tongue(NamedTuple):
    script: str
    language: str

    @classmethod
    def of(cls, natives: Sequence[str], given: str | None) -> "Tongue":
        script = script_of("\n".join(natives[:: len(natives) // 300 + 1]))
        return cls(KANA, "ja") if script == HAN and given == "ja" else cls(script, language_in(script, given))

    @property
    def has_sounds(self) -> bool:
        """Whether a table of its sounds is shipped."""
        return shipped_path(language_of(self.script)).exists()


def rows_of(bitext: Document) -> list[Row]:
    return [line.partition("\t")[::2] for line in bitext.text.split("\n") if line]


def bitext(source: Document, rows: Iterable[Row]) -> Document:
    """A row that is repeated says nothing new."""
    lines = (f"{_tidied(latin)}\t{_tidied(native)}" for latin, native in rows)
    return replace(source, text="\n".join(dict.fromkeys(lines)), anchors=(), trace=None)


def may_be_bilingual(text: str) -> bool:
    """A first test that costs a text in one language almost nothing."""
    if text.isascii() or text.count(" ") + 3 * text.count("\t") < _SPACES * len(text):
        return False
    kept = text.encode("ascii", "ignore")
    small_letters = len(kept) - len(kept.translate(None, ascii_lowercase.encode()))
    return small_letters > _SMALL_LETTERS * len(text) and len(kept) < _MOST_ASCII * len(text)


def inner_rows(document: Document, miner: Miner, language: str | None) -> list[Row]:
    """The rows of a document that holds both languages, in columns or in alternating paragraphs."""
    # A sheet's other columns, with its ids and times, may outweigh its English.
    suffix = suffix_of(document.id)
    if document.text.isascii() or not (suffix in SHEETS or may_be_bilingual(document.text)):
        return []
    lines = document.text.split("\n")
    rows, latins, natives = list[Row](), list[str](), list[str]()
    for cells in _csv_cells(lines) if suffix == "csv" else (line.split("\t") for line in lines):
        other = list(filter(_is_native, cells))
        own = [cell for cell in cells if cell not in other and _WORD.search(cell)]
        if own and other:
            # Of several columns, the others hold ids, speakers and notes.
            rows.append((max(own, key=len), max(other, key=len)))
        else:
            latins += own
            natives += other
    # Two columns of bare terms are a list of glosses, which the miner reads as they stand.
    if sum(bool(_PROSE.search(latin)) for latin, _ in rows) < max(_LEAST_PROSE, len(rows) / 20):
        rows = []
    rows = [own for row in rows for own in _shortened(row, miner, language)]
    prose = sum(len(line) for line in latins if _PROSE.search(line))
    native = "".join(natives)
    is_balanced = prose > 0.4 * len(native.encode(errors="replace")) and _ascii_share(native) < _CITING
    if is_balanced and min(len(set(latins)), len(set(natives))) >= _LEAST_PARAGRAPHS and len(rows) < 5 * len(natives):
        rows += aligned_rows(latins, natives, miner, language, checked=True)
    return rows


def inner_bitext(document: Document, miner: Miner, language: str | None) -> Document | None:
    return bitext(document, rows) if (rows := inner_rows(document, miner, language)) else None


def glossed_part(bilingual: Document) -> Document:
    """What may hold glosses in a document whose two sides are paired: no gloss runs from one cell into the next."""
    cells = bilingual.text.replace("\t", "\n").split("\n")
    return replace(bilingual, text="\n".join(filterfalse(str.isascii, cells)))


def twin_rows(first: Document, second: Document, miner: Miner, language: str | None, *, checked: bool) -> list[Row]:
    """The rows of a text and its translation, in either order. If `checked`, none unless their content agrees."""
    from yinyi.mining.bilingual.sentences import split_sentences

    lines = [document.text.replace("\t", " ").split("\n") for document in (first, second)]
    # What both have, such as code and untranslated paragraphs, is no translation. Much of it shows them to be twins.
    shared = set(lines[0]).intersection(lines[1])
    texts = ("\n".join(line for line in own if line not in shared) for own in lines)
    native, latin = sorted(texts, key=_ascii_share)
    if _ascii_share(latin) < _ENGLISH or native.isascii():
        return []
    checked = checked and sum(map(len, shared)) < min(len(first.text), len(second.text)) / 2
    # A free translation still keeps the numbers and the Latin words of its original.
    kept, original = (set(_KEPT.findall(text.lower())) for text in (native, latin))
    checked = checked and len(kept & original) < max(_LEAST_KEPT, _KEPT_SHARE * len(kept))
    latins = [text for text in split_sentences(latin) if is_latin(text)]
    natives = [text for text in split_sentences(native) if not is_latin(text)]
    return aligned_rows(latins, natives, miner, language, checked=checked)


def read_twins(first: str, second: str, miner: Miner, language: str | None) -> Document:
    """The bitext of two files, under the native one's name. It is empty unless one translates the other."""
    documents = whole_document(first), whole_document(second)
    return twin_bitext(*documents, miner, language, timed_rows(_cues(first), _cues(second)))


def archive_bitexts(path: str, miner: Miner, language: str | None) -> list[Document]:
    """The bitext of each two files or pages of an archive that may be twins."""
    return [
        twin_bitext(first.document, second.document, miner, language, timed_rows(first.cues, second.cues))
        for first, second in archived_twins(path)
    ]


def twin_bitext(
    first: Document, second: Document, miner: Miner, language: str | None, rows: Sequence[Row] = ()
) -> Document:
    """The same for two documents, unless their `rows` are known."""
    native = min(first, second, key=lambda document: _ascii_share(document.text))
    return bitext(native, rows or twin_rows(first, second, miner, language, checked=True))


def aligned_rows(
    latins: Sequence[str], natives: Sequence[str], miner: Miner, language: str | None, *, checked: bool
) -> list[Row]:
    from yinyi.mining.bilingual.sentences import align_sentences

    if not natives or not (tongue := Tongue.of(natives, language)).has_sounds:
        return []
    beads = align_sentences(latins, natives, *tongue, miner, checked=checked)
    joint = "" if tongue.script in (HAN, KANA) else " "
    rows = [(" ".join(latins[bead.first : bead.last]), joint.join(natives[bead.start : bead.end])) for bead in beads]
    return [row for row in rows if max(map(len, row)) <= LONGEST_SIDE]


def timed_rows(first: Sequence[Cue], second: Sequence[Cue]) -> list[Row]:
    """The rows of two subtitle files, by their times. None if those do not agree, as when one is of another cut."""
    latins, natives = sorted((sorted(first), sorted(second)), key=lambda cues: -_ascii_share(_shown(cues)))
    if not (latins and natives):
        return []
    starts, partners, in_time = [cue.start for cue in latins], [], 0
    for cue in natives:
        last = bisect_right(starts, cue.end)
        near = [at for at in range(max(last - 6, 0), last) if _overlap(cue, latins[at]) > 0.5]
        in_time += any(abs(latins[at].start - cue.start) < 400 or abs(latins[at].end - cue.end) < 400 for at in near)
        partners.append(near)
    if in_time < _IN_TIME * min(len(latins), len(natives)):
        return []
    groups = groupby(zip(partners, natives, strict=True), lambda pair: pair[0])
    rows = ((_shown(latins[at] for at in near), _shown(cue for _, cue in own)) for near, own in groups if near)
    return [(latin, native) for latin, native in rows if is_latin(latin) and not is_latin(native)]


def _is_native(text: str) -> bool:
    return not (is_latin(text) or (_ascii_share(text) > _QUOTING and _PROSE.search(text)))


def _cues(source: str) -> list[Cue]:
    if suffix_of(source) not in SUBTITLES:
        return []
    try:
        return [cue for cue in read_cues(read_text(source), source) if isinstance(cue, Cue)]
    except SkippedError:  # It is reported where the file is read for its own glosses.
        return []


def _overlap(first: Cue, second: Cue) -> float:
    """As a share of the shorter one."""
    shorter = min(first.end - first.start, second.end - second.start)
    return (min(first.end, second.end) - max(first.start, second.start)) / max(shorter, 1)


def _shown(cues: Iterable[Cue]) -> str:
    return " ".join(line for cue in cues for line in cue.lines)


def _shortened(row: Row, miner: Miner, language: str | None) -> list[Row]:
    if max(map(len, row)) <= LONGEST_SIDE:
        return [row]
    return twin_rows(Document("", row[0]), Document("", row[1]), miner, language, checked=False)


def _csv_cells(lines: Sequence[str]) -> list[list[str]]:
    """By the separator that sets a Latin cell beside a native one in most rows. A title may stand above them."""

    def cells(separator: str, lines: Sequence[str]) -> list[list[str]]:
        return list(csv.reader((f"{line} " for line in lines), delimiter=separator))

    def fit(separator: str) -> int:
        return sum(len(set(map(is_latin, filter(str.strip, row)))) == 2 for row in cells(separator, lines[:200]))

    try:
        return cells(max("\t;,", key=fit), lines)
    except csv.Error:
        return []


def _ascii_share(text: str) -> float:
    return len(text.encode("ascii", "ignore")) / (len(text) + 1)


def _tidied(text: str) -> str:
    return " ".join(text.lstrip("# ").split())
