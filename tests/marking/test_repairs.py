import random

import pytest

from grader.marking.trees import repairs, tuning
from tests.support import trees
from tests.support.sheets import LINE, codes, found, key, mark, mark_one, pose
from tests.support.trees import backed_up, changed, minimax, only, skipping

TREE, VALUES = {"ask": "tree"}, {"ask": "values"}
NIM = {"kind": "nim", "piles": [3, 4], "take": [1, 2]}
POT = {"kind": "pot", "items": 5, "take": [1, 2, 3]}
LABELS = pytest.mark.parametrize("label", ["state", "move"])


def token_race(label):
    assignment = pose(LINE, TREE)
    return assignment, only(key(assignment)["a"], label, "value")


@LABELS
def test_any_one_skipped_node_is_one_finding_and_one_node_of_31(label):
    assignment, rows = token_race(label)
    for node in {row["parent"] for row in rows[1:]}:
        part = mark_one(assignment, skipping(rows, node))
        assert (codes(part), part["points"]) == (["skipped_node"], 9.81), node


@LABELS
def test_any_branch_on_any_wrong_parent_is_one_finding_and_one_node_of_31(label):
    assignment, rows = token_race(label)
    for row in rows[1:]:
        others = sorted({other["node"] for other in rows} - trees.below(rows, row["node"]) - {row["parent"]})
        for parent in others[::3]:
            part = mark_one(assignment, changed(rows, row["node"], parent=parent))
            assert (codes(part), part["points"]) == (["wrong_parent"], 9.81), (row, parent)


def test_two_slips_that_look_like_one_misplaced_branch_cost_a_node_each():
    assignment = pose(LINE | {"first": "B"}, TREE)
    rows = only(key(assignment)["a"], "state", "move", "value")
    extra = {"node": "x", "parent": "n16", "state": "(3,2)", "move": "3"}
    for answer, slips in (
        ([*changed(skipping(rows, "n9"), "n24", parent="x"), extra], ["extra_node", "skipped_node"]),
        (skipping(skipping(rows, "n9"), "n25"), ["skipped_node", "skipped_node"]),
    ):
        part = mark_one(assignment, answer)
        assert (sorted(codes(part)), part["points"]) == (slips, 9.61)


def test_a_moved_branch_is_not_lost_by_a_repair_to_its_new_parent():
    assignment = pose({"kind": "pot", "items": 13, "take": [1, 2], "stop_on": [2]}, TREE)
    rows = changed(only(key(assignment)["a"], "state", "move", "value"), "n2", parent="n3")
    extra = {"node": "x", "parent": "n8", "state": "8", "move": "2"}
    rows = [*changed(changed(rows, "n11", parent="x"), "n15", state="2"), extra]
    part = mark_one(assignment, changed(rows, "n26", move="2"))
    assert sorted(codes(part)) == ["extra_node", "wrong_move", "wrong_move", "wrong_parent"]
    assert part["points"] == 9.08


def test_a_repair_says_what_happened():
    assignment, rows = token_race("state")
    (moved,) = mark_one(assignment, changed(rows, "n5", parent="n1"))["findings"]
    assert moved["message"].startswith("At (3,4): this branch is joined to the wrong parent, (1,5). ")
    assert "It belongs under (2,4) via (2,5)." in moved["message"]
    (skipped,) = mark_one(assignment, skipping(rows, "n2"))["findings"]
    assert "skipped between this one and (2,4) via (1,5). Put back the move 2 → (2,5)." in skipped["message"]


@LABELS
@pytest.mark.parametrize("above", ["n2", "n3", "n7"])
def test_a_node_too_many_is_taken_out(label, above):
    assignment, rows = token_race(label)
    extra = {**next(row for row in rows if row["node"] == above), "node": "x", label: rows[4][label]}
    extra.pop("value", None)
    part = mark_one(assignment, [*changed(rows, above, parent="x"), extra])
    assert (found(part), part["points"]) == ([("extra_node", "x")], 9.81)


@LABELS
def test_the_root_may_be_left_out_above_several_moves(label):
    assignment = pose(POT, TREE)
    part = mark_one(assignment, skipping(only(key(assignment)["a"], label, "value"), "n1"))
    assert (codes(part), part["points"]) == (["skipped_node"], 9.79)


@LABELS
def test_two_skipped_nodes_in_a_row_are_both_put_back(label):
    assignment, rows = token_race(label)
    part = mark_one(assignment, skipping(skipping(rows, "n2"), "n3"))
    assert (codes(part), part["points"]) == (["skipped_node"] * 2, 9.61)


