"""Recording a glossary's claims as verdicts: all of them, as one step, or none."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import chain

from sqlalchemy import Engine

from yinyi.db.engine.bulk import among, chunks
from yinyi.db.engine.transactions import writing
from yinyi.db.identity import entry_id
from yinyi.db.schema import entries
from yinyi.errors import InputError
from yinyi.lexicons.entry import ABSENT, PREFERRED, REJECTED, VERIFIED, Entry, read_entries, select_entries
from yinyi.lexicons.imports.glossary import Claim, Glossary
from yinyi.lexicons.query.romanised import are_variants
from yinyi.lexicons.verdicts.history import personal_usages
from yinyi.lexicons.verdicts.steps import Step, stepping
from yinyi.text.folding import latin_form, native_form

_SHOWN = 100


@dataclass(frozen=True, slots=True)
class ImportReport:
    counts: Counter[str] = field(default_factory=Counter)
    """Pairs by outcome."""
    remarks: list[tuple[int, str]] = field(default_factory=list)
    """(line, what happened), for each conflict, reversal and skipped row."""


def import_glossary(
    engine: Engine,
    glossary: Glossary,
    reviewer: str,
    *,
    overwrite: bool = False,
    skip_bad: bool = False,
    dry_run: bool = False,
) -> ImportReport:
    """A rejection in the database stands against the file, unless `overwrite` is set."""
    claims, bad_rows = consistent_claims(glossary, skip_bad)
    report = ImportReport(Counter({"bad": len(bad_rows)}), [(line, f"skipped: {cause}") for line, cause in bad_rows])
    with writing(engine) as connection:
        with stepping(connection, reviewer, "import") as step:
            for ids in chunks(claims):
                _import_portion(step, {id: claims[id] for id in ids}, claims, overwrite, report)
        if dry_run:
            connection.rollback()
    return ImportReport(+report.counts, sorted(report.remarks))


def consistent_claims(glossary: Glossary, skip_bad: bool) -> tuple[dict[int, Claim], list[tuple[int, str]]]:
    """One claim for each entry id, and the bad or contradictory rows, which are an error unless they are skipped."""
    claims: dict[int, Claim] = {}
    preferred: defaultdict[str, list[tuple[Entry, Claim]]] = defaultdict(list)
    bad_rows, contradicted = list(glossary.bad_rows), set()
    for claim in glossary.claims:
        id = entry_id(claim.language, claim.latin, claim.native)
        earlier = claims.setdefault(id, claim)
        if any(len({getattr(each, name) for each in (earlier, claim)} - {None}) > 1 for name in ("verdict", "usage")):
            bad_rows.append((claim.line, f"{_pair(claim)} contradicts line {earlier.line}"))
            contradicted.add(id)
        elif earlier is not claim:
            filled = {name: getattr(earlier, name) or getattr(claim, name) for name in ("verdict", "usage", "note")}
            claims[id] = replace(earlier, people=earlier.people + claim.people, **filled)
        if claim.usage == PREFERRED and claim.verdict == VERIFIED:
            entry = Entry.unseen(claim.language, claim.latin, claim.native)
            before = preferred[entry.latin_form], preferred[entry.native_form]
            if first := next((other for each, other in chain(*before) if are_variants(entry, each)), None):
                bad_rows.append((claim.line, f"{_pair(claim)} is preferred, as is {_pair(first)} on line {first.line}"))
                contradicted.add(id)
            for group in before:
                group.append((entry, claim))
    if bad_rows and not skip_bad:
        lines = [f"{glossary.source}, line {line}: {cause}" for line, cause in sorted(bad_rows)[:_SHOWN]]
        lines += [f"and {len(bad_rows) - _SHOWN:,} more"] * (len(bad_rows) > _SHOWN)
        raise InputError(
            "\n".join(["nothing was imported. Mend these rows, or leave them out with --skip-bad:", *lines])
        )
    return {id: claim for id, claim in claims.items() if id not in contradicted}, bad_rows


@dataclass(frozen=True, slots=True)
class _Changes:
    """Gathered by kind, so that a long file takes few statements."""

    verdicts: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    usages: defaultdict[tuple[str, str | None], list[int]] = field(default_factory=lambda: defaultdict(list))
    """By (usage, person)."""
    notes: dict[int, str] = field(default_factory=dict)
    spellings: dict[int, str] = field(default_factory=dict)

    def record(self, step: Step) -> None:
        for verdict, ids in self.verdicts.items():
            step.decide(ids, verdict)
        for (usage, person), ids in self.usages.items():
            step.set_usages(ids, usage, person)
        for id, latin in self.spellings.items():
            step.respell(id, latin)
        step.say_each("note", self.notes)


def _import_portion(
    step: Step, portion: dict[int, Claim], whole_file: dict[int, Claim], overwrite: bool, report: ImportReport
) -> None:
    wanted = {*portion, *(claim.exported_id for claim in portion.values() if claim.exported_id)}
    found = read_entries(step.connection, select_entries(among(step.connection, entries.c.id, wanted)))
    known = {entry.id: entry for entry in found if entry.status != ABSENT}
    taken = {id: claim for id, claim in portion.items() if _admit(claim, known.get(id), overwrite, report)}
    step.ensure({id: (claim.language, claim.latin, claim.native) for id, claim in taken.items() if claim.verdict})
    personal = {(each.entry_id, each.person, each.usage) for each in personal_usages(step.connection, taken)}
    changes = _Changes()
    for id, claim in taken.items():
        entry, original = known.get(id), known.get(claim.exported_id or 0)
        if original and original.id not in whole_file and _is_correction(claim, original):
            step.edit(original.id, claim.latin, claim.native)
            outcome = "corrected"
        elif claim.verdict and not (entry and entry.status == claim.verdict):
            changes.verdicts[claim.verdict].append(id)
            outcome = claim.verdict
        else:
            outcome = "unchanged" if claim.verdict else "without a verdict"
        if (claim.verdict or entry) and _annotate(changes, id, claim, entry, personal) and outcome == "unchanged":
            outcome = "annotated"
        report.counts[outcome] += 1
    changes.record(step)


def _admit(claim: Claim, entry: Entry | None, overwrite: bool, report: ImportReport) -> bool:
    """Whether the claim may be recorded. Any clash with an earlier verdict is reported."""
    if claim.verdict is None and claim.exported_status in (VERIFIED, REJECTED):
        report.remarks.append((claim.line, f"{_pair(claim)} has a status but a blank verdict; left as it is"))
    if not entry or not claim.verdict or entry.status not in (VERIFIED, REJECTED) or entry.status == claim.verdict:
        return True
    # A verdict that was already in the sheet when it was exported is older than the one in the database.
    if not overwrite and (entry.status == REJECTED or claim.exported_status == claim.verdict):
        report.counts["in conflict"] += 1
        report.remarks.append(
            (claim.line, f"conflict: {_pair(claim)} was {entry.status}, and stays so without --overwrite")
        )
        return False
    report.remarks.append((claim.line, f"{_pair(claim)} was {entry.status}, and is now {claim.verdict}"))
    return True


def _is_correction(claim: Claim, original: Entry) -> bool:
    """Whether someone retyped one side of an exported row. Converting a sheet to the other script is not that."""
    same = (latin_form(claim.latin) == original.latin_form, native_form(claim.native) == original.native_form)
    return claim.verdict == VERIFIED and original.status != REJECTED and sum(same) == 1


def _annotate(
    changes: _Changes, id: int, claim: Claim, entry: Entry | None, personal: set[tuple[int, str, str]]
) -> bool:
    """Add the note, the usages and the capitals that are new, and say whether there were any."""
    # A table's cell holds a note on one line, and that is no change to it.
    if claim.note and claim.note.split() != ((entry and entry.note) or "").split():
        changes.notes[id] = claim.note
    if claim.verdict != VERIFIED:
        return id in changes.notes
    usages: list[tuple[str | None, str]] = [each for each in claim.people if (id, *each) not in personal]
    if claim.usage and claim.usage != (entry and entry.usage):
        usages.append((None, claim.usage))
    for person, usage in usages:
        changes.usages[usage, person].append(id)
    if entry and claim.latin != entry.latin and not (claim.latin.islower() or claim.latin.isupper()):
        changes.spellings[id] = claim.latin
    return bool(usages) or id in changes.notes or id in changes.spellings


def _pair(claim: Claim) -> str:
    return f"{claim.latin} = {claim.native}"
