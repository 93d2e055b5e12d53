"""Deciding each name's spellings for each region: what the sources list, and above all what the press uses.

A spelling's score in a region is the weight of its listings and glosses there, plus its uses. The documents that have
a spelling are shared among the names that claim it, by their fame and by how much of their evidence it has.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from opencc import OpenCC

from yinyi.established.name import ADOPTED, REGIONS, SHORT, WHOLE, Form, Name
from yinyi.text.characters import NAME_DOT
from yinyi.text.folding import fold_script, latin_form, to_traditional
from yinyi.training.established.bearers import Bearer, Bearers, Evidence, every, fame_of, folded
from yinyi.training.established.listing import PRESS, WORD, english_words
from yinyi.training.established.people import OF_BEARERS, Person
from yinyi.training.established.press import is_chinese_name

USE_WEIGHT = 0.7
"""Of a document with no gloss."""
DOUBTS, WORD_DOUBTS = (0.15, 0.15, 0.15), (0.5, 0.9, 0.7)
"""The weight that is left to spellings that no source has."""
_NOBODY, _NOBODY_IF_SHORT, _NOBODY_IF_ORDINARY = 15, 100, 4000
"""The pull on a spelling's documents of everything that the table lacks."""
_BORROWED = 3.0
"""The most weight that a person takes from others of the same name."""
_SLIVER, _SHORT_SHARE = 0.2, 0.2
_LEAST_SHARE, _MOST_FORMS = 0.015, 10
_NOTED, _KNOWN, _FAMOUS = 3, 10, 30
"""The fames from which a surname is respelt for each region, given names are, and a person is unlike namesakes."""
_ALL = range(len(REGIONS))

Scores = dict[str, tuple[float, ...]]


class Claim(NamedTuple):
    name: str
    evidence: Evidence
    pull: float


class Candidate(NamedTuple):
    parts: Sequence[Evidence | str]
    """To be joined by dots. The last has the evidence."""
    role: str
    scores: tuple[float, ...]
    pull: float


def used_forms(bearers: Bearers, people: Mapping[Bearer, Person]) -> Iterator[tuple[Bearer, str]]:
    """The forms whose uses are counted. A foreigner's name is counted by its words."""
    for bearer in every(bearers):
        yield from ((bearer, form) for form in (people[bearer].uncut if bearer in people else bearer.spellings))


def share_uses(
    bearers: Bearers, people: Mapping[Bearer, Person], documents: Mapping[str, list[int]], ordinary: Collection[str]
) -> None:
    claims: defaultdict[str, list[Claim]] = defaultdict(list)
    for bearer, form in used_forms(bearers, people):
        if form in documents:
            pull = _pulls(bearer.fame, bearer.spellings)[form]
            claims[form].append(Claim(latin_form(bearer.latin), bearer.spellings[form], pull))
    for form, claimants in claims.items():
        nobody = _NOBODY_IF_ORDINARY if form in ordinary else _NOBODY_IF_SHORT if len(form) == 2 else _NOBODY
        _share(documents[form], claimants, nobody, shuns_slivers=True)

    by_word: defaultdict[tuple[Bearer, str], list[Claim]] = defaultdict(list)
    for person in people.values():
        fame = person.bearer.fame
        for latin, slot in zip(person.words, person.slots, strict=True):
            if fame >= _NOTED and (word := _word(latin, bearers)) and (fame >= _KNOWN or slot is person.slots[-1]):
                _borrow(slot, word, person.uncut, is_famous=fame >= _FAMOUS and slot is person.slots[-1])
                for form, pull in _pulls(fame, slot).items() if slot is person.slots[-1] else ():
                    if form in word.spellings:
                        by_word[word, form].append(Claim(person.bearer.latin, slot[form], pull))
    for (word, form), claimants in by_word.items():
        evidence = word.spellings[form]
        unglossed = [max(uses - glosses, 0) for uses, glosses in zip(evidence.uses, evidence.glosses, strict=True)]
        _share(unglossed, claimants, _NOBODY_IF_SHORT)


def _share(documents: Sequence[float], claims: list[Claim], nobody: float, *, shuns_slivers: bool = False) -> None:
    """Namesakes do not compete: 華盛頓 shows how to write Washington, whichever it means."""
    by_name: defaultdict[str, float] = defaultdict(float)
    for claim in claims:
        by_name[claim.name] += claim.pull
    total = nobody + sum(by_name.values())
    for claim in claims if any(documents) else ():
        share = math.sqrt(by_name[claim.name] * claim.pull) / total
        # A sliver of 保羅's many documents is no sign that Polo is ever spelt so.
        share *= min(by_name[claim.name] / total / _SLIVER, 1) ** 2 if shuns_slivers else 1
        claim.evidence.uses = tuple(count * share for count in documents)


