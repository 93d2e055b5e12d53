"""Measure Korean reading: `python -m yinyi.training.korean.evaluate`.

Spaces and punctuation do not count. The rules were developed on the even rows of two tables, counting from 0, so
their odd rows are the fair measure. Spellings of names are measured on the loanword model's measuring build, from
`python -m yinyi.training.korean.loanwords WORDS --measuring`.
"""

import re
import unicodedata
from collections.abc import Sequence

import click
import orjson

from yinyi.documents.readers.plain_text import read_lines
from yinyi.korean.api import Reader, Stage
from yinyi.korean.normalise.hanja import hanja_table
from yinyi.korean.normalise.loanwords import SHIPPED, LoanwordModel, propose_hangul
from yinyi.text.characters import HAN_RUN
from yinyi.training.shared_data import DATA, MEASURING_MODELS, Row, shared_rows
from yinyi.training.speller.assembly import grouped
from yinyi.training.speller.evaluation import measure

_SENTENCE_END = re.compile(r"\n|(?<=다\.) ")


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def accuracy(rows: Sequence[Row], written: str, said: str, stage: Stage) -> float:
    readings = Reader(stage).read(row[written] for row in rows)
    right = (bare(each.text) in map(bare, row[said].split("|")) for each, row in zip(readings, rows, strict=True))
    return sum(right) / len(rows)


def corpus_sentences() -> list[str]:
    """Korean news, reviews and Wikipedia."""
    paths = sorted(DATA.glob("corpus-other/kor-*"))
    texts = (orjson.loads(line)["text"] for path in paths for line in read_lines(str(path)))
    return [sentence for text in texts for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def unread(text: str) -> list[str]:
    """The Latin letters, digits and readable Hanja of a text."""
    others = re.sub("[가-힣 ]", "", text)
    return [
        character
        for character in others
        if character.isdigit()
        or (character.isalpha() and "LATIN" in unicodedata.name(character, ""))
        or (HAN_RUN.match(character) and hanja_table().readings(character))
    ]


def _report_spellings(name: str, references: dict[str, list[str]]) -> None:
    rankings = propose_hangul(list(references), 10, model=LoanwordModel.load(MEASURING_MODELS / SHIPPED.name))
    found = [[bare(text) for text, _ in ranking] for ranking in rankings]
    result = measure(found, [list(map(bare, right)) for right in references.values()])
    click.echo(f"{name}: top-1 {result.acc_plus:.4f}, top-10 {result.top_10:.4f} of {len(references)}")


@click.command(help=__doc__)
def command() -> None:
    standard = shared_rows("korean/standard-pronunciation")
    click.echo(f"standard-pronunciation: {accuracy(standard, 'spelling', 'pronunciation', 'spoken'):.4f}")
    for first, half in enumerate(("even", "odd")):
        words = shared_rows("korean/krdict-pronunciation")[first::2]
        click.echo(f"krdict-pronunciation, {half} rows: {accuracy(words, 'spelling', 'pronunciation', 'spoken'):.4f}")
        forms = [
            row for row in shared_rows("korean/spoken-forms")[first::2] if re.search("[0-9A-Za-z]", row["written"])
        ]
        click.echo(f"spoken-forms, {half} rows: {accuracy(forms, 'written', 'spoken', 'hangul'):.4f} of {len(forms)}")

    loanwords = shared_rows("pairs/benchmark/en-ko.test")
    _report_spellings("en-ko.test", {row["latin"]: row["references"].split("|") for row in loanwords})
    names = shared_rows("pairs/open/wikidata.en-ko.test")
    _report_spellings("wikidata.en-ko.test", grouped((row["latin"], row["native"]) for row in names))

    sentences = corpus_sentences()
    left = sum(len(unread(reading.text)) for reading in Reader().read(sentences))
    click.echo(f"corpus-other/kor-*: {left} characters left unread in {len(sentences)} sentences")


if __name__ == "__main__":
    command()
