"""Reads what the staff's forms send."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timezone
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from grader.core.errors import GraderError
from grader.core.text import quoted
from grader.record.members import Member
from grader.record.people import PersonId
from grader.server.course.pages import go_to
from grader.server.course.routing import course_of
from grader.server.refusals import body_within_limit

_MOST_DIGITS = 9
_YEARS = range(2000, 2200)


class Form:
    def __init__(self, data: FormData) -> None:
        self._data = data

    def text(self, name: str) -> str:
        value = self._data.get(name, "")
        return value.strip() if isinstance(value, str) else ""

    def texts(self, name: str) -> list[str]:
        return [value for value in self._data.getlist(name) if isinstance(value, str)]

    def files(self, name: str) -> dict[str, bytes]:
        """By the name that the browser gave."""
        uploads = [each for each in self._data.getlist(name) if isinstance(each, UploadFile)]
        return {each.filename: each.file.read() for each in uploads if each.filename}

    def count(self, name: str) -> int | None:
        text = self.text(name)
        if text and not (text.isdecimal() and len(text) <= _MOST_DIGITS):
            raise GraderError(f"{quoted(text)} is not a whole number.")
        return int(text) if text else None

    def moment(self, name: str) -> datetime | None:
        """On the clock of the browser, which the field `zone` names."""
        if not (text := self.text(name)):
            return None
        try:
            moment = datetime.fromisoformat(text)
            moment = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.text("zone") or "UTC"))
        except (ValueError, KeyError, OSError):
            raise GraderError(f"{quoted(text)} is not a date and time in a known time zone.") from None
        if moment.year not in _YEARS:
            raise GraderError(f"{quoted(text)} is in the year {moment.year}. Write the year with four digits.")
        return moment.replace(tzinfo=timezone(moment.utcoffset() or timezone.utc.utcoffset(None)))


def with_form(endpoint: Callable[[Request, Form], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def read_and_respond(request: Request) -> Response:
        async with (await within_limit(request)).form(max_fields=100_000) as data:
            return await run_in_threadpool(endpoint, request, Form(data))

    return read_and_respond


async def within_limit(request: Request) -> Request:
    """The same request, once its body is known not to be too long."""
    body = await body_within_limit(request)

    async def receive() -> dict[str, object]:
        return {"type": "http.request", "body": body}

    return Request(request.scope, receive)


def member_numbered(request: Request, number: str) -> Member:
    is_a_number = number.isdecimal() and len(number) <= _MOST_DIGITS
    member = course_of(request).record.members.get(PersonId(int(number))) if is_a_number else None
    if member is None:
        raise HTTPException(404, "This person is not in the course.")
    return member


def back_to_the_assignment(request: Request, **query: object) -> Response:
    return go_to(request, f"/teach/{quote(request.path_params['name'], safe='')}/?{urlencode(query)}")
