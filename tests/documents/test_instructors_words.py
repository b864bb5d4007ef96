"""What an instructor writes reaches the page, or lint says why not."""

import json
from dataclasses import replace

import pytest

from grader.assignment.lint import lint_sheets
from grader.assignment.load import Assignment
from grader.assignment.source import Source
from grader.documents.figures import Figures
from grader.documents.markup import markdown_html, paragraphs_html
from grader.documents.proofreading import text_faults, text_warnings
from grader.documents.renderer import Renderer
from grader.files.reading import read_upload
from grader.grading.hand.marks import HandMark, HandWork, apply_hand_work
from grader.grading.single import mark_readings
from tests.support.desk_class import picture
from tests.support.feedback import labels, words
from tests.support.sheets import LINE, as_json, pose, put, run, save, settings

MATRIX = {"kind": "matrix", "players": ["Ann", "Bo"], "payoffs": [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
ENTRY = {
    "kind": "tree",
    "players": ["Ann", "Bo"],
    "root": [{"move": "Out", "value": [0, 917]}, {"move": "In", "value": [3, 5]}],
}


def with_text(folder, text):
    return Source.parse(folder / "assignment.yaml", f"version: 1\ntext: |\n  First.\n\n  {text}\n")


@pytest.mark.parametrize("name", ["board walk.png", "Screenshot at 10.11.12 (1).png", "tree #2.png"])
def test_a_picture_may_have_spaces_in_its_name(tmp_path, name):
    text = f"See ![The board]({name}) (above)."
    assert "line 5: the picture" in text_faults(with_text(tmp_path, text))[0]
    put(tmp_path, {name: picture("PNG")})
    assert text_faults(with_text(tmp_path, text)) == text_warnings(with_text(tmp_path, text)) == []
    page = markdown_html(text, tmp_path)
    assert all(piece in page for piece in ('src="data:image/png', 'alt="The board"', "> (above)."))


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (r"Let \(p\) be small.", "between dollars"),
        (r"\[ v = \max_a u(a) \]", "double dollars"),
        (r"\begin{align*} x &= 1 \end{align*}", "double dollars"),
        (r"\includegraphics{tree.png}", "![its description]"),
        ('<img src="tree.png">', "![its description]"),
        ("![A tree](my tree)", "![its description]"),
        (r"In \[0, 1\], with `\(x\)` and `![a](b c)` and $$\begin{cases} a \\[2pt] b^2 \end{cases}$$", None),
    ],
)
def test_what_is_not_typeset_is_warned_of(tmp_path, text, remedy):
    warnings = text_warnings(with_text(tmp_path, text))
    assert [", line 5: " in warning and remedy in warning for warning in warnings] == ([True] if remedy else [])


def test_stars_in_a_model_answer_are_warned_of(tmp_path):
    parts = [{"ask": "explain", "text": "**Why?**", "answer": answer} for answer in ("By **Zermelo**.", "b**d + c**d")]
    (warning,) = text_warnings(Source.read(save(tmp_path, settings(None, *parts))))
    assert "**Zermelo**" in warning


def test_such_a_warning_does_not_fail_lint(tmp_path):
    save(tmp_path, settings(LINE, {"ask": "winner", "text": r"Is \(v\) high?"}))
    assert "between dollars" in run("lint", tmp_path).stdout
    assert len(json.loads(run("lint", tmp_path, "--json").stdout)["warnings"]) == 1


