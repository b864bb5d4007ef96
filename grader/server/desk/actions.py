"""What a marker can decide. Each action checks what it is sent, and gives the decisions to keep."""

import secrets
from collections.abc import Callable
from fractions import Fraction

from grader.core.errors import GraderError, UnreadableCell
from grader.core.numbers import round_points, show_points
from grader.core.text import quoted
from grader.forms.cells.values import read_number
from grader.grading.hand.mark_tables import read_points
from grader.grading.hand.outdated import basis_for, gives_points, would_be_lost_to_a_comment
from grader.grading.hand.rubric import excluded_by, only_deducts
from grader.record.basis import Basis
from grader.record.decisions import Accept, ClassMark, Decision, ItemEdit, Mark, Mend, Owner, StaleView, Subject
from grader.server.desk.desk import Desk
from grader.server.desk.keeping import keep
from grader.server.desk.mending_actions import mend
from grader.server.desk.owners import carry_marks, student_meant
from grader.server.desk.paper_actions import pin
from grader.server.desk.proposals import Proposal, Sent, answer_named, case_named, part_named
from grader.server.desk.view import View


def _points(view: View, sent: Sent) -> Fraction | None:
    return read_points(sent.points, view.assignment.points[sent.part], True) if sent.points else None


def _signed(view: View, part: str, text: str) -> Fraction:
    number, most = round_points(read_number(text, True)), view.assignment.points[part]
    if abs(number) > most:
        raise UnreadableCell(f"{quoted(text)} is more than the part's {show_points(most)}")
    return number


def _items(view: View, sent: Sent) -> tuple[str, ...]:
    rubric = view.rubrics[sent.part]
    if not rubric.keys() >= set(sent.items):
        raise StaleView("The rubric has changed since you opened this answer.")
    for name in sent.items:
        for other in set(sent.items).intersection(excluded_by(rubric[name], rubric, view.assignment.points[sent.part])):
            both = f"{quoted(rubric[name].comment)} and {quoted(rubric[other].comment)}"
            raise UnreadableCell(f"{both} are different levels. Choose one")
    return tuple(dict.fromkeys(sent.items))


def mark(desk: Desk, view: View, sent: Sent) -> Proposal:
    case = answer_named(view, sent)
    is_unmarked = view.machine_mark(case, sent.part).awaits_review
    if sent.adjust and is_unmarked and not (sent.items or sent.points):
        raise UnreadableCell("there is no mark to adjust yet. Choose a rubric item, or give a mark")
    adjust = _signed(view, sent.part, sent.adjust) if sent.adjust else None
    content = Mark(
        _items(view, sent),
        _points(view, sent),
        adjust,
        sent.comment,
        is_unmarked,
        only_deducts(view.rubrics[sent.part]),
    )
    proposal = Proposal(seen={Subject(Mend.kind, view.person(case), sent.part): sent.also_seen})
    identical = view.identical(case, sent.part)
    for token, seen in ((sent.student, sent.seen), *sent.others.items()):
        other = case_named(view, token)
        if other is not case and other not in identical:
            raise StaleView("The identical answers have changed since you opened this one.")
        waiting = view.decided.hands[other.student].outdated.get(sent.part, ())
        if not gives_points(content) and would_be_lost_to_a_comment(waiting):
            raise UnreadableCell("a comment alone cannot replace the earlier decision. Keep that first, or give a mark")
        proposal.add(
            Decision(content, basis_for(content, view.present(other, sent.part)), view.person(other), sent.part), seen
        )
    return proposal


def accept(desk: Desk, view: View, sent: Sent) -> Proposal:
    case = case_named(view, sent.student)
    if sent.judged != case.files_digest:
        raise StaleView("The student's files have changed since you opened them.")
    basis = Basis(files=case.files_digest, parts=tuple(view.assignment.points))
    return Proposal.of(Decision(Accept(), basis, view.person(case)), sent.seen)


def owner(desk: Desk, view: View, sent: Sent) -> Proposal:
    """Gives a file to a student. Without one, it is set aside."""
    case = case_named(view, sent.student)
    file = next((file for file in case.files if file.upload.name == sent.name), None)
    if file is None or file.is_on_paper or file.digest != sent.judged:
        raise StaleView("This file has changed, or is no longer this student's.")
    if sent.owner and (case.is_hand_in or desk.is_in_a_course):
        raise GraderError("Only a file from a download can be given to someone else, and only with 'grader review'.")
    student = student_meant(desk, view, sent.owner)
    proposal = Proposal.of(Decision(Owner(student), Basis(files=file.digest), name=sent.name), sent.seen)
    if student and len(case.files) == 1:
        carry_marks(desk, view, view.person(case), student, proposal)
    return proposal


def item(desk: Desk, view: View, sent: Sent) -> Proposal:
    part = part_named(view, sent.part)
    if not (sent.points and sent.comment):
        raise GraderError("A rubric item needs points and a comment.")
    content = ItemEdit(_signed(view, part, sent.points), sent.comment)
    basis = basis_for(content, view.marked.bases.of_part(part))
    return Proposal.of(Decision(content, basis, part=part, name=sent.name or secrets.token_hex(4)), sent.seen)


def whole_class(desk: Desk, view: View, sent: Sent) -> Proposal:
    part = part_named(view, sent.part)
    if sent.judged not in ("", view.shown_id(None, part)):
        raise StaleView("The question has changed since you opened this page.")
    content = ClassMark(_points(view, sent), _signed(view, part, sent.adjust) if sent.adjust else None, sent.comment)
    return Proposal.of(Decision(content, view.marked.bases.of_part(part), part=part), sent.seen)


ACTIONS: dict[str, Callable[[Desk, View, Sent], Proposal]] = {
    "mark": mark,
    "mend": mend,
    "keep": keep,
    "accept": accept,
    "owner": owner,
    "item": item,
    "pin": pin,
    "class": whole_class,
}
