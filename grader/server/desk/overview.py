"""The class at a glance: each part's spread and commonest mistakes, and what is still waiting."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from grader.core.numbers import round_points
from grader.grading.results import PartResult
from grader.marking.findings import Finding
from grader.record.decisions import ClassMark, Decision, Mark
from grader.server.desk.view import View

_BARS = 5
_MISTAKES = 3


@dataclass(frozen=True)
class PartSummary:
    id: str
    max_points: Fraction
    waiting: int
    mean: Fraction | None
    # How many students are in each fifth of the marks.
    spread: list[int]
    mistakes: list[tuple[str, int]]
    for_all: Decision[ClassMark] | None


def part_summaries(view: View) -> list[PartSummary]:
    results = [result for result in view.decided.results.values() if not result.has_no_marks]
    summaries = []
    for number, (part, most) in enumerate(view.assignment.points.items()):
        marked = [result.parts[number] for result in results if not result.parts[number].awaits_review]
        counts = Counter(each.points for each in marked)
        total = sum((points * count for points, count in counts.items()), Fraction(0))
        mean = round_points(total / len(marked)) if marked else None
        bars: Counter[int] = Counter()
        for points, count in counts.items():
            bars[min(_BARS - 1, int(_BARS * points / most)) if most else 0] += count
        summaries.append(
            PartSummary(
                part,
                Fraction(most),
                len(view.waiting[part]),
                mean,
                [bars[bar] for bar in range(_BARS)],
                _commonest(view, part, marked),
                view.decisions.get(ClassMark, part=part),
            )
        )
    return summaries


def _commonest(view: View, part: str, marked: list[PartResult]) -> list[tuple[str, int]]:
    """By how many students made each: the machine's findings, and the rubric items short of full marks."""
    counts = Counter(name for each in marked for name in dict.fromkeys(map(_name, each.findings)))
    uses = item_uses(view, part)
    short = [item for item in view.rubrics[part].values() if item.points < view.assignment.points[part]]
    counts.update({item.comment: uses[item.id] for item in short})
    return (+counts).most_common(_MISTAKES)


def _name(finding: Finding) -> str:
    return finding.mistake.title if finding.mistake.named else finding.code.replace("_", " ").capitalize()


def item_uses(view: View, part: str) -> Counter[str]:
    marks = [view.decisions.get(Mark, person, part) for person in view.marked.people.values()]
    return Counter(item for mark in marks if mark for item in mark.content.items)
