"""The desk's routes. A request's scope names its marker."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import PurePosixPath

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from grader.core import limits
from grader.documents.markup import maths_pieces
from grader.grading.importing import from_record
from grader.grading.marking import HandedIn
from grader.record import decisions
from grader.server.assets import asset
from grader.server.desk import attachments, jobs, pages, paper_files
from grader.server.desk.actions import ACTIONS
from grader.server.desk.answer_page import standing
from grader.server.desk.dealing import Assistant
from grader.server.desk.desk import Desk
from grader.server.desk.mending_actions import mend_from_copy
from grader.server.desk.paper_actions import SORTING_ACTIONS
from grader.server.desk.proposals import Proposal, Sent, case_named
from grader.server.desk.state import FolderDesk
from grader.server.desk.view import View
from grader.server.downloads import download
from grader.server.refusals import body_within_limit

_MOST_DIGITS = 4


class DeskRoutes:
    """Starlette runs each of these in a thread."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def assistant(self, request: Request) -> Assistant:
        return self.desk.dealer.assistant(request.scope["marker"])

    def page(self, request: Request, name: str) -> Response:
        return pages.PAGES[name](self.desk, self.assistant(request), request.query_params)

    def scan(self, request: Request) -> Response:
        """One page of a scan as a picture, or without a page's number, how many there are."""
        view, case = pages.student_in(self.desk, request.query_params)
        scan = (self.desk.readable_files(view, case), _number(request, "number"))
        if "page" not in request.query_params:
            total = self.desk.in_a_worker(attachments.count_pages, *scan)
            return JSONResponse({"pages": total, "shown": min(total, limits.SCAN_PAGES)})
        picture = self.desk.in_a_worker(attachments.page_picture, *scan, _number(request, "page"))
        return Response(picture, media_type="image/jpeg")

    def file(self, request: Request) -> Response:
        """A student's own file, only ever as a download."""
        _, case = pages.student_in(self.desk, request.query_params)
        number = _number(request, "number")
        file = next(iter(from_record(self.desk.record, case.kept_files[number : number + 1], with_pages=True)), None)
        if file is None or file.problem:
            raise HTTPException(404, file and file.problem)
        name = PurePosixPath(file.name)
        return download(f"file{name.suffix}" if self.assistant(request).hides_names else name.name, file.data)

    def picture(self, request: Request) -> Response:
        jpeg = paper_files.picture(self.desk, self.assistant(request), request.query_params)
        return Response(jpeg, media_type="image/jpeg")

    async def stack(self, request: Request) -> Response:
        """It may be far too large to hold, so it is not among `WRITES`."""
        await paper_files.receive_stack(self.desk, request)
        return JSONResponse({})

    def sort(self, request: Request, body: bytes) -> Response:
        action = SORTING_ACTIONS.get(request.path_params["action"])
        if action is None:
            raise HTTPException(404)
        proposal = action(self.desk, self.desk.last_view, Sent.model_validate_json(body))
        kept = self.desk.record.decide(request.scope["marker"], decisions.Route.DESK, proposal.decisions, proposal.seen)
        return JSONResponse({"action": kept[0].action.id, "seen": {"": kept[0].id}})

    def read(self, request: Request, body: bytes) -> Response:
        _, case = pages.student_in(self.desk, request.query_params)
        return JSONResponse(self.desk.in_a_worker(jobs.read, case.variant, body))

    def decide(self, request: Request, body: bytes) -> Response:
        action = ACTIONS.get(request.path_params["action"])
        if action is None:
            raise HTTPException(404)
        sent = Sent.model_validate_json(body)
        return self._keep(request, action(self.desk, self._view_for(sent.student), sent), sent)

    def copy(self, request: Request, body: bytes) -> Response:
        student, name = request.query_params.get("student", ""), request.query_params.get("name", "")
        proposal = mend_from_copy(self.desk, self._view_for(student), student, HandedIn(name, body))
        return self._keep(request, proposal, Sent())

    def _view_for(self, token: str) -> View:
        return self.desk.view(checks_files_of=self.desk.last_view.cases.get(token))

    def _keep(self, request: Request, proposal: Proposal, sent: Sent) -> Response:
        marker = request.scope["marker"]
        kept = self.desk.record.decide(marker, decisions.Route.DESK, proposal.decisions, proposal.seen)
        view = self.desk.view()
        seen = {view.token_of.get(each.person, "") if each.person else "": each.id for each in kept}
        reply: dict[str, object] = {"action": kept[0].action.id, "seen": seen}
        if sent.student in view.cases and sent.part in view.assignment.points:
            part = view.part_of(view.cases[sent.student], sent.part)
            reply |= {"standing": standing(part), "waits": part.awaits_review}
            reply["isOutdated"] = sent.part in view.decided.hands[view.cases[sent.student].student].outdated
            reply["comment"] = maths_pieces(sent.comment)
        return JSONResponse(reply)

    def undo(self, request: Request, body: bytes) -> Response:
        """With a student, only for them."""
        sent, view = Sent.model_validate_json(body), self.desk.last_view
        person = view.person(case_named(view, sent.student)) if sent.student else None
        self.desk.record.undo(request.scope["marker"], sent.seen, person)
        return JSONResponse({})

    def names(self, request: Request, body: bytes) -> Response:
        assistant = self.assistant(request)
        self.desk.record.seats.set_hides_names(assistant.name, not assistant.hides_names)
        return JSONResponse({})


