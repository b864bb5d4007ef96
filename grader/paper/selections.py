"""Which parts are answered by ticking boxes, and what each box means. It follows from the form, and tells no answer."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.assignment.load import Problem
from grader.core.digests import digest
from grader.forms.boards import Board
from grader.forms.lists import NONE, ListForm
from grader.forms.simple import ValueForm
from grader.paper.layout import Cells, Option, Rule
from grader.questions.base import AnyQuestion
from grader.views.picture import Picture

_MOST_IN_A_LIST = 26
_NOT_WORKED_FROM = ("id", "title", "text", "points", "rubric", "answer", "tolerance", "follow_through")
_NONE = Option("None", {"value": NONE}, excludes_others=True)


@dataclass(frozen=True)
class Selection:
    rule: Rule
    # On edges, an option's label is the name of the node below. On cells, the options go row by row.
    place: Literal["edges", "cells", "list"]
    options: tuple[Option, ...]
    advice: str
    lead: tuple[Cells, ...] = ()


def selection_for(problem: Problem, question: AnyQuestion) -> Selection | None:
    form, tree = question.form, problem.picture_for(question)
    if form.board:
        # Unless the matrix is printed, to list the strategies is part of the work.
        return _on_a_matrix(question, form.board) if form.board.payoffs else None
    if isinstance(form, ListForm) and form.picks:
        return _of_nodes(form, tree) if tree and form.columns[0].words else None
    if isinstance(form, ValueForm) and form.columns[0].kind == "move" and form.columns[0].shown_names and tree:
        labels = {node: move for move, node in form.columns[0].pairs if move != tree.name}
        named = ((child.name, labels.get(child.name)) for child in tree.children)
        moves = tuple(Option(node, {"move": move} if move else {"node": node}) for node, move in named)
        return Selection(Rule.ONE, "edges", moves, "Tick the empty box on one move.")
    return _from_a_list(question)


def _of_nodes(form: ListForm, tree: Picture) -> Selection | None:
    if form.picks == "path":
        advice = "Tick the empty box on every move of your line."
        return Selection(Rule.LINE, "edges", tuple(_steps(tree, "")), advice, lead=({"value": tree.name},))
    if form.picks == "branches":
        edges = (Option(node.name, {"value": node.name}) for node in tree.nodes()[1:])
        advice = "Tick the empty box at the top of each branch that you choose. If there is none, tick None."
        return Selection(Rule.SOME, "edges", (*edges, _NONE), advice)
    if form.picks == "nodes" and len(form.inner_nodes) <= _MOST_IN_A_LIST:
        nodes = (Option(name, {"value": name}) for name in form.inner_nodes)
        return Selection(Rule.SOME, "list", (*nodes, _NONE), "Tick all that apply.")
    # Leaves are listed in order, which ticks cannot show.
    return None


def _steps(node: Picture, above: str) -> Iterator[Option]:
    """A line of play ends where chance moves."""
    for child in () if node.shape == "chance" else node.children:
        yield Option(child.name, {"value": child.name}, after=above)
        yield from _steps(child, child.name)


def _on_a_matrix(question: AnyQuestion, board: Board) -> Selection | None:
    form = question.form
    if isinstance(form, ListForm):
        cells = (Option(profile, {"value": profile}) for row in board.profiles for profile in row)
        return Selection(Rule.SOME, "cells", (*cells, _NONE), "Tick each cell that you choose, or else None.")
    strategies = (
        Option(f"{player}: {strategy}", {"player": player, "move": strategy})
        for player, own in zip(form.players, board.strategies, strict=True)
        for strategy in own
    )
    return Selection(Rule.SOME, "list", tuple(strategies), "Tick all that apply, for both players.")


def _from_a_list(question: AnyQuestion) -> Selection | None:
    form, column = question.form, question.form.columns[0]
    is_one_word = isinstance(form, ValueForm) and column.kind == "word" and not column.decisions
    if not (is_one_word or question.options()) or not 1 < len(column.choices) <= _MOST_IN_A_LIST:
        return None
    labels = question.options() or column.choices
    options = [Option(label, {"value": choice}) for label, choice in zip(labels, column.choices, strict=False)]
    if not isinstance(form, ListForm):
        return Selection(Rule.ONE, "list", tuple(options), "Tick one box.")
    return Selection(Rule.SOME, "list", (*options, *([] if form.none_is_a_member else [_NONE])), "Tick all that apply.")


def shown_id(problem: Problem, question: AnyQuestion) -> str:
    """Stands for what the student worked from. A corrected key, new points or new words leave it alone."""
    tree, game = problem.picture_for(question), problem.game_shown(question)
    nodes = (
        [(node.name, node.shape, node.move, node.value, len(node.children)) for node in tree.nodes()] if tree else []
    )
    # A hidden game is its own key, and may be corrected like one.
    drawn = problem.drawn if game and not tree and (problem.varies or not game.hidden) else None
    written = problem.settings.parts[problem.questions.index(question)]
    facts = [nodes, drawn, {name: value for name, value in written.items() if name not in _NOT_WORKED_FROM}]
    return digest(json.dumps(facts, sort_keys=True, default=str))
