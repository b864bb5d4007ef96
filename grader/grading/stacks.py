"""Has workers read the pages of stacks, and keeps them in the record. It reads no page twice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from grader.core import limits
from grader.core.digests import digest
from grader.core.errors import UnreadableFile
from grader.grading.steps import PastTheCap, begin_step
from grader.grading.worker_process import Crash
from grader.grading.workers import Progress, Workers
from grader.paper.printed import Printed
from grader.paper.scanned import Found, Reading
from grader.record.paper import ScannedPage, Stack
from grader.record.record import Record
from grader.record.rows import as_json

if TYPE_CHECKING:
    from grader.paper.pictures import Scan

_SPLIT_IT = "Scan it in several files."
# A worker opens the file once for so many pages, which in a long PDF takes as long as drawing two.
_PAGES_IN_A_JOB = 40
# Every page of an exam has codes, so this many tell whether a file is one, even behind a cover sheet.
_PAGES_TO_TRY = 4
# What was read, and the page as a JPEG.
_Read = tuple[Reading, bytes]


def sort_stacks(record: Record, paths: Mapping[Stack, Path], processes: int, progress: Progress) -> None:
    """The record must have the stacks already. An interrupted run goes on where it stopped."""
    unread = {
        stack: sorted(set(range(1, stack.page_count + 1)) - record.paper.numbers_read(stack.digest)) for stack in paths
    }
    total = sum(map(len, unread.values()))
    step = min(_PAGES_IN_A_JOB, total // processes + 1)
    jobs = [
        ((stack, some), (paths[stack], some))
        for stack, numbers in unread.items()
        for some in (numbers[start : start + step] for start in range(0, len(numbers), step))
    ]

    def pages_kept(workers: Workers[Printed]) -> Iterator[int]:
        for (stack, numbers), outcome in workers.run(_read_pages, jobs, len(jobs)):
            read = [_damaged(outcome.reason)] * len(numbers) if isinstance(outcome, Crash) else outcome
            _keep(record, stack, dict(zip(numbers, read, strict=True)))
            yield from numbers

    with closing(Workers(Printed.of(record), processes)) as workers:
        list(progress(pages_kept(workers), "Sorting pages", total))
    record.paper.put_stacks(replace(stack, is_sorted=True) for stack in paths)


def _keep(record: Record, stack: Stack, read: Mapping[int, _Read]) -> None:
    pages, pictures = [], dict[str, bytes]()
    for number, (reading, jpeg) in read.items():
        code, picture = reading.code, digest(jpeg) if jpeg else ""
        # A spare page only borrows its copy's number.
        printing, copy = (code.printing, code.copy) if code and code.page else ("", 0)
        pages.append(ScannedPage(stack.digest, number, picture, printing, copy, as_json(reading)))
        pictures |= {picture: jpeg} if jpeg else {}
    record.paper.add_pages(stack.digest, pages, pictures)


def _damaged(reason: str) -> _Read:
    return Reading(Found.DAMAGED, problem=f"It cannot be drawn ({reason.rstrip('.')}). Scan it again."), b""


# The rest are workers' jobs. Only they load the libraries for pictures.


def count_pages(_: object, path: Path) -> int:
    with closing(_opened(path)) as scan:
        return scan.page_count


def count_pages_or_one(_: object, path: Path) -> int:
    """A file that cannot be opened waits for a person as one page, which says why."""
    try:
        return count_pages(None, path)
    except UnreadableFile:
        return 1


def _opened(path: Path) -> "Scan":
    from grader.paper.pictures import Scan

    if path.stat().st_size > limits.STACK_BYTES:
        raise UnreadableFile(f"It is past the limit of {limits.STACK_BYTES // limits.MEGABYTE:,} MB. {_SPLIT_IT}")
    scan = Scan(path)
    if not 0 < scan.page_count <= limits.STACK_PAGES:
        scan.close()
        raise UnreadableFile(f"A file may have from 1 to {limits.STACK_PAGES:,} pages. {_SPLIT_IT}")
    return scan


def first_found(printed: Printed, path: Path) -> Found:
    """Whose codes the first pages have: `OURS`, `FOREIGN` or `NO_CODE`. Every scan of any homework comes here."""
    from grader.paper.reading import codes_at_a_glance

    found = Found.NO_CODE
    with suppress(UnreadableFile), closing(_opened(path)) as scan:
        for index in range(min(scan.page_count, _PAGES_TO_TRY if printed.copies else 1)):
            codes = codes_at_a_glance(scan.picture(index))
            if any(map(printed.layout_for, codes)):
                return Found.OURS
            found = Found.FOREIGN if codes else found
    return found


def _read_pages(printed: Printed, path: Path, numbers: Sequence[int]) -> list[_Read]:
    from grader.paper.pictures import as_jpeg
    from grader.paper.reading import read_page

    def read(scan: "Scan", number: int) -> _Read:
        try:
            begin_step(f"page {number}")
            picture = scan.picture(number - 1)
        except (UnreadableFile, PastTheCap) as error:
            return _damaged(str(error))
        return read_page(picture, printed), as_jpeg(picture)

    try:
        with closing(_opened(path)) as scan:
            return [read(scan, number) for number in numbers]
    except UnreadableFile as error:
        return [(Reading(Found.DAMAGED, problem=str(error)), b"")] * len(numbers)