def _pulls(fame: float, spellings: Mapping[str, Evidence]) -> dict[str, float]:
    """How likely each spelling is to mean this name, among all that are spelt so."""
    cn, tw, hk = map(sum, zip(*(each.weights for each in spellings.values()), strict=True))
    pulls = {}
    for form, each in spellings.items():
        share = max(each.weights[0] / cn, each.weights[1] / tw, each.weights[2] / hk)
        # The Unicode data has today's Latin names, Myanmar and Kyiv, where the titles are ten years old.
        pulls[form] = share * (1 + (each.fame or fame)) ** 2 * (3 if "cldr" in each.listed else 1) + 20 * sum(
            each.glosses
        )
    return pulls


def _word(latin: str, bearers: Bearers) -> Bearer | None:
    return next((each for each in bearers.get(latin_form(latin), ()) if each.type == WORD), None)


@lru_cache(1 << 16)
def _word_shares(word: Bearer, of_bearers: float) -> Scores:
    """A word's spellings by region, with what its bearers' full names say weighed by `of_bearers`."""
    scores = {}
    for form, evidence in word.spellings.items():
        theirs = [weights for source, weights in evidence.listed.items() if source.startswith(OF_BEARERS)]
        scores[form] = [
            score - (1 - of_bearers) * sum(each[r] for each in theirs) for r, score in enumerate(_score(evidence))
        ]
    totals = [sum(column) for column in zip(*scores.values(), WORD_DOUBTS, strict=True)]
    return {form: tuple(score[r] / totals[r] for r in _ALL) for form, score in scores.items()}


def _borrow(slot: defaultdict[str, Evidence], word: Bearer, uncut: Collection[str], *, is_famous: bool) -> None:
    """Where little is known of a person in a region, others of that name show the spelling.

    That holds as far as they agree elsewhere: Marilyn Monroe is 梦露, so Taiwan's 門羅 says nothing of her. A famous
    person follows what is said of the surname itself, more than how lesser bearers of it are spelt.
    """
    shares = _word_shares(word, 0.1 if is_famous else 1)
    best = [max(column) for column in zip(*shares.values(), strict=True)]
    agreement = max((shares[form][r] / best[r] for form in slot.keys() & shares.keys() for r in _ALL), default=not slot)
    # A title in Simplified characters may be Taiwan's spelling all the same, as 毕卡索 is.
    fits = {form: [shares[form][r] / best[r] if form in shares and is_famous else 1 for r in _ALL] for form in slot}
    own = [max((each.weights[r] * fits[form][r] for form, each in slot.items()), default=0) for r in _ALL]
    # What Taiwan's agency has printed beside a famous person's own name is not for namesakes to overrule.
    own[1] += is_famous and any(each.glosses[1] for each in slot.values())
    for form, share in shares.items():
        cn, tw, hk = (_BORROWED * agreement * share[r] / (1 + own[r] ** 2) for r in _ALL)
        if max(cn, tw, hk) > 0.25 and form not in uncut:
            lent = word.spellings[form]
            slot[form].written += lent.written[:6]
            slot[form].weigh(f"{WORD} {max(lent.listed, key=lambda source: max(lent.listed[source]))}", (cn, tw, hk))


def _score(evidence: Evidence) -> tuple[float, ...]:
    (cn, tw, hk), uses = evidence.weights, evidence.uses
    # The Simplified press at hand is foreign, and some of it follows Taiwan.
    return cn + USE_WEIGHT * math.sqrt(uses[0]), tw + USE_WEIGHT * uses[1], hk + USE_WEIGHT * uses[2]


def ranked_name(bearer: Bearer, person: Person | None) -> Name:
    fame = bearer.fame
    if person:
        evidence = (*bearer.spellings.values(), *person.slots[-1].values())
        fame = fame_of(bearer.links, bearer.glosses, sum(sum(each.uses) for each in evidence))
        candidates = list(_personal_candidates(person, fame))
    else:
        pulls = _pulls(fame, bearer.spellings)
        candidates = [Candidate([each], WHOLE, _score(each), pulls[form]) for form, each in bearer.spellings.items()]
    is_word = bearer.type == WORD
    doubts = WORD_DOUBTS if is_word else DOUBTS
    totals = [sum(column) for column in zip(*(each.scores for each in candidates), doubts, strict=True)]
    by_sound = bearer.type in ("person", "place", WORD)
    forms = [_form(each, totals, by_sound) for each in candidates]
    kept = sorted(forms, key=lambda form: -max(form.shares))[:_MOST_FORMS]
    kept = [form for form in kept if max(form.shares) >= _LEAST_SHARE or "cc-cedict" in form.sources]
    kind = "person" if is_word else bearer.type
    is_borne = any(source.startswith(OF_BEARERS) for each in bearer.spellings.values() for source in each.listed)
    if is_word and not is_borne and bearer.latin.lower() in english_words():  # Senate, among politicians' names
        kind, is_word = None, False
    aliases = sorted(alias for alias in bearer.aliases if latin_form(alias) != latin_form(bearer.latin))
    return Name(bearer.latin, kind, min(round(fame), 99), is_word, bearer.qualifier, tuple(aliases), tuple(kept))


