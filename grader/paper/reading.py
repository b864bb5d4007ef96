"""Reads one scanned page: which page it is, how it lies, and how much ink its boxes hold."""

import math
from collections.abc import Callable, Mapping

import zxingcpp
from PIL import Image, ImageFilter, ImageStat

from grader.paper import codes, ink
from grader.paper.codes import Code
from grader.paper.geometry import Corners, Projection, corners_of
from grader.paper.layout import Layout, Point
from grader.paper.printed import Printed
from grader.paper.scanned import Found, Reading

# With so many codes, the page's shape is known. A staple may hide the fourth.
_ENOUGH = 3
# How much a printed code's lightness varies, as a share of its mean.
_LEAST_CONTRAST = 0.17
# If a code lies further than this share of its side from where the others put it, the page is bent or mirrored.
_MOST_MISFIT = 0.2
# For a blurred page, a grainy one, and one that is small in its photo.
_ENHANCEMENTS: tuple[Callable[[Image.Image], Image.Image], ...] = (
    lambda grey: grey.filter(ImageFilter.UnsharpMask(radius=3, percent=200, threshold=0)),
    lambda grey: grey.filter(ImageFilter.BoxBlur(1)),
    lambda grey: grey.resize((grey.width * 3 // 2, grey.height * 3 // 2), Image.Resampling.BICUBIC),
)
# Where each code lies, by the page that it names and then by its corner.
Sightings = dict[Code, dict[int, list[Point]]]


def read_page(picture: Image.Image, printed: Printed) -> Reading:
    grey = picture.convert("L")
    sightings = _find_codes(grey, grey)
    if not sightings and ink.is_blank(grey):
        return Reading(Found.BLANK)
    for enhance in _ENHANCEMENTS:
        if len(sightings) > 1 or any(len(corners) >= _ENOUGH for corners in sightings.values()):
            break
        for code, corners in _find_codes(enhance(grey), grey).items():
            sightings[code] = corners | sightings.get(code, {})
    if len(sightings) != 1:
        return Reading(Found.SEVERAL_PAGES if sightings else Found.NO_CODE)
    ((code, corners),) = sightings.items()
    layout = printed.layout_for(code)
    return _read_our_page(picture, code, corners, layout) if layout else Reading(Found.FOREIGN)


def codes_at_a_glance(picture: Image.Image) -> list[Code]:
    grey = picture.convert("L")
    return list(_find_codes(grey, grey))


def _read_our_page(picture: Image.Image, code: Code, found: Mapping[int, list[Point]], layout: Layout) -> Reading:
    pairs = [pair for corner in found for pair in zip(codes.place_of(corner, layout.size), found[corner], strict=True)]
    projection = Projection.fitted(pairs) if len(found) >= _ENOUGH else None
    side = math.dist(pairs[0][1], pairs[1][1])
    if not projection or any(math.dist(projection(place), pixel) > _MOST_MISFIT * side for place, pixel in pairs):
        # A guess at the shape could cut some writing off, so such a page is shown as it was scanned.
        return Reading(Found.OURS, code, size=layout.size, turns=_turns(pairs[0][1], pairs[1][1]))
    first, second, third, fourth = (_rounded(projection(corner)) for corner in corners_of(0, 0, *layout.size))
    corners: Corners = (first, second, third, fourth)
    inks = tuple(ink.measure(picture, projection, box.centre, box.printed) for box in layout.boxes_on(code.page))
    return Reading(Found.OURS, code, corners, layout.size, inks)


def _turns(left: Point, right: Point) -> int:
    """The quarter turns clockwise that make the line between these points run from left to right."""
    across, down = right[0] - left[0], right[1] - left[1]
    if abs(across) > abs(down):
        return 0 if across > 0 else 2
    return 3 if down > 0 else 1


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def _find_codes(enhanced: Image.Image, grey: Image.Image) -> Sightings:
    """The places are in the pixels of `grey`, which is the page as it came."""
    sightings: Sightings = {}
    formats, scale = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2), grey.width / enhanced.width
    for symbol in zxingcpp.read_barcodes(enhanced, formats, try_rotate=False, try_downscale=False, try_invert=False):
        place = symbol.position
        points = [
            (scale * at.x, scale * at.y)
            for at in (place.top_left, place.top_right, place.bottom_right, place.bottom_left)
        ]
        if (parsed := codes.parse(symbol.text)) and not _only_shows_through(grey, points):
            code, corner = parsed
            sightings.setdefault(code, {})[corner] = points
    return sightings


def _only_shows_through(grey: Image.Image, points: list[Point]) -> bool:
    """A code on the other side of thin paper can be decoded too."""
    xs, ys = zip(*points, strict=True)
    levels = ImageStat.Stat(grey.crop((min(xs), min(ys), max(xs), max(ys))))
    return levels.stddev[0] < _LEAST_CONTRAST * levels.mean[0]
