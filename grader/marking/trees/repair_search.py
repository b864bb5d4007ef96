"""Finds the few repairs that bring a drawn tree nearest to the right one."""

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from grader.forms.drawn import Drawn
from grader.marking.trees import tuning
from grader.marking.trees.fit import Fit
from grader.marking.trees.matching import Matching
from grader.marking.trees.mistakes import WRONG_PARENT
from grader.marking.trees.reference import Reference
from grader.marking.trees.repairs import Proposals, Repair


class _Outcome(NamedTuple):
    misfit: int
    # Only breaks ties, since a habit can make every player or value look wrong.
    contradictions: int


class RepairSearch:
    """Repairs the student's tree greedily, under one set of rules. Until `run` is called, it stays as it was drawn."""

    def __init__(self, reference: Reference, roots: list[Drawn]) -> None:
        self.fit = Fit(reference)
        self.entrance = Drawn(None, children=roots)
        self.repairs: list[Repair] = []
        self._searched_quickly = False
        self._useless: set[Hashable] = set()
        self._misfit = 0

    @cached_property
    def _allowed(self) -> int:
        for_its_size = self.fit.rows(self.entrance) // tuning.ROWS_PER_REPAIR
        return min(tuning.MOST_REPAIRS, max(tuning.REPAIRS_ALWAYS_ALLOWED, for_its_size))

    @property
    def gave_up(self) -> bool:
        return self.fit.steps_left <= 0 or (bool(self.repairs) and len(self.repairs) > self._allowed)

    @cached_property
    def misfit_as_drawn(self) -> int:
        return self._survey().misfit()

    def match(self) -> Matching:
        return Matching(self.fit, self.entrance)

    def run(self, *, moves_last: bool = False) -> None:
        """Make the best repairs, round after round, until none helps.

        With `moves_last`, a branch is moved only in a round where no other repair helps.
        """
        steps = self.fit.steps_left
        self._misfit = self.misfit_as_drawn
        while self._misfit >= tuning.LEAST_GAIN and not self.gave_up:
            proposals = [repair for repair in Proposals(self._survey()).all() if repair.key not in self._useless]
            first = [repair for repair in proposals if repair.mistake is not WRONG_PARENT] if moves_last else []
            if not (self._make_some(first) or self._make_some(proposals)):
                break
        self._searched_quickly = steps - self.fit.steps_left < tuning.QUICK_SEARCH

    def second_try(self) -> "RepairSearch | None":
        """A search that moves branches last, if that leaves fewer slips than this one does.

        Two slips can look like one misplaced branch. Moving it gains most at first, but leaves a gap behind.
        """
        has_moved = any(repair.mistake is WRONG_PARENT for repair in self.repairs)
        if not (has_moved and self._misfit and self._searched_quickly):
            return None
        other = RepairSearch(self.fit.reference, self.entrance.children)
        other.run(moves_last=True)
        return other if other._slips < self._slips and not other.gave_up else None

    @property
    def _slips(self) -> int:
        return len(self.repairs) + self._misfit

    @property
    def leaves_much(self) -> bool:
        """Whether a quick search has left much of the tree unexplained."""
        return self._searched_quickly and self._misfit > self._allowed

    def is_worth_running(self, after: "RepairSearch") -> bool:
        """Whether to search under these rules too, `after` a search under others.

        It is worth it if these rules fit far better before any repair, or if the search is cheap and could help.
        """
        if self.misfit_as_drawn < tuning.FAR_BETTER_FIT * after.misfit_as_drawn:
            return True
        return after.leaves_much or (after._searched_quickly and self.misfit_as_drawn < after.misfit_as_drawn)

    def _make_some(self, proposals: list[Repair]) -> bool:
        """Make one round of repairs, best first. Returns whether any was made."""
        made: list[Repair] = []
        for number, repair in enumerate(proposals):
            if self.gave_up or (made and repair.gain < tuning.ROUNDS_SHARE_OF_GAIN * made[0].gain):
                break
            if any(_depends_on(repair, other) for other in made):
                continue
            outcomes = {repair: self._try(repair)}
            if self._misfit - outcomes[repair].misfit < tuning.LEAST_GAIN:
                self._useless.add(repair.key)
                continue
            if any(outcomes[repair]):
                rivals = [other for other in proposals[number + 1 :] if _competes(other, repair)]
                free = [
                    rival for rival in rivals[: tuning.RIVALS] if not any(_depends_on(rival, other) for other in made)
                ]
                outcomes |= {rival: self._try(rival) for rival in free}
            made.append(min(outcomes, key=outcomes.__getitem__))
            self._misfit = outcomes[made[-1]].misfit
            self._make(made[-1])
            self.repairs.append(made[-1])
        return bool(made)

    def _survey(self) -> Matching:
        """Match the tree as it now is.

        Right branches are skipped for speed. A merged tree needs them all, since a bare node elsewhere may rely on one.
        """
        matching = Matching(self.fit, self.entrance, only_trouble=not self.fit.reference.merge)
        self.fit.steps_left -= len(matching.pairs)
        return matching

    def _try(self, repair: Repair) -> _Outcome:
        """Measure the tree with one more repair, and then undo that repair."""
        before = dict(self.fit.repaired)
        self._make(repair)
        matching = self._survey()
        outcome = _Outcome(matching.misfit(), matching.contradictions())
        self.fit.repaired = before
        self.fit.forget([self.entrance, *repair.ancestors])
        return outcome

    def _make(self, repair: Repair) -> None:
        for pair, children in repair.changes:
            self.fit.repaired[pair.drawn] = children
        self.fit.forget([self.entrance, *repair.ancestors])


def _depends_on(repair: Repair, made: Repair) -> bool:
    """Whether a proposal is out of date.

    It is if it changes the same nodes, lies in a shifted branch, or shifts a node whose children have changed.
    """
    if not repair.shifted.isdisjoint(made.parents):
        return True
    return not (repair.parents.isdisjoint(made.parents) and repair.ancestors.isdisjoint(made.shifted))


def _competes(other: Repair, repair: Repair) -> bool:
    """Whether `other` changes some of the same nodes as `repair`, and promises nearly as much."""
    if other.gain < tuning.RIVALS_SHARE_OF_GAIN * repair.gain:
        return False
    return not (other.shifted | other.parents).isdisjoint(repair.shifted | repair.parents)
