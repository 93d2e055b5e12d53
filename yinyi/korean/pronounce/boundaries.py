"""Which boundary lies between two syllables. The letters settle most; the analyser is asked about the rest."""

import re
from functools import cache

from yinyi.korean.facts import any_of, word_list
from yinyi.korean.morphology import analyse, analyse_between, is_noun
from yinyi.korean.normalise.hanja import is_sino_korean
from yinyi.korean.normalise.particles import starts_with_particles
from yinyi.korean.pronounce.compounds import covering, listed_boundary, marked_boundary, may_be_listed, meeting_at
from yinyi.korean.pronounce.sound_rules import Boundary
from yinyi.korean.syllables import NO_CODA, PLAIN, SILENT, SONORANTS, Y_VOWELS, split

_SINO_NUMERAL = re.compile("[영일이삼사오육칠팔구십백천만억조]+")
_NATIVE_NUMERAL = re.compile("열|스물|(?:열|스물|서른|마흔|쉰)?여덟")
_DERIVING_SUFFIX = re.compile("(?<=..)(?:[하되히롭코로]|스[럽레])$")


def by_letters(pair: str) -> Boundary | None:
    """The boundary between two syllables of a word, where no morpheme could make them sound otherwise."""
    coda, (onset, vowel, _) = split(pair[0]).coda, split(pair[1])
    if onset == SILENT:
        may_insert = vowel == "ㅣ" or vowel in Y_VOWELS
        settled = coda in (NO_CODA, "ㅆ") or (not may_insert and _links_alike(coda, pair[1]))
    elif onset in PLAIN:
        may_tense = coda in NO_CODA + SONORANTS + "ㄻ" and (coda == "ㄹ" or may_be_verb(pair) or may_be_listed(pair))
        settled = not may_tense
    else:
        settled = (coda, onset) != ("ㄴ", "ㄹ")
    return Boundary.INSIDE if settled else None


def within_word(word: str, place: int, before: str = "", after: str = "") -> Boundary:
    """The boundary before `word[place]`. The neighbouring words tell a verb from a noun that is spelt the same."""
    pair = word[place - 1 : place + 1]
    if boundary := by_letters(pair) or marked_boundary(word, place):
        return boundary
    coda = split(pair[0]).coda
    if split(pair[1]).onset == SILENT:
        return _before_vowel(word, place, coda)
    if may_be_verb(pair) and _stem_ends(word, place, before, after):
        return Boundary.STEM
    return listed_boundary(word, place) or (_after_rieul(word, place) if coda == "ㄹ" else Boundary.INSIDE)


def between_words(left: str, right: str, rewritten: tuple[bool, bool]) -> Boundary:
    """The boundary at a space. Two words are said as one phrase wherever that changes a consonant.

    `rewritten` says which of the words an earlier step made: that tells 일 from "1" and 일 "work" apart.
    """
    is_numeral = (rewritten[0] or len(left) > 1) and _SINO_NUMERAL.fullmatch(left) is not None
    coda = split(left[-1]).coda
    onset, vowel, _ = split(right[0])
    if onset == SILENT and coda != NO_CODA:
        if is_numeral:
            is_loan = right.startswith(("유로", "야드")) or right == "여"
            return Boundary.INSERTION if vowel in Y_VOWELS and not is_loan else Boundary.COMPOUND
        if _native_word().match(right) and not rewritten[1] and _inserts_between(left, right):
            return Boundary.INSERTION
        return Boundary.COMPOUND if coda not in SONORANTS else Boundary.PAUSE
    if is_numeral and right == "점":
        return Boundary.TENSING
    if coda == "ㄹ" and onset in PLAIN:
        if _NATIVE_NUMERAL.fullmatch(left):
            return Boundary.TENSING
        if is_numeral:
            return Boundary.SINO if is_sino_korean(right[0]) and not right.startswith("달러") else Boundary.PAUSE
        return Boundary.ADNOMINAL if _is_adnominal(left, right) else Boundary.PAUSE
    if onset == "ㄹ" or (coda in NO_CODA + SONORANTS and (coda, onset) != ("ㄹ", "ㄴ")):
        return Boundary.PAUSE
    return Boundary.COMPOUND


def may_be_verb(pair: str) -> bool:
    """Whether the syllables could be the end of a stem in ㄴ or ㅁ and the start of its ending."""
    is_stem = pair[0] in word_list("ends of stems") or split(pair[0]).coda == "ㄻ"
    return is_stem and pair[1] in word_list("starts of endings")


def _stem_ends(word: str, place: int, before: str, after: str) -> bool:
    if word.startswith(("안다", "신다"), place - 1):
        # Mostly present tenses (안다고, 마신다), apart from 껴안다, 갈아신다 and a verb that stands alone.
        return word[: place - 1].endswith(("껴", "아", "어", "싸", "떠", "덧")) or (len(word) == 2 and not before)
    # After a consonant, the copula of a noun would be 이다.
    if word[place:] == "다":
        return True
    first, second = meeting_at(analyse_between(before, word, after), place)
    return first.is_stem and first != second and second.is_grammatical


