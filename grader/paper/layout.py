"""Where everything stood on a printed exam. Lengths are in points, from a page's top left corner."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

Point = tuple[float, float]
# The width and the height.
Size = tuple[float, float]
# One row of an answer.
Cells = Mapping[str, str]

# For a page whose size nothing tells.
A4 = (595.28, 841.89)
BOX_SIDE = 11
# The band at the top of every page holds the student's id.
ID_BAND = 69


class Level(NamedTuple):
    """How far down the paper something is."""

    page: int
    y: float


class Rule(Enum):
    """Which sets of ticks are an answer."""

    ONE = "one"
    SOME = "some"
    # The edges of one unbroken line from the root.
    LINE = "line"


@dataclass(frozen=True)
class Option:
    label: str
    # What a tick adds to the answer.
    cells: Cells
    # On a line: the label of the edge above it, unless it leaves the root.
    after: str = ""
    # It says that there are none, so no other may be ticked with it.
    excludes_others: bool = False


@dataclass(frozen=True)
class Box:
    option: Option
    page: int
    centre: Point
    # What was printed in and around it, so that this is not taken for the student's ink. `ink.py` packs it.
    printed: str = ""


@dataclass(frozen=True)
class PrintedPart:
    id: str
    # Stands for what the part showed, to tell whether it has been edited since.
    shown: str
    # Of the answer itself, without the question or the room for working.
    start: Level
    end: Level
    # Every page belongs to some part.
    pages: tuple[int, ...]
    # None for an answer in handwriting.
    rule: Rule | None = None
    boxes: tuple[Box, ...] = ()
    # The rows that come before those of the ticks, such as a line's root.
    lead: tuple[Cells, ...] = ()


@dataclass(frozen=True)
class Layout:
    size: Size
    page_count: int
    parts: tuple[PrintedPart, ...]

    def boxes_on(self, page: int) -> list[Box]:
        return [box for part in self.parts for box in part.boxes if box.page == page]
