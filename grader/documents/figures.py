"""Turns views into the blocks of one document, and numbers its figures."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from grader.core.text import counted
from grader.documents.drawing import Drawing
from grader.documents.notation import typeset
from grader.documents.number_line import draw_number_line
from grader.documents.split import Piece, split
from grader.documents.tree_drawing import draw
from grader.views.blocks import NumberLine, Paragraph, PositionsFigure, Table, TreeFigure, View

# How far apart a tree's nodes are moved, where the page has room.
_SPREAD = 2.1
_WRITING_SPREAD = 3.5
# Further points between the levels of a tree that is written on.
_WRITING_ROOM = 10
_MOVES_THAT_ALWAYS_FIT = 8


@dataclass
class Figure:
    kind: ClassVar = "figure"
    label: str
    caption: str
    # Several small ones flow across the page, and over pages.
    drawings: list[Drawing]


Block = Paragraph | Table | Figure


@dataclass
class Figures:
    count: int = 0
    made: list[Figure] = field(default_factory=list)
    # Trees leave room for handwriting around their nodes.
    to_write_on: bool = False

    def lay_out(self, views: Iterable[View]) -> list[Block]:
        blocks: list[Block] = []
        for view in views:
            match view:
                case TreeFigure():
                    blocks += self._tree(view)
                case PositionsFigure():
                    blocks += self._positions(view)
                case NumberLine():
                    self.count += 1
                    blocks.append(self._add("", view.caption, [draw_number_line(view)]))
                case _:
                    blocks.append(view)
        return blocks

    def _add(self, letter: str, caption: str, drawings: list[Drawing]) -> Figure:
        self.made.append(Figure(f"{self.count}{letter}", caption, drawings))
        return self.made[-1]

    def _tree(self, view: TreeFigure) -> list[Block]:
        self.count += 1
        pieces = split(typeset(view.picture), self.count)
        if len(pieces) > 1 and any(node.set_label for node in view.picture.nodes()):
            pieces = split(typeset(view.picture, label_sets=True), self.count)
        shown = pieces[: view.most_pieces]
        blocks: list[Block] = []
        spread, room = (_WRITING_SPREAD, _WRITING_ROOM) if self.to_write_on else (_SPREAD, 0)
        drawings = draw([piece.tree for piece in shown], spread=spread, room=room)
        for piece, drawing in zip(shown, drawings, strict=True):
            caption = f"Continued from Figure {self.count}{piece.source}." if piece.source else view.caption
            if ("set", 0) in drawing.paths:
                caption += " A dashed line joins the nodes of an information set."
            blocks.append(self._add(piece.letter, caption, [drawing]))
        if left_out := len(pieces) - len(shown):
            blocks.append(Paragraph("", f"{counted(left_out, 'further subtree')} are left out for their length."))
        return blocks

    def _positions(self, view: PositionsFigure) -> list[Block]:
        self.count += 1
        pieces: list[Piece] = []
        for fan in (typeset(picture, label_sets=True) for picture in view.pictures):
            pieces += split(fan, 0) if len(fan.children) > _MOVES_THAT_ALWAYS_FIT else [Piece(fan)]
        blocks: list[Block] = [self._add("", view.caption, draw([piece.tree for piece in pieces]))]
        if view.left_out:
            blocks.append(Paragraph("", f"The other {view.left_out:,} positions are left out for their length."))
        return blocks
