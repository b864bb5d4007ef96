"""`ask: strategy`: a complete subgame-perfect strategy for every player."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Literal

from grader.core.errors import SettingError
from grader.core.mistakes import Mistake, named_mistake
from grader.core.text import counted, listed, sentence
from grader.files.rows import Flaw
from grader.forms.entries import Entry
from grader.games.rules import CHANCE, AnyRules
from grader.marking.diagnosis import Rival, mark_best, name_mistakes
from grader.marking.equilibria import STRATEGIES
from grader.marking.findings import Finding, Place, followed_through
from grader.marking.marks import FULL_MARKS, UNEXPLAINED_LOSS, History, Marking, for_review
from grader.marking.preferences import mistaken_preferences
from grader.questions.base import KeyRow
from grader.questions.neighbours import Neighbours
from grader.questions.part import Depth, Part
from grader.questions.theory.following import FollowingQuestion
from grader.questions.theory.notation_examples import place_example
from grader.questions.theory.strategy.perfect_choices import PerfectChoices
from grader.questions.theory.strategy.rows import Choices, StrategyRows
from grader.solvers.growing import Branch, Node
from grader.solvers.named import name_tree
from grader.solvers.values import Valuation, Values
from grader.views import explanations
from grader.views.blocks import Paragraph, View
from grader.views.legends import explained
from grader.views.trees import Painter, best_line

WRONG_CHOICE = Mistake("wrong_choice", STRATEGIES)
MISSING_CHOICE = Mistake("missing_choice", STRATEGIES, omission=True)
PATH_ONLY = named_mistake(
    "path_only",
    "A path, not a strategy",
    "A strategy names a move at every node, even where play never goes.",
    omission=True,
)
_UNPLACED = Flaw(UNEXPLAINED_LOSS.code, None, "a row names no decision of the game, so a person will mark it")
_MOST_LISTED = 8
# The first wrong move may be an honest slip, so it is spared this much of a share. With a whole one, guessing pays.
_SPARED_FOR_A_SLIP = Fraction(1, 2)


class StrategyPart(Part):
    ask: Literal["strategy"]
    depth: Depth | None = None

    def pose_on(self, game: AnyRules) -> "StrategyQuestion":
        return SetStrategyQuestion(self, game) if game.hides_moves else StrategyQuestion(self, game)


class StrategyQuestion(FollowingQuestion[StrategyPart, list[Entry]]):
    subjects = ("tree",)
    fault = "is not a best move"

    def __init__(self, part: StrategyPart, game: AnyRules) -> None:
        super().__init__(part, game)
        self.refuse("loops")
        self.tree = name_tree(game, part.depth or game.depth)
        self.shown = None if game.hidden else self.tree
        self.valuation = Valuation()
        self.rows = StrategyRows(game, self.tree)
        self.decisions = self.rows.decisions
        if not self.decisions:
            raise SettingError("nobody has a choice to make in this game.", "ask")
        self.form = self.rows.form()

    def posed_on(self, game: AnyRules) -> "StrategyQuestion":
        return self.part.pose_on(game)

    def wording(self) -> str:
        if self.game.careless:
            return f"Give a complete strategy for {self.everyone()}: a best move at every node where they choose."
        return "Give a complete subgame-perfect strategy for each player."

    def conventions(self) -> list[str]:
        depth = self.part.depth
        return [f"The search stops at a depth of {counted(depth, 'move')}, and uses the estimates."] if depth else []

    def instructions(self) -> str:
        if self.game.hidden:
            return (
                "One row for each decision: the moves that lead to it in node (start, for the first), who chooses in "
                "player, and their choice in move. Any one node of an information set stands for it."
            )
        sets = " Any one node of an information set stands for it." if self.game.hides_moves else ""
        return (
            "One row for each node where a player has a choice: its name in node, and the move or the child in "
            f"move.{sets}"
        )

    def page_instructions(self) -> str:
        if not self.form.needs_instructions:
            return ""
        rows = "Give each node where a player has a choice a row, with its name and the move that is chosen there."
        if self.game.hidden:
            rows = (
                "Give each decision a row, with who chooses and their move. Write its node as the moves that lead to "
                f"it, or “start” for the first. {place_example(self.game.move_labels)}"
            )
        return f"{rows} Any one node of an information set stands for it."

    def scheme(self) -> str:
        return (
            "Each decision earns an equal share, whether or not play reaches it. A guess is often right, so the "
            "first wrong move costs one and a half shares, and each further one costs two."
        )

    def _best(self, node: Node, choices: Choices) -> Branch:
        return self.valuation.best_branches(node)[0]

    def key(self) -> list[KeyRow]:
        rows = []
        for node in self.decisions:
            player = {"player": self.game.players[node.mover]} if self.game.hidden else {}
            rows.append({"node": self.tree.names[node], **player, "move": self.rows.label(self._best(node, {}))})
        return rows

    def summary(self) -> str:
        plans: dict[str, list[str]] = {}
        for node, row in zip(self.decisions, self.key(), strict=True):
            plans.setdefault(self.game.mover_name(node.mover), []).append(f"{row['move']} {self.rows.at(node)}")
        return " ".join(f"{player} chooses {listed(moves)}." for player, moves in plans.items())

    def mark_alone(self, answer: list[Entry], history: History) -> Marking:
        reading = self.rows.read(answer)
        if reading.flaws:
            return for_review(*reading.flaws, *reading.doubts)
        choices = reading.choices
        slips = self._slips(choices)
        absent = [node for node in self.decisions if node not in choices]
        gaps = [self._gap(node, choices) for node in absent]
        if gaps and not reading.strays and self._path(choices) == set(choices).intersection(self.decisions):
            gaps = [name_mistakes([PATH_ONLY], gaps[0], len(gaps))]
        if not (slips or gaps):
            return FULL_MARKS
        # A stray row costs only the decision that it fails to name.
        strays = reading.strays if gaps else []
        marking = mark_best(self._credit(choices, slips), slips, self._rivals(choices))
        marking = replace(marking, findings=[*marking.findings, *strays, *gaps])
        if reading.doubts:
            return marking.doubted(reading.doubts[0])
        return marking.doubted(_UNPLACED) if strays else marking

    def _credit(self, choices: Choices, wrong: Collection[Node]) -> Fraction:
        """A share for each right move. A wrong one takes off another share, to cancel a lucky guess."""
        answered = [node for node in self.decisions if node in choices]
        right = len([node for node in answered if node not in wrong])
        slips = len(answered) - right
        taken_off = slips - _SPARED_FOR_A_SLIP if slips else Fraction(0)
        return max(right - taken_off, Fraction(0)) / len(self.decisions)

    def _slips(self, choices: Choices) -> dict[Node, Finding]:
        return self._wrong_choices(choices, self.valuation)

    def _rivals(self, choices: Choices) -> Iterator[Rival]:
        """They earn nothing, because a few guessed moves often fit one of them."""
        for mistake, prefer in mistaken_preferences(self.game).items():
            wrong = self._wrong_choices(choices, Valuation(prefer=prefer))
            yield Rival(mistake, 0, 0, wrong)

    def _gap(self, node: Node, choices: Choices) -> Finding:
        what, best = sentence(f"{self.rows.at(node)}: no move is given"), self.rows.label(self._best(node, choices))
        return Finding(MISSING_CHOICE, Place("node", self.tree.names[node]), what, f"A best one is {best}.")

    def _path(self, choices: Choices) -> set[Node]:
        """The decisions that play reaches under the student's own choices."""
        reached, frontier = set(), [self.tree.root]
        while frontier:
            node = frontier.pop()
            if node.mover == CHANCE or len(node.branches) < 2:
                frontier += [branch.node for branch in node.branches]
            else:
                first = self.rows.turns[self.tree.names[node]]
                reached.add(first)
                frontier += [node.branches[first.branches.index(choices[first][0])].node] if first in choices else []
        return reached

    def _wrong_choices(self, choices: Choices, valuation: Valuation) -> dict[Node, Finding]:
        """Works up from the ends. A choice that is best given the student's own later choices is not charged again."""
        right: dict[Node, Values] = {}
        own: dict[Node, Values] = {}
        origins: dict[Node, Node] = {}
        slips: dict[Node, tuple[str, list[str]]] = {}
        for node in reversed(self.tree.names):
            if not node.branches:
                right[node] = own[node] = valuation(node)
                continue
            by_key, by_student = (
                [(branch, values[branch.node]) for branch in node.branches] for values in (right, own)
            )
            right[node], own[node] = valuation.back_up(node, by_key), valuation.back_up(node, by_student)
            origin = next((origins[branch.node] for branch in node.branches if branch.node in origins), None)
            if node in choices:
                choice = choices[node][0]
                own[node] = own[choice.node]
                best, own_best = valuation.choices(node, by_key), valuation.choices(node, by_student)
                if values := tuple(value for branch, value in best if branch is choice):
                    right[node] = values
                elif origin and self.part.follow_through and any(branch is choice for branch, _ in own_best):
                    slips[origin][1].append(self.tree.names[node])
                else:
                    move, payoff = self.rows.label(best[0][0]), self.form.show_payoff(best[0][1])
                    fix = f"{move} leads to {payoff}, which is better for {self.game.mover_name(node.mover)}."
                    slips[node], origin = (fix, []), node
            if origin:
                origins[node] = origin
        return {node: self._wrong_choice(node, choices, fix, followed) for node, (fix, followed) in slips.items()}

    def _wrong_choice(self, node: Node, choices: Choices, fix: str, followed: list[str]) -> Finding:
        branch, entry = choices[node]
        what = sentence(f"{self.rows.at(node, entry)}: {self.rows.label(branch)} {self.fault}")
        return Finding(WRONG_CHOICE, Place.of("node", entry.row), what, fix, followed_through(followed))

    def working(self, neighbours: Neighbours) -> list[View]:
        game, valuation, root = self.game, self.valuation, self.tree.root
        painter = Painter(game, self.tree.names, valuation, best_line(valuation), bold_everywhere=True)
        caption = "The strategy in bold, with each node's value."
        play = explanations.best_play(game, root, valuation)
        remark = "That is only the path. The strategy also says what would be done where play never goes."
        return [explained(self.game, painter.whole(Branch("", root)), caption), *play, Paragraph("", remark)]


