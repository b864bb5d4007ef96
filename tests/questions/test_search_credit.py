"""In the questions about a search, credit is for the work that the student did."""

import pytest

from tests.support.sheets import codes, found, mark, mark_one, pose

NINE = [[3, 19, 10], [20, 3, 4], [14, 2, 3]]
SIXTEEN = [[[[9, 8], [1, 8]], [[9, 12], [23, 13]]], [[[8, 21], [29, 3]], [[2, 6], [9, 13]]]]
# From the left, the search prunes F2, I, J and L2.
EXAM = [[[6, 11], [14, 2], [9, 17]], [[4, 8], [19, 5], [1, 13]], [[12, 15], [18, 3], [7, 16]]]
STEP = ("node", "value", "alpha", "beta")


def rows_of(text, columns=STEP):
    return [dict(zip(columns, row.split(","), strict=False)) for row in text.split()]


def marked(root, ask, answer, **options):
    return mark_one(pose({"kind": "tree", "root": root}, {"ask": ask, **options}), answer)


@pytest.mark.parametrize(
    ("root", "rows", "points"),
    [
        (NINE, "B,3,-inf,3 A,3,3,inf", 2.83),
        (NINE, "B,3,3,3 A,3,3,3", 1.5),
        (NINE, "B,0,0,0 A,0,0,0", 0),
        (SIXTEEN, "H,8,-inf,8", 0.58),
        (SIXTEEN, "H,-999", 0),
        (SIXTEEN, "H,999", 0),
        ([[60, 40], [20, 90]], "B,40,-inf,40 A,40,40,inf C,20,40,inf C2,pruned", 9),
    ],
)
def test_a_trace_earns_the_steps_that_it_has(root, rows, points):
    assert marked(root, "alphabeta", rows_of(rows))["points"] == points


def test_each_right_row_of_an_unfinished_trace_counts():
    rows = rows_of("H,9,,9 H,8,,8 D,8,8 I,1 I2,pruned B,8,,8 J,9 E,9 K,pruned A,8,8")
    parts = [marked(SIXTEEN, "alphabeta", rows[:length]) for length in range(1, len(rows) + 1)]
    points = [part["points"] for part in parts]
    assert points == sorted(points)
    assert 5 < points[-1] < 6
    assert found(parts[-1]) == [("missing_step", "C")]
    assert not any("wrong_name" in codes(part) for part in parts)


def test_a_branch_that_a_slip_cuts_off_earns_nothing_and_the_student_is_told():
    part = marked(NINE, "alphabeta", rows_of("B,3,,3 A,3,3,2"))
    assert part["points"] < 3
    assert "Your numbers cut off C and D" in part["notes"][0]


@pytest.mark.parametrize(
    ("window", "values", "points"),
    [
        ("0,0", [0] * 11, 0),
        ("-inf,inf", [6, 6, 6, 14, 9, 4, 4, 12, 12, 18, 7], 2.18),
        ("-inf,inf", [15, 11, 11, 14, 17, 8, 8, 15, 15, 18, 16], 4),
    ],
)
def test_one_window_everywhere_earns_nothing_for_the_windows(window, values, points):
    rows = " ".join(f"{node},{value},{window}" for node, value in zip("ABEFGCHDKLM", values, strict=True))
    part = marked(EXAM, "windows", rows_of(rows))
    assert part["points"] == points
    assert "swapped_bounds" not in codes(part)


@pytest.mark.parametrize(
    ("answer", "points"), [("F, C, L", 9), ("F, G, C, L, M", 9), ("F, C", 6), ("E2 F2 G2 H2 I2 J2 K2 L2 M2", 1.82)]
)
def test_a_list_of_pruned_branches_has_no_cliff_and_no_easy_pattern(answer, points):
    assert marked(EXAM, "pruned", answer)["points"] == points


