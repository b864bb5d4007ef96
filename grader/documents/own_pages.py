"""A student's own pages for their feedback, with each part's mark, the ticks that were read, and the comments."""

from base64 import b64encode
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.assignment.load import Sheet
from grader.core.numbers import show_number
from grader.grading.results import PartResult, Result
from grader.paper.script import OwnPages, Script, ScriptPage
from grader.paper.ticks import State

# Pixels to a point, which is about 115 dpi.
_SCALE = 1.6


class Note(NamedTuple):
    """Its place is in percent of the page's width and height."""

    left: float
    top: float
    # What stands there, such as a mark or a comment's number.
    sign: str = ""
    comment: str = ""


@dataclass
class ReturnedPage:
    title: str
    # A `data:` address.
    picture: str
    marks: list[Note] = field(default_factory=list)
    ticks: list[Note] = field(default_factory=list)
    pins: list[Note] = field(default_factory=list)


def returned_pages(own: OwnPages, sheet: Sheet, result: Result) -> list[ReturnedPage]:
    script, pages = own.script, {}
    (width, height), keys = script.size, {page.number: page.key for page in script.pages}
    for page, jpeg in zip(script.pages, own.pictures, strict=True):
        title = f"Your page {page.number}" if page.number else "Your extra page"
        pages[page.key] = ReturnedPage(title, _picture(script, page, jpeg))
    for part, printed in ((part, printed) for part in result.parts if (printed := script.part(part.id))):
        if printed.start.page in keys:
            mark = Note(100, 100 * printed.start.y / height, _mark(sheet, part), part.override or "")
            pages[keys[printed.start.page]].marks.append(mark)
        for box in (box for box in printed.boxes if box.state is State.TICKED and printed.rows):
            pages[box.page].ticks.append(Note(100 * box.centre[0] / width, 100 * box.centre[1] / height))
    for _, pin in sorted(own.pins, key=lambda each: each[1].y):
        if pin.page in pages:
            pins = pages[pin.page].pins
            pins.append(Note(100 * pin.x, 100 * pin.y, str(len(pins) + 1), pin.comment))
    return list(pages.values())


def _mark(sheet: Sheet, part: PartResult) -> str:
    points = "–" if part.awaits_review else show_number(part.points)
    return f"{sheet.heading(part.id).label}: {points} / {show_number(part.max_points)}"


def _picture(script: Script, page: ScriptPage, jpeg: bytes) -> str:
    from grader.paper.straightening import straightened

    upright = straightened(jpeg, script.size, page.corners, page.turns, _SCALE)
    return f"data:image/jpeg;base64,{b64encode(upright).decode()}"
