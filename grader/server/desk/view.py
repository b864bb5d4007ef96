"""The class as it stood at one moment. A request keeps one view throughout, so it never sees half of a change."""

from collections.abc import Hashable

from grader.assignment.load import Problem
from grader.core.digests import digest
from grader.core.text import wording_of
from grader.documents.renderer import Renderer
from grader.grading.cases import Case
from grader.grading.decided_class import DecidedClass
from grader.grading.results import PartResult
from grader.questions.base import AnyQuestion
from grader.record.basis import Basis
from grader.record.people import PersonId

_TOKEN_LENGTH = 12
# By part and answer: the students who gave it.
_Groups = dict[tuple[str, Hashable], list[Case]]


class View:
    def __init__(self, decided: DecidedClass, renderer: Renderer, earlier: "View | None" = None) -> None:
        self.decided, self.renderer = decided, renderer
        self.marked, self.assignment = decided.marked, decided.marked.assignment
        self.decisions, self.rubrics = decided.gathering.decisions, decided.gathering.rubrics
        # Pages name a student by a token, so that an address gives no name away.
        self.tokens = {case.student: digest(case.student)[:_TOKEN_LENGTH] for case in self.marked.cases}
        self.cases = {self.tokens[case.student]: case for case in self.marked.cases}
        self.token_of = {person: self.tokens[student] for student, person in self.marked.people.items()}
        in_order = [self.cases[token] for token in sorted(self.cases)]
        # Only new work or a mend changes them, and in a large class they take most of the time.
        is_same = earlier and earlier.marked is self.marked and _mends(earlier.decided) == _mends(decided)
        self._groups: _Groups = earlier._groups if earlier and is_same else self._identical_answers(in_order)
        # By part: the students whose answer awaits review, in an order that says nothing of who they are.
        self.waiting: dict[str, list[Case]] = {part: [] for part in self.assignment.points}
        for case in in_order:
            for part in decided.results[case.student].parts:
                if part.awaits_review:
                    self.waiting[part.id].append(case)

    def _identical_answers(self, cases: list[Case]) -> _Groups:
        groups: _Groups = {}
        for case in cases:
            for part in self.assignment.points:
                groups.setdefault((part, self.group_of(case, part)), []).append(case)
        return groups

    def person(self, case: Case) -> PersonId:
        return self.marked.people[case.student]

    def present(self, case: Case, part: str) -> Basis:
        return self.marked.present(case, part, self.rubrics[part])

    def shown_id(self, case: Case | None, part: str) -> str:
        """Stands for what a page showed, so that a decision is refused if the answer or the question has changed."""
        answer = self.marked.present(case, part).answer if case else ""
        return digest(answer, self.marked.bases.question_id(part))

    def part_of(self, case: Case, part: str) -> PartResult:
        return next(each for each in self.decided.results[case.student].parts if each.id == part)

    def machine_mark(self, case: Case, part: str) -> PartResult:
        """With any mend, but without anyone's points."""
        marks = self.decided.mended.get(case.student) or self.marked.marks[case.student]
        return next(each for each in marks.result.parts if each.id == part)

    def question(self, case: Case, part: str) -> tuple[Problem, AnyQuestion]:
        return self.assignment.sheet(case.variant).find(part)

    def group_of(self, case: Case, part: str) -> Hashable:
        """Equal for a group's members, and for answers that the machine left to a person and that read the same."""
        marks = self.marked.marks[case.student]
        machine = next(each for each in marks.result.parts if each.id == part)
        is_alone = marks.has_unread_files or part in self.decided.hands[case.student].mends
        if is_alone or not machine.answer or machine.answer_is_cut:
            return _work_of(case)
        return (case.variant if self.marked.bases.varies(part) else "", wording_of(machine.answer))

    def identical(self, case: Case, part: str) -> list[Case]:
        """The others with the same answer."""
        return [other for other in self._groups[part, self.group_of(case, part)] if other is not case]

    def sharers(self, case: Case) -> list[Case]:
        """The student, and any others who are marked on the same files."""
        return [other for other in self.marked.cases if _work_of(other) == _work_of(case)]


def _work_of(case: Case) -> Hashable:
    return (case.variant, *(file.upload for file in case.files)) if case.files else case.student


def _mends(decided: DecidedClass) -> dict[str, set[str]]:
    """By student: the parts that were mended."""
    return {student: set(decided.hands[student].mends) for student in decided.mended}
