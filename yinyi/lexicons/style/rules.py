"""The rules that follow from preferred and deprecated spellings."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, select

from yinyi.db.engine.bulk import among
from yinyi.db.schema import entries, verdicts
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, TRUSTED, VERIFIED, Entry, read_entries, select_entries
from yinyi.lexicons.query.attestation import attested
from yinyi.lexicons.query.romanised import are_variants, is_romanised
from yinyi.lexicons.query.selection import DEFAULT_SELECTION
from yinyi.lexicons.style.flags import NOT_PREFERRED
from yinyi.lexicons.verdicts.history import personal_usages
from yinyi.text.characters import HAN_RUN, is_han
from yinyi.text.folding import fold_script, latin_form

_SPELLING_LENGTHS, _MOST_ASKED = range(2, 9), 50_000
# These let the database start from the verdicts, and spare it a pass over all the entries for each text.
_EVER_JUDGED = entries.c.id.in_(select(verdicts.c.entry_id))
_EVER_MARKED = entries.c.id.in_(select(verdicts.c.entry_id).where(verdicts.c.aspect == "usage"))


@dataclass(frozen=True, slots=True)
class Rule:
    entry: Entry
    side: str
    """The side of the entry that is looked for: `native`, or `latin` for a romanised name."""
    reason: str
    """Empty where a person's rule allows the spelling."""
    better: str | None
    as_written: bool = False
    """Set where the entry's twin in the other script is wanted."""
    person: str | None = None
    person_natives: tuple[str, ...] = ()
    """The folded renderings of the person's other names, by which a text with no Latin letters shows whom it means."""

    def covers(self, written: str) -> bool:
        return not self.as_written or written == self.entry.native

    def is_about(self, latin_forms: Collection[str], folded_text: str) -> bool:
        return latin_form(self.person or "") in latin_forms or any(name in folded_text for name in self.person_natives)


def style_rules(connection: Connection) -> Iterator[Rule]:
    personal: defaultdict[str, dict[int, str]] = defaultdict(dict)
    names: dict[str, str] = {}
    for each in personal_usages(connection):
        personal[names.setdefault(latin_form(each.person), each.person)][each.entry_id] = each.usage
    trusted = entries.c.status.in_(TRUSTED)
    for_someone = among(connection, entries.c.id, {id for usages in personal.values() for id in usages})
    marked = read_entries(connection, select_entries(_EVER_MARKED, trusted, entries.c.usage.is_not(None) | for_someone))
    usages = {entry.id: entry.usage for entry in marked if entry.usage}

    by_latin = _groups(connection, "latin_form", marked)
    by_native = _groups(connection, "native_form", [each for each in marked if each.usage and is_romanised(each)])
    romanisations = [list(filter(is_romanised, group)) for group in by_native.values()]
    for group in filter(None, romanisations):
        yield from _rules(group, "latin", usages)
    # Deprecating Chungli beside Zhongli says nothing against 中壢.
    respelt = {each.id for group in romanisations if len({entry.latin_form for entry in group}) > 1 for each in group}
    of_natives = {id: usage for id, usage in usages.items() if usage == PREFERRED or id not in respelt}
    for group in by_latin.values():
        yield from (rule for rule in _rules(group, "native", of_natives) if _is_one_name(rule, group, of_natives))

    by_id = {entry.id: entry for entry in marked}
    for person, own in personal.items():
        for language, form in {(by_id[id].language, by_id[id].latin_form) for id in own if id in by_id}:
            words = [word for word in person.split() if latin_form(word) not in form]
            spellings = attested(connection, [person, *words], DEFAULT_SELECTION).values()
            natives = tuple(fold_script(each.native) for found in spellings for each in found if len(each.native) > 1)
            yield from _rules(by_latin[language, form], "native", own, person, natives)


def _is_one_name(rule: Rule, group: list[Entry], usages: Mapping[int, str]) -> bool:
    """To prefer Taoyuan for 桃園 says nothing against 桃源, which is another place."""
    preferred = (entry for entry in group if usages.get(entry.id) == PREFERRED)
    return rule.reason == DEPRECATED or any(are_variants(rule.entry, entry) for entry in preferred)


def _rules(
    group: list[Entry], side: str, usages: Mapping[int, str], person: str | None = None, natives: tuple[str, ...] = ()
) -> Iterator[Rule]:
    """`group` holds the spellings of one name, the best first."""
    form = f"{side}_form"
    preferred = [entry for entry in group if usages.get(entry.id) == PREFERRED]
    wanted = {getattr(entry, form) for entry in preferred}
    banned = {getattr(entry, form) for entry in group if usages.get(entry.id) == DEPRECATED}
    allowed = preferred or [entry for entry in group if getattr(entry, form) not in banned]
    better = getattr(allowed[0], side) if allowed else None
    for entry in group:
        spelling = getattr(entry, form)
        if usages.get(entry.id) == DEPRECATED and (side == "native" or better):
            yield Rule(entry, side, DEPRECATED, better, spelling in wanted, person, natives)
        elif preferred and spelling not in wanted | banned:
            yield Rule(entry, side, NOT_PREFERRED, better, False, person, natives)
        elif person and spelling in wanted:
            yield Rule(entry, side, "", None, False, person, natives)


def _groups(connection: Connection, form: str, marked: list[Entry]) -> dict[tuple[str, str], list[Entry]]:
    sharing = among(connection, entries.c[form], {getattr(entry, form) for entry in marked})
    groups = defaultdict(list)
    for entry in sorted(
        read_entries(connection, select_entries(sharing, entries.c.status.in_(TRUSTED))), key=Entry.rank
    ):
        groups[entry.language, getattr(entry, form)].append(entry)
    return groups


def verified_spellings(connection: Connection) -> list[str]:
    """The folded Chinese spellings that people have verified, the preferred ones first if there are too many."""
    is_wanted = (
        (entries.c.status == VERIFIED) & (entries.c.language == "zh") & entries.c.usage.is_distinct_from(DEPRECATED)
    )
    query = (
        select(entries.c.native_form)
        .where(_EVER_JUDGED, is_wanted)
        .order_by(entries.c.usage.is_(None))
        .limit(_MOST_ASKED)
    )
    return [
        form for form in dict.fromkeys(connection.scalars(query)) if len(form) in _SPELLING_LENGTHS and is_han(form)
    ]


def spellings_in(connection: Connection, text: str) -> set[str]:
    """The Chinese spellings of trusted entries that a text holds, folded. Mined ones need three characters."""
    runs = HAN_RUN.findall(fold_script(text))
    is_word = (entries.c.status == VERIFIED) | (
        entries.c.status.in_(TRUSTED) & (entries.c["count"] > 1) & entries.c.whole
    )
    query = select(entries.c.native_form, entries.c.status).where(is_word, entries.c.language == "zh")
    spans = {run[at : at + size] for run in runs for size in _SPELLING_LENGTHS for at in range(len(run) - size + 1)}
    if len(spans) < _MOST_ASKED:
        query = query.where(among(connection, entries.c.native_form, spans))
    return {
        form for form, status in connection.execute(query) if form in spans and (len(form) > 2 or status == VERIFIED)
    }
