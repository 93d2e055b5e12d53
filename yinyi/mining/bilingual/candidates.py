"""The renderings that a name may have in some of its places, and the evidence on each."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.bilingual.latin_names import UNRENDERED, LatinName, Place
from yinyi.mining.bilingual.links import FAINT_SOUND, NO_SOUND, Link, Links, established_forms, sound_odds
from yinyi.mining.bilingual.native_sides import NativeSide, Span, chinese_words
from yinyi.mining.miner import Miner

SAMPLED_PLACES = 24
"""A frequent name is judged in so many of its sentences."""
_SEARCHED_PLACES = 8
_MOST_RECURRING = 10
_MOST_CANDIDATES = 30
_RAREST = 4
"""A common form that is in fewer than one in so many of a name's sentences needs its sound."""
GENERIC_ENDINGS = "省州市县区郡镇村岛河湖港湾海山城堡宫号族人"
_PARTICLES = "的之了在是和与们吗呢吧啊呀喂"
_QUOTES = frozenset(zip('“‘「『《"', '”’」』》"', strict=True))
_NO_NAME = re.compile(r"[\[（(：]|[^\0-\x7f]{25}")
_PADDING = " \u3000\"'“”‘’「」《》.,!?:;。，！？：；…-—#()（）"


class Evidence(NamedTuple):
    """The features of one rendering of one name. `weights.tsv` has a weight for each."""

    bias: float
    # Co-occurrence
    repeats: float
    share: float
    recurring_share: float
    exclusiveness: float
    surprise: float
    kept_in_latin: float
    distance: float
    fills_entry: float
    part_of_entry: float
    glossed: float
    quoted: float
    unheard_beside_latin: float
    # Sound and meaning
    sound: float
    clear_sound: float
    established: float
    cut_from_established: float
    words_rendered: float
    phrase_rendered: float
    all_rendered: float
    characters_rendered: float
    spare_characters: float
    spare_start: float
    words_left_out: float
    phrase: float
    kindred_characters: float
    ordinary_translated: float
    words_unexplained: float
    number_left_out: float
    unheard_listed_name: float
    unheard_code: float
    unheard_word: float
    generic_ending: float
    # Boundaries
    stuck_before: float
    stuck_after: float
    cut_before: float
    cut_after: float
    stray_before: float
    stray_after: float
    common_first_word: float
    common_last_word: float
    rarity: float
    ordinary_word: float
    listed_name: float
    too_short: float
    too_long: float
    one_character: float
    extra_dots: float
    opens_clause: float
    closes_clause: float
    particle_at_edge: float
    dot_beside: float
    generic_after: float


@dataclass(slots=True)
class Question:
    """What renders a name in these places?"""

    name: LatinName
    places: list[Place]
    sample: list[Place] = field(default_factory=list)
    """Spread over the places, one to a sentence."""
    searched: Counter[str] = field(default_factory=Counter)
    """The forms around the first of those, each with how many of the sentences have it."""
    established: set[str] = field(default_factory=set)
    sounds: dict[str, float] = field(default_factory=dict)
    forms: list[str] = field(default_factory=list)
    features: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, len(Evidence._fields))))


