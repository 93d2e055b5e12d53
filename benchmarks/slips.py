"""How many slips `check` finds when they are planted in real articles, and how many untouched articles it flags.

    python -m benchmarks.slips [--articles N] [--skip N] [--show]

The articles are those of the Central News Agency that no model was counted from. The names to spoil are those that an
article glosses, by the miner, and those of `gold/famous-dev.tsv`. The translations are NTREX's.
"""

import csv
import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import click

import yinyi
from yinyi.lexicons.style.checking import check
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.text.folding import fold_script, to_traditional
from yinyi.training.shared_data import DATA, SHARED, shared_rows

ARTICLES = DATA / "corpus" / "news-tw-cna.jsonl.gz"
GLOSS = r"(?: ?[(（][A-Za-z .-]+[)）])?"
"""It goes with the name that is taken out, which would otherwise still be there in Latin letters."""


class Slip(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    source: str | None = None


def records(path: object) -> Iterator[dict[str, str]]:
    with gzip.open(str(path), "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def table(name: str) -> list[dict[str, str]]:
    with (SHARED / "gold" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def homophones() -> dict[str, list[str]]:
    """By syllable, the characters that foreign names are often spelt with."""
    counts = Counter(each for row in shared_rows("pairs/open/wikidata.en-zh") for each in fold_script(row["native"]))
    found = defaultdict(list)
    for character, count in counts.items():
        if count >= 20 and mandarin_readings(character):
            found[mandarin_readings(character)[0]].append(character)
    return found


def planted(kind: str, text: str, old: str, new: str, chance: random.Random, *, first: int = 0) -> Iterator[Slip]:
    """With one mention of a name changed."""
    if new and (places := [each.start() for each in re.finditer(re.escape(old), text)][first:]):
        start = chance.choice(places)
        yield Slip(kind, text[:start] + new + text[start + len(old) :], start, start + len(new))


def misspelt(name: str, alike: dict[str, list[str]], chance: random.Random) -> str:
    folded = fold_script(name)
    ways = [
        name[:at] + to_traditional(other) + name[at + 1 :]
        for at, character in enumerate(folded)
        for other in alike.get(next(iter(mandarin_readings(character)), ""), ())
        if other != character
    ]
    return chance.choice(ways) if ways else ""


def spelling_slips(texts: list[str], chance: random.Random) -> Iterator[Slip]:
    alike, famous = homophones(), [row for row in table("famous-dev.tsv") if row["tw"] and row["cn"]]
    for text in texts:
        glossed = {each.native for each in yinyi.extract(text) if each.origin == "foreign" and each.native.isalpha()}
        if repeated := sorted(name for name in glossed if len(name) > 1 and text.count(name) > 2):
            name = chance.choice(repeated)
            yield from planted("two spellings", text, name, misspelt(name, alike, chance), chance, first=1)
        held = [(name, row) for row in famous if row["type"] in ("person", "place") for name in row["tw"].split("|")]
        held = [(name, row) for name, row in held if len(name) > 1 and name in text]
        mainland = [
            (name, to_traditional(min(row["cn"].split("|"), key=lambda each: ("·" in each) != ("·" in name))), row)
            for name, row in held
        ]
        if differing := [(name, cn) for name, cn, row in mainland if fold_script(cn) not in fold_script(row["tw"])]:
            name, other = chance.choice(differing)
            start = text.index(name)
            yield Slip("other region", text.replace(name, other), start, start + len(other))
        if long := [name for name, _ in held if len(name) > 2]:
            name = chance.choice(long)
            if slip := misspelt(name, alike, chance):
                yield Slip("near miss", text.replace(name, slip), text.index(name), text.index(name) + len(slip))


def translations() -> Iterator[tuple[str, str, list[dict[str, str]]]]:
    """Each source and draft, with its labelled names if it has any."""
    rows = defaultdict(list)
    for row in table("stories-dev.tsv"):
        rows[row["doc"]].append(row)
    sides = (records(DATA / "comparable" / f"ntrex.{language}.jsonl.gz") for language in ("eng", "zho-CN"))
    for source, draft in zip(*sides, strict=True):
        yield source["text"], draft["text"], rows[source["id"]]


def source_slips(chance: random.Random) -> Iterator[Slip]:
    famous = table("famous-dev.tsv")
    for source, text, rows in translations():
        for row in (row for row in rows if row["type"] in ("person", "place") and row["cn"]):
            others = [each["cn"].split("|")[0] for each in famous if each["type"] == row["type"] and each["cn"]]
            pattern = re.compile("|".join(map(re.escape, sorted(row["cn"].split("|"), key=len, reverse=True))))
            if found := pattern.search(text):
                other = chance.choice([each for each in others if each not in text])
                changed = text[: found.start()] + other + text[found.end() :]
                yield Slip("another name", changed, found.start(), found.start() + len(other), source)
                start = text.rfind("\n", 0, found.start()) + 1
                yield Slip("missing", re.sub(f"(?:{pattern.pattern}){GLOSS}", "", text), start, start + 2, source)


@click.command()
@click.option("--articles", default=200)
@click.option("--skip", default=0, help="Start after this many articles.")
@click.option("--show", is_flag=True, help="Print each slip that was missed, and each flag on an untouched text.")
@click.option("--only", type=click.Choice(["spellings", "source"]))
def main(articles: int, skip: int, show: bool, only: str | None) -> None:
    chance, slips = random.Random(0), list[Slip]()
    untouched: dict[str, list[tuple[str, str | None]]] = {}
    if only != "source":
        unseen = (each["text"] for each in records(ARTICLES) if each["id"][-1] in "13579")
        untouched["articles"] = [(text, None) for text in islice(unseen, skip, skip + articles)]
        slips += spelling_slips([text for text, _ in untouched["articles"]], chance)
    if only != "spellings":
        untouched["translations"] = [(text, source) for source, text, _ in translations()]
        slips += source_slips(chance)
    counts = Counter[tuple[str, bool]]()
    for kind, text, start, end, source in slips:
        flags = check(text, region=None if source else "tw", source=source)
        is_found = any(flag.start < end and start <= flag.end for flag in flags)
        counts[kind, is_found] += 1
        if show and not is_found:
            print(
                f"missed {kind}: {text[max(start - 8, 0) : start]}[{text[start:end]}]{text[end : end + 14]}".replace(
                    "\n", " "
                )
            )
    for kind in dict.fromkeys(kind for kind, _ in counts):
        total = counts[kind, True] + counts[kind, False]
        print(f"{kind:14} {counts[kind, True] / total:.3f} of {total} found")
    for name, texts in untouched.items():
        flagged = [(text, check(text, region=None if source else "tw", source=source)) for text, source in texts]
        for text, flags in flagged if show else ():
            for flag in {(flag.found, flag.preferred): flag for flag in flags}.values():
                context = text[max(flag.start - 8, 0) : flag.end + 22].replace("\n", " ")
                print(f"{flag.reason}: {flag.found} > {flag.preferred} ({flag.name})  {context}")
        print(f"{sum(bool(flags) for _, flags in flagged)} of {len(texts)} untouched {name} are flagged")


if __name__ == "__main__":
    main()
