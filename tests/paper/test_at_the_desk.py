"""Sorting and marking paper, as the desk's pages do it."""

import html
import io
import re
from contextlib import ExitStack

import pypdfium2
import pytest
from PIL import Image

from tests.paper.conftest import TICKS
from tests.paper.exams import parts, scanned
from tests.paper.simulator import Hand, Sheet, as_pdf
from tests.support.desk import hidden_fields, open_desk
from tests.support.sheets import LINE, put, run, save, settings


@pytest.fixture
def desk_on(quiz):
    with ExitStack() as stack:

        def start(stack_of_pages):
            put(quiz.scans, {"scan.pdf": as_pdf(stack_of_pages)})
            return stack.enter_context(open_desk(quiz.assignment, quiz.scans, quiz.out, *quiz.roster)).instructor

        yield start


def press(desk, label, action="place", page="paper", query=None, **sent):
    """Sends the first form of the card with that label."""
    card = desk.text(page, **query or {}).partition(f'aria-label="{label}"')[2]
    form = re.search(rf'<form (?:data-match|data-post="sort/{action}").*?</form>', card, re.DOTALL)[0]
    return desk.post(f"sort/{action}", **hidden_fields(form) | sent)


def test_a_numbered_copy_is_matched_and_a_wrong_match_is_mended_with_its_marks(quiz, pages, desk_on):
    desk = desk_on(pages[4])
    assert "Nobody on the roster" in press(desk, "Copy 4", owner="s04").json()["error"]
    press(desk, "Copy 4", owner="S003").raise_for_status()
    desk.mark(desk.open("s003", "why"), points="2").raise_for_status()
    desk.mend(desk.open("s003", "sum"), [{"value": "42"}]).raise_for_status()
    rematch(desk, "s003", "s004")
    found = quiz.grade({}, *quiz.roster)
    assert (found["s003"]["status"], found["s004"]["status"]) == ("missing", "graded")
    assert (parts(found["s004"])["sum"], parts(found["s004"])["why"]) == (1, 2)


def test_a_doubtful_box_is_settled_without_reopening_another_part(quiz, pages, desk_on):
    desk = desk_on(pages[3])
    press(desk, "Copy 3", owner="s003")
    desk.mark(desk.open("s003", "why"), points="3")
    shown = desk.text("boxes")
    (box,) = re.findall(r'data-box="([^"]+)"', shown)
    assert Image.open(io.BytesIO(desk.web.get(re.search(r'src="(picture[^"]+)"', shown)[1]).content)).size == (380, 260)
    kept = desk.post("sort/tick", name=box, is_ticked=False).json()
    assert desk.post("sort/tick", name=box, is_ticked=True).status_code == 409
    assert parts(quiz.grade({}, *quiz.roster)["s003"]) == {"line": 2, "cuts": 4, "sum": "marked_by_hand", "why": 3}
    desk.post("undo", seen=kept["action"]).raise_for_status()
    assert box in desk.text("boxes")


def test_an_extra_page_reopens_only_the_part_that_it_goes_on_with(quiz, pages, desk_on):
    spare = Sheet(pypdfium2.PdfDocument(quiz.folder / "print" / "spare-page.pdf")[0], fine=2)
    spare.write(100, 200, Hand())
    desk = desk_on([*pages[1], *scanned([spare])])
    for part in ("sum", "why"):
        desk.mark(desk.open("s001", part), points="1")
    assert quiz.grade({}, *quiz.roster)["s001"]["status"] == "needs_review"
    for place, expected in (
        ("part why", {"cuts": 4, "sum": 1, "why": "answer_changed"}),
        ("part cuts", {"cuts": "extra_page", "sum": 1, "why": 1}),
        ("rough work", {"cuts": 4, "sum": 1, "why": 1}),
    ):
        where = (
            {"page": "paper"} if place == "part why" else {"page": "script", "query": {"student": desk.token("s001")}}
        )
        card = desk.text(where["page"], **where.get("query", {})).partition('aria-label="scan.pdf, page 3"')[2]
        desk.post(
            "sort/place", **hidden_fields(card.partition("</form>")[0]), owner="s001", page=place
        ).raise_for_status()
        result = quiz.grade({}, *quiz.roster)["s001"]
        assert parts(result) == {"line": 2, **expected}
    assert (result["status"], result["points"]) == ("graded", 8)
    assert "Your extra page" in (quiz.out / "feedback" / "s001.html").read_text()


