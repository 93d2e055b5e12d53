"""Glossaries for OmegaT and DeepL, which take one target for each source, and a user dictionary for jieba."""

import logging
import re
from collections.abc import Iterator
from typing import BinaryIO

from yinyi.documents.tables.records import FORMULA_SIGNS
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, Entry
from yinyi.lexicons.exports.source import Source, members
from yinyi.lexicons.exports.terms import stands_alone
from yinyi.lexicons.query.romanised import is_romanised
from yinyi.text.folding import both_scripts

DEEPL_BYTES = 10 * 1024 * 1024

_BREAKS = re.compile(r"[\s\0-\x1f\x7f-\x9f]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
log = logging.getLogger(__name__)


def write_omegat(file: BinaryIO, source: Source) -> int:
    """Source, target, and a comment with the other spellings."""
    file.write(b"# Glossary in tab-separated format -*- coding: utf-8 -*-\n")
    lines = 0
    for term, target, others in _choices(source):
        lines += 1
        spellings = (getattr(each, source.sides[1]) + " (deprecated)" * (each.usage == DEPRECATED) for each in others)
        remarks = [target.usage or target.status, f"also {', '.join(spellings)}" if others else "", target.note]
        file.write(_line(term, getattr(target, source.sides[1]), "; ".join(filter(None, remarks))))
    return lines


def write_deepl(file: BinaryIO, source: Source) -> int:
    sizes = [file.write(_line(term, getattr(target, source.sides[1]))) for term, target, _ in _choices(source)]
    if (size := sum(sizes)) > DEEPL_BYTES:
        log.warning("DeepL takes glossaries of up to 10 MiB, and this one has %.0f: try --min-count.", size / 2**20)
    return len(sizes)


def write_jieba(file: BinaryIO, source: Source) -> int:
    """A word and its tag. With no frequency given, jieba works out one that keeps the word together."""
    for variants in source.names("native"):
        words: dict[str, str] = {}
        for entry in filter(stands_alone, reversed(members(variants))):
            # jieba cuts at a name's dots whatever it is told. The words of a mined name are entries of their own.
            for word in [entry.native, *(() if entry.count else _WORD.findall(entry.native))]:
                forms = both_scripts(word) if source.layout.expand and entry.language == "zh" else [word]
                words |= dict.fromkeys(forms, "nrt" if entry.origin == "foreign" else "nz")
        file.write(b"".join(_line(f"{word} {tag}") for word, tag in sorted(words.items())))
    return source.read


def _choices(source: Source) -> Iterator[tuple[str, Entry, list[Entry]]]:
    """Each source term, its target, and the targets that were passed over."""
    side, other_side = source.sides
    for variants in source.names():
        # These files have no way to escape a cell that a spreadsheet would run. No name starts like that.
        ranked = [each for each in members(variants) if not {each.latin[0], each.native[0]} & {*FORMULA_SIGNS, "#"}]
        terms = {getattr(entry, side).casefold(): getattr(entry, side) for entry in reversed(ranked)}
        for folded, term in sorted(terms.items()):
            own = [entry for entry in ranked if getattr(entry, side).casefold() == folded or entry.usage == PREFERRED]
            best = next((entry for entry in own if entry.usage != DEPRECATED), None)
            # A deprecated spelling may still be met in a source text. It must only never be the target.
            if best := best or next((entry for entry in own if is_romanised(entry) != source.layout.reverse), None):
                others = {getattr(entry, other_side): entry for entry in ranked}
                yield term, best, [entry for name, entry in others.items() if name != getattr(best, other_side)]


def _line(*cells: str) -> bytes:
    return ("\t".join(_BREAKS.sub(" ", cell).strip() for cell in cells) + "\n").encode()
