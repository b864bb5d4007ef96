"""Where one student stands with one assignment, and what they may do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from functools import cached_property
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

from grader.grading.deadlines import Phase, Window, window_for
from grader.record.allowances import Allowance
from grader.record.conditions import Conditions, conditions_of
from grader.record.drafts import PAGE_FILE
from grader.record.members import Member
from grader.record.releases import Release
from grader.record.submissions import Submission
from grader.server.course.homework import Homework
from grader.server.course.routing import homework_of, member_of


@dataclass(frozen=True)
class Standing:
    """It reads the record as it is asked, so keep it off the event loop."""

    homework: Homework
    member: Member
    # In whole seconds, as a receipt gives it.
    now: datetime
    conditions: Conditions

    @classmethod
    def of_each(cls, homework: Homework, members: Sequence[Member]) -> list["Standing"]:
        now = datetime.now(timezone.utc).replace(microsecond=0)
        conditions = conditions_of(homework.record, [member.person for member in members])
        return [cls(homework, member, now, conditions[member.person]) for member in members]

    @classmethod
    def at_present(cls, homework: Homework, member: Member) -> "Standing":
        return cls.of_each(homework, [member])[0]

    @cached_property
    def window(self) -> Window:
        policy = self.homework.assignment.settings.late
        return window_for(policy, self.conditions.dates, self.member.student, self.conditions.extension)

    @cached_property
    def release(self) -> Release | None:
        return self.homework.record.releases.to(self.member.person) if self.conditions.released else None

    @cached_property
    def phase(self) -> Phase:
        """Feedback may show the answers, so a release closes the assignment, until a later extension."""
        conditions = self.conditions
        is_reopened = conditions.extension and conditions.extension.due and conditions.extended >= conditions.released
        return Phase.CLOSED if conditions.released and not is_reopened else self.window.phase(self.now)

    @cached_property
    def hand_ins(self) -> list[Submission]:
        """Oldest first."""
        return [each for each in self.homework.record.submissions(self.member.person) if each.is_hand_in]

    @property
    def is_only_on_paper(self) -> bool:
        return not self.hand_ins and any(
            each.is_on_paper for each in self.homework.record.submissions(self.member.person)
        )

    @property
    def checks(self) -> Allowance | None:
        most = self.window.dates.most_checks
        return None if most is None else Allowance("checks", most)

    @property
    def checks_left(self) -> int | None:
        return self.homework.record.allowances.left(self.member.person, self.checks) if self.checks else None

    def must_be_open(self) -> None:
        if self.phase is Phase.NOT_OPEN:
            raise HTTPException(404, "This assignment is not open yet.")

    def must_take_work(self) -> None:
        self.must_be_open()
        if self.phase is Phase.CLOSED:
            cause = "Your marks have been released" if self.conditions.released else "The deadline has passed"
            raise HTTPException(423, f"{cause}, so no more work is taken. Your instructor can give you an extension.")

    def receipts(self) -> list[dict[str, Any]]:
        due = self.window.due
        return [
            {
                "number": number,
                "time": each.handed_in,
                "is_late": bool(due and datetime.fromisoformat(each.handed_in) > due),
                "has_page": any(file.name == PAGE_FILE for file in each.files),
                "files": [file.name for file in each.files if file.name != PAGE_FILE],
                "code": each.digest[:12],
            }
            for number, each in enumerate(self.hand_ins, 1)
        ]

    def for_the_page(self) -> dict[str, Any]:
        """templates/editor/types.js describes it."""
        draft, content = self.homework.record.drafts.of(self.member.person) or (None, b"")
        return {
            "phase": self.phase.value,
            "due": self.window.due and self.window.due.isoformat(),
            "is_extended": self.window.is_extended,
            "is_released": bool(self.conditions.released),
            "checks_left": self.checks_left,
            "receipt": next(reversed(self.receipts()), None),
            "draft": {
                "revision": draft.revision if draft else 0,
                "text": content.decode(errors="replace"),
                "saved": draft.saved if draft else "",
                "is_handed_in": bool(draft and self.hand_ins and draft.is_in(self.hand_ins[-1])),
            },
        }


def standing_of(request: Request) -> Standing:
    """Refuses a student who may not see the problems yet."""
    standing = Standing.at_present(homework_of(request), member_of(request))
    standing.must_be_open()
    return standing
