"""Takes in a stack from the browser, and sends out pictures of its pages."""

import tempfile
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request

from grader.core import limits
from grader.core.digests import digest_of_stream
from grader.core.errors import GraderError
from grader.core.text import shorten
from grader.grading.results import LONGEST_FILE_NAME
from grader.grading.stacks import count_pages
from grader.paper.layout import A4, ID_BAND
from grader.record.paper import UPLOADED, Stack
from grader.server.desk.dealing import Assistant
from grader.server.desk.desk import Desk
from grader.server.refusals import chunks_within_limit

# Pixels to a point.
_SCALES = {"whole": 2.2, "small": 0.8, "id": 1.6, "box": 5}
# In points: how much is shown to each side of a box, and above and below it.
_AROUND_A_BOX = (38, 26)


async def receive_stack(desk: Desk, request: Request) -> None:
    name = shorten(request.query_params.get("name", ""), LONGEST_FILE_NAME) or "upload"
    with tempfile.NamedTemporaryFile(prefix="grader-stack-", delete=False) as file:
        path = Path(file.name)
        try:
            async for chunk in chunks_within_limit(request, limits.STACK_BYTES):
                await run_in_threadpool(file.write, chunk)
            file.close()
            await run_in_threadpool(_add, desk, name, path)
        except BaseException:
            path.unlink(missing_ok=True)
            raise


def _add(desk: Desk, name: str, path: Path) -> None:
    if not desk.record.paper.copies():
        raise GraderError("Nothing has been printed for this assignment from this record, so no page could be sorted.")
    with path.open("rb") as stream:
        digest = digest_of_stream(stream, path.stat().st_size)
    if any(each.digest == digest and each.is_sorted and each.source for each in desk.record.paper.stacks()):
        raise GraderError("The very same file has been sorted already.")
    desk.uploads.add(Stack(digest, name, UPLOADED, desk.in_a_worker(count_pages, path)), path)


def picture(desk: Desk, assistant: Assistant, query: QueryParams) -> bytes:
    """Of the page `key`. `show` says how much of it, and for a box, `box` says which."""
    sorting, show = desk.last_view.marked.paper, query.get("show", "whole")
    page = sorting.pages.get(query.get("key", "")) if sorting else None
    if not (sorting and page and page.picture and show in _SCALES):
        raise HTTPException(404, "There is no such page.")
    reading, placement = page.reading, sorting.placements.get(page.key)
    size = reading.size or A4
    band = (0, 0, size[0], ID_BAND)
    piece: tuple[float, ...] | None = band if show == "id" else None
    if box := sorting.boxes_of(page).get(query.get("box", "")):
        (x, y), (across, down) = box.centre, _AROUND_A_BOX
        piece = (x - across, y - down, 2 * across, 2 * down)
    turns = reading.turns or (placement.turns if placement else 0)
    view = (size, reading.corners, turns, _SCALES[show], piece, [band] if assistant.hides_names else [])
    return desk.in_a_worker(_straightened, desk.record.content(page.picture), view)


def _straightened(_: object, jpeg: bytes, view: tuple[Any, ...]) -> bytes:
    """A worker's job."""
    from grader.paper.straightening import straightened

    return straightened(jpeg, *view)
