import pytest

from grader.core.errors import GraderError
from tests.support.sheets import codes, mark_one, pose
from tests.support.stories import ENTRY, ENTRY_THEN_CONTEST, F, N, at_once, story

ASK = {"ask": "strategy"}


def marked(root, answer, show=False):
    return mark_one(pose(story(root) | {"show": show}, ASK), answer)


def rows(**moves):
    return [{"node": node, "move": move} for node, move in moves.items()]


@pytest.mark.parametrize("show", [True, False])
def test_a_whole_profile_is_marked_decision_by_decision(show):
    assert marked(ENTRY, "(In, Share)", show)["points"] == 10
    assert marked(ENTRY, "share; in", show)["points"] == 10
    assert marked(ENTRY, "(In, Fight)", show)["points"] == 2.5
    assert marked(ENTRY, "In", show)["points"] == 5
    assert marked(ENTRY_THEN_CONTEST, "((In, U), L)", show)["points"] == 10
    assert codes(marked(ENTRY, "Stay out", show)) == ["wrong_choice", "path_only"]


def test_findings_name_places_by_moves():
    (finding,) = marked(ENTRY, rows(start="In", In="Fight"))["findings"]
    assert "After In: Fight is not a best move." in str(finding)


@pytest.mark.parametrize(
    "answer", [rows(start="In", In="U", InU="L"), rows(start="In", In="U", InD="L"), rows(start="In", In="L", InR="U")]
)
def test_any_node_of_a_set_in_either_order_names_it(answer):
    assert marked(ENTRY_THEN_CONTEST, answer)["points"] == 10


def test_a_shown_set_is_named_by_any_node():
    assert marked(ENTRY_THEN_CONTEST, rows(A="In", B="U", D="L"), show=True)["points"] == 10
    assert marked(ENTRY_THEN_CONTEST, rows(A="In", B="U", C="R", D="L"), show=True)["status"] == "needs_review"


def test_a_choice_above_follows_from_a_wrong_one_in_the_subgame():
    part = marked(ENTRY_THEN_CONTEST, rows(start="Out", In="U", InU="R"))
    assert (codes(part), part["points"]) == (["wrong_choice"], 5)


def test_the_player_tells_alike_moves_apart():
    game = {"kind": "matrix", "show": False, "rows": ["C", "D"], "columns": ["C", "D"]}
    assignment = pose(game | {"payoffs": [[[3, 1], [3, 2]], [[0, 1], [0, 2]]]}, ASK)
    answer = [{"node": "start", "player": "B", "move": "D"}, {"node": "D", "player": "A", "move": "C"}]
    assert mark_one(assignment, answer)["points"] == 10
    assert mark_one(assignment, rows(start="D", D="C"))["status"] == "needs_review"


def test_a_game_without_a_pure_equilibrium_is_refused():
    pennies = {frozenset("UL"): (1, -1), frozenset("UR"): (-1, 1), frozenset("DL"): (-1, 1), frozenset("DR"): (1, -1)}
    with pytest.raises(GraderError, match="no subgame-perfect equilibrium in pure strategies"):
        pose(story(at_once("", N, F, pennies)), ASK)
