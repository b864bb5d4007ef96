"""A class with the machine's marks, and what a person who opened each answer would be looking at."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.assignment.load import Assignment
from grader.grading.cases import Case, SentFile
from grader.grading.hand.bases import Bases
from grader.grading.hand.rubric import Rubric
from grader.grading.marking import Marks
from grader.paper.sorting import Sorting
from grader.record.basis import Basis
from grader.record.people import PersonId


@dataclass(frozen=True)
class MarkedClass:
    assignment: Assignment
    system: str
    cases: list[Case]
    # These two are by student.
    people: dict[str, PersonId]
    marks: dict[str, Marks]
    set_aside: list[SentFile] = field(default_factory=list)
    # Ids that an overrides file may name although nobody is marked under them.
    idle_ids: Sequence[str] = ()
    # For the instructor, about the class as a whole.
    remarks: list[str] = field(default_factory=list)
    # None unless there are stacks from a scanner.
    paper: Sorting | None = None

    @cached_property
    def bases(self) -> Bases:
        return Bases(self.assignment)

    @cached_property
    def case_of(self) -> dict[str, Case]:
        return {case.student: case for case in self.cases}

    def present(self, case: Case, part: str, rubric: Rubric | None = None) -> Basis:
        """How one answer stands now."""
        digests = [file.digest for file in case.files]
        return self.bases.of_answer(part, self.marks[case.student], digests, case.variant, rubric or {})
