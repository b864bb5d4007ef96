"""How far down the page each level of a tree goes. A tall tree closes up, so that it can share a page."""

from itertools import pairwise

from grader.documents.edges import Box, Edge, Point, Route, route
from grader.documents.glyphs import BOX_RISE, GAP, LINE_HEIGHT, PAGE_HEIGHT, RING_GAP, Glyph, figure_height, rise_to

Level = list[Glyph]

# Levels move apart, up to a limit, until no edge is flatter than this.
_LEAST_SLOPE = 0.25
_MOST_RISE = 34.0
# Two trees of this height fit on a page, each with its question, its caption and a few lines.
_SHARED_HEIGHT = 200.0
# The least that leaves room for a cut's cross, and for a move.
_TIGHT_RISE = 12.0
_TIGHT_RISE_WITH_MOVES = 17.0
_TIGHT_SLOPE = 0.11


def node_box(glyph: Glyph, centre: float, top: float) -> Box:
    return Box(centre - glyph.left, top, centre + glyph.right, top + glyph.height)


def fan_of(glyph: Glyph, centres: dict[Glyph, float], boxes: dict[Glyph, Box]) -> list[Edge]:
    start = (centres[glyph], boxes[glyph].bottom)
    ends = ((centres[child], boxes[child].top - (BOX_RISE if child.tick_box else 0)) for child in glyph.children)
    return [Edge(child, start, end) for child, end in zip(glyph.children, ends, strict=True)]


def blocked(edges: list[Edge], routes: list[Route], neighbours: list[Box]) -> set[Point]:
    """The starting points of the edges that run into a taller neighbour of their node, or whose labels do."""
    starts = set()
    for edge, (lines, label, _) in zip(edges, routes, strict=True):
        # An edge whose move is at its foot starts out flatter.
        legs = [leg for leg in (edge, edge._replace(end=lines[0][1])) if leg.end[1] > leg.start[1]]
        for box in (box for box in neighbours if box.bottom > edge.start[1]):
            with_room_for_a_move = box._replace(bottom=box.bottom + LINE_HEIGHT * bool(edge.child.move))
            if any(leg.within(with_room_for_a_move) for leg in legs) or (label and label.overlaps(box)):
                starts.add(edge.start)
    return starts


def level_tops(levels: list[Level], centres: dict[Glyph, float], room: float, across: Box) -> dict[Glyph, float]:
    """`room` is for handwriting between the levels, and moves are written within `across`."""
    reaches = [
        max(abs(centres[child] - centres[glyph]) for glyph in above for child in glyph.children)
        for above in levels[:-1]
    ]
    rises = _easy_rises(levels, reaches, room)
    excess = sum(max(glyph.height for glyph in level) for level in levels) + sum(rises) - _SHARED_HEIGHT
    closes_up = excess > 0 and not room and not levels[0][0].nested_rings
    if closes_up:
        rises = _tightened(rises, list(map(_tight_rise, levels[1:], reaches)), excess)
    top = 3 + (RING_GAP / 2 if levels[0][0].ringed else 0)
    tops = dict.fromkeys(levels[0], top)
    for (above, level), rise in zip(pairwise(levels), rises, strict=True):
        tallest = max(glyph.height for glyph in above)
        # Leaves are often taller than the nodes beside them, and may hang down between the edges.
        near = max(max(glyph.height for glyph in above if glyph.children) + rise, tallest + GAP)
        hangs = closes_up and near < tallest + rise and _edges_pass(above, level, centres, near, across)
        top += near if hangs else tallest + rise
        tops |= dict.fromkeys(level, top)
    return tops


def _easy_rises(levels: list[Level], reaches: list[float], room: float) -> list[float]:
    spare, rises = max(0, PAGE_HEIGHT - figure_height(levels)), []
    for level, reach in zip(levels[1:], reaches, strict=True):
        # A box to tick takes up the room for handwriting.
        writing = 0 if any(glyph.tick_box for glyph in level) else room
        extra = min(spare, max(writing, min(_MOST_RISE, reach * _LEAST_SLOPE) - rise_to(level)))
        spare -= extra
        rises.append(rise_to(level) + extra)
    return rises


def _tight_rise(level: Level, reach: float) -> float:
    if not any(glyph.move for glyph in level):
        return max(_TIGHT_RISE, reach * _TIGHT_SLOPE)
    # A cross shares its edge with the move.
    return rise_to(level) if any(glyph.cut for glyph in level) else max(_TIGHT_RISE_WITH_MOVES, reach * _LEAST_SLOPE)


def _tightened(rises: list[float], least: list[float], excess: float) -> list[float]:
    """Shrink the gaps between levels by up to `excess` in all. Each gives up the same share of what it can spare."""
    slack = [max(0, rise - tight) for rise, tight in zip(rises, least, strict=True)]
    share = excess / max(excess, sum(slack))
    return [rise - share * spare for rise, spare in zip(rises, slack, strict=True)]


def _edges_pass(above: Level, level: Level, centres: dict[Glyph, float], distance: float, across: Box) -> bool:
    """Whether the edges and their moves clear the nodes above, with the two levels' tops this far apart."""
    neighbours = [node_box(glyph, centres[glyph], 0) for glyph in above]
    boxes = dict(zip(above, neighbours, strict=True))
    boxes |= {glyph: node_box(glyph, centres[glyph], distance) for glyph in level}
    edges = [edge for glyph in above for edge in fan_of(glyph, centres, boxes)]
    return not blocked(edges, route(edges, across), neighbours)
