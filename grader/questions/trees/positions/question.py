"""What both labels of `ask: positions` share: one row for each position, and a share of the points for each."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from grader.core.errors import SettingError, TooLarge
from grader.core.mistakes import Mistake
from grader.core.numbers import Number
from grader.core.text import listed, quoted
from grader.files.rows import Flaw
from grader.forms.columns import Column
from grader.forms.entries import Entry
from grader.forms.simple import TableForm
from grader.games.piles import PileGame
from grader.games.rules import AnyRules
from grader.marking.cells import MISSING_VALUE, WRONG_VALUE
from grader.marking.diagnosis import Rival, mark_best
from grader.marking.findings import WHOLE_PART, Finding, followed_through
from grader.marking.marks import History, Marking, for_review
from grader.marking.members import surcharge, table_credit
from grader.marking.own_work import Result, hand_on
from grader.marking.policy import DEAREST_FURTHER_RESULT, DEAREST_FURTHER_SLIP
from grader.questions.game_question import GameQuestion
from grader.questions.part import Part
from grader.solvers.retrograde import Analysis, analyse

# A state, and who moves there. In an impartial game it does not matter who.
Item = tuple[Hashable, int | None]
Labels = dict[Item, int]
# A table earns at most this many times its lead over guessing. A first slip then costs only its own share.
_TIMES_THE_LEAD = 2


class Method(NamedTuple):
    """A way to label the positions."""

    # The label that it gives a position, by the position's key.
    label: Callable[[Hashable], int]
    # The label that it gives an item from the student's labels one move away. None where labels are not found so.
    step: Callable[[Item, Labels], int | None]
    mistake: Mistake = WRONG_VALUE
    keeps: Number = 1


class PositionTable(GameQuestion[Part, list[Entry]]):
    # The labels are Grundy numbers, and not results.
    is_grundy = False

    def __init__(self, part: Part, game: AnyRules) -> None:
        super().__init__(part, game)
        self.refuse("payoff vectors", "chance", "information sets", "transformed payoffs")
        self.impartial = game.impartial

    @cached_property
    def analysis(self) -> Analysis:
        try:
            return analyse(self.game)
        except TooLarge as error:
            advice = " Or set 'up_to', to ask only about single piles." if isinstance(self.game, PileGame) else ""
            raise TooLarge(f"{error}{advice}") from None

    def set_up_rows(self, value: Column) -> None:
        """Finds the positions and makes the form. A subclass calls it as soon as its `_answer` works."""
        # One position stands for each item, breadth first.
        self.keys: dict[Item, Hashable] = {}
        for key, position in self.analysis.positions.items():
            first = self.keys.setdefault(self._item(key), key)
            if not self.game.label(position) or self._answer(first) != self._answer(key):
                raise SettingError("'ask: positions' needs a game whose states tell its positions apart.", "ask")
        self.required = [item for item, key in self.keys.items() if self.analysis.moves[key]]
        if not self.required:
            raise SettingError("this game is over before it starts.", "ask")
        state = Column("state", "spelled", required=True, fallbacks=("node",), spelling=self.game.state_spelling)
        player = Column(
            "player", "word", title="who moves next", unasked=self.impartial, words=self.game.player_words()
        )
        start = "" if self.game.joins_equal_moves else self.game.label(self.game.start())
        self.form = TableForm(columns=(state, player, value), unique=("state", "player"), start=start)

    @abstractmethod
    def _answer(self, key: Hashable) -> int:
        """The right label of a position."""

    @abstractmethod
    def _methods(self) -> Iterator[Method]:
        """The right method first, and then each mistaken one."""

    @abstractmethod
    def _slip(self, item: Item, entry: Entry) -> Finding: ...

    def _results(self, written: Labels) -> Iterator[tuple[Result, Hashable]]:
        """What the student's table says of the whole game, for the later parts that follow from it."""
        yield from ()

    def _label(self, entry: Entry) -> int:
        return int(entry.read["value"])

    def _state(self, position: object) -> Hashable:
        """A key for the position's state, which its mirror images share."""
        game = self.game
        reading = game.state_spelling.read(game.state(position))
        return game.canonical(game.position_meant(None, reading, None)) if game.joins_equal_moves else reading

    def _item(self, key: Hashable) -> Item:
        position = self.analysis.positions[key]
        return self._state(position), None if self.impartial else self.game.mover(position)

    def _name(self, item: Item) -> str:
        state = self.game.state(self.analysis.positions[self.keys[item]])
        if item[1] is None or not self._shared(item):
            return state
        return f"{state} with {self.game.mover_name(item[1])} to move"

    def _shared(self, item: Item) -> bool:
        return (item[0], 0) in self.keys and (item[0], 1) in self.keys

    def _items_of(self, entry: Entry) -> list[Item]:
        """The positions that a row may be about. Empty if play cannot reach its state."""
        game = self.game
        state, player = entry.read["state"], entry.read.get("player")
        if game.joins_equal_moves and (position := game.position_meant(None, state, None)) is not None:
            state = game.canonical(position)
        movers = [mover for mover in (None, 0, 1) if mover is None or player in (None, game.players[mover])]
        return [(state, mover) for mover in movers if (state, mover) in self.keys]

    def scheme(self) -> str:
        return "Each position earns an equal share, but a table that is no better than guessing earns nothing."

    def mark(self, answer: list[Entry], history: History) -> Marking:
        claims: dict[Item, Entry] = {}
        strays = []
        for entry in answer:
            items = self._items_of(entry)
            if not items:
                strays.append(quoted(entry.row["state"]))
            # Only the solution shows whether the mover matters, so the form cannot ask for it.
            if len({self._answer(self.keys[item]) for item in items}) > 1:
                cause = "either player can be to move here, so say which"
                return for_review(Flaw("ambiguous_cell", entry.row, cause, "player"))
            for item in items:
                if claims.setdefault(item, entry).read["value"] != entry.read["value"]:
                    cause = f"{claims[item].row.place} says otherwise about the same position"
                    return for_review(Flaw("several_answers", entry.row, cause, "value"))
        notes = [self._passed_over(strays)] if strays else []
        marking = self._mark_claims(claims)
        if marking.findings:
            written = {item: self._label(entry) for item, entry in claims.items()}
            hand_on(history, self.game, None, marking.credit, self._results(written))
        return replace(marking, notes=[*notes, *marking.notes])

    def _passed_over(self, strays: Sequence[str]) -> str:
        return f"Play cannot reach {listed(strays)}, so they were passed over."

    def _mark_claims(self, claims: dict[Item, Entry]) -> Marking:
        written = {item: self._label(entry) for item, entry in claims.items()}
        methods = self._methods()
        credit, firsts = self._judge(written, next(methods))
        slips = {
            item: replace(self._slip(item, claims[item]), followed=followed_through(list(map(self._name, followers))))
            for item, followers in firsts.items()
        }
        rivals = (Rival(method.mistake, method.keeps, *self._judge(written, method)) for method in methods)
        marking = mark_best(credit, slips, rivals)
        gaps = [
            Finding(MISSING_VALUE, WHOLE_PART, "A position is missing.", f"It is {self._name(item)}.")
            for item in self.required
            if item not in claims
        ]
        return replace(marking, findings=[*marking.findings, *gaps])

    def _options(self, item: Item) -> list[Item]:
        return list(dict.fromkeys(self._item(after) for _, after in self.analysis.moves[self.keys[item]]))

    def _judge(self, written: Labels, method: Method) -> tuple[Fraction, dict[Item, list[Item]]]:
        """The credit under one method, and each slip with the wrong labels that follow from it."""
        key = {item: method.label(self.keys[item]) for item in self.keys}
        own = key | written
        wrong = [item for item in reversed(self.keys) if own[item] != key[item]]
        # For a wrong label that follows from the student's own rows, the wrong one that it rests on.
        sources = {
            item: next(option for option in self._options(item) if own[option] != key[option])
            for item in wrong
            # Where play can loop, wrong labels could prop each other up.
            if self.part.follow_through and not self.game.can_loop and method.step(item, own) == own[item]
        }
        slips: dict[Item, list[Item]] = {item: [] for item in wrong if item not in sources}
        for item in sources:
            origin = item
            while origin in sources:
                origin = sources[origin]
            slips[origin].append(item)
        asked = {item: key[item] for item in self.required}
        dearest = DEAREST_FURTHER_SLIP if self.is_grundy else DEAREST_FURTHER_RESULT
        lost = len(slips) + surcharge(len(slips) - 1, len(asked), dearest) + len(asked.keys() - written.keys())
        ceiling = _TIMES_THE_LEAD * table_credit(written, asked, excused=sources)
        return max(Fraction(0), min(1 - lost / len(asked), ceiling)), slips
