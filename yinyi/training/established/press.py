"""Each region's press: the names that it glosses, and how often it uses a spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from yinyi.documents.document import Document
from yinyi.documents.sources import read_documents
from yinyi.established.matcher import Matcher
from yinyi.established.name import REGIONS
from yinyi.established.vocabulary import Vocabulary
from yinyi.mining.mention import ORIGINS, Mention
from yinyi.mining.miner import load_miner
from yinyi.phonology.spellings import surnames
from yinyi.text.characters import HAN_RANGES, LATIN_RANGES, NAME_DOTS, is_han
from yinyi.text.folding import fold_script, latin_form
from yinyi.training.established.bearers import Bearers, every, folded
from yinyi.training.established.listing import (
    PRESS,
    WORD,
    Listing,
    Spelling,
    english_words,
    is_capitalised,
    is_usable,
    latin_words,
    plain_name,
    reach,
    spelt,
)
from yinyi.training.shared_data import DATA

OUTLETS = {
    "cn": "corpus/news-dw corpus/news-bbc corpus/news-intl-mixed corpus/wiki-cmrc2018 corpus/tech-weekly "
    "corpus/tech-lctt corpus-web/qa-zhihu corpus-web/web-dureader corpus-web/shopping-smzdm",
    "tw": "corpus/news-tw-cna press/news-tw-cna-glosses corpus/en-tw-news corpus-web/forum-ptt",
    "hk": "corpus/news-hk-citizen corpus/magazine-hk-stand corpus/news-hk-rthk press/news-hk-rthk-world "
    "corpus-web/forum-lihkg",
}
GLOSS_WEIGHTS = {"cn": 0.6, "tw": 1.0, "hk": 0.6}
"""One agency's house style says more of a region than do foreign outlets and freelance writers."""
_ECHO, _LEAST_SCORE = 0.3, 0.8
_TITLES = ("议员", "记者", "教授", "部长", "市长", "州长", "外长", "发言人", "执行长", "分析师")
_LONGEST, _COMMON = 16, 500
_GLOSS = re.compile(rf"[（(]([A-Z][{LATIN_RANGES}\d .'’&:-]{{1,60}})(?:[,，;；]\s*([A-Z]{{2,7}}(?=[)）]))?|[)）])")
_BRACKET = re.compile(rf"([{HAN_RANGES}]{{0,2}}) ?[（(]")
_BEFORE = re.compile(rf"(?:《([^《》]+)》|「([^「」]+)」|“([^“”]+)”|([{HAN_RANGES}{NAME_DOTS}]+)) ?$")


class Gloss(NamedTuple):
    """A bracketed Latin name, and the Chinese before it."""

    region: str
    document: str
    latin: str
    before: str
    marks: str
    """`title` or `quotation` if marks enclose `before`."""
    abbreviation: str | None


@cache
def press_documents(region: str) -> list[Document]:
    return list(read_documents([str(next(DATA.glob(f"{name}.jsonl.*"))) for name in OUTLETS[region].split()]))


@cache
def sound_mentions(region: str) -> list[Mention]:
    found = load_miner().mine(press_documents(region), "zh").mentions
    return [each for mentions in found for each in mentions if each.score >= _LEAST_SCORE and each.origin in ORIGINS]


@cache
def glosses() -> list[Gloss]:
    found = []
    for region in REGIONS:
        for document in press_documents(region):
            for gloss in _GLOSS.finditer(document.text):
                if before := _BEFORE.search(document.text[max(gloss.start() - _LONGEST - 2, 0) : gloss.start()]):
                    marks = "title" if before[1] else "" if before[4] else "quotation"
                    chinese = before[before.lastindex or 0]
                    found.append(Gloss(region, document.id, gloss[1].strip(), chinese, marks, gloss[2]))
    return found


def documents_using(forms: Sequence[str], vocabulary: Vocabulary) -> tuple[dict[str, list[int]], set[str]]:
    """For each form that the press has, its documents in each region. Also the forms that are ordinary words."""
    matcher = Matcher(forms, vocabulary)
    counts, ordinary = [], set[int]()
    for region in REGIONS:
        found = matcher.find([document.text for document in press_documents(region)])
        distinct = np.unique(found.text.astype(np.int64) * len(forms) + found.spelling)
        counts.append(np.bincount(distinct % len(forms), minlength=len(forms)))
        ordinary.update(np.unique(found.spelling[found.ordinary]).tolist())
    table = np.stack(counts, axis=1)
    used = {forms[row]: table[row].tolist() for row in np.flatnonzero(table.any(axis=1)).tolist()}
    return used, {forms[row] for row in ordinary}


