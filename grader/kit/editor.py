"""Builds the editor's page. It says what each answer looks like, and holds no rules and no answers."""

import hashlib
import json
import re
from base64 import b64encode
from functools import cache
from importlib.resources import files
from typing import Any

from grader.assignment.load import Problem, Sheet
from grader.core.headings import part_meant
from grader.documents.markup import maths_pieces
from grader.documents.renderer import Renderer
from grader.kit.blanks import stamps
from grader.kit.page_rules import form_for_the_page
from grader.questions.base import AnyQuestion
from grader.views.picture import Picture

_SCRIPT_FOLDERS = ("editor", "format", "widgets")
_DIGEST_LENGTH = 8


def editor_page(
    renderer: Renderer,
    sheet: Sheet,
    student: str,
    *,
    served: bool = False,
    practice: bool = False,
    course: dict[str, Any] | None = None,
) -> str:
    """`course` is what the course server tells the page. templates/editor/types.js describes it."""
    ids = [question.part.id for question in sheet.questions]
    parts = [
        part_for_the_page(problem, question) | {"names": _names_of(question, ids), "digest": _digest(problem, question)}
        for problem in sheet.problems
        for question in problem.questions
    ]
    spec = {"stamps": stamps(sheet, student), "served": served, "practice": practice, "course": course, "parts": parts}
    return renderer.fill(
        "editor/workspace.html",
        sheet=sheet,
        spec=spec,
        modules=import_map(*_SCRIPT_FOLDERS),
        served=served,
        practice=practice,
        course=course,
    )


def _digest(problem: Problem, question: AnyQuestion) -> str:
    """Tells a question from another with its id, so that they share no draft. It holds only what the page shows."""
    words = [problem.statement, question.what_changes(), question.part.text or question.wording(), question.options()]
    shown = json.dumps([words, _picture(problem, question)])
    return hashlib.sha256(shown.encode()).hexdigest()[:_DIGEST_LENGTH]


def _picture(problem: Problem, question: AnyQuestion) -> dict[str, Any] | None:
    picture = problem.picture_for(question)
    return picture_for_the_page(picture) if picture else None


def _names_of(question: AnyQuestion, ids: list[str]) -> list[str]:
    """What else a file may call the part, such as 3 (a) or 3a."""
    labels = [question.heading.label, re.sub(r"^\D*(\d+)([a-z]+)$", r"\1 (\2)", question.part.id)]
    names = dict.fromkeys(re.sub(signs, "", label) for label in labels for signs in ("", " ", "[ ()]"))
    return [name for name in names if part_meant(name, ids) == question.part.id]


@cache
def import_map(*folders: str) -> dict[str, str]:
    """An import map of `data:` addresses, which lets one offline file hold many modules without a bundler."""
    modules = {}
    for folder in folders:
        for script in files("grader.templates").joinpath(folder).iterdir():
            if script.name.endswith(".js"):
                address = f"data:text/javascript;base64,{b64encode(script.read_bytes()).decode()}"
                modules[f"#{folder}/{script.name}"] = address
    return modules


def part_for_the_page(problem: Problem, question: AnyQuestion) -> dict[str, Any]:
    choices = question.form.columns[0].words.values() if question.options() else ()
    return {
        "id": question.part.id,
        "label": question.heading.label,
        "form": form_for_the_page(question.form),
        "tree": _picture(problem, question),
        "choices": [(choice, maths_pieces(choice)) for choice in dict.fromkeys(choices)],
    }


def picture_for_the_page(picture: Picture) -> dict[str, Any]:
    value = ", ".join(picture.value)
    return {
        "name": picture.name,
        "shape": picture.shape,
        "mover": picture.mover,
        "move": picture.move,
        "state": picture.state,
        "set": picture.information_set,
        "value": f"({value})" if len(picture.value) > 1 else value,
        "notes": [" ".join(word.text for word in words) for words in picture.notes],
        "children": [picture_for_the_page(child) for child in picture.children],
    }
