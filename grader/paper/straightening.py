"""Cuts a page, or a piece of one, out of its scan, upright and true to its printed shape."""

import io
from collections.abc import Sequence

from PIL import Image, ImageOps

from grader.paper.geometry import Corners, Projection
from grader.paper.layout import Size
from grader.paper.pictures import as_jpeg

# Its left, top, width and height, in points.
Piece = tuple[float, float, float, float]


def straightened(
    jpeg: bytes,
    size: Size,
    corners: Corners | None,
    turns: int,
    scale: float,
    piece: Piece | None = None,
    hidden: Sequence[Piece] = (),
) -> bytes:
    """`scale` is in pixels to a point. A page without corners is only turned. The `hidden` pieces are left white."""
    picture: Image.Image = Image.open(io.BytesIO(jpeg))
    left, top, width, height = piece or (0, 0, *size)
    pixels = (round(width * scale), round(height * scale))
    if corners:
        view = Projection.onto(size, corners).for_a_view(left, top, scale)
        picture = picture.transform(
            pixels, Image.Transform.PERSPECTIVE, view, Image.Resampling.BILINEAR, fillcolor="white"
        )
    else:
        whole = (round(size[0] * scale), round(size[1] * scale))
        picture = ImageOps.pad(picture.rotate(-90 * turns, expand=True), whole, color="white")
        picture = picture.crop(_in_pixels((left, top, width, height), scale))
    for x, y, across, down in hidden:
        picture.paste("white", _in_pixels((x - left, y - top, across, down), scale))
    return as_jpeg(picture, quality=70)


def _in_pixels(piece: Piece, scale: float) -> tuple[int, int, int, int]:
    left, top, width, height = (scale * length for length in piece)
    return round(left), round(top), round(left + width), round(top + height)
