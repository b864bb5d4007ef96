"""A few of the simulated scans. `python -m tests.paper.trial` makes many more."""

import io
import random
from collections import Counter
from contextlib import closing

import pytest
from PIL import ExifTags, Image, ImageOps

from grader.paper.pictures import Scan
from grader.paper.reading import read_page
from grader.paper.scanned import Found
from grader.paper.ticks import State, read_boxes
from tests.paper import trial
from tests.paper.exams import scanned
from tests.paper.simulator import STYLES, Hand, Sheet


def picture(jpeg):
    with closing(Scan(jpeg)) as scan:
        return scan.picture(0)


def test_no_box_is_misread_and_no_page_is_taken_for_another(printed_quiz):
    verdicts, pages = Counter(), Counter()
    for seed in range(8):
        _, boxes, own = trial.sit(printed_quiz.pdf, printed_quiz.printed, seed)
        verdicts.update(trial.verdicts(boxes))
        pages += own
    assert pages == {"sorted": 8}
    assert not [kind for kind, outcome in verdicts if outcome == "misread"]
    assert verdicts["empty", "to a person"] <= 0.03 * verdicts["empty", "read"]
    assert sum(verdicts[style, "read"] for style in STYLES) > 25


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", ["scribbled out", "ringed", "dot"])
def test_an_unclear_box_goes_to_a_person_and_its_neighbours_do_not(printed_quiz, style, kind):
    sheet, _ = printed_quiz.sit(1, {"line": ["B", "B1"], "cuts": ["C2", "C3", ("D2", kind)]}, Hand(style))
    reading = read_page(picture(*scanned([sheet], dpi=150)), printed_quiz.printed)
    states = zip(printed_quiz.layout().boxes_on(1), read_boxes(reading.boxes), strict=True)
    marked = [(box.option.label, state) for box, state in states if state is not State.EMPTY]
    assert marked == [*((label, State.TICKED) for label in ("B", "B1", "C2", "C3")), ("D2", State.DOUBTFUL)]


@pytest.mark.parametrize(("show_through", "found"), [(0.05, Found.BLANK), (0.25, Found.NO_CODE)])
def test_the_back_of_a_page_is_never_taken_for_its_front(printed_quiz, show_through, found):
    back = printed_quiz.blank_page(1, 1).back(show_through)
    assert read_page(picture(*scanned([back], dpi=200)), printed_quiz.printed).found is found


def test_one_letter_in_light_pencil_is_not_a_blank_page(printed_quiz):
    sheet = Sheet(None, random.Random(1))
    sheet.write(200, 300, Hand(pen="hard pencil", width=0.8), letters=1)
    assert read_page(picture(*scanned([sheet])), printed_quiz.printed).found is Found.NO_CODE


def test_no_box_is_read_from_a_page_whose_shape_is_not_known(printed_quiz, pages):
    whole = picture(pages[1][0])
    for spoilt in (ImageOps.mirror(whole), whole.crop((0, 0, whole.width, whole.height // 2)).rotate(180)):
        reading = read_page(spoilt, printed_quiz.printed)
        assert (reading.code.copy, reading.code.page, reading.corners, reading.boxes) == (1, 1, None, ())
    assert reading.turns == 2


def test_a_photo_of_two_pages_is_neither(printed_quiz, pages):
    left, right = (Image.open(io.BytesIO(pages[copy][0])).convert("RGB") for copy in (1, 2))
    both = ImageOps.expand(left, (0, 0, right.width, 0))
    both.paste(right, (left.width, 0))
    assert read_page(both, printed_quiz.printed).found is Found.SEVERAL_PAGES


def saved_as(way, page):
    """The same page, as other scanners and phones save it."""
    stream = io.BytesIO()
    if way == "turned by its metadata":
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = 6
        page.rotate(90, expand=True).save(stream, "JPEG", exif=exif)
    elif way == "16 bits":
        page.convert("L").convert("I").point(lambda level: level * 256).convert("I;16").save(stream, "TIFF")
    elif way == "black and white":
        page.convert("L").point(lambda level: 255 * (level > 180)).convert("1").save(
            stream, "TIFF", compression="group4"
        )
    else:
        mode, kind = way.split()
        page.convert(mode).save(stream, kind)
    return stream.getvalue()


@pytest.mark.parametrize(
    "way",
    ["turned by its metadata", "16 bits", "black and white", "CMYK JPEG", "RGBA PNG", "RGB HEIF", "RGB WEBP", "L PDF"],
)
def test_a_page_reads_the_same_however_it_was_saved(printed_quiz, way):
    page = picture(*scanned(printed_quiz.sit(1, {"cuts": ["C2", "C3", "D"]})[:1], dpi=150))
    reading = read_page(picture(saved_as(way, page)), printed_quiz.printed)
    states = zip(printed_quiz.layout().boxes_on(1), read_boxes(reading.boxes), strict=True)
    assert {box.option.label: state for box, state in states if state is not State.EMPTY} == dict.fromkeys(
        ("C2", "C3", "D"), State.TICKED
    )
