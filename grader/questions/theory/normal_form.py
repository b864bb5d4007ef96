"""What the questions about a game's normal form share."""

import math
import re
from abc import abstractmethod
from dataclasses import replace
from functools import cached_property

from grader.core.errors import SettingError
from grader.core.mistakes import Mistake
from grader.core.numbers import show_number
from grader.core.text import listed, quoted
from grader.files.rows import Flaw
from grader.forms.boards import Board
from grader.forms.columns import Column, words_for
from grader.forms.entries import Entry
from grader.forms.form import AnswerT
from grader.forms.lists import ListForm, Vocabulary
from grader.forms.plans import labels_of
from grader.games.matrix import Matrix
from grader.games.rules import AnyRules
from grader.games.spelling import Spelling
from grader.marking.equilibria import STRATEGIES
from grader.marking.findings import Finding, Place
from grader.marking.marks import History, Marking
from grader.questions.base import PartT
from grader.questions.neighbours import Neighbours, Subject
from grader.questions.theory import notation_examples
from grader.questions.theory.following import FollowingQuestion
from grader.questions.theory.own_matrix import WithOwnMatrix
from grader.questions.theory.strategy_reader import StrategyReader, alike_decisions, every_reader
from grader.solvers.named import name_tree
from grader.solvers.normal_form import Profile, normal_form
from grader.views.blocks import View
from grader.views.legends import explained
from grader.views.trees import plain_tree

PLAN = Spelling("plan")
NOT_A_STRATEGY = Mistake("not_a_strategy", STRATEGIES)
WHAT_A_STRATEGY_IS = "A strategy has one move for each of the player's decisions, even those that it never reaches."
_MOST_ORDERS = 144
_MOST_ON_A_BOARD = 10
_UNKNOWN_ORDER = Flaw(
    "unknown_order", None, "the moves of these strategies may be in another order, so a person will mark it"
)
_HIDDEN_ORDER = (
    "Write a strategy as its moves, one for each of the player's decisions. If several decisions have the same moves, "
    "list earlier ones first, then go alphabetically by the moves that lead to them, and keep to one order."
)


def moves_column(name: str, labels: tuple[str, ...]) -> Column:
    return Column(name, "moves", required=True, spelling=Spelling("plan", labels))


