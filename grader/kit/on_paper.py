"""The worksheet that is answered with a pen, and where each part's answer lies on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.assignment.load import Problem, Sheet
from grader.documents.figures import Block, Figures
from grader.documents.pdf import Page
from grader.documents.renderer import Renderer
from grader.kit.room import LINE, Room, room_for, room_for_ticks
from grader.kit.trees import given_trees
from grader.paper.layout import BOX_SIDE, ID_BAND, Box, Layout, Level, PrintedPart
from grader.paper.selections import selection_for, shown_id
from grader.questions.base import AnyQuestion

_TEMPLATE = "on-paper.html"
# The page's bottom margin, in points, and a little more, so that rounding never pushes a grown room over it.
_FOOT = 70
# The last page need not be full, so its rooms grow to at most so many times their height.
_MOST_GROWTH_AT_THE_END = 3


@dataclass(frozen=True)
class Worksheet:
    content: bytes
    # None for HTML, which has no pages.
    layout: Layout | None


def worksheet_on_paper(renderer: Renderer, sheet: Sheet, student: str = "", *, is_personal: bool = False) -> Worksheet:
    """With `is_personal`, an id will be printed over it later, so that a whole class can share one worksheet."""
    posed = sheet.posed
    rooms = {
        f"room-{number}": _room(problem, question, shares_page=problem.is_hidden or number == 0)
        for number, (problem, question) in enumerate(posed)
    }
    written_on = {
        question: _boxes_on_edges(anchor, room)
        for (_, question), (anchor, room) in zip(posed, rooms.items(), strict=True)
        if room.has_tree
    }
    figures = Figures(to_write_on=True)
    trees: dict[AnyQuestion, list[Block]] = {}
    for problem in sheet.problems:
        trees |= given_trees(problem, figures, written_on)
    context = {"sheet": sheet, "student": student, "is_personal": is_personal or bool(student), "trees": trees}
    context |= {"line": LINE, "box_side": BOX_SIDE}
    for page in renderer.measure(_TEMPLATE, rooms=list(rooms.items()), **context):
        on_page = {name: rooms[name] for name in page.places if name in rooms}
        free = page.height - max((place[3] for place in page.places.values()), default=0)
        rooms |= _share(on_page, free - _FOOT, is_last=f"room-{len(rooms) - 1}" in on_page)
    content, pages = renderer.measured_document(_TEMPLATE, rooms=list(rooms.items()), **context)
    return Worksheet(content, _layout(posed, rooms, pages) if pages else None)


def _room(problem: Problem, question: AnyQuestion, *, shares_page: bool) -> Room:
    selection = selection_for(problem, question)
    return room_for_ticks(question, selection) if selection else room_for(question, shares_page=shares_page)


def _boxes_on_edges(anchor: str, room: Room) -> dict[str, str]:
    options = room.selection.options if room.selection else ()
    return {each.label: f"{anchor}-box-{number}" for number, each in enumerate(options) if not each.excludes_others}


def _share(rooms: dict[str, Room], free: float, *, is_last: bool) -> dict[str, Room]:
    """A page's rooms take up what would be a gap at its foot."""
    claims = sum(room.growth for room in rooms.values())
    if not claims or free <= 0:
        return rooms
    share = min(free / claims, _MOST_GROWTH_AT_THE_END - 1) if is_last else free / claims
    return {name: room.grown(share * room.growth) for name, room in rooms.items()}


def _layout(posed: Sequence[tuple[Problem, AnyQuestion]], rooms: dict[str, Room], pages: Sequence[Page]) -> Layout:
    """An instructor's own template may lack some of the ids. That part is then looked for more widely, by a person."""
    places = {name: (number, place) for number, page in enumerate(pages, 1) for name, place in page.places.items()}
    parts: list[PrintedPart] = []
    last_end, paper_end = Level(1, ID_BAND), Level(len(pages), pages[-1].height)
    for (problem, question), (anchor, room) in zip(posed, rooms.items(), strict=True):
        start, end = last_end, paper_end
        if found := places.get(f"{anchor}-start"):
            start = Level(found[0], round(found[1][1], 1))
        if found := places.get(anchor):
            end = last_end = Level(found[0], round(found[1][3] - room.rough_work, 1))
        first_page = min(start.page, parts[-1].pages[-1] + 1) if parts else 1
        last_page = len(pages) if len(parts) == len(posed) - 1 else end.page
        numbers = tuple(range(first_page, last_page + 1))
        boxes = _boxes(anchor, room, places)
        rule, lead = (room.selection.rule, room.selection.lead) if room.selection and boxes else (None, ())
        parts.append(PrintedPart(question.part.id, shown_id(problem, question), start, end, numbers, rule, boxes, lead))
    return Layout((round(pages[0].width, 2), round(pages[0].height, 2)), len(pages), tuple(parts))


def _boxes(anchor: str, room: Room, places: dict[str, tuple[int, tuple[float, ...]]]) -> tuple[Box, ...]:
    """All of them, or none."""
    boxes = []
    for number, option in enumerate(room.selection.options if room.selection else ()):
        if not (found := places.get(f"{anchor}-box-{number}")):
            return ()
        page, (left, top, right, bottom) = found
        boxes.append(Box(option, page, (round((left + right) / 2, 2), round((top + bottom) / 2, 2))))
    return tuple(boxes)