def test_values_follow_through_from_the_tree_as_it_was_drawn():
    assignment = pose({"kind": "nim", "piles": [5], "take": [1, 2]}, VALUES)
    rows = key(assignment)["a"]
    # A's only winning move, to (3), is skipped, so the root seems lost.
    wrong = changed(changed(skipping(rows, "n3"), "n6", parent="n1"), "n1", value="1")
    assert codes(mark_one(assignment, wrong)) == ["skipped_node"]
    moved = changed(changed(rows, "n3", parent="n4"), "n1", value="-1")
    part = mark_one(assignment, moved)
    assert codes(part) == ["wrong_parent"]
    assert "followed through (1 more value)" in part["findings"][0]["message"]


@pytest.mark.parametrize("slip", [lambda rows: skipping(rows, "n2"), lambda rows: changed(rows, "n4", parent="n1")])
def test_a_repair_is_not_charged_again_in_a_later_part(slip):
    assignment = pose(LINE, TREE, VALUES)
    parts = mark(assignment, {part: slip(rows) for part, rows in key(assignment).items()})
    assert (parts["a"]["points"], parts["b"]["points"]) == (9.81, 10)


@LABELS
def test_twenty_wrong_links_in_500_rows_cost_about_twenty_nodes(label):
    assignment = pose(NIM, TREE)
    rows = trees.with_link_slips(only(key(assignment)["a"], label, "value"), 20, random.Random(1))
    part = mark_one(assignment, rows)
    assert part["status"] == "partial"
    assert part["points"] >= 9.5
    assert len(part["findings"]) <= 25


def test_a_search_that_runs_out_goes_to_review_but_a_right_answer_needs_none(monkeypatch):
    monkeypatch.setattr(tuning, "STEPS", 1)
    monkeypatch.setattr(tuning, "STEPS_PER_NODE", 0)
    assignment, rows = token_race("state")
    assert mark_one(assignment, rows)["points"] == 10
    part = mark_one(assignment, skipping(rows, "n2"))
    assert (part["status"], part["points"]) == ("needs_review", 0)
    assert codes(part)[0] in ("too_many_slips", "unexplained_loss")


def test_a_row_filled_down_thousands_of_times_goes_to_review_without_a_repair_for_each(monkeypatch):
    tried, without = [], repairs._without
    monkeypatch.setattr(repairs, "_without", lambda *arguments: tried.append(1) or without(*arguments))
    assignment, rows = token_race("state")
    copies = [rows[1] | {"node": f"copy{number}"} for number in range(4000)]
    assert mark_one(assignment, rows + copies)["status"] == "needs_review"
    assert len(tried) < len(copies) / 2


def test_a_large_loss_that_nothing_explains_is_not_published():
    assignment, rows = token_race("state")
    counted_from_zero = [{**row, "state": f"({int(row['state'][1]) - 1},{int(row['state'][3]) - 1})"} for row in rows]
    part = mark_one(assignment, counted_from_zero)
    assert (part["status"], codes(part)) == ("needs_review", ["unexplained_loss"])
    assert part["provisional_points"] < 7


def test_a_tree_that_is_merely_unfinished_is_marked():
    assignment, rows = token_race("state")
    assert mark_one(assignment, rows[:6])["status"] == "partial"


def test_a_scrambled_tree_is_not_mended_into_a_good_mark():
    assignment = pose(LINE, VALUES)
    rows, rng = backed_up(key(assignment)["a"], minimax), random.Random(2)
    for _ in range(10):
        scrambled = [rows[0], *({**row, "parent": rng.choice(rows[:n])["node"]} for n, row in enumerate(rows[1:], 1))]
        part = mark_one(assignment, only(scrambled, "move", "value"))
        assert part["status"] == "needs_review" or part["points"] < 7


def test_a_new_slip_beside_a_copied_one_is_charged_and_reported():
    assignment = pose(LINE, TREE, TREE)
    rows = skipping(key(assignment)["a"], "n2")
    later = mark(assignment, {"a": rows, "b": changed(rows, "n18", value="7")})["b"]
    assert (found(later), later["points"]) == ([("wrong_payoff", "n18")], 9.69)


def test_a_misreading_that_leaves_no_tree_is_not_tried():
    assignment = pose(LINE, VALUES)
    rows = only(key(assignment)["a"], "move", "value")
    for node in (row["node"] for row in rows[1:6]):
        assert (
            0
            <= mark_one(assignment, [*trees.without(rows, node), {"node": "x", "parent": "n1", "move": "9"}])["points"]
            < 10
        )
