"""Finds the answer that a decision may be meant for, where its own student or part is no longer to be found."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.grading.cases import Case
from grader.grading.marked_class import MarkedClass
from grader.record.basis import Basis, Change
from grader.record.decisions import AnyDecision, ClassMark, InForce, Mark, Mend


@dataclass(frozen=True)
class Stray:
    decision: AnyDecision
    lost: Change


def says_something(decision: AnyDecision) -> bool:
    content = decision.content
    return isinstance(content, Mark | ClassMark | Mend) and not content.is_empty


def find_strays(marked: MarkedClass, decisions: InForce) -> dict[tuple[str, str], list[Stray]]:
    """By student and part. A decision for the whole class stands under the student ""."""
    cases = {marked.people[case.student]: case for case in marked.cases}
    found: dict[tuple[str, str], list[Stray]] = {}
    absent = []
    for decision in filter(says_something, decisions.latest.values()):
        case = cases.get(decision.person) if decision.person else None
        if decision.person and not case:
            absent.append(decision)
        elif decision.part not in marked.assignment.points:
            for part in _renamed_to(decision.basis, marked, case):
                found.setdefault((case.student if case else "", part), []).append(Stray(decision, Change.PART))
    for decision, case in _new_owners(absent, marked):
        found.setdefault((case.student, decision.part), []).append(Stray(decision, Change.PERSON))
    return found


def _renamed_to(then: Basis, marked: MarkedClass, case: Case | None) -> list[str]:
    """The parts that are new since. Of several, those that have the same question or answer, if any has."""
    new = [part for part in marked.assignment.points if part not in (then.parts or ())]
    present = {part: marked.present(case, part) if case else marked.bases.of_part(part) for part in new}
    same_question = [part for part in new if present[part].question == then.question]
    same_answer = [part for part in new if then.answer and present[part].answer == then.answer]
    # A record from format 1 does not say which parts there were. But no file has an answer under a part's new id.
    return same_question or same_answer or (new if then.parts else [part for part in new if _is_unused(part, marked)])


def _is_unused(part: str, marked: MarkedClass) -> bool:
    read = (marks.result.parts for marks in marked.marks.values() if not marks.has_unread_files)
    return all(each.status == "missing" for parts in read for each in parts if each.id == part)


def _new_owners(absent: list[AnyDecision], marked: MarkedClass) -> Iterable[tuple[AnyDecision, Case]]:
    """The very same files under another id, as after a file was renamed."""
    holders: dict[str | None, list[Case]] = {}
    for case in marked.cases if absent else ():
        if case.files:
            holders.setdefault(case.files_digest, []).append(case)
    for decision in absent:
        if decision.part in marked.assignment.points:
            yield from ((decision, case) for case in holders.get(decision.basis.files, ()))