class SetStrategyQuestion(StrategyQuestion):
    """With information sets, the right answers are the pure profiles that are an equilibrium in every subgame."""

    fault = "does not make a subgame-perfect equilibrium with your other moves"

    @cached_property
    def perfect(self) -> PerfectChoices:
        return PerfectChoices(self.rows)

    def _best(self, node: Node, choices: Choices) -> Branch:
        return self.perfect.nearest({node: branch for node, (branch, _) in choices.items()})[node]

    def _rivals(self, choices: Choices) -> Iterator[Rival]:
        return iter(())

    def _slips(self, choices: Choices) -> dict[Node, Finding]:
        own = {node: branch for node, (branch, _) in choices.items()}
        findings = {}
        for node, followed in self.perfect.slips(own, follow_through=self.part.follow_through).items():
            fix = f"The nearest such equilibrium has {self.rows.label(self._best(node, choices))} here."
            findings[node] = self._wrong_choice(node, choices, fix, [self.tree.names[each] for each in followed])
        return findings

    def working(self, neighbours: Neighbours) -> list[View]:
        perfect = self.perfect

        def played(node: Node) -> list[Branch]:
            return [perfect.chosen(node, perfect.plans[0])] if node.branches and node.mover != CHANCE else []

        painter = Painter(self.game, self.tree.names, best=played, bold_everywhere=True)
        caption = "The strategy in bold."
        gives = (
            f"{perfect.matrix.profile_name(each)}, which gives {self.form.show_payoff(perfect.matrix.payoffs[each])}"
            for each in perfect.profiles
        )
        text = (
            "Solve each last subgame as a game of its own, put an equilibrium's payoff in its place, and work upwards. "
            f"In pure strategies that leaves {'; or '.join(islice(gives, _MOST_LISTED))}"
            f"{'; and others' if len(perfect.profiles) > _MOST_LISTED else ''}."
        )
        return [explained(self.game, painter.whole(Branch("", self.tree.root)), caption), Paragraph("Why.", text)]
