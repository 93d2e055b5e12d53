"""The table of established names: what a fresh install knows."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from yinyi.established.name import Form, Name
from yinyi.established.near import NearNames, reorderings
from yinyi.established.table_file import TableFile
from yinyi.text.folding import latin_form, native_form

OPEN_NAMES = Path(__file__).with_name("models") / "open.names"
SHARE_ALIKE_NAMES = OPEN_NAMES.with_name("share-alike.names")
"""The names that CC BY-SA sources add or change. The table works without this file."""
_SURELY_ONE_NAME = 12
"""From this length on, full names that sound alike are the same. Li Gang and Li Kang are not."""
_FAME_OF_A_LETTER = 10


class EstablishedNames:
    """The names of some files. Where two have the same Latin name, the earlier file holds."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._files = tuple(map(TableFile, paths))

    def by_latin(self, latin: str) -> list[Name]:
        """The bearers of a name, alias or abbreviation, the likeliest first. Accents and punctuation do not matter."""
        key = latin_form(latin)
        own = next(filter(None, (file.named(key) for file in self._files)), [])
        found = [(name.latin, name) for name in own] + self._pointed_to("aliases", key)
        # "Who" is not WHO.
        fitting = [
            (written, name)
            for written, name in found
            if not (_is_abbreviation(written) and latin.istitle() and not latin.isupper())
        ]
        ranked = sorted(fitting, key=lambda each: -each[1].fame * _likeness(latin, each[0]))
        return list({id(name): name for _, name in ranked}.values())

    def bearers(self, latin: str) -> list[Name]:
        """As `by_latin`, but a full name may also have its surname first, or be romanised in another way."""
        if (found := self.by_latin(latin)) or " " not in latin:
            return found
        if "," in latin and (found := self.by_latin(reorderings(latin)[0])):
            return found
        is_long = len(latin) >= _SURELY_ONE_NAME
        alike = _famous_names(self._files, _SURELY_ONE_NAME - 3).sounding_like(latin) if is_long else None
        return [name for name in self.by_latin(alike or "") if name.type == "person" and not name.is_word]

    def near(self, name: str, others: Sequence[str] = ()) -> list[str]:
        """The folded names that a misspelt one may mean, the likeliest first: better known ones, and any `others`."""
        distances = _famous_names(self._files, 0).distances(name) | NearNames(others).distances(name)
        least = min(distances.values(), default=(0, 0))[0]
        fames = {
            form: max((each.fame for each in self.by_latin(form)), default=0) + _FAME_OF_A_LETTER * (form in others)
            for form in distances
            if distances[form][0] == least
        }
        return sorted(fames, key=lambda form: _FAME_OF_A_LETTER * distances[form][1] - fames[form])

    def by_native(self, native: str) -> list[tuple[Name, Form]]:
        """The names that are spelt so, in either script and whatever the dots, the likeliest first."""
        named = self._pointed_to("natives", key := native_form(native))
        return sorted(
            ((name, form) for _, name in named if (form := name.form_of(key))), key=lambda each: -each[1].claim
        )

    def by_latins(self, latins: Iterable[str]) -> dict[str, list[Name]]:
        """`by_latin` of each name that is known."""
        return {latin: found for latin in set(latins) if (found := self.by_latin(latin))}

    @property
    def famous_latins(self) -> Sequence[str]:
        """The `latin_form` of the better known names and their aliases."""
        return _famous_latins(self._files)

    def _pointed_to(self, section: str, key: str) -> list[tuple[str, Name]]:
        return [
            (text, name)
            for number, file in enumerate(self._files)
            for text, name in file.pointed_to(section, key)
            if not any(earlier.has(latin_form(name.latin)) for earlier in self._files[:number])
        ]


@cache
def established_names() -> EstablishedNames:
    return EstablishedNames([SHARE_ALIKE_NAMES, OPEN_NAMES] if SHARE_ALIKE_NAMES.exists() else [OPEN_NAMES])


@lru_cache(2)
def _famous_latins(files: tuple[TableFile, ...]) -> list[str]:
    return list(dict.fromkeys(key for file in files for key in file.column("famous")))


@lru_cache(4)
def _famous_names(files: tuple[TableFile, ...], least_letters: int) -> NearNames:
    return NearNames([form for form in _famous_latins(files) if len(form) >= least_letters])


def _is_abbreviation(latin: str) -> bool:
    return latin.isupper() and len(latin) <= 4


def _likeness(asked: str, written: str) -> float:
    """How far two spellings with one folded form are the same name: Xi'an is not Xian, nor Ali Baba Alibaba."""
    if asked == written:
        return 1.0
    return 0.8 if asked.replace("-", " ").count(" ") == written.replace("-", " ").count(" ") else 0.3
