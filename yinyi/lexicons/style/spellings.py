"""The doubtful spellings of some Chinese texts: another region's, a near miss of a name, or one of two for a name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from yinyi.established.name import REGIONS, SHORT, Form, Name
from yinyi.established.near import sound_keys
from yinyi.lexicons.query.renderings import Renderings
from yinyi.lexicons.style.flags import NEAR_MISS, NOT_PREFERRED, OTHER_REGION, TWO_SPELLINGS, Doubt
from yinyi.lexicons.style.rendering import Renderer
from yinyi.recognition.chinese import abbreviates, bearers_of_native, gloss_after
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, OneBearer, generic_words, known_names
from yinyi.recognition.referent import Referent
from yinyi.recognition.slips import (
    ALIKE,
    HALF_ALIKE,
    SAME_SOUND,
    differences,
    familiar_names,
    is_by_sound,
    is_word,
    sound_key,
)
from yinyi.text.characters import HAN_RUN
from yinyi.text.folding import fold_script, latin_form, to_traditional
from yinyi.text.scripts import HANS, han_script, script_in_region

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

_VOUCHED, _IN_THE_NEWS = 10_000.0, 300.0
"""The support of a spelling that a person has verified, and of a short name of the news. It is counted in documents."""
_ESTABLISHED, _FAMOUS = 3.0, 10.0
_FAR_MORE = 8.0
_ITS_OWN, _NOT_ITS_OWN = 0.25, 0.12
"""The share from which a spelling is a region's own, and the part of the best one's share under which it is not."""
_WELL_KNOWN = 25


class _Place(NamedTuple):
    text: int
    start: int
    end: int


@dataclass(eq=False)
class _Spelling:
    """A name or one word of it, as one text spells it."""

    form: str
    text: int
    type: str
    places: list[_Place] = field(default_factory=list)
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
        return not self.latins.isdisjoint(_sounds((name.latin, *name.aliases)))

    @cached_property
    def latins(self) -> set[str]:
        """The sounds of its glosses, and of their words that it may stand for."""
        words = (word for gloss in self.glosses for word in (gloss, gloss.split()[0], gloss.split()[-1]))
        return set(_sounds(words))


class _Advice(NamedTuple):
    better: str
    name: str
    reason: str


def doubtful_spellings(
    texts: Sequence[str],
    referents: Sequence[Sequence[Referent]],
    region: str | None,
    lexicon: "Lexicon | None",
    vouched: Sequence[str] = (),
) -> list[list[Doubt]]:
    """For each text. `vouched` has more spellings that a near miss may be meant for."""
    spellings = list(_spellings(texts, referents))
    judge = _Judge(texts, spellings, region, Renderer("native", region, lexicon), vouched)
    doubts: list[list[Doubt]] = [[] for _ in texts]
    for spelling, advice in judge.advice().items():
        doubts[spelling.text] += [Doubt(start, end, *advice) for _, start, end in spelling.places]
    return [sorted(each, key=lambda doubt: doubt.start - doubt.end) for each in doubts]


def _spellings(texts: Sequence[str], referents: Sequence[Sequence[Referent]]) -> Iterator[_Spelling]:
    for number, (text, own) in enumerate(zip(texts, referents, strict=True)):
        found: dict[str, _Spelling] = {}
        for referent in own:
            for start, end, written in referent.occurrences:
                words, gloss = list(_words(referent, start, fold_script(written))), gloss_after(text, end)
                for at, word, kind in words:
                    spelling = found.setdefault(word, _Spelling(word, number, kind))
                    spelling.places.append(_Place(number, at, at + len(word)))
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


class _Judge:
    def __init__(
        self,
        texts: Sequence[str],
        spellings: list[_Spelling],
        region: str | None,
        renderer: Renderer,
        vouched: Sequence[str],
    ) -> None:
        self.texts, self.spellings, self.region = texts, spellings, region
        self.vouched = {form: _near_forms(form, vouched) for form in {each.form for each in spellings}}
        """For each spelling, the verified ones that are a slip away."""
        self.counts, self.by_form = Counter[str](), defaultdict[str, list[_Spelling]](list)
        for spelling in spellings:
            self.counts[spelling.form] += len(spelling.places)
            self.by_form[spelling.form].append(spelling)
        latins = (
            {name.latin for each in spellings for name, _ in each.known[:1]} if renderer.lexicon is not None else ()
        )
        self.ranking: Renderings = renderer.renderings([*self.by_form, *chain(*self.vouched.values()), *latins])
        self.scripts = [_script(text) or script_in_region(region or "") for text in texts]

    def advice(self) -> dict[_Spelling, _Advice]:
        found: dict[_Spelling, _Advice] = {}
        doubted = [each for each in self.spellings if self._support(each.form) < _VOUCHED]
        for check in (self._for_the_house, self._for_the_region, self._among_the_texts, self._near_a_known_name):
            found |= {each: advice for each in doubted if each not in found and (advice := check(each))}
        # What is itself to be changed is no model for another spelling.
        final = {(each.text, each.form): advice.better for each, advice in found.items()}
        found = {
            each: advice._replace(better=final.get((each.text, advice.better), advice.better))
            for each, advice in found.items()
        }
        return {each: self._as_written(each, self._regional(each, advice)) for each, advice in found.items()}

    def _regional(self, spelling: _Spelling, advice: _Advice) -> _Advice:
        """A slip in another region's spelling is mended to this region's."""
        meant = _Spelling(
            fold_script(advice.better), spelling.text, spelling.type, [], spelling.glosses, spelling.is_given_name
        )
        is_open = advice.reason in (NEAR_MISS, TWO_SPELLINGS) and self._support(meant.form) < _VOUCHED
        own = (self._for_the_house(meant) or self._for_the_region(meant)) if is_open else None
        return advice._replace(better=own.better) if own else advice

    def _as_written(self, spelling: _Spelling, advice: _Advice) -> _Advice:
        """With the better spelling as the same text has it, or else in that text's script."""
        form = fold_script(advice.better)
        place = next((each.places[0] for each in self.by_form.get(form, ()) if each.text == spelling.text), None)
        if place:
            return advice._replace(better=self.texts[place.text][place.start : place.end])
        listed = (each.traditional for _, each in known_names().by_native(form))
        traditional = advice.better if advice.better != form else next(listed, to_traditional(form))
        return advice._replace(better=form if self.scripts[spelling.text] == HANS else traditional)

    def _support(self, form: str) -> float:
        """How many documents are known to use a spelling."""
        entries = [each for each in self.ranking.entries.get(form, ()) if not each.is_unwanted]
        if any(each.status == "verified" for each in entries):
            return _VOUCHED
        return _listed_support(form) + sum(each.use_in(None) for each in entries)

    def _latin(self, spelling: _Spelling, better: str) -> str:
        own = (each.latin for each in self.ranking.entries.get(better, ()))
        others = (
            gloss for each in self.by_form.get(better, ()) if each.text == spelling.text for gloss in each.glosses
        )
        return next(
            iter(
                [
                    *sorted(spelling.glosses),
                    *sorted(others),
                    *own,
                    *(each.latin for each in bearers_of_native(better)),
                    "",
                ]
            )
        )

    def _for_the_house(self, spelling: _Spelling) -> _Advice | None:
        """An established spelling of a name for which the lexicon prefers another. Its own entries have their rules."""
        name = spelling.known[0][0] if spelling.known and not self.ranking.entries.get(spelling.form) else None
        if not name or not self.ranking.entries.get(name.latin):
            return None
        best = replace(self.ranking, table=OneBearer(name)).natives(name.latin)[0]
        better = best.native(None)
        is_preferred = any(each.usage == "preferred" for each in best.entries[:1])
        is_same = spelling.form in HAN_RUN.findall(fold_script(better)) or abbreviates(
            spelling.form, fold_script(better)
        )
        return _Advice(better, name.latin, NOT_PREFERRED) if is_preferred and not is_same else None

    def _for_the_region(self, spelling: _Spelling) -> _Advice | None:
        """Another region's spelling, which this region does not use for any likely bearer."""
        if not self.region or not spelling.known or (spelling.is_given_name):
            return None
        (name, form), column = spelling.known[0], REGIONS.index(self.region)
        rivals = [each for each in spelling.known if each[1].claim >= form.claim - 6]
        if not all(_is_foreign_to(self.region, *each) for each in rivals[:1]) or any(
            each.share(self.region) >= _ITS_OWN and each.documents[column] > 1 for _, each in rivals
        ):
            return None
        best = replace(self.ranking, table=OneBearer(name)).natives(name.latin)[0]
        better = _matching_word(best.native(self.region), spelling.form, name, self.region)
        short, long = sorted((fold_script(better), spelling.form), key=len)
        if (
            short == long
            or _is_part(short, long)
            or (abbreviates(short, long) and len(long) > len(short) + 1 and name.type != PERSON)
        ):
            return None
        if (
            spelling.form[-2:] in generic_words()
            and not fold_script(better).endswith(spelling.form[-2:])
            and name.type != ORGANISATION
        ):
            return None
        return _Advice(better, name.latin, OTHER_REGION)

    def _among_the_texts(self, spelling: _Spelling) -> _Advice | None:
        """Another spelling of the same name that the texts have, if that is the one to keep."""
        rivals = [
            other
            for form in self._rival_forms(spelling)
            for other in self.by_form[form]
            if self._standing(other, spelling) > self._standing(spelling, other) and self._are_one(spelling, other)
        ]
        best = max(rivals, key=lambda other: self._standing(other, spelling), default=None)
        if not best:
            return None
        is_slip = self._support(best.form) >= _FAMOUS and self._support(spelling.form) < 1
        return _Advice(best.form, self._latin(spelling, best.form), NEAR_MISS if is_slip else TWO_SPELLINGS)

    def _standing(self, spelling: _Spelling, beside: _Spelling) -> tuple[float, ...]:
        """Sorts the spelling to keep last: the verified one, the region's, the established, the commoner, the first."""
        support, other = self._support(spelling.form), self._support(beside.form)
        share = spelling.known[0][1].share(self.region) if self.region and spelling.known else 0
        is_established = (support >= 1 and support * _FAR_MORE > other) or support >= _FAMOUS
        first = min(each.places[0] for each in self.by_form[spelling.form])
        glossed = any(each.glosses for each in self.by_form[spelling.form])
        return (
            support >= _VOUCHED,
            share >= _ITS_OWN,
            is_established,
            self.counts[spelling.form],
            glossed,
            support,
            -first.text,
            -first.start,
        )

    def _rival_forms(self, spelling: _Spelling) -> set[str]:
        listed = {form.simplified for name, _ in spelling.known[:2] for form in name.forms}
        named = {form for latin in self._names(spelling) for form in self._by_latin[latin]}
        near = {form for key in _likeness_keys(spelling.form) for form in self._by_likeness[key]}
        return (listed & self.by_form.keys() | named | near) - {spelling.form}

    def _names(self, spelling: _Spelling) -> set[str]:
        """The Latin forms that a gloss or the lexicon gives for a spelling."""
        entries = self.ranking.entries.get(spelling.form, ()) if not spelling.glosses else ()
        return {*map(latin_form, spelling.glosses), *(each.latin_form for each in entries if each.status != "rejected")}

    @cached_property
    def _by_latin(self) -> defaultdict[str, set[str]]:
        forms = defaultdict(set)
        for spelling in self.spellings:
            for latin in self._names(spelling):
                forms[latin].add(spelling.form)
        return forms

    @cached_property
    def _by_likeness(self) -> defaultdict[str | bytes, set[str]]:
        forms = defaultdict[str | bytes, set[str]](set)
        for form in self.by_form:
            for key in _likeness_keys(form):
                forms[key].add(form)
        return forms

    def _are_one(self, one: _Spelling, other: _Spelling) -> bool:
        """Whether two spellings are of one name, and not its short form, its other name or a namesake's."""
        is_same_text = one.text == other.text
        if one.glosses and other.glosses and not self._names(one) & self._names(other):
            return False
        are_people = one.type == other.type == PERSON and one.fellows and other.fellows
        if one.form in other.fellows or (are_people and not one.fellows & other.fellows):
            return False
        if _is_part(one.form, other.form):
            return False
        nearness = _nearness(one.form, other.form)
        if self._names(one) & self._names(other):
            is_whole = (
                not (one.fellows or other.fellows or _has_generic(one.form, other.form))
                and is_by_sound(one.form)
                and is_by_sound(other.form)
            )
            return nearness > 0 or (is_whole and not abbreviates(*sorted((one.form, other.form), key=len)))
        for name, form in one.known[:2]:
            if (rival := name.form_of(other.form)) and (name in dict(other.known[:3]) or not other.known):
                is_namesake = name.is_word and name.fame < _WELL_KNOWN and not is_same_text
                if not is_namesake and (
                    _are_regional(form, rival) or (nearness > 0 and (is_same_text or not name.is_word))
                ):
                    return True
                if is_same_text and _are_one_surname(name, form, rival):
                    return True
        own, its = self._support(one.form), self._support(other.form)
        is_dwarfed = is_same_text and nearness == SAME_SOUND and its >= 5 * _FAR_MORE * own
        if (own >= _ESTABLISHED and not is_dwarfed) or (one.glosses and not _may_be(one, other, is_same_text)):
            return False
        if not is_same_text:
            is_common = self.counts[other.form] >= 3 * self.counts[one.form] and len(one.form) > 2
            return nearness >= ALIKE and own < 1 and is_common and one.type == other.type and is_by_sound(other.form)
        if is_word(one.form) and not is_by_sound(one.form):
            return False
        if (
            nearness < ALIKE
            and self.counts[one.form] > self.counts[other.form]
            and (len(one.form) < 4 or its < _FAMOUS)
        ):
            return False
        if not is_by_sound(other.form) and its < _FAMOUS:
            return nearness >= SAME_SOUND
        return nearness >= (
            HALF_ALIKE if len(other.form) > 2 or (not own and its >= _FAMOUS and is_by_sound(other.form)) else ALIKE
        )

    def _near_a_known_name(self, spelling: _Spelling) -> _Advice | None:
        """A spelling that nothing supports, one slip away from a name that is much used or is verified."""
        own = self._support(spelling.form)
        if own >= _ESTABLISHED or (
            is_word(spelling.form) and (len(spelling.form) == 2 or not is_by_sound(spelling.form))
        ):
            return None
        found, familiar = [], filter(bearers_of_native, _near_forms(spelling.form, _familiar_forms()))
        for target in {*familiar, *self.vouched[spelling.form], *_glossed_forms(spelling)}:
            nearness, support = _nearness(spelling.form, target), self._support(target)
            least = 1 if len(target) > 4 and nearness >= ALIKE else _ESTABLISHED if spelling.glosses else _FAMOUS
            is_likelier = support >= max(least, _FAR_MORE * 2 * own)
            if nearness and is_likelier and self._may_miss(spelling, target, nearness, support):
                found.append((nearness, support, target))
        return _Advice(better := max(found)[2], self._latin(spelling, better), NEAR_MISS) if found else None

    def _may_miss(self, spelling: _Spelling, target: str, nearness: int, support: float) -> bool:
        meant = _Spelling(target, spelling.text, spelling.type, glosses=spelling.glosses)
        if _is_part(spelling.form, target):
            return False
        if spelling.glosses:
            if not is_by_sound(spelling.form) and len(target) > 4:
                return False
            if (
                self.region
                and meant.known
                and meant.known[0][1].share(self.region) < _ITS_OWN
                and support < 3 * _FAMOUS
            ):
                return False
            is_named = not meant.latins.isdisjoint(_sounds(each.latin for each in self.ranking.entries.get(target, ())))
            return is_named or any(not name.is_word or name.fame >= _WELL_KNOWN for name, _ in meant.known)
        if spelling.fellows and spelling.type == PERSON and (spelling.is_given_name or support < 5 * _FAMOUS):
            fuller = (
                name
                for name, _ in meant.known
                if any(word in form.simplified for form in name.forms for word in spelling.fellows)
            )
            return any(fuller)
        if not is_by_sound(target) or len(target) == 2:
            return nearness >= SAME_SOUND and (len(target) > 2 or support >= _FAMOUS * 3)
        return nearness >= (
            ALIKE
            if (len(target) == 3 and support < _FAMOUS * 5) or (spelling.type == PLACE and len(target) == 3)
            else HALF_ALIKE
        )


