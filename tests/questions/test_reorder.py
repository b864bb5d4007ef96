"""`reorder`, against trying every order."""

import math
import random
from dataclasses import replace
from functools import cache
from itertools import permutations, product

import pytest

from grader.core import limits
from grader.core.errors import SettingError, TooLarge
from grader.games.nim import NimSettings
from grader.games.rules import Sources
from grader.questions.searches.reorder import ReorderPart
from grader.solvers.alphabeta import Ordering, Search, alphabeta
from grader.solvers.best_order import fewest_leaves
from grader.solvers.growing import grow
from tests.support.searches import search_options, tree_game, uneven_tree
from tests.support.sheets import codes, found, key, mark, mark_one, pose

RISING = [[2, 1], [4, 3], [6, 5]]
SEEDS = 200


def posed(root, **options):
    return pose({"kind": "tree", "root": root}, {"ask": "reorder", **options})


def rows(**orders):
    return [{"node": node, "value": order} for node, order in orders.items()]


def question_on(root, **options):
    return ReorderPart(id="a", ask="reorder", points=1, **options).pose_on(tree_game(root))


@cache
def small_questions():
    questions = []
    for seed in range(SEEDS):
        rng = random.Random(seed)
        root = uneven_tree(rng, rng.choice([2, 3, 3, 4]), chance=rng.choice([0, 0.4, 0.7]))
        try:
            question = question_on(root, **search_options(rng))
        except SettingError:
            continue
        if math.prod(math.factorial(len(node.branches)) for node in question.shown.names) <= 300:
            questions.append(question)
    return questions


def leaves_read(question, orders):
    kept = question.search.ordering.children if question.search.ordering else {}
    return len(alphabeta(question.shown.root, replace(question.search, ordering=Ordering(kept | orders))).leaves)


def test_the_fewest_leaves_are_those_of_the_best_of_all_orders():
    saved = 0
    for question in small_questions():
        inner = [node for node in question.shown.names if node.branches]
        every = product(*(permutations(branch.node for branch in node.branches) for node in inner))
        fewest = min(leaves_read(question, dict(zip(inner, orders, strict=True))) for orders in every)
        assert question.fewest == leaves_read(question, question.best) == fewest
        assert bool(question.best) == (leaves_read(question, {}) > fewest)
        saved += bool(question.best)
    assert saved > 40


def test_the_nodes_that_are_blamed_account_for_every_wasted_leaf():
    for question in small_questions():
        blamed = sum(extra for _, _, extra in question._costly_nodes(question.solved.trace))
        assert blamed == leaves_read(question, {}) - question.fewest


@pytest.mark.parametrize(("width", "depth"), [(2, 6), (4, 3), (8, 2), (2, 10)])
def test_a_uniform_tree_without_ties_needs_the_leaves_that_knuth_and_moore_count(width, depth):
    level = random.Random(1).sample(range(5000), width**depth)
    for _ in range(depth):
        level = [level[start : start + width] for start in range(0, len(level), width)]
    question = question_on(level[0])
    expected = width ** math.ceil(depth / 2) + width ** (depth // 2) - 1
    assert question.fewest == leaves_read(question, question.best) == expected


def test_shared_positions_count_as_often_as_they_are_searched():
    game = NimSettings(kind="nim", piles=[2, 3], take="any").build(Sources())
    for search in (Search(), Search(strict=True), Search(bounds=(-1, 1))):
        assert fewest_leaves(grow(game, shared=True), search) == fewest_leaves(grow(game), search)


def test_too_many_choices_at_chance_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "CHANCE_ORDERS", 20)
    with pytest.raises(TooLarge, match="limit of 20 choices"):
        question_on([9, {"player": "chance", "children": list(range(8))}], bounds=[0, 10])


def test_the_key_changes_only_what_it_must():
    assert key(posed(RISING))["a"] == rows(A="D, B, C")


def test_a_lesser_saving_earns_its_share_and_the_costly_node_is_named():
    part = mark_one(posed(RISING), rows(A="C, B, D"))
    assert (part["points"], found(part)) == (5, [("costly_order", "A")])
    part = mark_one(posed([[2, 9], [6, 5], [8, 3]]), rows(A="C, B, D"))
    assert (part["points"], found(part)) == (5, [("costly_order", "D")])
    assert "left as it was" in part["findings"][0]["message"]


def test_one_of_two_needed_changes_earns_half_although_it_saves_no_leaf():
    assert mark_one(posed([[2, 1], [9, 3], [7, 6]]), rows(C="C2, C1"))["points"] == 5


def test_poor_orders_that_cost_a_right_answer_nothing_cost_nothing_beside_a_slip():
    left = [[[88, 44], [14, 86]], [[46, 54], [8, 10]], [[48, 22], [20, 40]]]
    right = [[[92, 42], [90, 94]], [[52, 66], [60, 16]], [[4, 2], [80, 82]]]
    assignment = posed([left, right])
    below = rows(B="E, D, F", C="H, I, G", G="Q, P", I="U, T", J="J2, J1", N="N2, N1")
    below += rows(P="P2, P1", Q="Q2, Q1", R="R2, R1", S="S2, S1")
    assert mark_one(assignment, [*rows(A="C, B"), *below])["points"] == 10
    # Of the key's six changes, only the one at the root is left.
    assert (len(key(assignment)["a"]), mark_one(assignment, below)["points"]) == (6, 8.33)


def test_habits_are_named():
    assignment = posed([[9, 4], [8, 1], [5, 7]])
    assert codes(mark_one(assignment, rows(A="C, B, D", D="D2, D1"))) == ["worst_first"]
    assert codes(mark_one(assignment, rows(A="D, B, C"))) == ["costly_order"] * 2
    assignment = posed([[4, 9], [1, 8], [5, 7]])
    assert codes(mark_one(assignment, rows(A="D, B, C", B="B2, B1", C="C2, C1"))) == ["one_players_order"]


def test_from_the_right_an_order_is_written_as_it_is_drawn():
    assignment = posed(RISING[::-1], order="right_to_left")
    assert mark_one(assignment, rows(A="C, D, B"))["points"] == 10
    part = mark_one(assignment, rows(A="B, D, C"))
    assert (part["points"], codes(part)) == (5, ["wrong_direction"])


def test_an_order_that_is_already_best_is_linted_and_can_be_made_worse():
    assert "already best" in question_on(RISING[::-1]).warnings()[0]
    assert not question_on(RISING).warnings()
    assignment = posed(RISING[::-1])
    assert mark_one(assignment, key(assignment)["a"])["points"] == 10
    assert mark_one(assignment, rows(A="D, C, B"))["points"] == 0


def test_each_drawn_tree_has_its_own_key():
    assignment = pose({"kind": "tree", "random": {"depth": 4, "values": [1, 60]}}, {"ask": "reorder"}, seed="term")
    keys = {student: key(assignment, student) for student in ("s001", "s002", "s003", "s004")}
    assert len(set(map(str, keys.values()))) > 1
    assert all(mark(assignment, answer, student)["a"]["points"] == 10 for student, answer in keys.items())
