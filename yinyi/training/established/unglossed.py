"""The Japanese people whom the press names and never glosses. Their names are read as their namesakes' are."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from yinyi.established.name import REGIONS
from yinyi.text.characters import NAME_DOT, is_han
from yinyi.text.folding import fold_script
from yinyi.training.established.bearers import Bearers, every
from yinyi.training.established.listing import JAPANESE_WORD, Listing, spelt
from yinyi.training.established.press import press_documents
from yinyi.training.established.word_counts import is_common_word

SOURCE = "namesakes"
_LEAST_DOCUMENTS, _CLEAR_SHARE = 4, 0.6
_FAME = 5


def unglossed_listings(bearers: Bearers) -> Iterator[Listing]:
    surnames, given_names = _readings(bearers)
    known, documents = {form for each in every(bearers) for form in each.spellings}, Counter[str]()
    for text in (fold_script(document.text) for region in REGIONS for document in press_documents(region)):
        cuts = (at for at in range(2, len(text)) if text[at - 2 : at] in surnames and text[at : at + 2] in given_names)
        documents.update(sorted({text[at - 2 : at + 2] for at in cuts} - known))
    for form, count in documents.items():
        if count >= _LEAST_DOCUMENTS:
            given, surname = given_names[form[2:]], surnames[form[:2]]
            # The long O of 大 is also written Oh.
            aliases = (f"{given} Oh{surname[1:]}",) if form[0] == "大" and surname[0] == "O" else ()
            yield Listing(SOURCE, f"{given} {surname}", spelt(form, 1, "either"), "person", _FAME, aliases=aliases)


def _readings(bearers: Bearers) -> list[dict[str, str]]:
    """Of the surnames and of the given names of two characters, where most of their bearers agree."""
    counts = [defaultdict[str, Counter[str]](Counter) for _ in range(2)]
    for bearer in (each for each in every(bearers) if each.type == "person"):
        words = bearer.latin.split()
        if len(words) == 2 and all(JAPANESE_WORD.fullmatch(word.lower()) for word in words):
            for form, evidence in bearer.spellings.items():
                if len(form) == 4 and is_han(form) and NAME_DOT not in evidence.written[0]:
                    counts[0][form[:2]][words[1]] += 1
                    counts[1][form[2:]][words[0]] += 1
    return [{kanji: word for kanji, found in each.items() if (word := _usual(kanji, found))} for each in counts]


def _usual(kanji: str, readings: Counter[str]) -> str:
    ((word, count),) = readings.most_common(1)
    return word if count > 1 and count >= _CLEAR_SHARE * readings.total() and not is_common_word(kanji) else ""
