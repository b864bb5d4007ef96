"""Marks each part of a sheet, in order, so that a slip in one is known to the next."""

import hashlib
from dataclasses import replace
from fractions import Fraction

from grader.assignment.load import Problem, Sheet
from grader.core import limits
from grader.core.errors import TooLarge
from grader.core.numbers import HUNDREDTH, Number, round_points
from grader.core.text import fold
from grader.files.rows import Answer, Flaw, OnPaper, as_text
from grader.grading.joining import Joined
from grader.grading.results import PartResult, PartStatus, status_for
from grader.grading.steps import PastTheCap, begin_step
from grader.marking.findings import Finding
from grader.marking.marks import FULL_MARKS, History, Marking, for_review
from grader.paper.selections import shown_id
from grader.questions.base import AnyQuestion
from grader.questions.ignored_change import with_ignored_change
from grader.questions.other_readings import unclear_spelling
from grader.questions.part import Part

# A spreadsheet cell holds 32,767 characters.
_ANSWER_TEXT = 30_000
_ANSWER_ROWS = 2000
_DIGEST_LENGTH = 20
# About so many rows of right answers are remembered for each part.
_KNOWN_ROWS = 20_000


def mark_parts(sheet: Sheet, joined: Joined) -> list[PartResult]:
    history: History = {}
    parts = []
    for problem, question in sheet.posed:
        answer = joined.answers.get(fold(question.part.id))
        if answer and answer.on_paper and (flaws := _flaws_on_paper(answer, answer.on_paper, problem, question)):
            waiting = unmarked(question.part.id, question.part.points, "needs_review")
            parts.append(
                replace(waiting, findings=list(map(Finding.of_flaw, flaws)), answer_digest=answer.on_paper.pages)
            )
        elif answer and not answer.blank:
            part = _rounded(_mark_within_the_cap(question, answer, history), sheet.round_to)
            parts.append(replace(part, answer_digest=_digest_of(answer)))
        else:
            parts.append(unmarked(question.part.id, question.part.points, "missing" if answer else _lacking(joined)))
    return parts


def _flaws_on_paper(answer: Answer, paper: OnPaper, problem: Problem, question: AnyQuestion) -> list[Flaw]:
    """Ticks mean nothing on a tree that has been edited since, and a marker must know that the key is for another."""
    if paper.shown == shown_id(problem, question):
        return answer.flaws
    return [Flaw("changed_since_printing", None, "the question has changed since it was printed"), *answer.flaws]


def _rounded(part: PartResult, step: Number) -> PartResult:
    """The status still describes the answer, so a slip that is rounded away is still reported."""
    if part.provisional:
        return replace(part, provisional=_rounded(part.provisional, step))
    if part.status != "partial":
        return part
    return replace(part, points=min(round_points(part.points, step), part.max_points))


def _lacking(joined: Joined) -> PartStatus:
    """The status of a part that no readable file answers."""
    if joined.by_hand:
        return "needs_review"
    return "missing" if joined.readable else "unreadable"


def _mark_within_the_cap(question: AnyQuestion, written: Answer, history: History) -> PartResult:
    try:
        begin_step(question.part.id)
    except PastTheCap as stop:
        return _for_a_person(question.part, "needs_review", for_review(stop.flaw), written)
    return _mark_part(question, written, history)


def _digest_of(answer: Answer) -> str:
    """Of the cells alone, so that the same answer in a file that was saved again is still the same.

    On paper, the same ticks on other pages are another answer.
    """
    columns = ("\0".join([heading, *cells]) for heading, cells in answer.columns.items())
    pages = [answer.on_paper.pages] if answer.on_paper else []
    return hashlib.sha256("\1".join([*columns, *pages]).encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]


def unmarked(part: str, max_points: Fraction | int, status: PartStatus) -> PartResult:
    return PartResult(part, status, Fraction(0), round_points(max_points))


def _mark_part(question: AnyQuestion, written: Answer, history: History) -> PartResult:
    # Much of a class draws the same right tree, under its own ids.
    outline = question.form.outline(written)
    if outline in question.known_right:
        return _scored(question.part, FULL_MARKS)
    understood = question.form.read(written)
    before = {lineage: set(slips) for lineage, slips in history.items()}
    marking = Marking(0) if understood.answer is None else _mark_answer(question, understood.answer, history)
    if understood.flaws:
        reasons = [Finding.of_flaw(flaw) for flaw in understood.flaws]
        return _for_a_person(question.part, understood.flawed_status, replace(marking, doubts=reasons), written)
    if marking is FULL_MARKS and outline and (len(question.known_right) + 1) * len(written.rows) <= _KNOWN_ROWS:
        question.known_right.add(outline)
    if understood.unread and any(finding.mistake.omission for finding in marking.findings):
        # What seems to be left out may stand in that column.
        marking = marking.doubted(*understood.unread)
    if marking.findings:
        marking = marking.doubted(*unclear_spelling(question, written, marking, before))
        marking = with_ignored_change(question, written, marking)
    if marking.doubts:
        return _for_a_person(question.part, "needs_review", marking, written)
    return _scored(question.part, marking)


def _mark_answer(question: AnyQuestion, answer: object, history: History) -> Marking:
    try:
        return question.mark(answer, history)
    except TooLarge as error:
        return for_review(Flaw("too_large", None, f"the answer cannot be followed through: {str(error).rstrip('.')}"))


def _for_a_person(part: Part, status: PartStatus, marking: Marking, written: Answer) -> PartResult:
    text = as_text(written.rows[:_ANSWER_ROWS])
    return replace(
        unmarked(part.id, part.points, status),
        findings=list(marking.doubts),
        answer=text[:_ANSWER_TEXT],
        answer_is_cut=len(text) > _ANSWER_TEXT or len(written.rows) > _ANSWER_ROWS,
        provisional=None if marking.is_empty else _scored(part, marking),
    )


def _scored(part: Part, marking: Marking) -> PartResult:
    points, max_points = round_points(marking.credit * part.points), round_points(part.points)
    status = status_for(points, max_points)
    if marking.findings:
        # Rounding must not hide a slip in a large tree.
        points = max(Fraction(0), min(points, max_points - HUNDREDTH))
        status = "partial" if points else "wrong"
    notes = list(marking.notes)
    if len(marking.findings) > limits.FINDINGS:
        notes.append(f"Only the first {limits.FINDINGS:,} of {len(marking.findings):,} findings are listed.")
    findings = list(marking.findings[: limits.FINDINGS])
    return PartResult(part.id, status, points, max_points, findings, notes, list(marking.missed))
