"""Whole names into Chinese: each word spelt by itself and joined by a dot, in the region's own characters."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from yinyi.errors import InputError
from yinyi.generation.bearers import Bearers, Speaker
from yinyi.generation.han_names import han_readings, surname_readings
from yinyi.generation.languages import ENGLISH, language_named
from yinyi.generation.letters import name_key
from yinyi.generation.name_layout import Layout, Word, lay_out
from yinyi.generation.pool import Ranking, Revision, agreed, joined, mixed, ranked, with_usage
from yinyi.generation.speller import Region, Speller, by_transducer
from yinyi.text.folding import fold_script, to_traditional

GIVEN_NAME = "given"
"""Before a colon, in a key of a region's usage, this or a language's code narrows the word: `fr:jean`."""
GUESSED_SHARE, STATED_SHARE, TRADITIONAL_SHARE = 0.3, 0.42, 0.25
"""The say of a language's own transducer. It follows the mainland's tables, so elsewhere only a stated one has any."""
OTHERS_USAGE = 0.12
"""What is left of the usage of a word that is commoner in another language than its bearer's."""
SURELY_ENGLISH = 0.8
SURELY_HAN = 0.97
LANGUAGE_PROPOSALS = 8

# Digits and East Asian scripts, which a spelling found by the name's key would lose.
_NOT_IN_KEYS = re.compile(r"[\d\u2e80-\ud7ff]")


def to_chinese(
    speller: Speller,
    names: Sequence[str],
    region: str,
    top: int,
    *,
    fast: bool = False,
    revise: Revision | None = None,
    revise_given_name: Revision | None = None,
    language: str | None = None,
) -> list[Ranking]:
    """`revise` has its say on each word of a longer name, or `revise_given_name` on those before the last.

    Without `language`, each name's own is guessed.
    """
    habits, bearers = speller.regions[region], speller.bearers
    stated = _stated(language, bearers) if language else None
    origin = stated.language.origin if stated else None
    layouts = [lay_out(name) for name in names]
    words = [[part for part in layout if isinstance(part, Word)] for layout in layouts]
    speakers = [
        bearers.guesser.speaker([word.written for word in own]) if bearers and not stated else stated for own in words
    ]
    sounds = _Sounds(speller, region, top, fast, zip(words, speakers, strict=True))

    def completed(
        ranking: Ranking, key: str, han: tuple[Ranking, float], speaker: Speaker | None, is_given_name: bool
    ) -> Ranking:
        """With the characters that the name may have had to begin with, and then with its spellings in use."""
        readings, share = han
        if readings and share < SURELY_HAN:
            ranking = mixed(_in_script(readings, habits), share, ranking, None)
        elif readings:
            ranking = [(text, share * p) for text, p in _in_script(readings, habits)]
        for usage in () if readings and origin else _usages(key, speaker, is_given_name, habits, bearers):
            ranking = with_usage(usage, ranking, None)
        return ranking[:top]

    def spelt(word: Word, speaker: Speaker | None, is_given_name: bool) -> Ranking:
        key = name_key(word.written)
        by_sound = sounds.of(word, key, speaker, is_given_name)
        ranking = completed(by_sound, key, surname_readings(key, origin), speaker, is_given_name)
        revision = revise_given_name or revise if is_given_name else revise
        return revision(word.written, ranking) if revision else ranking

    def whole(name: str, layout: Layout, own: list[Word], speaker: Speaker | None) -> Ranking:
        key = name_key(name)
        if len(layout) == 1:
            by_sound = sounds.of(own[0], key, speaker, None)
        else:
            parts = [
                _in_script([(part, 1.0)], habits)
                if isinstance(part, str)
                else spelt(part, speaker, part is not own[-1])
                for part in layout
            ]
            by_sound = joined(parts, top)
            if _NOT_IN_KEYS.search(name):
                return by_sound
        return completed(by_sound, key, han_readings(key, origin), speaker, bool(stated))

    return [whole(*each) if each[1] else [] for each in zip(names, layouts, words, speakers, strict=True)]


