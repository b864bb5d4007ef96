"""The staff's list of assignments, and the page of each: its dates, its students and their drafts."""

from dataclasses import dataclass
from datetime import datetime

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from grader.core.errors import GraderError
from grader.core.output import file_stem
from grader.core.text import fold, quoted
from grader.grading.deadlines import Window
from grader.record.decisions import StaleView
from grader.record.drafts import PAGE_FILE, Draft
from grader.record.facts import Dates, DraftDeclined, Extension
from grader.record.members import Member, Role
from grader.server.course.course import Course
from grader.server.course.homework import Homework
from grader.server.course.pages import page
from grader.server.course.routing import course_of, homework_of, member_of
from grader.server.course.teach.forms import Form, back_to_the_assignment, member_numbered
from grader.server.course.teach.progress import Progress
from grader.server.downloads import download
from grader.server.listing import Listing


@dataclass(frozen=True)
class _Line:
    name: str
    title: str
    # None for an assignment with a fault.
    window: Window | None = None
    fault: str = ""
    handed_in: int = 0
    released: int = 0
    regrades: int = 0


def _line(course: Course, name: str) -> _Line:
    try:
        homework = course.homework(name)
    except GraderError as error:
        return _Line(name, name, fault=str(error))
    record = homework.record
    counts = len(record.people_with_work()), len(record.releases.first_told()), len(record.facts.waiting_regrades())
    return _Line(name, homework.title, homework.window(), "", *counts)


def _panels(request: Request, name: str | None) -> list[str]:
    is_instructor = member_of(request).role is Role.INSTRUCTOR
    return [panel(request, name) for panel in course_of(request).hooks.panels] if is_instructor else []


def all_assignments(request: Request) -> Response:
    course = course_of(request)
    lines = [_line(course, name) for name in course.names()]
    has_students = bool(course.record.members.students())
    return page(request, "course/teach/all.html", lines=lines, has_students=has_students, panels=_panels(request, None))


def one_assignment(request: Request) -> Response:
    homework = homework_of(request)
    progress = Progress(homework)
    with_drafts = [student for student in progress.students if progress.offered_draft(student.person)]
    deliveries = course_of(request).hooks.deliveries(homework.name)
    return page(
        request,
        "course/teach/assignment.html",
        homework=homework,
        progress=progress,
        students=Listing.of(progress.students, request.query_params, lambda student: student.label),
        with_drafts=with_drafts,
        left_out=sum(1 for person in progress.drafts if progress.unmarked_draft(person)) - len(with_drafts),
        releases=homework.record.releases.latest(),
        regrades=len(homework.record.facts.waiting_regrades()),
        deliveries=deliveries,
        undelivered=sum(delivery.needs_attention for delivery in deliveries.values()),
        panels=_panels(request, homework.name),
        query=request.query_params,
    )


def set_dates(request: Request, form: Form) -> Response:
    homework = homework_of(request)
    opens, due, closes = map(form.moment, ("opens", "due", "closes"))
    dates = Dates(bool(form.text("is_open")), opens, due, closes, form.count("most_checks"))
    in_order = [moment for moment in (opens, due, closes) if moment]
    if in_order != sorted(in_order):
        raise GraderError("The dates are out of order. The assignment opens, then is due, and then closes.")
    homework.record.facts.add(member_of(request).student, dates)
    return back_to_the_assignment(request, done="dates")


def open_to_students(request: Request) -> Response:
    homework_of(request).open(member_of(request))
    return back_to_the_assignment(request)


def set_extension(request: Request, form: Form) -> Response:
    homework, given, due = homework_of(request), form.text("student"), form.moment("due")
    progress = Progress(homework)
    student = next((each for each in progress.students if fold(each.id) == fold(given)), None)
    if student is None:
        raise GraderError(f"No student of this course has the id {quoted(given)}.")
    for_the_class = progress.class_window.due or progress.class_window.closes
    if due and for_the_class is None:
        raise GraderError("The class has no due date to extend. Set one first.")
    if due and for_the_class and due <= for_the_class:
        raise GraderError("That is no later than the class's own due date.")
    given_here = homework.record.facts.latest(Extension, student.person)
    if due is None and not (given_here and given_here.due):
        raise GraderError(f"Give a date and a time. {student.id} was given no extension here that could be taken away.")
    homework.record.facts.add(member_of(request).student, Extension(due), student.person)
    return back_to_the_assignment(request, done="extension" if due else "no-extension")


def drafts(request: Request) -> Response:
    homework = homework_of(request)
    progress = Progress(homework)
    with_drafts = [student for student in progress.students if progress.unmarked_draft(student.person)]
    # Those that were left out come last, and can still be counted.
    with_drafts.sort(key=lambda student: not progress.offered_draft(student.person))
    students = Listing.of(with_drafts, request.query_params, lambda student: student.label)
    return page(request, "course/teach/drafts.html", homework=homework, progress=progress, students=students)


def draft_file(request: Request) -> Response:
    member = member_numbered(request, request.path_params["person"])
    found = homework_of(request).record.drafts.of(member.person)
    if found is None:
        raise HTTPException(404, "This student has no draft.")
    return download(f"{file_stem(member.student)}.json", found[1])


def settle_drafts(request: Request, form: Form) -> Response:
    """Each is named by its person and its revision."""
    homework, chosen = homework_of(request), []
    for number, _, revision in (text.partition(":") for text in form.texts("draft")):
        member = member_numbered(request, number)
        found = homework.record.drafts.of(member.person)
        if found is None or str(found[0].revision) != revision:
            raise StaleView(f"{member.student} has worked on the draft since you opened this page. Load it again.")
        chosen.append((member, *found))
    if not chosen or form.text("choice") not in ("count", "leave"):
        raise GraderError("Tick at least one draft.")
    for member, draft, content in chosen:
        if form.text("choice") == "count":
            _count(homework, member, draft, content)
        else:
            homework.record.facts.add(member_of(request).student, DraftDeclined(draft.digest), member.person)
    return back_to_the_assignment(request, done="drafts")


def _count(homework: Homework, member: Member, draft: Draft, content: bytes) -> None:
    """Any files that the student uploaded with their last hand-in stay, so that no photo is dropped."""
    record, times = homework.record, [draft.saved]
    files = {PAGE_FILE: content}
    for last in [each for each in record.submissions(member.person) if each.is_hand_in][-1:]:
        files |= {file.name: record.content(file.digest) for file in last.files if file.name != PAGE_FILE}
        times.append(last.handed_in)
    record.hand_in(member.person, files, homework.variant_of(member), max(times, key=datetime.fromisoformat))
