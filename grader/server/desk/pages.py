"""The desk's pages. None of them changes a mark."""

import hashlib
from base64 import b64encode
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from itertools import groupby
from typing import Any

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, RedirectResponse, Response

from grader.core.digests import digest
from grader.core.headings import Heading
from grader.grading.cache import open_cache
from grader.grading.cases import Case
from grader.grading.earlier_results import EarlierResults
from grader.grading.feedback_files import FeedbackFiles, feedback_jobs
from grader.grading.hand.history import in_words
from grader.grading.unfinished import SIGN
from grader.paper.remarks import summary
from grader.record.decisions import Route, Subject
from grader.record.people import PersonId
from grader.server.desk.answer_page import answer_page
from grader.server.desk.dealing import Assistant
from grader.server.desk.desk import Desk
from grader.server.desk.overview import part_summaries
from grader.server.desk.paper_view import doubtful_boxes, student_before
from grader.server.desk.regrades import queue
from grader.server.desk.state import FolderDesk
from grader.server.desk.view import View
from grader.server.listing import Listing

_LISTED_ACTIONS = 500


@cache
def page_policy() -> str:
    """The import map is the only script that stands in a page."""
    import_map = files("grader.templates").joinpath("desk").joinpath("imports.json").read_bytes()
    allowed = b64encode(hashlib.sha256(import_map).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{allowed}'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
    )


def fill(desk: Desk, view: View, assistant: Assistant, template: str, **context: Any) -> str:
    def label(case: Case) -> str:
        if assistant.hides_names:
            return f"Student {view.tokens[case.student][:4]}"
        return f"{case.student}, {case.name}" if case.name else case.student

    def seen(kind: str, person: PersonId | None = None, part: str = "", name: str = "") -> int:
        return view.decisions.id_of(Subject(kind, person, part, name))

    def heading(part: str) -> Heading:
        """An old decision may be about a part that the assignment no longer has."""
        return view.assignment.headings.get(part, Heading(part))

    helpers = {"label": label, "seen": seen, "heading": heading}
    return view.renderer.fill(f"desk/{template}.html", desk=desk, view=view, me=assistant, **helpers, **context)


def _page(desk: Desk, view: View, assistant: Assistant, template: str, **context: Any) -> Response:
    """Any page but an answer's lets go of the answer that the marker had open."""
    desk.record.seats.let_go(assistant.name)
    return HTMLResponse(fill(desk, view, assistant, template, **context))


def student_in(desk: Desk, query: QueryParams) -> tuple[View, Case]:
    """A page must not show a file that was replaced beside the marks of the old one."""
    token = query.get("student", "")
    view = desk.view(checks_files_of=desk.last_view.cases.get(token))
    if token not in view.cases:
        raise HTTPException(404, "This student is not in the class.")
    return view, view.cases[token]


def _part_in(view: View, query: QueryParams) -> str:
    if query.get("part", "") not in view.assignment.points:
        raise HTTPException(404, "This part is not in the assignment.")
    return query["part"]