def test_one_scan_of_a_repeated_page_is_chosen(quiz, pages, desk_on):
    desk = desk_on([*pages[1], scanned(quiz.sit(1, {"cuts": ["None"]}))[0]])
    press(desk, "scan.pdf, page 3", "choose").raise_for_status()
    assert parts(quiz.grade({}, *quiz.roster)["s001"])["cuts"] == 0
    assert "scan.pdf, page 1" in desk.text("aside")


def test_a_pinned_comment_reaches_the_feedback_as_text(quiz, pages, desk_on):
    desk = desk_on([*pages[1], *pages[2]])
    answer, other = desk.open("s001", "why"), desk.open("s002", "why")
    pin = {"student": answer["student"], "part": "why", "judged": answer["judged"], "name": "1", "x": 0.5, "y": 0.25}
    assert desk.post("decide/pin", **pin, page=other["script"]["pages"][1]["key"], comment="No").status_code == 409
    desk.post("decide/pin", **pin, page=answer["script"]["pages"][1]["key"], comment="<b>Why?</b>").raise_for_status()
    desk.mark(answer, points="1")
    quiz.grade({}, *quiz.roster)
    own, others = ((quiz.out / "feedback" / f"{student}.html").read_text() for student in ("s001", "s002"))
    assert html.escape("<b>Why?</b>") in own
    assert 'class="pin" style="left: 50.0%; top: 25.0%"' in own
    assert "1 / 3</b>" in own
    assert "Why?" not in others


def test_hiding_names_covers_the_id_on_the_page(pages, desk_on):
    desk = desk_on(pages[1])
    key = desk.open("s001", "why")["script"]["pages"][0]["key"]

    def darkest():
        band = desk.web.get("picture", params={"key": key, "show": "id"})
        return Image.open(io.BytesIO(band.content)).convert("L").getextrema()[0]

    assert darkest() < 100
    desk.post("names")
    assert darkest() > 240
    assert not any("s001" in desk.text(page) for page in ("paper", "boxes", "history"))


def test_a_scan_of_the_worksheet_that_is_named_for_a_student_reaches_the_desk(tmp_path):
    assignment = save(tmp_path / "sheet", settings(LINE, {"ask": "winner"}))
    run("kit", assignment, "-o", tmp_path / "print", "--on-paper")
    put(tmp_path, {"class/s001.pdf": (tmp_path / "print" / "worksheet-on-paper.pdf").read_bytes()})
    with open_desk(assignment, tmp_path / "class", tmp_path / "out") as desk:
        answer = desk.instructor.next("a")
        page = desk.instructor.web.get("picture", params={"key": answer["script"]["pages"][0]["key"]})
        assert answer["student"] == desk.instructor.token("s001")
        assert page.headers["content-type"].startswith("image/")


def rematch(desk, student, owner):
    press(desk, "Copy 4", page="script", query={"student": desk.token(student)}, owner=owner).raise_for_status()


def test_a_mark_follows_a_script_there_and_back_but_an_extra_page_waits_again(quiz, pages, desk_on):
    desk = desk_on([*pages[4], scanned([quiz.blank_page(1, 1).back(0.25)])[0]])
    press(desk, "Copy 4", owner="s003")
    card = desk.text("paper").partition('aria-label="scan.pdf, page 3"')[2].partition("</form>")[0]
    desk.post("sort/place", **hidden_fields(card), owner="s003", page="rough work").raise_for_status()
    desk.mark(desk.open("s003", "line"), points="0.5")
    rematch(desk, "s003", "s004")
    rematch(desk, "s004", "s003")
    found = quiz.grade({}, *quiz.roster)
    assert parts(found["s003"])["line"] == 0.5
    assert {part["status"] for part in found["s004"]["parts"]} == {"missing"}
    assert "scan.pdf, page 3: It has writing" in quiz.said


def test_a_copy_that_was_set_aside_can_be_scanned_again(quiz, pages, desk_on):
    desk = desk_on(pages[1])
    press(desk, "Copy 1", page="script", query={"student": desk.token("s001")}).raise_for_status()
    assert parts(quiz.grade({"scan2.pdf": scanned(quiz.sit(1, TICKS[1]), turn=2)}, *quiz.roster)["s001"])["cuts"] == 4
    assert "2 set aside" in quiz.said


def test_neither_zeros_nor_accepting_gives_a_total_while_a_students_page_waits(quiz, pages, desk_on):
    desk = desk_on(pages[1][:1])
    for part in ("sum", "why"):
        desk.mark(desk.open("s001", part), points="0")
    assert quiz.grade({}, *quiz.roster)["s001"]["status"] == "graded"
    put(quiz.assignment, {"overrides.csv": "student,part,points,comment\ns001,*,ok,\n"})
    assert quiz.grade({"scan2.pdf": [pages[1][1]] * 2}, *quiz.roster)["s001"]["status"] == "needs_review"


