"""A student's own check, at the level that the assignment allows. The terminal and the page show the same verdict."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Any, Literal

from grader.assignment.load import Assignment, Sheet
from grader.core.mistakes import Mistake
from grader.core.text import counted, fold
from grader.files.reading import ParsedFile
from grader.files.rows import Answer
from grader.forms.form import Form, Understood
from grader.grading.joining import Joined, join
from grader.grading.parts import mark_parts
from grader.grading.results import Result
from grader.grading.single import mark_readings, stamp_concerns, variant_for
from grader.grading.steps import PastTheCap, begin_step
from grader.marking.findings import FOR_A_PERSON, WHOLE_PART, Finding

Level = Literal["format", "hints", "full"]
_INCOMPLETE = Mistake("incomplete")
_FOLLOWS = "This follows from your earlier answer, which has a mistake. Correct that, then look at this again."
_SETTLED = ("read", "correct")


@dataclass
class Verdict:
    level: Level
    # What `--json` prints. With `full` it is the student's result.
    data: dict[str, Any]
    concerns: list[str]
    readable: bool
    # By part: the answer as it was read.
    understood: dict[str, list[str]] = field(default_factory=dict)
    # By part: how the worksheet heads it.
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def exit_code(self) -> int:
        if not self.readable:
            return 2
        waiting = [FOR_A_PERSON]
        unsettled = [
            part
            for part in self.data["parts"]
            if part["status"] not in _SETTLED and [finding["code"] for finding in part["findings"]] != waiting
        ]
        return int(bool(unsettled or self.concerns))


def check_format(title: str, forms: Mapping[str, Form[Any]], readings: Sequence[ParsedFile]) -> Verdict:
    """Uses nothing but the forms, so it cannot tell a right answer from a wrong one."""
    submission = join(readings, title, forms)
    parts = [_format_of(part, form, submission.answers.get(fold(part))) for part, form in forms.items()]
    return _verdict("format", parts, submission, forms)


def check_answers(
    assignment: Assignment, readings: Sequence[ParsedFile], level: Level, student: str | None = None
) -> Verdict:
    title = assignment.settings.title
    submission = join(readings, title, assignment.points)
    sheet = assignment.sheet(variant_for(submission, readings, student))
    forms = {question.part.id: question.form for question in sheet.questions}
    labels = {part: heading.label for part, heading in assignment.headings.items()}
    if level == "full":
        result = mark_readings(assignment, readings, student)
        understood = _understood(submission, forms)
        return Verdict("full", result.as_json(), list(result.concerns), submission.readable, understood, labels)
    if level == "format":
        verdict = check_format(title, forms, readings)
    else:
        verdict = _verdict(
            "hints", _hints(mark_readings(assignment, readings, student), sheet, submission), submission, forms
        )
    verdict.concerns += stamp_concerns(submission, sheet.variant)
    verdict.labels = labels
    return verdict


def _verdict(level: Level, parts: list[dict[str, Any]], submission: Joined, forms: Mapping[str, Form[Any]]) -> Verdict:
    data = {"self_check": level, "readable": submission.readable, "concerns": submission.concerns, "parts": parts}
    return Verdict(level, data, submission.concerns, submission.readable, _understood(submission, forms))


def _understood(submission: Joined, forms: Mapping[str, Form[Any]]) -> dict[str, list[str]]:
    answers = {part: answer for part in forms if (answer := submission.answers.get(fold(part)))}
    echoes = {}
    for part, answer in answers.items():
        with suppress(PastTheCap):
            begin_step(part)
            echoes[part] = forms[part].echo(forms[part].read(answer))
    return {part: lines for part, lines in echoes.items() if lines}


def _format_of(part: str, form: Form[Any], answer: Answer | None) -> dict[str, Any]:
    if answer is None:
        return {"id": part, "status": "missing", "size": "", "findings": []}
    try:
        begin_step(part)
        status, findings = _format_findings(form, form.read(answer))
    except PastTheCap as stop:
        status, findings = "unreadable", [Finding.of_flaw(stop.flaw)]
    size = counted(len(answer.rows), "row")
    return {"id": part, "status": status, "size": size, "findings": [finding.as_json() for finding in findings]}


def _format_findings(form: Form[Any], understood: Understood[Any]) -> tuple[str, list[Finding]]:
    if understood.flaws:
        return "unreadable", [Finding.of_flaw(flaw) for flaw in understood.flaws]
    findings = [Finding(_INCOMPLETE, WHOLE_PART, kind.summary) for kind in form.unfinished(understood.entries)]
    findings += [Finding.of_flaw(flaw) for flaw in understood.unread]
    return "incomplete" if findings else "read", findings


def _hints(result: Result, sheet: Sheet, submission: Joined) -> list[dict[str, Any]]:
    followed = _only_followed_through(result, sheet, submission)
    return [
        {
            "id": part.id,
            # `partial` and `wrong` would be a score.
            "status": "mistake" if part.status in ("partial", "wrong") else part.status,
            "findings": [
                finding.as_json(with_fix=False) for finding in part.findings[: None if part.awaits_review else 1]
            ],
            **({"follows": True, "notes": [_FOLLOWS]} if part.id in followed else {}),
        }
        for part in result.parts
    ]


def _only_followed_through(result: Result, sheet: Sheet, submission: Joined) -> set[str]:
    """The parts that have full marks, but would not without the student's earlier answers."""
    followed = set()
    after_a_mistake = dropwhile(lambda part: part.status in ("correct", "missing"), result.parts)
    for part in (part.id for part in after_a_mistake if part.status == "correct"):
        alone = replace(submission, answers={fold(part): submission.answers[fold(part)]})
        if not any(each.status == "correct" for each in mark_parts(sheet, alone)):
            followed.add(part)
    return followed