def _sounds(latins: Iterable[str]) -> list[str]:
    """What the romanisations of a name share: Zelensky and Zelenskiy are one."""
    return sound_keys(list(map(latin_form, latins)))


@lru_cache(1 << 15)
def _listed_support(form: str) -> float:
    """A listed spelling that the press has not used counts for more, the better known its bearer is."""
    supports = [
        _IN_THE_NEWS
        if known_names().is_news_name(name)
        else sum(each.documents) + max(each.shares) * (name.fame / 15) ** 2
        for name, each in known_names().by_native(form)
    ]
    return max(supports, default=0)


def _is_foreign_to(region: str, name: Name, form: Form) -> bool:
    best, column = next(iter(name.spellings(region)), form), REGIONS.index(region)
    is_attested = best.documents[column] >= _ESTABLISHED or name.fame >= _WELL_KNOWN
    # Every region's press quotes the others now and then, so a spelling that rules elsewhere may be less rare.
    part = _NOT_ITS_OWN * (2.5 if max(form.shares) >= 1 - _ITS_OWN else 1)
    is_rare = form.share(region) < part * best.share(region) and form.documents[column] <= part * best.documents[column]
    return is_attested and is_rare and max(form.shares) >= _ITS_OWN


def _are_regional(one: Form, other: Form) -> bool:
    """Whether each of two spellings has a region to itself."""
    pairs = list(zip(one.shares, other.shares, strict=True))
    leads = [
        any(a >= _ITS_OWN and b < 2 * _NOT_ITS_OWN * a for a, b in each) for each in (pairs, [p[::-1] for p in pairs])
    ]
    return all(leads) and not abbreviates(*sorted((one.simplified, other.simplified), key=len))


