"""One student's result, which feeds every output."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from grader.core.numbers import json_number
from grader.marking.findings import FOR_A_PERSON, Finding

LONGEST_ID = 200
LONGEST_FILE_NAME = 300
# The code of the finding for an answer that took too much time or memory to mark.
PAST_THE_CAP = "past_the_cap"

PartStatus = Literal["correct", "partial", "wrong", "missing", "unreadable", "needs_review"]
Status = Literal["graded", "needs_review", "unreadable", "missing"]


@dataclass(frozen=True)
class RubricLine:
    """An item of a part's rubric, as one student's feedback lists it."""

    id: str
    # None where a direct mark stands in place of the items' points.
    points: Fraction | None
    comment: str
    given: bool


@dataclass(frozen=True)
class PartResult:
    id: str
    status: PartStatus
    points: Fraction
    max_points: Fraction
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    missed: list[int] = field(default_factory=list)
    # The answer as text, where a person has to read it.
    answer: str = ""
    answer_is_cut: bool = False
    # A person's comment. It is not None once a person has set the points.
    override: str | None = None
    # For feedback, the same in two pieces: the rubric, and what the marker added.
    rubric: list[RubricLine] = field(default_factory=list)
    own_words: str = ""
    # The mark that the override stands in place of.
    machine: "PartResult | None" = None
    # While the part awaits review: the mark for what could be read. It is for the instructor, and counts for nothing.
    provisional: "PartResult | None" = None
    # Of the answer's cells. Empty if there is no answer that could be read.
    answer_digest: str = ""
    # A marker typed the answer in, as from a scan.
    is_typed_in: bool = False
    # For the instructor: the hand mark that no longer fits this answer.
    earlier_decision: str = ""

    @property
    def awaits_review(self) -> bool:
        return self.status in ("unreadable", "needs_review")

    @property
    def is_past_the_cap(self) -> bool:
        return any(finding.code == PAST_THE_CAP for finding in self.findings[:1])

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "id": self.id,
            "status": self.status,
            "points": json_number(self.points),
            "max_points": json_number(self.max_points),
            "findings": [finding.as_json() for finding in self.findings],
        }
        if self.notes:
            data["notes"] = list(self.notes)
        if self.override is not None:
            data["comment"] = self.override
        if self.earlier_decision:
            data["earlier_decision"] = self.earlier_decision
        if self.machine:
            data |= {
                "overridden": True,
                "machine_status": self.machine.status,
                "machine_points": json_number(self.machine.points),
            }
        if self.provisional:
            data["provisional_points"] = json_number(self.provisional.points)
            data["provisional_findings"] = [finding.as_json() for finding in self.provisional.findings]
        return data


@dataclass(frozen=True)
class Result:
    student: str
    parts: list[PartResult]
    # What the files amounted to, before any review.
    received: Literal["answers", "unreadable", "nothing"] = "answers"
    name: str = ""
    files: list[str] = field(default_factory=list)
    variant: str = ""
    # What a person must look at, beyond any one part.
    concerns: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The concerns that are for the instructor's eyes only.
    private: list[str] = field(default_factory=list)
    # The concerns that are settled once a person has marked every part.
    about_unread_files: list[str] = field(default_factory=list)
    # Those of them that only ask for marking by hand. Once that is done, they are not worth a note.
    requests: list[str] = field(default_factory=list)
    late: bool = False
    late_penalty: Fraction = Fraction(0)

    @property
    def has_no_marks(self) -> bool:
        return self.received == "nothing" and not any(part.machine or part.earlier_decision for part in self.parts)

    @property
    def status(self) -> Status:
        # With a concern, their work may yet turn up among the scans.
        if self.has_no_marks and not self.concerns:
            return "missing"
        awaiting = [part for part in self.parts if part.awaits_review]
        if self.received == "unreadable" and len(awaiting) == len(self.parts):
            return "unreadable"
        return "needs_review" if awaiting or self.concerns else "graded"

    @property
    def awaits_review(self) -> bool:
        return self.status in ("needs_review", "unreadable")

    @property
    def waits_only_for_prose(self) -> bool:
        """The routine wait, as against something that went wrong."""
        findings = [finding.code for part in self.parts if part.awaits_review for finding in part.findings]
        return not self.concerns and set(findings) == {FOR_A_PERSON}

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.parts), -self.late_penalty)

    @property
    def max_points(self) -> Fraction:
        return sum((part.max_points for part in self.parts), Fraction(0))

    def with_concerns(self, *concerns: str) -> "Result":
        return replace(self, concerns=[*self.concerns, *concerns])

    def with_notes(self, *notes: str) -> "Result":
        return replace(self, notes=[*self.notes, *notes])

    @property
    def reason(self) -> str:
        """Why the status is not `graded`."""
        if self.status == "missing":
            return "Nothing was handed in."
        awaiting = [part for part in self.parts if part.awaits_review]
        return " ".join(
            [*self.concerns, *(f"{part.id}: {part.findings[0].what}" for part in awaiting if part.findings)]
        )

    @property
    def problem(self) -> str:
        """The reason, without the routine wait for prose."""
        parts = [part for part in self.parts if [finding.code for finding in part.findings] != [FOR_A_PERSON]]
        return replace(self, parts=parts).reason

    def as_json(self) -> dict[str, Any]:
        optional = {
            "name": self.name,
            "reason": self.reason,
            "files": list(self.files),
            "variant": self.variant,
            "notes": list(self.notes),
            "late": self.late,
            "late_penalty": json_number(self.late_penalty),
        }
        return {
            "student": self.student,
            "status": self.status,
            "points": json_number(self.points),
            "max_points": json_number(self.max_points),
            **{key: value for key, value in optional.items() if value},
            "parts": [part.as_json() for part in self.parts],
        }


def status_for(points: Fraction, max_points: Fraction) -> PartStatus:
    if points == max_points:
        return "correct"
    return "partial" if points else "wrong"
