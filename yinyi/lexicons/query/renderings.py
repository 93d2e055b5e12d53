"""What is known of a name: the table's spellings and a lexicon's, ranked together. This module loads no database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from yinyi.established.name import REGIONS, SHORT, Form, Name, table_region
from yinyi.established.table import EstablishedNames, established_names
from yinyi.lexicons.query.ranking import Offer, Variant, group_variants
from yinyi.text.characters import NAME_DOT
from yinyi.text.folding import fold_script, latin_form, native_form
from yinyi.text.splitting import name_words

if TYPE_CHECKING:
    from yinyi.lexicons.entry import Entry

_LISTED_USE = 10
"""How many documents the sources' word on a name is worth, beside those of the press."""
_MINOR_WORK = 10
"""A word is as likely to be an unknown name as the title of a work of this fame."""
_UNKNOWN_NAME, _UNKNOWN_CHINESE_NAME = 10, 100
"""The pull of the names that the table lacks, on a long spelling and on one of two or three characters."""
_ALIAS_SHARE = 0.15
_AT_HOME, _ABROAD = 0.15, 0.1
"""The part of its best share that makes a spelling a region's own, and the pull that is left with none."""


@dataclass(frozen=True)
class Renderings:
    language: str = "zh"
    region: str | None = None
    entries: "Mapping[str, Sequence[Entry]]" = field(default_factory=dict)
    """A lexicon's entries for the names that will be asked about, and for their words."""
    table: EstablishedNames = field(default_factory=established_names)
    marks: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """The usages that hold for one person, by entry and by the person's `latin_form`."""
    by_script: bool = True
    """Whether a verdict on a spelling in the other script is taken to be for another region."""

    def natives(self, latin: str, *, as_word: bool = False) -> list[Variant]:
        """The spellings of a Latin name, or of a word inside a personal name, the best first and the rejected last."""
        names = [name for name in self.table.bearers(latin) if name.is_word or not as_word]
        entries, offers = self.entries.get(latin, ()), list(self._native_offers(names))
        if names and names[0].type == "person" and " " in latin:
            # Adam Smith's entry 史密斯 has the uses of every Smith. Those count through the word, if they are his.
            entries = [replace(each, uses=0) if _is_surname(each, names[0]) else each for each in entries]
        variants = self._ranked(entries, offers)
        if self.entries and len(name_words(latin)) > 1 and (by_words := list(self._by_words(latin, variants))):
            variants = self._ranked([*entries, *by_words], offers)
        return variants

    def latins(self, native: str, *, as_word: bool = False) -> list[Variant]:
        """The Latin names of a spelling, the best first."""
        found = [each for each in self.table.by_native(native) if each[0].is_word or not as_word]
        found = found or self._without_generic(native)
        pulls = [2 ** (form.claim / 3) * self._at_home(form) for _, form in found]
        may_be_chinese = len(native) <= 3 and not as_word and not any("cc-cedict" in form.sources for _, form in found)
        total = sum(pulls) + (_UNKNOWN_CHINESE_NAME if may_be_chinese else _UNKNOWN_NAME)
        use = _LISTED_USE + sum(sum(form.documents) for _, form in found)
        offers = [
            Offer(latin, name, form, share, share * use)
            for (name, form), pull in zip(found, pulls, strict=True)
            for place, latin in enumerate(_latin_names(name))
            if (share := pull / total * (1 - _ALIAS_SHARE * bool(name.aliases)) * _ALIAS_SHARE**place)
        ]
        return group_variants(self.entries.get(native, ()), None, offers, "latin")

    def _without_generic(self, native: str) -> list[tuple[Name, Form]]:
        """The well-known places that a spelling is with a word such as 岛 after it."""
        is_longer = len(native) > 2 and fold_script(native[-1]) in "岛市州省郡"
        found = self.table.by_native(native[:-1]) if is_longer else []
        return [(name, form) for name, form in found if name.type == "place" and name.fame >= _MINOR_WORK]

    def _at_home(self, form: Form) -> float:
        """How far a spelling is the readers' own: 汉斯 is Hanks only in Hong Kong."""
        region = table_region(self.region) if self.by_script else None
        return min(_ABROAD + form.share(region) / max(form.shares) / _AT_HOME, 1) if region and any(form.shares) else 1

    def _ranked(self, entries: "Iterable[Entry]", offers: list[Offer]) -> list[Variant]:
        return group_variants(entries, self.region, offers, "native", by_script=self.by_script)

    def _native_offers(self, names: list[Name]) -> Iterator[Offer]:
        region = table_region(self.region)
        columns = [REGIONS.index(region)] if region else range(len(REGIONS))
        names = [name for name in names if any(form.language == self.language for form in name.forms)]
        # The table has put the likeliest bearer first, by more than fame.
        weights = [(min(each.fame for each in names[: place + 1]) + 2) ** 3 * 0.7**place for place in range(len(names))]
        is_title = all(name.type == "work" and " " not in name.latin for name in names)
        total = sum(weights) + is_title * _MINOR_WORK**3
        for name, weight in zip(names, weights, strict=True):
            forms = [form for form in name.forms if form.language == self.language]
            uses = [_LISTED_USE + sum(form.documents[column] for form in forms) for column in range(len(REGIONS))]
            for form in forms:
                if share := weight / total * sum(form.shares[column] for column in columns) / len(columns):
                    use = weight / total * sum(form.shares[column] * uses[column] for column in columns)
                    yield Offer(name.latin, name, form, share, use)

    def _by_words(self, latin: str, variants: list[Variant]) -> "Iterator[Entry]":
        """The lexicon's entries for the words of a name, as entries of the whole name: Putin, in Vladimir Putin."""
        words = name_words(latin)
        texts = [variant.native(self.region) for variant in variants]
        base = next((text for text in texts if NAME_DOT in text), None)
        chosen: dict[int, list[Entry]] = {}
        for place, word in ((0, words[0]), (-1, words[-1])):
            for entry in sorted(self._for_person(word, latin), key=lambda entry: entry.rank(self.region)):
                holding = [text for text in texts if _has_part(text, place, entry.native_form)]
                if entry.is_unwanted:
                    yield from (_as_whole(entry, latin, text) for text in holding)
                elif entry.authority(self.region, by_script=self.by_script) < 0:
                    chosen.setdefault(place, []).append(entry)
                elif place == -1 and holding and self._leads(latin, word) and self._mostly_spells(entry.native, word):
                    yield _as_whole(entry, latin, holding[0])
        if not base:
            yield from self._inside_words(latin, texts[:1])
            return
        parts = base.split(NAME_DOT)
        if 0 in chosen:
            parts[0] = Variant((chosen[0][0],)).native(self.region)
            # A verified given name is no reason to drop an adopted name.
            if -1 not in chosen and base == texts[0]:
                yield _as_whole(chosen[0][0], latin, NAME_DOT.join(parts))
        for entry in chosen.get(-1, ()):
            yield _as_whole(entry, latin, NAME_DOT.join([*parts[:-1], Variant((entry,)).native(self.region)]))

    def _for_person(self, word: str, latin: str) -> "Iterator[Entry]":
        """A word's entries as they hold for one person. What is preferred for Boris Johnson is not for Magic."""
        for entry in self.entries.get(word, ()):
            marks = self.marks.get(entry.id, {})
            if usage := marks.get(latin_form(latin)):
                yield replace(entry, usage=usage, for_regions=(self.region or "",))
            elif not marks or entry.usage or entry.is_unwanted:
                yield entry

    def _inside_words(self, latin: str, texts: list[str]) -> "Iterator[Entry]":
        """A preferred spelling takes the place of its rival in a name without dots: Sydney, in Sydney University."""
        for word in name_words(latin):
            if preferred := next((each for each in self.entries.get(word, ()) if each.usage == "preferred"), None):
                rivals = [native_form(each.native(None)) for each in self.natives(word)]
                for text in texts:
                    if rival := next((each for each in rivals if len(each) > 1 and each in fold_script(text)), None):
                        start, wanted = fold_script(text).index(rival), Variant((preferred,)).native(self.region)
                        yield _as_whole(preferred, latin, text[:start] + wanted + text[start + len(rival) :])

    def _mostly_spells(self, native: str, surname: str) -> bool:
        """Whether the uses of a spelling are a surname's. Those of 拜仁 are Bayern's, and not Bryant's."""
        bearers = self.table.by_native(native)[:1]
        return all(latin_form(name.latin).endswith(latin_form(surname)) for name, _ in bearers)

    def _leads(self, latin: str, surname: str) -> bool:
        """Whether a surname by itself usually means this person, so that its uses are theirs."""
        person, word = (next(iter(self.table.by_latin(each)), None) for each in (latin, surname))
        if not (person and word):
            return word is None
        region = table_region(self.region) or REGIONS[0]
        usual = [form.simplified for name in (person, word) for form in name.spellings(region)[:1]]
        return person.fame >= 0.8 * word.fame and len(usual) == 2 and usual[0].endswith(usual[1])


def _latin_names(name: Name) -> list[str]:
    """English says NATO and TSMC, and spells out the names whose initials are fewer."""
    aliases = name.aliases if name.type != "place" else ()
    acronyms = [alias for alias in aliases if alias.isupper() and alias.isalpha() and len(alias) >= 4]
    return list(dict.fromkeys([*acronyms[:1], name.latin, *name.aliases]))[:3]


def _is_surname(entry: "Entry", person: Name) -> bool:
    form = person.form_of(entry.native)
    return bool(form and form.role == SHORT) or (entry.origin == "foreign" and NAME_DOT not in entry.native)


def _has_part(text: str, place: int, form: str) -> bool:
    return native_form(text.split(NAME_DOT)[place]) == form and (NAME_DOT in text or place == -1)


def _as_whole(word: "Entry", latin: str, native: str) -> "Entry":
    forms = latin_form(latin), native_form(native)
    return replace(word, latin=latin, native=native, latin_form=forms[0], native_form=forms[1], whole=False)