class _Votes:
    """The documents that give each spelling for each Latin name."""

    def __init__(self) -> None:
        self.documents: defaultdict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
        self.listings: dict[tuple[str, str], Listing] = {}

    def add(self, latin: str, native: str, kind: str | None, region: str, document: str) -> None:
        if (spellings := spelt(native, 0)) and is_usable(latin) and is_capitalised(latin):
            latin, aliases = plain_name(latin, kind)
            key = latin_form(latin), folded(spellings[0].native)
            self.documents[key].add((region, document))
            listing = self.listings.setdefault(key, Listing(PRESS, latin, [], kind, aliases=aliases))
            listing.spellings += spellings

    def counted(self) -> Iterator[Listing]:
        for key in sorted(self.listings, key=lambda key: -len(self.documents[key])):
            listing, counts = self.listings[key], Counter(region for region, _ in self.documents[key])
            # What other regions write says little, however often they write it.
            own = [GLOSS_WEIGHTS[region] * counts[region] for region in REGIONS]
            # Foreign outlets in Simplified characters often take a surname from Taiwan's agency.
            own[0] *= _ECHO if counts["tw"] >= 2 * counts["cn"] and len(key[1]) <= 4 else 1
            others = [reach(region, min(weight, 3)) for region, weight in zip(REGIONS, own, strict=True)]
            cn, tw, hk = map(max, own, *others)
            by_region = tuple(counts[region] for region in REGIONS)
            listing.spellings = [Spelling(each.native, (cn, tw, hk), by_region) for each in listing.spellings[:20]]
            yield listing


def glossed_listings(bearers: Bearers, words: Mapping[str, int]) -> list[Listing]:
    """The names that the press glosses: by a listed spelling, by sound, or by a spelling that recurs."""
    votes, unexplained = _Votes(), defaultdict(list)
    people = (each.latin.split() for each in every(bearers) if each.type == "person" and " " in each.latin)
    given_names = {name for name, count in Counter(first for first, *_ in people).items() if count > 1}
    given_names |= latin_words("title")
    famous = {form for each in every(bearers) if each.links >= 15 and " " in each.latin for form in each.spellings}
    unnamed = {word: count for word, count in words.items() if word not in famous}
    listed, sounded = set(), set()
    for gloss in glosses():
        namesakes = bearers.get(latin_form(plain_name(gloss.latin, None)[0]), ())
        forms = {form for bearer in namesakes for form in bearer.spellings}
        endings = (gloss.before[start:] for start in range(1 if gloss.marks else len(gloss.before) - 1))
        if native := next((each for each in endings if folded(each) in forms and each[0] not in NAME_DOTS), None):
            votes.add(gloss.latin, native, None, gloss.region, gloss.document)
            listed.add((gloss.document, gloss.latin, len(native)))
    explained = {(document, latin): length for document, latin, length in listed}
    for region in REGIONS:
        for mention in sound_mentions(region):
            name = _name_in(mention, given_names)
            if name and len(name[1]) > explained.get((mention.doc, mention.term), 0):
                votes.add(*name, region, mention.doc)
                if name[0] == mention.term:
                    sounded.add((mention.doc, mention.term))
    for gloss in glosses():
        if (gloss.document, gloss.latin) not in explained and (gloss.document, gloss.latin) not in sounded:
            unexplained[gloss.latin].append(gloss)
    for latin, found in unexplained.items():
        is_personal = latin.partition(" ")[0] in given_names and 2 <= len(latin.split()) <= 3
        # 聯合國 is a word of the dictionary, and UN stands for it all the same.
        for native, kind, showing in _recurring(found, unnamed if latin.isupper() else words, is_personal):
            for gloss in showing:
                votes.add(latin, gloss.before[-len(native) :], kind, gloss.region, gloss.document)
                if gloss.abbreviation:
                    votes.add(gloss.abbreviation, gloss.before[-len(native) :], kind, gloss.region, gloss.document)
    return list(votes.counted())


