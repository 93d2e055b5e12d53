"""`python -m yinyi.training.readings`: rebuild the tables of script forms, readings and spellings."""

from collections.abc import Mapping

from pypinyin.phrases_dict import phrases_dict

from yinyi.alignment.model_file import nested, save_model
from yinyi.phonology.facts import mixture
from yinyi.phonology.readings import KIND, MODELS, VERSION, name_readings, read_name
from yinyi.phonology.schemes import syllable_table
from yinyi.phonology.script_folding import fold_script
from yinyi.phonology.spellings import ROMANISED_ORIGINS, Spellings, model_name, surnames
from yinyi.phonology.weighted_table import Distributions, table_arrays
from yinyi.training.readings import dictionaries
from yinyi.training.readings.estimate import TRUST, character_counts, re_estimated
from yinyi.training.readings.japanese import japanese
from yinyi.training.readings.romanised_names import candidates, romanised_names
from yinyi.training.readings.script_forms import write_script_forms
from yinyi.training.readings.sound_rules import customary_spellings, reading_spellings
from yinyi.training.readings.unihan import standard_characters

ROUNDS = 2


def main() -> None:
    write_script_forms()
    readings = {
        "mandarin": dictionaries.mandarin(),
        "cantonese": dictionaries.cantonese(),
        "korean": dictionaries.korean(),
    }
    readings["hokkien"] = dictionaries.hokkien(readings["mandarin"], readings["cantonese"])
    readings["japanese"], kanji_counts = japanese()
    models = priors = {origin: _from_tables(origin, readings[origin]) for origin in ROMANISED_ORIGINS}
    found = candidates()
    for _ in range(ROUNDS):
        everyone = romanised_names(found, models)
        names = {origin: [name for name in everyone if name.origin == origin] for origin in ROMANISED_ORIGINS}
        models = {o: re_estimated(priors[o], models[o], names[o], TRUST[o]) for o in ROMANISED_ORIGINS}
    counts = {origin: character_counts(names[origin]) for origin in ROMANISED_ORIGINS}

    files: dict[str, dict[str, Distributions]] = {"hokkien": {}}
    files["readings"] = {"hangul": readings["korean"], "words": _words(models["mandarin"].readings)}
    for origin, model in models.items():
        print(f"{origin}: {len(model):,} characters, re-estimated on {len(names[origin]):,} names")
        files[model_name(origin)] |= {
            origin: model.readings,
            f"{origin} sounds": model.sounds,
            f"{origin} customs": model.customs,
            f"{origin} characters": {origin: _name_characters(origin, counts, kanji_counts, priors[origin])},
        }
    for name, tables in files.items():
        arrays = {
            key: array for part, table in tables.items() for key, array in nested(part, table_arrays(table)).items()
        }
        save_model(MODELS / f"{name}.npz", KIND, VERSION, arrays)


def _from_tables(origin: str, readings: Distributions) -> Spellings:
    sounds = {
        reading: reading_spellings(origin, reading) for reading in {key for row in readings.values() for key in row}
    }
    return Spellings(readings, sounds, customary_spellings(origin))


def _name_characters(
    origin: str, counts: Distributions, kanji_counts: Mapping[str, float], prior: Spellings
) -> dict[str, float]:
    """The origin's own names, filled out by a larger list of like ones. Few Hokkien names are at hand."""
    standard = sorted({fold_script(character) for character in standard_characters()})
    initials = mixture((dict.fromkeys(surname, 1.0), share) for surname, share in surnames(origin).items())
    return mixture(
        [
            (counts[origin], 0.1 if origin == "hokkien" else 0.5),
            (kanji_counts if origin == "japanese" else counts["mandarin"], 0.25),
            (dict.fromkeys(prior.customs, 1.0), 0.2 if origin == "hokkien" else 0.01),
            (initials, 0.2),
            (dict.fromkeys(standard, 1.0), 0.015),
        ]
    )


def _words(characters: Distributions) -> Distributions:
    """The words and names that reading one character at a time gets wrong."""
    known = {
        fold_script(word): [dictionaries.toneless(first) for first, *_ in pinyin]
        for word, pinyin in phrases_dict.items()
    }
    words: dict[str, dict[str, float]] = {}
    for word, pinyin in sorted(
        (dictionaries.cedpane_names() | known | name_readings("name")).items(), key=lambda entry: len(entry[0])
    ):
        if 2 <= len(word) == len(pinyin) <= 4 and set(pinyin) <= syllable_table("hanyu").keys():
            if word in name_readings("name") or read_name(word, characters, words) != pinyin:
                words[word] = {" ".join(pinyin): 1.0}
    return words


if __name__ == "__main__":
    main()
