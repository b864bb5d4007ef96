import io
import random
import shutil

import pdfplumber
import pypdfium2
import pytest
import zxingcpp

from grader import solve
from grader.paper.reading import read_page
from grader.paper.ticks import State, read_boxes
from tests.paper.exams import Exam, parts, scanned
from tests.support.sheets import ROOT, put, run, save, settings


def texts(path):
    with pdfplumber.open(path) as pdf:
        return [page.extract_text() for page in pdf.pages]


def test_every_page_has_four_codes_that_name_nobody(printed_quiz):
    seen = []
    for page in printed_quiz.pdf:
        symbols = zxingcpp.read_barcodes(page.render(scale=2).to_pil())
        assert len(symbols) == 4
        seen += [symbol.text for symbol in symbols]
    assert len(set(seen)) == 4 * 2 * 4
    assert not any("S00" in text.upper() for text in seen)


def test_a_personal_copy_names_its_own_student_alone(printed_quiz):
    own = printed_quiz.folder / "print" / "s002" / "worksheet-on-paper.pdf"
    assert [("s002" in text, "s001" in text) for text in texts(own)] == [(True, False)] * 2
    whole = texts(printed_quiz.to_print)
    assert ["write your id" in " ".join(text.split()) for text in whole[::2]] == [False, False, True, True]
    assert "To take a tick back" in " ".join(whole[0].split())


def test_each_box_is_printed_on_the_edge_that_it_stands_for(printed_quiz):
    """Measured from the PDF: a leaf's box is straight above its name."""
    with pdfplumber.open(printed_quiz.to_print) as pdf:
        words = pdf.pages[0].extract_words()
    for part in ("line", "cuts"):
        for leaf in (f"{node}{number}" for node in "BCD" for number in (1, 2, 3)):
            x, y = printed_quiz.box(part, leaf).centre
            below = [word for word in words if word["x0"] < x < word["x1"] and 0 < word["top"] - y < 35]
            assert below[-1]["text"] == leaf


@pytest.mark.parametrize(("name", "paper"), [("search-exam", "a4"), ("game-theory", "letter")])
def test_a_sample_exam_that_nobody_wrote_on_has_every_box_empty(name, paper, tmp_path):
    (tmp_path / "exam").mkdir()
    shutil.copy(ROOT / "keys" / name / "assignment.yaml", tmp_path / "exam")
    exam = Exam(tmp_path / "exam").print("--student", "s001", "--paper", paper)
    layout = exam.layout()
    readings = [read_page(page.render(scale=2).to_pil(), exam.printed) for page in exam.pdf]
    assert [reading.code.page for reading in readings] == list(range(1, layout.page_count + 1))
    inks = [ink for reading in readings for ink in reading.boxes]
    assert read_boxes(inks) == [State.EMPTY] * sum(len(part.boxes) for part in layout.parts) != []
    assert {page for part in layout.parts for page in part.pages} == set(range(1, layout.page_count + 1))


def test_on_two_sides_no_sheet_is_shared_and_each_numbered_copy_has_its_own_variant(tmp_path):
    game = {"kind": "tree", "random": {"depth": 3, "branching": 2, "values": [1, 99]}}
    exam = Exam(save(tmp_path / "exam", settings(game, {"ask": "pruned"}, seed="x" * 20))).print(
        "--copies", "2", "--two-sided"
    )
    first, back, second, _ = texts(exam.to_print)
    assert (back, sorted(each.variant for each in exam.printed.copies.values())) == ("", ["copy-1", "copy-2"])
    assert first.replace("Copy 1", "Copy 2") != second


def test_a_template_without_boxes_leaves_the_part_to_a_person(tmp_path):
    folder = save(tmp_path / "exam", settings({"kind": "tree", "root": [[3, 5], [2, 9]]}, {"ask": "pruned"}))
    put(folder, {"templates/on-paper.html": '{% extends "base.html" %}{% block body %}<p>Ours</p>{% endblock %}'})
    exam = Exam(folder).print("--student", "s001")
    stream = io.BytesIO()
    pypdfium2.PdfDocument(exam.to_print).save(stream)
    assert exam.grade({"scan1.pdf": stream.getvalue()})["s001"]["parts"][0]["findings"][0]["code"] == "marked_by_hand"


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--on-paper", "--copies", "5000"], "from 1 to 2,000 copies"), (["--copies", "3"], "are for --on-paper")],
)
def test_a_printing_that_cannot_be_made_is_refused(quiz, options, words):
    assert words in run("kit", quiz.assignment, "-o", quiz.out, *options, expect=2).stderr


def awkward_exam(folder):
    """A small matrix and the largest, a tree in several pieces, and choices with maths."""

    def matrix(side):
        names = [[f"{player} {number}" for number in range(side)] for player in ("Row", "Column")]
        payoffs = [[[100 * (row == column) - 10.5] * 2 for column in range(side)] for row in range(side)]
        return {"kind": "matrix", "rows": names[0], "columns": names[1], "payoffs": payoffs}

    leaves = iter(random.Random(1).sample(range(100), 36))
    wide = [[[next(leaves) for _ in range(3)] for _ in range(4)] for _ in range(3)]
    problems = [
        (matrix(2), {"ask": "equilibrium"}),
        (matrix(10), {"ask": "equilibrium"}),
        ({"kind": "tree", "root": wide}, {"ask": "pruned"}),
        (None, {"ask": "set", "choices": ["$x^2$", "A long choice. " * 12, "<b>"], "answer": ["$x^2$", "<b>"]}),
    ]
    written = [
        {"id": f"p{number}", **({"game": game} if game else {}), "parts": [{"id": f"q{number}", "points": 1, **part}]}
        for number, (game, part) in enumerate(problems)
    ]
    return Exam(save(folder / "exam", {"version": 1, "title": "Awkward", "problems": written})).print(
        "--student", "s001"
    )


def test_the_keys_ticks_earn_full_marks_wherever_the_boxes_stand(tmp_path):
    exam = awkward_exam(tmp_path)
    key = solve(exam.assignment)["answers"]
    ticks = {
        part.id: [box.option.label for box in part.boxes if box.option.cells in key[part.id]]
        for part in exam.layout().parts
    }
    assert len({box.page for box in exam.layout().parts[2].boxes}) > 1
    assert parts(exam.grade({"scan.pdf": scanned(exam.sit(1, ticks), dpi=150)})["s001"]) == dict.fromkeys(key, 1)


def test_a_personal_copy_is_not_written_beside_that_students_key(quiz):
    put(quiz.out, {"s002/key.json": "{}"})
    refusal = run("kit", quiz.assignment, "-o", quiz.out, "--on-paper", *quiz.roster, expect=2).stderr
    assert "holds key.json, which students must not get" in refusal
    assert not list(quiz.out.rglob("*.pdf"))
