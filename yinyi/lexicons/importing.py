"""Recording a glossary's claims as verdicts: all of them, as one step, or none."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from sqlalchemy import Engine

from yinyi.db.bulk import among, chunks
from yinyi.db.identity import entry_id
from yinyi.db.schema import entries
from yinyi.db.transactions import writing
from yinyi.errors import InputError
from yinyi.lexicons.entry import ABSENT, PREFERRED, REJECTED, VERIFIED, Entry, read_entries, select_entries
from yinyi.lexicons.forms import latin_form, native_form
from yinyi.lexicons.glossary import Claim, Glossary
from yinyi.lexicons.history import personal_usages
from yinyi.lexicons.verdicts import Step, stepping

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
    """One claim for each entry id, and the rows that are bad or contradict another. Those are an error unless skipped."""
    claims: dict[int, Claim] = {}
    preferred: dict[tuple[str, str], Claim] = {}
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
            first = preferred.setdefault((claim.language, latin_form(claim.latin)), claim)
            if native_form(first.native) != native_form(claim.native):
                bad_rows.append(
                    (claim.line, f"{_pair(claim)} is preferred, and so is {first.native} on line {first.line}")
                )
                contradicted.add(id)
    if bad_rows and not skip_bad:
        lines = [f"{glossary.source}, line {line}: {cause}" for line, cause in sorted(bad_rows)[:_SHOWN]]
        lines += [f"and {len(bad_rows) - _SHOWN:,} more"] * (len(bad_rows) > _SHOWN)
        raise InputError(
            "\n".join(["nothing was imported. Mend these rows, or leave them out with --skip-bad:", *lines])
        )
    return {id: claim for id, claim in claims.items() if id not in contradicted}, bad_rows


def _import_portion(
    step: Step, portion: dict[int, Claim], whole_file: dict[int, Claim], overwrite: bool, report: ImportReport
) -> None:
    wanted = {*portion, *(claim.exported_id for claim in portion.values() if claim.exported_id)}
    found = read_entries(step.connection, select_entries(among(step.connection, entries.c.id, wanted)))
    known = {entry.id: entry for entry in found if entry.status != ABSENT}
    taken = {id: claim for id, claim in portion.items() if _admit(claim, known.get(id), overwrite, report)}
    step.ensure({id: (claim.language, claim.latin, claim.native) for id, claim in taken.items() if claim.verdict})
    personal = {(each.entry_id, each.person, each.usage) for each in personal_usages(step.connection, taken)}
    decided = defaultdict(list)
    for id, claim in taken.items():
        entry, original = known.get(id), known.get(claim.exported_id or 0)
        if original and original.id not in whole_file and _is_correction(claim, original):
            step.edit(original.id, claim.latin, claim.native)
            outcome = "corrected"
        elif claim.verdict and not (entry and entry.status == claim.verdict):
            decided[claim.verdict].append(id)
            outcome = claim.verdict
        else:
            outcome = "unchanged" if claim.verdict else "without a verdict"
        if (claim.verdict or entry) and _annotate(step, id, claim, entry, personal) and outcome == "unchanged":
            outcome = "annotated"
        report.counts[outcome] += 1
    for verdict, ids in decided.items():
        step.decide(ids, verdict)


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


def _annotate(step: Step, id: int, claim: Claim, entry: Entry | None, personal: set[tuple[int, str, str]]) -> bool:
    """Record the note and the usages that are new, and say whether there were any."""
    usages: list[tuple[str | None, str]] = [each for each in claim.people if (id, *each) not in personal]
    if claim.usage and claim.usage != (entry and entry.usage):
        usages.append((None, claim.usage))
    for person, usage in usages if claim.verdict == VERIFIED else ():
        step.set_usage(id, usage, person)
    # A table's cell holds a note on one line, and that is no change to it.
    is_new_note = claim.note and claim.note.split() != ((entry and entry.note) or "").split()
    if claim.note and is_new_note:
        step.note(id, claim.note)
    return bool(is_new_note or (usages and claim.verdict == VERIFIED))


def _pair(claim: Claim) -> str:
    return f"{claim.latin} = {claim.native}"
