"""Keeps hand marks with the paper that they judged, however its pages came to change hands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.grading.hand.strays import says_something
from grader.grading.marked_class import MarkedClass
from grader.record.basis import Basis
from grader.record.decisions import AnyDecision, InForce, Mark, Mend, Pin, Route, of_kind
from grader.record.people import PersonId
from grader.record.record import Record

# Whose each answer on paper now is, by its part and its id. That id stands for its pages, so no two students share it.
_Owners = Mapping[tuple[str, str | None], PersonId]


def follow_scripts(marked: MarkedClass, record: Record) -> None:
    scripts = [(marked.people[case.student], case, case.script) for case in marked.cases if case.script]
    history = record.history() if scripts and not record.is_a_copy else []
    if not history:
        return
    owners = {
        (part.id, marked.present(case, part.id).answer): person
        for person, case, script in scripts
        for part in script.parts
        if part.id in marked.assignment.points
    }
    pages = {page.key: person for person, _, script in scripts for page in script.pages}
    in_force = InForce(history)
    # Where one subject has two, the later stands. So a swap clears nothing that it also brings.
    moves = [*_left_behind(in_force, owners), *_brought_along(history, owners), *_pins(in_force, pages)]
    latest = {each.subject: each for each in moves}.values()
    for marker in dict.fromkeys(each.action.made.marker for each in latest):
        record.decide(marker, Route.DESK, [each for each in latest if each.action.made.marker == marker])


def _left_behind(in_force: InForce, owners: _Owners) -> Iterator[AnyDecision]:
    """Takes away what was decided about pages that are now someone else's."""
    for decision in filter(says_something, in_force.latest.values()):
        if owners.get((decision.part, decision.basis.answer), decision.person) != decision.person:
            nothing = Mend((), "") if isinstance(decision.content, Mend) else Mark()
            yield replace(decision, content=nothing, basis=Basis())


def _brought_along(history: Sequence[AnyDecision], owners: _Owners) -> Iterator[AnyDecision]:
    """The last word on each answer, if it was said under another student's id."""
    last: dict[tuple[str, str, str | None], AnyDecision] = {}
    for decision in (each for each in history if isinstance(each.content, Mark | Mend)):
        owner = owners.get((decision.part, decision.basis.answer))
        # An undo under the present owner is the last word too.
        if owner and (decision.person == owner or not decision.undone):
            last[decision.content.kind, decision.part, decision.basis.answer] = decision
    for decision in last.values():
        if (owner := owners[decision.part, decision.basis.answer]) != decision.person:
            yield replace(decision, person=owner)


def _pins(in_force: InForce, pages: Mapping[str, PersonId]) -> Iterator[AnyDecision]:
    for pin in of_kind(Pin, in_force.latest.values()):
        if pin.content.comment and (owner := pages.get(pin.content.page, pin.person)) != pin.person:
            yield replace(pin, content=replace(pin.content, comment=""))
            yield replace(pin, person=owner)
