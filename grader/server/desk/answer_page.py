"""All that the page for one answer shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.core.numbers import write_number
from grader.documents.markup import maths_pieces
from grader.files.rows import Row
from grader.grading.cases import Case
from grader.grading.hand.gathering import Gathering
from grader.grading.hand.history import in_words
from grader.grading.hand.marks import Outdated, apply_hand_work
from grader.grading.hand.outdated import if_outdated
from grader.grading.hand.rubric import excluded_by, only_deducts
from grader.grading.importing import from_record
from grader.grading.results import PartResult, Result
from grader.marking.findings import FOR_A_PERSON, Finding
from grader.record.basis import Change
from grader.record.decisions import AnyContent, ClassMark, Decision, InForce, Mark, Mend, Subject
from grader.server.desk import jobs
from grader.server.desk.attachments import Attachment, attachments
from grader.server.desk.dealing import Assistant
from grader.server.desk.desk import Desk
from grader.server.desk.keeping import keeping_id, renewals, waiting_alike
from grader.server.desk.overview import item_uses
from grader.server.desk.paper_view import key_table, script_for_the_page
from grader.server.desk.regrades import conversation
from grader.server.desk.view import View


@dataclass(frozen=True)
class Keeping:
    """What the page offers for an answer whose decisions no longer hold."""

    # How the answer would then stand, such as "4 of 8".
    standing: str
    own_id: str
    # The answers that wait for the same reason, with this one.
    alike: int
    alike_id: str
    is_for_everyone: bool


def answer_page(desk: Desk, view: View, assistant: Assistant, case: Case, part_id: str) -> dict[str, Any]:
    problem, question = view.question(case, part_id)
    person, hand, rubric = view.person(case), view.decided.hands[case.student], view.rubrics[part_id]
    part, machine = view.part_of(case, part_id), view.machine_mark(case, part_id)
    files = desk.readable_files(view, case)
    shown = desk.in_a_worker(jobs.shown_answer, files, case.variant, part_id, hand.mends)
    mark, outdated = _mark_that_holds(view, case, part_id), hand.outdated.get(part_id, ())
    others = _decided_alike(view, case, part_id, mark)
    findings = [*machine.findings, *(machine.provisional.findings if machine.provisional else ())]
    for_all = view.decisions.get(ClassMark, part=part_id) if part_id in hand.for_all else None
    data = {
        "part": shown.part,
        "student": view.tokens[case.student],
        "judged": view.shown_id(case, part_id),
        "rows": [row.cells for row in shown.rows],
        "key": shown.key,
        "findings": _findings(findings, shown.rows),
        "seenMark": view.decisions.id_of(Subject(Mark.kind, person, part_id)),
        "seenMend": view.decisions.id_of(Subject(Mend.kind, person, part_id)),
        "others": others,
        "comment": maths_pieces(mark.content.comment if mark else ""),
        "excludes": {item.id: excluded_by(item, rubric, part.max_points) for item in rubric.values()},
        "script": case.script and script_for_the_page(view, case, case.script, question),
    }
    return {
        "case": case,
        "problem": problem,
        "question": question,
        "part": part,
        "machine": machine,
        "data": data,
        "key_table": key_table(question, shown.key) if case.script else None,
        "mark": mark,
        "content": mark.content if mark else Mark(),
        "mend": view.decisions.get(Mend, person, part_id) if part_id in hand.mends else None,
        "outdated": outdated,
        "earlier_answer": _earlier_answer(desk, outdated),
        "keeping": _keeping(view, case, part_id),
        "others": [view.cases[token] for token in others],
        # A later change, such as a regrade, is for one student or one group unless the marker says otherwise.
        "together": part.awaits_review or all(view.cases[token] in view.sharers(case) for token in others),
        "standing": standing(part),
        "attachments": _attachments(desk, view, case),
        "is_prose": question.form.is_prose,
        "is_overridden": any(each.affects_points for each in hand.marks.get(part_id, ()) if each.from_file),
        "only_deducts": only_deducts(rubric),
        "uses": item_uses(view, part_id),
        "regrade": conversation(desk, view, case, part_id),
        "holder": desk.dealer.holder(view, case, part_id, assistant),
        "for_all": for_all and in_words(for_all, view.rubrics),
    }


def standing(part: PartResult) -> str:
    most = write_number(part.max_points)
    return f"Not marked yet, of {most}" if part.awaits_review else f"{write_number(part.points)} of {most}"


def _mark_that_holds(view: View, case: Case, part: str) -> Decision[Mark] | None:
    mark = view.decisions.get(Mark, view.person(case), part)
    return mark if mark and not if_outdated(mark, view.present(case, part)) else None


def _attachments(desk: Desk, view: View, case: Case) -> list[Attachment]:
    marks = view.marked.marks[case.student]
    if marks.has_failed:
        problem = f"{' '.join(marks.result.concerns)} Download the file from the student's page."
        return [Attachment(file.upload.name, problem) for file in case.files]
    return desk.in_a_worker(attachments, desk.readable_files(view, case)) if marks.has_unread_files else []


def _findings(findings: Sequence[Finding], rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Each with its place among the page's rows."""
    places = {row.number: index for index, row in reversed(list(enumerate(rows)))}
    found = []
    for finding in findings:
        index = places.get(finding.place.row or finding.place.entry or 0)
        place = {"index": index, "column": finding.place.column, "node": finding.place.node}
        if finding.code != FOR_A_PERSON:
            found.append({"message": finding.message, **place})
    return found


def _decided_alike(view: View, case: Case, part: str, mark: Decision[Mark] | None) -> dict[str, int]:
    """The identical answers that stand as this one does, each with the id of its decision."""
    others = {}
    for other in view.identical(case, part):
        own = _mark_that_holds(view, other, part)
        waits_alike = _earlier_decisions(view, other, part) == _earlier_decisions(view, case, part)
        if waits_alike and (own and own.content) == (mark and mark.content):
            others[view.tokens[other.student]] = view.decisions.id_of(Subject(Mark.kind, view.person(other), part))
    return others


def _earlier_decisions(view: View, case: Case, part: str) -> list[AnyContent]:
    return [each.decision.content for each in view.decided.hands[case.student].outdated.get(part, ())]


def _earlier_answer(desk: Desk, outdated: Sequence[Outdated]) -> str:
    """The text that was judged, if the answer has changed and the record has the old one."""
    for decision in (each.decision for each in outdated if Change.ANSWER in each.changes):
        for submission in desk.record.submissions():
            if submission.digest == decision.basis.files:
                files = from_record(desk.record, submission.files)
                text = desk.try_in_a_worker(jobs.answer_as_text, files, decision.part)
                return text if isinstance(text, str) else ""
    return ""


def _keeping(view: View, case: Case, part: str) -> Keeping | None:
    renewed = renewals(view, case, part)
    if not renewed:
        return None
    hand = Gathering(view.marked, InForce([*view.decisions.latest.values(), *renewed])).hand_work(case)
    would_be = apply_hand_work(Result("", [view.machine_mark(case, part)]), hand).parts[0]
    is_mend = any(isinstance(decision.content, Mend) for decision in renewed)
    alike = waiting_alike(view, case, part)
    return Keeping(
        "" if is_mend or would_be.awaits_review else standing(would_be),
        keeping_id(view, [case], part),
        len(alike),
        keeping_id(view, alike, part),
        is_for_everyone=any(decision.person is None for decision in renewed),
    )
