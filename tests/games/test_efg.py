import pytest

from grader import GraderError
from grader.assignment.load import Assignment
from tests.support.sheets import SEARCH, TREES, key, mark, pose, put, run, save, settings

TOY = """EFG 2 R "A \\"toy\\"" { "Max" "Min" } "A comment
on two lines"
c "" 1 "" { "hi" 1/4 "lo" .75 } 0
p "same" 1 1 "" { "go" "go" } 9 "toll" { 1 -1 }
t "" 1 "win" { 3, -3 }
t "" 0
p "same" 1 1 0
t "" 1
t "" 2 "" { -1/2 5e-1 }
"""


def load(folder, text, *parts):
    return Assignment(save(put(folder, {"game.efg": text}), settings({"kind": "efg", "file": "game.efg"}, *parts)))


def test_inner_outcomes_repeats_and_generated_names(tmp_path):
    answers = key(load(tmp_path, TOY, {"ask": "tree"}, {"ask": "matrix"}))
    assert [(row["state"], row.get("value")) for row in answers["a"][3:]] == [
        ("B1", "4"),
        ("B2", "1"),
        ("C1", "3"),
        ("C2", "-0.5"),
    ]
    assert [(row["row"], row["value"]) for row in answers["b"]] == [("go_1", "3.25"), ("go_2", "-0.125")]


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        (".75", ".7", "line 3: .*add up"),
        ('t "" 1\n', 't "" 7\n', "line 8: outcome 7"),
        ("1 1 0", "3 1 0", "no player 3"),
        ("5e-1 }", "5e-1", "ends before"),
        ("EFG", "NFG", "EFG is expected"),
    ],
)
def test_a_faulty_file_is_reported_by_line(tmp_path, before, after, cause):
    with pytest.raises(GraderError, match=cause):
        load(tmp_path, TOY.replace(before, after), {"ask": "tree"})


def test_every_published_file_loads(shared):
    files = list((shared / "published" / "efg").glob("*.efg"))
    assert files
    for file in files:
        assignment = pose({"kind": "efg", "file": str(file)}, {"ask": "tree"})
        assert mark(assignment, key(assignment))["a"]["status"] == "correct", file.name


@pytest.mark.parametrize(
    ("name", "ask", "answer"),
    [
        ("cent4", "outcome", "(0.8,0.2)"),
        ("centcs6", "outcome", "(1.6,1.6)"),
        ("stripped_down_poker", "equilibrium", "none"),
    ],
)
def test_published_results(shared, name, ask, answer):
    game = {"kind": "efg", "file": str(shared / "published" / "efg" / f"{name}.efg")}
    assert key(pose(game, {"ask": ask}))["a"] == [{"value": answer}]


def test_an_exported_game_reads_back_the_same(tmp_path):
    assert "p1 is left out" in run("export", "efg", SEARCH, "-o", tmp_path).stderr
    run("export", "efg", TREES, "-o", tmp_path / "gates.efg", "--problem", "p1s")
    values = [
        key(pose({"kind": "efg", "file": str(tmp_path / name)}, {"ask": "outcome"}))["a"]
        for name in ("p2.efg", "gates.efg")
    ]
    assert values == [[{"value": "7"}], [{"value": "0.5"}]]
