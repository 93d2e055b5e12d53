"""Learning who bears a name: its language, how each language is spelt, and the characters of each sex.

Faker's lists and GeoNames' towns give each language its first words. The whole names of Wikipedia's titles then add
theirs, each to the languages that the model so far suspects it of.
"""

import importlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from yinyi.alignment.model_file import nested
from yinyi.alignment.transducer import Cut, Transducer
from yinyi.generation.bearers import LETTER_ORDER, MAN, SURNAME, WOMAN, Bearers, LanguageGuesser
from yinyi.generation.languages import ENGLISH, languages
from yinyi.phonology.weighted_table import table_arrays
from yinyi.text.facts import fact_rows, mixture, normalised
from yinyi.text.folding import plain_letters
from yinyi.text.splitting import name_words
from yinyi.training.readings.name_statistics import letter_costs
from yinyi.training.shared_data import may_train_on, shared_rows, training_rows
from yinyi.training.speller.cuts import by_run, cut_examples
from yinyi.training.speller.examples import Example, name_examples
from yinyi.training.speller.open_pairs import GENERIC_ENDINGS, by_sound, titled_people

TABLES = Path(__file__).with_name("data")
ROUNDS = 2
TOWNS = ("Hani", "Cyrl", "Arab", "Grek", "Deva")
TOWN_SHARE = 0.25
"""Of the words that teach a language's letters."""
LISTS_SHARE = 0.4
"""Of a language's words, against those of the titles."""
LEAST_PROBABILITY = 0.3
PRIOR_COUNT = 3.0
_LISTS = {
    WOMAN: ["first_names_female"],
    MAN: ["first_names_male"],
    SURNAME: ["last_names", "male_last_names", "unisex_last_names"],
}

Weights = dict[str, float]


def fit_bearers() -> Bearers:
    sources = {
        code: (locales.split(), " ".join(rest).split())
        for code, locales, *rest in fact_rows("language_sources", TABLES)
    }
    countries = {country: code for code, (_, own) in sources.items() for country in own}
    listed = {
        code: [each for locale in locales for each in _faker_names(locale)] for code, (locales, _) in sources.items()
    }
    people = titled_people()
    guesser = _guesser(listed, countries, [name_words(latin) for latin, _ in people])

    examples = [
        each for latin, native in people if may_train_on(latin, "zh") for each in _spoken(latin, native, guesser)
    ]
    for row in training_rows("pairs/open/geonames.Hani", "zh"):
        if row["country"] in countries and not row["native"].endswith(GENERIC_ENDINGS):
            examples += name_examples(row["latin"], row["native"], countries[row["country"]])
    cuts = cut_examples(by_sound(list(dict.fromkeys(examples))))

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, role in (each for names in listed.values() for each in names):
        counts[word][role] += 1
    roles = {word: normalised(dict(row)) for word, row in counts.items() if row.keys() != {SURNAME}}
    arrays = {
        "codes": np.array(guesser.codes),
        "letter costs": guesser.letter_costs,
        **nested("words", table_arrays(guesser.words)),
        **nested("roles", table_arrays(roles)),
    }
    for sex in (WOMAN, MAN):
        odds = _character_odds(cuts, {word for word, row in roles.items() if row.get(sex, 0) > 0.8})
        arrays |= nested(sex, {"characters": np.array(list(odds)), "odds": np.array(list(odds.values()), np.float16)})
    for code in (code for code in sources if code != ENGLISH and not languages()[code].trust):
        own = dict.fromkeys(cut for each, cut in cuts.items() if each.style == code and each.written == each.spelling)
        arrays |= nested(f"transducer/{code}", Transducer.fit(own, order=3, smoothing=1.0).to_arrays())
    return Bearers(arrays)


def _faker_names(locale: str) -> set[tuple[str, str]]:
    """Each word in a to z, with whether it is a woman's name, a man's or a surname."""
    provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
    names = ((name, role) for role, lists in _LISTS.items() for each in lists for name in getattr(provider, each, ()))
    return {(plain_letters(name), role) for name, role in names if name.isalpha() and len(name) > 1}


def _guesser(
    listed: Mapping[str, Sequence[tuple[str, str]]], countries: Mapping[str, str], people: Sequence[Sequence[str]]
) -> LanguageGuesser:
    codes = list(listed)
    first = {code: dict(Counter(word for word, _ in sorted(names))) for code, names in listed.items()}
    towns: dict[str, Weights] = defaultdict(dict)
    for row in (row for script in TOWNS for row in shared_rows(f"pairs/open/geonames.{script}")):
        if row["latin"].isalpha():
            towns[countries.get(row["country"], "")][plain_letters(row["latin"])] = 1.0

    def fitted(titled: Mapping[str, Weights]) -> LanguageGuesser:
        shares = {code: mixture([(first[code], LISTS_SHARE), (titled[code], 1 - LISTS_SHARE)]) for code in codes}
        words: dict[str, Weights] = defaultdict(dict)
        for code in codes:
            for word, share in shares[code].items():
                # A word of one title is no evidence for another name's language, and would fill the table.
                if word in first[code] or titled[code][word] > 1:
                    words[word][code] = share
        known = [shares[code] for code in codes] + [{word: 1.0 for row in shares.values() for word in row}]
        costs = [
            letter_costs(_with_towns(own, towns[code]), LETTER_ORDER)
            for own, code in zip(known, [*codes, ""], strict=True)
        ]
        return LanguageGuesser(codes, dict(words), np.stack(costs, axis=-1))

    guesser = fitted(defaultdict(dict))
    for _ in range(ROUNDS):
        titled: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
        for name in people:
            for code, probability in zip(codes, guesser.probabilities(name).tolist(), strict=False):
                for word in name if probability >= LEAST_PROBABILITY else ():
                    titled[code][plain_letters(word)] += probability
        guesser = fitted(titled)
    return guesser


def _with_towns(names: Iterable[str], towns: Iterable[str]) -> list[tuple[str, float]]:
    words, places = [(word, 1.0) for word in names], list(towns)
    weight = min(TOWN_SHARE * len(words) / (len(places) or 1), 1.0)
    return words + [(town, weight) for town in places]


def _spoken(latin: str, native: str, guesser: LanguageGuesser) -> list[Example]:
    """The words of a name, in the style of its language."""
    speaker = guesser.speaker(name_words(latin))
    return name_examples(latin, native, speaker.language.code if speaker else "")


def _character_odds(cuts: Mapping[Example, Cut], words: set[str]) -> Weights:
    """How often these words have each character, against how often their letters have it in all words."""
    everyone = Counter(unit for cut in cuts.values() for unit in cut)
    own = Counter(unit for each, cut in cuts.items() if each.letters in words for unit in cut)
    all_runs, own_runs = by_run(everyone), by_run(own)
    seen: Weights = defaultdict(lambda: PRIOR_COUNT)
    expected: Weights = defaultdict(lambda: PRIOR_COUNT)
    for (run, characters), count in everyone.items():
        seen[characters[-1]] += own[run, characters]
        expected[characters[-1]] += own_runs[run] * count / all_runs[run]
    return {character: seen[character] / expected[character] for character in sorted(seen)}
