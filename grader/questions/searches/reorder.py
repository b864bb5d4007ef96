"""`ask: reorder`: put the children in an order in which alpha-beta reads the fewest leaves, or the most."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from grader.core.errors import SettingError
from grader.core.mistakes import Mistake, Topic, named_mistake
from grader.core.numbers import show_number
from grader.core.text import counted, listed
from grader.forms.orders import OrderForm, WrittenOrder
from grader.games.rules import CHANCE, AnyRules
from grader.marking.diagnosis import name_mistakes
from grader.marking.findings import WHOLE_PART, Finding, Place
from grader.marking.marks import FULL_MARKS, History, Marking
from grader.marking.policy import MISTAKEN_RULE, PLACES_OF_A_HABIT
from grader.marking.traces.mistakes import WRONG_DIRECTION
from grader.marking.traces.solved import Solved, kind_of
from grader.questions.base import KeyRow
from grader.questions.length import too_many_rows
from grader.questions.neighbours import Neighbours
from grader.questions.searches.search import SearchPart, SearchQuestion
from grader.solvers.alphabeta import Ordering, Search, Trace, alphabeta
from grader.solvers.best_order import Planner
from grader.solvers.growing import Node
from grader.solvers.star1 import Span
from grader.solvers.worst_order import WorstPlanner
from grader.views.blocks import Table, TreeFigure, View
from grader.views.picture import Picture

_ORDERING = Topic("Ordering moves", "The sooner a player's best move is tried, the more is pruned.")
COSTLY_ORDER = Mistake("costly_order", _ORDERING)
THRIFTY_ORDER = Mistake("thrifty_order", _ORDERING)
WORST_FIRST = named_mistake(
    "worst_first", "The worst moves tried first", "A bound tightens only when a good move has been seen."
)
ONE_PLAYERS_ORDER = named_mistake(
    "one_players_order",
    "Every node ordered for the same player",
    "What is best depends on who moves: high values for MAX, and low ones for MIN.",
)
_MOST_ROWS = 40
_MOST_IN_A_LINE = 8

Orders = Mapping[Node, Sequence[Node]]


class ReorderPart(SearchPart):
    ask: Literal["reorder"]
    goal: Literal["best", "worst"] = "best"

    def pose_on(self, game: AnyRules) -> "ReorderQuestion":
        return BestOrderQuestion(self, game) if self.goal == "best" else WorstOrderQuestion(self, game)


class ReorderQuestion(SearchQuestion[ReorderPart, dict[str, WrittenOrder]]):
    """`Orders` lists children in the order of the search. Students write them as drawn, from left to right."""

    def __init__(self, part: ReorderPart, game: AnyRules) -> None:
        super().__init__(part, game)
        names = self.shown.names
        if all(len(node.branches) < 2 for node in names):
            raise SettingError("'ask: reorder' needs a node with two children or more.", "ask")
        children = {name: tuple(names[branch.node] for branch in node.branches) for node, name in names.items()}
        self.form = OrderForm.on_nodes({name: below for name, below in children.items() if below})

    @property
    @abstractmethod
    def best(self) -> Orders:
        """A right answer: the nodes whose order changes."""

    def wording(self) -> str:
        few = "few" if self.part.goal == "best" else "many"
        return (
            f"Consider {self.the_search()}. Reorder the children of any nodes so that it reads as {few} leaves as "
            "possible. Each node keeps its name and its subtree."
        )

    def instructions(self) -> str:
        return (
            "One row for each node that you change: its name in node, and in value all its children in their new "
            "order from left to right, with commas between them. Nodes that you leave out keep their order."
        )

    def conventions(self) -> list[str]:
        conventions = super().conventions()
        if self.search.reverse:
            conventions.append("Write the children as they would be drawn: the last one is searched first.")
        if self.search.ordering:
            conventions.append("An order that you write is followed in place of the estimates.")
        if CHANCE in self.movers:
            conventions.append("A chance node's children may be reordered too, and each keeps its chance.")
        return conventions

    def _search_with(self, orders: Orders) -> Search:
        kept = self.search.ordering.children if self.search.ordering else {}
        return replace(self.search, ordering=Ordering({**kept, **orders}))

    def _drawn(self, order: Sequence[Node]) -> list[str]:
        return [self.shown.names[child] for child in (order[::-1] if self.search.reverse else order)]

    def key(self) -> list[KeyRow]:
        root = self.shown.root
        orders = self.best or {root: self.search.children(root)}
        return [{"node": self.shown.names[node], "value": ", ".join(self._drawn(orders[node]))} for node in orders]

    def summary(self) -> str:
        given, goal = len(self.solved.trace.leaves), self.part.goal
        if not self.best:
            return f"No order reads {'fewer' if goal == 'best' else 'more'} than the given one's {_leaves(given)}."
        rows = "; ".join(f"{row['node']}: {row['value']}" for row in self.key())
        example = f" One such order is {rows}." if len(self.best) <= _MOST_IN_A_LINE else ""
        return (
            f"A {goal} order reads {_leaves(self._read_with(self.best))}, where the given one reads {given}.{example}"
        )

    def is_trivial(self) -> bool:
        return not self.best

    def warnings(self) -> list[str]:
        if not self.best:
            return [f"the given order is already {self.part.goal}, so there is nothing to do. Shuffle the children."]
        # The warnings about the given order's own search do not apply.
        return too_many_rows(self)

    def _read_with(self, orders: Orders) -> int:
        return len(alphabeta(self.shown.root, self._search_with(orders)).leaves)

    def _written(self, answer: dict[str, WrittenOrder]) -> Orders:
        by_name = self.shown.by_name
        return {by_name[name]: [by_name[child] for child in row.children] for name, row in answer.items()}

    def _searched(self, written: Orders) -> Orders:
        return {node: order[::-1] for node, order in written.items()} if self.search.reverse else written

    def _figure(self, solved: Solved) -> TreeFigure:
        figure = self.search_figure(solved)
        self._rearrange(figure.picture, self.shown.root, solved.search)
        side = "right" if self.search.reverse else "left"
        legend = figure.caption.partition(". ")[2]
        return replace(figure, caption=f"The tree in a {self.part.goal} order, searched from the {side}. {legend}")

    def _rearrange(self, picture: Picture, node: Node, search: Search) -> None:
        pictures = dict(zip((branch.node for branch in node.branches), picture.children, strict=True))
        order = search.children(node)
        picture.children = [pictures[child] for child in (order[::-1] if search.reverse else order)]
        for child, below in pictures.items():
            self._rearrange(below, child, search)


class WorstOrderQuestion(ReorderQuestion):
    @cached_property
    def best(self) -> Orders:
        changes = WorstPlanner(self.shown.root, self.search).changes()
        return changes if self._read_with(changes) > len(self.solved.trace.leaves) else {}

    def scheme(self) -> str:
        return "Any order that reads the most leaves is right. Another earns half its share of the increase."

    def mark(self, answer: dict[str, WrittenOrder], history: History) -> Marking:
        orders = self._searched(self._written(answer))
        read, given, most = self._read_with(orders), len(self.solved.trace.leaves), self._read_with(self.best)
        if read == most:
            return FULL_MARKS
        solved = Solved(self.shown, self._search_with(orders))
        what = f"Your order reads {_leaves(read)}, and the given one {given}. {solved.describe(solved.trace.cuts[0])}"
        # Almost any shuffle spoils a good order a little, so coming near earns only half of its share.
        credit = Fraction(read - given, 2 * (most - given)) if read > given else 0
        return Marking(credit, [Finding(THRIFTY_ORDER, WHOLE_PART, what, self.summary())])

    def working(self, neighbours: Neighbours) -> list[View]:
        solved = Solved(self.shown, self._search_with(self.best))
        return [self._figure(solved), *self.reasons_for_cuts(solved)]


class BestOrderQuestion(ReorderQuestion):
    def __init__(self, part: ReorderPart, game: AnyRules) -> None:
        super().__init__(part, game)
        self.planner = Planner(self.shown.root, self.search)
        self.fewest = self.planner.plan(self.shown.root, self.search.start).leaves

    @cached_property
    def best(self) -> Orders:
        return self.planner.changes()

    def scheme(self) -> str:
        return (
            "Any order that reads the fewest leaves is right. Another earns its share of the greatest saving, of "
            "the nodes that need a best child put first, or of the changes that are needed, whichever is most."
        )

    def mark(self, answer: dict[str, WrittenOrder], history: History) -> Marking:
        written = self._written(answer)
        orders = self._searched(written)
        trace = alphabeta(self.shown.root, self._search_with(orders))
        read, given = len(trace.leaves), len(self.solved.trace.leaves)
        if read == self.fewest:
            return FULL_MARKS
        credit = self._credit(orders)
        costly = list(self._costly_nodes(trace))
        findings = [self._finding(node, window, extra, answer) for node, window, extra in costly]
        mistake = self._habit(orders, [node for node, _, _ in costly])
        if self.search.reverse:
            credit = max(credit, MISTAKEN_RULE * self._credit(written))
            if self._is_best_from_the_left(written):
                mistake, credit = WRONG_DIRECTION, max(credit, MISTAKEN_RULE)
        if mistake:
            findings = [name_mistakes([mistake], findings[0], len(costly))]
        count = f"Your order reads {_leaves(read)}, and the given one {given}."
        first = findings[0]
        findings[0] = replace(first, what=f"{count} {first.what}", fix=f"{first.fix} The fewest is {self.fewest}.")
        numbers = {node: number for number, node in enumerate(self.shown.names)}
        return Marking(credit, findings, missed=[numbers[node] for node, _, _ in costly])

    def _credit(self, orders: Orders) -> Fraction:
        """The best of three shares: of the leaves to save, the poor starts to correct, and the changes to make.

        One slip near the root can cost every saved leaf, so the leaves alone would give sound work nothing. And a poor
        start that a best search never meets costs a right answer nothing, so it must not count once there is a slip.
        """
        search = self._search_with(orders)
        read, given = len(alphabeta(self.shown.root, search).leaves), len(self.solved.trace.leaves)
        saved = Fraction(given - read, given - self.fewest) if read < given else Fraction(0)
        before, after = self._poor_starts(self.search), self._poor_starts(search)
        return max(saved, Fraction(before - after, before + 1), self._share_of_changes(search))

    def _share_of_changes(self, search: Search) -> Fraction:
        """How much nearer this order is to a right answer than the given one, in nodes that have to be reordered."""
        needed, left = len(self.best), len(Planner(self.shown.root, search).changes())
        return Fraction(needed - left, needed) if left < needed else Fraction(0)

    def _poor_starts(self, search: Search) -> int:
        """How many of the players' nodes do not try a best child first."""
        values = self.planner.values
        choices = [node for node in self.shown.names if node.branches and node.mover != CHANCE]
        return len([node for node in choices if values[search.children(node)[0]] != values[node]])

    def _is_best_from_the_left(self, written: Orders) -> bool:
        search = self._search_with(written)
        searches = (search, replace(search, reverse=False))
        return any(len(alphabeta(self.shown.root, each).leaves) == self.fewest for each in searches)

    def _costly_nodes(self, trace: Trace) -> Iterator[tuple[Node, Span, int]]:
        """The nodes whose order wastes leaves even with the best orders below: each with its window and the waste."""
        windows = _windows(trace)
        least = {node: self.planner.plan(node, window).leaves for node, window in windows.items()}
        for node, window in windows.items():
            extra = sum(least.get(branch.node, 0) for branch in node.branches) - least[node]
            if extra > 0:
                yield node, window, extra

    def _finding(self, node: Node, window: Span, extra: int, answer: dict[str, WrittenOrder]) -> Finding:
        name = self.shown.names[node]
        row = answer[name].entry.row if name in answer else None
        whose = f"Your order at {name}" if row else f"The order at {name}, which you left as it was,"
        order = ", ".join(self._drawn(self.planner.order(node, window)))
        fix = f"{self._reason(node, window)} With the best orders below it, {order} saves {_leaves(extra)}."
        return Finding(COSTLY_ORDER, Place.of("node", row, node=name), f"{whose} still costs leaves.", fix)

    def _reason(self, node: Node, window: Span) -> str:
        """Why a best order starts as it does."""
        names, visits = self.shown.names, self.planner.plan(node, window).visits
        opening = f"{names[node]} is a {kind_of(node, self.search)} node"
        if node.mover == CHANCE:
            searched = listed(names[visit.node] for visit in visits)
            return f"{opening}, and searching {searched} is the cheapest way to show that it cannot matter."
        first, value = visits[0].node, self.planner.values[visits[0].node]
        child = f"{names[first]}, worth {show_number(value)},"
        symbol, limit = ("β", window[1]) if node.mover == 0 else ("α", window[0])
        if self.search.cuts(node.mover == 0, value, limit):
            return f"{opening}, and {child} causes a cut at once against {symbol} = {show_number(limit)}."
        return f"{opening}, and {child} is a best move there, so it gives the others the tightest bound."

    def _habit(self, orders: Orders, costly: Sequence[Node]) -> Mistake | None:
        """The mistaken rule that all the student's orders follow, if they changed enough nodes to rule out luck."""
        values = self.planner.values
        judged = {node: self.search.children(node) for node in costly} | dict(orders)
        worths = {node: [values[child] for child in order] for node, order in judged.items() if node.mover != CHANCE}
        worths = {node: worth for node, worth in worths.items() if len(set(worth)) > 1}
        changed = [node for node in worths if judged[node] != self.search.children(node)]
        if sum(len(set(worths[node])) - 1 for node in changed) < PLACES_OF_A_HABIT or set(costly) - set(worths):
            return None
        # Orders that were only left alone are no sign of a rule.
        if set(costly).isdisjoint(changed):
            return None
        if all(worth == sorted(worth, reverse=node.mover == 1) for node, worth in worths.items()):
            return WORST_FIRST
        has_both_players = len({node.mover for node in worths}) > 1
        for falling in (True, False):
            if has_both_players and all(worth == sorted(worth, reverse=falling) for worth in worths.values()):
                return ONE_PLAYERS_ORDER
        return None

    def working(self, neighbours: Neighbours) -> list[View]:
        solved = Solved(self.shown, self._search_with(self.best))
        views: list[View] = [self._figure(solved)]
        windows = _windows(solved.trace)
        rows = [
            [self.shown.names[node], ", ".join(self._drawn(order)), self._reason(node, windows[node])]
            for node, order in list(self.best.items())[:_MOST_ROWS]
        ]
        if rows:
            extent = f"The first {_MOST_ROWS} changes" if len(self.best) > _MOST_ROWS else "The changes"
            views.append(Table(f"{extent}. Other orders may do as well.", ["node", "order", "why"], rows, "cases"))
        return [*views, *self.reasons_for_cuts(solved)]


def _windows(trace: Trace) -> dict[Node, Span]:
    """The α and β that each visited node receives, in the order of the search."""
    return {step.node: (step.alpha, step.beta) for step in trace.steps if step.child is None}


def _leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")
