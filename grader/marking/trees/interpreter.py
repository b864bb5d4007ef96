"""Finds the causes that explain a drawn tree with the fewest slips left over."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from grader.core.errors import TooLarge
from grader.core.mistakes import Mistake
from grader.forms.drawn import Drawn
from grader.games.rules import AnyRules
from grader.marking import policy
from grader.marking.cells import MISSING_VALUE, WRONG_VALUE
from grader.marking.diagnosis import is_convincing
from grader.marking.trees import mistakes
from grader.marking.trees.cause import Cause
from grader.marking.trees.chances import judge_players_and_chances
from grader.marking.trees.fixed_order import in_fixed_order
from grader.marking.trees.gaps import Gaps
from grader.marking.trees.guessing import COPIED_CHILD
from grader.marking.trees.habits import habits
from grader.marking.trees.judging import Judge
from grader.marking.trees.links import Links
from grader.marking.trees.matching import Matching
from grader.marking.trees.mistaken_rules import mistaken_rules
from grader.marking.trees.pairs import TreeSlip
from grader.marking.trees.reference import Reference
from grader.marking.trees.repair_search import RepairSearch
from grader.marking.trees.scoring import Scheme
from grader.marking.trees.sets import judge_sets
from grader.solvers.growing import Node
from grader.solvers.values import Valuation, Values


@dataclass(frozen=True)
class Interpretation:
    """An answer, repaired and then judged as if the student had these causes."""

    causes: tuple[Cause, ...]
    search: RepairSearch
    matching: Matching
    slips: list[TreeSlip]

    def rows_with(self, kinds: Sequence[Mistake]) -> int:
        return sum(slip.rows for slip in self.slips if slip.mistake in kinds)

    @property
    def rows_left(self) -> int:
        return sum(slip.rows for slip in self.slips)

    @property
    def is_fully_repaired(self) -> bool:
        """Whether the repairs are the only slips, so that nothing is left for a cause to explain."""
        return all(slip.mistake in mistakes.REPAIRS for slip in self.slips)

    @cached_property
    def places(self) -> set[Hashable]:
        return {place_of(slip) for slip in self.slips}


@dataclass(frozen=True)
class Explanation:
    """One cause, the slips that it explains, and the interpretation that results."""

    # There are several if each of them gives the same answer.
    mistakes: list[Mistake]
    keeps: Fraction
    explained: list[TreeSlip]
    interpretation: Interpretation

    @property
    def redraws(self) -> bool:
        return self.interpretation.causes[-1].redraws


class _Trial(NamedTuple):
    rival: Interpretation
    convinces: bool


def place_of(slip: TreeSlip) -> Hashable:
    """A key for one slip at one node, which is the same in every interpretation."""
    return slip.mistake.code, id(slip.drawn.row), slip.drawn.name, slip.absent


class Interpreter:
    def __init__(self, reference: Reference, scheme: Scheme, unasked_values: Callable[[Node], Values]) -> None:
        self.reference = reference
        self.scheme = scheme
        self.unasked_values = unasked_values
        self._references: dict[Cause, Reference | None] = {}

    @cached_property
    def causes(self) -> list[Cause]:
        return [*mistaken_rules(self.reference), *habits(self.reference)]

    def plain(self, roots: list[Drawn]) -> list[Interpretation]:
        """The interpretations under the real rules, with no cause.

        The repaired tree comes first. The tree as it was drawn follows, if a cause might explain it better than the
        repairs do, and then any better set of repairs. A tree of the right shape is not searched.
        """
        as_drawn = self._interpret(RepairSearch(self.reference, roots), ())
        if not any(slip.mistake in mistakes.OF_SHAPE for slip in as_drawn.slips):
            return [as_drawn]
        if as_drawn.matching.only_lacks_nodes and not (search := self._searched(roots, as_drawn)).repairs:
            # Nothing was chosen, so the order of the rows made no difference.
            return [replace(as_drawn, search=search)]
        # The search breaks ties by order, so it gets an order that does not depend on the student's.
        roots, _ = in_fixed_order(roots)
        as_drawn = self._interpret(RepairSearch(self.reference, roots), ())
        search = self._searched(roots, as_drawn)
        if not search.repairs:
            return [replace(as_drawn, search=search)]
        repaired = self._interpret(search, ())
        # A merged tree has many bare nodes, so one habit can look like many separate repairs.
        in_doubt = self.reference.merge and not repaired.is_fully_repaired and search.fit.steps_left > 0
        interpretations = [repaired, as_drawn] if in_doubt or search.leaves_much else [repaired]
        if better := search.second_try():
            interpretations.append(self._interpret(better, ()))
        return interpretations

    def _searched(self, roots: list[Drawn], as_drawn: Interpretation) -> RepairSearch:
        search = RepairSearch(self.reference, roots)
        # The matching has measured this already, so the search need not.
        search.misfit_as_drawn = as_drawn.matching.misfit()
        search.run()
        return search

    def explanations(self, interpretation: Interpretation) -> tuple[list[Explanation], list[Interpretation]]:
        """Add causes one at a time, each time the one that explains most, until none is convincing.

        Also gives the interpretations under one more cause, which is not sure enough to be named.
        """
        explanations: list[Explanation] = []
        while not interpretation.is_fully_repaired:
            tried = {cause: trial for cause in self.causes if (trial := self._try(interpretation, cause))}
            convincing = {cause: trial.rival for cause, trial in tried.items() if trial.convinces}
            if not convincing:
                return explanations, [trial.rival for trial in tried.values()]
            explanations.append(self._best_explanation(interpretation, convincing))
            interpretation = explanations[-1].interpretation
        return explanations, []

    def _best_explanation(self, interpretation: Interpretation, rivals: dict[Cause, Interpretation]) -> Explanation:
        best = min(rivals.values(), key=lambda rival: rival.rows_left)
        alike = [cause for cause, rival in rivals.items() if rival.places == best.places]
        # The student has the benefit of the doubt.
        kindest = max(alike, key=lambda cause: cause.keeps)
        explained = [slip for slip in interpretation.slips if place_of(slip) not in best.places]
        names = list(dict.fromkeys(cause.mistake for cause in alike))
        keeps = policy.RULE_OR_COPY if kindest.prefer and COPIED_CHILD in names else kindest.keeps
        return Explanation(names, keeps, explained, rivals[kindest])

    def _try(self, interpretation: Interpretation, cause: Cause) -> _Trial | None:
        """The interpretation with this cause added. None if a first look already rules the cause out."""
        before = interpretation.rows_with(cause.symptoms)
        if not is_convincing(before, 0) or any(_clashes(cause, other) for other in interpretation.causes):
            return None
        exceptions = cause.exceptions(interpretation.matching) if cause.exceptions else 0
        search = self._search_under(interpretation, cause) if is_convincing(before, exceptions) else None
        if search is None:
            return None
        rival = self._interpret(search, (*interpretation.causes, cause))
        gone = [slip for slip in interpretation.slips if place_of(slip) not in rival.places]
        # One missing branch is one slip, however many rows it concerns.
        explained = sum(slip.rows for slip in gone) if cause.keeps else len(gone)
        exceptions += sum(slip.rows for slip in rival.slips if _goes_against(cause, slip, interpretation))
        return _Trial(rival, is_convincing(explained, exceptions, strictly=cause.keeps > policy.MISTAKEN_RULE))

    def _search_under(self, interpretation: Interpretation, cause: Cause) -> RepairSearch | None:
        """The repairs to use under a cause.

        None if the cause makes the tree fit worse, or its game has no usable tree.
        """
        if not (cause.game or cause.rewrite):
            return interpretation.search
        reference = self._reference_for(cause, cause.game) if cause.game else interpretation.matching.reference
        if reference is None:
            return None
        roots = interpretation.search.entrance.children
        search = RepairSearch(reference, [root.copy(cause.rewrite) for root in roots] if cause.rewrite else roots)
        if search.is_worth_running(interpretation.search):
            search.run()
        elif search.misfit_as_drawn > interpretation.search.misfit_as_drawn:
            return None
        return search

    def _reference_for(self, cause: Cause, game: AnyRules) -> Reference | None:
        if cause not in self._references:
            try:
                other = self.reference.for_game(game)
                # Without jumps, say, dropping the loop states may leave no tree at all.
                self._references[cause] = other if other.requires(other.top.node, other.valuation) else None
            except TooLarge:
                self._references[cause] = None
        return self._references[cause]

    def _interpret(self, search: RepairSearch, causes: tuple[Cause, ...]) -> Interpretation:
        matching = search.match()
        valuation = None
        for cause in causes:
            if cause.reread:
                cause.reread(matching)
            if cause.prefer:
                valuation = Valuation(keep_loops=self.reference.valuation.keep_loops, prefer=cause.prefer)
        links = Links(matching, follow_through=self.scheme.follow_through)
        links.charge(search.repairs)
        Gaps(matching, follow_through=self.scheme.follow_through).charge(links.displaced)
        if matching.game.hidden:
            judge_players_and_chances(matching)
        Judge(matching, valuation or search.fit.valuation, self.scheme, self.unasked_values).judge_all()
        judge_sets(matching)
        slips = [slip for slip in matching.slips.found.values() if +slip.cost]
        slips = [slip for slip in slips if not any(cause.covers and cause.covers(slip) for cause in causes)]
        return Interpretation(causes, search, matching, _in_order(slips, matching))


def _goes_against(cause: Cause, slip: TreeSlip, interpretation: Interpretation) -> bool:
    """Whether a slip that is left under a cause is new, or is of the kind that the cause should have explained."""
    if slip.mistake in mistakes.REPAIRS:
        return False
    return slip.mistake in cause.symptoms or place_of(slip) not in interpretation.places


def _clashes(cause: Cause, other: Cause) -> bool:
    """Whether two causes cannot both be used: they are one mistake, or both change the game or the choice of move."""
    return cause.mistake is other.mistake or bool(cause.game and other.game) or bool(cause.prefer and other.prefer)


def _in_order(slips: list[TreeSlip], matching: Matching) -> list[TreeSlip]:
    """In the order of a student's work: the drawing from the root down, and then the values from the leaves up."""
    order = {pair: number for number, pair in enumerate(matching.pairs)} if slips else {}
    in_values = (WRONG_VALUE, MISSING_VALUE)
    return sorted(
        slips, key=lambda slip: (1, -order[slip.pair]) if slip.mistake in in_values else (0, order[slip.pair])
    )
