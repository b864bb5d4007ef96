"""The commands that send things to other systems."""

import os
from pathlib import Path
from typing import Annotated

import typer

from grader.assignment.load import Assignment
from grader.cli.options import AssignmentPath
from grader.errors import GraderError
from grader.output import write_file

export = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Write an assignment for another system.")
upload = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Send feedback to a learning system.")


@export.command()
def gradescope(
    path: AssignmentPath,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .zip file, or a folder for autograder.zip.")],
) -> None:
    """Write a Gradescope autograder zip."""
    from grader.lms.gradescope import autograder_zip

    target = output if output.suffix.lower() == ".zip" else output / "autograder.zip"
    write_file(target, autograder_zip(Assignment(path)))
    print(f"Wrote {target}. It holds the assignment, so keep it from students.")


@upload.command()
def canvas(
    results: Annotated[Path, typer.Argument(metavar="DIR", help="Where a Canvas download was graded to.")],
    url: Annotated[str, typer.Option(help="The assignment's address in Canvas.")],
) -> None:
    """Attach each student's feedback as a comment. Reads an access token from CANVAS_TOKEN."""
    from grader.lms.canvas_api import upload_feedback

    if not os.environ.get("CANVAS_TOKEN"):
        raise GraderError("Set CANVAS_TOKEN to an access token, from Account, Settings in Canvas.")
    for line in upload_feedback(results, url, os.environ["CANVAS_TOKEN"]):
        print(line)