class Work:
    """Sentences in two languages, with what is known so far of their words."""

    def __init__(self, latins: Sequence[str], side: NativeSide, language: str, miner: Miner) -> None:
        self.latins, self.side, self.language, self.miner = latins, side, language, miner
        self.links = Links(language)
        self._size = sum(map(len, side.texts)) + 1
        self._words = chinese_words() if language == "zh" else {}

    def expected(self, place: Place) -> float:
        """Where a rendering would stand if the two languages had one order."""
        return (place.start + place.end) / 2 / len(self.latins[place.sentence]) * len(self.side.texts[place.sentence])

    def ask(self, name: LatinName, places: Sequence[Place]) -> Question:
        texts = self.side.texts
        once = list({place.sentence: place for place in reversed(places)}.values())
        # Where a name was left in Latin letters, it is seldom rendered as well.
        once.sort(key=lambda place: (name.written in texts[place.sentence], place.sentence * 0.618034 % 1))
        question = Question(name, list(places), once[:SAMPLED_PLACES])
        longest = int(self._usual_length(name) * 1.5) + (7 if name.written.isupper() else 3)
        for place in once[:_SEARCHED_PLACES]:
            middle, reach = self.expected(place), 22 + 0.2 * min(len(texts[place.sentence]), 200)
            question.searched.update(
                self.side.forms(place.sentence, int(middle - reach), int(middle + reach), longest).keys()
            )
        question.established = established_forms(name.written, self.language)
        return question

    def listen(self, questions: Sequence[Question]) -> None:
        """Find what sounds like each name, and link it to that and to its established forms."""
        asked = [(question, list(self._audible(question))) for question in questions]
        latins = [question.name.written for question, forms in asked for _ in forms]
        odds = iter(sound_odds(self.miner, latins, [form for _, forms in asked for form in forms]))
        for question, forms in asked:
            question.sounds = {form: own for form, own in zip(forms, odds, strict=False) if own > NO_SOUND}
            heard = ((own, form) for form, own in question.sounds.items() if own > FAINT_SOUND)
            self.links.add_sounds(question.name.words, heard)
            for form in question.established:
                self.links.add(question.name.words, form, Link(0.9, False))

    def weigh(self, questions: Sequence[Question]) -> None:
        """Give each question its candidate forms, with their features."""
        proposed = [(question, self._recurring(question)) for question in questions]
        counts = iter(self.side.counts([form for _, forms in proposed for form in forms]))
        for question, forms in proposed:
            merits = {form: question.searched[form] ** 2 / (next(counts) + 1) ** 0.5 for form in forms}
            recurring = sorted(merits, key=lambda form: (-merits[form], -len(form)))[:_MOST_RECURRING]
            heard = nlargest(2, question.sounds, question.sounds.__getitem__)
            question.forms = list(dict.fromkeys([*recurring, *heard, *self._linked(question)]))[:_MOST_CANDIDATES]
        counts = iter(self.side.counts([form for question in questions for form in question.forms]))
        for question in questions:
            name = question.name
            kept = sum(name.written in self.side.texts[place.sentence] for place in question.sample)
            kindred = {character for word in name.words for native in self.links.of((word,)) for character in native}
            rows = {form: self._evidence(question, form, next(counts), kept, kindred) for form in question.forms}
            question.forms = [form for form, row in rows.items() if row]
            question.features = np.array([row for row in rows.values() if row]).reshape(-1, len(Evidence._fields))
            question.searched = Counter()

    def _usual_length(self, name: LatinName) -> float:
        words = [word for word in name.words if word not in UNRENDERED]
        if self.language == "zh":
            return sum(2.0 if name.is_ordinary else min(len(word) / 2.3 + 0.3, 5) for word in words)
        return sum(map(len, words)) / self.side.letters_a_character + len(words) - 1

    def _audible(self, question: Question) -> Iterator[str]:
        name = question.name
        if len(name.words) > 4 or (name.is_ordinary and len(name.words) > 2):
            return
        usual = len(name.written) / self.side.letters_a_character
        least, most = (len(name.written) / 6 if self.language == "zh" else usual / 2.5), 1.4 * usual + 1.2
        yield from (form for form in question.searched if least <= len(form) <= most)

    def _recurring(self, question: Question) -> list[str]:
        least = max(2, 0.3 * min(len(question.sample), _SEARCHED_PLACES))
        return [form for form, count in question.searched.items() if count >= least]

    def _linked(self, question: Question) -> Iterator[str]:
        """The forms that are built around the name's links, the best accounted for first."""
        name, merits = question.name, Counter[str]()
        for place in question.sample:
            text = self.side.texts[place.sentence]
            if self._is_entry(place) and not _NO_NAME.search(text):
                merits[text.strip(_PADDING)] = 9
            merits.update({form: 9 for form in question.established if form in text and form not in merits})
        pieces = {
            native: link.strength
            for first in range(len(name.words))
            for last in range(first + 1, len(name.words) + 1)
            for native, link in self.links.of(name.words[first:last]).items()
            if native in question.searched or len(native) == 1
        }
        slack = 2 * len(name.words) + 1
        found: dict[str, float] = {}
        for native, strength in pieces.items():
            for form in [form for form in question.searched if native in form]:
                found[form] = found.get(form, 0) + strength * len(native)
        for form, weight in found.items():
            if len(form) <= weight * 2 + slack:
                merits[form] += min(weight, len(form)) - 0.35 * len(form)  # type: ignore[assignment]
        return (form for form, _ in merits.most_common(8 + 4 * len(name.words)) if form)

    def _is_entry(self, place: Place) -> bool:
        """Whether the name is all that its sentence says."""
        latin = self.latins[place.sentence]
        return len(latin) < 80 and len(latin.strip(_PADDING).removeprefix("The ")) <= place.end - place.start + 1

    def _evidence(self, question: Question, form: str, count: int, kept: int, kindred: set[str]) -> Evidence | None:
        """`kept` sentences have the name in Latin letters, and its words' links have the `kindred` characters."""
        name, side = question.name, self.side
        hits = [(place, spans) for place in question.sample if (spans := side.find(form, place.sentence))]
        is_vouched_for = question.sounds.get(form, NO_SOUND) > FAINT_SOUND or form in question.established
        is_rare = len(hits) * _RAREST < len(question.sample) - kept and len(hits) * 2 < count
        if not hits or (is_rare and not is_vouched_for):
            return None
        nearest = [(place, self.nearest(place, spans)) for place, spans in hits]
        found, tried = len(hits), max(len(question.sample) - 0.8 * kept, len(hits))
        own = sum(len(spans) for _, spans in hits) * max(len(question.places) / len(question.sample), 1)
        edges = [side.edges(form, place.sentence, span) for place, span in nearest[:3]]
        cut_before, cut_after, stray_before, stray_after, first_word, last_word, rarity = (
            sum(column) / len(edges) for column in zip(*edges, strict=True)
        )
        length = sum(len(side.texts[place.sentence]) for place, _ in hits) / found
        elsewhere = (max(count - own, 0) + 0.5) / self._size + math.exp(-rarity * len(form))
        # A sentence that is repeated, such as a menu's, is one piece of evidence.
        distinct = len({side.texts[place.sentence] for place, _ in hits})
        surprise = (distinct - 1) * max(math.log(found / tried / min(elsewhere * length, 1)), 0)
        entries = [side.texts[place.sentence].strip(_PADDING) == form for place, _ in hits if self._is_entry(place)]
        reading, sound = self.links.read(name.words, form), question.sounds.get(form, NO_SOUND)
        starts = any(piece.start == 0 for piece in reading.pieces)
        ends = any(piece.end == len(form) for piece in reading.pieces)
        cost, is_ordinary = self._words.get(form, (0, False))
        misfit, is_phrase = math.log(len(form) / max(self._usual_length(name), 1)), len(name.words) > 1
        is_whole = not reading.spare and len(reading.pieces) > 0
        unheard = 1 - min(max(sound + 2, 0) / 4, 1)
        unvouched = unheard * (form not in question.established)
        before = [side.texts[place.sentence][span.start - 1 : span.start] for place, span in nearest]
        after = [side.texts[place.sentence][span.end : span.end + 3] for place, span in nearest]
        following = [text[:1] for text in after]
        is_glossed = any(text[:1] in "(（" and text[1:] == name.written[:2] for text in after)
        return Evidence(
            bias=1,
            repeats=math.log(distinct),
            share=math.log(found / tried),
            recurring_share=found / tried * (distinct > 1),
            exclusiveness=max(math.log(min(own / max(count, 1), 1)), -5),
            surprise=math.log1p(surprise),
            kept_in_latin=kept / len(question.sample),
            distance=math.log1p(min(abs(self.expected(place) - sum(span) / 2) for place, span in nearest) / 4),
            fills_entry=any(entries),
            part_of_entry=bool(entries) and not any(entries),
            glossed=is_glossed,
            quoted=any(map(_QUOTES.__contains__, zip(before, following, strict=True))),
            unheard_beside_latin=unvouched * (not is_glossed) * kept / len(question.sample),
            sound=(min(sound, 0) - NO_SOUND) / 4,
            clear_sound=min(max(sound, 0), 8) / 4,
            established=form in question.established,
            cut_from_established=any(
                form in known != form and known in side.texts[place.sentence]
                for known in question.established
                for place, _ in hits
            ),
            words_rendered=reading.words,
            phrase_rendered=reading.words * is_phrase,
            all_rendered=is_whole * reading.words**2,
            characters_rendered=1 - reading.spare / len(form),
            spare_characters=min(reading.spare, 4) * reading.words,
            spare_start=(not starts and ends) * reading.words,
            words_left_out=is_whole * is_phrase * reading.left_out,
            phrase=is_phrase,
            kindred_characters=sum(map(kindred.__contains__, form)) / len(form),
            ordinary_translated=name.is_ordinary * unheard * reading.words,
            words_unexplained=is_phrase * unvouched * min(reading.left_out, 3),
            number_left_out=name.words[-1].isdigit() and not any(p.last == len(name.words) for p in reading.pieces),
            unheard_listed_name=bool(cost) * (not is_ordinary) * unvouched * (not reading.pieces),
            unheard_code=unvouched * (not is_phrase and not name.written[1:].islower()),
            unheard_word=unvouched * (not is_phrase and not name.is_ordinary),
            generic_ending=form[-1] in GENERIC_ENDINGS and is_phrase,
            stuck_before=_stuck(before, distinct),
            stuck_after=_stuck(following, distinct),
            cut_before=cut_before / 4,
            cut_after=cut_after / 4,
            stray_before=stray_before / 2,
            stray_after=stray_after / 2,
            common_first_word=first_word / 2 * (not starts),
            common_last_word=last_word / 2 * (not ends),
            rarity=min(rarity, 12) / 4,
            ordinary_word=is_ordinary and len(form) > 1 and not name.is_ordinary,
            listed_name=bool(cost) and not is_ordinary,
            too_short=max(-misfit, 0) * unheard,
            too_long=max(misfit, 0) * (not name.written.isupper()),
            one_character=(len(form) == 1) * unheard,
            extra_dots=max(form.count("·") + form.count(" ") - len(name.words) - name.written.count("-") + 1, 0),
            opens_clause=sum(not letter.isalpha() for letter in before) / found,
            closes_clause=sum(not letter.isalpha() for letter in following) / found,
            particle_at_edge=unheard * (form[0] in _PARTICLES or form[-1] in _PARTICLES),
            dot_beside=is_phrase * sum("·" in pair for pair in zip(before, following, strict=True)) / found,
            generic_after=sum(letter in GENERIC_ENDINGS for letter in following if letter) / found * is_phrase,
        )

    def nearest(self, place: Place, spans: Sequence[Span]) -> Span:
        return spans[0] if len(spans) == 1 else min(spans, key=lambda span: abs(self.expected(place) - sum(span) / 2))


def _stuck(neighbours: list[str], distinct: int) -> float:
    """How surely one letter always stands beside a form, and so belongs to the name."""
    if distinct < 2:
        return 0.0
    letter = max(set(neighbours), key=lambda each: (neighbours.count(each), each))
    if not (letter.isalnum() or letter == "·"):
        return 0.0
    share = (neighbours.count(letter) - 1) / (len(neighbours) - 1)
    return share**3 * min(distinct / 4, 1)
