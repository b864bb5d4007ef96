"""Ticks mean what typed answers mean, for every question on every kind of game."""

import pytest

from grader.paper.layout import Rule
from grader.paper.selections import selection_for, shown_id
from tests.support.combinations import ASKS, COLUMNS, posed
from tests.support.sheets import mark_one, pose

MATRIX = {"kind": "matrix", "rows": ["U", "D"], "columns": ["L", "R"]}
TREE = {"kind": "tree", "root": [[3, 5], [2, 9]]}


def selection(assignment):
    return selection_for(*assignment.sheet().posed[0])


def ticked_by_the_key(assignment):
    """The boxes that a student would tick who had copied the key, told from the names alone."""
    (question,) = assignment.sheet().questions
    names = {cell for row in question.key() for cell in row.values()} | {
        " ".join(row.values()) for row in question.key()
    }
    moves = {node for move, node in question.form.columns[0].pairs if move in names}
    return [each for each in selection(assignment).options if " ".join(each.cells.values()) in names | moves]


@pytest.mark.parametrize("ask", ASKS)
def test_the_keys_boxes_earn_full_marks_and_every_other_box_can_be_read(ask):
    tried = 0
    for column in COLUMNS:
        assignment = posed(ask, column)
        if assignment and (chosen := selection(assignment)):
            tried += 1
            rows = [*chosen.lead, *(option.cells for option in ticked_by_the_key(assignment))]
            assert mark_one(assignment, rows)["status"] == "correct", column
            for option in (each for each in chosen.options if not each.after):
                assert mark_one(assignment, [*chosen.lead, option.cells])["status"] != "unreadable", column
    has_boxes = {"pruned", "path", "best_move", "winner", "optimal", "equilibrium", "pareto", "dominance", "subgames"}
    assert bool(tried) == (ask in has_boxes)


@pytest.mark.parametrize(
    ("part", "rule", "right"),
    [
        ({"ask": "choice", "answer": "$1/2$"}, Rule.ONE, ["(b) $1/2$"]),
        ({"ask": "set", "answer": ["none of it", "x, y"]}, Rule.SOME, ["(a) none of it", "(c) x, y"]),
        ({"ask": "set", "answer": []}, Rule.SOME, ["None"]),
    ],
)
def test_a_box_stands_beside_each_choice(part, rule, right):
    assignment = pose(None, part | {"choices": ["none of it", "$1/2$", "x, y"]})
    chosen = selection(assignment)
    rows = [option.cells for option in chosen.options if option.label in right]
    assert (chosen.rule, len(rows), mark_one(assignment, rows)["status"]) == (rule, len(right), "correct")


def test_the_boxes_do_not_tell_how_many_equilibria_there_are():
    one, two = [[[3, 3], [0, 5]], [[5, 0], [1, 1]]], [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]
    first, second = (selection(pose(MATRIX | {"payoffs": each}, {"ask": "equilibrium"})) for each in (one, two))
    assert first == second
    assert len(first.options) == 5


@pytest.mark.parametrize(
    ("game", "ask"),
    [(TREE, "equilibrium"), (TREE | {"show": False}, "best_move"), ({"kind": "nim", "piles": [3]}, "best_move")],
)
def test_there_are_no_boxes_where_listing_the_options_is_part_of_the_work(game, ask):
    if game.get("show") is False:
        game = game | {"root": [{"move": "in", "value": 1}, {"move": "out", "value": 0}]}
    assert selection(pose(game, {"ask": ask})) is None


def test_only_an_edit_to_what_the_student_worked_from_counts_as_a_change():
    def shown(game, **part):
        return shown_id(*pose(game, {"ask": "pruned", **part}).sheet().posed[0])

    assert shown(TREE) == shown(TREE, points=3, text="Other words", title="New")
    assert shown(TREE) != shown(TREE | {"root": [[3, 5], [9, 2]]})
    assert shown(TREE) != shown(TREE, ask="evaluated")
    assert shown(TREE) != shown(TREE, order="right_to_left")


def test_transformed_payoffs_are_not_worked_out_for_the_student():
    game = MATRIX | {"payoffs": [[[3, 3], [0, 5]], [[5, 0], [1, 1]]]}
    assignment = pose(game, {"ask": "equilibrium", "with": {"transform": "2*v + 1"}})
    assert (selection(assignment), next(assignment.sheet().questions).form.board.payoffs) == (None, ())
