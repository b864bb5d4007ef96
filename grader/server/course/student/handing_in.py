"""Hand in, and the receipts. The files are kept as they came, and nothing here reads them."""

from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from grader.core import limits
from grader.core.digests import digest
from grader.core.text import fold, quoted, shorten
from grader.grading.deadlines import Phase
from grader.record.allowances import Allowance
from grader.record.drafts import PAGE_FILE
from grader.record.submissions import digest_of_files
from grader.server.course.pages import page
from grader.server.course.student.fair_use import FILES, HAND_INS, in_turn, within_rate
from grader.server.course.student.standing import Standing, standing_of
from grader.server.downloads import download

_UPLOADS = Allowance("uploaded bytes", limits.UPLOADED_BYTES)
_LONGEST_STEM, _LONGEST_SUFFIX = 100, 12
# For the form's own headings.
_SPARE_BYTES = 64 * 1024
_TOO_LARGE = (
    f"A hand-in holds up to {limits.HAND_IN_FILES} files, and {limits.FILE_BYTES // limits.MEGABYTE} MB in all."
)


@dataclass
class Parcel:
    """What the student sent, and what their page showed them as they did."""

    answers: bytes | None = None
    uploads: list[tuple[str, bytes]] = field(default_factory=list)
    # The names of the files of their last hand-in that stay.
    kept: list[str] = field(default_factory=list)
    # The number of their last receipt, and the draft's revision. None from a program that gives none.
    receipt: str | None = None
    revision: str | None = None
    knows_it_is_late: bool = False


async def hand_in(request: Request) -> Response:
    """It counts from when the last byte arrived, however long the record then takes."""
    async with in_turn(request, "hand in", 2):
        parcel = await _parcel(request)
        return JSONResponse(await run_in_threadpool(_hand_in, request, parcel))


async def _parcel(request: Request) -> Parcel:
    length = request.headers.get("content-length", "")
    if not (length.isascii() and length.isdigit()):
        raise HTTPException(411, "The request does not say how long it is.")
    if int(length) > limits.FILE_BYTES + _SPARE_BYTES:
        raise HTTPException(413, _TOO_LARGE)
    try:
        async with request.form(max_files=limits.HAND_IN_FILES + 1, max_fields=2 * limits.HAND_IN_FILES) as form:
            answers = await _files(form, "answers")
            receipt, revision = (next(iter(_texts(form, name)), None) for name in ("receipt", "revision"))
            uploads, kept = await _files(form, "file"), _texts(form, "keep")
            return Parcel(answers[0][1] if answers else None, uploads, kept, receipt, revision, "late" in form)
    except ClientDisconnect:
        raise HTTPException(400, "The files did not arrive whole.") from None


async def _files(form: FormData, name: str) -> list[tuple[str, bytes]]:
    return [(each.filename or "", await each.read()) for each in form.getlist(name) if isinstance(each, UploadFile)]


def _texts(form: FormData, name: str) -> list[str]:
    return [each for each in form.getlist(name) if isinstance(each, str)]


def _hand_in(request: Request, parcel: Parcel) -> dict[str, object]:
    standing = within_rate(request, HAND_INS)
    record, member = standing.homework.record, standing.member
    files = _gathered(standing, parcel)
    # The same again, as after a reply that was lost, keeps its first receipt and is never late.
    if not (standing.hand_ins and standing.hand_ins[-1].digest == digest_of_files(set(map(digest, files.values())))):
        standing.must_take_work()
        _refuse_surprises(standing, parcel)
        size = sum(len(data) for _, data in parcel.uploads)
        if size and not record.allowances.take(member.person, _UPLOADS, size):
            most = _UPLOADS.most // limits.MEGABYTE
            raise HTTPException(413, f"Your uploads for this assignment would pass {most} MB. Ask your instructor.")
        record.hand_in(member.person, files, standing.homework.variant_of(member), standing.now.isoformat())
    # A copy reads the hand-ins again.
    return replace(standing).for_the_page()


def _gathered(standing: Standing, parcel: Parcel) -> dict[str, bytes]:
    """By name. No two have the same name, or the same bytes."""
    earlier = standing.hand_ins[-1].files if standing.hand_ins else ()
    kept = [(each.name, standing.homework.record.content(each.digest)) for each in earlier if each.name in parcel.kept]
    files = {PAGE_FILE: parcel.answers} if parcel.answers else {}
    for name, data in [*kept, *parcel.uploads]:
        if not data:
            raise HTTPException(400, f"{quoted(name)} is empty. Choose it again.")
        if data not in files.values():
            files[_free_name(name, [PAGE_FILE, *files])] = data
    if not files:
        raise HTTPException(400, "There is nothing to hand in.")
    if len(files.keys() - {PAGE_FILE}) > limits.HAND_IN_FILES or sum(map(len, files.values())) > limits.FILE_BYTES:
        raise HTTPException(413, _TOO_LARGE)
    return files


def _free_name(written: str, taken: list[str]) -> str:
    """A phone calls every photo image.jpg."""
    path = PureWindowsPath(written)
    stem = shorten(path.stem, _LONGEST_STEM).strip(". ") or "file"
    suffix = shorten(path.suffix, _LONGEST_SUFFIX)
    names = [stem + suffix, *(f"{stem}-{copy}{suffix}" for copy in range(2, len(taken) + 3))]
    return next(name for name in names if fold(name) not in map(fold, taken))


def _refuse_surprises(standing: Standing, parcel: Parcel) -> None:
    """A hand-in replaces the last one, so the student must have seen what they are giving up."""
    draft, content = standing.homework.record.drafts.of(standing.member.person) or (None, b"")
    if draft and parcel.answers and parcel.revision not in (None, str(draft.revision)) and content != parcel.answers:
        raise HTTPException(409, "Your work was changed on another device. Look it over, and hand in again.")
    if parcel.receipt not in (None, str(len(standing.hand_ins))):
        raise HTTPException(409, "You have just handed in from another page. Look at that, and hand in again.")
    if standing.phase is Phase.LATE and standing.hand_ins and not parcel.knows_it_is_late:
        raise HTTPException(409, "The due date has just passed, so this would be late. Your last hand-in stands.")


def receipts(request: Request) -> Response:
    standing = standing_of(request)
    pairs = list(zip(standing.receipts(), standing.hand_ins, strict=True))
    return page(request, "course/student/receipts.html", standing=standing, receipts=pairs[::-1], page_file=PAGE_FILE)


def handed_in_file(request: Request) -> Response:
    """Always as a download, so that nothing in it runs as one of the course's pages."""
    standing = within_rate(request, FILES)
    numbered = {
        (number, place): file
        for number, hand_in in enumerate(standing.hand_ins, 1)
        for place, file in enumerate(hand_in.files, 1)
    }
    file = numbered.get((request.path_params["number"], request.path_params["place"]))
    if file is None:
        raise HTTPException(404, "You have handed in no such file.")
    return download(file.name, standing.homework.record.content(file.digest))