@pytest.mark.parametrize(("answer", "points"), [("I2, N2", 5), ("I2, N2, L2", 0), ("N2, L2", 0)])
def test_two_cuts_of_a_mistaken_search_earn_nothing_beside_a_false_one(answer, points):
    root = [[[[54, 6], [60, 10]], [[36, 96], [62, 16]]], [[[22, 94], [20, 24]], [[78, 82], [18, 30]]]]
    assert marked(root, "pruned", answer)["points"] == points


def test_one_false_cut_earns_nothing_although_a_mistaken_search_makes_only_that_one():
    assert marked([[1, 5], [6, 2]], "pruned", "C2")["points"] == 0


def test_a_branch_that_the_key_prunes_is_never_a_false_cut():
    assert found(marked(EXAM, "pruned", "F2, G2, I, L2")) == [("wrong_cut", "G2"), ("missed_cut", "C")]


def test_cuts_that_were_charged_in_one_list_are_not_charged_in_the_next():
    assignment = pose({"kind": "tree", "root": EXAM}, {"ask": "pruned"}, {"ask": "evaluated"})
    parts = mark(assignment, {"a": "F2, I, J", "b": "E1 E2 F1 G1 G2 H1 H2 K1 K2 L1 L2 M1 M2"})
    assert [part["points"] for part in parts.values()] == [6.67, 10]


def test_an_order_that_is_best_at_most_nodes_earns_although_it_saves_no_leaf():
    orders = "A:D,B,C B:G,E,F C:I,H,J E:E2,E1 G:G2,G1 H:H2,H1 J:J2,J1 K:K2,K1 M:M2,M1"
    rows = [dict(zip(("node", "value"), order.split(":"), strict=True)) for order in orders.split()]
    assert marked(EXAM, "reorder", rows)["points"] == 6.25


@pytest.mark.parametrize(("answer", "points"), [("x < 7", 5), ("0 <= x <= 6", 5), ("x = 6", 1.25), ("x != 6", 1.25)])
def test_a_nearer_range_earns_more(answer, points):
    assert marked([[6, 9], ["x", 11], [8, 12]], "range", answer, that={"pruned": "C2"})["points"] == points


@pytest.mark.parametrize(
    ("rows", "points", "code"),
    [
        ("B,1.367 C,1.489 A3,1.399 C1,1.415 C2,1.825", 9, "rough_rounding"),
        ("B,1.4 C,1.5 A3,1.4 C1,1.4 C2,1.8", 9, "rough_rounding"),
        ("B,1.680 C,1.913 A3,1.999", 5, "c_squared"),
        ("B,7/11 C,3/6 A3,0 B1,3/6 B2,1/4", 2, "no_exploration"),
    ],
)
def test_one_habit_in_the_scores_costs_once_and_copying_earns_little(rows, points, code):
    def tally(wins, visits, *children):
        return {"wins": wins, "visits": visits} | ({"children": list(children)} if children else {})

    root = tally(9, 20, tally(7, 11, tally(3, 6), tally(1, 4)), tally(3, 6, tally(1, 3), tally(1, 2)), tally(0, 3))
    part = marked(root, "uct", rows_of(rows))
    assert (part["points"], codes(part)) == (points, [code])


def test_a_cut_in_a_branch_without_rows_is_no_false_cut():
    left = [[[22, 2], [38, 72]], [[78, 18], [12, 94]], [[98, 54], [62, 58]]]
    right = [[[84, 76], [40, 8]], [[56, 64], [68, 80]], [[74, 24], [30, 16]]]
    start = (
        "U,16,-inf,16 I,16,16,inf T,24,16,24 I,24,24,inf C,24,-inf,24 S,80,-inf,24 S,68,-inf,24 H,68,-inf,24 R,pruned "
        "Q,8,-inf,8 G,8,8,24 P,76,8,24 G,76,8,24"
    )
    for rows in (start, f"{start} O,-999"):
        assert marked([left, right], "alphabeta", rows_of(rows), order="right_to_left")["points"] == 4.43
