"""What the desk shows of scanned paper: what waits, the doubtful boxes, and a script beside its marking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.forms.drawing import TreeForm
from grader.forms.lists import ListForm
from grader.forms.simple import NodeValuesForm
from grader.grading.cases import Case
from grader.paper.script import ReadBox, Script, Wait
from grader.paper.sorting import Loose, Page, Sorting
from grader.paper.ticks import State
from grader.questions.base import AnyQuestion
from grader.record.decisions import Pin, of_kind
from grader.record.paper import page_key
from grader.server.desk.view import View


@dataclass(frozen=True)
class DoubtfulBox:
    case: Case
    part: str
    box: ReadBox


def doubtful_boxes(view: View) -> list[DoubtfulBox]:
    """Part by part. A box is left out once someone has marked its part."""
    found = []
    for part, waiting in view.waiting.items():
        for case in waiting:
            printed = case.script.part(part) if case.script else None
            boxes = printed.boxes if printed and printed.wait is Wait.DOUBTFUL_BOX else ()
            found += [DoubtfulBox(case, part, box) for box in boxes if box.state is State.DOUBTFUL]
    return found


def whose(sorting: Sorting, page: Page) -> str:
    return next((student for student, pile in sorting.piles.items() if page in pile.every_page), "")


def student_before(sorting: Sorting, loose: Loose) -> str:
    """Whose the page just before it in its stack is, if anyone's. It may be that page's back."""
    own = loose.page
    for number in range(own.number - 1, max(own.number - 3, 0), -1):
        page = sorting.pages.get(page_key(own.stack.digest, number))
        if page and (student := whose(sorting, page)):
            return student
    return ""


def key_table(question: AnyQuestion, rows: Sequence[Mapping[str, str]]) -> tuple[list[str], list[list[str]]] | None:
    """The key as its headings and rows, as compact as the paper's own table. None for a tree, which is drawn."""
    form = question.form
    if isinstance(form, TreeForm):
        return None
    names = dict.fromkeys([*(column.name for column in form.columns), *(name for row in rows for name in row)])
    filled = [name for name in names if any(name in row for row in rows)]
    if isinstance(form, NodeValuesForm):
        order = [*form.open_nodes, *(name for (name,) in form.expected)]
        rows = sorted(rows, key=lambda row: order.index(row["node"]) if row.get("node") in order else len(order))
    titles = {column.name: column.title for column in form.columns}
    return [titles.get(name) or name for name in filled], [[row.get(name, "") for name in filled] for row in rows]


def script_for_the_page(view: View, case: Case, script: Script, question: AnyQuestion) -> dict[str, Any]:
    """templates/desk/types.js describes it."""
    part, form = question.part.id, question.form
    printed, pins = script.part(part), of_kind(Pin, view.decisions.about(view.person(case)))
    return {
        "size": script.size,
        "pages": [
            {"key": page.key, "number": page.number, "isForThis": page.is_extra_for(part)} for page in script.pages
        ],
        "place": printed and [printed.start, printed.end],
        "boxes": [
            {"page": box.page, "centre": box.centre, "state": box.state.value}
            for box in (printed.boxes if printed else ())
        ],
        "pins": [
            {"name": pin.name, "seen": pin.id, **vars(pin.content)}
            for pin in pins
            if pin.part == part and pin.content.comment
        ],
        "lacksItsPage": bool(printed and printed.lacks_a_page),
        "isShort": not form.is_prose and (form.one_cell or isinstance(form, ListForm)),
    }
