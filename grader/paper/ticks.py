"""Decides from the measured ink whether each box is ticked. Whatever is not plain is left to a person.

One rule does most of the work: a box is read only if it looks like the rest of its script. So a rubbed-out tick is
fainter than the student's others, and a scribble is larger. Shading is a tick only from a student who always shades.
"""

from collections.abc import Sequence
from enum import Enum
from statistics import median
from typing import NamedTuple


class Ink(NamedTuple):
    """Each is from 0 to 1."""

    # The share of the box's inside that has any trace of ink, and the share that its strokes cover.
    traces: float
    inside: float
    # How dark those strokes are.
    strength: float
    # How dark the outline is, with anything that was drawn along it.
    outline: float
    # The share of the paper just outside the box that is inked.
    near: float
    # In how many directions there is ink further out. A ring has it in all.
    sides: float


class State(Enum):
    EMPTY = "empty"
    TICKED = "ticked"
    DOUBTFUL = "doubtful"


# Run `python -m tests.paper.trial` after changing any of these.
_MOST_TRACES_IF_EMPTY = 0.03
_MOST_NEAR_IF_EMPTY = 0.012
_MOST_OUTLINE_IF_EMPTY = 1.35
_RING = 0.6
_LEAST_INSIDE = 0.14
_LEAST_STRENGTH = 0.25
_MOST_NEAR = 0.2
_FILLED = 0.75
# So many marks show a student's habit.
_HABIT = 3
# How far a mark's size and darkness may be from that habit, as ratios.
_SIZES = (0.45, 1.7)
_LEAST_STRENGTH_BY_HABIT = 0.6


def read_boxes(inks: Sequence[Ink | None]) -> list[State]:
    """All the boxes of one script. None stands for a box that was not found."""
    found = [ink for ink in inks if ink]
    outlines = [ink.outline for ink in found if ink.traces <= _MOST_TRACES_IF_EMPTY]
    most_outline = _MOST_OUTLINE_IF_EMPTY * median(outlines or [0])
    marks = list(filter(_is_a_mark, found))
    habit = Ink(*map(median, zip(*marks, strict=True))) if len(marks) >= _HABIT else None
    states = []
    for ink in inks:
        if ink and _is_clear(ink) and ink.outline <= most_outline:
            states.append(State.EMPTY)
        else:
            states.append(State.TICKED if ink and _is_a_mark(ink) and _fits(ink, habit) else State.DOUBTFUL)
    return states


def _is_clear(ink: Ink) -> bool:
    return ink.traces <= _MOST_TRACES_IF_EMPTY and ink.near <= _MOST_NEAR_IF_EMPTY and ink.sides < _RING


def _is_a_mark(ink: Ink) -> bool:
    return (
        ink.inside >= _LEAST_INSIDE and ink.strength >= _LEAST_STRENGTH and ink.near <= _MOST_NEAR and ink.sides < 0.85
    )


def _fits(ink: Ink, habit: Ink | None) -> bool:
    if habit is None:
        return ink.inside < _FILLED
    least, most = _SIZES
    is_usual_size = least <= (ink.inside + ink.near) / (habit.inside + habit.near) <= most
    return is_usual_size and ink.strength >= _LEAST_STRENGTH_BY_HABIT * habit.strength
