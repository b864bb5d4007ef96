"""Nothing that a student is handed holds a hidden game."""

import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from grader.assignment.lint import lint_sheets
from grader.assignment.load import Assignment
from grader.core.errors import GraderError
from grader.documents.renderer import Renderer
from grader.files.reading import read_upload
from grader.kit.contents import kit_files
from grader.kit.editor import editor_page
from grader.kit.on_paper import worksheet_on_paper
from grader.kit.selfcheck import check_answers
from grader.questions import QUESTIONS
from grader.views.blocks import TreeFigure
from tests.support.sheets import as_json, pose, save, settings
from tests.support.stories import CONTEST, ENTRY, F, N, at_once, end, story, turn

# They share their players and labels, and differ in all else.
GAMES = [
    story(turn("", "N", end("U", 1, -1), turn("D", "F", end("L", 2, -2), end("R", -3, 3)))),
    story(turn("", "F", turn("R", "N", end("D", 5, -5), end("L", "1/3", "-1/3"), end("U", 7, -7)), end("L", 0, 0))),
    story(turn("", "F", end("R", 4, 4), turn("L", "F", end("D", 1, 6), end("U", 2, 3)))),
    story(turn("", "chance", turn("R", "N", end("U", 1, 2), end("D", 0, 3), p="1/3"), end("L", 2, 2, p="2/3"))),
    story(at_once("", F, N, CONTEST)),
    story(turn("", "N", end("D", 0, 2), at_once("U", N, F, CONTEST))),
]
MATRIX = {"kind": "matrix", "show": False, "players": ["N", "F"], "rows": ["R", "U"], "columns": ["L", "D"]}
MATRICES = [MATRIX | {"payoffs": [[1, 2], [0, 4]]}, MATRIX | {"payoffs": [[[1, 2], [0, 0]], [[0, 0], [2, 1]]]}]
EXAMPLES = Path(__file__).parents[1] / "questions" / "examples"


def parts_like_the_examples():
    parts = [{"ask": ask} for ask in QUESTIONS] + [{"ask": "outcome", "with": {"opponent": "random"}}]
    for path in sorted(EXAMPLES.glob("*.yaml")):
        parts += [{"ask": path.stem, **example.get("part", {})} for example in YAML(typ="safe").load(path)]
    return list({json.dumps(part): part for part in parts}.values())


def fits(game, part):
    try:
        return pose(game, part)
    except GraderError:
        return None


def handouts(assignment):
    """The kit, the served page, and what the server says of one file."""
    renderer, sheet = Renderer(assignment, "html"), assignment.sheet()
    rows = [{"node": "start", "move": "U"}, {"value": "(U, L)"}, {"node": "x", "parent": "y", "value": "3"}]
    answers = {question.part.id: rows[place % 3 :][:1] for place, question in enumerate(sheet.questions)}
    verdict = check_answers(assignment, read_upload("s001.json", as_json(answers).encode()), "format", None)
    served = {"page": editor_page(renderer, sheet, "s001", served=True), "check": repr(verdict)}
    return kit_files(renderer, sheet, "s001") | served | {"paper": worksheet_on_paper(renderer, sheet, "s001").content}


def test_games_with_the_same_players_and_labels_give_the_same_handouts(tmp_path):
    games = GAMES + MATRICES
    # The parts that fit the same games share a sheet, since a kit is slow to make.
    sheets = {}
    for number, part in enumerate(parts_like_the_examples()):
        fitting = tuple(place for place, game in enumerate(games) if fits(game, part))
        sheets.setdefault(fitting, []).append({**part, "id": f"{part['ask']}{number}", "points": 1})
    for fitting, parts in sheets.items():
        kits = []
        for place in fitting:
            data = settings(games[place])
            data["problems"][0]["parts"] = parts
            kits.append(handouts(Assignment(save(tmp_path, data))))
        differing = {name for kit in kits for name in kit if kit[name] != kits[0][name]}
        assert not differing, [part["id"] for part in parts]


@pytest.mark.parametrize("ask", ["tree", "values", "strategy", "best_move", "path", "outcome", "winner"])
def test_several_of_those_games_fit(ask):
    assert sum(bool(fits(game, {"ask": ask})) for game in GAMES) >= 2


@pytest.mark.parametrize("ask", ["alphabeta", "pruned", "evaluated", "windows"])
def test_a_search_refuses_a_hidden_game(ask):
    with pytest.raises(GraderError, match="answered on the printed tree"):
        pose(GAMES[0], {"ask": ask})


def test_a_hidden_game_needs_a_story_and_labels(tmp_path):
    data = settings(story(ENTRY), {"ask": "tree"})
    del data["problems"][0]["text"]
    with pytest.raises(GraderError, match="must tell the story"):
        Assignment(save(tmp_path, data))
    with pytest.raises(GraderError, match="Give this one a 'move'"):
        pose(story([[1, 2], [3, 4]]), {"ask": "tree"})


def test_a_change_to_a_hidden_game_is_told_by_the_parts_text():
    part = {"ask": "outcome", "with": {"payoffs": [[71, 72], [70, 74]]}}
    with pytest.raises(GraderError, match="must tell the change"):
        pose(MATRICES[0], part)
    other = {"ask": "outcome", "with": {"payoffs": [[81, 82], [80, 84]]}}
    first, second = (handouts(pose(MATRICES[0], each | {"text": "Prices rise."})) for each in (part, other))
    assert first == second


@pytest.mark.parametrize(("level", "warns"), [("format", False), ("hints", True), ("full", True)])
def test_lint_says_which_kits_hold_the_game(level, warns):
    (part,) = lint_sheets([pose(story(ENTRY), {"ask": "tree"}).sheet()], level)
    assert ["holds this hidden game" in warning for warning in part.warnings] == [True] * warns


def test_the_key_shows_the_game():
    (problem,) = pose(story(ENTRY), {"ask": "best_move"}).sheet().problems
    assert isinstance(problem.working(problem.questions[0])[0], TreeFigure)