def overview(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    view = desk.view(checks_download=True)
    cases = [case for _, case in sorted(view.cases.items())] if assistant.hides_names else view.marked.cases
    shown = Listing.of(cases, query, lambda case: "" if assistant.hides_names else f"{case.student} {case.name}")
    parts, finished = part_summaries(view), query.get("finished")
    boxes = len(doubtful_boxes(view))
    return _page(desk, view, assistant, "overview", cases=shown, parts=parts, finished=finished, boxes=boxes)


def next_answer(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    view = desk.view()
    part = _part_in(view, query)
    case = desk.dealer.deal(view, assistant, part, query.get("after", ""))
    if case is None:
        return RedirectResponse(f"./?{QueryParams(finished=part)}", 303)
    return RedirectResponse(f"answer?{QueryParams(student=view.tokens[case.student], part=part)}", 303)


def answer(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    view, case = student_in(desk, query)
    part = _part_in(view, query)
    desk.dealer.hold(view, assistant, case, part)
    return HTMLResponse(fill(desk, view, assistant, "answer", **answer_page(desk, view, assistant, case, part)))


def student(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    desk.view(checks_download=True)
    view, case = student_in(desk, query)
    return _page(desk, view, assistant, "student", case=case, result=view.decided.results[case.student])


def paper(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    """All the scanned paper that waits for a person."""
    is_sorting = desk.uploads.is_sorting
    view = desk.view(checks_download=True)
    sorting = view.marked.paper
    read = (
        {each.digest: len(desk.record.paper.numbers_read(each.digest)) for each in sorting.unfinished}
        if sorting
        else {}
    )
    context = {
        "summary": sorting and summary(sorting),
        "student_before": student_before,
        "boxes": len(doubtful_boxes(view)),
    }
    return _page(desk, view, assistant, "paper", is_sorting=is_sorting, read=read, **context)


def script(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    view, case = student_in(desk, query)
    return _page(desk, view, assistant, "script", case=case)


def unmarked_pages(desk: Desk, assistant: Assistant, query: QueryParams, *, are_blank: bool) -> Response:
    """The blank ones, or those that were set aside."""
    view = desk.view()
    sorting = view.marked.paper
    found = (sorting.blank if are_blank else sorting.set_aside) if sorting else []
    listed = Listing.of(found, query, lambda page: page.label)
    return _page(desk, view, assistant, "unmarked-pages", listed=listed, are_blank=are_blank)


def boxes(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    view = desk.view(checks_download=True)
    return _page(desk, view, assistant, "boxes", boxes=doubtful_boxes(view))


def history(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    """The newest actions, or all that concern one student."""
    view, case = student_in(desk, query) if "student" in query else (desk.view(), None)
    decisions = [each for each in desk.record.history() if case is None or each.person == view.person(case)]
    # The rows of an overrides file come in together, but each says something else.
    actions = groupby(decisions, lambda each: each.id if each.action.route is not Route.DESK else -each.action.id)
    listed = [list(own) for _, own in actions]
    return _page(
        desk,
        view,
        assistant,
        "history",
        actions=listed[: -_LISTED_ACTIONS - 1 : -1],
        older=max(0, len(listed) - _LISTED_ACTIONS),
        case=case,
        students=desk.record.students(),
        in_words=in_words,
    )


def regrades(desk: Desk, assistant: Assistant, query: QueryParams) -> Response:
    view = desk.view()
    return _page(desk, view, assistant, "regrades", queue=queue(desk, view))


def publish(desk: FolderDesk, assistant: Assistant, query: QueryParams) -> Response:
    """Reads the files again, since publishing will."""
    if desk.publishing.is_running:
        return _page(desk, desk.last_view, assistant, "publishing")
    view, output = desk.reload(), desk.course.output
    results, earlier = view.decided.results, EarlierResults.read(output)
    with open_cache(output) as cache:
        written = FeedbackFiles(desk.course.documents(view.assignment), cache, render=False)
        rewritten = [job.result.student for job in feedback_jobs(view.decided) if not written.is_current(job)]
    return _page(
        desk,
        view,
        assistant,
        "publish",
        changes=earlier and earlier.changes(list(results.values())),
        rewritten=rewritten,
        waiting=[case for case in view.marked.cases if results[case.student].awaits_review],
        was_interrupted=(output / SIGN).exists(),
        state=preview_id(view),
    )


def preview_id(view: View) -> str:
    """Changes when any mark does, so that nobody publishes marks that they were not shown."""
    return digest([(result.student, result.status, result.points) for result in view.decided.results.values()])


PAGES: dict[str, Callable[[Desk, Assistant, QueryParams], Response]] = {
    "": overview,
    "next": next_answer,
    "answer": answer,
    "student": student,
    "history": history,
    "paper": paper,
    "script": script,
    "blank": partial(unmarked_pages, are_blank=True),
    "aside": partial(unmarked_pages, are_blank=False),
    "boxes": boxes,
}
