"""What one student is told. Whatever the disclosure level withholds never reaches the template."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from grader.assignment.load import Problem, Sheet
from grader.assignment.models import Disclosure
from grader.core.headings import Heading
from grader.core.mistakes import Topic
from grader.core.text import fold, listed
from grader.documents.answers.figures import MarkedFigure, draw_answers
from grader.documents.answers.from_the_key import key_view, key_working
from grader.documents.answers.rows import OwnCell
from grader.documents.answers.showing import ShownAnswer, show_marked, show_unread
from grader.documents.figures import Block
from grader.documents.lettering import Lettering
from grader.documents.summaries import printed_summary
from grader.files.rows import Answer
from grader.forms.drawing import TreeForm
from grader.grading.disclosure import closing_notes, disclosed_findings, sentences_for_student, words_for
from grader.grading.results import PartResult, Result, RubricLine
from grader.marking.findings import FOR_A_PERSON, Finding
from grader.paper.script import OwnPages
from grader.questions.base import AnyQuestion
from grader.questions.in_documents import HasModelAnswer
from grader.views.blocks import Table, TreeFigure

_STUDY_TOPICS = 3
# In characters. The instructor has all of it.
_LONGEST_PROSE = 12_000
VERDICTS = {
    "correct": "correct",
    "partial": "partly right",
    "wrong": "not right",
    "missing": "not answered",
    "unreadable": "could not be read; with the instructor",
    "needs_review": "with the instructor",
}


@dataclass
class Numbered:
    # The number that flags it on the answer, or 0 if it has no place there.
    number: int
    # The name of a mistaken rule, with which the text begins.
    lead: str
    text: str


@dataclass
class PartFeedback:
    id: str
    # The problem's title.
    title: str
    heading: Heading
    points: Fraction
    max_points: Fraction
    verdict: str
    waiting: bool
    # Whether there is a finding, a note or a comment to print.
    has_remarks: bool
    # In Markdown.
    asked: str = ""
    prose: str = ""
    figures: list[MarkedFigure] = field(default_factory=list)
    table: list[list[OwnCell]] = field(default_factory=list)
    findings: list[Numbered] = field(default_factory=list)
    notes: Sequence[str] = ()
    rubric: Sequence[RubricLine] = ()
    comment: str = ""
    # The right answer, or the instructor's model of one.
    answer: str = ""
    # Where there is no answer of theirs to mark: the key's tree, or its matrix.
    key_figures: list[MarkedFigure] = field(default_factory=list)
    key_table: Table | None = None
    # For an answer in handwriting: the tree and the table from the key's working.
    key_working: Sequence[Block] = ()
    is_prose: bool = False
    is_missing: bool = False

    @property
    def has_details(self) -> bool:
        return bool(self.has_remarks or self.prose or self.answer)


def with_entries_noted_once(sheet: Sheet, result: Result) -> Result:
    """That a marker typed answers in is said at the top, and not under each of them."""
    labels = [sheet.heading(part.id).label for part in result.parts if part.is_typed_in]
    if not labels:
        return result
    # A mend's summary is its part's first note.
    parts = [replace(part, notes=part.notes[1:]) if part.is_typed_in else part for part in result.parts]
    which = "every part" if len(labels) == len(parts) else listed(labels, most=len(labels))
    note = f"A marker entered what you wrote for {which}, and it was then marked as usual."
    return replace(result, parts=parts).with_notes(note)


def part_feedback(
    sheet: Sheet,
    result: Result,
    answers: Mapping[str, Answer],
    disclosure: Disclosure,
    lettering: Lettering | None,
    own_pages: OwnPages | None = None,
) -> list[PartFeedback]:
    parts, trees, from_the_key = [], {}, set()
    for part in result.parts:
        problem, question = sheet.find(part.id)
        answer, findings = answers.get(fold(part.id)), disclosed_findings(part, disclosure)
        shown = _shown(problem, question, part, answer, findings, disclosure)
        feedback = _in_words(problem, question, part, disclosure)
        feedback.table, feedback.prose = shown.table, _prose(question, answer)
        feedback.findings = [
            _numbered(number, finding, disclosure, feedback.answer)
            for number, finding in zip(shown.numbers, findings, strict=True)
            if finding.code != FOR_A_PERSON
        ]
        if feedback.answer and not feedback.is_prose:
            feedback.answer = printed_summary(question)
        parts.append(feedback)
        if shown.tree:
            trees[part.id] = shown.tree
        elif own_pages and feedback.answer and not feedback.is_prose and not (answer and answer.rows):
            feedback.key_working = key_working(question)
        elif feedback.answer and not shown.table:
            view = key_view(question)
            if isinstance(view, TreeFigure):
                trees[part.id] = view
                from_the_key.add(part.id)
            else:
                feedback.key_table = view
    figures = draw_answers(trees, lettering)
    for feedback in (feedback for feedback in parts if feedback.id in figures):
        if feedback.id in from_the_key:
            feedback.key_figures = figures[feedback.id]
        else:
            feedback.figures = figures[feedback.id]
    return parts


def _numbered(number: int, finding: Finding, disclosure: Disclosure, answer: str) -> Numbered:
    """The right `answer` is printed below the findings, so it is not said here too."""
    finding = replace(finding, fix=finding.fix.removesuffix(answer).strip())
    text, title = words_for(finding, disclosure), finding.mistake.title
    if number and text.startswith(entry := f"Entry {finding.place.entry}: "):
        # The mark shows which one.
        text = text[len(entry)].upper() + text[len(entry) + 1 :]
    lead = title if finding.mistake.named and text.startswith(title) else ""
    return Numbered(number, lead, text.removeprefix(lead))


def _shown(
    problem: Problem,
    question: AnyQuestion,
    part: PartResult,
    answer: Answer | None,
    findings: Sequence[Finding],
    disclosure: Disclosure,
) -> ShownAnswer:
    if not (findings and answer and answer.rows) or question.form.is_prose:
        return ShownAnswer([0] * len(findings))
    if part.awaits_review:
        return show_unread(question, answer, findings)
    return show_marked(problem, question, answer, findings, with_answers=disclosure == "answers")


def _in_words(problem: Problem, question: AnyQuestion, part: PartResult, disclosure: Disclosure) -> PartFeedback:
    sentences = sentences_for_student(part, disclosure, question.summary() if part.status == "missing" else "")
    # An item that was added at the desk and not given may have been meant for one other student.
    printed = {fold(item.id or item.comment) for item in question.part.rubric} if disclosure == "answers" else set()
    # Beside the student's own tree, "Draw the game tree" tells them nothing.
    goes_without_saying = isinstance(question.form, TreeForm) and part.status in ("partial", "wrong")
    text = question.part.text or ("" if goes_without_saying else question.wording())
    return PartFeedback(
        part.id,
        problem.settings.title,
        question.heading,
        part.points,
        part.max_points,
        VERDICTS[part.status],
        part.awaits_review,
        bool(sentences),
        # A picture stays on the worksheet, so that a class's feedback never depends on its file.
        asked="" if "![" in text else f"{question.what_changes()} {text}".strip(),
        notes=closing_notes(part, disclosure),
        rubric=[line for line in part.rubric if line.given or line.id in printed],
        comment=part.own_words,
        answer=_right_answer(question, part) if disclosure == "answers" else "",
        is_prose=question.form.is_prose,
        is_missing=part.status == "missing",
    )


def _right_answer(question: AnyQuestion, part: PartResult) -> str:
    """There is none for work that awaits a person, since that may yet be found right."""
    if question.form.is_prose:
        return question.model_answer() if isinstance(question, HasModelAnswer) else ""
    if part.status == "correct" or part.awaits_review:
        return ""
    form = question.form
    # The summary of a bare tree or a matrix only gives its size.
    is_only_counted = form.reads("column") or (isinstance(form, TreeForm) and not form.aids.get("backsUp"))
    return "" if is_only_counted and part.findings else question.summary()


def _prose(question: AnyQuestion, answer: Answer | None) -> str:
    if not (question.form.is_prose and answer):
        return ""
    text = "\n".join(" ".join(row.cells.values()) for row in answer.rows)
    text = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text.replace("\r\n", "\n"))
    return text if len(text) <= _LONGEST_PROSE else f"{text[:_LONGEST_PROSE]}… (The rest is not printed here.)"


def study_next(result: Result, disclosure: Disclosure) -> list[Topic]:
    """The topics behind the most lost points."""
    lost: dict[Topic, Fraction] = {}
    for part in result.parts if disclosure != "marks" else ():
        topics = Counter(finding.mistake.topic for finding in part.findings if finding.mistake.topic)
        for topic, count in topics.items():
            lost[topic] = lost.get(topic, 0) + (part.max_points - part.points) * count / len(part.findings)
    return sorted(lost, key=lambda topic: -lost[topic])[:_STUDY_TOPICS]
