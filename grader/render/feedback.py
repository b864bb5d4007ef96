"""What one student is told. Whatever the disclosure level withholds never reaches the template."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from grader.assignment.load import Sheet
from grader.assignment.models import Disclosure
from grader.findings import MOST_FINDINGS, TOPICS, Finding, Topic
from grader.grading.results import PartResult, Result
from grader.render.drawing import Drawing, draw
from grader.render.trees import sketch_tree
from grader.text import counted

_STUDY_TOPICS = 3
VERDICTS = {
    "correct": "correct",
    "partial": "partly right",
    "wrong": "not right",
    "missing": "not answered",
    "unreadable": "could not be read; with the instructor",
    "needs_review": "with the instructor",
}


@dataclass
class Remark:
    text: str
    drawing: Drawing | None = None


@dataclass
class PartFeedback:
    id: str
    title: str
    points: Fraction
    max_points: Fraction
    verdict: str
    waiting: bool
    remarks: list[Remark] = field(default_factory=list)


def told(part: PartResult, disclosure: Disclosure, answer: str) -> list[tuple[str, Finding | None]]:
    """Each sentence for the student about a part, with the finding that it words."""
    sentences: list[tuple[str, Finding | None]] = (
        [(f"From your instructor: {part.override}", None)] if part.override else []
    )
    # Why an answer could not be read says nothing of the right one.
    if disclosure != "marks" or part.awaits_review:
        sentences += [
            (finding.message if disclosure == "answers" else finding.hint, finding)
            for finding in part.findings[:MOST_FINDINGS]
        ]
        if len(part.findings) > MOST_FINDINGS:
            sentences.append(
                (f"There are {counted(len(part.findings) - MOST_FINDINGS, 'more mistake')} in this part.", None)
            )
        sentences += [(note, None) for note in part.notes]
    if disclosure == "answers" and part.status == "missing" and answer:
        sentences.append((f"The answer: {answer}", None))
    return sentences


def part_feedback(sheet: Sheet, result: Result, disclosure: Disclosure) -> list[PartFeedback]:
    questions = {question.part.id: (problem, question) for problem in sheet.problems for question in problem.questions}
    parts = []
    sketches = []
    for part in result.parts:
        problem, question = questions[part.id]
        feedback = PartFeedback(
            part.id, problem.settings.title, part.points, part.max_points, VERDICTS[part.status], part.awaits_review
        )
        for text, finding in told(part, disclosure, question.summary() if part.status == "missing" else ""):
            feedback.remarks.append(Remark(text))
            if finding and finding.sketch:
                sketches.append((feedback.remarks[-1], sketch_tree(finding.sketch, reveal=disclosure == "answers")))
        parts.append(feedback)
    for (remark, _), drawing in zip(sketches, draw([tree for _, tree in sketches]), strict=True):
        remark.drawing = drawing
    return parts


def study_next(result: Result, disclosure: Disclosure) -> list[Topic]:
    """The topics behind the most lost points."""
    lost: dict[Topic, Fraction] = {}
    for part in result.parts if disclosure != "marks" else ():
        topics = Counter(TOPICS[finding.code] for finding in part.findings if finding.code in TOPICS)
        for topic, count in topics.items():
            lost[topic] = lost.get(topic, 0) + (part.max_points - part.points) * count / len(part.findings)
    return sorted(lost, key=lambda topic: -lost[topic])[:_STUDY_TOPICS]


def general_notes(result: Result) -> list[str]:
    """What concerns the whole submission. Matters of identity name other students, so they stay with the instructor."""
    return [note for note in [*result.concerns, *result.notes] if note not in result.private]
