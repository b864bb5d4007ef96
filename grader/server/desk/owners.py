"""Gives work to another student, and what was decided about it goes with it."""

from dataclasses import replace

from grader.core.errors import GraderError
from grader.core.text import fold, quoted
from grader.record.decisions import Mark, Mend
from grader.record.people import PersonId
from grader.server.desk.desk import Desk
from grader.server.desk.proposals import Proposal
from grader.server.desk.view import View


def student_meant(desk: Desk, view: View, typed: str) -> str:
    """With a roster, an id that is not on it is a slip."""
    known = {fold(each.student): each.student for each in view.marked.cases if each.person or not desk.has_roster}
    if typed and desk.has_roster and fold(typed) not in known:
        raise GraderError(f"Nobody on the roster has the id {quoted(typed)}.")
    return known.get(fold(typed), typed)


def carry_marks(desk: Desk, view: View, source: PersonId, student: str, proposal: Proposal) -> None:
    """What was decided about a file goes with it, unless its new owner has a decision of their own."""
    target = view.marked.people.get(student) or desk.record.people_for([student])[student]
    for decision in view.decisions.about(source):
        moved = replace(decision, person=target)
        if isinstance(decision.content, Mark | Mend) and moved.subject not in view.decisions.latest:
            proposal.add(moved, 0)
