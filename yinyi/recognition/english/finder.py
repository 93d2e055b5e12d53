"""The names of an English text, by its capitals, the words around them, and the names that are known."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from yinyi.established.name import Name
from yinyi.recognition.english.runs import OTHER, pieces
from yinyi.recognition.english.words import bare, bearers_of, is_a, is_common, is_given_name, is_ordinary, is_personal
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, TYPES, generic_words, known_names, word_lists
from yinyi.recognition.referent import Occurrence, Referent, with_short_forms_joined
from yinyi.text.characters import HAN_RANGES, LATIN_BLOCKS, LATIN_RANGES, NAME_DOTS

_CAPITALS = "".join(filter(str.isupper, (chr(code) for first, last in LATIN_BLOCKS for code in range(first, last + 1))))
_LETTERS = f"[{LATIN_RANGES}]"
_ABBREVIATED = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Sens?|Reps?|Gov|Gen|Col|Capt|Lt|Sgt|Rev|Det|Maj|Adm|Jr|Sr"
_NAME_WORD = (
    rf"(?:(?:[A-Z]\.){{1,5}}(?:[A-Z]\b)?|(?:{_ABBREVIATED})\.|(?:[ae]l-|d['’])?[{_CAPITALS}][{LATIN_RANGES}\d]{{0,40}}+"
    rf"(?:[-'’&]{_LETTERS}{{1,40}}+){{0,4}}(?:(?<=s)['’](?= {_LETTERS}))?)"
)
_SMALL_WORD = "|".join(sorted(word_lists("english")["particles"] | word_lists("english")["links"]))
_RUN = re.compile(rf"(?<![{LATIN_RANGES}\d@#/_]){_NAME_WORD}(?:(?: (?:{_SMALL_WORD})){{0,2}} {_NAME_WORD}){{0,24}}")
_WORD = re.compile(rf"{_LETTERS}+")
_SMALL = re.compile(rf"(?<= ){_LETTERS}{{3,}}")
_OPENING = re.compile(r"""(?:^|[.!?:;…|•*\t]["'”’)\]_]*\s|\s[-–—]\s|--|[\t“‘(\[]|(?:^|\s)["'])[\s"'“‘_]*$""")
_GLOSS = re.compile(rf" ?[(（]([{HAN_RANGES}{NAME_DOTS}]{{2,20}})[)）]")
_VERB = re.compile(r"['’]s | (?:later|then|also|has|had|was|who|\w{2,12}ed)\b")
_DERIVED = re.compile("(?:s|ing|ed|ly|tion|ment|ness|ity|ism|ist|er|ure|age|al)$|-")
_BRAND = re.compile(r"^(?!Ma?c|D[aeiu][A-Z]|L[ae][A-Z]|Van|Fitz)[A-Z][a-z]+[A-Z]")
_SHORT_LINE = 200
_KNOWN, _HOUSEHOLD = 12, 30
_HINT, _CUE = 1.2, 0.5
"""What a sign of a type, and a word that goes with one bearer, add to the log of its fame."""


@dataclass(slots=True)
class _Candidate:
    occurrences: list[Occurrence] = field(default_factory=list)
    hints: Counter[str] = field(default_factory=Counter)
    """Votes on its type."""
    is_sure: bool = False
    is_inside_sentence: bool = False
    gloss: str = ""


def english_referents(text: str) -> list[Referent]:
    """The people, places and organisations of a text, in the order in which they first come."""
    reading = _Reading(text)
    referents = [each for name, candidate in reading.candidates.items() if (each := reading.referent(name, candidate))]
    fuller = _fuller_names(referents)
    # A word that is no name by itself is one if the text has it in a full name: Waters, after Maxine Waters.
    for name in reading.candidates.keys() - {each.text for each in referents}:
        if name in fuller and (reading.candidates[name].is_inside_sentence or not is_a("function words", name)):
            referents.append(Referent(name, fuller[name][0].type, None, reading.candidates[name].occurrences))
    return with_short_forms_joined(referents, lambda short: _meant(short, fuller, reading))


class _Reading:
    def __init__(self, text: str) -> None:
        self.text, self.words = text, set(_WORD.findall(text))
        self.candidates: defaultdict[str, _Candidate] = defaultdict(_Candidate)
        headlines = []
        for line in re.finditer(r"[^\n\t]+", text):
            if _is_headline(line[0]):
                headlines.append(line)
            else:
                for run in _RUN.finditer(text, *line.span()):
                    self._read_run(run, line.start())
        for line in headlines:
            self._read_headline(*line.span())
        self._join_plurals()

    def _join_plurals(self) -> None:
        """The Bennets are mentions of Bennet."""
        for name in [
            each for each in self.candidates if each.endswith("s") and self.candidates[each].hints["no person"]
        ]:
            stem = next(
                (
                    each
                    for each in (name[:-1], name[:-2])
                    if each in self.candidates and name[len(each) :] in ("s", "es")
                ),
                None,
            )
            if stem and self.candidates[stem].hints[PERSON]:
                plural = self.candidates.pop(name).occurrences
                self.candidates[stem].occurrences += [
                    Occurrence(each.start, each.start + len(stem), stem) for each in plural
                ]

    def _read_run(self, run: re.Match[str], line_start: int) -> None:
        before = self.text[max(run.start() - 20, line_start) : run.start()]
        opens, words = bool(_OPENING.search(before)), _words(run[0])
        for piece in pieces(tuple(words), opens):
            start = run.start() + sum(len(word) + 1 for word in run[0].split(" ")[: piece.first])
            name = self._as_named(" ".join(words[piece.first : piece.last]))
            if "-" in name and all(map(_is_country, name.split("-"))):
                for part in _WORD.finditer(name):
                    self._add(start + part.start(), part[0]).is_sure = True
                continue
            if (
                name.isupper()
                and len(name) > 2
                and all(is_common(word.lower()) for word in name.split())
                and not _is_abbreviation(name)
            ):
                continue
            candidate = self._add(start, name)
            candidate.is_sure |= piece.is_sure
            candidate.is_inside_sentence |= not opens or piece.first > 0
            candidate.hints.update(self._hints(start, start + len(name), piece.type))

    def _as_named(self, name: str) -> str:
        """Without a possessive, unless that is part of it, as in McDonald's."""
        is_part = name != bare(name) and any(
            each.type == ORGANISATION and each.fame >= _HOUSEHOLD and each.latin == name.replace("’", "'")
            for each in bearers_of(name)
        )
        return name if is_part else bare(name)

    def _add(self, start: int, name: str) -> _Candidate:
        candidate, end = self.candidates[name], start + len(name)
        candidate.occurrences.append(Occurrence(start, end, self.text[start:end]))
        if gloss := _GLOSS.match(self.text, end):
            candidate.gloss, candidate.is_sure = gloss[1], True
        return candidate

    def _hints(self, start: int, end: int, own: str | None) -> Iterator[str]:
        before, after = self.text[max(start - 20, 0) : start], self.text[end : end + 20]
        previous, following = (before.split() or [""])[-1], (after.replace(",", " ").split() or [""])[0].rstrip(".")
        if own:
            yield from [own] * 3
        if before[-1:] in ('"', "“", "‘", "'") and after.lstrip(",.")[:1] in ('"', "”", "’", "'") and after[1:2] != "s":
            yield "quoted"
        elif _is_locality(before, following):
            yield from [PLACE] * 4
        elif is_a("locatives", previous) and not after.startswith(("'s", "’s")):
            yield PLACE
        elif is_a("speech", following) or is_a("speech", previous) or is_a("honorifics", previous):
            yield PERSON
        elif previous.lower() == "the":
            yield "no person"

    def _read_headline(self, start: int, end: int) -> None:
        """Where every word has a capital, only the names of the rest of the text count, and those well known."""
        words, at = list(re.compile(_NAME_WORD).finditer(self.text, start, end)), 0
        while at < len(words):
            for last in range(min(at + 5, len(words)), at, -1):
                written = bare(self.text[words[at].start() : words[last - 1].end()])
                name = written.title() if written.isupper() and len(written) > 4 else written
                if name in self.candidates or self._is_headline_name(name):
                    candidate = self._add(words[at].start(), name)
                    candidate.is_sure |= " " in name
                    candidate.occurrences.sort()
                    break
            at = last

    def _is_headline_name(self, name: str) -> bool:
        words = name.split(" ")
        if not all(word[:1].isalpha() for word in words) or any(map(_is_no_name, (words[0], words[-1]))):
            return False
        least = _KNOWN if not all(map(is_common, words)) else 2 * _HOUSEHOLD
        is_word_of_name = len(words) == 1 and any(each.endswith(f" {name}") for each in self.candidates)
        return is_word_of_name or any(each.type and each.fame >= least for each in bearers_of(name))

    def referent(self, name: str, candidate: _Candidate) -> Referent | None:
        hints, bearers = candidate.hints, bearers_of(name)
        bearer = max(bearers, key=lambda each: self._fit(each, bearers, hints), default=None)
        is_one_word, is_famous = " " not in name, bool(bearer and bearer.type and bearer.fame >= _HOUSEHOLD)
        is_body = is_famous and bearer and not bearer.is_word
        if (hints[OTHER] > hints[PERSON] and (is_one_word or not is_body)) or (
            4 * hints["quoted"] > hints[PERSON] + len(candidate.occurrences) and not is_body
        ):
            return None
        if (
            hints[PERSON] >= max(3, hints[PLACE])
            and bearer
            and bearer.type != PERSON
            and not (is_famous and not is_one_word)
        ):
            bearer = None
        if not (candidate.is_sure or self._is_name(name, candidate, bearer)) or len(name.rstrip(".")) < 2:
            return None
        if not (bearer and bearer.type) and not hints.keys() & set(TYPES) and _is_something_else(name, bearer):
            return None
        is_plain = _is_plain(name, bearer, hints)
        return Referent(name, _type(name, bearer, hints), bearer, candidate.occurrences, candidate.gloss, (), is_plain)

    def _is_name(self, name: str, candidate: _Candidate, bearer: Name | None) -> bool:
        """For a word whose capital says little, as it is an ordinary word or opens a sentence."""
        if candidate.is_inside_sentence:
            is_person = is_personal(name) and (candidate.hints[PERSON] > 0 or is_given_name(name))
            is_generic = name in generic_words() and not (bearer and known_names().is_news_name(bearer))
            is_known = bool(bearer and bearer.type and not (bearer.is_word and is_common(name)))
            return not is_generic and (is_person or is_known or (not is_common(name) and candidate.hints[PLACE] > 0))
        if name.lower() in self.words:
            return False
        if is_ordinary(name):
            least = 2 * _HOUSEHOLD if is_common(name) else _HOUSEHOLD
            return bool(bearer and bearer.type and bearer.fame >= least and name not in ("House", "Commons", "Fed"))
        return (
            bool(bearer and bearer.type) or name.isupper() or candidate.hints[PERSON] > 0 or self._acts(name, candidate)
        )

    def _acts(self, name: str, candidate: _Candidate) -> bool:
        """Whether an unknown word that opens a sentence is its subject, and has no ending of an ordinary word."""
        return not _DERIVED.search(name) and any(_VERB.match(self.text, each.end) for each in candidate.occurrences)

    def _fit(self, bearer: Name, namesakes: list[Name], hints: Counter[str]) -> float:
        """How well a bearer fits the text, beside its namesakes."""
        table = known_names()
        cues = table.cues.get(bearer) or set(_WORD.findall(bearer.qualifier)) - {bearer.latin, "U", "S", "of", "the"}
        fit = math.log(bearer.fame + 3) - 0.1 * namesakes.index(bearer) + _CUE * min(len(self.words & cues), 4)
        if bearer.type == PLACE and bearer.fame < 1.5 * _HOUSEHOLD and not hints[PLACE]:
            fit -= _HINT / 2
        if bearer.type == PERSON:
            fit -= _HINT * bool(hints["no person"] or hints[PLACE])
        return (
            fit + table.is_news_name(bearer) + _HINT * min(hints[bearer.type or ""], 3) / (1 + (bearer.type == PLACE))
        )


def _words(run: str) -> list[str]:
    """The words of a run. London-based ends it with London, but Jae-in is one word."""
    words = run.split(" ")
    for at, word in enumerate(words):
        stem, hyphen, tail = word.partition("-")
        is_given = at > 0 and len(tail) <= 5 and len(stem) <= 5 and tail not in ("led", "based", "born", "run", "era")
        if hyphen and tail.islower() and is_ordinary(tail) and not is_given and not is_a("honorifics", word):
            return [*words[:at], stem]
    return words


def _is_locality(before: str, following: str) -> bool:
    """Whether the words around a name are those of "the town of X" or "the X area"."""
    words = before.split()
    if words[-1:] == ["of"] and len(words) > 1 and is_a("localities", words[-2]):
        return True
    return following in ("area", "region", "district", "province") or (
        following in ("city", "town") and words[-1:] != ["the"]
    )


def _is_headline(line: str) -> bool:
    """Whether a line gives capitals to ordinary words as such."""
    if len(line) > _SHORT_LINE:
        return False
    words = [word for word in _WORD.findall(line) if len(word) > 3]
    small = any(word.islower() and word != "into" and not is_a("function words", word) for word in _SMALL.findall(line))
    is_raised = any(word in ("Is", "Are", "To", "Be", "Has", "Not", "It", "With") for word in line.split()[1:])
    return not small and (is_raised or sum(map(is_common, words[1:])) >= 2 or (line.isupper() and len(words) > 1))


def _is_abbreviation(name: str) -> bool:
    """Whether a word in capitals is more than emphasis, as WHO is."""
    return any(name in (each.latin, *each.aliases) and each.fame >= _HOUSEHOLD for each in bearers_of(name))


def _is_country(word: str) -> bool:
    """As each word of Russia-Ukraine is."""
    return word.isalpha() and any(each.type != PERSON and each.fame >= 2 * _HOUSEHOLD for each in bearers_of(word)[:1])


def _is_no_name(word: str) -> bool:
    is_small = is_a("function words", word) and not word.replace(".", "").isupper()
    return is_small or any(is_a(kind, word) for kind in ("no names", "peoples", "honorifics"))


def _is_something_else(name: str, bearer: Name | None) -> bool:
    """Whether a name with no sign of its type is that of a work, a product or an idea."""
    if any(map(str.isdigit, name)) or ("-" in name and " " not in name and any(map(_is_no_name, name.split("-")))):
        return True
    is_adjective = (
        name.endswith(("ian", "ic", "ial", "ese", "ish")) and " " not in name and not (bearer and bearer.type)
    )
    is_plural = name.endswith("s") and name[:-1].isupper()
    return (
        is_adjective or is_plural or (not bearer and any(each.fame >= _KNOWN for each in known_names().by_latin(name)))
    )


def _is_plain(name: str, bearer: Name | None, hints: Counter[str]) -> bool:
    """Whether a bearer, a neighbour or the look of a full name shows what a name is. Remainers are no place."""
    first, *rest = name.split()
    if 0 < len(rest) < 3 and (is_given_name(first) or not any(map(is_ordinary, name.split()))):
        return True
    is_group = not (bearer or rest) and name.endswith(("ers", "ics", "ists"))
    return bool(bearer and bearer.type and not bearer.is_word) or (any(map(hints.get, TYPES)) and not is_group)


def _type(name: str, bearer: Name | None, hints: Counter[str]) -> str:
    hinted = max(TYPES, key=hints.__getitem__)
    if bearer and bearer.type and not (bearer.is_word and hints[PLACE] > hints[PERSON]):
        return bearer.type
    if hints[hinted] and not (name.isupper() and hints[hinted] < 3):
        return hinted
    first, *rest = name.split()
    # YouTube, and the Washington Examiner.
    is_body = (
        bool(_BRAND.search(first))
        or (bool(bearer) and not rest)
        or (_is_country(first) and any(map(is_ordinary, rest)))
    )
    return (
        ORGANISATION if is_body or name.isupper() or hints["no person"] or any(map(is_common, name.split())) else PERSON
    )


def _fuller_names(referents: list[Referent]) -> dict[str, list[Referent]]:
    """For each way to shorten a name, those that are shortened so."""
    fuller = defaultdict(list)
    for referent in referents:
        words = [word for word in referent.text.split(" ") if word.rstrip(".") not in ("Jr", "Sr")]
        shorts = set[str]()
        if referent.type == PERSON and len(words) > 1:
            shorts = {words[0], f"{words[0]} {words[-1]}", *(" ".join(words[at:]) for at in range(1, len(words)))}
            shorts |= {words[-1].partition("l-")[2] or words[-1]} if words[-1][0].islower() else set()
            shorts |= {short[0].upper() + short[1:] for short in shorts}
        elif len(words) > 1:
            shorts = {"".join(word[0] for word in words if word[0].isupper()), "".join(w[0].upper() for w in words)}
            shorts |= (
                {each for each in (referent.bearer.latin, *referent.bearer.aliases) if each.isupper()}
                if referent.bearer
                else set()
            )
            if referent.type == ORGANISATION:
                shorts |= {" ".join(words[:at]) for at in range(2, len(words)) if words[at] in ("of", "for")}
                shorts |= {" ".join(words[:-1])} if is_a("legal suffixes", words[-1]) else set()
        for short in (each for each in shorts - {referent.text} if len(each.rstrip(".")) > 1):
            fuller[short].append(referent)
    return fuller


def _meant(short: Referent, fuller: dict[str, list[Referent]], reading: _Reading) -> Iterator[Referent]:
    """The full names that a name may be short for. In Paris is not Paris Hilton, nor is UN the United Neighbours."""
    hints = reading.candidates[short.text].hints
    for full in fuller.get(short.text.replace(".", "") if short.text.isupper() else short.text, ()):
        if full.type == PERSON:
            if short.type == PERSON or hints[PLACE] <= hints[PERSON]:
                yield full
        elif (
            not (short.bearer and short.bearer.fame >= _HOUSEHOLD)
            or short.bearer == full.bearer
            or (not full.bearer and not short.text.isupper())
        ):
            yield full
