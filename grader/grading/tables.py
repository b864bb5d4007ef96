"""The class's results as tables: results.json, the gradebook and the review list."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.core.numbers import write_number
from grader.core.output import as_csv, escape_formula
from grader.core.text import wording_of
from grader.grading.decided_class import DecidedClass
from grader.grading.hand.mark_tables import ACCEPTED, ANSWER_ID, QUESTION_ID, WHOLE_SUBMISSION
from grader.grading.hand.table_file import COLUMNS
from grader.grading.results import PartResult, Result
from grader.record.decisions import Note

_DETAILS = ("max_points", "same_answer", "reason", "answer", "files", "provisional_points", "provisional_findings")
REVIEW_COLUMNS = (*COLUMNS, *_DETAILS, ANSWER_ID, QUESTION_ID)
_FINDINGS_IN_A_REASON = 5
# So many characters of the files' digest tie an `ok` to those very files.
_FILES_CODE = 6


def results_json(decided: DecidedClass) -> str:
    """One student to a line, which keeps a large class quick to write and easy to search."""
    lines = ",\n".join(json.dumps(result.as_json(), ensure_ascii=False) for result in decided.results.values())
    decisions = f'"decisions": {decided.decision_count}, ' if decided.decision_count else ""
    return f'{{"version": 1, {decisions}"students": [\n{lines}\n]}}\n'


def gradebook_csv(results: Sequence[Result], parts: Sequence[str]) -> str:
    rows = [["student", "name", "status", *map(escape_formula, parts), "late_penalty", "total", "max_points"]]
    for result in results:
        marked = not result.has_no_marks
        rows.append(
            [
                escape_formula(result.student),
                escape_formula(result.name),
                result.status,
                *(write_number(part.points) if marked and not part.awaits_review else "" for part in result.parts),
                write_number(result.late_penalty) if result.late_penalty else "",
                write_number(result.points) if result.status == "graded" else "",
                write_number(result.max_points),
            ]
        )
    return as_csv(rows, for_excel=True)


class _Need(NamedTuple):
    """One row of the review list."""

    result: Result
    part: str
    reason: str
    # What the instructor typed beside it, by heading.
    notes: Mapping[str, str]
    max_points: str = ""
    answer: str = ""
    provisional: PartResult | None = None
    answer_id: str = ""
    question_id: str = ""


def review_csv(decided: DecidedClass) -> str:
    """The first four columns are those of overrides.csv. Identical answers to a part stand together."""
    order = {part: number for number, part in enumerate(decided.marked.assignment.points)}
    groups: dict[tuple[str, ...], list[_Need]] = {}
    for need in (need for result in decided.results.values() for need in _needs(result, decided)):
        groups.setdefault((need.part, wording_of(need.answer)), []).append(need)
    headings = (heading for group in groups.values() for need in group for heading in need.notes)
    own_columns = [heading for heading in dict.fromkeys(headings) if heading != "comment"]
    rows = [[*REVIEW_COLUMNS, *map(escape_formula, own_columns)]]
    for group in sorted(groups.values(), key=lambda group: (order.get(group[0].part, -1), -len(group))):
        for need in group:
            own_cells = [escape_formula(need.notes.get(heading, "")) for heading in own_columns]
            rows.append([*_review_row(need, len(group)), *own_cells])
    return as_csv(rows, for_excel=True)


def _review_row(need: _Need, same_answer: int) -> list[str]:
    provisional = need.provisional
    return [
        *map(escape_formula, (need.result.student, need.part, "", need.notes.get("comment", ""))),
        need.max_points,
        str(same_answer) if need.answer else "",
        *map(escape_formula, (need.reason, need.answer, " | ".join(need.result.files))),
        write_number(provisional.points) if provisional else "",
        escape_formula(_first_findings(provisional)) if provisional else "",
        need.answer_id,
        need.question_id,
    ]


def _first_findings(part: PartResult) -> str:
    return " ".join(finding.message for finding in part.findings[:_FINDINGS_IN_A_REASON])


def _needs(result: Result, decided: DecidedClass) -> Iterator[_Need]:
    marked = decided.marked
    case = marked.case_of[result.student]

    def notes_on(part: str) -> Mapping[str, str]:
        note = decided.gathering.decisions.get(Note, marked.people[result.student], part)
        return note.content.cells if note else {}

    concerns = " ".join(result.concerns)
    nothing_marked = all(part.awaits_review for part in result.parts)
    if concerns and not nothing_marked:
        reason = f"{concerns} To accept the marks, write {ACCEPTED} as the points."
        yield _Need(result, WHOLE_SUBMISSION + case.files_digest[:_FILES_CODE], reason, notes_on(WHOLE_SUBMISSION))
    for part in result.parts:
        if part.awaits_review:
            reason = _first_findings(part)
            if nothing_marked or not reason:
                reason = f"{reason} {concerns}".strip()
            if part.earlier_decision:
                outdated = decided.hands[result.student].outdated[part.id]
                differences = dict.fromkeys(sentence for each in outdated for sentence in each.differences)
                reason = " ".join([reason, *differences, f"The earlier decision: {part.earlier_decision}"])
            most = write_number(part.max_points)
            ids = (marked.present(case, part.id).answer or "", marked.bases.question_id(part.id))
            yield _Need(result, part.id, reason, notes_on(part.id), most, part.answer, part.provisional, *ids)
