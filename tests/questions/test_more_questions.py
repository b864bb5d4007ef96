import random
from fractions import Fraction

import pytest

from tests.support.sheets import LINE, codes, found, key, mark_one, pose
from tests.support.traces import random_tree

BRANCHES = [{"move": "Fight", "value": [-2, 1]}, {"move": "Share", "value": [3, 5]}]
ENTRY = {
    "kind": "tree",
    "players": ["N", "F"],
    "root": [{"move": "Out", "value": [0, 9]}, {"move": "In", "children": BRANCHES}],
}
TWO_REPLIES = {"kind": "tree", "root": [[3, 5], [2, 9]]}
PENNIES = {"kind": "matrix", "payoffs": [[2, -3], [-3, 4]]}
SEXES = {"kind": "matrix", "payoffs": [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]}
NIM = {"kind": "nim", "piles": [2, 3, 5], "take": [1, 2]}
MIXED = {"ask": "equilibrium", "strategies": "mixed"}


def strategy(**moves):
    return [{"node": node, "move": move} for node, move in moves.items()]


def mixture(first, second):
    sides = (("A", "R", first), ("B", "C", second))
    return [
        {"player": who, "move": f"{letter}{n}", "value": p} for who, letter, own in sides for n, p in enumerate(own, 1)
    ]


def values(*texts):
    return [{"value": text} for text in texts]


def test_a_strategy_is_more_than_its_path():
    assignment = pose(TWO_REPLIES, {"ask": "strategy"})
    assert key(assignment)["a"] == strategy(A="B", B="B1", C="C1")
    path = mark_one(assignment, strategy(A="b", B="B1"))
    assert (found(path), path["points"]) == ([("path_only", "C")], 6.67)
    assert codes(mark_one(assignment, strategy(A="B", C="C1"))) == ["missing_choice"]


def test_a_choice_that_follows_from_a_slip_is_not_charged():
    part = mark_one(pose(ENTRY, {"ask": "strategy"}), strategy(A="Out", B="fight"))
    assert (found(part), part["points"]) == ([("wrong_choice", "B")], 2.5)
    assert "followed through (A)" in part["findings"][0]["message"]


@pytest.mark.parametrize(
    ("moves", "points"), [("B1 C1 D1", 10), ("B1 C2 D1", 6.25), ("B1 C2 D2", 1.25), ("B2 C2 D2", 0)]
)
def test_one_wrong_move_costs_a_share_and_a_half_and_each_further_one_two(moves, points):
    assignment = pose({"kind": "tree", "root": [[7, 8], [1, 2], [3, 4]]}, {"ask": "strategy"})
    assert mark_one(assignment, strategy(A="B", **{move[0]: move for move in moves.split()}))["points"] == points


@pytest.mark.parametrize(
    ("game", "part", "sentence", "status"),
    [
        (ENTRY, {"ask": "equilibrium"}, "2 pure equilibria: (Out, Fight) and (In, Share).", "correct"),
        (ENTRY, {"ask": "equilibrium"}, "1 pure equilibrium: (In, Share).", "partial"),
        (ENTRY, {"ask": "equilibrium"}, "not 2 pure equilibria: (Out, Fight) and (In, Share).", "unreadable"),
        (ENTRY, {"ask": "equilibrium"}, "There is no pure equilibrium.", "wrong"),
        (PENNIES, {"ask": "equilibrium"}, "There is no pure equilibrium.", "correct"),
        (ENTRY, {"ask": "strategies", "player": "F"}, "F has 2 pure strategies: Fight and Share.", "correct"),
        (ENTRY, {"ask": "subgames"}, "There are 2 subgames: the whole game, and the one that starts at B.", "correct"),
    ],
)
def test_a_list_may_stand_in_the_keys_own_sentence(game, part, sentence, status):
    assert mark_one(pose(game, part), [{"value": sentence}])["status"] == status


