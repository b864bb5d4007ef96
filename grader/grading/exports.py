"""Writes out what the record holds: every decision with its state, and every submission as it came."""

from collections import Counter
from contextlib import closing
from enum import Enum
from pathlib import Path, PurePosixPath

from grader.assignment.load import Assignment
from grader.core.output import as_csv, escape_formula, file_stem, write_file
from grader.grading.cases import Case, SentFile
from grader.grading.hand.effects import effect_of
from grader.grading.hand.gathering import Gathering
from grader.grading.hand.history import in_words
from grader.grading.hand.outdated import if_outdated
from grader.grading.importing import from_record
from grader.grading.marked_class import MarkedClass
from grader.grading.marking import mark_files, marks_from
from grader.grading.workers import Workers, cores
from grader.record.decisions import AnyDecision, ClassMark, InForce, Mark, Mend, Override, of_kind
from grader.record.people import PersonId
from grader.record.record import Record
from grader.record.rows import as_json

_DECISION_COLUMNS = ["action", "marker", "made", "kind", "subject", "part", "decision", "state"]
_DECISION_COLUMNS += ["undone_by", "undone", "content"]
_SUBMISSION_COLUMNS = ["student", "name", "saved_as", "variant", "source", "handed_in", "kept", "problem"]


class State(Enum):
    IN_FORCE = "in force"
    # A mark that stands higher in the order of precedence decides the points.
    OUTRANKED = "outranked"
    # What it judged has changed.
    OUTDATED = "outdated"
    REPLACED = "replaced"
    UNDONE = "undone"


def decisions_csv(assignment: Assignment, record: Record) -> str:
    history, students = record.history(), record.students()
    marked = _latest_submissions(assignment, record, {decision.person for decision in history})
    gathering = Gathering(marked, InForce(history))
    cases = {marked.people[case.student]: case for case in marked.cases}
    rows = [_DECISION_COLUMNS]
    for each in history:
        state = _state(each, cases.get(each.person) if each.person else None, gathering)
        subject = students[each.person] if each.person else "*" if isinstance(each.content, Override) else each.name
        cells = [str(each.action.id), each.action.made.marker, each.action.made.time, each.content.kind, subject]
        cells += [each.part, in_words(each, gathering.rubrics), state.value]
        cells += [each.undone.marker, each.undone.time] if each.undone else ["", ""]
        rows.append([escape_formula(cell) for cell in (*cells, as_json(each.content))])
    return as_csv(rows, for_excel=True)


def _latest_submissions(assignment: Assignment, record: Record, people: set[PersonId | None]) -> MarkedClass:
    """These people's work, marked from the record alone."""
    latest = {each.person: each for each in record.submissions() if each.person and each.person in people}
    cases = [
        Case(str(person), files=list(map(SentFile.in_the_record, each.files)), variant=each.variant)
        for person, each in latest.items()
    ]
    jobs = ((case, (from_record(record, case.kept_files), case.variant)) for case in cases)
    with closing(Workers(assignment, cores())) as workers:
        marks = {
            case.student: marks_from(outcome, assignment, case.variant)
            for case, outcome in workers.run(mark_files, jobs, len(cases))
        }
    return MarkedClass(assignment, "", cases, {str(person): person for person in latest}, marks)


def _state(decision: AnyDecision, case: Case | None, gathering: Gathering) -> State:
    if decision.undone:
        return State.UNDONE
    if gathering.decisions.id_of(decision.subject) != decision.id:
        return State.REPLACED
    if not isinstance(decision.content, Mark | Override | ClassMark | Mend):
        return State.IN_FORCE
    if not _holds(decision, case, gathering):
        return State.OUTDATED
    rows = of_kind(Override, [*gathering.decisions.about(decision.person), *gathering.decisions.about(None)])
    deciding = [
        row
        for row in rows
        if row.part == decision.part and row.content.points is not None and _holds(row, case, gathering)
    ]
    gives_points = (
        not isinstance(decision.content, Mend)
        and effect_of(decision.content, gathering.rubrics[decision.part]).affects_points
    )
    return State.OUTRANKED if gives_points and deciding and deciding[0].id != decision.id else State.IN_FORCE


def _holds(decision: AnyDecision, case: Case | None, gathering: Gathering) -> bool:
    marked = gathering.marked
    if decision.part not in marked.assignment.points:
        return False
    if decision.person is None:
        return not if_outdated(decision, marked.bases.of_part(decision.part))
    # Until a record from format 1 has been graded again, it has no submissions to compare with.
    return case is None or not if_outdated(decision, gathering.present(decision, case, decision.part))


def write_submissions(record: Record, folder: Path) -> int:
    """Each goes into STUDENT/NUMBER/, the oldest first, and submissions.csv lists them. Returns how many there are."""
    students, numbers, rows = record.students(), Counter[str](), [_SUBMISSION_COLUMNS]
    for submission in record.submissions():
        student = students[submission.person] if submission.person else ""
        own = file_stem(student or "(nobody)")
        numbers[own] += 1
        if numbers[own] == 1:
            # Students' files may have any name, so no rule in the course's .gitignore could cover them.
            write_file(folder / own / ".gitignore", "*\n")
        for place, file in enumerate(from_record(record, submission.files, with_pages=True), 1):
            name = PurePosixPath(file.name)
            saved_as = f"{own}/{numbers[own]}/{place}-{file_stem(name.stem)}.{file_stem(name.suffix[1:] or 'txt')}"
            if not file.problem:
                write_file(folder / saved_as, file.data)
            cells = [student, file.name, "" if file.problem else saved_as, submission.variant, submission.source]
            rows.append(
                [escape_formula(cell) for cell in (*cells, submission.handed_in, submission.kept, file.problem)]
            )
    write_file(folder / "submissions.csv", as_csv(rows, for_excel=True))
    return numbers.total()
