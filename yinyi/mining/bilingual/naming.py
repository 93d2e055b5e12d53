"""From the bitexts of one work to their mentions, with the kinds and types that glosses have."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from yinyi.documents.document import Document
from yinyi.established.table import established_names
from yinyi.mining.bilingual.candidates import GENERIC_ENDINGS, Work
from yinyi.mining.bilingual.latin_names import UNRENDERED, Place, name_words
from yinyi.mining.bilingual.links import translations_of
from yinyi.mining.bilingual.native_sides import Span, native_side
from yinyi.mining.bilingual.pairing import Pair, Pairing
from yinyi.mining.bilingual.sides import Tongue, rows_of
from yinyi.mining.comparable.morphology import derives_from
from yinyi.mining.mention import ACCEPTED, TYPES, UNMATCHED, Mention
from yinyi.mining.miner import Miner
from yinyi.mining.translations import load_translations
from yinyi.mining.whole_names.latin_terms import LatinTerms
from yinyi.mining.whole_names.model import load_whole_names
from yinyi.mining.whole_names.shapes import ShapedText
from yinyi.mining.whole_names.telling_words import telling_features
from yinyi.mining.whole_names.types import Spans, name_cues
from yinyi.phonology.spellings import surnames

WORK_CHARACTERS = 4_000_000
"""A longer work is paired in parts of this size."""
_LATIN_CONTEXT, _NATIVE_CONTEXT = 200, 100
_WORD_BEFORE = re.compile(r"(\w+)\.? $")
_ROMANISED = 3.0
"""From these log-odds on, the last character is heard too, as in Guangzhou."""
_PLACE_WORDS = ("in", "at", "near")


class _Labels(NamedTuple):
    kind: str
    origin: str
    is_all_heard: bool = False
    """Whether both sides match by sound as they stand. Barack Obama and 歐巴馬 do not."""
    stem: int = 0
    """How many characters of a `mixed` name of one word do."""
    type: str = ""


class _Found(NamedTuple):
    place: Place
    span: Span
    pair: Pair
    labels: _Labels


def bitext_mentions(bitexts: Sequence[Document], miner: Miner, language: str | None) -> list[list[Mention]]:
    """For each bitext, its whole names and their spans that match by sound. What one shows helps with the others."""
    mentions: list[list[Mention]] = [[] for _ in bitexts]
    parts: dict[tuple[Tongue, int], list[tuple[int, str, str]]] = defaultdict(list)
    size = 0
    for number, bitext in enumerate(bitexts):
        rows = rows_of(bitext)
        tongue = Tongue.of([native for _, native in rows], language)
        for latin, native in rows if tongue.has_sounds else ():
            size += len(latin) + len(native)
            parts[tongue, size // WORK_CHARACTERS].append((number, latin, native))
    for (tongue, _), numbered in parts.items():
        numbers, latins, natives = zip(*numbered, strict=True)
        work = Work(latins, native_side(natives, *tongue), tongue.language, miner)
        for sentence, mention in _Naming(work, natives).mentions():
            mentions[numbers[sentence]].append(mention._replace(doc=bitexts[numbers[sentence]].id))
    return mentions


class _Naming:
    def __init__(self, work: Work, natives: Sequence[str]) -> None:
        self.work, self.natives = work, natives
        pairs = Pairing(work).pairs()
        names = defaultdict(list)
        for pair in pairs:
            names[pair.form].append(pair)
        self.pairs = [each for each in pairs if not (_is_derived(each, own := names[each.form]) or _is_part(each, own))]
        latins, forms = [pair.name.written for pair in self.pairs], [pair.form for pair in self.pairs]
        origins = work.miner.judge(latins, forms, work.language)[1].tolist() if latins else []
        labels = [self._sound_labels(pair, origin) for pair, origin in zip(self.pairs, origins, strict=True)]
        self.labels = [own._replace(type=type) for own, type in zip(labels, self._types(labels), strict=True)]

    def mentions(self) -> Iterator[tuple[int, Mention]]:
        """Each after the number of its sentence."""
        by_sentence = defaultdict(list)
        for pair, labels in zip(self.pairs, self.labels, strict=True):
            if self._is_name(pair, labels):
                for place, span in pair.places:
                    by_sentence[place.sentence].append(_Found(place, span, pair, labels))
        for sentence, found in sorted(by_sentence.items()):
            outer: _Found | None = None
            for each in sorted(found, key=lambda each: (each.place.start, -each.place.end)):
                if outer and each.place.end <= outer.place.end:
                    mentions = self._inside(each, outer)
                else:
                    mentions = self._standing_alone(each)
                    outer = each if each.pair.score >= ACCEPTED else outer
                yield from ((sentence, mention) for mention in mentions)

    def _standing_alone(self, found: _Found) -> Iterator[Mention]:
        place, span, pair, labels = found
        mention = self._mention(*found)
        if labels.is_all_heard:
            yield mention
        elif labels.stem:
            stem = Span(span.start, span.start + labels.stem)
            yield self._mention(place, stem, pair, labels, whole=False)._replace(kind="sound")
        yield mention._replace(whole_name=True)

    def _inside(self, found: _Found, outer: _Found) -> Iterator[Mention]:
        """A word of a longer name may be a pair by sound, but is no whole name. One syllable must be a surname."""
        _, span, pair, labels = found
        is_syllable = len(pair.form) == 1 and (labels.origin == "foreign" or pair.form not in surnames(labels.origin))
        takes_all = span == outer.span and pair.sound < max(outer.pair.sound, 0)
        if labels.is_all_heard and not (is_syllable or takes_all):
            term = self.work.latins[outer.place.sentence][outer.place.start : outer.place.end]
            yield self._mention(*found)._replace(term=term, type=outer.labels.type)

    def _mention(self, place: Place, span: Span, pair: Pair, labels: _Labels, *, whole: bool = True) -> Mention:
        latin_text, text = self.work.latins[place.sentence], self.natives[place.sentence]
        opens, latin_opens = max(span.start - _NATIVE_CONTEXT, 0), max(place.start - _LATIN_CONTEXT, 0)
        latin = latin_text[place.start : place.end]
        is_inflected = whole and self.work.side.texts[place.sentence][span.start : span.end] != pair.form
        return Mention(
            doc="",
            latin=latin,
            native=text[span.start : span.end],
            score=round(pair.score, 4),
            origin=labels.origin,
            context=text[opens : span.end + _NATIVE_CONTEXT],
            latin_start=place.start - latin_opens,
            native_start=span.start - opens,
            term=latin,
            language=self.work.language,
            kind=labels.kind,
            type=labels.type,
            latin_context=latin_text[latin_opens : place.end + _LATIN_CONTEXT],
            bare_native=pair.form if is_inflected else "",
        )

    def _sound_labels(self, pair: Pair, origin: str) -> _Labels:
        """That the two are one name is known by now, so a loose likeness of sound is no longer chance."""
        name = pair.name
        reading = self.work.links.read(name.words, pair.form, by_sound=True)
        heard = [piece for piece in reading.pieces if piece.end - piece.start > 1 or piece.link.strength > 0.5]
        generic = [chinese for word in name.words[1:] for chinese in name_words("generic").get(word, ())]
        if name.is_ordinary and pair.sound < 2 and pair.form in translations_of(name.words[0]):
            return _Labels("meaning", UNMATCHED)
        if len(name.words) == 1 and (stem := self._stem(pair)):
            return _Labels("mixed", origin, stem=stem)
        if pair.form.endswith(tuple(generic)) or pair.sound <= (-2 if name.is_ordinary or name.words[1:] else -9):
            if not heard:
                return _Labels("meaning", UNMATCHED)
            return _Labels("mixed" if reading.spare else "sound", origin, not (reading.spare or reading.left_out))
        return _Labels("sound", origin, True)

    def _stem(self, pair: Pair) -> int:
        """The length of the part by sound, where the last character says what kind of thing it is: 犹他 of 犹他州."""
        stem, links = pair.form[:-1], self.work.links.of(pair.name.words)
        if len(stem) < 2 or pair.form[-1] not in GENERIC_ENDINGS or not (link := links.get(stem)) or not link.by_sound:
            return 0
        return len(stem) if pair.sound < _ROMANISED else 0

    def _is_name(self, pair: Pair, labels: _Labels) -> bool:
        """A word that only ever opens a sentence or fills a heading needs the sound of a name."""
        name = pair.name
        if len(pair.form) == 1 == len(pair.places) and pair.form not in surnames("mandarin"):
            return False
        if name.in_prose or len(name.words) > 1:
            return not (labels.type == "term" and name.is_ordinary and len(pair.places) < 2)
        return len(set(pair.form)) > 1 and (labels.kind != "meaning" or labels.type != "term")

    def _types(self, labels: Sequence[_Labels]) -> list[str]:
        """By the model of glosses, with the English words that go before a name."""
        if not (pairs := self.pairs):
            return []
        latins, model = [pair.name.written for pair in pairs], load_whole_names().types
        text = ShapedText.of([f"{pair.form}({pair.name.written})" for pair in pairs])
        starts, terms = text.starts[:-1], LatinTerms.of(latins, load_translations())
        ends = starts + np.array([len(pair.form) for pair in pairs], np.int64)
        spans = Spans(terms.of_site, ends + 1, ends + 1 + np.array(list(map(len, latins)), np.int64), starts, ends)
        rows = [_type_features(pair, own) for pair, own in zip(pairs, labels, strict=True)]
        features = np.array([[row.get(name, 0) for row in rows] for name in model.features], np.float32)
        told = telling_features(text, np.column_stack(spans[1:]))
        logits = model.logits(name_cues(text, terms, spans), np.hstack([told, features.T]))
        chances = np.exp(logits - logits.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        for pair, own in zip(pairs, chances, strict=True):
            places = pair.name.places[:50]
            found = (_WORD_BEFORE.search(self.work.latins[at][max(start - 14, 0) : start]) for at, start, _ in places)
            before = [word[1].lower() for word in found if word]
            own[TYPES.index("person")] *= 1 + 100 * sum(word in name_words("title") for word in before) / len(places)
            own[TYPES.index("place")] *= 1 + 100 * sum(word in _PLACE_WORDS for word in before) / len(places)
            # The model takes ordinary words for a term, but capitals inside a sentence say otherwise: the Red Waste.
            if pair.name.in_prose and (len(pair.name.words) > 1 or not pair.name.is_ordinary or len(pair.places) > 2):
                own[TYPES.index("term")] = 0
        return [TYPES[number] for number in chances.argmax(1)]


def _type_features(pair: Pair, labels: _Labels) -> dict[str, float]:
    name, is_heard = pair.name, {"sound": 1.0, "mixed": 0.5, "meaning": 0.0}[labels.kind]
    return {
        "latin in brackets": 1,
        "abbreviation": name.written.isupper(),
        "capitalised words": 1 - sum(word in UNRENDERED for word in name.words) / len(name.words),
        "two latin words": len(name.words) == 2,
        "heard latin": is_heard,
        "heard native": is_heard,
        "heard first": is_heard > 0,
        "heard last": is_heard == 1,
        "last explained": 1,
        "length": float(np.log(len(pair.form))),
        "latin letters": float(np.log1p(len(name.written))),
        "latin words": float(np.log(len(name.words))),
        "capitals": sum(map(str.isupper, name.written)) / len(name.written),
    }


def _is_derived(pair: Pair, others: Sequence[Pair]) -> bool:
    """Kenyan is written with the 肯尼亚 of Kenya, and is no name of it. Dothraki is one, since Dothrak is rare."""
    if len(pair.name.words) > 1 or not pair.name.written.endswith(("an", "ese", "ish", "i", "ic", "ans", "is", "ch")):
        return False
    places = [name for name, _ in established_names().by_native(pair.form)[:3] if name.type == "place"]
    bases = [base for name in places for base in (name.latin, *name.aliases)]
    if pair.name.written in bases:
        return False
    is_alike = any(name.fame > 60 and name.latin[:2] == pair.name.written[:2] for name in places)
    bases += [other.name.written for other in others if 3 * len(other.places) > len(pair.places)]
    return is_alike or any(derives_from(pair.name.written, base) for base in bases)


def _is_part(pair: Pair, others: Sequence[Pair]) -> bool:
    """Hong has the 香港 of Hong Kong, and Zelensky that of his full name, but only he sounds like it."""
    if len(words := pair.name.words) > 1 or pair.sound >= 0:
        return False
    longer = (other.name for other in others if other.score >= ACCEPTED and {*words} < {*other.name.words})
    return any(4 * len(name.places) > 3 * len(pair.name.places) for name in longer)
