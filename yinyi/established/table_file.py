"""The file of a table of names. It opens without being read, and needs no library.

After a line of JSON come sections of sorted rows, compressed in blocks. The JSON gives each block's place and first
key, so a look-up unpacks one block. The sections are:

    names    the Latin name, type, fame, whether it is a word, qualifier, aliases, and a cell for each form
    aliases  another Latin name, and the numbers of its rows in `names`
    natives  a folded spelling, and the same
    famous   the folded Latin names and aliases that near matches are sought among
"""

import json
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from yinyi.established.name import ADOPTED, REGIONS, SHORT, TYPES, WHOLE, Form, Name
from yinyi.text.folding import latin_form, native_form, to_traditional

_BLOCK = 512
_OFTEN, _REMEMBERED_NAMES = 30, 1 << 15
_ROLES = (WHOLE, SHORT, ADOPTED)
_LEAST_FAME_FOR_NEAR_MATCHES = 8
_KEYS: dict[str, Callable[[str], str]] = {
    "names": lambda row: latin_form(row.partition("\t")[0]),
    "aliases": lambda row: latin_form(row.partition("\t")[0]),
    "natives": lambda row: row.partition("\t")[0],
    "famous": str,
}


class TableFile:
    def __init__(self, path: Path) -> None:
        header, _, self._packed = path.read_bytes().partition(b"\n")
        contents = json.loads(header)
        self.sources: list[str] = contents["sources"]
        self._firsts: dict[str, list[str]] = contents["firsts"]
        self._offsets: dict[str, list[int]] = contents["offsets"]
        self._block, self._name = cache(self._unpacked), lru_cache(_REMEMBERED_NAMES)(self._parsed)
        self._named_sources = cache(lambda letters: tuple(self.sources[ord(each) - ord("a")] for each in letters))
        self._asked: Counter[tuple[str, int]] = Counter()
        self._keys: dict[tuple[str, int], list[str]] = {}

    def named(self, key: str) -> list[Name]:
        """The names with this folded Latin form."""
        return [self._name(row) for row in self._rows("names", key)]

    def has(self, key: str) -> bool:
        return any(self._rows("names", key))

    def pointed_to(self, section: str, key: str) -> Iterator[tuple[str, Name]]:
        """The names that an alias or a native spelling stands for, each with that alias or spelling."""
        for row in self._rows(section, key):
            text, *numbers = row.split("\t")
            for block, place in (divmod(int(number, 16), _BLOCK) for number in numbers):
                yield text, self._name(self._block("names", block)[place])

    def names(self) -> Iterator[Name]:
        for number in range(len(self._firsts["names"])):
            yield from map(self._name, self._unpacked("names", number))

    def column(self, section: str) -> list[str]:
        """The first cell of every row."""
        rows = chain.from_iterable(self._unpacked(section, number) for number in range(len(self._firsts[section])))
        return [row.partition("\t")[0] for row in rows]

    def _rows(self, section: str, key: str) -> Iterator[str]:
        firsts, key_of = self._firsts[section], _KEYS[section]
        for number in range(max(bisect_left(firsts, key) - 1, 0), len(firsts)):
            if firsts[number] > key:
                return
            rows, block = self._block(section, number), (section, number)
            # Folding all of a block's keys pays only if it is asked often.
            self._asked[block] += 1
            if self._asked[block] == _OFTEN:
                self._keys[block] = list(map(key_of, rows))
            keys = self._keys.get(block)
            place = bisect_left(keys, key) if keys else bisect_left(rows, key, key=key_of)
            while place < len(rows) and (keys[place] if keys else key_of(rows[place])) == key:
                yield rows[place]
                place += 1

    def _unpacked(self, section: str, number: int) -> list[str]:
        start, end = self._offsets[section][number : number + 2]
        return zlib.decompress(self._packed[start:end]).decode().split("\n")

    def _parsed(self, row: str) -> Name:
        latin, kind, fame, is_word, qualifier, aliases, *forms = row.split("\t")
        type_ = TYPES[int(kind)] if kind else None
        others = tuple(aliases.split("|")) if aliases else ()
        return Name(latin, type_, int(fame), bool(is_word), qualifier, others, tuple(map(self._form, forms)))

    def _form(self, cell: str) -> Form:
        native, traditional, language, role, shares, documents, claim, sources = cell.split("|")
        return Form(
            language or "zh",
            native,
            traditional or to_traditional(native),
            _ROLES[int(role)],
            _shares(shares),
            tuple(map(int, documents.split())) or (0,) * len(REGIONS),
            int(claim),
            self._named_sources(sources),
        )


@lru_cache(1 << 14)
def _shares(cell: str) -> tuple[float, ...]:
    return tuple(int(share) / 100 for share in cell.split())


def packed_table(names: Iterable[Name]) -> bytes:
    """The file's contents for some names. Namesakes keep their order."""
    ordered = sorted(names, key=lambda each: latin_form(each.latin))
    sources = sorted({source for name in ordered for form in name.forms for source in form.sources})
    letters = {source: chr(ord("a") + number) for number, source in enumerate(sources)}
    pointers: dict[str, dict[str, list[str]]] = {"aliases": defaultdict(list), "natives": defaultdict(list)}
    famous: set[str] = set()
    for number, name in enumerate(ordered):
        for alias in name.aliases:
            pointers["aliases"][alias].append(f"{number:x}")
        for key in {native_form(form.simplified) for form in name.forms}:
            pointers["natives"][key].append(f"{number:x}")
        if name.fame >= _LEAST_FAME_FOR_NEAR_MATCHES:
            famous.update(map(latin_form, (name.latin, *name.aliases)))
    sections = {"names": [_row(name, letters) for name in ordered], "famous": sorted(famous)}
    for section, rows in pointers.items():
        sections[section] = sorted(("\t".join([text, *rows[text]]) for text in sorted(rows)), key=_KEYS[section])

    body, offsets = bytearray(), {}
    for section, lines in sections.items():
        offsets[section] = [len(body)]
        for start in range(0, len(lines), _BLOCK):
            body += zlib.compress("\n".join(lines[start : start + _BLOCK]).encode(), 9)
            offsets[section].append(len(body))
    firsts = {section: list(map(_KEYS[section], lines[::_BLOCK])) for section, lines in sections.items()}
    return json.dumps({"sources": sources, "firsts": firsts, "offsets": offsets}).encode() + b"\n" + body


def _row(name: Name, letters: Mapping[str, str]) -> str:
    kind = str(TYPES.index(name.type)) if name.type else ""
    cells = [name.latin, kind, str(name.fame), "w" * name.is_word, name.qualifier, "|".join(name.aliases)]
    for form in name.forms:
        fields = (
            form.simplified,
            "" if form.traditional == to_traditional(form.simplified) else form.traditional,
            "" if form.language == "zh" else form.language,
            str(_ROLES.index(form.role)),
            " ".join(str(round(100 * share)) for share in form.shares),
            " ".join(map(str, form.documents)) if any(form.documents) else "",
            str(form.claim),
            "".join(map(letters.__getitem__, form.sources)),
        )
        cells.append("|".join(fields))
    return "\t".join(cells)