def _is_adnominal(left: str, right: str) -> bool:
    """Whether `left` ends in -(으)ㄹ. Most words in 을 and 를 are objects, and need no analysis."""
    if len(left) > 1 and left[-1] in "을를":
        if split(left[-2]).coda in "ㅆㅄㄶ" and left[-2] != "값":
            return True
        if left[-2] not in word_list(f"before {left[-1]}"):
            return False
    if left[-1] in "할될" and left[-2:] not in word_list("nouns in 할"):
        return True
    # Only a short word is in doubt by itself.
    return analyse_between("", left, right if len(left) < 3 else "")[-1].tag == "ETM"


def _links_alike(coda: str, syllable: str) -> bool:
    """Whether the coda moves to the syllable in the same way at any boundary that may lie there."""
    return coda in SONORANTS + "ㄱㅂㅎㄶㅀ" or split(syllable).vowel in "ㅡㅔㅢ" or syllable in "았었애"


def _before_vowel(word: str, place: int, coda: str) -> Boundary:
    syllable = word[place]
    if split(syllable).vowel in Y_VOWELS + "ㅣ":
        if listed_boundary(word, place) or _inserts_within(word, place):
            return Boundary.INSERTION
        if place == 1 and word[0] in word_list("native prefixes"):
            return Boundary.COMPOUND
        if syllable != "있":
            return Boundary.INSIDE
    if _links_alike(coda, syllable) or word[place - 1 : place + 1] in word_list("fused"):
        return Boundary.INSIDE
    first, second = meeting_at(analyse(word), place)
    if first == second:
        # Spelling keeps a coda before a vowel only where morphemes meet; in a verb, 아 and 어 are endings (쫓아내다).
        is_ending = syllable in "아어" and not _starts_noun(word, place, second.end)
        return Boundary.INSIDE if is_ending else Boundary.COMPOUND
    return Boundary.INSIDE if second.is_grammatical else Boundary.COMPOUND


def _starts_noun(word: str, place: int, end: int) -> bool:
    return covering(analyse(word), place).is_nominal and end - place > 1 and is_noun(word[place:end])


def _inserts_within(word: str, place: int) -> bool:
    glide = split(word[place]).vowel in Y_VOWELS
    if not (glide or _native_word().match(word, place)) or len(word) < 3 or word[place] == "였":
        return False
    if place == 1 and word[0] not in word_list("prefixes") and is_sino_korean(word[:2]):
        return False
    if glide and place > 1 and word.startswith(word[:place], place):
        return True
    first, second = meeting_at(analyse(word), place)
    if first == second:
        parts = word[first.start : place], word[place : first.end]
        # No Sino-Korean syllable ends in ㅅ, so after one a new word starts: 도리깻|열.
        two_words = split(word[place - 1]).coda == "ㅅ" or all(len(part) > 1 and is_noun(part) for part in parts)
        return glide and first.is_nominal and two_words
    if word[place] == "일" and second.is_nominal:
        return False
    return not second.is_grammatical and (second.is_stem or second.end - place > 1) and second.tag != "NR"


def _inserts_between(left: str, right: str) -> bool:
    # Only a short phrase is said in one breath: a modifier or a word of one syllable, and what it leans on.
    if len(left) > 2 or (len(left) == 2 and split(left[-1]).coda not in "ㄴㄹ"):
        return False
    morphemes = analyse(f"{left} {right}")
    last = [morpheme for morpheme in morphemes if morpheme.start < len(left)][-1]
    first = covering(morphemes, len(left) + 1)
    close = last.tag in ("ETM", "MM") or (len(left) == 1 and not last.is_grammatical)
    if right[0] == "일" and first.is_nominal:
        return close and first.end == len(left) + 2
    return close and not first.is_grammatical and first.tag != "NR"


def _after_rieul(word: str, place: int) -> Boundary:
    pair = word[place - 1 : place + 1]
    may_be_sino = split(pair[1]).onset in "ㄷㅅㅈ" and is_sino_korean(pair)
    if pair[0] == "들" and starts_with_particles(word, place):
        return Boundary.INSIDE
    if not may_be_sino and pair[1] not in word_list("after adnominal"):
        return Boundary.INSIDE
    morphemes = analyse(word)
    if any(m.tag.startswith("E") and m.start == place - 1 and (m.end > place or m.tag == "ETM") for m in morphemes):
        return Boundary.ADNOMINAL
    first, second = meeting_at(morphemes, place)
    if first.is_grammatical or second.is_grammatical or word[place - 1] == word[place]:
        return Boundary.INSIDE
    if first != second:
        joined = second.is_nominal and (second.end == place + 1 or first.tag == "XPN" or second.tag == "NR")
        one_noun = joined and first.is_nominal and word[place - 1] != "들"
        return Boundary.SINO if one_noun and is_sino_korean(word[first.start : second.end]) else Boundary.INSIDE
    whole = word[first.start : first.end]
    root = _DERIVING_SUFFIX.sub("", whole)
    two_words = len(root) == 4 and place - first.start == 2
    native = (first.is_stem and root == whole) or root in word_list("not Sino-Korean")
    return Boundary.SINO if is_sino_korean(root) and not (two_words or native) else Boundary.INSIDE


@cache
def _native_word() -> re.Pattern[str]:
    return re.compile(any_of(word_list("native words in 이") | word_list("native words in a glide")))