class _Sounds:
    """The spellings by sound of all the words of a batch, each as its speaker says it."""

    def __init__(
        self, speller: Speller, region: str, top: int, fast: bool, names: Iterable[tuple[list[Word], Speaker | None]]
    ) -> None:
        self.habits, self.bearers = speller.regions[region], speller.bearers
        letters: dict[str, None] = {}
        by_code = defaultdict(set)
        for words, whole in names:
            for word in words:
                letters[word.letters] = None
                if (speaker := self._speaker_of(word, whole)) and self._share(speaker):
                    letters[speaker.language.letters(word.written)] = None
                    by_code[speaker.language.code].add(word.letters)
        spell = speller.spell_fast if fast else speller.spell
        self.by_letters = dict(zip(letters, spell(list(letters), region, top), strict=True))
        self.by_language = {
            code: dict(zip(own, by_transducer(transducer, list(own), LANGUAGE_PROPOSALS), strict=True))
            for code, own in by_code.items()
            if self.bearers and (transducer := self.bearers.transducer(code))
        }

    def of(self, word: Word, key: str, speaker: Speaker | None, is_given_name: bool | None) -> Ranking:
        ranking = self.by_letters[word.letters]
        if (speaker := self._speaker_of(word, speaker)) and (share := self._share(speaker)):
            if own := self.by_language.get(speaker.language.code):
                ranking = agreed(own[word.letters], share, ranking)
            elif (respelt := speaker.language.letters(word.written)) != word.letters:
                ranking = mixed(self.by_letters[respelt], share, ranking, None)
        if self.bearers:
            ranking = self.bearers.for_sex(key, ranking, is_given_name)
        forms = self.habits.forms
        return [(text.translate(forms), p) for text, p in ranking] if forms else ranking

    def _speaker_of(self, word: Word, whole: Speaker | None) -> Speaker | None:
        return self.bearers.guesser.speaker_of(word.written, whole) if self.bearers else whole

    def _share(self, speaker: Speaker) -> float:
        """The say that the speaker's language has, by its respelling or else by its transducer."""
        if speaker.language.trust:
            return speaker.certainty * speaker.language.trust
        if self.habits.is_traditional:
            return TRADITIONAL_SHARE * speaker.is_stated
        return STATED_SHARE if speaker.is_stated else GUESSED_SHARE * speaker.certainty


def _stated(language: str, bearers: Bearers | None) -> Speaker:
    named = language_named(language)
    if not (bearers or named.trust or named.origin or named.code == ENGLISH):
        raise InputError(
            f"only the shipped speller has learnt {named.names[0].title()}: leave out the language or the model"
        )
    return Speaker(named, 1.0, is_stated=True)


def _usages(
    key: str, speaker: Speaker | None, is_given_name: bool, habits: Region, bearers: Bearers | None
) -> Iterator[Mapping[str, float]]:
    """The spellings in use, the least telling first: of the word, of it as a given name, and of it in its language."""
    code, kept = speaker.language.code if speaker else "", 1.0
    if bearers and speaker and key in habits.usage and " " not in key:
        is_sure = speaker.is_stated or (is_given_name and code == ENGLISH and speaker.certainty >= SURELY_ENGLISH)
        kept = OTHERS_USAGE if is_sure and bearers.guesser.belongs_elsewhere(key, code) else 1.0
    keys = ((key, kept), (f"{GIVEN_NAME}:{key}", kept), (f"{code}:{key}", 1.0)) if is_given_name else ((key, kept),)
    for each, weight in keys:
        if each in habits.usage:
            yield {text: weight * p for text, p in habits.usage[each].items()}


def _in_script(ranking: Ranking, habits: Region) -> Ranking:
    convert = to_traditional if habits.is_traditional else fold_script
    return ranked(((convert(text), p) for text, p in ranking), None)