def _name_in(mention: Mention, given_names: set[str]) -> tuple[str, str, str | None] | None:
    """The names that a mention stands for, and their type: 歐巴馬 is all of Barack Obama, and 郭 starts 郭台銘."""
    first, *rest = mention.term.split()
    after = mention.context[mention.native_start + len(mention.native) :]
    is_personal = 1 <= len(rest) <= 3 and (first in given_names or first.lower() not in english_words())
    if mention.latin == mention.term:
        is_dotted = any(dot in mention.native for dot in NAME_DOTS)
        return (mention.term, mention.native, "person" if is_dotted else None) if not is_han(after[:1]) else None
    if not mention.term.endswith(mention.latin) or not (bracket := _BRACKET.match(after)):
        return None
    if mention.origin != "foreign":
        is_chinese = len(mention.native) == 1 and bracket[1] and first in given_names and len(rest) == 1
        return (mention.term, mention.native + bracket[1], "person") if is_chinese else None
    if bracket[1] or not (is_personal or " " not in mention.latin):
        return None
    return (mention.term, mention.native, "person") if is_personal else (mention.latin, mention.native, WORD)


def _recurring(
    found: list[Gloss], words: Mapping[str, int], is_personal: bool
) -> Iterator[tuple[str, str | None, list[Gloss]]]:
    """The spellings that stand before one Latin name again and again, each with its type and its glosses."""
    is_ordinary = found[0].latin.lower() in english_words()
    while found:
        endings = defaultdict(list)
        for gloss in found:
            text = fold_script(gloss.before)
            for start in range(1 if gloss.marks else len(text) - 1):
                endings[text[start:]].append(gloss)
        fitting = {
            ending: _distinct(showing)
            for ending, showing in endings.items()
            if _is_name(ending, showing, words, is_personal)
        }
        if not fitting:
            return
        # Of the endings that most of the glosses share, the longest: 聯邦調查局, and not 調查局.
        most = max(fitting.values())
        ending = max((each for each in fitting if fitting[each] >= 0.7 * most), key=len)
        showing = endings[ending]
        is_title = all(gloss.marks == "title" for gloss in showing)
        is_adopted = is_personal and is_chinese_name(ending) and not showing[0].marks
        if most < (1 if is_adopted and "-" in found[0].latin else 2 if is_adopted or showing[0].marks else 3):
            return
        # 峰會 stands before APEC again and again, and is no name for it.
        if is_title or words.get(ending, 0) < (1 if is_ordinary else 30):
            yield ending, "person" if is_adopted else "work" if is_title else None, showing
        found = [gloss for gloss in found if fold_script(gloss.before)[-2:] != ending[-2:]]


def _distinct(glosses: list[Gloss]) -> int:
    """A sentence that is printed again is no second gloss."""
    return len({gloss.before if len(gloss.before) > _LONGEST / 2 else gloss.document for gloss in glosses})


def _is_name(ending: str, showing: list[Gloss], words: Mapping[str, int], is_personal: bool) -> bool:
    """Whether a name starts where this ending does: at a mark, or after varied words that it is no part of."""
    if any(gloss.marks for gloss in showing):
        return True
    lefts = [fold_script(gloss.before[: -len(ending)]) for gloss in showing]
    if is_personal and is_chinese_name(ending) and not any(left[-1:] + ending[0] in words for left in lefts):
        return ending not in words or words[ending] < 20
    if 2 * sum(words.get(left[-1:] + ending[0], 0) >= _COMMON for left in lefts if left) > len(lefts):
        return False  # It starts inside a word, as 院财政委员会 does.
    is_titled = any(words.get(ending[:length], 0) >= _COMMON for length in (2, 3) if length < len(ending) - 1)
    is_titled_person = is_personal or any(dot in ending for dot in NAME_DOTS) or ending.startswith(_TITLES)
    if is_titled and is_titled_person:  # 總統, 母親
        return False
    before = Counter(left[-1:] or (len(ending) < _LONGEST / 2 and number) for number, left in enumerate(lefts))
    is_varied = len(before) > 1 and before.most_common(1)[0][1] <= 0.7 * len(lefts)
    return is_varied and ending[0] not in NAME_DOTS + "的在和与及"


def is_chinese_name(folded_name: str) -> bool:
    return len(folded_name) == 3 and is_han(folded_name) and folded_name[0] in _surnames()


@cache
def _surnames() -> set[str]:
    return set(map(fold_script, surnames("mandarin")))