def test_a_strategy_for_a_game_of_rules_takes_moves_or_names():
    assignment = pose({"kind": "nim", "piles": [4], "take": [1, 2]}, {"ask": "strategy"})
    rows = key(assignment)["a"]
    assert rows[0] == {"node": "A", "move": "P1T1"}
    assert [mark_one(assignment, [{"node": "A", "move": move}, *rows[1:]])["points"] for move in ("p1 t1", "B")] == [
        10,
        10,
    ]


def test_the_normal_form_of_a_tree():
    assignment = pose(TWO_REPLIES, {"ask": "matrix"})
    rows = key(assignment)["a"]
    assert [(row["column"], row["value"]) for row in rows[4:]] == [
        ("B1 C1", "2"),
        ("B1 C2", "9"),
        ("B2 C1", "2"),
        ("B2 C2", "9"),
    ]
    assert (
        mark_one(assignment, [{**row, "column": row["column"].replace(" ", ",").lower()} for row in rows])["points"]
        == 10
    )
    assert mark_one(assignment, rows[1:])["points"] == 8.75
    assert mark_one(assignment, [{**row, "value": "3"} for row in rows])["points"] <= 2


@pytest.mark.parametrize(
    ("answer", "points", "mistakes"),
    [
        (["in share", "(Out; Fight)"], 10, []),
        (["(In, Share)"], 5, ["missing_equilibrium"]),
        (["(In, Share)", "(Out, Fight)", "(In, Fight)"], 5, ["not_an_equilibrium"]),
        (["In Share", "Out Fight", "In Fight", "Out Share"], 0, ["not_an_equilibrium"] * 2),
        (["None"], 0, ["missing_equilibrium"] * 2),
    ],
)
def test_pure_equilibria(answer, points, mistakes):
    part = mark_one(pose(ENTRY, {"ask": "equilibrium"}), values(*answer))
    assert (part["points"], codes(part)) == (points, mistakes)


def test_the_published_matrix():
    """From aima-python's tests."""
    answers = key(pose(PENNIES, MIXED, {"ask": "outcome"}, {"ask": "equilibrium"}))
    assert answers == {"a": mixture(["7/12", "5/12"], ["7/12", "5/12"]), "b": values("-1/12"), "c": values("none")}


def test_simultaneous_blotto_is_worth_a_half():
    answers = key(
        pose({"kind": "blotto", "units": 3, "fields": ["N", "S"], "simultaneous": True}, MIXED, {"ask": "outcome"})
    )
    assert ([row["value"] for row in answers["a"]], answers["b"]) == (["1/4"] * 8, values("0.5"))


@pytest.mark.parametrize(
    ("first", "second", "tolerance", "points"),
    [
        (["2/3", "1/3"], ["1/3", "2/3"], 0, 10),
        (["1"], ["1"], 0, 10),
        (["0", "1"], ["0", "1"], 0, 10),
        (["0.67", "0.33"], ["0.33", "0.67"], 0.005, 10),
        (["0.67", "0.33"], ["0.33", "0.67"], 0, 0),
        (["0.68", "0.32"], ["1/3", "2/3"], 0.005, 5),
        (["2/3", "1/3"], ["1/2", "1/2"], 0, 5),
        (["2", "1"], ["1", "2"], 0, 0),
        (["1"], ["0", "1"], 0, 0),
    ],
)
def test_any_true_mixed_equilibrium_is_accepted(first, second, tolerance, points):
    assert mark_one(pose(SEXES, MIXED | {"tolerance": tolerance}), mixture(first, second))["points"] == points


def test_positions_take_one_row_for_each_state():
    assignment = pose(NIM, {"ask": "positions"})
    rows = key(assignment)["a"]
    assert (len(rows), rows[0]) == (71, {"state": "(2,3,5)", "value": "lose"})
    both_movers = [{**row, "player": player, "value": row["value"][0].upper()} for row in rows for player in "AB"]
    assert mark_one(assignment, both_movers)["points"] == 10
    assert mark_one(assignment, [{**row, "value": "win"} for row in rows])["points"] <= 2
    assert codes(mark_one(assignment, key(pose(NIM | {"last": "loses"}, {"ask": "positions"}))["a"])) == [
        "last_move_rule"
    ]


