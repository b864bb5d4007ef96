"""What workers do for the desk: they read a student's files, and put the answers as a page holds them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.assignment.load import Assignment
from grader.core.text import fold
from grader.files.rows import Answer, Row, answer_of, as_text
from grader.forms.form import Form
from grader.grading.marking import HandedIn, Mends, answers_in, read_files
from grader.grading.steps import PastTheCap, begin_step
from grader.kit.editor import part_for_the_page
from grader.kit.page_reading import forms_of, read_for_page
from grader.kit.page_rows import numbered_page_rows, page_rows

_LONGEST_EARLIER_ANSWER = 20_000


@dataclass(frozen=True)
class ShownAnswer:
    part: dict[str, Any]
    rows: list[Row]
    key: list[dict[str, str]]


@dataclass(frozen=True)
class Answers:
    """All that a set of files holds."""

    # By part.
    rows: dict[str, list[dict[str, str]]]
    stamps: Mapping[str, str]
    concerns: list[str]
    is_readable: bool
    has_flaws: bool


def shown_answer(
    assignment: Assignment, files: Sequence[HandedIn], variant: str, part: str, mends: Mends
) -> ShownAnswer:
    answer = answers_in(assignment, read_files(files), mends).answers.get(fold(part))
    problem, question = assignment.sheet(variant).find(part)
    key = page_rows(question.form, answer_of(question.key()))
    return ShownAnswer(part_for_the_page(problem, question), _rows(part, question.form, answer), key)


def answers(assignment: Assignment, files: Sequence[HandedIn], variant: str) -> Answers:
    joined = answers_in(assignment, read_files(files))
    forms = forms_of(assignment.sheet(variant))
    rows = {
        part: [row.cells for row in _rows(part, form, joined.answers.get(fold(part)))] for part, form in forms.items()
    }
    has_flaws = any(answer.flaws for answer in joined.answers.values())
    return Answers(rows, joined.stamps, joined.concerns, joined.readable, has_flaws)


def _rows(part: str, form: Form[Any], answer: Answer | None) -> list[Row]:
    """As they were written, if reading them is too much."""
    with suppress(PastTheCap):
        begin_step(part)
        return numbered_page_rows(form, answer)
    return answer.rows if answer else []


def answer_as_text(assignment: Assignment, files: Sequence[HandedIn], part: str) -> str:
    answer = answers_in(assignment, read_files(files)).answers.get(fold(part))
    return as_text(answer.rows)[:_LONGEST_EARLIER_ANSWER] if answer else ""


def read(assignment: Assignment, variant: str, body: bytes) -> dict[str, Any]:
    """How the rows that a marker is mending read."""
    return read_for_page(forms_of(assignment.sheet(variant)), body)
