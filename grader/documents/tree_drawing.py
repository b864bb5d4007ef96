"""Turns placed glyphs into the paths and text of a figure."""

from collections.abc import Sequence
from itertools import pairwise

from grader.documents.drawing import Drawing, Text
from grader.documents.edges import Box, route
from grader.documents.glyphs import (
    BELOW_A_BOX,
    BOX_RISE,
    GAP,
    LINE_HEIGHT,
    MARK_SIZE,
    PADDING,
    PAGE_WIDTH,
    RING_GAP,
    Glyph,
    level_label,
    line_width,
    margin,
)
from grader.documents.layout import place, spread_out
from grader.documents.levels import blocked, fan_of, level_tops, node_box
from grader.documents.rings import ring_boxes, ring_path
from grader.paper.layout import BOX_SIDE
from grader.views.picture import Word

_EDGE_STYLES = {"best": "best edge", "pruned": "pruned edge", "missing": "pruned edge"}


def draw(trees: Sequence[Glyph], *, spread: float = 1, room: float = 0) -> list[Drawing]:
    """Nodes are moved apart by up to `spread`, and levels by up to `room` points more, as far as the page allows."""
    return [_draw_tree(tree, centres, spread, room) for tree, centres in zip(trees, place(trees), strict=True)]


def _draw_tree(tree: Glyph, centres: dict[Glyph, float], spread: float, room: float) -> Drawing:
    levels = tree.levels()
    left = margin(levels) + GAP
    rings = RING_GAP * tree.nested_rings
    width = max(centre + glyph.right for glyph, centre in centres.items())
    spread = max(1, min(spread, (PAGE_WIDTH - left - GAP - rings) / width))
    centres = {glyph: centre + left for glyph, centre in spread_out(tree, centres, spread).items()}
    across = Box(left - GAP, 0, round(max(centres[glyph] + glyph.right for glyph in centres) + GAP, 1), 0)
    tops = level_tops(levels, centres, room, across)
    boxes = {glyph: node_box(glyph, centres[glyph], top) for glyph, top in tops.items()}
    frames = ring_boxes(tree, centres, tops) if rings else []
    _, _, rights, bottoms = zip(*boxes.values(), *frames, strict=True)
    drawing = Drawing(width=round(max(rights) + GAP, 1), height=round(max(bottoms) + 3, 1))
    for frame in frames:
        drawing.paths["ring", 0].append(ring_path(frame))
    for level in levels:
        if label := level_label(level):
            drawing.write(left / 2 - GAP / 2, tops[level[0]] + 2, (Word(label, "quiet"),))
        for glyph in level:
            _draw_node(drawing, glyph, centres[glyph], tops[glyph])
        _draw_edges(drawing, level, centres, boxes, left - GAP)
    _join_information_sets(drawing, levels, centres, tops)
    return drawing


def _draw_edges(
    drawing: Drawing, level: list[Glyph], centres: dict[Glyph, float], boxes: dict[Glyph, Box], left: float
) -> None:
    """Draw the edges that leave one level."""
    neighbours, room = [boxes[glyph] for glyph in level], Box(left, 0, drawing.width, drawing.height)
    edges = [edge for glyph in level for edge in fan_of(glyph, centres, boxes)]
    routes, floor = route(edges, room), max(box.bottom for box in neighbours)
    # A short vertical line lowers blocked edges below their neighbours. That may move the labels, so check again.
    while starts := blocked(edges, routes, neighbours):
        for start in sorted(starts):
            is_best = any(edge.start == start and edge.child.role == "best" for edge in edges)
            drawing.segment("best edge" if is_best else "edge", start, (start[0], floor))
        edges = [edge._replace(start=(edge.start[0], floor)) if edge.start in starts else edge for edge in edges]
        routes = route(edges, room)
    for edge, (lines, label, cross) in zip(edges, routes, strict=True):
        child = edge.child
        for points in lines:
            drawing.segment(_EDGE_STYLES.get(child.role, "edge"), *points)
        for points in cross:
            drawing.segment("cross", *points)
        if child.tick_box:
            _leave_room_for_a_box(drawing, child.tick_box, *edge.end)
        if label:
            move = Word(child.move, "bold" if child.role == "best" else "quiet")
            drawing.write((label.left + label.right) / 2, label.top, (move,), faded=child.role in ("pruned", "missing"))


