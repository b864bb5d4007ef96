"""The sample exam, from the scanner's stack to a total, in a laptop's window."""

import pytest

from grader import solve
from tests.paper.exams import Exam, scanned
from tests.paper.simulator import as_pdf
from tests.support.desk import open_desk
from tests.support.sheets import put

WINDOW = {"width": 1366, "height": 657}
# What the marker types for each handwritten part. Each piece is one action.
MARKING = {
    "p1c": ["1", "n"],
    "p1d": ["="],
    "p1e": ["="],
    "p2a": ["x < 6", "\n"],
    "p2b": ["="],
    "p3a": ["0"],
    "p4a": ["="],
    "p5b": ["="],
    "p6a": ["="],
    "p6b": ["="],
}


@pytest.fixture
def exam(tmp_path):
    exam = Exam.sample(tmp_path, "--copies", "1")
    file = exam.assignment / "assignment.yaml"
    file.write_text(
        file.read_text().replace("ask: windows,", "ask: windows, rubric: [{points: -1, comment: A slip.}],")
    )
    key = {part: [row["value"] for row in solve(exam.assignment)["answers"][part]] for part in ("p1a", "p1b")}
    ticks = {"p1a": key["p1a"][1:], "p1b": [*key["p1b"], ("M2", "scribbled out")], "p5a": ["B"]}
    put(exam.scans, {"scan0001.pdf": as_pdf(scanned(exam.sit(1, ticks), turn=181))})
    with open_desk(exam.assignment, exam.scans, exam.out) as desk:
        exam.link = desk.instructor.link
        yield exam


def loaded(page):
    page.wait_for_selector("#loading", state="detached")


def test_a_script_takes_fifteen_actions_and_each_answer_fits_the_window(exam, page):
    page.set_viewport_size(WINDOW)
    page.goto(f"{exam.link}paper")
    loaded(page)
    page.keyboard.type("s001\n")
    page.wait_for_selector("text=Matched to s001")
    page.goto(f"{exam.link}boxes")
    loaded(page)
    page.keyboard.press("n")
    page.wait_for_selector("[aria-pressed=true]")
    for part, actions in MARKING.items():
        page.goto(f"{exam.link}next?part={part}")
        loaded(page)
        place, pane = (page.locator(each).bounding_box() for each in (".script-page .place", "#script"))
        assert (
            pane["y"]
            <= place["y"]
            < place["y"] + place["height"]
            <= pane["y"] + pane["height"] + 1
            <= WINDOW["height"] + 1
        )
        assert page.evaluate("document.documentElement.scrollHeight") <= WINDOW["height"]
        if part == "p4a":
            check_the_whole_page_and_a_pin(page)
        with page.expect_navigation():
            page.keyboard.type("".join(actions))
    assert 2 + 1 + sum(map(len, MARKING.values())) == 15
    result = exam.grade({})["s001"]
    assert (result["status"], result["points"]) == ("graded", 44 - 1 - 0.4 - 4)
    feedback = (exam.out / "feedback" / "s001.html").read_text()
    assert "Look here" in feedback
    assert "From the key" in feedback


def check_the_whole_page_and_a_pin(page):
    page.keyboard.press(" ")
    sheet = page.locator(".script-page:has(.place)")
    whole, pane = sheet.bounding_box(), page.locator("#script").bounding_box()
    assert (whole["y"], whole["height"]) == pytest.approx((pane["y"], pane["height"]), abs=2)
    page.wait_for_function("image => image.naturalWidth > 0", arg=sheet.locator("img").element_handle())
    page.keyboard.type("pLook here\n")
    page.wait_for_selector(".script-page .pin")
