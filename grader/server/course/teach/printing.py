"""Prints an exam for the course's students, so that the course's own record knows every copy."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from grader.core.errors import GraderError
from grader.kit.copies import SPARE_PAGE, TO_PRINT, print_copies, spare_page
from grader.record.people import Identity
from grader.server.course.routing import course_of, homework_of
from grader.server.course.teach.forms import Form, within_limit
from grader.server.downloads import download

_PDF = "application/pdf"


async def exam(request: Request) -> Response:
    async with (await within_limit(request)).form() as data:
        form = Form(data)
        is_personal, numbered, is_two_sided = form.text("personal"), form.count("copies") or 0, form.text("two_sided")
    course, homework = course_of(request), await run_in_threadpool(homework_of, request)
    members = await run_in_threadpool(course.record.members.students) if is_personal else []
    students = [Identity(member.student, member.name) for member in members if member.is_active]
    if not (students or numbered):
        raise GraderError("There is nothing to print. Add the students under People, or ask for numbered copies.")
    arguments = (students, numbered, bool(is_two_sided))
    printing = await course.lanes.documents.call(print_copies, homework.edition, *arguments, format="pdf")
    await run_in_threadpool(homework.record.paper.add_copies, list(printing.copies), printing.layouts, students)
    return download(f"{homework.name}-{TO_PRINT}", printing.whole, _PDF)


async def spare(request: Request) -> Response:
    homework = await run_in_threadpool(homework_of, request)
    copies = await run_in_threadpool(homework.record.paper.copies)
    if not copies:
        raise GraderError("Print the exam first.")
    page = await course_of(request).lanes.documents.call(spare_page, homework.edition, copies[0], format="pdf")
    return download(f"{homework.name}-{SPARE_PAGE}", page, _PDF)
