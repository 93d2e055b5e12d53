"""Learn how Hanja are read from libhangul's word list: `python -m yinyi.training.korean.hanja HANJA.TXT`.

Debian ships the list in libhangul-data, as /usr/share/libhangul/hanja/hanja.txt. The table keeps each character's
readings and only those contexts in which the spelling rules go wrong.
"""

import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import click

from yinyi.korean.facts import word_list
from yinyi.korean.morphology import is_noun
from yinyi.korean.normalise.hanja import SHIPPED, HanjaTable, word_initial
from yinyi.korean.syllables import NO_CODA, SONORANTS, is_syllable, split
from yinyi.text.characters import HAN_RUN

EVERYDAY = 15
"""How many words must hold a syllable for it to count as Sino-Korean."""

Words = Mapping[str, list[str]]


def read_word_list(lines: Iterable[str]) -> dict[str, list[str]]:
    """Each word in Hanja with its readings. The list has North Korean spellings too (락원), which are dropped."""
    words = defaultdict(list)
    for line in lines:
        hangul, _, rest = line.partition(":")
        hanja = unicodedata.normalize("NFC", rest.partition(":")[0])
        if len(hangul) == len(hanja) and HAN_RUN.fullmatch(hanja) and all(map(is_syllable, hangul)):
            words[hanja].append(hangul)
    for hanja, spellings in words.items():
        if len(hanja) > 1 and len(spellings) > 1:
            # Prefer the word-initial forms, the 사이시옷 of 숫자, and words in use today (녹차 to 녹다).
            southern = {spelling: sum(word_initial(s) == s for s in spelling) for spelling in spellings}
            spellings[:] = [spelling for spelling in spellings if southern[spelling] == max(southern.values())]
            spellings[:] = [spelling for spelling in spellings if split(spelling[0]).coda == "ㅅ"] or spellings
            spellings[:] = [spelling for spelling in spellings if is_noun(spelling)] or spellings
    # The list has some people only inside the things named after them (金日成花).
    people = {hanja[:3]: [said[0][:3]] for hanja, said in words.items() if len(hanja) > 3 and said[0][0] == "김"}
    return people | words


def learn(words: Words) -> HanjaTable:
    inner: defaultdict[str, Counter[str]] = defaultdict(Counter)
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for hanja, spellings in words.items():
        for spelling in spellings:
            for place, (character, syllable) in enumerate(zip(hanja, spelling, strict=True)):
                inner[character][syllable] += place > 0
                uses[syllable][character] += len(hanja) > 1
    characters = {character: _ranked(counts) for character, counts in inner.items()}
    syllables = {
        syllable: counts.most_common(1)[0][0]
        for syllable, counts in uses.items()
        if counts.total() >= EVERYDAY and split(syllable).coda != "ㅅ"
    }
    longer = {hanja: spellings for hanja, spellings in words.items() if len(hanja) > 1}
    table = HanjaTable(characters, {}, {}, {}, syllables, _tensing(words))
    table = replace(table, after=_contexts(table, longer, -1))
    table = replace(table, before=_contexts(table, longer, 0))
    return replace(table, words={hanja: said[0] for hanja, said in longer.items() if table.read(hanja) not in said})


def _ranked(counts: Counter[str]) -> str:
    """Commonest first, except that a word-initial form (율) yields to the reading that it comes from (률)."""
    derived = {word_initial(syllable): syllable for syllable in counts if word_initial(syllable) != syllable}
    totals: Counter[str] = Counter()
    for syllable, count in counts.items():
        totals[derived.get(syllable, syllable)] += count
    return "".join(dict.fromkeys([*(syllable for syllable, _ in totals.most_common()), *counts]))


def _tensing(words: Words) -> dict[str, str]:
    """The list gives homophones commonest first, and only the commonest counts: 고가 is 高價, but 대가 is 大家."""
    commonest: dict[str, str] = {}
    for hanja, spellings in words.items():
        commonest.setdefault(spellings[0], hanja)
    lengths = {2: word_list("tense in any word") | word_list("tense in short words")}
    lengths[3] = word_list("tense in any word") | word_list("tense as a suffix")
    first_parts: defaultdict[str, list[str]] = defaultdict(list)
    for hangul, hanja in commonest.items():
        if hanja[-1] in lengths.get(len(hanja), ()) and split(hangul[-2]).coda in NO_CODA + SONORANTS:
            # A suffix follows a whole word: 可能性, but not 新女性.
            first_parts[hangul[-1]] += [hangul[:-1]] * (len(hanja) == 2 or hanja[:-1] in words)
    return {syllable: ",".join(sorted(parts)) for syllable, parts in first_parts.items() if parts}


def _contexts(table: HanjaTable, words: Words, offset: int) -> dict[str, str]:
    """The pairs of characters, starting at `offset` from one of them, that mend more readings than they break."""
    cases = defaultdict(list)
    for hanja, spellings in words.items():
        said = table.read(hanja)
        right = said if said in spellings else spellings[0]
        for place in range(-offset, len(hanja) - 1 - offset):
            cases[hanja[place + offset : place + offset + 2]].append((place == 0, said[place], right[place]))
    contexts = {}
    for pair, seen in cases.items():
        gains = {
            choice: sum(
                ((word_initial(choice) if first else choice) == right) - (said == right) for first, said, right in seen
            )
            for choice in sorted({right for _, said, right in seen if said != right})
        }
        if gains and max(gains.values()) > 0:
            contexts[pair] = max(gains, key=gains.__getitem__)
    return contexts


@click.command(help=__doc__)
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--measure", is_flag=True, help="Hold a tenth of the words out and report on them; write nothing.")
def command(source: Path, measure: bool) -> None:
    words = read_word_list(source.read_text(encoding="utf-8").splitlines())
    if not measure:
        learn(words).save(SHIPPED)
        return
    held_out = {hanja for hanja in words if len(hanja) > 1 and zlib.crc32(hanja.encode()) % 10 == 0}
    table = learn({hanja: spellings for hanja, spellings in words.items() if hanja not in held_out})
    right = sum(table.read(hanja) in words[hanja] for hanja in held_out)
    click.echo(f"{right / len(held_out):.4f} of {len(held_out)} held-out words are read right")


if __name__ == "__main__":
    command()
