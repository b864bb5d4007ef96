"""The room that a part gets on paper. It follows from the form and the printed tree, and so tells no answer."""

import math
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from grader.forms.drawing import TreeForm
from grader.forms.lists import ListForm
from grader.forms.orders import OrderForm
from grader.forms.simple import NodeValuesForm, TableForm
from grader.forms.steps import StepsForm
from grader.paper.selections import Selection
from grader.questions.base import AnyQuestion
from grader.questions.game_question import GameQuestion

# In points: a line of handwriting, and the least that a drawn tree, a matrix and one value get.
LINE = 20
_TREE = 400
_SMALL_TREE = 290
_MATRIX = 200
_VALUE = 2 * LINE
# Blank room for solving equations, and the most that one value's working gets for each point.
_EQUATIONS = 7 * LINE
_WORKING_FOR_A_POINT = 3 * LINE
_TABLE_LINES = 6
_MOST_LINES = 20
_NAMES = {"alpha": "α", "beta": "β"}


@dataclass(frozen=True)
class Room:
    # `none` is for an answer that is written on the part's tree.
    kind: Literal["area", "lines", "box", "table", "ticks", "none"]
    height: int
    advice: str = ""
    # The part has its own copy of the tree, to write on.
    has_tree: bool = False
    columns: tuple[str, ...] = ()
    # What a table's first column already holds.
    names: tuple[str, ...] = ()
    # How many tables stand side by side.
    folds: int = 1
    # More of it would be of no use, so what is left of its page is for rough work.
    is_fixed: bool = False
    rough_work: int = 0
    # What it may still gain from a gap on its page, where that is limited.
    most_growth: int | None = None
    selection: Selection | None = None

    @property
    def lines(self) -> int:
        return self.height // LINE

    @property
    def growth(self) -> int:
        """Its claim on what is left of a page."""
        return 0 if self.most_growth == 0 else max(self.height + self.rough_work, 2 * LINE)

    def grown(self, extra: float) -> "Room":
        if self.most_growth is not None:
            extra = min(extra, self.most_growth)
        if self.is_fixed:
            rough_work = self.rough_work + int(extra)
            return replace(self, rough_work=rough_work if rough_work >= 2 * LINE else 0)
        return replace(self, height=self.height + int(extra))

    def rows(self) -> list[tuple[str, ...]]:
        """Each row's first cell in each of the tables, which are read downwards."""
        if not self.names:
            return [("",) * self.folds] * self.lines
        folds = [self.names[self.lines * fold :][: self.lines] for fold in range(self.folds)]
        return list(zip_longest(*folds, fillvalue=""))


def _has_a_tree(question: AnyQuestion) -> bool:
    """Blanks may stand in a matrix instead."""
    return bool(question.shown) or (isinstance(question, GameQuestion) and question.game.given)


def room_for_ticks(question: AnyQuestion, selection: Selection) -> Room:
    is_on_a_tree = selection.place == "edges"
    height = (
        0 if is_on_a_tree else LINE * len(question.form.board.profiles if question.form.board else selection.options)
    )
    growth = 0 if question.options() else None
    return Room("ticks", height, selection.advice, is_on_a_tree, is_fixed=True, most_growth=growth, selection=selection)


def room_for(question: AnyQuestion, *, shares_page: bool) -> Room:
    """The least that it gets. With `shares_page`, a story or the sheet's title stands above it."""
    form = question.form
    match form:
        case TreeForm():
            return Room("area", _SMALL_TREE if shares_page else _TREE)
        case ListForm():
            has_tree = form.picks in ("branches", "leaves")
            return Room("lines", LINE * (2 if form.picks else 4), has_tree=has_tree, is_fixed=bool(form.picks))
        case StepsForm():
            # Each child gives one step at most, whether it is searched or pruned.
            steps = sum(map(len, form.inner_nodes.values()))
            advice = "List your steps in order, down each column. Write “pruned” beside a branch that is skipped."
            return _table(question, steps, advice, has_tree=True)
        case OrderForm():
            advice = "Name each node that you change, and list all its children in their new order, from left to right."
            return Room("lines", 3 * LINE, advice, has_tree=True)
        case NodeValuesForm() if len(form.columns) == 2 and _has_a_tree(question):
            return Room(
                "none", 0, "Write your answers on the tree, each beside its node.", has_tree=True, is_fixed=True
            )
        case NodeValuesForm():
            names = form.open_nodes or tuple(name for (name,) in form.expected)
            return _table(question, 0, "Fill in only the nodes that are asked for.", names, has_tree=True)
        case TableForm() if form.mixtures:
            return replace(_room_for_rows(question), is_fixed=True, rough_work=_EQUATIONS)
    if form.is_prose:
        return Room("lines", LINE * min(4 + 2 * math.ceil(question.part.points), _MOST_LINES))
    if not form.one_cell:
        return _room_for_rows(question)
    working = 0 if question.options() else math.ceil(question.part.points) * _WORKING_FOR_A_POINT
    return Room("box", _VALUE, most_growth=working)


def _room_for_rows(question: AnyQuestion) -> Room:
    form = question.form
    if form.unique == ("row", "column"):
        # A ruled matrix would tell how many strategies there are.
        return Room("area", _MATRIX)
    if form.expected:
        return _table(question, 0, names=tuple(" ".join(subject) for subject in form.expected))
    # A table of positions is long in all but the smallest games.
    return _table(question, 6 * _TABLE_LINES if "state" in form.unique else 2 * _TABLE_LINES)


def _table(
    question: AnyQuestion, rows: int, advice: str = "", names: tuple[str, ...] = (), *, has_tree: bool = False
) -> Room:
    asked = [column for column in question.form.columns if not column.unasked]
    columns = tuple(column.title or _NAMES.get(column.name, column.name) for column in asked)
    rows = len(names) or rows
    folds = 3 if rows > 2 * _TABLE_LINES else min(rows, 2)
    lines = math.ceil(rows / folds)
    height = LINE * (lines if names else min(lines, _MOST_LINES))
    return Room("table", height, advice, has_tree, columns, names, folds, is_fixed=bool(names))
