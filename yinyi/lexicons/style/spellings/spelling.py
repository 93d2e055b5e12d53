"""The spellings that a check judges: each name of a Chinese text, word by word."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from yinyi.established.name import Form, Name
from yinyi.established.near import sound_keys
from yinyi.recognition.chinese.bearers import bearers_of_native
from yinyi.recognition.chinese.cut import gloss_after
from yinyi.recognition.chinese.slips import familiar_names
from yinyi.recognition.chinese.words import is_word
from yinyi.recognition.known import PERSON, PLACE, generic_words
from yinyi.recognition.referent import Referent
from yinyi.text.characters import HAN_RUN
from yinyi.text.folding import fold_script, latin_form


class Place(NamedTuple):
    text: int
    start: int
    end: int


@dataclass(eq=False)
class Spelling:
    """A name or one word of it, as one text spells it."""

    form: str
    text: int
    type: str
    places: list[Place] = field(default_factory=list)
    glosses: set[str] = field(default_factory=set)
    """The Latin names that the text gives for it."""
    is_given_name: bool = True
    """Whether it only ever stands before another word of a name. The regions have no settled way with those."""
    fellows: set[str] = field(default_factory=set)
    """The other words of the full names that it is in."""

    @cached_property
    def known(self) -> list[tuple[Name, Form]]:
        """Its bearers, as far as a gloss allows them."""
        bearers = [(name, form) for name in bearers_of_native(self.form) if (form := name.form_of(self.form))]
        if self.fellows and self.type == PERSON:
            bearers = [(name, form) for name, form in bearers if name.type == PERSON]
        return [each for each in bearers if not self.glosses or self._is_glossed_as(each[0])]

    def _is_glossed_as(self, name: Name) -> bool:
        return not self.latins.isdisjoint(sounds((name.latin, *name.aliases)))

    @cached_property
    def latins(self) -> set[str]:
        """The sounds of its glosses, and of their words that it may stand for."""
        glosses = (gloss.removesuffix(" Jr.").split() for gloss in self.glosses)
        words = (word for gloss in glosses for word in (" ".join(gloss), gloss[0], gloss[-1]))
        return set(sounds(words))


class Advice(NamedTuple):
    better: str
    name: str
    reason: str


def spellings_of(texts: Sequence[str], referents: Sequence[Sequence[Referent]]) -> Iterator[Spelling]:
    for number, (text, own) in enumerate(zip(texts, referents, strict=True)):
        found: dict[str, Spelling] = {}
        for referent in own:
            for start, end, written in referent.occurrences:
                words, gloss = list(_words(referent, start, fold_script(written))), gloss_after(text, end)
                for at, word, kind in words:
                    spelling = found.setdefault(word, Spelling(word, number, kind))
                    spelling.places.append(Place(number, at, at + len(word)))
                    spelling.glosses.update(
                        [gloss] if gloss and (kind == PERSON or (at == start and end - start - len(word) < 2)) else ()
                    )
                    spelling.fellows.update(other for _, other, _ in words if other not in word and word not in other)
                    spelling.is_given_name &= kind == PERSON and at + len(word) < end
        yield from found.values()


def _words(referent: Referent, start: int, written: str) -> Iterator[tuple[int, str, str]]:
    """The words between a name's dots, or the name and the known names inside it: 悉尼 is in 悉尼大學."""
    yield from (
        (start + word.start(), word[0], referent.type) for word in HAN_RUN.finditer(written) if len(word[0]) > 1
    )
    for part in referent.parts if len(referent.parts) > 1 and written == "".join(referent.parts) else ():
        if len(part) > 1 and part not in generic_words() and (part in familiar_names() or not is_word(part)):
            yield start, part, PLACE
        start += len(part)


def sounds(latins: Iterable[str]) -> list[str]:
    """What the romanisations of a name share: Zelensky and Zelenskiy are one."""
    return sound_keys(list(map(latin_form, latins)))
