"""Latin names in brackets beside their transliterations, in scripts other than Han: 오바마(Obama), Обама (Obama).

A gloss is a term on one side of an opening bracket and its other writing inside. The Latin words are matched, in
order, to neighbouring native forms, and the chain of matches with the best log-odds is the name.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from yinyi.documents.document import Document
from yinyi.mining.comparable.combiner import probabilities
from yinyi.mining.comparable.extractors import UNSPACED, KatakanaRuns, LetterRuns, Span, Words
from yinyi.mining.comparable.model import model_for
from yinyi.mining.comparable.morphology import Form, common_words, morphology_for
from yinyi.mining.mention import DOUBTFUL, Mention
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols
from yinyi.text.characters import LATIN_RANGES
from yinyi.text.scripts import (
    HAN,
    KANA,
    LATIN,
    language_in,
    language_of,
    script_of,
    script_of_letter,
)

_BRACKETS = re.compile(r"[(（]([^()（）\n]{2,120})[)）]")
_LATIN_TERM = re.compile(rf"[{LATIN_RANGES}](?:[{LATIN_RANGES}'’.&\- ]*[{LATIN_RANGES}])?")
_LATIN_WORD = re.compile(rf"[{LATIN_RANGES}]+(?:['’](?!s\b)[{LATIN_RANGES}]+)*")
_INNER_CAPITAL = re.compile("(?<=[a-z]{3})(?=[A-Z][a-z]{2})")
_CLOSERS = " \u00a0\u200e\u200f\"'’”»」』》〉"
_CLAUSE_END = re.compile(r"[\n\t()（）。、，,;:!?،]|\.\s(?<!\s\w\.\s)")
_REACH = 50
_MOST_WORDS = 8
_LONGEST_JOINT = 2
_PRIOR = 1.0
_LETTERS_A_WORD = 2
_COST_OF_DISTANCE = 1.5
_CONTEXT = 150


class Gloss(NamedTuple):
    document: int
    script: str
    term: Span
    native: Span
    """The stretch in which the native name is looked for."""
    bracket: int


class Match(NamedTuple):
    word: int
    latin: Span
    form: Form
    """With its start and end in the document."""
    log_odds: float


Chain = tuple[float, tuple[Match, ...]]
"""Its log-odds, and its matches in the order of the native text."""


def find_glosses(documents: Sequence[Document], language: str | None) -> list[list[Mention]]:
    """The accepted and the doubtful mentions of each document."""
    glosses = [gloss for number, document in enumerate(documents) for gloss in _glosses(number, document.text)]
    found = []
    for script, group in groupby(sorted(glosses, key=lambda gloss: gloss.script), lambda gloss: gloss.script):
        own = list(group)
        for gloss, matches in zip(own, _matches(own, documents, script), strict=True):
            log_odds, chain = _best_chain(gloss, matches, documents[gloss.document].text)
            if chain and (score := float(probabilities(np.array(log_odds)))) >= DOUBTFUL:
                found.append((gloss, _mention(documents[gloss.document], gloss, chain, score, language)))
    mentions: list[list[Mention]] = [[] for _ in documents]
    for gloss, mention in sorted(found, key=lambda entry: entry[0].bracket):
        mentions[gloss.document].append(mention)
    return mentions


def _glosses(number: int, text: str) -> Iterator[Gloss]:
    for brackets in _BRACKETS.finditer(text):
        reach = max(brackets.start() - _REACH, 0)
        before = text[reach : brackets.start()].rstrip(_CLOSERS)
        start, end = reach + max((stop.end() for stop in _CLAUSE_END.finditer(before)), default=0), reach + len(before)
        outside = script_of_letter(before[-1]) if start < end else None
        if outside == LATIN:
            script = script_of(_CLAUSE_END.split(brackets[1])[0])
            terms = list(_LATIN_TERM.finditer(text, start, end))
            if terms and script not in (LATIN, HAN):
                yield Gloss(number, script, terms[-1].span(), brackets.span(1), brackets.start())
        elif outside and (term := _LATIN_TERM.search(text, *brackets.span(1))):
            # A Japanese name may be followed by a kanji word: ムラノウスキー広場.
            script = KANA if outside == HAN and any(KatakanaRuns().spans(before[-6:])) else outside
            if text[term.end()] == ":":
                term = _LATIN_TERM.search(text, term.end(), brackets.end()) or term
            if script != HAN:
                yield Gloss(number, script, term.span(), (start, end), brackets.start())


def _matches(glosses: Sequence[Gloss], documents: Sequence[Document], script: str) -> list[list[Match]]:
    """For each gloss, its Latin words with the native forms that they sound like."""
    rows = []
    for number, gloss in enumerate(glosses):
        text = documents[gloss.document].text
        forms = list(_forms(text, gloss))
        rows += [(number, word, span, text[slice(*span)], form) for word, span in _words(text, gloss) for form in forms]
    matches: list[list[Match]] = [[] for _ in glosses]
    if not rows:
        return matches
    letters, symbols = latin_letters([row[3] for row in rows]), sound_symbols([row[4].text for row in rows])
    log_odds = model_for(script).log_odds(letters, symbols).tolist()
    for (number, word, span, latin, form), odds in zip(rows, log_odds, strict=True):
        # An abbreviation is seldom said as a word, and a few letters match something in any sentence.
        odds -= form.doubt + 3.0 * (latin.isupper() and len(latin) <= 4)
        if odds > -3:
            matches[number].append(Match(word, span, form, odds))
    return matches


def _words(text: str, gloss: Gloss) -> list[tuple[int, Span]]:
    spans: list[Span] = []
    for word in _LATIN_WORD.finditer(text, *gloss.term):
        cuts = [word.start() + cut.start() for cut in _INNER_CAPITAL.finditer(word[0])]
        spans += zip([word.start(), *cuts], [*cuts, word.end()], strict=True)
    spans = [(start, end) for start, end in spans if 1 < end - start <= 30]
    return list(enumerate(spans[-_MOST_WORDS:] if gloss.term[0] < gloss.bracket else spans[:_MOST_WORDS]))


def _forms(text: str, gloss: Gloss) -> Iterator[Form]:
    script, offset = gloss.script, gloss.native[0]
    extractor = KatakanaRuns() if script == KANA else LetterRuns(script) if script in UNSPACED else Words(script)
    morphology = morphology_for(script, language_of(script))
    for start, end in extractor.spans(text[slice(*gloss.native)]):
        if end - start == 1 and script != "HANGUL":
            continue  # a formula's α or an emoticon's ω
        for form in morphology.forms(text[offset + start : offset + end]):
            # A mention is as written: Трампом gives Трамп, but Обамой, though judged as Обама, stays whole.
            at = text.find(form.text, offset + start + form.start, offset + end)
            span = (at, at + len(form.text)) if at >= 0 else (offset + start, offset + end)
            yield Form(form.text, *span, form.doubt)


def _best_chain(gloss: Gloss, matches: Sequence[Match], text: str) -> Chain:
    """Matches of neighbouring words to neighbouring forms, in the same order or, for a pair of words, swapped."""
    ending_at: dict[int, list[Chain]] = defaultdict(list)
    best: Chain = (-np.inf, ())
    word_count = len(_words(text, gloss))
    for match in sorted(matches, key=lambda match: match.form.start):
        chains: list[Chain] = [(match.log_odds, (match,))]
        for joint in range(_LONGEST_JOINT + 3):
            between = text[match.form.start - joint : match.form.start]
            if sum(map(str.isalpha, between)) > (joint > _LONGEST_JOINT):
                continue
            for so_far, chain in ending_at[match.form.start - joint]:
                words = [each.word for each in chain]
                if match.word not in words and match.word in (words[-1] + 1, min(words) - 1):
                    # Parts that run together needed no cut of their own: each explains the other's.
                    regained = 0.0 if joint else min(chain[-1].form.doubt, 2.0) + min(match.form.doubt, 2.0)
                    chains.append((so_far + match.log_odds + regained + 1.0, (*chain, match)))
        longest = max(chains, key=lambda chain: chain[0])
        ending_at[match.form.end] += [chains[0], longest]
        distance = sum(map(str.isalpha, text[match.form.end : gloss.bracket]))
        # 大学 after ハーバード is no distance where the gloss has "University" to spare.
        distance = max(distance - _LETTERS_A_WORD * (word_count > len(longest[1])), 0)
        log_odds = longest[0] + _PRIOR - _COST_OF_DISTANCE * np.log1p(distance)
        # Each word of a long gloss is another chance to match a syllable by luck.
        log_odds -= np.log(word_count / len(longest[1])) * (1 + min(match.form.doubt, 2.0))
        if len(longest[1]) == 1 and text[slice(*match.latin)].lower() in common_words():
            continue
        best = max(best, (log_odds, longest[1]), key=lambda chain: chain[0])
    return best


def _mention(document: Document, gloss: Gloss, chain: Sequence[Match], score: float, language: str | None) -> Mention:
    text = document.text
    latin = min(match.latin[0] for match in chain), max(match.latin[1] for match in chain)
    native = chain[0].form.start, chain[-1].form.end
    first, last = min(latin[0], native[0]), max(latin[1], native[1])
    start = first - len(re.split(r"\n|[。!?]|\. (?<!\b\w\. )", text[max(first - _CONTEXT, 0) : first])[-1].lstrip())
    rest = re.match(r"[^\n。!?]*?(?:[。!?]|\.(?=\s)|$|(?=\n))", text[last : last + _CONTEXT])
    parts = tuple((text[slice(*match.latin)], text[match.form.start : match.form.end]) for match in sorted(chain))
    return Mention(
        doc=document.id,
        latin=text[slice(*latin)],
        native=text[slice(*native)],
        score=score,
        origin="foreign",
        context=text[start : last + (rest.end() if rest else 0)],
        latin_start=latin[0] - start,
        native_start=native[0] - start,
        term=text[slice(*gloss.term)],
        parts=parts if len(parts) > 1 else (),
        language=language_in(gloss.script, language),
    )
