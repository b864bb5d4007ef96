"""Gives work to another student, and what was decided about it goes with it."""

from dataclasses import replace

from grader.core.errors import GraderError
from grader.core.text import fold, quoted
from grader.grading.hand.strays import says_something
from grader.record.decisions import Pin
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
    """Unless the new owner has a decision of their own."""
    target = view.marked.people.get(student) or desk.record.people_for([student])[student]
    for decision in view.decisions.about(source):
        moved = replace(decision, person=target)
        own = view.decisions.latest.get(moved.subject)
        if (says_something(decision) or isinstance(decision.content, Pin)) and not (own and says_something(own)):
            proposal.add(moved, own.id if own else 0)