def _matching_word(better: str, form: str, name: Name, region: str) -> str:
    """A surname is replaced by a surname, and a state with no 州 by one with none."""
    better = HAN_RUN.findall(better)[-1] if name.type == PERSON and HAN_RUN.search(better) else better
    is_bare = better[-1] in "州市省郡" and form[-1] != better[-1] and len(better) > 2
    return better[:-1] if is_bare else better


def _may_be(glossed: _Spelling, other: _Spelling, is_same_text: bool) -> bool:
    """Whether a spelling with a gloss may be a slip for one that has none: that must be no other known name."""
    named = _Spelling(other.form, other.text, other.type, glosses=glossed.glosses)
    return bool(named.known) or (is_same_text and _listed_support(other.form) < _FAMOUS)


def _has_generic(*forms: str) -> bool:
    return any(form[-1] in generic_words() for form in forms)


def _is_part(one: str, other: str) -> bool:
    """Whether a spelling is the other with a generic word, or two words: 漢堡 and 漢堡市."""
    short, long = sorted((one, other), key=len)
    return (
        len(short) < len(long)
        and short in long
        and (len(long) > len(short) + 1 or long[-1] in generic_words() or len(short) < 3)
    )


def _are_one_surname(name: Name, one: Form, other: Form) -> bool:
    """Whether both stand for a well-known person, however unlike they are: one region has 蒲亭 and 普丁 for Putin."""
    is_famous = name.type == PERSON and name.fame >= _WELL_KNOWN
    return is_famous and one.role == other.role == SHORT and len(one.simplified) == len(other.simplified)


