"""Starts the desk, and prints each marker's link."""

import secrets
import sys
import webbrowser
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.routing import BaseRoute, Mount, Router

from grader.core.errors import GraderError
from grader.core.text import counted, fold
from grader.grading.hand.review_list import REVIEW_LIST
from grader.grading.workers import Progress
from grader.paper.remarks import summary
from grader.server.app import WithHeaders, build_app
from grader.server.desk.course import Course
from grader.server.desk.dealing import Assistant
from grader.server.desk.guard import Guard
from grader.server.desk.pages import fill, page_policy
from grader.server.desk.routes import FolderRoutes
from grader.server.desk.state import FolderDesk
from grader.server.listening import listen, serve_forever
from grader.server.refusals import Refusals

INSTRUCTOR = "instructor"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    public_url: str | None

    def host_names(self) -> set[str]:
        """Those that a request may give. Any other could be a stranger's name that points at this machine."""
        public = urlsplit(self.public_url or "")
        if self.public_url and (public.scheme not in ("http", "https") or not public.hostname):
            raise GraderError("--public-url must be a whole address, such as https://ta.example.edu/hw1.")
        return {*_LOOPBACK, self.host.lower(), public.hostname or "localhost"}


def guarded(desk: FolderDesk, markers: Mapping[str, str], hosts: set[str]) -> BaseRoute:
    """The desk's routes, behind its guard. `markers` are by the secret in their links."""
    policy = f"{page_policy()}; frame-ancestors 'none'"
    headers = {"Content-Security-Policy": policy, "Cross-Origin-Resource-Policy": "same-origin"}
    return Mount("", WithHeaders(Guard(Router(FolderRoutes(desk).routes), markers, hosts), headers))


def run_desk(
    course: Course, names: Sequence[str], address: Address, progress: Progress, *, opens_browser: bool
) -> None:
    markers = [INSTRUCTOR, *(name.strip() for name in names)]
    if len({fold(name) for name in [*markers, REVIEW_LIST, ""]}) < len(markers) + 2:
        raise GraderError(f"Each assistant needs their own name, which is not '{INSTRUCTOR}'.")
    hosts = address.host_names()
    if course.record.is_a_copy:
        raise GraderError(f"{course.assignment_file.parent} cannot be written, so no hand mark could be kept there.")
    desk, links = FolderDesk(course, progress), {secrets.token_urlsafe(24): name for name in markers}
    for name in markers:
        desk.record.seats.let_go(name)
    listener, local = listen(address.host, address.port)
    view = desk.last_view
    waiting = sum(map(len, view.waiting.values()))
    title, students = view.assignment.settings.title, counted(len(view.cases), "student")
    print("\n".join([f"{title}: {students}, and {counted(waiting, 'answer')} to mark.", *view.decided.remarks]))
    if view.marked.paper:
        print(summary(view.marked.paper))
    for secret, name in links.items():
        base = local if name == INSTRUCTOR else address.public_url or local
        print(f"  {name}: {base.rstrip('/')}/{secret}/")
    if address.host not in _LOOPBACK:
        print("The desk has no TLS of its own, so others on this network can read the links and the marks.")
    print(f"Whoever has a link can change marks. Each decision is kept at once in {desk.record.place}.")
    print("Ctrl+C stops the desk.", flush=True)
    if opens_browser and sys.stdout.isatty():
        webbrowser.open(f"{local}{next(iter(links))}/")

    def problem_page(request: Request, message: str) -> str:
        return fill(desk, desk.last_view, Assistant(request.scope["marker"]), "problem", message=message)

    serve_forever(
        build_app([guarded(desk, links, hosts)], Refusals(problem_page, shows_causes=lambda _: True)), listener
    )
