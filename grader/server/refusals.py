"""Turns an error into a response: a page for a person who followed a link, and JSON for a page's script."""

import sys
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from grader.core import limits
from grader.core.errors import GraderError, UnreadableCell
from grader.core.text import sentence
from grader.record.database import RecordUnavailable
from grader.record.decisions import StaleView

REFUSED = (GraderError, HTTPException, UnreadableCell, ValidationError)
_NOT_KEPT = "The server cannot keep anything just now. Try again soon, and tell your instructor if it goes on."


@dataclass(frozen=True)
class Refusals:
    # Makes a whole page of a message.
    page: Callable[[Request, str], str]
    # A `GraderError` may quote the assignment, so only markers are shown one.
    shows_causes: Callable[[Request], bool]

    def respond(self, request: Request, error: Exception) -> Response:
        status, message = self._status_and_message(error, self.shows_causes(request))
        headers = error.headers if isinstance(error, HTTPException) else None
        is_a_page = request.method == "GET" and request.url.path.endswith("/")
        if is_a_page or "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(self.page(request, message), status, headers)
        return JSONResponse({"error": message}, status, headers)

    def _status_and_message(self, error: Exception, shows_causes: bool) -> tuple[int, str]:
        if isinstance(error, HTTPException):
            return error.status_code, error.detail
        if isinstance(error, UnreadableCell):
            return 400, sentence(str(error))
        if isinstance(error, ValidationError):
            return 400, "That is too long, or is not what this page sends."
        if isinstance(error, RecordUnavailable):
            print(f"error: {error}", file=sys.stderr)
            return 503, str(error) if shows_causes else _NOT_KEPT
        if not shows_causes:
            return 500, "These problems cannot be set. Tell your instructor, who can find out why with 'grader lint'."
        return 409 if isinstance(error, StaleView) else 400, str(error)


async def body_within_limit(request: Request, limit: int = limits.FILE_BYTES) -> bytes:
    return b"".join([chunk async for chunk in chunks_within_limit(request, limit)])


async def chunks_within_limit(request: Request, limit: int) -> AsyncIterator[bytes]:
    size = 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > limit:
                raise HTTPException(413, f"The file is past the limit of {limit // limits.MEGABYTE:,} MB.")
            yield chunk
    except ClientDisconnect:
        raise HTTPException(400, "The file did not arrive whole.") from None
