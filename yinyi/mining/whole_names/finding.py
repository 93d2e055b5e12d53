"""From documents, and what the miner heard in them, to their whole names."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.documents.document import Document
from yinyi.mining.glosses.build_mentions import CONTEXT, language_of_han
from yinyi.mining.mention import ACCEPTED, DOUBTFUL, KINDS, TYPES, UNMATCHED, Findings, Mention
from yinyi.mining.whole_names.model import WholeNameModel, load_whole_names
from yinyi.mining.whole_names.shapes import HAN, HANGUL, HIRAGANA, KATAKANA, ShapedText
from yinyi.mining.whole_names.sites import Sound, name_around
from yinyi.mining.whole_names.survey import Survey
from yinyi.mining.whole_names.types import Spans
from yinyi.text.characters import is_han
from yinyi.text.scripts import HAN as HAN_SCRIPT
from yinyi.text.scripts import language_in, script_of

WholeName = tuple[int, Mention, Sound | None]
"""The number of its document, the name, and the mention by sound that lies in it."""


def add_whole_names(findings: Findings, documents: Sequence[Document], language: str | None = None) -> None:
    """Put each document's whole names after its mentions by sound, which take the type of the name that they are in."""
    for number, name, heard in list(find_whole_names(load_whole_names(), documents, findings.mentions, language)):
        mentions = findings.mentions[number]
        # Terms are left out of exports, and Sheehan is a name although Sheehan syndrome is not.
        if heard and name.score >= ACCEPTED and (name.type != "term" or heard.mention.latin.islower()):
            score = DOUBTFUL if _is_cut(heard.mention, name) else heard.mention.score
            mentions[heard.number] = heard.mention._replace(type=name.type, score=score)
        mentions.append(name)


def _is_cut(heard: Mention, name: Mention) -> bool:
    """Whether a span by sound is two thirds of a Chinese personal name: Reeves is 李韻晴, and not 李韻."""
    is_full_name = name.type == "person" and " " in name.latin and name.latin.endswith(heard.latin)
    is_short = len(heard.native) == 2 and heard.native == name.native[:-1] and is_han(name.native)
    return is_full_name and is_short and heard.origin != "japanese"


def find_whole_names(
    model: WholeNameModel, documents: Sequence[Document], mentions: Sequence[Sequence[Mention]], language: str | None
) -> Iterator[WholeName]:
    """Each whole name from a score of `DOUBTFUL`, in the order of the text."""
    if not (survey := Survey.of([document.text for document in documents], mentions, model.knowledge)):
        return
    choices = model.extents.choose(survey.found, survey.evidence)
    scores = model.extents.scores(choices)
    kept = _without_overlaps(survey, choices.candidate, scores)
    chosen, text = choices.candidate[kept], survey.found.text
    spans, sounds = survey.spans(chosen), survey.evidence.heard.sound[survey.found.site[chosen]]
    numbers = text.starts.searchsorted(spans.start, "right") - 1
    logits = model.types.logits(np.hstack(survey.type_cues(chosen)), survey.type_features(model.types.features, chosen))
    types = _agreed_types(logits, numbers << 32 | spans.term)
    languages = {number: _language_of_han(text, number, language) for number in set(numbers.tolist())}
    columns = (
        *spans[1:],
        *_sentences(text, spans),
        numbers,
        sounds,
        survey.kinds(chosen),
        types,
        scores[kept].round(4),
    )
    rows, whole = zip(*(column.tolist() for column in columns), strict=True), text.text
    for latin_start, latin_end, start, end, opens, closes, number, sound, kind, type_, score in rows:
        latin, native, own_language = whole[latin_start:latin_end], whole[start:end], languages[number]
        heard, origin, bare_native = None, UNMATCHED, ""
        if KINDS[kind] != "meaning":
            by_sound = (heard := survey.found.sounds[sound]).mention
            origin, bare_native = by_sound.origin, by_sound.bare_native if by_sound.native == native else ""
            if KINDS[kind] == "sound" and by_sound.latin != latin and by_sound.latin in latin:
                before, after = name_around(latin, by_sound.latin)
                latin_start += latin.index(by_sound.latin) - len(before)
                latin = before + by_sound.latin + after
        if text.shape[end - 1] != HAN and (script := script_of(native)) != HAN_SCRIPT:
            own_language = language_in(script, language)
        pair = documents[number].id, latin, native, score, origin
        place = whole[opens:closes], latin_start - opens, start - opens
        # In the order of the fields, since keywords would take as long as all the rest.
        mention = Mention._make(
            (*pair, *place, latin, (), own_language, KINDS[kind], TYPES[type_], True, "", bare_native)
        )
        yield number, mention, heard


def _without_overlaps(survey: Survey, candidates: NDArray[np.int64], scores: NDArray[np.float64]) -> NDArray[np.int64]:
    """The groups whose names are reported. Of two that end at the same character, only the likelier is."""
    kept = np.flatnonzero(scores >= DOUBTFUL)
    ends = survey.found.sites["end"][survey.found.site[candidates[kept]]]
    order = np.lexsort((-scores[kept], ends))
    return np.sort(kept[order][np.diff(ends[order], prepend=-1) != 0])


def _agreed_types(logits: NDArray[np.float32], names: NDArray[np.int64]) -> NDArray[np.int64]:
    """A name has one type throughout a document."""
    distinct, name = np.unique(names, return_inverse=True)
    sums = np.zeros((len(distinct), len(TYPES)), np.float32)
    np.add.at(sums, name, logits)
    return np.asarray(sums.argmax(1)[name])


def _sentences(text: ShapedText, spans: Spans) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    low, high = np.minimum(spans.latin_start, spans.start), np.maximum(spans.latin_end, spans.end)
    stops = text.breaks_of("\n!")
    following = stops[stops.searchsorted(high)]
    opens, closes = stops[stops.searchsorted(low) - 1] + 1, following + (text.classes[following] == ord("!"))
    return np.maximum(opens + text.is_any(" ", opens), low - CONTEXT), np.minimum(closes, high + CONTEXT)


def _language_of_han(text: ShapedText, number: int, given: str | None) -> str:
    start, end = text.starts[number : number + 2].tolist()
    has_syllables = any(text.shape.find(shape, start, end) >= 0 for shape in HIRAGANA + KATAKANA + HANGUL)
    return language_of_han(text.text[start:end] if has_syllables else "", given)
