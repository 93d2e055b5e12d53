"""ScriptTranscriber's XML: `doclist` > `doc` > `lang id` > `token count morphs prons`, the term as the token's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO
from xml.etree import ElementTree

from yinyi.documents.readers.plain_text import read_text
from yinyi.documents.streams.opening import public_name
from yinyi.errors import InputError

_MOST_OCCURRENCES = 10**12
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Token:
    term: str
    count: int = 1
    morphs: tuple[str, ...] = ()
    prons: tuple[str, ...] = ()
    """Each a reading, as WorldBet phones with spaces between."""


Doc = dict[str, list[Token]]
"""The tokens of one group of documents, by language id."""


def read_doclist(source: str) -> list[Doc]:
    name, text = public_name(source), read_text(source)
    if "<!ENTITY" in text:
        raise InputError(f"{name}: declares XML entities, which are not expanded")
    document = text.lstrip("\ufeff \t\n")
    try:
        root = ElementTree.fromstring(document.rstrip("\x1a \t\n"))
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(document))
        raise InputError(f"{name}, line {line}: not well-formed XML ({error.msg.partition(': line')[0]})") from error
    if _name(root.tag) != "doclist":
        raise InputError(f"{name}: the root element is <{_name(root.tag)}>, where <doclist> is needed")
    return [_doc(doc, f"{name}, doc {number}") for number, doc in enumerate(_children(root, "doc", name), 1)]


def write_doclist(file: BinaryIO, docs: Sequence[Doc]) -> None:
    root = ElementTree.Element("doclist")
    for doc in docs:
        doc_element = ElementTree.SubElement(root, "doc")
        for language, tokens in doc.items():
            lang = ElementTree.SubElement(doc_element, "lang", id=language)
            for token in tokens:
                morphs, prons = _NOT_IN_XML.sub("", ", ".join(token.morphs)), " ; ".join(token.prons)
                element = ElementTree.SubElement(lang, "token", count=str(token.count), morphs=morphs, prons=prons)
                element.text = _NOT_IN_XML.sub("", token.term)
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(file, encoding="UTF-8", xml_declaration=True)
    file.write(b"\n")


def _doc(element: ElementTree.Element, place: str) -> Doc:
    doc: Doc = {}
    for lang in _children(element, "lang", place):
        if not (language := _attributes(lang).get("id", "").lower()):
            raise InputError(f"{place}: a <lang> has no id")
        tokens = (_token(token, place) for token in _children(lang, "token", place))
        doc.setdefault(language, []).extend(token for token in tokens if token.term and token.count)
    return doc


def _token(element: ElementTree.Element, place: str) -> Token:
    term, attributes = " ".join("".join(element.itertext()).split()), _attributes(element)
    count = re.fullmatch(r"\+?(\d{1,13})(?:\.0)?", attributes.get("count") or "1")
    if not count or int(count[1]) > _MOST_OCCURRENCES:
        raise InputError(
            f"{place}: the count of {term!r} is {attributes['count'][:40]!r}, not a whole number up to 10^12"
        )
    return Token(
        term, int(count[1]), _listed(attributes.get("morphs", ""), ","), _listed(attributes.get("prons", ""), ";")
    )


def _children(parent: ElementTree.Element, tag: str, place: str) -> Iterator[ElementTree.Element]:
    for child in parent:
        if _name(child.tag) == tag:
            yield child
        elif any(_name(inner.tag) == "token" for inner in child.iter()):
            raise InputError(f"{place}: <{_name(parent.tag)}> holds <{_name(child.tag)}>, where <{tag}> is needed")


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {_name(key): value.strip() for key, value in element.attrib.items()}


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2].lower()


def _listed(value: str, separator: str) -> tuple[str, ...]:
    return tuple(" ".join(item.split()) for item in value.split(separator) if item.strip())