class NormalFormQuestion(FollowingQuestion[PartT, AnswerT]):
    """A subclass builds its form from the columns here, and writes `mark_with` in place of `mark_alone`."""

    subjects: tuple[Subject, ...] = ("normal form",)
    follows: tuple[str, ...] = ("tree", "matrix")

    def __init__(self, part: PartT, game: AnyRules, *, two_players: bool = False) -> None:
        super().__init__(part, game)
        self.refuse("loops", "a random opponent")
        if two_players and len(game.players) != 2:
            raise SettingError("this question needs a game of two players.", "ask")
        self.tree = name_tree(game, game.depth)
        self.matrix = normal_form(game, self.tree)
        if isinstance(game, WithOwnMatrix):
            self.matrix = replace(self.matrix, payoffs=game.cells)
        if not game.hidden and (game.given or any(len(decisions) > 1 for decisions in self.matrix.decisions)):
            self.shown = self.tree

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        """By their usual names."""
        return {self.matrix.profile_name(profile): profile for profile in self.matrix.payoffs}

    def strategy_column(self, name: str, player: int) -> Column:
        """Separators are ignored, unless two strategies differ in nothing else."""
        if self.game.hidden:
            return moves_column(name, self.game.move_labels)
        names = list(dict.fromkeys(self.matrix.names(player)))
        column = Column(name, "word", required=True, decisions=(self.matrix.labels[player],))
        plan, plain = PLAN.telling_apart(names), Spelling().telling_apart(names)
        loose = {str(plan.read(strategy)): strategy for strategy in names}
        if len(loose) == len(names) and "" not in loose:
            return replace(column, words=loose, spelling=plan)
        return replace(column, words=words_for(names, plain), spelling=plain)

    def player_and_strategy_columns(self) -> tuple[Column, Column]:
        """`player`, and one of their strategies in `move`."""
        cases = {name: self.strategy_column("move", player) for player, name in enumerate(self.game.players)}
        return (
            Column("player", "word", required=True, words=self.game.player_words()),
            Column("move", required=True, title="strategy", depends_on="player", cases=cases),
        )

    def board(self) -> Board | None:
        """None where the strategies are not given, or would not fit a page."""
        if self.game.hidden or len(self.game.players) != 2:
            return None
        rows, columns = strategies = tuple(tuple(self.matrix.names(player)) for player in (0, 1))
        if any(len(own) > _MOST_ON_A_BOARD or len(set(own)) < len(own) for own in strategies):
            return None
        cells = [[(row, column) for column in range(len(columns))] for row in range(len(rows))]
        profiles = tuple(tuple(map(self.matrix.profile_name, line)) for line in cells)
        # To transform the payoffs is part of the work.
        are_printed = self.game.exhibit() and not self.game.transformed
        payoffs = tuple(tuple(map(self._printed_payoff, line)) for line in cells) if are_printed else ()
        return Board(strategies, profiles, payoffs)

    def _printed_payoff(self, profile: Profile) -> str:
        return ", ".join(map(show_number, self.matrix.payoffs[profile][: 1 if self.game.zero_sum else 2]))

    def profile_list(self, title: str = "equilibrium") -> ListForm:
        if self.game.hidden:
            form = ListForm(columns=(moves_column("value", self.game.move_labels),))
        else:
            vocabulary = Vocabulary.of_names(self.profiles, PLAN)
            words = {**self._cells_by_number(), **vocabulary.words}
            form = ListForm.of(Vocabulary(words, vocabulary.spelling, tuple(self.matrix.labels)), closed=True)
        columns = (replace(form.columns[0], title=title),)
        return replace(form, columns=columns, players=self.game.players, zero_sum=self.game.zero_sum)

    @property
    def numbers_name_cells(self) -> bool:
        """Whether the worksheet prints a matrix, in which a number can only count rows or columns."""
        is_printed = isinstance(self.game, Matrix) and len(self.game.players) == 2 and not self.game.hidden
        return is_printed and all(re.search(r"[^\W\d]", label) for label in self.labels)

    def _cells_by_number(self) -> dict[str, str]:
        """Row 2, column 1 may be written (2, 1), unless that is a payoff too."""
        words = {}
        for name, (row, column) in self.profiles.items() if self.numbers_name_cells else ():
            words[f"row{row + 1}column{column + 1}"] = name
            if (row + 1, column + 1) not in self.matrix.payoffs.values():
                words[f"({row + 1}, {column + 1})"] = words[f"({row + 1},{column + 1})"] = name
        return words

    @property
    def labels(self) -> tuple[str, ...]:
        return self.game.move_labels if self.game.hidden else labels_of(self.matrix.labels)

    def strategy_example(self) -> str:
        """A sentence to follow the instructions, where a strategy may have several moves."""
        may_have_several = self.game.hidden or any(len(decisions) > 1 for decisions in self.matrix.decisions)
        return f" {notation_examples.strategy_example(self.labels)}" if may_have_several else ""

    @abstractmethod
    def mark_with(self, answer: AnswerT, reader: StrategyReader, history: History) -> Marking:
        """Marks the answer as `reader` reads it. For a hidden game, it is called once for each order of decisions."""

    def mark_alone(self, answer: AnswerT, history: History) -> Marking:
        """Students cannot see the order of a hidden game's decisions, so the order that earns most is used."""
        best_reader = StrategyReader(self.matrix)
        orders = math.prod(math.factorial(len(group)) for own in self.matrix.labels for group in alike_decisions(own))
        if not self.game.hidden or orders == 1:
            return self.mark_with(answer, best_reader, history)
        if orders > _MOST_ORDERS:
            marking = self.mark_with(answer, best_reader, history)
            return marking.doubted(_UNKNOWN_ORDER) if marking.credit < 1 else marking
        most = None
        for reader in every_reader(self.matrix):
            credit = self.mark_with(answer, reader, {key: set(slips) for key, slips in history.items()}).credit
            if most is None or credit > most:
                best_reader, most = reader, credit
            if credit == 1:
                break
        marking = self.mark_with(answer, best_reader, history)
        if best_reader.is_usual:
            return marking
        return marking.noted("Your strategies list the decisions in another order than the key's, which costs nothing.")

    def not_a_strategy(self, player: int, entry: Entry, column: str) -> Finding:
        what = f"{quoted(entry.read[column])} is not one of {self.game.players[player]}'s strategies."
        fix = f"They are {listed(self.matrix.names(player))}."
        return Finding(NOT_A_STRATEGY, Place.cell(entry.row, column), f"{what} {WHAT_A_STRATEGY_IS}", fix)

    def not_a_profile(self, written: str, entry: Entry) -> Finding:
        what = f"{quoted(written)} does not give one strategy for each player. {WHAT_A_STRATEGY_IS}"
        return Finding(NOT_A_STRATEGY, Place.cell(entry.row), what)

    def conventions(self) -> list[str]:
        if self.game.hidden:
            return [_HIDDEN_ORDER]
        orders = [
            f"{player}'s at {listed((self.tree.names[node] for node in decisions), most=40)}"
            for player, decisions in zip(self.game.players, self.matrix.decisions, strict=True)
            if len(decisions) > 1
        ]
        return [f"A strategy lists a player's moves in this order: {'; '.join(orders)}."] if orders else []

    def game_figure(self, neighbours: Neighbours) -> list[View]:
        """The tree, unless the key shows it elsewhere in this problem."""
        if not (self.shown or self.game.hidden) or "normal form" in neighbours.before or neighbours.show("tree"):
            return []
        return [explained(self.game, plain_tree(self.game, self.tree), "The game.")]
