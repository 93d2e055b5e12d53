"""Twins: pages and files whose addresses differ only in a language, as /en/about and /zh-TW/about do."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from yinyi.documents.readers.markup import suffix_of

Address = TypeVar("Address", str, int)

ENGLISH = "en"
SUBTITLES = ("srt", "ass", "ssa", "vtt")
TEXTS = (*SUBTITLES, "txt", "md", "markdown", "rst", "html", "htm", "xhtml", "shtml", "epub", "docx", "odt", "pdf")
LARGEST_TWIN = 20 << 20
"""Bytes."""

_TAGS = {
    ENGLISH: "en eng english 英文",
    "zh": "zh zho chi chs cht chinese cn tw hk tc sc big5 gb 中文 简体 繁体 繁體 简中 繁中",
    "ja": "ja jp jpn japanese",
    "ko": "ko kr kor korean",
    "ru": "ru rus russian",
    **{code: code for code in ("uk", "el", "ar", "fa", "he", "hi", "bn", "ta", "th")},
}
_LANGUAGES = {tag: language for language, tags in _TAGS.items() for tag in tags.split()}
_WORD = re.compile(r"[^\W_]+")
_TAG = rf"({'|'.join(_LANGUAGES)})(?:[-_](?:han[st]|[a-z]{{2}})){{0,2}}"
_MARKS = re.compile(
    "|".join(
        pattern.replace("TAG", _TAG)
        for pattern in (
            r"(?<=://)TAG\.(?=[^./]+\.[^./])",  # zh.example.com
            r"(?<![^/\\])TAG(?:[/\\]|$)",  # /zh-TW/about
            r"[._-]TAG(?=\.\w+(?:\.\w+)?$|/?$)",  # episode.zh.srt
            r"(?<=[/\\])TAG(?=\.\w+$)",  # episode/zh.srt
            r"[?&](?:lang|language|locale|hl|l)=TAG(?=&|$)",
        )
    ),
    re.IGNORECASE,
)


class Edition(NamedTuple):
    neutral: str
    """The address without its language. An edition in the site's own language may be there."""
    language: str


def edition_of(address: str) -> Edition | None:
    """By the last mark of a language in a URL or a path."""
    if _LANGUAGES.keys().isdisjoint(_WORD.findall(address.lower())) or not (marks := list(_MARKS.finditer(address))):
        return None
    mark = marks[-1]
    tag = next(group for group in mark.groups() if group)
    before, after = address[: mark.start()], address[mark.end() :]
    return Edition(before + (f"?{after[1:]}" if mark[0][0] == "?" and after else after), _LANGUAGES[tag.lower()])


def declared_twins(url: str, twins: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Those of a page's links to other languages that may lead to its translation, each with its language."""
    for twin, tag in twins.items():
        own, other = ((edition_of(each) or Edition(each, "")).neutral for each in (url, twin))
        # Many a language switch leads to the front page.
        is_above = own.startswith(other.removesuffix("index.html")) and own.rstrip("/") != other.rstrip("/")
        if (language := _LANGUAGES.get(tag.partition("-")[0])) and twin != url and not is_above:
            yield twin, language


def twin_files(paths: Iterable[str], given: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """Each file that may be in English, with each that may translate it. Their content has the last word.

    Two files that a user has `given` together may be twins whatever their names.
    """
    found = twin_addresses([path for path in paths if suffix_of(path) in TEXTS])
    are_texts = len(given) == 2 and all(suffix_of(path) in TEXTS for path in given)
    if are_texts and set(given) not in map(set, found):
        found.append((min(given), max(given)))
    yield from found


def twin_addresses(addresses: Sequence[str]) -> list[tuple[str, str]]:
    """The paths or URLs that differ only in a language."""
    editions: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for address in addresses:
        if edition := edition_of(address):
            editions[_stem(edition.neutral)].append((address, edition.language))
    for address in addresses if editions else ():
        # A mark further up, such as the folder of a whole site, is the same for both.
        if (stem := _stem(address)) in editions:
            editions[stem].append((address, ""))
    return [pair for group in editions.values() for pair in likely_twins(group)]


def likely_twins(editions: Iterable[tuple[Address, str]]) -> Iterator[tuple[Address, Address]]:
    """Among the addresses of one text, each with its language. One with none is English, or else the translation."""
    by_language: defaultdict[str, list[Address]] = defaultdict(list)
    for address, language in sorted(set(editions)):
        by_language[language].append(address)
    english, unmarked = by_language.pop(ENGLISH, []), by_language.pop("", [])
    others = [address for addresses in by_language.values() for address in addresses]
    originals, translations = (english, others + unmarked) if english else (unmarked, others)
    return ((original, other) for original in originals[:1] for other in translations if other != original)


def is_comparable_file(path: str) -> bool:
    """Whether a file can be read again, whole, beside its twin. A compressed one might be of any size."""
    file = Path(path)
    return file.suffix[1:].lower() in TEXTS and file.is_file() and file.stat().st_size <= LARGEST_TWIN


def _stem(path: str) -> str:
    """One episode may have its two languages in two formats."""
    return path.rpartition(".")[0] if suffix_of(path) in SUBTITLES else path