def _nearness(one: str, other: str) -> int:
    """The `likeness` of what tells two spellings apart, or 0 if that is more than a slip."""
    if one[-1] != other[-1] and _has_generic(one, other):
        return SAME_SOUND * (len(one) == len(other) and differences(one, other) == [SAME_SOUND])
    if len(one) != len(other):
        short, long = sorted((one, other), key=len)
        # One more character at an edge is as a rule the next word's.
        is_inside = short not in long or (long.startswith(short) and long[-1] in "尔斯夫")
        return HALF_ALIKE * (len(short) > 2 and is_inside and short in _deletions(long) and is_by_sound(long))
    slips = differences(one, other)
    if len(slips) == 1:
        return max(slips[0], HALF_ALIKE * (len(one) > 3 and is_by_sound(one) and is_by_sound(other)))
    return min(slips, default=0) if len(slips) == 2 and len(one) > 2 and min(slips) >= ALIKE else 0


def _likeness_keys(form: str) -> list[str | bytes]:
    return [sound_key(form), *_deletions(form)]


def _deletions(form: str) -> set[str]:
    """A spelling, and what is left of it without any one character. Spellings a slip apart share one of these."""
    return {form, *(form[:at] + form[at + 1 :] for at in range(len(form)))}


def _near_forms(form: str, forms: Sequence[str]) -> list[str]:
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import extract

    near = extract(form, forms, scorer=Levenshtein.distance, score_cutoff=1 + (len(form) > 3), limit=None)
    return [each for each, _, _ in near if _nearness(form, each)]


@cache
def _familiar_forms() -> list[str]:
    return list(familiar_names())


def _glossed_forms(spelling: _Spelling) -> Iterator[str]:
    for gloss in spelling.glosses:
        for name in known_names().by_latin(gloss)[:2]:
            yield from (
                word for form in name.forms for word in HAN_RUN.findall(form.simplified) if word != spelling.form
            )


def _script(text: str) -> str | None:
    """That of most of a text's characters."""
    scripts = Counter(filter(None, map(han_script, set(text[:5000]))))
    return max(scripts, key=scripts.__getitem__, default=None)
