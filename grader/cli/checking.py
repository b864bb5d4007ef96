"""The commands with which one answer is checked."""

from pathlib import Path
from typing import Annotated

import typer

from grader.assignment.load import Assignment
from grader.cli.options import Json, Student
from grader.cli.terminal import print_verdict
from grader.grading.single import read_path
from grader.kit.selfcheck import check_answers
from grader.output import as_json


def check(
    source: Annotated[Path, typer.Argument(metavar="ASSIGNMENT_OR_KIT", help="An assignment, or a kit's folder.")],
    answers: Annotated[Path, typer.Argument(help="A JSON, CSV or xlsx file.")],
    json: Json = False,
    student: Student = None,
) -> None:
    """Check one file. Exits 0: nothing to fix; 1: something to fix; 2: it cannot be read."""
    verdict = check_answers(Assignment(source), read_path(answers), "full", student)
    if json:
        print(as_json(verdict.data), end="")
    else:
        print_verdict(verdict)
    raise typer.Exit(verdict.exit_code)
