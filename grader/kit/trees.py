"""The trees that a worksheet prints."""

from collections.abc import Mapping

from grader.assignment.load import Problem
from grader.core.text import listed
from grader.documents.figures import Block, Figures
from grader.games.rules import AnyRules
from grader.questions.base import AnyQuestion
from grader.views.blocks import TreeFigure
from grader.views.legends import legend
from grader.views.picture import Picture
from grader.views.trees import plain_tree


def given_trees(
    problem: Problem, figures: Figures, written_on: Mapping[AnyQuestion, Mapping[str, str]] | None = None
) -> dict[AnyQuestion, list[Block]]:
    """Each tree under the first question that needs it, and again for each that is answered by writing on it.

    `written_on` has those questions, each with the ids of any boxes to tick, by the name of the node below.
    """
    written_on = written_on or {}
    printed: dict[AnyRules, list[Picture]] = {}
    trees: dict[AnyQuestion, list[Block]] = {}
    for question in problem.questions:
        game, tree = problem.game_shown(question), problem.tree_for(question)
        if not (game and tree):
            continue
        picture = plain_tree(game, tree)
        if picture not in printed.setdefault(game, []):
            caption = f"The tree for {_owner(problem, game)}, with its nodes' names. {legend(game, picture)}"
        elif question in written_on:
            caption = f"A copy of the tree, for {question.heading.label}."
        else:
            continue
        printed[game].append(picture)
        if boxes := written_on.get(question):
            picture, caption = plain_tree(game, tree), f"{caption} Tick only empty boxes."
            for node in picture.nodes():
                node.tick_box = boxes.get(node.name, "")
        trees[question] = figures.lay_out([TreeFigure(picture, caption, most_pieces=len(tree.names))])
    return trees


def _owner(problem: Problem, game: AnyRules) -> str:
    if game is problem.game:
        return "this problem"
    return f"{listed(other.heading.label for other in problem.questions if problem.game_shown(other) is game)} only"
