"""One node as it is printed: its shape, and lines of text beside or below it. All lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.documents.letters import text_width
from grader.paper.layout import BOX_SIDE
from grader.views.picture import Word, Words

LINE_HEIGHT = 9.0
SPACE = 2.6
# Between neighbours, and between levels.
GAP = 5.0
RISE = 18.0
RISE_WITH_MOVES = 24.0
# Between a ring and what it holds.
RING_GAP = 8.0
# Between a shape and the text beside it, and around the text in a panel.
PADDING = 2.0
# The room for one of feedback's numbered marks.
MARK_SIZE = 14.0
# Between a box to tick and the node below it, and the height that the box adds to its edge.
BELOW_A_BOX = 7.0
BOX_RISE = BELOW_A_BOX + BOX_SIDE + 3
# A tick overshoots its box, and must not reach the next.
_BOX_WIDTH = 18.0
# What fits between the margins of both A4 and Letter, with room for a heading and a caption.
PAGE_WIDTH = 490.0
PAGE_HEIGHT = 600.0

_ABOVE_TEXT = 1.0
_BOXES = ("end", "loop", "open", "reference")


def word_width(word: Word) -> float:
    if word.style == "cell":
        # A board's columns line up, whatever stands in them.
        return text_width("x")
    return text_width(word.text, bold=word.style == "bold")


def line_width(words: Words) -> float:
    return sum(map(word_width, words)) + SPACE * (len(words) - 1)


@dataclass(eq=False)
class Glyph:
    # max, min, chance, player, or one of the boxes.
    shape: str
    inside: list[Words] = field(default_factory=list)
    # The text outside the shape. At a leaf it stands below. Edges leave an inner node from below, so there it stands
    # beside the shape. If `stacked`, it is in a panel below, and the edges leave from the panel.
    below: list[Words] = field(default_factory=list)
    stacked: bool = False
    move: str = ""
    # Who moves here, for the margin.
    mover: str = ""
    information_set: str = ""
    # plain, best, pruned, or a role in feedback.
    role: str = "plain"
    # The edge into it is crossed.
    cut: bool = False
    # A ring is drawn around it and all below it.
    ringed: bool = False
    # From 0 to 1.
    shade: float = 0.0
    # In feedback, the numbers that stand to the left of the shape.
    marks: tuple[int, ...] = ()
    # On paper, the edge into it has a box to tick, with this id.
    tick_box: str = ""
    children: list["Glyph"] = field(default_factory=list)

    @property
    def boxed(self) -> bool:
        return self.shape in _BOXES

    @property
    def shape_size(self) -> tuple[float, float]:
        text = max(map(line_width, self.inside), default=0)
        if self.boxed:
            border = 4 if self.shape == "loop" else 0
            return max(text + 5, 13) + border, max(len(self.inside), 1) * LINE_HEIGHT + 3 + border
        if self.shape in ("max", "min"):
            return (max(22, text + 13), 18) if text else (16, 14)
        side = max(15, text + 5) if text else 12
        return side, side

    @property
    def text_beside(self) -> bool:
        return bool(self.below and self.children) and not self.stacked

    @property
    def has_panel(self) -> bool:
        return bool(self.below and self.children) and self.stacked

    @property
    def text_width(self) -> float:
        return max(map(line_width, self.below), default=0) + (2 * PADDING if self.has_panel else 0)

    @property
    def move_width(self) -> float:
        return text_width(self.move, bold=self.role == "best")

    @property
    def _reach(self) -> float:
        text, box = 0 if self.text_beside else self.text_width, _BOX_WIDTH if self.tick_box else 0
        return max(self.shape_size[0], self.move_width, text, box) / 2

    @property
    def left(self) -> float:
        """How far the node and its text reach to the left of the shape's centre."""
        return max(self._reach, self.shape_size[0] / 2 + MARK_SIZE * len(self.marks)) if self.marks else self._reach

    @property
    def right(self) -> float:
        beside = self.shape_size[0] / 2 + 2 * PADDING + self.text_width if self.text_beside else 0
        return max(self._reach, beside)

    @property
    def width(self) -> float:
        return self.left + self.right

    @property
    def height(self) -> float:
        """The distance from the top of the shape to the bottom of any text below it."""
        if not self.below or self.text_beside:
            return self.shape_size[1]
        return self.shape_size[1] + LINE_HEIGHT * len(self.below) + (_ABOVE_TEXT + PADDING * self.has_panel)

    @property
    def span(self) -> float:
        """The width of a column that holds it and all below it, with a gap to the next."""
        below = sum(child.span for child in self.children)
        return max(self.width + GAP, below) + (2 * RING_GAP if self.ringed else 0)

    @property
    def nested_rings(self) -> int:
        return self.ringed + max((child.nested_rings for child in self.children), default=0)

    def walk(self) -> Iterator["Glyph"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def levels(self) -> list[list["Glyph"]]:
        levels = [[self]]
        while below := [child for glyph in levels[-1] for child in glyph.children]:
            levels.append(below)
        return levels


def level_label(level: list[Glyph]) -> str:
    movers = {glyph.mover for glyph in level if glyph.mover}
    return movers.pop() if len(movers) == 1 else ""


def margin(levels: list[list[Glyph]]) -> float:
    widest = max(text_width(level_label(level)) for level in levels)
    return widest and widest + 2 * GAP


def rise_to(level: list[Glyph]) -> float:
    """The least room for the edges into a level."""
    rise = RISE_WITH_MOVES if any(glyph.move for glyph in level) else RISE
    rise += BOX_RISE if any(glyph.tick_box for glyph in level) else 0
    return rise + (RING_GAP if any(glyph.ringed for glyph in level) else 0)


def figure_height(levels: list[list[Glyph]]) -> float:
    nodes = sum(max(glyph.height for glyph in level) for level in levels)
    return nodes + sum(map(rise_to, levels[1:])) + RING_GAP * levels[0][0].nested_rings
