"""Made-up names in Latin and Georgian letters, for which no model is shipped, and small corpora."""

import random

GEORGIAN = str.maketrans("abdegiklmnoprstuvz", "აბდეგიკლმნოპრსტუვზ")


def made_up_names(count, seed=0, letters=GEORGIAN):
    chance, names = random.Random(seed), {}
    while len(names) < count:
        name = "".join(chance.choice("bdgklmnprstvz") + chance.choice("aeiou") for _ in range(chance.randint(3, 4)))
        names[name.title()] = name.translate(letters)
    return list(names.items())


def records(*texts):
    return [{"id": f"story-{number}", "text": text} for number, text in enumerate(texts)]


def corpora_of(names, per_document=5):
    chunks = [names[start : start + per_document] for start in range(0, len(names), per_document)]
    return (
        records(*("they met " + " and ".join(latin for latin, _ in chunk) for chunk in chunks)),
        records(*("შეხვდნენ " + " და ".join(native for _, native in reversed(chunk)) for chunk in chunks)),
    )


def found(pairs):
    return {(pair.latin, pair.native) for pair in pairs}
