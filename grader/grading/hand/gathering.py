"""Gathers the decisions about one student, and parts those that still hold from those that wait for a person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.grading.cases import Case
from grader.grading.hand.effects import effect_of
from grader.grading.hand.marks import HandMark, HandWork, Outdated
from grader.grading.hand.outdated import if_outdated
from grader.grading.hand.rubric import Rubric, rubrics
from grader.grading.hand.strays import Stray, find_strays
from grader.grading.marked_class import MarkedClass
from grader.record.basis import Basis, is_same_files, is_same_work
from grader.record.decisions import (
    Accept,
    AnyDecision,
    ClassMark,
    Decision,
    InForce,
    Mark,
    Mend,
    Override,
    Pin,
    of_kind,
)

NO_HAND_WORK = HandWork()


@dataclass
class _PartWork:
    marks: list[HandMark] = field(default_factory=list)
    mend: Mend | None = None
    for_all: HandMark | None = None
    outdated: list[Outdated] = field(default_factory=list)


class Gathering:
    def __init__(self, marked: MarkedClass, decisions: InForce) -> None:
        self.marked, self.decisions = marked, decisions
        self.rubrics: Mapping[str, Rubric] = rubrics(marked.assignment, decisions)
        self._strays = find_strays(marked, decisions)
        self._for_everyone = [each for each in decisions.about(None) if each.part or isinstance(each.content, Accept)]

    def present(self, decision: AnyDecision, case: Case, part: str) -> Basis:
        """What this decision's basis is compared with."""
        if decision.person is None:
            return self.marked.bases.of_part(part)
        return self.marked.present(case, part, self.rubrics[part])

    def is_as_in(self, earlier: "Gathering", case: Case) -> bool:
        """Whether the student's hand work must be the same. After one mark, it is for all the rest of the class."""
        if earlier.marked is not self.marked or earlier._strays or self._strays:
            return False
        person = self.marked.people[case.student]
        is_own_same = earlier.decisions.about(person) == self.decisions.about(person)
        return is_own_same and earlier._for_everyone == self._for_everyone

    def hand_work(self, case: Case) -> HandWork:
        own = self.decisions.about(self.marked.people[case.student])
        # A decision for everyone is for those who handed something in.
        every = [*own, *(self._for_everyone if case.files else ())]
        if not (every or self._strays):
            return NO_HAND_WORK
        parts = {
            part: self._part_work(case, part, [each for each in every if each.part == part]) for part in self.rubrics
        }
        return HandWork(
            {part: work.marks for part, work in parts.items() if work.marks},
            {part: work.mend for part, work in parts.items() if work.mend},
            {part: work.for_all for part, work in parts.items() if work.for_all},
            {part: work.outdated for part, work in parts.items() if work.outdated},
            self._accepts_concerns(case, every),
            [(pin.part, pin.content) for pin in of_kind(Pin, own) if pin.content.comment],
        )

    def _part_work(self, case: Case, part: str, decisions: Sequence[AnyDecision]) -> _PartWork:
        work = _PartWork()
        # In the order of precedence, since the student's own decisions come before those for everyone.
        ranked: list[Decision[Override | Mark]] = [*of_kind(Override, decisions), *of_kind(Mark, decisions)]
        own_points: list[Basis] = []
        for decision in (each for each in ranked if not each.content.is_empty):
            if outdated := if_outdated(decision, self.present(decision, case, part)):
                is_outranked = any(mark.affects_points for mark in work.marks)
                work.outdated += [] if is_outranked else [outdated]
            else:
                work.marks.append(effect_of(decision.content, self.rubrics[part]))
                if work.marks[-1].affects_points and decision.person is not None:
                    own_points.append(decision.basis)
        self._add_mend(work, case, part, decisions)
        if own_points:
            # Someone has marked this answer as it stands now, which settles what no longer holds.
            work.outdated = [each for each in work.outdated if _is_later_than_all(each, own_points)]
        elif not any(each.person for each in decisions if isinstance(each.content, Mark | Mend)):
            work.outdated += self._outdated_strays(case, part, self._strays.get((case.student, part), ()))
        if case.files and not any(mark.from_file and mark.affects_points for mark in work.marks):
            self._add_class_mark(work, case, part, decisions)
        return work

    def _add_mend(self, work: _PartWork, case: Case, part: str, decisions: Sequence[AnyDecision]) -> None:
        for mend in (each for each in of_kind(Mend, decisions) if not each.content.is_empty):
            outdated = if_outdated(mend, self.present(mend, case, part))
            if outdated is None:
                work.mend = mend.content
            elif not any(mark.affects_points for mark in work.marks):
                work.outdated.append(outdated)

    def _add_class_mark(self, work: _PartWork, case: Case, part: str, decisions: Sequence[AnyDecision]) -> None:
        decision = next(iter(of_kind(ClassMark, decisions)), None)
        if decision is None:
            work.outdated += self._outdated_strays(case, part, self._strays.get(("", part), ()))
        elif not decision.content.is_empty:
            if outdated := if_outdated(decision, self.present(decision, case, part)):
                work.outdated.append(outdated)
            else:
                work.for_all = effect_of(decision.content, {})

    def _outdated_strays(self, case: Case, part: str, strays: Sequence[Stray]) -> list[Outdated]:
        found = [if_outdated(stray.decision, self.present(stray.decision, case, part), stray.lost) for stray in strays]
        return [outdated for outdated in found if outdated]

    def _accepts_concerns(self, case: Case, decisions: Sequence[AnyDecision]) -> bool:
        files = Basis(files=case.files_digest)
        accepted = [each.basis for each in of_kind(Accept, decisions) if each.content.stands]
        # Once a part is renamed, the answers to it are a new concern, which nobody has looked at.
        if any(is_same_work(then, files) and self.rubrics.keys() >= set(then.parts or ()) for then in accepted):
            return True
        # Whoever overrides every part has seen these very files, and so any concern about them.
        rows = [each for each in of_kind(Override, decisions) if each.person and each.content.points is not None]
        covers_every_part = {each.part for each in rows} >= set(self.rubrics)
        return covers_every_part and any(is_same_files(each.basis, files) for each in rows)


def _is_later_than_all(outdated: Outdated, marks: Sequence[Basis]) -> bool:
    """A mark from format 1 names no question and outlives any change to it. It cannot settle what overruled it."""
    return outdated.decision.basis.question is not None and all(mark.question is None for mark in marks)
