"""Keeps hand marks with the paper that they judged, however its pages came to change hands."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from grader.grading.hand.strays import says_something
from grader.grading.marked_class import MarkedClass
from grader.record.basis import Basis
from grader.record.decisions import AnyDecision, InForce, Mark, Mend, Pin, of_kind
from grader.record.people import PersonId
from grader.record.record import Record
from grader.record.submissions import digest_of_files

# Whose each answer on paper now is, by its part and its id. That id stands for its pages.
_Owners = Mapping[tuple[str, str | None], PersonId]


def follow_scripts(marked: MarkedClass, record: Record) -> None:
    history = record.history() if marked.paper and not record.is_a_copy else []
    if not history:
        return
    scripts = {marked.people[case.student]: case.script for case in marked.cases if case.script}
    owners = _owners(marked)
    pages = {page.key: person for person, script in scripts.items() for page in script.pages}
    without_work = {marked.people[case.student] for case in marked.cases if not case.files}
    without_work -= {each.person for each in record.submissions() if not each.is_on_paper}
    in_force = InForce(history)
    moves = [*_left_behind(in_force, owners, without_work), *_pins(in_force, pages)]
    moves += _brought_along(history, InForce([*history, *moves]), owners)
    # Where one subject has two, the later stands. So a swap clears nothing that it also brings.
    if latest := {each.subject: each for each in moves}:
        record.decide_singly(latest.values())


def _owners(marked: MarkedClass) -> _Owners:
    """An id that could be two students' is left out, as it is wherever the pages are missing."""
    holders: dict[tuple[str, str | None], list[PersonId]] = {}
    for case in marked.cases:
        for part in case.script.parts if case.script else ():
            if part.id in marked.assignment.points and not part.lacks_a_page:
                answer = (part.id, marked.present(case, part.id).answer)
                holders.setdefault(answer, []).append(marked.people[case.student])
    return {answer: people[0] for answer, people in holders.items() if len(people) == 1}


def has_left_with_its_pages(decision: AnyDecision) -> bool:
    """A marker who clears a mark has looked at an answer. This rests on none."""
    return isinstance(decision.content, Mark | Mend) and decision.content.is_empty and decision.basis == Basis()


def _left_behind(in_force: InForce, owners: _Owners, without_work: Collection[PersonId]) -> Iterator[AnyDecision]:
    """Takes away what was decided about pages that are no longer the student's."""
    for decision in filter(says_something, in_force.latest.values()):
        is_anothers = owners.get((decision.part, decision.basis.answer), decision.person) != decision.person
        # A mark for someone who never had any work stays.
        is_gone = decision.person in without_work and decision.basis.files not in (None, digest_of_files(()))
        if is_anothers or is_gone:
            nothing = Mend((), "") if isinstance(decision.content, Mend) else Mark()
            yield replace(decision, content=nothing, basis=Basis())


def _brought_along(history: Sequence[AnyDecision], in_force: InForce, owners: _Owners) -> Iterator[AnyDecision]:
    """The last word on each answer, if it was said under another student's id or has been taken away since."""
    last: dict[tuple[str, str, str | None], AnyDecision] = {}
    for decision in (each for each in history if isinstance(each.content, Mark | Mend)):
        owner = owners.get((decision.part, decision.basis.answer))
        # An undo under the present owner is the last word too.
        if owner and (decision.person == owner or not decision.undone):
            last[decision.content.kind, decision.part, decision.basis.answer] = decision
    for decision in (each for each in last.values() if not each.undone):
        brought = replace(decision, person=owners[decision.part, decision.basis.answer])
        if brought.person != decision.person or has_left_with_its_pages(in_force.latest[decision.subject]):
            yield brought


def _pins(in_force: InForce, pages: Mapping[str, PersonId]) -> Iterator[AnyDecision]:
    for pin in of_kind(Pin, in_force.latest.values()):
        if pin.content.comment and (owner := pages.get(pin.content.page, pin.person)) != pin.person:
            yield replace(pin, content=replace(pin.content, comment=""))
            yield replace(pin, person=owner)
