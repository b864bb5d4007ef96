"""The files of a student that only a person can read: scans, photos, and text that is no answer file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from grader.assignment.load import Assignment
from grader.core.errors import UnreadableFile
from grader.core.text import decode
from grader.files import archives
from grader.grading.marking import HandedIn, read_files

_SHOWN_TEXT = 20_000


@dataclass(frozen=True)
class Attachment:
    name: str
    # Why the machine did not read it.
    problem: str
    is_scan: bool = False
    text: str = ""


# These three are workers' jobs.


def attachments(_: Assignment, files: Sequence[HandedIn]) -> list[Attachment]:
    return [attachment for attachment, _ in _unread(files)]


def count_pages(_: Assignment, files: Sequence[HandedIn], number: int) -> int:
    from grader.paper import pictures

    return pictures.count_pages(_content(files, number))


def page_picture(_: Assignment, files: Sequence[HandedIn], number: int, page: int) -> bytes:
    from grader.paper import pictures

    return pictures.page_picture(_content(files, number), page)


def _content(files: Sequence[HandedIn], number: int) -> bytes:
    contents = [content for _, content in _unread(files)]
    if number >= len(contents):
        raise UnreadableFile("There is no such file.")
    return contents[number]


def _unread(files: Sequence[HandedIn]) -> Iterator[tuple[Attachment, bytes]]:
    for file in files:
        readings = read_files([file])
        is_zip = readings[0].name != file.name
        contents = [content for _, content in archives.unpack(file.data)] if is_zip else [file.data]
        for reading, content in zip(readings, contents, strict=True):
            if reading.file is None and reading.problem:
                text = "" if reading.by_hand else _text(content)
                yield Attachment(reading.name, reading.problem, reading.by_hand, text), content


def _text(content: bytes) -> str:
    with suppress(UnreadableFile):
        text = decode(content)
        return "" if "\0" in text else text[:_SHOWN_TEXT]
    return ""
