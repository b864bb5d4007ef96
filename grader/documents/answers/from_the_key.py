"""The key's own tree or matrix, for a student whose answer cannot be shown with marks on it."""

from dataclasses import replace
from functools import lru_cache

from grader.documents.answers.folding import fits
from grader.documents.figures import Block, Figures
from grader.documents.notation import typeset
from grader.forms.drawing import TreeForm
from grader.questions.base import AnyQuestion
from grader.questions.length import rows_to_write
from grader.questions.neighbours import Neighbours
from grader.views.blocks import Table, TreeFigure

_MOST_ROWS = 40
_MOST_PIECES = 4


@lru_cache(maxsize=32)
def key_view(question: AnyQuestion) -> TreeFigure | Table | None:
    """None unless it is small, and shows the whole answer."""
    is_tree = isinstance(question.form, TreeForm)
    if not (is_tree or question.form.reads("column")) or rows_to_write(question) > _MOST_ROWS:
        return None
    views = question.working(Neighbours())
    if not is_tree:
        tables = [view for view in views if isinstance(view, Table)]
        return tables[0] if tables and len(question.form.players) == 2 else None
    figure = next((view for view in views if isinstance(view, TreeFigure)), None)
    if not figure or len(figure.picture.nodes()) < rows_to_write(question) or not fits(typeset(figure.picture)):
        return None
    return replace(figure, caption=f"From the key. {figure.caption}")


@lru_cache(maxsize=32)
def key_working(question: AnyQuestion) -> list[Block]:
    """The first tree and the first table of the key's working, such as a search and its trace."""
    views = question.working(Neighbours())
    trees = [replace(view, most_pieces=_MOST_PIECES) for view in views if isinstance(view, TreeFigure)]
    tables = [view for view in views if isinstance(view, Table) and len(view.rows) <= 2 * _MOST_ROWS]
    return Figures().lay_out([*trees[:1], *tables[:1]])
