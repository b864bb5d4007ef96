"""What a desk page sends, and the decisions that an action proposes in return."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from grader.core import limits
from grader.grading.cases import Case
from grader.record.decisions import AnyDecision, StaleView, Subject
from grader.server.desk.view import View

Text = Annotated[str, Field(max_length=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Sent(BaseModel):
    """All that any action may be sent. Students are named by their tokens."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    student: Text = ""
    part: Text = ""
    # A rubric item's id, or a file's name.
    name: Text = ""
    # The id of the decision that the page showed, or 0 for none.
    seen: int = 0
    # Stands for the answer, or the files, that the page showed.
    judged: Text = ""
    # With a mark, the id of the mend that the page showed, and with a mend, of the mark.
    also_seen: int = 0
    # Others with the same answer, each with the id of the decision that the page knew of.
    others: dict[str, int] = {}
    # In keeping an earlier decision: for all the answers that wait for the same reason.
    for_all: bool = False
    items: list[Text] = []
    points: Text = ""
    adjust: Text = ""
    comment: Text = ""
    rows: Annotated[list[dict[str, str]], Field(max_length=limits.ROWS)] = []
    owner: Text = ""
    # For a pin, a page's key. For a scanned page: its number, "part" and a part's id, "any part" or "rough work".
    page: Text = ""
    turns: Annotated[int, Field(ge=0, le=3)] = 0
    is_ticked: bool = False
    x: Share = 0
    y: Share = 0


@dataclass
class Proposal:
    """The record refuses it if any subject's latest decision is not the one in `seen`."""

    decisions: list[AnyDecision] = field(default_factory=list)
    seen: dict[Subject, int] = field(default_factory=dict)

    @classmethod
    def of(cls, decision: AnyDecision, seen: int) -> "Proposal":
        return cls([decision], {decision.subject: seen})

    def add(self, decision: AnyDecision, seen: int) -> None:
        self.decisions.append(decision)
        self.seen[decision.subject] = seen


def case_named(view: View, token: str) -> Case:
    if token not in view.cases:
        raise StaleView("This student is no longer in the class.")
    return view.cases[token]


def part_named(view: View, part: str) -> str:
    if part not in view.assignment.points:
        raise StaleView("This part is no longer in the assignment.")
    return part


def answer_named(view: View, sent: Sent) -> Case:
    """Whose answer the page showed, if it and its question still stand as they did."""
    case = case_named(view, sent.student)
    if sent.judged != view.shown_id(case, part_named(view, sent.part)):
        raise StaleView("The student's answer, or the question, has changed since you opened it.")
    return case