def _leave_room_for_a_box(drawing: Drawing, name: str, x: float, edge_end: float) -> None:
    """The edge goes on straight down, through the box, to its node."""
    node_top = edge_end + BOX_RISE
    bottom = node_top - BELOW_A_BOX
    drawing.segment("edge", (x, edge_end), (x, bottom - BOX_SIDE))
    drawing.segment("edge", (x, bottom), (x, node_top))
    drawing.tick_boxes[name] = (round(x, 1), round(bottom - BOX_SIDE / 2, 1))


def _draw_node(drawing: Drawing, glyph: Glyph, centre: float, top: float) -> None:
    width, height = glyph.shape_size
    left, right, bottom = centre - width / 2, centre + width / 2, top + height
    style = f"{'reference' if glyph.shape == 'open' and glyph.role == 'plain' else glyph.role} node"
    shade = round(glyph.shade, 1)
    text_top = top + (height - LINE_HEIGHT * len(glyph.inside)) / 2
    if glyph.shape == "reference":
        if shade:
            drawing.box("reference node", left, top, width, height, shade)
    elif glyph.boxed:
        drawing.box(style, left, top, width, height, shade)
        if glyph.shape == "loop":
            drawing.box("edge", left + 2, top + 2, width - 4, height - 4)
    elif glyph.shape in ("max", "min"):
        apex, base = (top, bottom) if glyph.shape == "max" else (bottom, top)
        drawing.paths[style, shade].append(f"M{centre:.1f} {apex:.1f}L{left:.1f} {base:.1f}H{right:.1f}z")
        text_top += 3.4 if glyph.shape == "max" else -3.4
    else:
        drawing.circle(style, centre, top, width, shade)
    for before, mark in enumerate(reversed(glyph.marks)):
        drawing.marks.append(Text(round(left - (before + 0.55) * MARK_SIZE, 1), top + height / 2, str(mark), "mark"))
    faded = glyph.role in ("pruned", "missing")
    for number, words in enumerate(glyph.inside):
        drawing.write(centre, text_top + number * LINE_HEIGHT, words, faded=faded)
    _draw_text(drawing, glyph, centre, top, faded=faded)


def _draw_text(drawing: Drawing, glyph: Glyph, centre: float, top: float, *, faded: bool) -> None:
    width, height = glyph.shape_size
    left, first = centre - glyph.text_width / 2, top + height + 1
    if glyph.text_beside:
        left, first = centre + width / 2, top + (height - LINE_HEIGHT * len(glyph.below)) / 2
    elif glyph.has_panel:
        drawing.box("panel", left, top + height, glyph.text_width, glyph.height - height)
        first += PADDING / 2
    for number, words in enumerate(glyph.below):
        # Lines that start with a symbol, such as α, are aligned on the left.
        flush = glyph.text_beside or (glyph.has_panel and len(words) > 1 and words[0].style == "quiet")
        middle = left + PADDING + line_width(words) / 2 if flush else centre
        drawing.write(middle, first + number * LINE_HEIGHT, words, faded=faded)


def _join_information_sets(
    drawing: Drawing, levels: list[list[Glyph]], centres: dict[Glyph, float], tops: dict[Glyph, float]
) -> None:
    """Neighbours get a dashed line, and others a dashed arch. Where arches would tangle, the sets' labels must do."""
    for level in levels:
        sets: dict[str, list[Glyph]] = {}
        for glyph in (glyph for glyph in level if glyph.information_set):
            sets.setdefault(glyph.information_set, []).append(glyph)
        for one, other in (pair for members in sets.values() for pair in pairwise(members)):
            y, reach = tops[one] + one.shape_size[1] / 2, one.shape_size[0] / 2
            start = (centres[one] + (one.right if one.text_beside else reach), y)
            end = (centres[other] - other.shape_size[0] / 2, y)
            if level.index(other) == level.index(one) + 1:
                drawing.segment("set", start, end)
            elif len(sets) == 1:
                crown = tops[one] - 3
                left, right = centres[one] + one.right + GAP / 2, centres[other] - other.left - GAP / 2
                drawing.segment("set", start, (left, y), (left, crown), (right, crown), (right, y), end)
