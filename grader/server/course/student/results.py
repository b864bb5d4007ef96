"""What was released to a student, and their requests for a regrade. No other page of theirs shows a graded mark."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, quote

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from grader.core import limits
from grader.record.facts import Fact, RegradeReply, RegradeRequest
from grader.record.releases import Release
from grader.server.course.feedback import released_feedback
from grader.server.course.pages import go_to, page
from grader.server.course.routing import course_of
from grader.server.course.student.fair_use import PAGES, in_turn, standing_within
from grader.server.course.student.standing import Standing
from grader.server.downloads import download
from grader.server.refusals import body_within_limit
from grader.server.teaching.jobs import Links
from grader.server.teaching.released import lesson_links


@dataclass(frozen=True)
class PartLine:
    id: str
    label: str
    # The requests and the replies, oldest first.
    messages: list[Fact[Any]]
    is_waiting: bool


async def _released(request: Request) -> tuple[Standing, Release]:
    standing = await standing_within(request, PAGES)
    release = await run_in_threadpool(lambda: standing.release)
    if release is None:
        raise HTTPException(404, "Your marks have not been released yet.")
    return standing, release


async def marks(request: Request) -> Response:
    standing, release = await _released(request)
    try:
        async with in_turn(request, "document", 2):
            feedback = (await released_feedback(course_of(request), standing.homework, release, "html")).decode()
            lessons = await lesson_links(request, standing)
    except HTTPException:
        # The marks and the requests need no worker.
        feedback, lessons = "", {}
    return await run_in_threadpool(_marks_page, request, standing, release, feedback, lessons)


def _marks_page(request: Request, standing: Standing, release: Release, feedback: str, lessons: Links) -> Response:
    context: dict[str, Any] = {
        "parts": _part_lines(standing, release),
        "longest": limits.REGRADE_LENGTH,
        "feedback": feedback,
        "lessons": lessons,
    }
    return page(request, "course/student/marks.html", standing=standing, release=release, **context)


def _part_lines(standing: Standing, release: Release) -> list[PartLine]:
    facts, person = standing.homework.record.facts, standing.member.person
    messages: list[Fact[Any]] = [*facts.all(RegradeRequest, person), *facts.all(RegradeReply, person)]
    waiting = {each.part for each in facts.waiting_regrades(person)}
    headings = standing.homework.assignment.headings
    return [
        PartLine(
            part,
            headings[part].label if part in headings else part,
            sorted((each for each in messages if each.part == part), key=lambda each: each.id),
            part in waiting,
        )
        for part in release.summary.parts
    ]


async def pdf(request: Request) -> Response:
    standing, release = await _released(request)
    async with in_turn(request, "document", 2):
        content = await released_feedback(course_of(request), standing.homework, release, "pdf")
    return download(f"feedback-{standing.homework.name}.pdf", content, "application/pdf")


async def ask_for_regrade(request: Request) -> Response:
    async with in_turn(request, "regrade"):
        standing, release = await _released(request)
        form = parse_qs((await body_within_limit(request, limits.MEGABYTE)).decode(errors="replace"))
        part, text = (form.get(name, [""])[0] for name in ("part", "text"))
        await run_in_threadpool(_ask, standing, release, part, text.replace("\r\n", "\n").strip())
    return go_to(request, f"/work/{quote(standing.homework.name, safe='')}/marks#regrades")


def _ask(standing: Standing, release: Release, part: str, text: str) -> None:
    facts, member = standing.homework.record.facts, standing.member
    if part not in release.summary.parts:
        raise HTTPException(400, "Choose the part that you want looked at again.")
    if not 0 < len(text) <= limits.REGRADE_LENGTH:
        raise HTTPException(400, f"Say why, in up to {limits.REGRADE_LENGTH:,} characters.")
    waiting = [each.content.text for each in facts.waiting_regrades(member.person) if each.part == part]
    if not waiting:
        facts.add(member.student, RegradeRequest(text), member.person, part)
    elif text not in waiting:
        raise HTTPException(409, "You have already asked about this part. You can ask again after the reply.")
