"""Reads one scanned page: which page it is, how it lies, and how much ink its boxes hold."""

from collections.abc import Iterator, Mapping

import zxingcpp
from PIL import Image, ImageFilter

from grader.paper import codes, ink
from grader.paper.codes import SPARE, Code
from grader.paper.geometry import Corners, Projection, corners_of
from grader.paper.layout import Layout, Point
from grader.paper.printed import Printed
from grader.paper.scanned import Found, Reading

# With so many codes, the page's shape is known. A staple may hide the fourth.
_ENOUGH = 3
# Where each code lies, by the page that it names and then by its corner.
Sightings = dict[Code, dict[int, list[Point]]]


def read_page(picture: Image.Image, printed: Printed) -> Reading:
    grey = picture.convert("L")
    sightings = _find_codes(grey)
    if not sightings and ink.is_blank(grey):
        return Reading(Found.BLANK)
    for other in _other_views(grey):
        if len(sightings) > 1 or any(len(corners) >= _ENOUGH for corners in sightings.values()):
            break
        for code, corners in _find_codes(other, scale=other.width / grey.width).items():
            sightings[code] = corners | sightings.get(code, {})
    if len(sightings) != 1:
        return Reading(Found.SEVERAL_PAGES if sightings else Found.NO_CODE)
    ((code, corners),) = sightings.items()
    layout = printed.layout_for(code)
    return _read_our_page(picture, code, corners, layout) if layout else Reading(Found.FOREIGN)


def _read_our_page(picture: Image.Image, code: Code, found: Mapping[int, list[Point]], layout: Layout) -> Reading:
    pairs = [pair for corner in found for pair in zip(codes.place_of(corner, layout.size), found[corner], strict=True)]
    if len(found) < _ENOUGH:
        # A guess at the shape could cut some writing off, so such a page is shown as it was scanned.
        return Reading(Found.OURS, code, size=layout.size, turns=_turns(pairs[0][1], pairs[1][1]))
    projection = Projection.fitted(pairs)
    first, second, third, fourth = (_rounded(projection(corner)) for corner in corners_of(0, 0, *layout.size))
    corners: Corners = (first, second, third, fourth)
    boxes = layout.boxes_on(code.page) if code.page != SPARE else []
    inks = tuple(ink.measure(picture, projection, box.centre, box.printed) for box in boxes)
    return Reading(Found.OURS, code, corners, layout.size, inks)


def _turns(left: Point, right: Point) -> int:
    """The quarter turns clockwise that make the line between these points run from left to right."""
    across, down = right[0] - left[0], right[1] - left[1]
    if abs(across) > abs(down):
        return 0 if across > 0 else 2
    return 3 if down > 0 else 1


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def _find_codes(grey: Image.Image, scale: float = 1) -> Sightings:
    sightings: Sightings = {}
    formats = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2)
    for symbol in zxingcpp.read_barcodes(grey, formats, try_rotate=False, try_downscale=False, try_invert=False):
        if parsed := codes.parse(symbol.text):
            (code, corner), place = parsed, symbol.position
            points = (place.top_left, place.top_right, place.bottom_right, place.bottom_left)
            sightings.setdefault(code, {})[corner] = [(point.x / scale, point.y / scale) for point in points]
    return sightings


def _other_views(grey: Image.Image) -> Iterator[Image.Image]:
    """For a blurred page, a grainy one, and one that is small in its photo."""
    yield grey.filter(ImageFilter.UnsharpMask(radius=3, percent=200, threshold=0))
    yield grey.filter(ImageFilter.BoxBlur(1))
    yield grey.resize((grey.width * 3 // 2, grey.height * 3 // 2), Image.Resampling.BICUBIC)
