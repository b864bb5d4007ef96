"""The pages that need the class's marks: the desk, releasing, and the pairs whose answers are alike."""

from collections.abc import Awaitable, Callable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from grader.grading.alike import alike_pairs
from grader.grading.deadlines import Phase
from grader.grading.releasing import Plan, Wait, plan_release
from grader.record.decisions import StaleView
from grader.server.course.desk import CourseDesk
from grader.server.course.pages import page
from grader.server.course.routing import course_of, homework_of, member_of
from grader.server.course.teach.forms import Form, back_to_the_assignment
from grader.server.course.teach.progress import Progress
from grader.server.desk import pages, regrades
from grader.server.desk.proposals import Sent
from grader.server.desk.routes import DeskRoutes
from grader.server.desk.view import View
from grader.server.refusals import body_within_limit


def _desk(request: Request) -> CourseDesk:
    return course_of(request).desks.of(homework_of(request))


def _desk_routes(request: Request) -> DeskRoutes:
    request.scope["marker"] = member_of(request).label
    return DeskRoutes(_desk(request))


def desk_page(read: Callable[[DeskRoutes, Request], Response]) -> Callable[[Request], Response]:
    def respond(request: Request) -> Response:
        response = read(_desk_routes(request), request)
        response.headers["Content-Security-Policy"] = pages.page_policy()
        return response

    return respond


def desk_write(write: Callable[[DeskRoutes, Request, bytes], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        body = await body_within_limit(request)
        return await run_in_threadpool(lambda: write(_desk_routes(request), request, body))

    return respond


async def upload_stack(request: Request) -> Response:
    return await (await run_in_threadpool(_desk_routes, request)).stack(request)


def regrade_queue(routes: DeskRoutes, request: Request) -> Response:
    return pages.regrades(routes.desk, routes.assistant(request), request.query_params)


def regrade_reply(routes: DeskRoutes, request: Request, body: bytes) -> Response:
    regrades.reply(routes.desk, request.scope["marker"], Sent.model_validate_json(body))
    return JSONResponse({})


def _plan(desk: CourseDesk) -> tuple[View, Progress, Plan]:
    view, progress = desk.whole_view(), Progress(desk.homework)
    extended = progress.running_extensions()
    # Any release ends a student's work, so one who was given more time after their first must wait too.
    released = {person: each for person, each in desk.record.releases.latest().items() if person not in extended}
    with_drafts = set(filter(progress.offered_draft, progress.drafts))
    plan = plan_release(view.decided, released, extended, with_drafts)
    has_not_begun = progress.class_window.phase() is Phase.NOT_OPEN and not progress.work
    if has_not_begun or progress.is_before_the_deadline:
        # Nobody has missed it yet, and the feedback on a 0 would show the answers.
        plan.zeros.clear()
    return view, progress, plan


def release_preview(request: Request) -> Response:
    desk = _desk(request)
    view, progress, plan = _plan(desk)
    return page(
        request,
        "course/teach/release.html",
        homework=desk.homework,
        view=view,
        plan=plan,
        waiting={wait.name: plan.waiting.get(wait, []) for wait in Wait},
        window=progress.class_window,
        is_early=progress.is_before_the_deadline,
        newer_drafts=sum(1 for person in progress.work if progress.offered_draft(person)),
    )


def release(request: Request, form: Form) -> Response:
    desk = _desk(request)
    _, _, plan = _plan(desk)
    if form.text("plan") != plan.id:
        raise StaleView("Some marks have changed since you opened this page, so nothing was released. Look again.")
    changes = [*plan.changes, *(plan.zeros if form.text("zeros") else ())]
    if changes:
        desk.record.releases.add(
            member_of(request).student,
            desk.homework.edition.as_bytes(),
            [(change.release, change.feedback) for change in changes],
            course_of(request).hooks.on_release,
        )
    return back_to_the_assignment(request, released=len(changes))


def alike(request: Request) -> Response:
    desk = _desk(request)
    view = desk.whole_view()
    return page(request, "course/teach/alike.html", homework=desk.homework, view=view, pairs=alike_pairs(view.marked))