# By path.
READS: dict[str, Callable[[DeskRoutes, Request], Response]] = {
    **{name: partial(DeskRoutes.page, name=name) for name in pages.PAGES},
    "scan": DeskRoutes.scan,
    "file": DeskRoutes.file,
    "picture": DeskRoutes.picture,
}
WRITES: dict[str, Callable[[DeskRoutes, Request, bytes], Response]] = {
    "decide/{action}": DeskRoutes.decide,
    "sort/{action}": DeskRoutes.sort,
    "copy": DeskRoutes.copy,
    "undo": DeskRoutes.undo,
    "names": DeskRoutes.names,
    "read": DeskRoutes.read,
}


class FolderRoutes(DeskRoutes):
    """For `grader review`, where each route lies under a marker's secret, and marks are published into a folder."""

    desk: FolderDesk

    @property
    def routes(self) -> list[Route]:
        reads: dict[str, Callable[[Request], Response]] = {path: partial(read, self) for path, read in READS.items()}
        # The address holds a secret that is new at each start, so nothing stale is ever kept.
        reads["assets/{folder}/{file}"] = partial(asset, caching="private, max-age=86400")
        reads |= {"publish": self.publish_page, "progress": self.progress}
        writes: dict[str, Callable[[Request, bytes], Response]] = {"publish": self.publish}
        writes |= {path: partial(write, self) for path, write in WRITES.items()}
        return [
            Route("/{secret}", lambda request: RedirectResponse(f"{request.path_params['secret']}/", 303)),
            *(Route(f"/{{secret}}/{path}", endpoint) for path, endpoint in reads.items()),
            *(Route(f"/{{secret}}/{path}", _with_body(write), methods=["POST"]) for path, write in writes.items()),
            Route("/{secret}/stack", self.stack, methods=["POST"]),
        ]

    def publish_page(self, request: Request) -> Response:
        return pages.publish(self.desk, self.assistant(request), request.query_params)

    def progress(self, request: Request) -> Response:
        job = self.desk.publishing
        return JSONResponse({"isRunning": job.is_running, "step": job.step, "done": job.done, "total": job.total})

    def publish(self, request: Request, body: bytes) -> Response:
        if Sent.model_validate_json(body).judged != pages.preview_id(self.desk.view(checks_download=True)):
            raise decisions.StaleView("Some marks have changed since you opened this page.")
        self.desk.publishing.start()
        return JSONResponse({})


def _with_body(write: Callable[[Request, bytes], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(write, request, await body_within_limit(request))

    return endpoint


def _number(request: Request, name: str) -> int:
    text = request.query_params.get(name, "")
    if not text.isdecimal() or len(text) > _MOST_DIGITS:
        raise HTTPException(404)
    return int(text)
