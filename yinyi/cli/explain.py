"""`yinyi explain`."""

from collections.abc import Iterator
from pathlib import Path

import click
import orjson

from yinyi.cli.options import model_option, typed_name
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS
from yinyi.mining.api import explain
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.pairs.explanation import Explanation


@click.command()
@click.argument("latin")
@click.argument("native")
@click.option("--format", "format", type=click.Choice(("text", "jsonl")), default="text", help="How to print it.")
@model_option
def command(latin: str, native: str, format: str, model: Path | None) -> None:
    """Show how a pair aligns, and what each model thinks of it.

    Odds are natural logarithms: above 0 speaks for the pair, and each 2.3 is ten times as strong.
    """
    explanation = explain(typed_name(latin), typed_name(native), model=model)
    if format == "jsonl":
        click.echo(orjson.dumps(explanation))
    else:
        click.echo("\n".join(f"{label:<17}{text}" for label, text in _lines(explanation)).encode())


def _lines(explanation: Explanation) -> Iterator[tuple[str, str]]:
    verdict = f"accepted, as {explanation.origin}" if explanation.score >= ACCEPTED else "not accepted"
    yield "Pair", f"{explanation.latin} = {explanation.native}"
    yield "Score", f"{explanation.score:.3f}: {verdict}"
    if (hearing := explanation.hearing) is None:
        return
    yield "Phonemes", " ".join(hearing.phonemes)
    yield "Syllables", " | ".join(hearing.syllables)
    yield "Pinyin", " ".join(hearing.pinyin)
    yield "Romanisation", explanation.scheme
    yield "By letters", "  ".join(f"{han} {letters or '-'}" for letters, han in explanation.units) or "no alignment"
    yield "By phonemes", "  ".join(f"{han} {sounds or '-'}" for han, sounds in hearing.alignment) or "no alignment"
    for system in SOUND_SYSTEMS:
        odds = explanation.odds.get(system)
        yield f"As {system}", "no alignment" if odds is None else f"{odds:+.1f}"
    yield "Phoneme matrix", f"{hearing.phoneme_odds:+.1f}"
    yield "Syllable matrix", f"{hearing.syllable_odds:+.1f}"
    yield "Usage", f"{explanation.sources} of the model's sources have this pair"
