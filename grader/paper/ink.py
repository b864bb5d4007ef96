"""Measures the ink in and around a box, and tells whether a page has any. It decides nothing: `ticks.py` does."""

import math
import zlib
from base64 import b64decode, b64encode
from functools import cache, lru_cache
from itertools import product

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from grader.paper.geometry import Projection
from grader.paper.layout import BOX_SIDE, Point
from grader.paper.ticks import Ink

# Pixels to a point: in the straightened patch around a box, and in the picture of the page as it was printed.
_SCALE = 2
PRINT_SCALE = 4
# The rest are in a patch's pixels, from the box's centre: the clear inside, the middle of the outline, the end of its
# blur, how far a mark that was meant for the box may miss it, and how large a ring around it may be.
_INSIDE, _OUTLINE, _EDGE, _NEAR, _AROUND = 7, BOX_SIDE - 1, 14, 19, 28
# How far a curled page may have moved the box.
_DRIFT = 8
_SIDE = 2 * _AROUND
_SECTORS = 8
_SLOPES = [tenths / 10 for tenths in range(-3, 4)]
_SWAP_AXES = Image.Transpose.TRANSPOSE
# Darkness runs from 0 for the paper to 255. Anything above the first is ink, or its trace. The second is surely ink.
_TRACE, _STROKE = 30, 42
_LEAST_OUTLINE = 25
# A page is looked over at about this length.
_PAGE_PIXELS = 1000
# There: how much darker than the paper a pixel must be, and how many such pixels, in strokes, are writing.
_WRITING, _MOST_SPECKS = 26, 25


def printed_around(page: Image.Image, centre: Point) -> str:
    """Which pixels near a box the printer inks, with a little to spare, as text."""
    left, top = (PRINT_SCALE * (each - _AROUND / _SCALE) for each in centre)
    side = _SIDE * PRINT_SCALE / _SCALE
    patch = page.resize((_SIDE, _SIDE), Image.Resampling.BOX, (left, top, left + side, top + side))
    inked = patch.point(lambda level: 255 * (level < 255 - _TRACE)).filter(ImageFilter.MaxFilter(5))
    return b64encode(zlib.compress(inked.convert("1").tobytes())).decode()


@lru_cache(maxsize=512)
def _clear_paper(printed: str) -> Image.Image:
    return ImageChops.invert(Image.frombytes("1", (_SIDE, _SIDE), zlib.decompress(b64decode(printed))).convert("L"))


