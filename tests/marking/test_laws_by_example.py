"""Exact marks for the laws of docs/marking.md. The contract test tries them on random exercises."""

import random

import pytest

from tests.support.sheets import LINE, codes, key, mark, mark_one, pose

TREE = {"kind": "tree", "root": [[4, 6], [3, 9]]}
C_TAKES_THE_LARGER = [{"node": "B", "value": 4}, {"node": "C", "value": 9}, {"node": "A", "value": 9}]
ALL_WRONG = [{"node": "B", "value": 0}, {"node": "C", "value": 1}, {"node": "A", "value": 9}]


@pytest.mark.parametrize(("ask", "answer", "alone"), [("outcome", 9, 0), ("best_move", "C", 0), ("path", "C, C2", 0)])
def test_a_later_part_may_follow_from_values_that_show_work(ask, answer, alone):
    assignment = pose(TREE, {"ask": "values"}, {"ask": ask}, {"ask": ask, "follow_through": False})
    parts = mark(assignment, {"a": C_TAKES_THE_LARGER, "b": answer, "c": answer})
    assert [part["points"] for part in parts.values()] == [6.67, 10, alone]
    assert mark(assignment, {"a": ALL_WRONG, "b": answer})["b"]["points"] == alone


def test_values_for_one_game_excuse_nothing_in_a_changed_one():
    assignment = pose(TREE, {"ask": "values"}, {"ask": "outcome", "with": {"transform": "2*v"}})
    assert mark(assignment, {"a": C_TAKES_THE_LARGER, "b": 9})["b"]["points"] == 0


@pytest.mark.parametrize("lines", [["A, B, B1", "A, C, C1"], ["A, C, C1", "A, B, B1"]])
def test_two_lines_of_play_go_to_a_person(lines):
    part = mark_one(pose(TREE, {"ask": "path"}), [{"value": line} for line in lines])
    assert (part["status"], codes(part)) == ("needs_review", ["several_answers"])


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        *((text, "needs_review") for text in ("b^(d+1)-1/b-1", "(b^(d+1)-1)/b-1", "b^d+1-1/b-1", "b**d+1 - 1 / (b-1)")),
        ("b^(d+1)+1/b-1", "wrong"),
    ],
)
def test_a_fraction_typed_without_its_brackets_goes_to_a_person(answer, status):
    assignment = pose(None, {"ask": "formula", "variables": ["b", "d"], "answer": "(b^(d+1)-1)/(b-1)"})
    assert mark_one(assignment, answer)["status"] == status


def test_the_pile_copied_as_its_grundy_number_earns_only_what_is_right_by_luck():
    assignment = pose({"kind": "nim", "piles": [7], "take": [1, 3, 4]}, {"ask": "positions", "label": "grundy"})
    assert mark_one(assignment, [{"state": pile, "value": pile} for pile in range(1, 8)])["points"] < 1.5


def test_a_tree_with_two_wrong_links_earns_the_same_in_every_order():
    assignment, rng = pose(LINE, {"ask": "tree"}), random.Random(0)
    for _ in range(12):
        rows = [{name: cell for name, cell in row.items() if name != "move"} for row in key(assignment)["a"]]
        for place in rng.sample(range(2, len(rows)), 2):
            rows[place]["parent"] = rng.choice(rows[:place])["node"]
        assert len({mark_one(assignment, rng.sample(rows, len(rows)))["points"] for _ in range(4)}) == 1


@pytest.mark.parametrize("options", [{}, {"up_to": 12}])
@pytest.mark.parametrize(("results", "points"), [("WWLWWLWWLWWW", 9.17), ("WLWLWLWLWLWL", 3.17)])
def test_wins_and_losses_in_turn_earn_far_less_than_one_slip(options, results, points):
    assignment = pose({"kind": "nim", "piles": [12], "take": [1, 2]}, {"ask": "positions", **options})
    rows = [{"state": pile, "value": result} for pile, result in enumerate(results, start=1)]
    assert mark_one(assignment, rows)["points"] == points
