import shutil

import pytest

from tests.paper.exams import Exam, scanned
from tests.support.sheets import put

# Two pages: the boxes are on the first, and the handwriting on the second.
QUIZ = """
version: 1
title: A quiz
problems:
  - id: tree
    game: {kind: tree, root: [[3, 12, 8], [2, 4, 6], [14, 5, 1]]}
    text: MAX starts.
    parts:
      - {id: line, ask: path, points: 2}
      - {id: cuts, ask: pruned, points: 4}
  - id: words
    parts:
      - {id: sum, ask: number, points: 1, text: What is 6 times 7, answer: 42}
      - {id: why, ask: explain, points: 3, text: Say why, rubric: [{points: 2, comment: Nearly.}]}
"""
TICKS = {
    1: {"line": ["B", "B1"], "cuts": ["C2", "C3"]},
    2: {"line": ["D", "D1"], "cuts": ["None"]},
    3: {"line": ["B", "B1"], "cuts": ["C2", "C3", ("D3", "scribbled out")]},
    4: {"line": ["B", "B1"], "cuts": ["C2"]},
}


@pytest.fixture(scope="session")
def printed_quiz(tmp_path_factory):
    """Copies 1 and 2 are those of s001 and s002. Copies 3 and 4 are numbered."""
    files = {"quiz/assignment.yaml": QUIZ, "two.csv": "id\ns001\ns002\n", "roster.csv": "id\ns001\ns002\ns003\ns004\n"}
    folder = put(tmp_path_factory.mktemp("quiz"), files)
    return Exam(folder / "quiz").print("--roster", folder / "two.csv", "--copies", "2")


@pytest.fixture(scope="session")
def pages(printed_quiz):
    """By copy: a JPEG of each of its pages, filled in."""
    return {copy: scanned(printed_quiz.sit(copy, ticks)) for copy, ticks in TICKS.items()}


@pytest.fixture
def quiz(printed_quiz, tmp_path):
    exam = Exam(shutil.copytree(printed_quiz.folder, tmp_path / "own") / "quiz")
    exam.roster = ("--roster", exam.folder / "roster.csv")
    return exam
