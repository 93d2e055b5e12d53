"""The names that news cuts from those of universities, parks and teams: Yale 耶鲁, Lakers 湖人."""

from collections.abc import Iterator

from yinyi.text.folding import latin_form
from yinyi.training.established.bearers import Bearer, Bearers, Evidence, core_of, every
from yinyi.training.established.listing import WORD, generic_ending

_HEADS = {" University": ("大学", "organisation"), " National Park": ("国家公园", "place")}
_KNOWN, _OF_THE_WHOLE = 10, 0.8
"""The fame that the whole name needs, and the part of it that the short one gets."""


def add_short_bearers(bearers: Bearers) -> None:
    for whole in [each for each in every(bearers) if each.links >= _KNOWN and " " in each.latin]:
        for latin, kind, cuts in (*_without_head(whole), *_without_town(whole, bearers)):
            namesakes = bearers.setdefault(latin_form(latin), [])
            fame = _OF_THE_WHOLE * whole.links
            # Princeton is a town, and Brown a surname, before they are universities.
            if cuts and all(each.links < fame or (each.type != WORD and kind == "team") for each in namesakes):
                short = Bearer(latin, "organisation" if kind == "team" else kind, links=fame)
                for form, cut in cuts.items():
                    evidence = whole.spellings[form]
                    short.spellings[form[cut]].absorb(
                        Evidence([text[cut] for text in evidence.written], evidence.listed)
                    )
                namesakes.append(short)
                whole.type = short.type


def _without_head(whole: Bearer) -> Iterator[tuple[str, str, dict[str, slice]]]:
    for head, (ending, kind) in _HEADS.items():
        if (latin := whole.latin.removesuffix(head)).isalpha():
            forms = (form for form in _undotted(whole) if form.endswith(ending) and len(form) > len(ending) + 1)
            yield latin, kind, dict.fromkeys(forms, slice(-len(ending)))


def _without_town(whole: Bearer, bearers: Bearers) -> Iterator[tuple[str, str, dict[str, slice]]]:
    town, _, nickname = whole.latin.rpartition(" ")
    if nickname.endswith("s") and whole.type in (None, "organisation"):
        places = (each for each in bearers.get(latin_form(town), ()) if each.type == "place" and each.links >= _KNOWN)
        towns = {core_of(form) for place in places for form in place.spellings}
        cuts = {
            form: slice(len(start), None)
            for form in _undotted(whole)
            for start in sorted(towns)
            if form.startswith(start) and len(form) > len(start) + 1 and _is_team(form)
        }
        yield nickname, "team", cuts


def _undotted(whole: Bearer) -> list[str]:
    """The forms that every source writes with as many characters, so that one cut fits them all."""
    return [form for form, each in whole.spellings.items() if all(len(text) == len(form) for text in each.written)]


def _is_team(form: str) -> bool:
    """A team's name has no generic word, as those of the Boston Public Schools and the New York Times have."""
    return form.endswith(("队", "人")) or not generic_ending(form)[0]
