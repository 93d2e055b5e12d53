"""Bringing a glossary's claims down to one for each pair, and finding those that contradict each other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from yinyi.db.identity import mended_entry_id
from yinyi.errors import InputError
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, VERIFIED, Entry
from yinyi.lexicons.imports.glossary import Claim, Glossary, Statement
from yinyi.lexicons.verdicts.usages import Mark, Preferences

_SHOWN = 100


@dataclass(frozen=True, slots=True)
class Agreement:
    glossary: Glossary
    claims: dict[int, Claim]
    """By entry id."""
    bad_rows: list[tuple[int, str]]
    """(line, cause)"""


def agree(glossary: Glossary, skip_bad: bool) -> Agreement:
    """Bad and contradictory rows are an error, unless they are skipped."""
    claims: dict[int, Claim] = {}
    contradictions: list[tuple[int, int, str]] = []
    for claim in glossary.claims:
        id = mended_entry_id(claim.language, claim.latin, claim.native)
        if (earlier := claims.setdefault(id, claim)) is not claim:
            if merged := _merged(earlier.said, claim.said):
                claims[id] = earlier._replace(said=merged)
            else:
                contradictions.append((id, claim.line, f"{claim} contradicts {glossary.place(earlier.line)}"))
    for id, _, _ in contradictions:
        claims.pop(id, None)
    for id, claim, rival in list(_settle_preferences(claims)):
        contradictions.append((id, claim.line, f"{claim} is preferred, as is {rival} on {glossary.place(rival.line)}"))
        del claims[id]
    bad_rows = sorted({*glossary.bad_rows, *((line, cause) for _, line, cause in contradictions)})
    if bad_rows and not skip_bad:
        lines = [f"{glossary.source}, {glossary.place(line)}: {cause}" for line, cause in bad_rows[:_SHOWN]]
        lines += [f"and {len(bad_rows) - _SHOWN:,} more"] * (len(bad_rows) > _SHOWN)
        raise InputError(
            "\n".join(["nothing was imported. Mend these rows, or leave them out with --skip-bad:", *lines])
        )
    return Agreement(glossary, claims, bad_rows)


def as_claimed(claim: Claim, known: Entry | None = None) -> Entry:
    """The entry of a claim, for the regions and the concept that it gives."""
    entry, said = known or Entry.unseen(claim.language, claim.latin, claim.native), claim.said
    return replace(entry, for_regions=tuple(sorted(said.regions)) or entry.for_regions, concept=said.concept)


def _merged(one: Statement, other: Statement) -> Statement | None:
    """What two rows say of one pair together, or None if they contradict each other."""
    if len({one.verdict, other.verdict} - {None}) > 1:
        return None
    if one.usage != other.usage and (one.concept or one.regions != other.regions):
        # An entry has one usage. Of those for different readers, the kindest holds, for its own readers.
        return min(one, other, key=lambda each: (PREFERRED, None, DEPRECATED).index(each.usage))
    if len({one.usage, other.usage} - {None}) > 1:
        return None
    filled = Statement._make(mine or theirs for mine, theirs in zip(one, other, strict=True))
    regions = one.regions and other.regions and one.regions | other.regions
    return filled._replace(people=one.people + other.people, regions=regions)


def _settle_preferences(claims: dict[int, Claim]) -> Iterator[tuple[int, Claim, Claim]]:
    """Each preferred claim that an earlier one rules out. Only those that need it to be preferred keep a concept.

    A termbase may prefer several spellings of a name, since it has told their concepts apart.
    """
    preferences, namesakes = Preferences(), set()
    marked = [(id, claim) for id, claim in claims.items() if claim.said.usage or claim.said.concept]
    for id, claim in marked:
        if claim.said.usage == PREFERRED and claim.said.verdict == VERIFIED:
            entry = replace(as_claimed(claim), concept=None)
            ids = [rival.entry.id for rival in preferences.rivals_of(entry)]
            if clash := next((each for each in ids if not (claim.said.concept and claims[each].said.concept)), None):
                yield id, claim, claims[clash]
                continue
            namesakes.update([*ids, id] if ids else [])
            preferences.add(Mark(entry, PREFERRED, 0))
    for id, claim in marked:
        if claim.said.concept and id not in namesakes:
            claims[id] = claim._replace(said=claim.said._replace(concept=None))
