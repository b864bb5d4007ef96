"""Compares the leaves that an answer leaves unread with those of a search.

A list shows no values, so there is nothing in it to follow through. Every slip is a difference from the key.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from grader.core.mistakes import Mistake
from grader.marking.diagnosis import Rival, is_convincing
from grader.marking.traces.mistakes import MISSED_CUT, WRONG_CUT
from grader.marking.traces.replay import ways_of_returning
from grader.marking.traces.searches import WORTH, mistaken_searches
from grader.marking.traces.solved import Solved, leaves_below
from grader.solvers.alphabeta import Search
from grader.solvers.growing import Node


@dataclass(frozen=True)
class CutSlip:
    mistake: Mistake
    # Where the cut is missed or made, and the children that it is about.
    node: Node
    branches: tuple[Node, ...]
    # For a missed cut: the share of its leaves that the student does leave unread.
    found: Fraction = Fraction(0)

    @property
    def place(self) -> tuple[Mistake, Node]:
        return self.mistake, self.branches[0]


class Cuts:
    def __init__(self, solved: Solved, search: Search, unread: set[Node]) -> None:
        self.solved, self.search, self.unread = solved, search, unread
        self.trace = solved.trace_of(search)
        self.slips: list[CutSlip] = []
        # The cuts that the student makes. One that is made in part counts as that part.
        self.found = Fraction(0)
        self._pruned_at = {cut.node: cut.pruned for cut in self.trace.cuts}
        self._visit(solved.tree.root)

    def _skips(self, node: Node) -> bool:
        return self.unread.issuperset(leaves_below(node))

    def _visit(self, node: Node) -> None:
        pruned = self._pruned_at.get(node, ())
        children = [child for child in self.search.children(node) if child not in pruned]
        for place, child in enumerate(children):
            if not self._skips(child):
                self._visit(child)
            elif not (place and self._skips(children[place - 1])):
                self.slips.append(CutSlip(WRONG_CUT, node, (child,)))
        if pruned:
            leaves = [leaf for child in pruned for leaf in leaves_below(child)]
            found = Fraction(len(self.unread.intersection(leaves)), len(leaves))
            self.found += found
            if found < 1:
                self.slips.append(CutSlip(MISSED_CUT, node, pruned, found))

    def reason(self, slip: CutSlip) -> str:
        solved = replace(self.solved, search=self.search)
        if slip.mistake is WRONG_CUT:
            return solved.why_read(slip.branches[0])
        return solved.describe(next(cut for cut in self.trace.cuts if cut.node is slip.node))

    @property
    def false_cuts(self) -> int:
        return len([slip for slip in self.slips if slip.mistake is WRONG_CUT])

    @property
    def missed(self) -> list[int]:
        """The nodes that the class report counts as missed."""
        touched = {branch for slip in self.slips for branch in slip.branches}
        return [number for number, node in enumerate(self.solved.tree.names) if node in touched]


Scorer = Callable[[Cuts], Fraction]


def closest_cuts(solved: Solved, search: Search, unread: set[Node], credit: Scorer) -> Cuts:
    ways = (Cuts(solved, way, unread) for way in ways_of_returning(search))
    return max(ways, key=lambda cuts: (not cuts.slips, credit(cuts)))


def beyond_luck(credit: Fraction) -> Fraction:
    """Any list fits some mistaken rule in part, so under such a rule only the upper half of the credit counts."""
    return max(2 * credit - 1, Fraction(0))


def under_mistaken_searches(solved: Solved, unread: set[Node], credit: Scorer) -> Iterator[Rival]:
    for mistake, search in mistaken_searches(solved).items():
        cuts = closest_cuts(solved, search, unread, credit)
        # A list shows no working, and a wrong entry or two will often be the cuts of some other search by chance.
        keeps = WORTH.get(mistake, 0) if is_convincing(ceil(cuts.found), cuts.false_cuts) else 0
        if unread or not search.prunes:
            yield Rival(mistake, keeps, beyond_luck(credit(cuts)), [slip.place for slip in cuts.slips])
