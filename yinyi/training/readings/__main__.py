"""`python -m yinyi.training.readings`: rebuild the tables of script forms, readings and spellings."""

from collections import defaultdict

from yinyi.alignment.model_file import nested, save_model
from yinyi.phonology import MODELS
from yinyi.phonology.readings.characters import KIND, VERSION
from yinyi.phonology.spellings import Spellings, model_name
from yinyi.phonology.weighted_table import Distributions, table_arrays
from yinyi.training.readings import dictionaries
from yinyi.training.readings.dictionaries import irregular_words
from yinyi.training.readings.estimate import TRUST, re_estimated
from yinyi.training.readings.japanese import japanese
from yinyi.training.readings.name_statistics import name_characters, name_statistics
from yinyi.training.readings.romanised_names import candidates, romanised_names
from yinyi.training.readings.script_forms import write_script_forms
from yinyi.training.readings.sound_rules import customary_spellings, reading_spellings

ROUNDS = 2


def main() -> None:
    write_script_forms()
    readings = {"mandarin": dictionaries.mandarin(), "cantonese": dictionaries.cantonese()}
    chinese = readings["mandarin"], readings["cantonese"]
    kanji, kanji_counts = japanese()
    hangul = dictionaries.korean()
    readings["hokkien"] = dictionaries.hokkien(*chinese)
    readings["japanese"] = dictionaries.with_listed(kanji, "japanese", 0.15)
    # Chinese writers often guess a Korean name's characters from its sound, and choose ones that Korean never uses.
    readings["korean"] = dictionaries.by_analogy(hangul, *chinese, 0.02)
    readings["vietnamese"] = dictionaries.vietnamese(*chinese)

    models = priors = {origin: _from_tables(origin, table) for origin, table in readings.items()}
    found = candidates()
    for _ in range(ROUNDS):
        names = romanised_names(found, models)
        own = {origin: [name for name in names if name.origin == origin] for origin in models}
        models = {origin: re_estimated(priors[origin], models[origin], own[origin], TRUST[origin]) for origin in models}

    words = irregular_words(models["mandarin"].readings)
    files: dict[str, dict[str, Distributions]] = defaultdict(dict)
    files["readings"] = {"hangul": hangul, "words": words}
    characters = {origin: name_characters(origin, names, kanji_counts, priors[origin].customs) for origin in models}
    for origin, model in models.items():
        print(f"{origin}: {len(model):,} characters, re-estimated on {len(own[origin]):,} names")
        files[model_name(origin)] |= {
            origin: model.readings,
            f"{origin} sounds": model.sounds,
            f"{origin} customs": model.customs,
            f"{origin} characters": {origin: characters[origin]},
        }
    for name, tables in files.items():
        parts = [nested(part, table_arrays(table)) for part, table in tables.items()]
        save_model(MODELS / f"{name}.npz", KIND, VERSION, {key: part[key] for part in parts for key in part})
    statistics = name_statistics(own["mandarin"], models["mandarin"], characters["mandarin"], words)
    save_model(MODELS / "name_statistics.npz", KIND, VERSION, statistics)


def _from_tables(origin: str, readings: Distributions) -> Spellings:
    heard = {reading for row in readings.values() for reading in row}
    sounds = {reading: reading_spellings(origin, reading) for reading in heard}
    return Spellings(readings, sounds, customary_spellings(origin))


if __name__ == "__main__":
    main()
