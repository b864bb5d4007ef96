"""Splits a tree that is too large for the page into an overview and cross-referenced subtrees."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import islice

from grader.documents.glyphs import GAP, PAGE_HEIGHT, PAGE_WIDTH, Glyph, figure_height, margin
from grader.documents.layout import place
from grader.games.given import letter_names
from grader.views.picture import line


@dataclass
class Piece:
    tree: Glyph
    # Empty when the tree is in one piece.
    letter: str = ""
    # The piece that refers to this one.
    source: str = ""


def split(tree: Glyph, number: int) -> list[Piece]:
    """The pieces of figure `number`, each within the page at full size."""
    room = PAGE_WIDTH - margin(tree.levels()) - 2 * GAP
    if figure_height(tree.levels()) <= PAGE_HEIGHT and tree.span <= 2 * room and _widths([tree])[0] <= room:
        return [Piece(tree)]
    # The splitter estimates widths from the leaves. If the real layout is wider, it tries again with less room.
    for share in (1, 0.9, 0.8, 0.6, 0.4):
        pieces = _Splitter(share * room, number).split(tree)
        if max(_widths([piece.tree for piece in pieces])) <= room:
            break
    return pieces


def _widths(trees: list[Glyph]) -> list[float]:
    return [max(centre + glyph.right for glyph, centre in centres.items()) for centres in place(trees)]


class _Splitter:
    def __init__(self, room: float, number: int) -> None:
        self.room = room
        self.number = number

    def split(self, tree: Glyph) -> list[Piece]:
        letters = (name.lower() for name in letter_names())
        pieces = []
        queue = deque([(tree, next(letters), "")])
        while queue:
            top, letter, source = queue.popleft()
            piece, stubs = self._piece(top)
            pieces.append(Piece(piece, letter, source))
            if rest := top.children[len(piece.children) :]:
                queue.appendleft((replace(top, children=rest), next(letters), letter))
            for stub in piece.walk():
                if stub in stubs:
                    queue.append((stubs[stub], next(letters), letter))
                    stub.below[-1:] = line(f"see {self.number}{queue[-1][1]}", "bold")
        return pieces

    def _fits(self, tree: Glyph) -> bool:
        return tree.span <= self.room and figure_height(tree.levels()) <= PAGE_HEIGHT

    def _stub(self, glyph: Glyph, stubs: dict[Glyph, Glyph]) -> Glyph:
        if not glyph.children:
            return glyph
        stub = replace(glyph, children=[], below=[*glyph.below, *line(f"see {self.number}m", "bold")])
        stubs[stub] = glyph
        return stub

    def _piece(self, top: Glyph) -> tuple[Glyph, dict[Glyph, Glyph]]:
        """As much of the tree as fits, and the subtree that each of its stubs stands for."""
        stubs: dict[Glyph, Glyph] = {}
        piece = replace(
            top,
            move="",
            cut=False,
            tick_box="",
            children=[self._stub(child, stubs) for child in islice(top.children, 60)],
        )
        while len(piece.children) > 1 and not self._fits(piece):
            stubs.pop(piece.children.pop(), None)
        # A subtree that no page holds has to be opened somewhere, so open it here. Then fill up with small ones.
        waiting = deque(stubs)
        while waiting:
            stub = waiting.popleft()
            if not self._fits(stubs[stub]):
                fresh: dict[Glyph, Glyph] = {}
                if self._open(piece, stub, stubs, [self._stub(child, fresh) for child in stubs[stub].children]):
                    stubs |= fresh
                    waiting += fresh
        for stub in sorted(stubs, key=lambda stub: stubs[stub].span):
            self._open(piece, stub, stubs, stubs[stub].children)
        return piece, stubs

    def _open(self, piece: Glyph, stub: Glyph, stubs: dict[Glyph, Glyph], children: list[Glyph]) -> bool:
        closed = stub.below
        stub.children, stub.below = children, stubs[stub].below
        if self._fits(piece):
            del stubs[stub]
            return True
        stub.children, stub.below = [], closed
        return False