@pytest.mark.parametrize(
    ("game", "note"),
    [
        (MATRIX, "Ann chooses a row and Bo a column, at the same time. Each entry is Ann's payoff, then Bo's."),
        (MATRIX | {"payoffs": [[1, 2], [3, 4]]}, "what Bo pays Ann"),
        (ENTRY, "payoffs of Ann and Bo, in that order"),
        (LINE, "+1 if A wins"),
        ({"kind": "nim", "piles": [3]}, "+1 if A wins"),
        ({"kind": "blotto", "units": 2, "fields": ["North", "South"]}, "−1 if D wins"),
    ],
)
def test_an_own_text_is_followed_by_how_to_read_the_payoffs(tmp_path, game, note):
    data = settings(game, {"ask": "tree"})
    data["problems"][0]["text"] = "A story."
    statement = Assignment(save(tmp_path, data)).sheet().problems[0].statement
    assert statement.startswith("A story.")
    assert statement.count(note) == 1


def with_rubric(points, **part):
    rubric = [{"points": each, "comment": f"Item {number}."} for number, each in enumerate(points)]
    return pose(None, {"ask": "explain", "points": 6, "rubric": rubric, **part})


@pytest.mark.parametrize(
    ("points", "addition"),
    [
        ([2, 3, 2, -1], "2 + 3 + 2 = 7"),
        ([2, 3], "2 + 3 = 5"),
        ([2, 3, 1, -1], None),
        ([6, 3, 1], None),
        ([4, 2, 2, 1], None),
        ([3, -1], None),
        ([-1, -2], None),
    ],
)
def test_a_rubric_that_cannot_make_full_marks(points, addition):
    (part,) = lint_sheets([with_rubric(points).sheet()])
    assert [addition in warning for warning in part.warnings] == ([True] if addition else [])


def test_the_key_prints_the_rubric_and_the_model_answers_paragraphs():
    assignment = with_rubric([6, -1], answer="One.\n\nTwo.")
    page = Renderer(assignment, "html").key(assignment.sheet(), Figures()).decode()
    assert "+6 Item 0. −1 Item 1." in words(page)
    assert 'em">Two.</span>' in page


def test_only_the_line_breaks_that_are_meant_are_kept():
    page = paragraphs_html("A wrapped\n<line>.\nSo $x = 1.\n+ y$, and $z$.\nCases\n1. one\n- two")
    assert page.count("<br>") == 4
    assert "wrapped\n&lt;line&gt;.<br>" in page


def result_for(assignment, answers):
    return mark_readings(assignment, read_upload("s001.json", as_json(answers).encode()))


def page_of(assignment, result, disclosure="answers"):
    return Renderer(assignment, "html", disclosure=disclosure).feedback(result).decode().partition("<body>")[2]


def test_entered_answers_are_mentioned_once():
    assignment = pose(None, *[{"ask": "number", "answer": 1}] * 3)
    result = result_for(assignment, {part: [{"value": "1"}] for part in "abc"})
    parts = [replace(part, notes=["A marker entered this answer."], is_typed_in=True) for part in result.parts[:2]]
    page = page_of(assignment, replace(result, parts=[*parts, result.parts[2]]))
    assert page.count("A marker entered") == 1
    assert "for p (a) and p (b), and it was then marked" in page
    assert "<h2" not in page


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_keys_tree_stands_in_for_one_that_cannot_be_shown(by_hand):
    assignment = pose(ENTRY | {"show": False}, {"ask": "tree"}, {"ask": "number", "answer": 1})
    result = result_for(assignment, {"b": [{"value": "1"}]})
    if by_hand:
        result = apply_hand_work(result, HandWork(marks={"a": [HandMark(points=3)]}))
    assert "917" in labels(page_of(assignment, result))
    assert "917" not in page_of(assignment, result, "mistakes")


@pytest.mark.parametrize(
    ("game", "ask", "is_shown"), [(MATRIX, "matrix", True), ({"kind": "nim", "piles": [3, 4]}, "tree", False)]
)
def test_so_does_its_matrix_but_nothing_large(game, ask, is_shown):
    assignment = pose(game, {"ask": ask}, {"ask": "number", "answer": 1})
    page = page_of(assignment, result_for(assignment, {"b": [{"value": "1"}]}))
    assert ('<table class="matrix"' in page or "<figure" in page) == is_shown
