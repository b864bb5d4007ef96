"""A figure as paths and text, ready for figure.svg."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.documents.edges import Point
from grader.documents.glyphs import (
    SPACE,
    line_width,
    word_width,
)
from grader.documents.letters import FONT_SIZE, letter_places
from grader.views.picture import Words

_BASELINE = 7.0


class Text(NamedTuple):
    x: float
    y: float
    text: str
    style: str


class Run(NamedTuple):
    """All the letters of one style, each with a place of its own."""

    xs: str
    ys: str
    letters: str
    style: str


@dataclass
class Drawing:
    width: float = 0
    height: float = 0
    # Path data by style and shade. A few long paths are drawn much faster than many short ones.
    paths: dict[tuple[str, float], list[str]] = field(default_factory=lambda: defaultdict(list))
    texts: list[Text] = field(default_factory=list)
    font_size: float = FONT_SIZE
    # Feedback's numbers, each at the middle of its disc. feedback.html draws them.
    marks: list[Text] = field(default_factory=list)
    # The centre of each box to tick, by its id. on-paper.html draws them.
    tick_boxes: dict[str, Point] = field(default_factory=dict)

    def segment(self, style: str, *points: Point) -> None:
        self.paths[style, 0].append("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points))

    def box(self, style: str, left: float, top: float, width: float, height: float, shade: float = 0) -> None:
        self.paths[style, shade].append(f"M{left:.1f} {top:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z")

    def circle(self, style: str, centre: float, top: float, diameter: float, shade: float = 0) -> None:
        radius = round(diameter / 2, 1)
        arc = f"a{radius} {radius} 0 1 0"
        self.paths[style, shade].append(
            f"M{centre - radius:.1f} {top + radius:.1f}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"
        )

    def write(self, centre: float, top: float, words: Words, *, faded: bool = False) -> None:
        left = centre - line_width(words) / 2
        for word in words:
            style = "faded" if faded or word.style in ("struck", "old") else word.style
            self.texts.append(Text(round(left + word_width(word) / 2, 1), round(top + _BASELINE, 1), word.text, style))
            if word.style == "struck":
                self.segment("strike", (left - 0.5, top + 4.3), (left + word_width(word) + 0.5, top + 4.3))
            left += word_width(word) + SPACE

    def painted(self) -> list[tuple[tuple[str, float], list[str]]]:
        """The paths, with the panels first so that they hide nothing."""
        return sorted(self.paths.items(), key=lambda path: path[0][0] != "panel")

    def runs(self) -> list[Run]:
        """The texts in a few elements, which a PDF is made from in half the time."""
        styles: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for x, y, text, style in self.texts:
            places = letter_places(text, bold=style == "bold")
            styles[style] += [(f"{x + offset:.2f}", str(y), letter) for offset, letter in places]
        runs = []
        for style, placed in styles.items():
            if placed:
                xs, ys, letters = zip(*placed, strict=True)
                runs.append(Run(" ".join(xs), " ".join(ys), "".join(letters), style))
        return runs