def _personal_candidates(person: Person, fame: float) -> Iterator[Candidate]:
    """Each spelling of the surname, alone and after each region's own given names; then the forms that are not cut."""
    spellings, surnames = person.bearer.spellings, person.slots[-1]
    given = [_given_names(person, r) for r in _ALL]
    found: dict[str, Candidate] = {}
    pulls = _pulls(fame, spellings) | _pulls(fame, surnames)

    def add(parts: Sequence[Evidence | str], role: str, scores: Sequence[float], pull: float) -> None:
        key = "".join(folded(part if isinstance(part, str) else part.written[0]) for part in parts)
        held = found.setdefault(key, Candidate(parts, role, (0, 0, 0), pull))
        found[key] = held._replace(scores=tuple(map(max, held.scores, scores)))

    for surname, evidence in surnames.items():
        scores, pull = _score(evidence), pulls[surname]
        listed = [spellings[form] for form, ending in person.full.items() if ending == surname != form]
        for r in _ALL:
            is_spelt = given[r] and [surname] != [
                folded(each.written[0]) for each in given[r] if isinstance(each, Evidence)
            ]
            whole = [*given[r], evidence] if is_spelt else sorted(listed, key=lambda each: each.weights[r])[-1:]
            add(whole or [evidence], WHOLE if whole else SHORT, [scores[r] * (r == each) for each in _ALL], pull)
        for each in listed:
            add([each], WHOLE, [_SHORT_SHARE / 2 * min(each.weights[r], scores[r]) for r in _ALL], pull)
        if len(surname) > 1 and (fame >= _KNOWN or surname in spellings):
            add([evidence], SHORT, [_SHORT_SHARE * score for score in scores], pull / 4)
    for form in person.uncut:
        is_adopted = is_chinese_name(form) and form not in person.slots[0]
        role = ADOPTED if is_adopted else SHORT if form in person.slots[0] else WHOLE
        add([spellings[form]], role, _score(spellings[form]), pulls[form])
    yield from found.values()


def _given_names(person: Person, region: int) -> list[Evidence | str]:
    """The best spelling of each word before the surname. Middle names that have none are left out."""
    chosen: list[Evidence | str] = []
    for word, slot in zip(person.words[:-1], person.slots, strict=False):
        if word.isupper() and len(word.rstrip(".")) == 1:
            # Chinese keeps the W of George W. Bush, and drops the D of Franklin D. Roosevelt.
            is_kept = not chosen or any(word[0].lower() in form for form in person.bearer.spellings)
            chosen += [word[0]] * is_kept
        elif slot:
            chosen.append(max(slot.values(), key=lambda each: each.weights[region]))
        elif not chosen:
            break
    return chosen


def _form(candidate: Candidate, totals: Sequence[float], by_sound: bool) -> Form:
    is_cut = len(candidate.parts) > 1 or candidate.role == SHORT
    scripts = [
        (part, part) if isinstance(part, str) else _scripts(tuple(part.written[:24]), by_sound, is_cut)
        for part in candidate.parts
    ]
    simplified, traditional = (NAME_DOT.join(parts) for parts in zip(*scripts, strict=True))
    evidence = candidate.parts[-1]
    assert isinstance(evidence, Evidence)
    documents = tuple(max(glosses, round(uses)) for glosses, uses in zip(evidence.glosses, evidence.uses, strict=True))
    sources = {source.rpartition(" ")[2] for source in evidence.listed} | ({PRESS} if any(documents) else set())
    shares = tuple(score / total for score, total in zip(candidate.scores, totals, strict=True))
    claim = round(3 * math.log2(1 + candidate.pull))
    return Form("zh", simplified, traditional, candidate.role, shares, documents, claim, tuple(sorted(sources)))


@cache
def _scripts(written: tuple[str, ...], by_sound: bool, is_surname: bool) -> tuple[str, str]:
    """A spelling in Simplified and in Traditional characters: as the sources have it, or else converted."""
    # A source may drop the dots of a full name, but the dot of a surname (本·拉登, 賓拉登) goes by the many.
    is_dotted = not is_surname or 2 * sum(NAME_DOT in text for text in written) >= len(written)
    texts = [text for text, _ in Counter(written).most_common()] if len(written) > 1 else written
    texts = sorted(texts, key=lambda text: (NAME_DOT in text) != is_dotted)
    converted = [_converter("t2s").convert(text) if fold_script(text) != text else text for text in texts]
    simplified = next((text for text in texts if text in converted and _is_in("gb2312", text)), converted[0])
    if folded(simplified) != folded(texts[0]):
        simplified = fold_script(texts[0])
    traditional = next((text for text in texts if fold_script(text) != text and _is_in("big5", text)), None)
    if not traditional:
        traditional = to_traditional(simplified) if by_sound else _converter("s2tw").convert(simplified)
    return simplified, traditional if folded(traditional) == folded(simplified) else to_traditional(simplified)


def _is_in(encoding: str, text: str) -> bool:
    """Whether every character is a standard one. Some titles mix scripts, and some have Japanese forms."""
    plain = text.replace(NAME_DOT, "")
    return plain.encode(encoding, "ignore").decode(encoding) == plain


@cache
def _converter(direction: str) -> OpenCC:
    return OpenCC(direction)
