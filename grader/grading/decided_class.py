"""A class's results: the machine's marks, with who each student is, their lateness and what people decided."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from grader.assignment.load import Assignment
from grader.core.text import fold, listed, quoted, shorten
from grader.grading.cases import Case
from grader.grading.hand.gathering import Gathering
from grader.grading.hand.marks import HandWork, apply_hand_work
from grader.grading.hand.strays import says_something
from grader.grading.importing import from_record
from grader.grading.late import judge_lateness, points_off
from grader.grading.marked_class import MarkedClass
from grader.grading.marking import Marks, mark_files, marks_from
from grader.grading.results import LONGEST_FILE_NAME, LONGEST_ID, Result
from grader.grading.workers import Workers
from grader.record.decisions import InForce
from grader.record.record import Record


@dataclass(frozen=True)
class DecidedClass:
    """It never changes, so any number of threads may read it."""

    marked: MarkedClass
    gathering: Gathering
    # The record's version when it was read, and how many decisions it held.
    version: int
    decision_count: int
    # These three are by student. `mended` has the machine's marks again, for those with a mend.
    hands: dict[str, HandWork]
    mended: dict[str, Marks]
    results: dict[str, Result]
    remarks: list[str]


def decide(
    marked: MarkedClass, record: Record, workers: Workers[Assignment], earlier: DecidedClass | None = None
) -> DecidedClass:
    """From `earlier`, it takes the results that no new decision and no new work changes."""
    version, history = record.version(), record.history()
    gathering = Gathering(marked, InForce(history))
    hands = {}
    for case in marked.cases:
        is_known = earlier and gathering.is_as_in(earlier.gathering, case)
        hands[case.student] = earlier.hands[case.student] if earlier and is_known else gathering.hand_work(case)
    mended = _mark_mends(marked, hands, record, workers, earlier)
    results = {}
    for case in marked.cases:
        if earlier and _is_unchanged(earlier, marked, case) and earlier.hands[case.student] == hands[case.student]:
            results[case.student] = earlier.results[case.student]
        else:
            results[case.student] = _result(marked, case, mended.get(case.student), hands[case.student])
    remarks = [*marked.remarks, *_unused_decisions(marked, gathering.decisions, record)]
    return DecidedClass(marked, gathering, version, len(history), hands, mended, results, remarks)


def _is_unchanged(earlier: DecidedClass, marked: MarkedClass, case: Case) -> bool:
    then, student = earlier.marked, case.student
    return then is marked or (then.marks.get(student) is marked.marks[student] and then.case_of[student] == case)


def _mark_mends(
    marked: MarkedClass,
    hands: Mapping[str, HandWork],
    record: Record,
    workers: Workers[Assignment],
    earlier: DecidedClass | None,
) -> dict[str, Marks]:
    mended, waiting = {}, []
    for case in (case for case in marked.cases if hands[case.student].mends):
        mends = hands[case.student].mends
        if earlier and _is_unchanged(earlier, marked, case) and earlier.hands[case.student].mends == mends:
            mended[case.student] = earlier.mended[case.student]
        else:
            waiting.append(case)

    def job(case: Case) -> tuple[Case, tuple[object, ...]]:
        # Files that crashed the marking would crash it again, and hide what was typed in from them.
        files = () if marked.marks[case.student].has_failed else case.kept_files
        return case, (from_record(record, files), case.variant, hands[case.student].mends)

    for case, outcome in workers.run(mark_files, map(job, waiting), len(waiting)):
        mended[case.student] = marks_from(outcome, marked.assignment, case.variant)
    return mended


def _result(marked: MarkedClass, case: Case, mended: Marks | None, hand: HandWork) -> Result:
    marks = marked.marks[case.student]
    result = _for_student(marks, case)
    if mended:
        result = replace(result, parts=mended.result.parts, received="answers")
        result = result.with_concerns(*mended.result.concerns) if mended.has_failed else result
    result, late_share = judge_lateness(result, marked.assignment.settings.late, case.timing)
    result = apply_hand_work(result, hand)
    result = result.with_concerns(case.hold) if case.hold else result
    return replace(result, late_penalty=points_off(result.points, late_share, marked.assignment.settings.round_to))


def _for_student(marks: Marks, case: Case) -> Result:
    is_sender_known = case.is_hand_in or any(file.sender.system for file in case.files)
    doubts = [*(() if is_sender_known else marks.strangers), *dict.fromkeys(case.concerns)]
    if case.is_hand_in and case.variant and fold(marks.stamped_variant) not in ("", fold(case.variant)):
        doubts.append(
            f"The answers are stamped {quoted(marks.stamped_variant)}, and were marked as {quoted(case.variant)}."
        )
    concerns = [*marks.result.concerns, *case.reservations, *doubts]
    return replace(
        marks.result,
        student=case.student,
        name=shorten(case.name, LONGEST_ID),
        files=[shorten(file.upload.name, LONGEST_FILE_NAME) for file in case.files],
        concerns=concerns,
        # Once it is in doubt whose the files are, any concern may name someone else.
        private=concerns if doubts else [],
        notes=[*marks.result.notes, *case.notes],
    )


def _unused_decisions(marked: MarkedClass, decisions: InForce, record: Record) -> Iterator[str]:
    spoken = list(filter(says_something, decisions.latest.values()))
    if absent := {each.person for each in spoken if each.person} - set(marked.people.values()):
        students = record.students()
        names = listed(sorted(students[person] for person in absent))
        yield f"{record.place} also has marks for {names}, who are not in this class."
    if parts := {each.part for each in spoken} - set(marked.assignment.points):
        yield f"{record.place} also has marks for {listed(sorted(parts))}, which the assignment no longer has."
