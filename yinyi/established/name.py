"""An established name: a bearer, or a word of personal names, with its spellings in each region."""

from dataclasses import dataclass
from typing import NamedTuple

from yinyi.text.folding import native_form

REGIONS = ("cn", "tw", "hk")
TYPES = ("person", "place", "organisation", "work", "product", "other")
WHOLE, SHORT, ADOPTED = "whole", "short", "adopted"
"""The roles of a form: 喬·拜登 is whole, 拜登 is short for it, and 賀錦麗 is a name that its bearer has taken."""
_NEAREST_REGIONS = {"mo": "hk", "sg": "cn", "my": "cn", **{region: region for region in REGIONS}}
_IN_USE = 0.5
"""A region uses a form if that has this much of the share that it has where it is commonest."""


def table_region(region: str | None) -> str | None:
    """The one of `REGIONS` whose spellings a region follows."""
    return _NEAREST_REGIONS.get(region or "")


class Form(NamedTuple):
    """One way to write a name. Outside Chinese the two scripts are the same, and so are the regions."""

    language: str
    simplified: str
    traditional: str
    role: str
    shares: tuple[float, ...]
    """For each of `REGIONS`, the form's part of the evidence on this name."""
    documents: tuple[int, ...]
    """For each of `REGIONS`, the documents of its press that use the form for this name."""
    claim: int
    """Orders the names that share a spelling: 3 more means twice as likely to be meant."""
    sources: tuple[str, ...]

    def written(self, region: str) -> str:
        return self.simplified if region == "cn" else self.traditional

    def share(self, region: str) -> float:
        return self.shares[REGIONS.index(region)]

    def writings(self, region: str | None = None) -> dict[str, list[str]]:
        """The form as a region writes it, or as those that use it do, each time with the regions."""
        using = [each for each in REGIONS if self.share(each) >= _IN_USE * max(self.shares)]
        found: dict[str, list[str]] = {}
        for each in [own] if (own := table_region(region)) else using:
            found.setdefault(self.written(each), []).append(each)
        return found


@dataclass(frozen=True, slots=True)
class Name:
    latin: str
    type: str | None
    """One of `TYPES`, if a source says or the name shows."""
    fame: int
    """From 0 to 99, on the scale of how many Wikipedias have an article. Household names have 30 or more."""
    is_word: bool
    """A surname or given name as such, with no one bearer."""
    qualifier: str
    """What tells it from a namesake, as in Georgia (U.S. state)."""
    aliases: tuple[str, ...]
    """Its other Latin names: abbreviations, longer and shorter forms, other romanisations."""
    forms: tuple[Form, ...]

    def spellings(self, region: str = "cn", language: str = "zh") -> list[Form]:
        """The forms that a region uses, the best first."""
        forms = (form for form in self.forms if form.language == language and form.share(region))
        return sorted(forms, key=lambda form: -form.share(region))

    def form_of(self, native: str) -> Form | None:
        """The form that is spelt so, in either script."""
        key = native_form(native)
        same = next((form for form in self.forms if form.simplified == key), None)
        return same or next((form for form in self.forms if native_form(form.simplified) == key), None)
