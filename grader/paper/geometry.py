"""Maps places on the printed page to pixels of its scan, which may be turned, skewed or seen at an angle."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.paper.layout import Point, Size

# Where a page's corners lie in its scan, clockwise from the top left.
Corners = tuple[Point, Point, Point, Point]
# The fit works in thousands, which keeps its equations well conditioned.
_UNIT = 1000


@dataclass(frozen=True)
class Projection:
    """(x, y) goes to ((ax + by + c) / w, (dx + ey + f) / w), where w is gx + hy + 1. Pillow takes the same eight."""

    terms: tuple[float, ...]

    @classmethod
    def fitted(cls, pairs: Sequence[tuple[Point, Point]]) -> "Projection":
        """By least squares, from each printed place and its pixel."""
        equations = []
        for (x, y), (u, v) in pairs:
            x, y, u, v = x / _UNIT, y / _UNIT, u / _UNIT, v / _UNIT
            equations.append([x, y, 1, 0, 0, 0, -u * x, -u * y, u])
            equations.append([0, 0, 0, x, y, 1, -v * x, -v * y, v])
        a, b, c, d, e, f, g, h = _least_squares(equations)
        return cls((a, b, c * _UNIT, d, e, f * _UNIT, g / _UNIT, h / _UNIT))

    @classmethod
    def onto(cls, size: Size, corners: Corners) -> "Projection":
        return cls.fitted(list(zip(corners_of(0, 0, *size), corners, strict=True)))

    def __call__(self, point: Point) -> Point:
        (a, b, c, d, e, f, g, h), (x, y) = self.terms, point
        weight = g * x + h * y + 1
        return (a * x + b * y + c) / weight, (d * x + e * y + f) / weight

    def for_a_view(self, left: float, top: float, scale: float) -> tuple[float, ...]:
        """The terms for a picture that starts at that place on the page, and has `scale` pixels to a point."""
        a, b, c, d, e, f, g, h = self.terms
        weight = g * left + h * top + 1
        across, down = a * left + b * top + c, d * left + e * top + f
        terms = (a / scale, b / scale, across, d / scale, e / scale, down, g / scale, h / scale)
        return tuple(term / weight for term in terms)


def corners_of(left: float, top: float, width: float, height: float) -> Corners:
    return (left, top), (left + width, top), (left + width, top + height), (left, top + height)


def _least_squares(equations: Sequence[Sequence[float]]) -> list[float]:
    """Each equation ends with its right-hand side. This solves the normal equations by Gauss-Jordan elimination."""
    columns = list(zip(*equations, strict=True))
    rows = [[sum(p * q for p, q in zip(one, other, strict=True)) for other in columns] for one in columns[:-1]]
    for place, pivot_row in enumerate(rows):
        pivot = pivot_row[place]
        pivot_row[:] = [entry / pivot for entry in pivot_row]
        for row in rows:
            if row is not pivot_row:
                factor = row[place]
                row[:] = [entry - factor * other for entry, other in zip(row, pivot_row, strict=True)]
    return [row[-1] for row in rows]
