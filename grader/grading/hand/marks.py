"""A person's marks, and how they are laid over the machine's. docs/desk.md gives the order of precedence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from grader.core.mistakes import Mistake
from grader.core.numbers import round_points
from grader.grading.results import PartResult, Result, RubricLine, status_for
from grader.marking.findings import WHOLE_PART, Finding
from grader.record.basis import Change
from grader.record.decisions import AnyDecision, Mend, Pin

# The student reads these too, so the details are in `Outdated.differences`.
_WHY_IT_WAITS = {
    Change.PERSON: "These files were marked by hand under another id.",
    Change.PART: "This part was marked by hand under another id.",
    Change.ANSWER: "This answer has changed since it was marked by hand.",
    Change.QUESTION: "The question or its key has changed since it was marked by hand.",
    Change.POINTS: "The part's points have changed since it was marked.",
    Change.RUBRIC: "The rubric has changed since this answer was marked.",
}


@dataclass(frozen=True)
class HandMark:
    """What a decision does to a part's points, and what it says to the student."""

    # None leaves the machine's mark as the start.
    points: Fraction | None = None
    change: Fraction = Fraction(0)
    comment: str = ""
    # It changes the machine's mark, even if by 0.
    is_relative: bool = False
    # The machine had no mark when it was made, so the change is to full marks.
    from_full_marks: bool = False
    from_file: bool = False
    # Empty unless some item is given. The comment then starts with the items', and this is the rest of it.
    rubric: Sequence[RubricLine] = ()
    beside_rubric: str = ""

    @property
    def affects_points(self) -> bool:
        return self.points is not None or self.is_relative


@dataclass(frozen=True)
class Outdated:
    """A decision that no longer holds, and that nobody has settled since."""

    decision: AnyDecision
    changes: tuple[Change, ...]
    # For the instructor: the decision in full, and a sentence for each thing that differs.
    in_words: str
    differences: tuple[str, ...]


@dataclass(frozen=True)
class HandWork:
    """All that people have decided about one student. Each mapping is by part."""

    # Those from files come first, and win.
    marks: Mapping[str, Sequence[HandMark]] = field(default_factory=dict)
    mends: Mapping[str, Mend] = field(default_factory=dict)
    # A decision for the whole class, whose points are the least that anyone gets.
    for_all: Mapping[str, HandMark] = field(default_factory=dict)
    outdated: Mapping[str, Sequence[Outdated]] = field(default_factory=dict)
    accepts_concerns: bool = False
    # Each with its part. They change no mark.
    pins: Sequence[tuple[str, Pin]] = ()

    def __bool__(self) -> bool:
        return bool(self.marks or self.mends or self.for_all or self.outdated or self.accepts_concerns)


def apply_hand_work(result: Result, hand: HandWork) -> Result:
    """`result` has its mends marked already."""
    if not hand:
        return result
    result = replace(result, parts=[_decided(part, hand) for part in result.parts])
    if hand.accepts_concerns:
        return _with_concerns_settled(result, result.concerns)
    if all(part.id in hand.mends or (part.machine and not part.awaits_review) for part in result.parts):
        return _with_concerns_settled(result, result.about_unread_files)
    return result


def _with_concerns_settled(result: Result, settled: Sequence[str]) -> Result:
    worth_a_note = [concern for concern in settled if concern not in result.requests]
    left = [concern for concern in result.concerns if concern not in settled]
    return replace(result, concerns=left, notes=[*result.notes, *worth_a_note])


def _decided(machine: PartResult, hand: HandWork) -> PartResult:
    if outdated := hand.outdated.get(machine.id):
        return _reopened(machine, outdated)
    marks = hand.marks.get(machine.id, ())
    deciding = next((mark for mark in marks if mark.affects_points), None)
    speaking = [mark for mark in marks if mark is deciding or not mark.affects_points]
    mend = hand.mends.get(machine.id)
    part = _marked(machine, deciding, is_mended=bool(mend and mend.rows)) if deciding else machine
    for_all = hand.for_all.get(machine.id)
    if for_all and not (deciding and deciding.from_file):
        part = _raised(part, machine, for_all)
        speaking.append(for_all)
    comment = _joined(mark.comment for mark in speaking)
    if not (comment or part.machine):
        return part
    own_words = _joined(mark.beside_rubric if mark.rubric else mark.comment for mark in speaking)
    return replace(part, override=comment, rubric=list(deciding.rubric if deciding else ()), own_words=own_words)


def _joined(comments: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, comments)))


def _marked(machine: PartResult, mark: HandMark, *, is_mended: bool) -> PartResult:
    if mark.points is not None:
        return _with_points(machine, mark.points + mark.change)
    # Only a mend puts the machine's mark in place of the full marks that the person started from.
    if mark.from_full_marks and (machine.awaits_review or not is_mended):
        return _with_points(machine, machine.max_points + mark.change)
    return machine if machine.awaits_review else _with_points(machine, machine.points + mark.change)


def _reopened(machine: PartResult, outdated: Sequence[Outdated]) -> PartResult:
    change = outdated[0].changes[0]
    reason = Finding(Mistake(change.value), WHOLE_PART, _WHY_IT_WAITS[change])
    return replace(
        machine,
        status="needs_review",
        points=Fraction(0),
        findings=[reason, *(machine.findings if machine.awaits_review else ())],
        provisional=machine.provisional if machine.awaits_review else machine,
        earlier_decision=" ".join(each.in_words for each in outdated),
    )


def _raised(part: PartResult, machine: PartResult, for_all: HandMark) -> PartResult:
    """A part that awaits review might earn more than the class's least, unless that is full marks."""
    least = for_all.points or Fraction(0)
    if part.awaits_review and least < part.max_points:
        return part
    points = max(part.points + for_all.change, least)
    return part if points == part.points and not part.awaits_review else _with_points(machine, points)


def _with_points(machine: PartResult, points: Fraction) -> PartResult:
    points = round_points(min(max(points, Fraction(0)), machine.max_points))
    status = status_for(points, machine.max_points)
    part = replace(machine, status=status, points=points, machine=machine, provisional=None)
    if status == "correct" or machine.awaits_review:
        # The person has settled what the findings raised.
        return replace(part, findings=[], missed=[])
    return part
