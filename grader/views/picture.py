"""One annotated tree, which the key, the feedback, the report and the editor all draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# `open` is a node that is not expanded, and `reference` one that is expanded elsewhere.
Shape = Literal["max", "min", "chance", "player", "end", "loop", "open", "reference"]
Role = Literal["plain", "best", "pruned", "slip", "followed", "missing"]
Style = Literal["", "bold", "struck", "old", "quiet", "cell"]


class Word(NamedTuple):
    text: str
    style: Style = ""


Words = tuple[Word, ...]
_WORDS_IN_A_LINE = 5


def line(text: str, style: Style = "") -> list[Words]:
    """One line of text, or no line if the text is empty."""
    return [(Word(text, style),)] if text else []


def successive_values(symbol: str, texts: Sequence[str]) -> list[Words]:
    """The values that a symbol takes in turn, as in "α −∞, 3, 5", with the last in bold."""
    *old, last = texts
    words = [Word(symbol, "quiet"), *(Word(f"{text},", "old") for text in old), Word(last, "bold")]
    return [tuple(words[start : start + _WORDS_IN_A_LINE]) for start in range(0, len(words), _WORDS_IN_A_LINE)]


@dataclass
class Picture:
    """A node, and the tree below it."""

    shape: Shape
    # Its name on the worksheet, or the student's id for it.
    name: str = ""
    state: str = ""
    # The state is a board, with a slash between its rows.
    board: bool = False
    # The label on the edge into it.
    move: str = ""
    mover: str = ""
    information_set: str = ""
    # What to call that set where no line can join its nodes.
    set_label: str = ""
    # A few words on what kind of node it is, where its shape does not say.
    tags: list[str] = field(default_factory=list)
    # One number, or one for each player.
    value: tuple[str, ...] = ()
    notes: list[Words] = field(default_factory=list)
    # In a game drawn by positions, the number of this one.
    number: int = 0
    role: Role = "plain"
    # The edge into it is crossed.
    cut: bool = False
    # A ring is drawn around it and all below it.
    ringed: bool = False
    # From 0 to 1.
    shade: float = 0.0
    # In feedback, the numbers of the findings that show here.
    marks: tuple[int, ...] = ()
    # On paper, the edge into it has a box to tick, with this id.
    tick_box: str = ""
    children: list["Picture"] = field(default_factory=list)

    @property
    def value_in_a_line(self) -> str:
        """Such as 3, or (3, 1)."""
        return f"({', '.join(self.value)})" if len(self.value) > 1 else "".join(self.value)

    def nodes(self) -> list["Picture"]:
        return [self, *(node for child in self.children for node in child.nodes())]

    def levels(self) -> list[list["Picture"]]:
        levels = [[self]]
        while below := [child for node in levels[-1] for child in node.children]:
            levels.append(below)
        return levels
