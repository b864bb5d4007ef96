"""Marks a class from the record alone, as the course server does. It marks only what is new."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from grader.assignment.load import Assignment
from grader.core.digests import digest
from grader.core.text import listed
from grader.grading.cache import program_digest
from grader.grading.cases import Case, SentFile
from grader.grading.downloaded import add_downloaded_work
from grader.grading.hand.owners import with_owners
from grader.grading.hand_ins import Cases, add_case, add_hand_ins
from grader.grading.importing import from_record
from grader.grading.marked_class import MarkedClass
from grader.grading.marking import Marks, mark_files, mark_submission, marks_from
from grader.grading.scripts import add_scripts
from grader.grading.workers import Progress, Workers
from grader.record.database import RecordUnavailable
from grader.record.decisions import InForce
from grader.record.members import Members
from grader.record.people import PersonId
from grader.record.record import Record
from grader.record.rows import as_json, from_json

# Jobs sent to a worker at a time, and marks kept in the record at a time.
_CHUNK = 8
_KEPT_TOGETHER = 100


@dataclass(frozen=True)
class _Cached:
    # Stands for all that the marks depend on.
    key: str
    marks: Marks


def mark_served_class(
    assignment: Assignment,
    record: Record,
    workers: Workers[Assignment],
    earlier: MarkedClass | None,
    progress: Progress,
) -> MarkedClass:
    """`earlier` is of the same assignment."""
    decisions = record.in_force()
    cases, set_aside = _gather(assignment, record, decisions)
    sorting = add_scripts(cases, assignment, record, decisions)
    marks = _unchanged_marks(assignment, cases, earlier)
    waiting = {person: case for person, case in cases.items() if case.student not in marks}
    marks |= _new_marks(assignment, record, workers, waiting, progress)
    names = listed(file.upload.name for file in set_aside)
    return MarkedClass(
        assignment,
        "",
        sorted(cases.values(), key=lambda case: case.student),
        {case.student: person for person, case in cases.items()},
        marks,
        set_aside,
        [student for person, student in record.students().items() if person not in cases],
        [f"Set aside at the desk, and not marked: {names}."] if set_aside else [],
        sorting,
    )


def _gather(assignment: Assignment, record: Record, decisions: InForce) -> tuple[Cases, list[SentFile]]:
    """Every student of the course, and anyone else who has work in it."""
    cases: Cases = {}
    taken: set[str] = set()
    set_aside: list[SentFile] = []
    for member in Members(record.database).students():
        if member.is_active:
            case = add_case(cases, taken, member.person, member.student, member.name)
            case.variant = member.student if assignment.varies else ""
    downloaded = record.downloaded.get()
    names = record.names() if downloaded else {}
    for person, text in downloaded.items():
        case = cases.get(person) or add_case(cases, taken, person, *names[person])
        add_downloaded_work(case, text)
        case.files, others = with_owners(case.files, decisions, None)
        set_aside += others
    return cases, set_aside + add_hand_ins(cases, assignment, record, decisions)


def _unchanged_marks(assignment: Assignment, cases: Cases, earlier: MarkedClass | None) -> dict[str, Marks]:
    """With those of the students who have no files, which need no worker."""
    marks = {}
    for case in cases.values():
        then = earlier.case_of.get(case.student) if earlier else None
        if earlier and then and (then.files, then.variant) == (case.files, case.variant):
            marks[case.student] = earlier.marks[case.student]
        elif not case.files:
            marks[case.student] = mark_submission(assignment, [], case.variant)
    return marks


def _new_marks(
    assignment: Assignment,
    record: Record,
    workers: Workers[Assignment],
    cases: Mapping[PersonId, Case],
    progress: Progress,
) -> dict[str, Marks]:
    """The record keeps them, for other processes and for the next start."""
    sources = digest(program_digest(), assignment.fingerprint())
    keys = {person: digest(sources, case.kept_files, case.variant) for person, case in cases.items()}
    marks = {}
    for person, text in record.machine_marks.get(cases).items():
        # Another release may have written it.
        with suppress(ValueError):
            if (cached := from_json(_Cached, text)).key == keys.get(person):
                marks[cases[person].student] = cached.marks
    waiting = [person for person, case in cases.items() if case.student not in marks]
    jobs = ((each, (from_record(record, cases[each].kept_files), cases[each].variant)) for each in waiting)
    unkept: dict[PersonId, str] = {}
    outcomes = progress(workers.run(mark_files, jobs, len(waiting), _CHUNK), "Marking", len(waiting))
    for done, (person, outcome) in enumerate(outcomes, 1):
        case = cases[person]
        marks[case.student] = marks_from(outcome, assignment, case.variant)
        if marks[case.student].is_final:
            unkept[person] = as_json(_Cached(keys[person], marks[case.student]))
        if done % _KEPT_TOGETHER == 0 or done == len(waiting):
            with suppress(RecordUnavailable):
                record.machine_marks.put(unkept)
            unkept = {}
    return marks
