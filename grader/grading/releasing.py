"""Works out what releasing an assignment's marks would tell each student, and who would have to wait."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum

from grader.core.digests import digest
from grader.grading.cases import Case
from grader.grading.deadlines import Phase, Window
from grader.grading.decided_class import DecidedClass
from grader.grading.feedback_files import FeedbackJob
from grader.record.people import PersonId
from grader.record.releases import Release, Summary
from grader.record.rows import as_json


class Wait(Enum):
    """Why a student gets nothing from this release."""

    FOR_A_PERSON = "for a person"
    FOR_A_DRAFT = "for a draft"
    FOR_AN_EXTENSION = "for an extension"


@dataclass(frozen=True)
class Change:
    case: Case
    release: Release
    # As JSON.
    feedback: str
    earlier: Summary | None


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    # For those who handed in nothing. They are released only if the instructor asks.
    zeros: list[Change] = field(default_factory=list)
    waiting: dict[Wait, list[Case]] = field(default_factory=dict)
    unchanged: int = 0

    @property
    def id(self) -> str:
        """Stands for all that would be released, so that nobody releases marks that they were not shown."""
        return digest([[each.release for each in own] for own in (self.changes, self.zeros)])


def plan_release(
    decided: DecidedClass,
    released: Mapping[PersonId, Release],
    windows: Mapping[PersonId, Window],
    with_drafts: Collection[PersonId],
) -> Plan:
    """`windows` are those of the students with an extension. `with_drafts` have one that nobody has decided about."""
    plan, edition = Plan(), decided.marked.assignment.fingerprint()
    for case in decided.marked.cases:
        person, result = decided.marked.people[case.student], decided.results[case.student]
        window = windows.get(person)
        if result.awaits_review:
            wait = Wait.FOR_A_PERSON
        elif window and window.phase() is Phase.OPEN and person not in released:
            wait = Wait.FOR_AN_EXTENSION
        elif result.status == "missing" and person in with_drafts:
            wait = Wait.FOR_A_DRAFT
        else:
            change = _change(decided, case, edition, released.get(person))
            if change.release.summary == change.earlier:
                plan.unchanged += 1
            else:
                (plan.zeros if result.status == "missing" and not change.earlier else plan.changes).append(change)
            continue
        plan.waiting.setdefault(wait, []).append(case)
    return plan


def _change(decided: DecidedClass, case: Case, edition: str, earlier: Release | None) -> Change:
    result = decided.results[case.student]
    # Files that crashed the marking would crash the feedback.
    files = () if decided.marked.marks[case.student].has_failed else case.kept_files
    hand = decided.hands[case.student]
    feedback = as_json(FeedbackJob(result, files, dict(hand.mends), "", tuple(hand.pins)))
    titles = (finding.mistake.title for part in result.parts for finding in part.findings)
    summary = Summary(
        result.points,
        result.max_points,
        {part.id: part.points for part in result.parts},
        case.timing.submitted.isoformat() if case.files and case.timing.submitted else "",
        tuple(dict.fromkeys(filter(None, titles))),
        digest(feedback.encode(), edition),
    )
    return Change(
        case, Release(decided.marked.people[case.student], summary), feedback, earlier.summary if earlier else None
    )