def test_a_wrong_position_is_followed_through():
    assignment = pose({"kind": "nim", "piles": [7], "take": [1, 2]}, {"ask": "positions"})
    results = dict(zip(range(1, 8), "WWWLWWL", strict=True))
    part = mark_one(assignment, [{"state": str(pile), "value": result} for pile, result in results.items()])
    assert (codes(part), part["points"]) == (["wrong_value"], 8.57)


def test_positions_need_the_mover_where_it_matters():
    assignment = pose(LINE, {"ask": "positions"})
    assert mark_one(assignment, key(assignment)["a"])["points"] == 10
    board = pose({"kind": "tictactoe", "board": "XO./.X./..O", "symmetry": True}, {"ask": "positions"})
    assert (
        mark_one(board, [{"state": row["state"][::-1], "value": row["value"]} for row in key(board)["a"]])["points"]
        == 10
    )


@pytest.mark.parametrize(
    ("part", "answers"),
    [
        ({"ask": "number", "answer": "1/3", "tolerance": 0.01}, {"2/6": 10, "0.33": 10, "0.3": 0}),
        (
            {"ask": "choice", "choices": ["Fight", "Share", True], "answer": "share"},
            {"SHARE": 10, "(b)": 10, "(b) Share": 10, "true": 0},
        ),
        ({"ask": "choice", "choices": ["B", "A"], "answer": "A"}, {"a": 10, "b": 0}),
        (
            {"ask": "set", "answer": ["K1", 2, "(1,2)"]},
            {"{k1; 2.0; (1, 2)}": 10, "K1, 2": 6.67, "K1 and 2": 6.67, "K1, 2, X": 5},
        ),
        ({"ask": "set", "answer": ["(1,2)", "(3,4)"]}, {"(1,2), (3,4)": 10, "(1,2)": 5}),
        ({"ask": "set", "answer": []}, {"none": 10, "{}": 10, "K1": 0}),
        ({"ask": "set", "answer": list("wxy"), "choices": list("wxyz")}, {"y,x,w": 10, "w,x,y,z": 0}),
    ],
)
def test_the_instructors_own_answers(part, answers):
    assignment = pose(None, part)
    assert {answer: mark_one(assignment, answer)["points"] for answer in answers} == answers
    assert mark_one(assignment, key(assignment)["a"])["points"] == 10


def test_a_json_list_is_a_set():
    assert mark_one(pose(None, {"ask": "set", "answer": ["K1", "L2"]}), ["l2", "K1"])["points"] == 10
    assert mark_one(pose(SEXES, {"ask": "equilibrium"}), ["(R1,C1)", ["R2", "C2"]])["points"] == 10


@pytest.mark.parametrize("ask", ["values", "strategy", "matrix", "positions"])
def test_a_single_slip_is_one_finding_at_its_row(ask):
    rng = random.Random(ask)
    for _ in range(60):
        leaves = iter(rng.sample([n for n in range(-40, 40) if n], 30))
        shape = random_tree(rng, 2 if ask == "matrix" else 3)

        def fill(tree, leaves=leaves):
            return [fill(child) for child in tree] if isinstance(tree, list) else next(leaves)

        assignment = pose({"kind": "tree", "root": fill(shape)}, {"ask": ask})
        rows, (question,) = key(assignment)["a"], assignment.sheet().questions
        assert mark_one(assignment, rng.sample(rows, len(rows)))["points"] == 10
        row = rng.choice(rows)
        if ask == "strategy":
            others = [question.shown.names[branch.node] for branch in question.rows.turns[row["node"]].branches]
            row["move"] = rng.choice([other for other in others if other != row["move"]])
        else:
            row["value"] = {"win": "lose", "lose": "win"}.get(row["value"]) or str(Fraction(row["value"]) + 1)
        part = mark_one(assignment, rows)
        assert (part["points"] < 10, [node for _, node in found(part)]) == (True, [row.get("node")])
