"""What the desk shows is how things stand, and a marker's slip costs no student anything."""

import io
import time
from base64 import b64decode

import pillow_heif
import pytest
from PIL import Image, ImageDraw

from grader.documents.pictures import embedded
from grader.files.reading import read_upload
from grader.grading.hand.rubric import excluded_by
from grader.paper.pictures import page_picture
from grader.record.basis import Item
from tests.support.desk import hidden_fields
from tests.support.desk_class import TREE, answers, picture
from tests.support.sheets import put


def test_publish_shows_feedback_that_only_a_comment_has_changed(course):
    marker = course.desk().instructor
    marker.post("publish", **hidden_fields(marker.text("publish"))).raise_for_status()
    while marker.web.get("progress").json()["isRunning"]:
        time.sleep(0.05)
    assert "Published." in marker.text("publish")
    marker.mark(marker.open("s001", "a"), comment="Neat.")
    page = marker.text("publish")
    assert ("Published." in page, "1 student: s001." in page) == (False, True)


def test_a_replaced_file_a_new_file_and_a_corrected_assignment_show_at_once(course):
    marker = course.desk().instructor
    put(course.submissions, {"s004.csv": answers("Better."), "s006.csv": answers("Late.")})
    assert "10 of 10" in marker.page("s004", "a")
    assert marker.token("s006")
    token = marker.token("s001")
    course.set_rubric([], points=7)
    assert "Not marked yet, of 7" in marker.text("answer", student=token, part="b")


def test_a_bad_assignment_or_a_moved_folder_is_explained_and_can_be_put_right(course):
    marker, file = course.desk().instructor, course.assignment / "assignment.yaml"
    text, moved = file.read_text(), course.submissions.with_name("moved")
    for harm, repair, cause in (
        (lambda: file.write_text("title: [oops"), lambda: file.write_text(text), "not valid YAML"),
        (lambda: course.submissions.rename(moved), lambda: moved.rename(course.submissions), "does not exist"),
        (lambda: course.assignment.rename(moved), lambda: moved.rename(course.assignment), "No such file"),
    ):
        harm()
        page = marker.web.get("", headers={"Accept": "text/html"}).text
        assert (cause in page, "Try again" in page, "Every decision so far is kept" in page) == (True, True, True)
        repair()
        marker.mark(marker.open("s001", "b"), points="3").raise_for_status()


def test_an_empty_entry_anothers_copy_and_two_levels_are_refused(course):
    marker = course.desk().instructor
    marker.mark(marker.open("s005", "a"), points="10")
    assert "Nothing has been entered" in marker.mend(marker.open("s005", "a"), [{"value": ""}]).text
    query, headers = {"student": marker.token("s004"), "name": "copy.csv"}, {"X-Grader-Desk": "1"}
    copy = answers("So.", TREE) + "student,,,,,s001\n"
    assert "stamped for another student" in marker.web.post("copy", params=query, content=copy, headers=headers).text
    assert "different levels" in marker.mark(marker.open("s001", "b"), items=["complete.", "one direction only."]).text
    assert (course.points("a")[3:], course.points("b")[0]) == ([None, 10], None)


@pytest.mark.parametrize(
    ("points", "with_the_second"),
    [([4, 2, 1, -1], [4, 1]), ([4, 2, 2, 0], [4, 0]), ([1, 2, 1], []), ([0, -1, -2], []), ([4, -1], [])],
)
def test_which_items_exclude_each_other(points, with_the_second):
    rubric = {str(place): Item(str(place), each, "") for place, each in enumerate(points)}
    assert [rubric[name].points for name in excluded_by(rubric["1"], rubric, 4)] == with_the_second


def has_ink_on_paper(data):
    darkest, lightest = Image.open(io.BytesIO(data)).convert("L").getextrema()
    return darkest < 80 and lightest > 200


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_a_scan_with_sixteen_bits_is_not_blank(kind, tmp_path):
    scan, stream = Image.new("I", (60, 40), 60_000), io.BytesIO()
    ImageDraw.Draw(scan).rectangle((10, 10, 30, 30), 5_000)
    scan.convert("I;16").save(stream, kind)
    assert has_ink_on_paper(page_picture(stream.getvalue(), 0))
    scan.convert("I;16").save(tmp_path / "figure.png")
    assert has_ink_on_paper(b64decode(embedded("figure.png", tmp_path).partition(",")[2]))


def test_what_was_typed_into_a_pdf_form_is_shown():
    import weasyprint

    empty, filled = (
        weasyprint.HTML(string=f'<input style="border: none; font-size: 60px" value="{text}">').write_pdf(
            pdf_forms=True
        )
        for text in ("", "MAX gets 4")
    )
    assert (has_ink_on_paper(page_picture(empty, 0)), has_ink_on_paper(page_picture(filled, 0))) == (False, True)


def test_a_heif_photo_is_left_to_a_person():
    pillow_heif.register_heif_opener()
    assert read_upload("s001.heif", picture("HEIF"))[0].by_hand