def measure(picture: Image.Image, projection: Projection, centre: Point, printed: str) -> Ink | None:
    """None if the box is not where it should be, as under a fold."""
    patch = _darkness(picture, projection, centre)
    (across, left_right), (down, top_bottom) = _find_outline(patch), _find_outline(patch.transpose(_SWAP_AXES))
    if min(left_right, top_bottom) < _LEAST_OUTLINE:
        return None
    patch = patch.crop((across, down, across + _SIDE, down + _SIDE))
    inside = patch.crop(_square(_INSIDE)).histogram()
    strength = _level_at(inside, 0.95)
    outside = ImageChops.darker(patch, _clear_paper(printed))
    # Half of a stroke's darkness marks its edge, however blurred it is.
    half, has_ink = max(strength // 2, _TRACE), strength >= _TRACE
    # A word beside a light mark is in the same light pencil.
    ring = outside.point(_threshold(min(half, _STROKE) if has_ink else _STROKE))
    sectors = [ring.histogram(sector)[255] for sector in _sectors()]
    return Ink(
        traces=_share(inside, _TRACE),
        inside=_share(inside, half),
        strength=round(strength / 255, 2),
        outline=round(_mean(patch.histogram(_frame(_INSIDE, _EDGE))) / 255, 3),
        near=_share(outside.histogram(_frame(_EDGE, _NEAR)), _STROKE),
        around=round(sum(sectors) / (_SIDE**2 - (2 * _EDGE) ** 2), 3),
        sides=round(sum(count > 3 for count in sectors) / _SECTORS, 2),
        level=_best_line(patch, half * 4 // 5) if has_ink else 0,
        upright=_best_line(patch.transpose(_SWAP_AXES), half) if has_ink else 0,
    )


def _best_line(patch: Image.Image, darkness: int) -> float:
    """How complete the best nearly level line is that runs right through the box."""
    inked, best, reach = patch.point(_threshold(darkness)), 0, _EDGE + 1
    for slope in _SLOPES:
        shear = (1, 0, _AROUND - reach, slope, 1, _AROUND - _INSIDE - slope * reach)
        rows = inked.transform((2 * reach, 2 * _INSIDE), Image.Transform.AFFINE, shear)
        best = max(best, *rows.resize((1, rows.height), Image.Resampling.BOX).tobytes())
    return round(best / 255, 2)


def _darkness(picture: Image.Image, projection: Projection, centre: Point) -> Image.Image:
    """The straightened patch around a box, measured against the paper there, so that a shadow is not ink."""
    reach = _AROUND + _DRIFT
    view = projection.for_a_view(centre[0] - reach / _SCALE, centre[1] - reach / _SCALE, _SCALE)
    patch = picture.transform((2 * reach,) * 2, Image.Transform.PERSPECTIVE, view, Image.Resampling.BILINEAR)
    # A yellow highlighter shows only in the blue.
    grey = ImageChops.darker(patch.convert("L"), patch.getchannel("B"))
    return grey.point(_against(max(_level_at(grey.histogram(), 0.7), 1)))


def _find_outline(patch: Image.Image) -> tuple[int, int]:
    """Where to cut the patch so that the box's two sides are centred, and how clearly the fainter of them shows."""
    middle = _AROUND + _DRIFT
    band = (0, middle - _INSIDE, patch.width, middle + _INSIDE)
    profile = patch.resize((patch.width, 1), Image.Resampling.BOX, band).tobytes()

    def sides(shift: int) -> tuple[int, int]:
        left, right = shift + _AROUND - _OUTLINE, shift + _AROUND + _OUTLINE
        return (
            (profile[left - 1] + profile[left]) // 2 - profile[left - 4],
            (profile[right - 1] + profile[right]) // 2 - profile[right + 3],
        )

    best = max(range(2 * _DRIFT + 1), key=lambda shift: (sum(sides(shift)) + min(sides(shift)), -abs(shift - _DRIFT)))
    return best, min(sides(best))


def is_blank(grey: Image.Image) -> bool:
    """It errs towards ink. Left out are the edge, where a scanner casts its shadow, and the corners, for a staple."""
    small = grey.reduce(max(1, round(max(grey.size) / _PAGE_PIXELS)))
    rim = max(small.size) // 50
    small = small.crop((rim, rim, small.width - rim, small.height - rim))
    coarse = small.reduce(8).filter(ImageFilter.MaxFilter(3))
    if _level_at(coarse.histogram(), 0.5) < 128:
        return False
    paper = coarse.resize(small.size, Image.Resampling.BILINEAR)
    darkness, corner = ImageChops.subtract(paper, small), max(small.size) // 15
    for left, top in product((0, small.width - corner), (0, small.height - corner)):
        darkness.paste(0, (left, top, left + corner, top + corner))
    return sum(darkness.histogram()[_WRITING:]) <= _MOST_SPECKS


def _square(reach: int) -> tuple[int, int, int, int]:
    return _AROUND - reach, _AROUND - reach, _AROUND + reach, _AROUND + reach


@cache
def _frame(inner: int, outer: int) -> Image.Image:
    mask = Image.new("L", (_SIDE, _SIDE))
    mask.paste(255, _square(outer))
    mask.paste(0, _square(inner))
    return mask


@cache
def _sectors() -> list[Image.Image]:
    masks = [Image.new("L", (_SIDE, _SIDE)) for _ in range(_SECTORS)]
    angle = 360 / _SECTORS
    for number, mask in enumerate(masks):
        ImageDraw.Draw(mask).pieslice((0, 0, _SIDE, _SIDE), (number - 0.5) * angle, (number + 0.5) * angle, fill=255)
        mask.paste(0, _square(_EDGE))
    return masks


@cache
def _against(paper: int) -> list[int]:
    return [max(0, round(255 * (paper - level) / paper)) for level in range(256)]


@cache
def _threshold(darkness: int) -> list[int]:
    return [255 * (level >= darkness) for level in range(256)]


def _level_at(histogram: list[int], share: float) -> int:
    """The level that so great a share of the pixels is at or below."""
    left = math.ceil(share * sum(histogram))
    for level, count in enumerate(histogram):
        left -= count
        if left <= 0:
            return level
    return 255


def _share(histogram: list[int], least: int) -> float:
    return round(sum(histogram[least:]) / sum(histogram), 3)


def _mean(histogram: list[int]) -> float:
    return sum(level * count for level, count in enumerate(histogram)) / sum(histogram)
