"""`ask: positions` with `label: grundy`: each position's Grundy number."""

from collections.abc import Hashable, Iterator
from functools import cached_property, partial

from grader.core.errors import SettingError
from grader.core.mistakes import Mistake, named_mistake
from grader.core.numbers import Number
from grader.core.text import counted, quoted
from grader.forms.columns import Column
from grader.forms.entries import Entry
from grader.games.rules import AnyRules
from grader.marking.cells import WRONG_VALUE
from grader.marking.findings import Finding, Place
from grader.marking.policy import MISTAKEN_RULE
from grader.questions.base import KeyRow
from grader.questions.neighbours import Neighbours
from grader.questions.part import Part
from grader.questions.trees.positions.question import Item, Labels, Method, PositionTable
from grader.solvers.grundy import Rule, component_numbers, grundy_numbers, is_impartial, mex
from grader.views.blocks import MOST_POSITIONS, Paragraph, Table, View

_MEX = "Take the least of 0, 1, 2… that no move leads to."
MAX_PLUS_ONE = named_mistake("max_plus_one", "One more than the largest option, in place of the mex", _MEX)
ONLY_ZERO_AND_ONE = named_mistake("only_zero_and_one", "Only 0 for a loss and 1 for a win", _MEX)
MEX_FROM_ONE = named_mistake("mex_from_one", "The mex counted from 1", _MEX)
PLAIN_SUM = named_mistake(
    "plain_sum", "The piles' numbers added in the ordinary way", "Take their nim-sum: add in binary, without carrying."
)
# Each mistaken rule, with what it keeps. The first only counts the moves that are left, which takes no solving.
MISTAKEN_MEXES: dict[Mistake, tuple[Rule, Number]] = {
    MAX_PLUS_ONE: (lambda options: max(options, default=-1) + 1, 0),
    ONLY_ZERO_AND_ONE: (lambda options: int(0 in options), MISTAKEN_RULE),
    MEX_FROM_ONE: (lambda options: mex([0, *options]) if options else 0, MISTAKEN_RULE),
}
_MOST_SHOWN_OPTIONS = 8
GRUNDY_COLUMN = Column("value", "count", required=True, title="Grundy number")


class GrundyQuestion(PositionTable):
    is_grundy = True

    def __init__(self, part: Part, game: AnyRules) -> None:
        super().__init__(part, game)
        self.refuse("loops")
        analysis = self.analysis
        self.impartial = game.impartial or is_impartial(game, analysis)
        if not self.impartial:
            cause = "an impartial game, such as Nim, in which both players have the same moves"
            raise SettingError(f"'label: grundy' needs {cause}. Remove it, to ask who wins.", "label")
        for key, position in analysis.positions.items():
            if not analysis.moves[key] and analysis.values[key] * (1 - 2 * game.mover(position)) >= 0:
                cause = "a game in which the last move wins"
                raise SettingError(f"'label: grundy' needs {cause}. Remove it, to ask who wins.", "label")
        self.numbers = grundy_numbers(analysis.moves)
        self.set_up_rows(GRUNDY_COLUMN)

    def _answer(self, key: Hashable) -> int:
        return self.numbers[key]

    @cached_property
    def _components(self) -> dict[Hashable, list[int]]:
        return component_numbers(self.game, self.analysis)

    @cached_property
    def _mistaken(self) -> list[Method]:
        methods = [
            Method(grundy_numbers(self.analysis.moves, rule).__getitem__, partial(self._step, rule), mistake, keeps)
            for mistake, (rule, keeps) in MISTAKEN_MEXES.items()
        ]
        if self._components:
            methods.append(Method(lambda key: sum(self._components[key]), lambda *_: None, PLAIN_SUM, MISTAKEN_RULE))
        return methods

    def _methods(self) -> Iterator[Method]:
        yield Method(self._answer, partial(self._step, mex))
        yield from self._mistaken

    def _step(self, rule: Rule, item: Item, labels: Labels) -> int:
        return rule([labels[option] for option in self._options(item)])

    def wording(self) -> str:
        return "Give the Grundy number of every position that play can reach and go on from."

    def conventions(self) -> list[str]:
        return ["A position with no move has the Grundy number 0, and may be left out."]

    def instructions(self) -> str:
        return "One row for each position: its state, and its Grundy number in value."

    def page_instructions(self) -> str:
        return "Give each position a row, with its state and its Grundy number."

    def key(self) -> list[KeyRow]:
        return [{"state": self._name(item), "value": str(self.numbers[self.keys[item]])} for item in self.required]

    def summary(self) -> str:
        start = self.numbers[self.keys[self.required[0]]]
        return (
            f"{counted(len(self.required), 'position')}. The start has the Grundy number {start}, "
            f"so the player to move {'wins' if start else 'loses'}."
        )

    def warnings(self) -> list[str]:
        dull = "every Grundy number is 0 or 1, so they only say who wins. Allow other moves."
        return super().warnings() + ([dull] if max(self.numbers.values()) < 2 else [])

    def _slip(self, item: Item, entry: Entry) -> Finding:
        what = f"At {entry.row.locate(self._name(item))}: {quoted(entry.row['value'])} is not right."
        fix = f"Its moves lead to the numbers {self._reached(item)}, whose mex is {self.numbers[self.keys[item]]}."
        if not self._options(item):
            fix = "No move is left there, so its number is 0."
        return Finding(WRONG_VALUE, Place.cell(entry.row), what, fix)

    def _reached(self, item: Item) -> str:
        numbers = sorted({self.numbers[after] for _, after in self.analysis.moves[self.keys[item]]})
        return f"{{{some_of(list(map(str, numbers)), 4 * _MOST_SHOWN_OPTIONS)}}}"

    def working(self, neighbours: Neighbours) -> list[View]:
        text = (
            "A position's number is the mex of those one move away: the least of 0, 1, 2… that is not among them. "
            "The player to move loses exactly where it is 0."
        )
        header = ["state", "moves lead to", "Grundy number"]
        if self._components:
            text += " The piles are independent games, so it is also the nim-sum (⊕, binary XOR) of their own numbers."
            header.append("nim-sum")
        items = list(dict.fromkeys(map(self._item, self.numbers)))
        extent = f" These are the first {MOST_POSITIONS}." if len(items) > MOST_POSITIONS else ""
        rows = list(map(self._working_row, items[:MOST_POSITIONS]))
        return [Paragraph("The mex rule.", text), Table(f"From the ends upwards.{extent}", header, rows)]

    def _working_row(self, item: Item) -> list[str]:
        key = self.keys[item]
        options = some_of(list(map(self._name, self._options(item))), _MOST_SHOWN_OPTIONS) or "no move"
        row = [self._name(item), options, f"mex {self._reached(item)} = {self.numbers[key]}"]
        return [*row, " ⊕ ".join(map(str, self._components[key]))] if self._components else row


def some_of(words: list[str], most: int) -> str:
    return ", ".join(words if len(words) <= most else [*words[: most - 2], "…", words[-1]])
