"""The QR codes in a page's four corners. They hold no name and no secret: the record says what each number means."""

import re
from typing import NamedTuple

from grader.paper.geometry import Corners, corners_of
from grader.paper.layout import Size

# 14 mm, which can be read from 100 dpi up, and far enough from the edge for an office printer.
SIDE = 39.7
_INSET = 20
# The number of the one copy that may be photocopied, and the page number of a spare page.
MASTER = SPARE = 0
PRINTING_LENGTH = 6
VARIANT_LENGTH = 4
# Twenty capitals and digits fit the smallest QR code, whose squares are the largest.
_TEXT = re.compile(r"G([0-9A-Z]{6})([0-9]{6})([0-9A-F]{4})([0-9]{2})([0-3])")


class Code(NamedTuple):
    """What all four of a page's codes say."""

    # One printing of one assignment.
    printing: str
    copy: int
    # The start of its layout's digest.
    variant: str
    page: int

    def text(self, corner: int) -> str:
        return f"G{self.printing}{self.copy:06}{self.variant}{self.page:02}{corner}"


def variant_code(layout_digest: str) -> str:
    return layout_digest[:VARIANT_LENGTH].upper()


def parse(text: str) -> tuple[Code, int] | None:
    """With the number of the corner. None for any other program's code."""
    match = _TEXT.fullmatch(text)
    return (Code(match[1], int(match[2]), match[3], int(match[4])), int(match[5])) if match else None


def place_of(corner: int, size: Size) -> Corners:
    """The page's corners count clockwise from 0 at the top left."""
    width, height = size
    left = width - _INSET - SIDE if corner in (1, 2) else _INSET
    top = height - _INSET - SIDE if corner in (2, 3) else _INSET
    return corners_of(left, top, SIDE, SIDE)
