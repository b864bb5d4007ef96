import pytest

from tests.support.sheets import LINE, codes, mark_file, mark_one, pose

ROW = {"kind": "row", "values": [100, 400, 50, 600, 150, 50, 1000, 300], "take": [1, 2]}
NIM = {"kind": "nim", "piles": [1, 1, 1], "take": [1, 2]}
TIED = {"kind": "tree", "players": ["X", "Y"], "root": [{"value": [2, 0]}, {"value": [2, 9]}, {"value": [1, 1]}]}


@pytest.mark.parametrize(
    ("game", "ask", "right", "wrong"),
    [
        (LINE, "winner", ["B", "b", "Player B", "B wins.", "MIN"], ["A", "draw"]),
        (LINE, "optimal", ["yes", "Y", "TRUE", True], ["No", False]),
        (LINE, "outcome", ["-1", "−1", -1.0, [-1, 1], "(-1, +1)"], ["1", "(-1,-1)"]),
        (LINE, "best_move", ["2", 2, "(2,5)", [2, 5], "A2 B5"], ["3"]),
        (ROW, "outcome", ["(1750,900)", "1750,900", "1750 900", "A=1750, B=900", "B900 A1750"], ["(900,1750)"]),
        (NIM, "best_move", ["P1T1", "pile 2 take 1", "(1,0,1)", "p3 t1"], ["P2T2"]),
        (TIED, "outcome", ["(2,0)", "(2,9)"], ["(1,1)"]),
        (TIED, "best_move", ["A1", "a2"], ["A3"]),
    ],
)
def test_every_spelling_of_every_right_answer(game, ask, right, wrong):
    assignment = pose(game, {"ask": ask})
    statuses = [mark_one(assignment, answer)["status"] for answer in right + wrong]
    assert statuses == ["correct"] * len(right) + ["wrong"] * len(wrong)


def test_the_greedy_outcome_is_named():
    assert codes(mark_one(pose(ROW, {"ask": "outcome"}), "(700,1950)")) == ["greedy"]


@pytest.mark.parametrize(("ask", "answer"), [("winner", "perhaps A"), ("best_move", "the left one")])
def test_text_that_is_no_answer_is_not_called_wrong(ask, answer):
    assert mark_one(pose(LINE, {"ask": ask}), answer)["status"] == "unreadable"


def test_two_different_answers_go_to_review():
    assert mark_one(pose(LINE, {"ask": "winner"}), [{"value": "A"}, {"value": "B"}])["status"] == "needs_review"


def test_free_text_is_queued_and_never_marked():
    result = mark_file(pose(None, {"ask": "explain", "answer": "Because."}), "part,value\na,Because.\n")
    assert (result["status"], result["points"], result["parts"][0]["status"]) == ("needs_review", 0, "needs_review")
