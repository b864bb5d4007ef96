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
    # The share of the paper that is inked just outside the box, and as far out as a word beside it.
    near: float
    around: float
    # In how many directions there is such ink. A ring has it in all.
    sides: float
    # How complete a straight line through the box is. A crease makes one, and so does striking a tick out.
    level: float
    upright: float


class State(Enum):
    EMPTY = "empty"
    TICKED = "ticked"
    DOUBTFUL = "doubtful"


# Run `python -m tests.paper.trial` after changing any of these.
_MOST_TRACES_IF_EMPTY = 0.03
_MOST_NEAR_IF_EMPTY = 0.012
_RING = 0.6
# For a mark.
_LEAST_INSIDE = 0.14
_LEAST_STRENGTH = 0.25
_MOST_NEAR = 0.2
_RING_AROUND_A_MARK = 0.85
_WHOLE_LINE = 0.96
_FILLED = 0.75
_MORE_AROUND = 0.01
# So many marks show a student's habit.
_HABIT = 3
_LARGEST_WITHOUT_A_HABIT = 0.6
# How far a box may be from the script's others, as ratios.
_SIZES = (0.45, 1.35)
_LEAST_STRENGTH_BY_HABIT = 0.6
_MOST_OUTLINE = 1.2


def read_boxes(inks: Sequence[Ink | None]) -> list[State]:
    """All the boxes of one script. None stands for a box that was not found."""
    found = [ink for ink in inks if ink]
    outlines = [ink.outline for ink in found if ink.traces <= _MOST_TRACES_IF_EMPTY]
    most_outline = _MOST_OUTLINE * median(outlines or [0])
    marks = list(filter(_is_a_mark, found))
    habit = Ink(*map(median, zip(*marks, strict=True))) if len(marks) >= _HABIT else None
    states = []
    for ink in inks:
        if ink and _is_clear(ink) and ink.outline <= most_outline:
            states.append(State.EMPTY)
        else:
            states.append(State.TICKED if ink and _is_a_mark(ink) and _fits(ink, habit) else State.DOUBTFUL)
    remnants = [ink for ink in found if ink.traces > _MOST_TRACES_IF_EMPTY and _is_slight(ink)]
    if len(remnants) > max(len(marks), _HABIT):
        # The scan has lost too much of this pen to trust what is left of it.
        return [State.DOUBTFUL if ink and ink.traces else state for ink, state in zip(inks, states, strict=True)]
    return states


def _is_clear(ink: Ink) -> bool:
    return ink.traces <= _MOST_TRACES_IF_EMPTY and ink.near <= _MOST_NEAR_IF_EMPTY and ink.sides < _RING


def _is_slight(ink: Ink) -> bool:
    return ink.inside < _LEAST_INSIDE or ink.strength < _LEAST_STRENGTH


def _is_a_mark(ink: Ink) -> bool:
    # With the edge above and below it, any shading makes an upright line.
    is_struck_through = ink.level >= _WHOLE_LINE or (ink.upright == 1 and ink.inside < _FILLED)
    is_smothered = ink.near > _MOST_NEAR or ink.sides >= _RING_AROUND_A_MARK
    return not (_is_slight(ink) or is_struck_through or is_smothered)


def _fits(ink: Ink, habit: Ink | None) -> bool:
    if habit is None:
        return ink.inside < _LARGEST_WITHOUT_A_HABIT and ink.around <= _MORE_AROUND
    least, most = _SIZES
    return (
        least <= (ink.inside + ink.near) / (habit.inside + habit.near) <= most
        and ink.strength >= _LEAST_STRENGTH_BY_HABIT * habit.strength
        and ink.outline <= _MOST_OUTLINE * habit.outline
        and ink.around <= 2 * habit.around + _MORE_AROUND
        and (ink.inside < _FILLED or (habit.inside >= _FILLED and ink.near <= 2 * habit.near + _MORE_AROUND))
    )
