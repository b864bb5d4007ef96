"""The commands for preparing an assignment."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from grader.assignment.load import SAMPLE, Assignment, Sheet
from grader.cli.options import (
    AssignmentPath,
    Format,
    FormatOption,
    Json,
    Output,
    PaperOption,
    RosterPath,
    SchemaName,
    Student,
)
from grader.core.errors import GraderError
from grader.core.output import as_json, file_stem, write_file
from grader.core.text import counted

_NOT_FOR_STUDENTS = ("assignment.yaml", "key.json", "results.json")
_COPIES = 30


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder, or with --new, your course's.")],
    new: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start one small assignment of your own, without the examples.")
    ] = None,
) -> None:
    """Lay out a course folder, with the example assignments and their synthetic classes, or start your own."""
    from grader.cli.course_folder import EXAMPLES, lay_out_course, start_assignment

    if new is not None:
        print(f"Wrote {start_assignment(folder, new)}. Edit it, and then, in {folder.resolve()}:")
        print(f"  grader lint keys/{new}")
        print(f"  grader key keys/{new} -o out/{new}-key")
        print(f"  grader kit keys/{new} -o out/{new}-kit")
        print(f"Hand out the kit. When the students' files are in submissions/{new}:")
        print(f"  grader grade keys/{new} submissions/{new} -o out/{new}")
        print(f"  grader review keys/{new} submissions/{new} -o out/{new}")
        return
    lay_out_course(folder)
    name = EXAMPLES[0]
    print(f"Wrote {folder}. In it, try:")
    print(f"  grader key keys/{name} -o out/{name}-key")
    print(f"  grader grade keys/{name} submissions/{name} -o out/{name}")
    print("To start an assignment of your own there: grader init . --new homework-1")


def sheets(
    assignment: Assignment, student: str | None, roster: Path | None, output: Path
) -> Iterator[tuple[str, Sheet, Path]]:
    """One student and sheet for the output folder, or with a roster, one in a subfolder for each student."""
    if roster is None:
        if assignment.varies and not student:
            print(f"This is the variant for '{SAMPLE}'. Name a student with --student.", file=sys.stderr)
        yield student or "", assignment.sheet(student), output
        return
    for name in _students_on(roster, assignment, student):
        yield name, assignment.sheet(name), output / file_stem(name)


def _students_on(roster: Path, assignment: Assignment, student: str | None) -> dict[str, str]:
    """Their names, by their ids."""
    if student:
        raise GraderError("Give either --student or --roster.")
    from grader.lms.roster_file import read_roster

    people = read_roster(roster).people
    for person in people:
        if assignment.varies and person.id == person.system_id:
            raise GraderError(f"{roster} gives {person.name or person.id} no id that lasts. Add their id or email.")
    return {person.id: person.name for person in people}


def solve(path: AssignmentPath, json: Json = False, student: Student = None, roster: RosterPath = None) -> None:
    """Print the canonical answers."""
    solved = {name: sheet for name, sheet, _ in sheets(Assignment(path), student, roster, Path())}
    if json:
        keys = {name: sheet.key() for name, sheet in solved.items()}
        print(as_json(keys if roster else keys[student or ""]), end="")
        return
    from grader.cli.terminal import print_key

    for sheet in solved.values():
        print_key(sheet)


def _warn_of_bad_text(assignment: Assignment) -> None:
    from grader.documents.proofreading import text_faults, text_warnings

    for fault in text_faults(assignment.source) + text_warnings(assignment.source):
        print(f"warning: {fault}", file=sys.stderr)


def key(
    path: AssignmentPath,
    output: Output,
    student: Student = None,
    roster: RosterPath = None,
    format: FormatOption = Format.pdf,
    paper: PaperOption = None,
    svg: Annotated[bool, typer.Option("--svg", help="Also write each figure to figures/, for slides.")] = False,
) -> None:
    """Write key.pdf and key.json."""
    from grader.documents.figures import Figures
    from grader.documents.renderer import Renderer

    assignment = Assignment(path)
    _warn_of_bad_text(assignment)
    renderer = Renderer(assignment, format.value, paper.value if paper else None)
    for _, sheet, folder in sheets(assignment, student, roster, output):
        figures = Figures()
        write_file(folder / f"key{renderer.suffix}", renderer.key(sheet, figures))
        write_file(folder / "key.json", as_json(sheet.key()))
        for figure in figures.made if svg else ():
            for number, drawing in enumerate(figure.drawings, 1):
                name = figure.label if len(figure.drawings) == 1 else f"{figure.label}-{number}"
                write_file(folder / "figures" / f"figure-{name}.svg", renderer.svg(drawing))
        print(f"Wrote {folder / f'key{renderer.suffix}'} and key.json{', and figures/' if svg else ''}")
        if (folder / "kit.json").exists():
            print(f"warning: {folder} is a kit. Take the key out of it before students get it.", file=sys.stderr)


def kit(
    path: AssignmentPath,
    output: Output,
    student: Student = None,
    roster: RosterPath = None,
    format: FormatOption = Format.pdf,
    paper: PaperOption = None,
    on_paper: Annotated[
        bool, typer.Option("--on-paper", help="Write only an exam to print, answer by hand and scan.")
    ] = False,
    copies: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help=f"On paper: numbered copies. {_COPIES}, or none if students are named."),
    ] = None,
    two_sided: Annotated[bool, typer.Option("--two-sided", help="On paper: start each copy on a new sheet.")] = False,
) -> None:
    """Write what a student is handed: the worksheet, blank answer files and the editor."""
    from grader.documents.renderer import Renderer
    from grader.kit.contents import kit_files
    from grader.kit.on_paper import worksheet_on_paper

    assignment, has_codes = Assignment(path), on_paper and format is Format.pdf
    if (copies is not None or two_sided) and not has_codes:
        raise GraderError("--copies and --two-sided are for --on-paper, as a PDF.")
    if assignment.varies and not (student or roster or has_codes):
        raise GraderError("Each student has their own problems, and so their own kit. Give --student or --roster.")
    _warn_of_bad_text(assignment)
    renderer = Renderer(assignment, format.value, paper.value if paper else None)
    if has_codes:
        from grader.cli.printing import print_exam

        people = _students_on(roster, assignment, student) if roster else {student: ""} if student else {}
        for folder in (output, *(output / file_stem(name) for name in people if roster)):
            _refuse_secrets_in(folder)
        numbered = copies if copies is not None else 0 if people else _COPIES
        print_exam(renderer, people, numbered, output, in_folders=roster is not None, is_two_sided=two_sided)
        return
    for name, sheet, folder in sheets(assignment, student, roster, output):
        _refuse_secrets_in(folder)
        if on_paper:
            worksheet = folder / f"worksheet-on-paper{renderer.suffix}"
            write_file(worksheet, worksheet_on_paper(renderer, sheet, name).content)
            print(f"Wrote {worksheet}. It has no codes, so name each scan by its student's id, like s001.pdf.")
            continue
        for file, content in kit_files(renderer, sheet, name).items():
            write_file(folder / file, content)
        print(f"Wrote a kit to {folder}, with self_check: {assignment.settings.self_check}")


def _refuse_secrets_in(folder: Path) -> None:
    if secret := next((file for file in _NOT_FOR_STUDENTS if (folder / file).exists()), None):
        raise GraderError(f"{folder} holds {secret}, which students must not get. Give the kit its own folder.")


def lint(path: AssignmentPath, json: Json = False) -> None:
    """Report how many rows each part takes, and warn of what would trouble students."""
    from grader.assignment.lint import assignment_warnings, lint_assignment
    from grader.documents.proofreading import text_faults, text_warnings

    faults: list[str] = []
    assignment = Assignment(path, faults=faults)
    faults += text_faults(assignment.source)
    warnings = text_warnings(assignment.source) + assignment_warnings(assignment)
    parts = lint_assignment(assignment)
    if json:
        errors = list(dict.fromkeys(faults))
        print(as_json({"parts": [asdict(part) for part in parts], "warnings": warnings, "errors": errors}), end="")
    else:
        for part in parts:
            fewest, most = part.rows
            start = f"{fewest:,} to " if fewest < most else ""
            print(f"{part.id} ({part.ask}): {start}{counted(most, 'row')}")
            print("".join(f"  warning: {warning}\n" for warning in part.warnings), end="")
        print("".join(f"warning: {warning}\n" for warning in warnings), end="")
    if faults:
        raise GraderError("\n".join(dict.fromkeys(faults)))


def schema(which: Annotated[SchemaName | None, typer.Argument(help="Without it, both in one object.")] = None) -> None:
    """Print the JSON Schema for assignments or for answer files."""
    from grader.assignment.schema import answers_schema, assignment_schema

    schemas = {"assignment": assignment_schema(), "answers": answers_schema()}
    print(as_json(schemas[which.value] if which else schemas), end="")
