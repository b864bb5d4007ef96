"""Headings and the due date on a worksheet, and the one that is answered on paper."""

import json
import re

import pytest

from grader.assignment.load import Assignment
from grader.documents.renderer import Renderer
from grader.kit.contents import kit_files
from grader.kit.due import due_date, late_penalty
from grader.kit.on_paper import worksheet_on_paper
from grader.kit.room import room_for
from tests.questions.test_contract import EXAMPLES, posed
from tests.support.pdfs import measure
from tests.support.sheets import CHANCE, LINE, pose, put, run, save, settings, shipped

PARIS = {"due": "2026-03-02 17:00:00", "timezone": "Europe/Paris", "extensions": {"S002": "2026-03-09"}}


@pytest.mark.parametrize(
    ("late", "student", "expected"),
    [
        (None, "", ""),
        ({"percent": 10}, "", ""),
        ({"due": "2026-03-02"}, "", "Monday 2 March 2026, 23:59"),
        ({"due": "2026-03-02T17:00:00-05:00"}, "", "Monday 2 March 2026, 17:00 (UTC-05:00)"),
        (PARIS | {"due": "2026-03-02T23:30:00Z"}, "", "Tuesday 3 March 2026, 00:30 (Europe/Paris)"),
        (PARIS, "", "Monday 2 March 2026, 17:00 (Europe/Paris)"),
        (PARIS, "s001", "Monday 2 March 2026, 17:00 (Europe/Paris)"),
        (PARIS, "s002", "Monday 9 March 2026, 23:59 (Europe/Paris), with your extension"),
    ],
)
def test_the_due_date(late, student, expected):
    assert due_date(pose(LINE, {"ask": "winner"}, late=late).settings.late, student) == expected


@pytest.mark.parametrize(
    ("late", "expected"),
    [
        (None, ""),
        (PARIS, ""),
        ({"percent": 20}, "Late work loses 20% of its points."),
        ({"percent_per_day": 30, "max_percent": 25}, "Late work loses 25% of its points."),
        ({"percent_per_day": 10}, "Late work loses 10% for each day or part of a day."),
        (
            {"percent": 5, "percent_per_day": 10, "max_percent": 50},
            "Late work loses 5%, plus 10% for each day or part of a day, up to 50% in all.",
        ),
    ],
)
def test_the_late_penalty(late, expected):
    assert late_penalty(pose(LINE, {"ask": "winner"}, late=late).settings.late) == expected


def test_instructions_head_every_sheet_and_an_exam_has_no_due_date():
    assignment = pose(LINE, {"ask": "winner"}, text="Work **alone**.", late=PARIS | {"percent": 5}, self_check="full")
    renderer, sheet = Renderer(assignment, "html"), assignment.sheet()
    kit, exam = kit_files(renderer, sheet, ""), worksheet_on_paper(renderer, sheet, "").content.decode()
    worksheet = kit["worksheet.html"].decode()
    assert all("Work <strong>alone</strong>." in page for page in (worksheet, kit["answer.html"], exam))
    assert "loses 5%" in worksheet
    assert "loses 5%" not in exam
    assert "March" not in exam
    # An older grader would refuse the key.
    assert "text" not in json.loads(kit["kit.json"])["assignment"]


def test_room_for_working_goes_where_there_is_work():
    parts = [
        {"ask": "choice", "choices": ["Yes", "No"], "answer": "No", "points": 1},
        {"ask": "number", "answer": 1, "points": 1},
        {"ask": "equilibrium", "strategies": "mixed"},
    ]
    questions = pose({"kind": "matrix", "payoffs": [[1, -1], [-1, 1]]}, *parts).sheet().questions
    choice, number, mixed = (room_for(question, shares_page=False) for question in questions)
    assert choice.grown(300) == choice
    assert number.height < number.grown(300).height <= 100
    assert mixed.rough_work >= 100


def titled(folder, **top):
    data = settings(LINE, {"id": "q3b", "ask": "winner", "title": "Who wins"}, **top)
    data["problems"][0]["id"] = "q3"
    return Assignment(save(folder, data))


def test_the_worksheet_gives_the_heading_the_id_and_the_due_date(tmp_path):
    assignment = titled(tmp_path, late=PARIS)
    page = kit_files(Renderer(assignment, "html"), assignment.sheet(), "s001")["worksheet.html"].decode()
    assert all(words in page for words in ("3 (b) Who wins", "<code>q3b</code> in part", "Due Monday 2 March"))
    assert "9 March" not in page


def test_a_check_gives_the_heading_beside_the_id_and_an_older_kit_only_the_id(tmp_path):
    assignment = titled(tmp_path, self_check="hints")
    manifest = json.loads(kit_files(Renderer(assignment, "html"), assignment.sheet(), "")["kit.json"])
    put(tmp_path, {"kit/kit.json": json.dumps(manifest), "s001.csv": "part,value\nq3b,B\n"})
    assert "\n3 (b), q3b: correct" in run("check", tmp_path / "kit", tmp_path / "s001.csv").stdout
    del manifest["labels"]
    put(tmp_path, {"kit/kit.json": json.dumps(manifest)})
    assert "\nq3b: correct" in run("check", tmp_path / "kit", tmp_path / "s001.csv").stdout


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_question_has_room_and_no_talk_of_files(name):
    assignment = posed(name)
    page = worksheet_on_paper(Renderer(assignment, "html"), assignment.sheet(), "").content.decode()
    assert re.search(r'class="(line|area|box|ruled|tick)"|Write your answers on the tree', page)
    assert ("on the tree, each" in page) <= ("<figure>" in page)
    assert not re.search(r"\b(one row|no row|in value|files?|csv)\b", page.partition("<h1")[2], re.IGNORECASE)


@pytest.mark.parametrize("part", [{"ask": "equilibrium"}, {"ask": "equilibrium", "strategies": "all"}])
def test_the_room_does_not_tell_how_many_equilibria_there_are(part):
    one, several = [[[3, 3], [0, 5]], [[5, 0], [1, 1]]], [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]
    game = {"kind": "matrix", "rows": ["U", "D"], "columns": ["L", "R"]}
    first, second = (next(pose(game | {"payoffs": each}, part).sheet().questions) for each in (one, several))
    assert len(first.key()) < len(second.key())
    assert room_for(first, shares_page=False) == room_for(second, shares_page=False)


def test_rooms_grow_into_gaps_without_making_more_pages(monkeypatch):
    assignment = shipped(CHANCE)
    renderer, sheet = Renderer(assignment), assignment.sheet("s001")
    grown = measure(worksheet_on_paper(renderer, sheet, "s001").content)
    monkeypatch.setattr(renderer, "measure", lambda *_, **__: [])
    least = measure(worksheet_on_paper(renderer, sheet, "s001").content)
    assert grown.text.count("Room for working") > least.text.count("Room for working")
    for page, least_page in zip(grown.pages, least.pages, strict=True):
        assert page.replace("\nRoom for working", "") == least_page.replace("\nRoom for working", "")
    assert all(page.startswith("Student id s001") for page in grown.pages)
    assert not grown.overlapping
