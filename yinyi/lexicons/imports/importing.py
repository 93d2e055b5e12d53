"""Recording a glossary's claims as verdicts: all of them, as one step, or none."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from operator import itemgetter

from sqlalchemy import Connection, Engine

from yinyi.db.engine.bulk import among, chunks, first_filling
from yinyi.db.engine.transactions import writing
from yinyi.db.schema import entries
from yinyi.lexicons.entry import ABSENT, PREFERRED, REJECTED, VERIFIED, Entry, read_entries, select_entries
from yinyi.lexicons.imports.agreement import Agreement, as_claimed
from yinyi.lexicons.imports.glossary import Claim, Statement
from yinyi.lexicons.verdicts.history import personal_usages
from yinyi.lexicons.verdicts.pairs import has_capitals
from yinyi.lexicons.verdicts.steps import Step, stepping
from yinyi.text.folding import latin_form, native_form

_NO_ENTRY = Entry.unseen("", "", "")
_BARE = Statement(VERIFIED)


@dataclass(frozen=True, slots=True)
class ImportReport:
    counts: Counter[str] = field(default_factory=Counter)
    """Pairs by outcome."""
    remarks: list[tuple[int, str]] = field(default_factory=list)
    """(line, what happened), for each conflict, reversal and skipped row."""


def import_glossary(
    engine: Engine, agreed: Agreement, reviewer: str, *, overwrite: bool = False, dry_run: bool = False
) -> ImportReport:
    """A rejection in the database stands against the file, unless `overwrite` is set."""
    report = ImportReport(
        agreed.glossary.passed_over + Counter({"bad": len(agreed.bad_rows)}),
        [(line, f"skipped: {cause}") for line, cause in agreed.bad_rows],
    )
    with writing(engine) as connection:
        with stepping(connection, reviewer, "import") as step:
            recording = _Recording(step, agreed.claims, overwrite, report)
            # In the order of the ids, most indexes grow at their ends.
            with first_filling(connection, entries) as is_first:
                for portion in chunks(sorted(agreed.claims.items(), key=itemgetter(0))):
                    recording.take(portion, [] if is_first else _stored(connection, portion))
            recording.mark()
        if dry_run:
            connection.rollback()
    return ImportReport(+report.counts, sorted(report.remarks))


@dataclass(slots=True)
class _Recording:
    """An import under way. Its verdicts are gathered by kind, so that a long file takes few statements."""

    step: Step
    claims: dict[int, Claim]
    overwrite: bool
    report: ImportReport
    values: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """By aspect and entry, for the portion in hand."""
    marks: defaultdict[tuple[str, str | None], list[Entry]] = field(default_factory=lambda: defaultdict(list))
    """By (usage, person)."""
    namesakes: list[int] = field(default_factory=list)
    """Those that are preferred already, side by side."""

    def take(self, portion: list[tuple[int, Claim]], found: list[Entry]) -> None:
        connection = self.step.connection
        stored, known = {each.id for each in found}, {each.id: each for each in found if each.status != ABSENT}
        personal = {(each.entry_id, each.person, each.usage) for each in personal_usages(connection, known)}
        new: defaultdict[str, dict[int, tuple[str, str, str]]] = defaultdict(dict)
        corrected, outcomes = [], []
        for id, claim in portion:
            said, entry = claim.said, known.get(id)
            if said == _BARE and id not in stored:
                new[VERIFIED][id] = claim[1:4]
                outcomes.append(VERIFIED)
                continue
            original = known.get(said.exported_id or 0)
            if not self._admit(claim, entry):
                continue
            if original and original.id not in self.claims and _is_correction(claim, original):
                corrected.append((original.id, claim))
                outcome = "corrected"
            elif not said.verdict or (entry and entry.status == said.verdict):
                outcome = "unchanged" if said.verdict else "without a verdict"
            elif id in stored:
                outcome = self.values["verdict"][id] = said.verdict
            else:
                outcome, new[said.verdict][id] = said.verdict, claim[1:4]
            is_annotated = (entry or said.verdict) and self._annotate(id, claim, entry, personal)
            outcomes.append("annotated" if is_annotated and outcome == "unchanged" else outcome)
        self.report.counts.update(outcomes)
        for verdict, keys in new.items():
            self.step.add_new(keys, verdict)
        for id, claim in corrected:
            self.step.edit(id, claim.latin, claim.native, claim.language)
        for id, latin in self.values.pop("spelling", {}).items():
            self.step.respell(id, latin)
        for aspect in sorted(self.values, reverse=True):
            self.step.say_each(aspect, self.values.pop(aspect))

    def mark(self) -> None:
        """Record the usages, once all rivals are displaced: those that the file prefers may be rivals themselves."""
        for (usage, person), marked in self.marks.items():
            for portion in chunks(marked if usage == PREFERRED else ()):
                self.step.displace(portion, person)
        for (usage, person), marked in self.marks.items():
            renewed = self.namesakes if (usage, person) == (PREFERRED, None) else []
            for ids in chunks([*(entry.id for entry in marked), *renewed]):
                self.step.mark(ids, usage, person)

    def _admit(self, claim: Claim, entry: Entry | None) -> bool:
        """Whether the claim may be recorded. Any clash with an earlier verdict is reported."""
        verdict, exported_status, remarks = claim.said.verdict, claim.said.exported_status, self.report.remarks
        if verdict is None and exported_status in (VERIFIED, REJECTED):
            remarks.append((claim.line, f"{claim} has a status but a blank verdict; left as it is"))
        if not entry or not verdict or entry.status not in (VERIFIED, REJECTED) or entry.status == verdict:
            return True
        # A verdict that was already in the sheet when it was exported is older than the one in the database.
        if not self.overwrite and (entry.status == REJECTED or exported_status == verdict):
            self.report.counts["in conflict"] += 1
            remarks.append((claim.line, f"conflict: {claim} was {entry.status}, and stays so without --overwrite"))
            return False
        remarks.append((claim.line, f"{claim} was {entry.status}, and is now {verdict}"))
        return True

    def _annotate(self, id: int, claim: Claim, known: Entry | None, personal: set[tuple[int, str, str]]) -> bool:
        """Gather what a claim adds to its entry beside the verdict, and say whether there was anything."""
        said, entry = claim.said, known or _NO_ENTRY
        # A table's cell holds a note on one line, and that is no change to it.
        news = {"note": said.note} if said.note and said.note.split() != (entry.note or "").split() else {}
        marks: list[tuple[str, str | None]] = []
        if said.verdict == VERIFIED:
            stated = {"kind": said.kind, "type": said.type, "concept": said.concept}
            news |= {aspect: value for aspect, value in stated.items() if value and value != getattr(entry, aspect)}
            if regions := _new_regions(said, entry):
                news["for_regions"] = " ".join(sorted(regions))
            if known and claim.latin != known.latin and has_capitals(claim.latin):
                news["spelling"] = claim.latin
            marks += [(usage, person) for person, usage in said.people if (id, person, usage) not in personal]
            if said.usage and (said.usage != entry.usage or regions):
                marks.append((said.usage, None))
            elif said.concept:
                self.namesakes.append(id)
        for aspect, value in news.items():
            self.values[aspect][id] = value
        for mark in marks:
            self.marks[mark].append(as_claimed(claim, known))
        if marks and entry.status == VERIFIED:  # As with any mark: the earlier verdict may be undone, and this not.
            self.values["verdict"][id] = VERIFIED
        return bool(news or marks)


def _stored(connection: Connection, portion: list[tuple[int, Claim]]) -> list[Entry]:
    """The entries of these claims, and those that their rows were exported from."""
    ids = [id for id, _ in portion] + [claim.said.exported_id for _, claim in portion if claim.said.exported_id]
    return read_entries(connection, select_entries(among(connection, entries.c.id, ids)))


def _new_regions(said: Statement, entry: Entry) -> frozenset[str]:
    """The regions that an entry is for after a statement, if they change. A usage holds only where it was given."""
    if said.usage != entry.usage:
        return said.regions if said.usage else frozenset()
    return frozenset() if said.regions.issubset(entry.for_regions) else said.regions.union(entry.for_regions)


def _is_correction(claim: Claim, original: Entry) -> bool:
    """Whether someone retyped one side of an exported row. Converting a sheet to the other script is not that."""
    same = (latin_form(claim.latin) == original.latin_form, native_form(claim.native) == original.native_form)
    return claim.said.verdict == VERIFIED and original.status != REJECTED and sum(same) == 1