def test_marks_follow_two_scripts_that_were_matched_the_wrong_way_round(quiz, pages, desk_on):
    desk = desk_on([*pages[3], *pages[4]])
    matches = [press(desk, f"Copy {copy}", owner=student).json() for copy, student in ((3, "s004"), (4, "s003"))]
    desk.mark(desk.open("s004", "why"), points="3")
    desk.mend(desk.open("s004", "sum"), [{"value": "42"}])
    desk.mark(desk.open("s003", "why"), points="0")
    for match in matches:
        desk.post("undo", seen=match["action"]).raise_for_status()
    for copy in (3, 4):
        press(desk, f"Copy {copy}", owner=f"s00{copy}").raise_for_status()
    found = quiz.grade({}, *quiz.roster)
    assert [(parts(found[each])["sum"], parts(found[each])["why"]) for each in ("s003", "s004")] == [
        (1, 3),
        ("marked_by_hand", 0),
    ]


def test_swapping_copies_back_one_at_a_time_leaves_no_page_and_no_mark_behind(quiz, pages, desk_on):
    desk = desk_on([*pages[3], *pages[4], *scanned([quiz.blank_page(1, 1).back(0.25)])])

    def place_the_extra_page(student):
        card = desk.text("paper").partition('aria-label="scan.pdf, page 5"')[2].partition("</form>")[0]
        desk.post("sort/place", **hidden_fields(card), owner=student, page="part why").raise_for_status()

    for copy, student in ((3, "s004"), (4, "s003")):
        press(desk, f"Copy {copy}", owner=student)
    place_the_extra_page("s004")
    for student, points in (("s004", "3"), ("s003", "0")):
        desk.mark(desk.open(student, "why"), points=points)
    desk.mend(desk.open("s004", "sum"), [{"value": "42"}])
    rematch(desk, "s003", "s004")
    press(desk, "Copy 3", page="script", query={"student": desk.token("s004")}, owner="s003").raise_for_status()
    assert "Keep it" not in desk.page("s003", "why")
    place_the_extra_page("s003")
    undo = re.search(r'<form data-post="undo".*?Undo the mend', desk.page("s003", "sum"), re.DOTALL)[0]
    desk.post("undo", **hidden_fields(undo)).raise_for_status()
    found = quiz.grade({}, *quiz.roster)
    assert [(parts(found[each])["sum"], parts(found[each])["why"]) for each in ("s003", "s004")] == [
        ("marked_by_hand", 3),
        ("marked_by_hand", 0),
    ]


def test_a_student_who_loses_a_script_is_absent_again_and_gets_the_marks_back_with_it(quiz, pages, desk_on):
    desk = desk_on(pages[4])
    press(desk, "Copy 4", owner="s004")
    desk.mark(desk.open("s004", "why"), points="2")
    aside = press(desk, "Copy 4", page="script", query={"student": desk.token("s004")}).json()
    assert quiz.grade({}, *quiz.roster)["s004"]["status"] == "missing"
    desk.post("undo", seen=aside["action"]).raise_for_status()
    assert parts(quiz.grade({}, *quiz.roster)["s004"])["why"] == 2


def test_a_typed_answer_is_not_marked_against_a_game_that_was_never_printed(quiz, pages, desk_on):
    desk = desk_on(pages[1])
    desk.mend(desk.open("s001", "cuts"), [{"value": "C2, C3"}]).raise_for_status()
    file = quiz.assignment / "assignment.yaml"
    file.write_text(file.read_text().replace("[2, 4, 6]", "[6, 4, 2]"))
    assert parts(quiz.grade({}, *quiz.roster)["s001"])["cuts"] == "changed_since_printing"


def test_a_zero_for_a_missing_page_never_passes_to_another_student_who_lacks_it(quiz, pages, desk_on):
    desk = desk_on([pages[1][0]])
    desk.mark(desk.open("s001", "why"), points="0")
    found = quiz.grade({"scan2.pdf": [pages[2][0]]}, *quiz.roster)
    assert [parts(found[each])["why"] for each in ("s001", "s002")] == [0, "missing_page"]
    found = quiz.grade({"scan3.pdf": [pages[1][1]]}, *quiz.roster)
    assert [parts(found[each])["why"] for each in ("s001", "s002")] == ["answer_changed", "missing_page"]
