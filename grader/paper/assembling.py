"""Makes a student's pile of pages into their script: it reads the ticks, and says which parts need a person."""

from collections.abc import Sequence

from grader.core.digests import digest
from grader.core.text import listed
from grader.paper.codes import variant_code
from grader.paper.layout import A4, Option, Point, PrintedPart, Rule
from grader.paper.script import ReadBox, Script, ScriptPage, ScriptPart, Wait
from grader.paper.sorting import Page, Pile, Sorting
from grader.paper.ticks import State, read_boxes
from grader.record.decisions import InForce, Placement, Tick

_Reason = tuple[Wait, str]
# By where each was printed.
_ReadBoxes = dict[tuple[int, Point], ReadBox]


def assemble(pile: Pile, sorting: Sorting, decisions: InForce) -> Script:
    """A repeated page is left out until a person has chosen, since it may be someone else's."""
    single = {number: pages[0] for number, pages in sorted(pile.pages.items()) if len(pages) == 1}
    numbered = [*single.items(), *((0, page) for page in pile.extras)]
    pages = tuple(_script_page(number, page, sorting.placements.get(page.key)) for number, page in numbered)
    if pile.copy is None:
        return Script(A4, pages, ())
    layout, variant = sorting.printed.layouts[pile.copy.layout], variant_code(pile.copy.layout)
    legible = [page for number, page in single.items() if _has_boxes_of(page, variant, number)]
    boxes = _read_boxes(legible, sorting, decisions)
    return Script(layout.size, pages, tuple(_script_part(part, pile, pages, boxes) for part in layout.parts))


def _script_page(number: int, page: Page, placement: Placement | None) -> ScriptPage:
    reading, placement = page.reading, placement or Placement("")
    return ScriptPage(page.key, page.picture, number, reading.corners, reading.turns or placement.turns, placement.part)


def _has_boxes_of(page: Page, variant: str, number: int) -> bool:
    """A person may have put it in the place of another page."""
    code = page.reading.code
    return bool(page.reading.boxes and code and (code.variant, code.page) == (variant, number))


def _read_boxes(pages: Sequence[Page], sorting: Sorting, decisions: InForce) -> _ReadBoxes:
    places = [(page, key, box) for page in pages for key, box in sorting.boxes_of(page).items()]
    states = read_boxes([ink for page in pages for ink in page.reading.boxes])
    boxes = {}
    for (page, key, box), state in zip(places, states, strict=True):
        if decision := decisions.get(Tick, name=key):
            state = State.TICKED if decision.content.is_ticked else State.EMPTY
        boxes[box.page, box.centre] = ReadBox(key, box.option.label, page.key, box.centre, state)
    return boxes


def _script_part(part: PrintedPart, pile: Pile, pages: Sequence[ScriptPage], read: _ReadBoxes) -> ScriptPart:
    extras = [page for page in pages if page.is_extra_for(part.id)]
    seen = digest([page.picture for page in pages if page.number in part.pages or page in extras])
    found = [(box.option, own) for box in part.boxes if (own := read.get((box.page, box.centre)))]
    boxes, ticked = [box for _, box in found], [option for option, box in found if box.state is State.TICKED]
    reason = _trouble_with_pages(part, pile) or _trouble_with_boxes(part, boxes, ticked, has_extras=bool(extras))
    rows = () if reason else (*part.lead, *(option.cells for option in ticked))
    marked = tuple(box for box in boxes if box.state is not State.EMPTY)
    return ScriptPart(part.id, part.shown, part.start, part.end, seen, marked, rows, *(reason or (None, "")))


def _trouble_with_pages(part: PrintedPart, pile: Pile) -> _Reason | None:
    for number in part.pages:
        if number not in pile.pages:
            return Wait.MISSING_PAGE, f"page {number} is not among the scans"
        if len(pile.pages[number]) > 1:
            return Wait.REPEATED_PAGE, f"page {number} is among the scans more than once"
    return None


def _trouble_with_boxes(
    part: PrintedPart, boxes: Sequence[ReadBox], ticked: Sequence[Option], *, has_extras: bool
) -> _Reason | None:
    if part.rule is None:
        return Wait.HANDWRITTEN, "it is written by hand, so a person will mark it"
    if len(boxes) < len(part.boxes):
        return Wait.UNCLEAR_TICKS, "too few of the page's codes can be read to find the boxes"
    if doubtful := [box.label for box in boxes if box.state is State.DOUBTFUL]:
        return Wait.DOUBTFUL_BOX, f"it is not plain whether these are ticked: {listed(doubtful)}"
    if has_extras:
        return Wait.EXTRA_PAGE, "the answer may go on, on an extra page"
    fault = _not_an_answer(part.rule, ticked)
    return (Wait.UNCLEAR_TICKS, fault) if fault else None


def _not_an_answer(rule: Rule, ticked: Sequence[Option]) -> str:
    """The student may then have said in some other way what they meant."""
    if not ticked:
        return "no box is ticked"
    if len(ticked) > 1 and (rule is Rule.ONE or any(option.excludes_others for option in ticked)):
        return f"these are all ticked, but cannot all be meant: {listed(option.label for option in ticked)}"
    # The options of a line are in the order of a search, so each comes straight after the one above it.
    above = ["", *(option.label for option in ticked)]
    if rule is Rule.LINE and [option.after for option in ticked] != above[:-1]:
        return "the ticks do not make one line from the root"
    return ""
