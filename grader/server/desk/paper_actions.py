"""What a marker can decide about scanned paper: whose it is, whether a box is ticked, and a comment on a page."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from grader.core.errors import GraderError
from grader.paper.sorting import Bundle, Page, Sorting, Why
from grader.record.decisions import Decision, Pin, Placement, StaleView, Tick
from grader.server.desk.desk import Desk
from grader.server.desk.owners import student_meant
from grader.server.desk.proposals import Proposal, Sent, answer_named, part_named
from grader.server.desk.view import View

_GONE = "These pages are no longer among the scans."
# What an extra page is for, by the words that the page sends.
_EXTRAS = {"any part": "", "rough work": None}


def _sorting(view: View) -> Sorting:
    if view.marked.paper is None:
        raise StaleView(_GONE)
    return view.marked.paper


def place(desk: Desk, view: View, sent: Sent) -> Proposal:
    """Gives a page or a copy to a student. Without one, it is set aside, as a whole stack can be."""
    sorting, student = _sorting(view), student_meant(desk, view, sent.owner)
    stacks = {stack.digest: stack for stack in sorting.stacks}
    if bundle := sorting.bundles.get(sent.name):
        # Only the pages that were shown are set aside, since the copy may be scanned again.
        return _match(view, bundle, student, sent.seen) if student else _for_each_page(view, bundle.pages, Proposal())
    if page := sorting.pages.get(sent.name):
        content = _placement(view, page, student, sent) if student else Placement(page.label)
    elif sent.name in stacks and not student:
        content = Placement(stacks[sent.name].name)
    else:
        raise StaleView(_GONE)
    return Proposal.of(Decision(content, name=sent.name), sent.seen)


def _match(view: View, bundle: Bundle, student: str, seen: int) -> Proposal:
    proposal = Proposal.of(Decision(Placement(bundle.label, student), name=bundle.key), seen)
    sorting, source = _sorting(view), bundle.student
    if source in ("", student):
        return proposal
    # The last owner's other pages may have been placed by their own id, or only because they lay with this copy.
    placed = [page for page in sorting.piles[source].every_page if page.key in sorting.placements]
    return _for_each_page(view, placed, proposal, is_withdrawn=True)


def _for_each_page(view: View, pages: Iterable[Page], proposal: Proposal, *, is_withdrawn: bool = False) -> Proposal:
    """Sets them aside, unless `is_withdrawn`."""
    for page in pages:
        decision = Decision(Placement(page.label, is_withdrawn=is_withdrawn), name=page.key)
        proposal.add(decision, view.decisions.id_of(decision.subject))
    return proposal


def _placement(view: View, page: Page, student: str, sent: Sent) -> Placement:
    if not page.picture:
        raise GraderError("This page cannot be drawn, so nobody could mark it. Scan it again, and set this one aside.")
    placement = Placement(page.label, student, turns=sent.turns)
    if sent.page in _EXTRAS:
        return replace(placement, part=_EXTRAS[sent.page])
    if sent.page.startswith("part "):
        return replace(placement, part=part_named(view, sent.page.removeprefix("part ")))
    if sent.page not in map(str, range(1, _sorting(view).printed.most_pages + 1)):
        raise GraderError("Choose which page it is.")
    return replace(placement, page=int(sent.page))


def choose(desk: Desk, view: View, sent: Sent) -> Proposal:
    """Keeps one scan of a repeated page, and sets the others aside."""
    sorting = _sorting(view)
    chosen = next((each for each in sorting.loose if each.page.key == sent.name and each.why is Why.REPEATED), None)
    if chosen is None:
        raise StaleView("This page is no longer repeated.")
    scans = next(pages for pages in sorting.piles[chosen.student].pages.values() if chosen.page in pages)
    return _for_each_page(view, [page for page in scans if page != chosen.page], Proposal())


def set_all_aside(desk: Desk, view: View, sent: Sent) -> Proposal:
    """For the pages without codes that were shown, such as backs with only specks on them."""
    without_codes = {each.page.key: each.page for each in _sorting(view).loose if each.why is Why.NO_CODE}
    keys = dict.fromkeys(sent.name.split())
    if not keys or not without_codes.keys() >= set(keys):
        raise StaleView("Some of these pages have been placed since you opened them.")
    return _for_each_page(view, [without_codes[key] for key in keys], Proposal())


def tick(desk: Desk, view: View, sent: Sent) -> Proposal:
    page = _sorting(view).pages.get(sent.name.rpartition("/")[0])
    box = _sorting(view).boxes_of(page).get(sent.name) if page else None
    if page is None or box is None:
        raise StaleView(_GONE)
    about = f"{page.label}, the box {box.option.label}"
    return Proposal.of(Decision(Tick(about, sent.is_ticked), name=sent.name), sent.seen)


def pin(desk: Desk, view: View, sent: Sent) -> Proposal:
    case = answer_named(view, sent)
    if not (sent.name and case.script and any(page.key == sent.page for page in case.script.pages)):
        raise StaleView("This page is no longer in the student's script.")
    content = Pin(sent.page, round(sent.x, 4), round(sent.y, 4), sent.comment)
    return Proposal.of(Decision(content, person=view.person(case), part=sent.part, name=sent.name), sent.seen)


# These change someone's work, so the class is sorted again: not after each, but when a page is next opened.
SORTING_ACTIONS: dict[str, Callable[[Desk, View, Sent], Proposal]] = {
    "place": place,
    "choose": choose,
    "aside": set_all_aside,
    "tick": tick,
}
