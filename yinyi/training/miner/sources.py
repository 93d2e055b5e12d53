"""What the shipped miner learns from, in `../shared`."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from yinyi.documents.document import Document
from yinyi.documents.readers.plain_text import read_lines
from yinyi.training.miner.labelled import Labelled, Part, bare_words, word_pairs
from yinyi.training.shared_data import DATA, SHARED, training_rows

LABELS = Path(__file__).with_name("labels")
RESEARCH_ONLY = "film-douban"
HONG_KONG = ("news-hk-citizen", "news-hk-rthk", "magazine-hk-stand", "wikititles.en-yue")

_NAME_LISTS = ("cedpane.foreign", "wikidata.en-zh.train", "wikidata.en-zh.valid", "wikititles.en-zh.name-tokens")
_ROMANISING = {"CN", "TW", "HK", "MO", "JP", "KR", "KP", "VN"}
_GLOSS = re.compile(r" ?[（(] ?([A-Za-z][^()（）\n㐀-鿿]*?) ?[)）]")
_LAYOUTS = (
    "{native}\t{latin}",
    "{latin}\t{native}",
    "{native} {latin}",
    "{latin} {native}",
    "{latin}（{native}）",
    "{native}（{latin}）",
)


def listed_pairs() -> list[Part]:
    """One-word names from dictionaries, each once for every list that has it. Some are translations or misaligned."""
    lists = [training_rows(f"pairs/open/{name}", "zh") for name in _NAME_LISTS]
    lists.append([row for row in training_rows("pairs/open/geonames.Hani", "zh") if row["country"] not in _ROMANISING])
    return [pair for rows in lists for pair in dict.fromkeys(word_pairs((row["latin"], row["native"]) for row in rows))]


def cantonese_pairs() -> list[Part]:
    """Hong Kong's streets, less their last word and character: Road, 道."""
    streets = [
        ("".join(row["latin"].split()[:-1]), row["native"][:-1])
        for row in training_rows("pairs/romanised/hk-streets", "zh")
    ]
    return list(dict.fromkeys(word_pairs(streets)))


def titles() -> list[Document]:
    """Parallel titles, written as glosses so that the miner can find the names inside them."""
    return [
        Document(f"{name}-{number}", f"{row['native'].split(' (')[0]}（{row['latin'].split(' (')[0]}）")
        for name in ("wikititles.en-zh", "wikititles.en-yue")
        for number, row in enumerate(training_rows(f"pairs/open/{name}", "zh"))
    ]


def source_of(doc: str) -> str:
    return doc.rpartition("-")[0]


def unlabelled_corpus() -> list[Document]:
    """Without the documents that the acceptance model is fitted and measured on."""
    labelled = {each.id for each in (*gold(), *excerpts())}
    return [Document(doc, text) for doc, text in _corpus().items() if doc not in labelled]


def labelled_remainders() -> list[Document]:
    """What the documents with our own labels hold outside their labelled excerpts."""
    gold_ids = {each.id for each in gold()}
    remainders = {each.id: _corpus()[each.id] for each in excerpts() if each.id not in gold_ids}
    for _, record in _label_records():
        if text := remainders.get(record["doc"]):
            start, end = record["start"], record["end"]
            remainders[record["doc"]] = text[:start] + "\n" * (end - start) + text[end:]
    return [Document(doc, text) for doc, text in remainders.items()]


def training_texts() -> list[Labelled]:
    labelled = gold() + excerpts()
    return [*labelled, *other_layouts(labelled, random.Random(0))]


def gold_records() -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_lines(str(SHARED / "gold" / "dev.jsonl")) if line]


def excerpt_records() -> list[dict[str, Any]]:
    """Our own labels in the same form, each excerpt by itself."""
    return [
        {
            "id": f"{record['doc']}:{record['start']}",
            "source": source,
            "text": _corpus()[record["doc"]][record["start"] : record["end"]],
            **{field: record[field] for field in ("names", "doubtful")},
        }
        for source, record in _label_records()
    ]


@cache
def gold() -> list[Labelled]:
    return list(map(Labelled.of, gold_records()))


@cache
def excerpts() -> list[Labelled]:
    """Our own labels, each with a little, some or much of its document around it."""
    draw, found = random.Random(0), []
    for source, record in _label_records():
        margin = draw.choice((0, 300, 2000, 2000))
        first = max(record["start"] - margin, 0)
        text = _corpus()[record["doc"]][first : record["end"] + margin]
        place = {"start": record["start"] - first, "end": record["end"] - first}
        found.append(Labelled.of({**record, **place, "id": record["doc"], "source": source, "text": text}))
    return found


def other_layouts(labelled: list[Labelled], draw: random.Random) -> Iterator[Labelled]:
    """Labelled glosses written again without brackets, alone on a line, or as table cells, which the labels lack."""
    for each in labelled:
        excerpt = each.text[each.start : each.end]
        if len(excerpt) < 200 and each.names and _GLOSS.search(excerpt):
            bare = _GLOSS.sub(draw.choice((r"\1", r" \1 ")), excerpt)
            yield replace(each, text=bare, start=0, end=len(bare), weight=0.2)
        for match in re.finditer(f"([㐀-鿿·‧•．]+){_GLOSS.pattern}", excerpt):
            before, latin = match.groups()
            names = tuple(
                name for name in each.names if all(part[0] in "".join(bare_words(latin)) for part in name.parts)
            )
            first = min((before.find(han) for name in names for _, han in name.parts), default=max(len(before) - 4, 0))
            if first >= 0 and draw.random() < 0.5:
                text = draw.choice(_LAYOUTS).format(native=before[first:], latin=latin)
                yield replace(each, text=text, start=0, end=len(text), names=names, weight=0.4)


@cache
def _corpus() -> dict[str, str]:
    files = sorted((DATA / "corpus").glob("*.jsonl.gz"))
    return {record["id"]: record["text"] for path in files for record in map(json.loads, read_lines(str(path)))}


@cache
def _label_records() -> list[tuple[str, dict[str, Any]]]:
    files = sorted(LABELS.glob("*.jsonl"))
    return [(path.stem, json.loads(line)) for path in files for line in read_lines(str(path)) if line]
