"""The figures of the class report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import median

from grader.assignment.load import Sheet
from grader.core.numbers import round_points
from grader.core.text import counted
from grader.documents.drawing import Drawing
from grader.documents.figures import Block, Figures
from grader.grading.results import PartResult, Result
from grader.questions.base import AnyQuestion
from grader.questions.in_documents import ShadesMisses
from grader.views.blocks import View
from grader.views.picture import Word

_BINS = 10


@dataclass
class PartReport:
    id: str
    title: str
    max_points: Fraction
    marked: int
    mean: Fraction
    correct: int
    blocks: list[Block] = field(default_factory=list)


@dataclass
class CommonMistake:
    title: str
    students: int
    parts: list[str]


def summary(results: Sequence[Result]) -> dict[str, object]:
    totals = [result.points for result in results if result.status == "graded"]
    return {
        "statuses": Counter(result.status for result in results),
        "mean": round_points(sum(totals, Fraction(0)) / len(totals)) if totals else None,
        "median": round_points(median(totals)) if totals else None,
    }


def histogram(results: Sequence[Result]) -> Drawing:
    graded = [result for result in results if result.status == "graded" and result.max_points]
    counts = Counter(min(_BINS - 1, int(_BINS * result.points / result.max_points)) for result in graded)
    step, floor = 47, 96
    drawing = Drawing(width=step * _BINS + 4, height=floor + 16)
    for number in range(_BINS):
        height = 80 * counts[number] / max(counts.values(), default=1)
        centre = 2 + step * (number + 0.5)
        if counts[number]:
            drawing.box("plain node", centre - 19, floor - height, 38, height, 0.6)
            drawing.write(centre, floor - height - 11, (Word(str(counts[number]), "bold"),))
        top = 100 if number == _BINS - 1 else 10 * number + 9
        drawing.write(centre, floor + 4, (Word(f"{10 * number}–{top}%"),))
    drawing.segment("edge", (0, floor), (drawing.width, floor))
    return drawing


def common_mistakes(sheet: Sheet, results: Sequence[Result]) -> list[CommonMistake]:
    """Whole-part misconceptions first, then kinds of slips, each by how many students made it."""
    students: dict[str, set[str]] = {}
    parts: dict[str, set[str]] = {}
    for result in results:
        for part in result.parts:
            for mistake in {finding.mistake for finding in part.findings if finding.mistake.topic}:
                title = mistake.title if mistake.named else f"Slips: {_in_a_sentence(mistake.title)}"
                students.setdefault(title, set()).add(result.student)
                parts.setdefault(title, set()).add(part.id)
    titles = sorted(students, key=lambda title: (title.startswith("Slips"), -len(students[title]), title))
    labels = {question.part.id: question.heading.label for question in sheet.questions}
    return [
        CommonMistake(title, len(students[title]), [label for part, label in labels.items() if part in parts[title]])
        for title in titles
    ]


def _in_a_sentence(title: str) -> str:
    starts_with_a_name = title.partition(" ")[2][:1].isupper() and title.partition(" ")[2][1:2].islower()
    return title if starts_with_a_name else title[0].lower() + title[1:]


def reason_for_review(sheet: Sheet, result: Result) -> str:
    """Empty for a student who only waits for prose to be marked."""
    parts = [replace(part, id=sheet.heading(part.id).label) for part in result.parts]
    return replace(result, parts=parts).problem


def part_reports(sheet: Sheet, results: Sequence[Result]) -> list[PartReport]:
    figures = Figures()
    reports = []
    for number, (problem, question) in enumerate(sheet.posed):
        parts = [result.parts[number] for result in results if not result.has_no_marks]
        marked = [part for part in parts if not part.awaits_review]
        mean = round_points(sum((part.points for part in marked), Fraction(0)) / (len(marked) or 1))
        correct = sum(part.status == "correct" for part in marked)
        title = question.part.title or problem.settings.title
        report = PartReport(question.part.id, title, question.part.points, len(marked), mean, correct)
        if not problem.varies:
            report.blocks = figures.lay_out(_shaded(question, [part for part in marked if part.status != "missing"]))
        reports.append(report)
    return reports


def _shaded(question: AnyQuestion, parts: Sequence[PartResult]) -> list[View]:
    missed = Counter(number for part in parts for number in part.missed)
    students = counted(len(parts), "student")
    caption = f"Part {question.heading.label}. A shaded node marked ×n was missed by n of the {students}."
    return question.shaded(missed, caption) if missed and isinstance(question, ShadesMisses) else []
