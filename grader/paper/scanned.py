"""What was read from one scanned page. The record keeps it, so a page is read only once."""

from dataclasses import dataclass
from enum import Enum

from grader.paper.codes import Code
from grader.paper.geometry import Corners
from grader.paper.layout import Size
from grader.paper.ticks import Ink


class Found(Enum):
    # A page that this record printed for this assignment.
    OURS = "ours"
    BLANK = "blank"
    # There is ink on it, but no code that could be read.
    NO_CODE = "no code"
    FOREIGN = "foreign"
    SEVERAL_PAGES = "several pages"
    DAMAGED = "damaged"


@dataclass(frozen=True)
class Reading:
    found: Found
    code: Code | None = None
    corners: Corners | None = None
    size: Size | None = None
    # For each box that was printed on it. Empty if too few codes were found to be sure where the boxes are.
    boxes: tuple[Ink | None, ...] = ()
    # For a page without corners: the quarter turns clockwise that set it upright.
    turns: int = 0
    # Why it is damaged.
    problem: str = ""
