"""`ask: pruned`: the branches that alpha-beta search skips."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import Literal

from grader.core.mistakes import named_mistake
from grader.core.text import listed
from grader.forms.entries import Entry
from grader.forms.lists import NONE, ListForm, WrittenList
from grader.games.rules import AnyRules
from grader.marking.diagnosis import Rival, mark_best
from grader.marking.findings import Finding, Place
from grader.marking.marks import History, Marking
from grader.marking.members import list_credit
from grader.marking.policy import HABIT, PLACES_OF_A_HABIT
from grader.marking.traces.cuts import Cuts, CutSlip, closest_cuts, under_mistaken_searches
from grader.marking.traces.mistakes import MISSED_CUT
from grader.marking.traces.solved import leaves_below
from grader.questions.base import KeyRow
from grader.questions.neighbours import Neighbours
from grader.questions.searches.node_lists import list_of_nodes
from grader.questions.searches.search import SearchPart
from grader.questions.searches.taught import TaughtSearch
from grader.questions.searches.taught.own_work import beside_a_list
from grader.solvers.growing import Node
from grader.views.blocks import View
from grader.views.lessons import OwnWork

CUTTING_NODES_LISTED = named_mistake(
    "cutting_nodes_listed",
    "The nodes that stop are listed, not the branches that they skip",
    "A node at which a cut happens has been visited. List its children that are never read.",
)


class PrunedPart(SearchPart):
    ask: Literal["pruned"]

    def pose_on(self, game: AnyRules) -> "PrunedQuestion":
        return PrunedQuestion(self, game)


class PrunedQuestion(TaughtSearch[PrunedPart, WrittenList]):
    form: ListForm

    def __init__(self, part: PrunedPart, game: AnyRules) -> None:
        super().__init__(part, game)
        self.form = list_of_nodes(self.shown, "branches")

    def wording(self) -> str:
        return f"Run {self.the_search()}. Which branches are pruned?"

    def instructions(self) -> str:
        return (
            f"In value, list the top node of each branch that is skipped, or all its leaves. If none is, write {NONE}."
        )

    def scheme(self) -> str:
        return "Each cut earns an equal share. A false cut counts as one more cut, and costs the leaves that it skips."

    def _tops(self) -> list[str]:
        return [self.shown.names[node] for cut in self.solved.trace.cuts for node in cut.pruned]

    def key(self) -> list[KeyRow]:
        return [{"value": name} for name in self._tops() or [NONE]]

    def summary(self) -> str:
        tops = self._tops()
        return f"{listed(tops, most=30)} {'is' if len(tops) == 1 else 'are'} pruned." if tops else "Nothing is pruned."

    def mark(self, answer: WrittenList, history: History) -> Marking:
        given = {self.shown.by_name[name]: entry for name, entry in answer.members(self.form.vocabulary).items()}
        unread = {leaf for node in given for leaf in leaves_below(node)}
        cuts = closest_cuts(self.solved, self.search, unread, _credit)
        slips = {slip.place: self._finding(given, slip, cuts.reason(slip)) for slip in cuts.slips}
        rivals = chain(self._as_cutting_nodes(set(given)), under_mistaken_searches(self.solved, unread, _credit))
        marking = mark_best(_credit(cuts), slips, rivals if self.part.follow_through or not unread else ())
        return self.with_own_cuts(replace(marking, missed=cuts.missed), unread, history)

    def _as_cutting_nodes(self, given: set[Node]) -> Iterator[Rival]:
        """Reads each node that meets the test for a cut as the branches that it skips, if it has any left."""
        skipped = {step.node: step.pruned for step in self.solved.trace.steps if step.cut}
        # One name for one cut may as well be a guess.
        if not given.isdisjoint(skipped) and max(len(given), len(self.solved.trace.cuts)) >= PLACES_OF_A_HABIT:
            unread = {leaf for node in given for top in skipped.get(node, [node]) for leaf in leaves_below(top)}
            cuts = Cuts(self.solved, self.search, unread)
            yield Rival(CUTTING_NODES_LISTED, 1 - HABIT, _credit(cuts), [slip.place for slip in cuts.slips])

    def _finding(self, given: dict[Node, Entry], slip: CutSlip, reason: str) -> Finding:
        names = self.shown.names
        if slip.mistake is MISSED_CUT:
            what = "a cut skips more than is listed." if slip.found else "a cut is missed."
            return Finding(slip.mistake, Place("node", names[slip.node]), f"At {names[slip.node]}: {what}", reason)
        top = slip.branches[0]
        what = f"{'' if top in given else 'All of '}{names[top]} is listed as pruned, but nothing allows a cut there."
        return Finding(slip.mistake, self._place(top, given), what, reason)

    def _place(self, top: Node, given: dict[Node, Entry]) -> Place:
        entry = given.get(top) or given.get(leaves_below(top)[0])
        return Place.about("edge", self.shown.names[top], entry.row if entry else None)

    def own_work(self, answer: WrittenList) -> OwnWork:
        tops = (self.shown.by_name[name] for name in answer.members(self.form.vocabulary))
        return beside_a_list(self.solved, {leaf for top in tops for leaf in leaves_below(top)})

    def working(self, neighbours: Neighbours) -> list[View]:
        return [self.search_figure(), *self.reasons_for_cuts()]


def _credit(cuts: Cuts) -> Fraction:
    """A blind list finds cuts only by also calling read leaves pruned, so the mark shrinks with each of those."""
    read = cuts.trace.leaves
    kept = Fraction(len([leaf for leaf in read if leaf not in cuts.unread]), len(read))
    return kept * list_credit(cuts.found, len(cuts.trace.cuts) - cuts.found, cuts.false_cuts)
