"""Sets a picture in print: what stands inside each node's shape, and what goes with it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from grader.core.text import shorten
from grader.documents.glyphs import GAP, PAGE_WIDTH, Glyph, margin
from grader.documents.letters import FONT_SIZE, text_width
from grader.views.picture import Picture, Word, Words, line

_LONGEST_LABEL = 22
_LONGEST_MOVER = 12
_MOST_LINES_BESIDE = 2
# If a tree is too wide for the page either way, its text is stacked only if that shrinks it to this share.
_WORTH_STACKING = 0.8


def typeset(picture: Picture, *, label_sets: bool = False) -> Glyph:
    """Information sets are labelled where a straight line cannot join them, or everywhere with `label_sets`."""
    levels = picture.levels()
    # A player is named once for each level where that will do, and otherwise at each node.
    in_margin = all(len({node.mover for node in level if node.mover}) <= 1 for level in levels)
    players = [node for level in levels for node in level if node.shape == "player"]
    inside = bool(players) and all(not node.name and _fits_inside(node.mover) for node in players)
    labelled = {node.information_set for level in levels for node in level} if label_sets else _scattered_sets(levels)
    tree = _Notation(in_margin and not inside, inside, bool(players), labelled).glyph(picture)
    _place_text(tree)
    return tree


def _scattered_sets(levels: list[list[Picture]]) -> set[str]:
    places = defaultdict(list)
    for depth, level in enumerate(levels):
        for place, node in enumerate(level):
            places[node.information_set].append((depth, place))
    return {
        name
        for name, members in places.items()
        if any(after != (depth, place + 1) for (depth, place), after in pairwise(members))
    }


def _place_text(tree: Glyph) -> None:
    """Put the text beside the nodes. Stack it below them if it is too tall, or makes the tree too wide for the page."""
    glyphs = list(tree.walk())
    too_tall = any(len(glyph.below) > _MOST_LINES_BESIDE for glyph in glyphs if glyph.children)
    room = PAGE_WIDTH - margin(tree.levels()) - GAP
    beside = tree.span
    if not too_tall and beside <= room:
        return
    for glyph in glyphs:
        glyph.stacked = True
    if not too_tall and tree.span > max(room, _WORTH_STACKING * beside):
        for glyph in glyphs:
            glyph.stacked = False


@dataclass
class _Notation:
    movers_in_margin: bool
    movers_inside: bool
    # Otherwise triangles say who moves, and a circle is chance.
    has_players: bool
    labelled_sets: set[str]

    def glyph(self, picture: Picture) -> Glyph:
        glyph = Glyph(
            picture.shape,
            move=picture.move,
            information_set=picture.information_set,
            role=picture.role,
            cut=picture.cut,
            shade=picture.shade,
            ringed=picture.ringed,
            marks=picture.marks,
            tick_box=picture.tick_box,
            children=[self.glyph(child) for child in picture.children],
        )
        name = line(shorten(picture.name, _LONGEST_LABEL))
        if picture.shape == "reference":
            glyph.inside = [*_state(picture), *self._details(picture), *line(f"#{picture.number}")]
        elif glyph.boxed:
            glyph.inside = [*_state(picture), *_value(picture)]
            glyph.below = [*name, *picture.notes]
        else:
            self._set_inner(glyph, picture, name)
        return glyph

    def _set_inner(self, glyph: Glyph, picture: Picture, name: list[Words]) -> None:
        mover = shorten(picture.mover, _LONGEST_MOVER)
        if name and _fits_inside(picture.name):
            glyph.inside, glyph.below = name, _state(picture)
        else:
            glyph.below = [*name, *_state(picture)]
        if picture.number:
            glyph.below.insert(0, (Word(f"#{picture.number}", "bold"),))
        if self.movers_inside and picture.shape == "player":
            glyph.inside = line(mover)
        # A numbered position stands alone, so it has no margin.
        elif self.movers_in_margin and not picture.number:
            glyph.mover = mover
        elif self.has_players:
            glyph.below += line(mover, "quiet")
        glyph.below += self._details(picture)

    def _details(self, picture: Picture) -> list[Words]:
        label = picture.set_label if picture.information_set in self.labelled_sets else ""
        tags = [words for tag in (label, *picture.tags) for words in line(tag, "quiet")]
        return [*tags, *line(picture.value_in_a_line, "bold"), *picture.notes]


def _fits_inside(text: str) -> bool:
    return text_width(text) <= 2 * FONT_SIZE


def _state(picture: Picture) -> list[Words]:
    if picture.board and picture.state:
        return [tuple(Word(cell.replace(".", "·"), "cell") for cell in row) for row in picture.state.split("/")]
    return line(shorten(picture.state, _LONGEST_LABEL))


def _value(picture: Picture) -> list[Words]:
    """A payoff vector is stacked, as textbooks do, which keeps the ends narrow."""
    return [(Word(number, "bold"),) for number in picture.value]
