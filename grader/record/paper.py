"""What was printed for an exam on paper, and the pages that came back from the scanner."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, select

from grader.record import rows, tables
from grader.record.database import Database
from grader.record.people import Identity
from grader.record.submissions import Submission

# The source of a stack that came through the desk, and so is in no download.
UPLOADED = "<desk>"


@dataclass(frozen=True)
class Copy:
    printing: str
    number: int
    # The digest of its layout, in `contents`.
    layout: str
    variant: str
    # Empty unless it is personal.
    student: str


@dataclass(frozen=True)
class Stack:
    """A file from the scanner. The record keeps its pages one by one, so that each is only its own student's."""

    digest: str
    name: str
    # The download that it is in, or `UPLOADED`. Empty once it has left that download.
    source: str
    page_count: int
    # Its name says whose it is.
    is_named: bool = False
    is_sorted: bool = False


@dataclass(frozen=True)
class ScannedPage:
    stack: str
    # From 1.
    number: int
    # The digest of its picture, in `contents`. Empty if it could not be drawn.
    picture: str
    # What its codes say, if they are this assignment's.
    printing: str
    copy: int
    # JSON, of a type in paper/.
    reading: str


Kept = TypeVar("Kept", Copy, Stack, ScannedPage)


def page_key(stack: str, number: int) -> str:
    """How a decision names a page."""
    return f"{stack[:16]}/{number}"


def copy_key(printing: str, number: int) -> str:
    return f"{printing}-{number}"


class Paper:
    """Of one assignment, as `record.paper`."""

    def __init__(self, database: Database, assignment: str) -> None:
        self._database, self._assignment = database, assignment

    def copies(self) -> list[Copy]:
        return self._all(Copy, tables.copies)

    def stacks(self) -> list[Stack]:
        return sorted(self._all(Stack, tables.stacks), key=lambda stack: stack.name)

    def pages(self) -> list[ScannedPage]:
        return self._all(ScannedPage, tables.scanned_pages)

    def numbers_read(self, stack: str) -> set[int]:
        with self._database.reading() as connection:
            return self._numbers_read(connection, stack)

    def _numbers_read(self, connection: Connection, stack: str) -> set[int]:
        query = select(tables.scanned_pages.c.number).filter_by(assignment=self._assignment, stack=stack)
        return set(connection.scalars(query))

    def add_copies(self, copies: Sequence[Copy], layouts: Mapping[str, bytes], students: Sequence[Identity]) -> None:
        with self._database.writing() as connection:
            people = rows.people_for(connection, students)
            rows.keep_contents(connection, layouts)
            fresh = [self._row(copy) | {"person": people.get(copy.student)} for copy in copies]
            rows.insert(connection, tables.copies, fresh)

    def put_stacks(self, stacks: Iterable[Stack]) -> None:
        """Each takes the place of any with its digest."""
        table = tables.stacks
        with self._database.writing() as connection:
            for stack in stacks:
                connection.execute(table.delete().filter_by(assignment=self._assignment, digest=stack.digest))
                rows.insert(connection, table, [self._row(stack)])
            rows.note_class_change(connection)

    def add_pages(self, stack: str, pages: Sequence[ScannedPage], pictures: Mapping[str, bytes]) -> None:
        """Two commands may be sorting the same stack. The first reading of a page stands."""
        with self._database.writing() as connection:
            rows.keep_contents(connection, pictures)
            read = self._numbers_read(connection, stack)
            fresh = [self._row(page) for page in pages if page.number not in read]
            rows.insert(connection, tables.scanned_pages, fresh)

    def put_scripts(self, scripts: Sequence[Submission], contents: Mapping[str, bytes], pictures: set[str]) -> None:
        """They take the place of their students' earlier scripts, and of any other that has one of the `pictures`.

        A script is only the present sorting of pages that are kept anyway. An old one may hold someone else's page.
        """
        people, table = {each.person for each in scripts}, tables.submissions
        with self._database.writing() as connection:
            earlier = [each for each in rows.submissions(connection, self._assignment) if each.is_on_paper]
            known, present = ({(each.person, each.files, each.variant) for each in own} for own in (earlier, scripts))
            fresh = [each for each in scripts if (each.person, each.files, each.variant) not in known]
            rows.keep_contents(connection, contents)
            rows.insert_submissions(connection, self._assignment, [replace(each, kept=rows.now()) for each in fresh])
            for old in (each for each in earlier if (each.person, each.files, each.variant) not in present):
                if old.person in people or any(file.digest in pictures for file in old.files):
                    # The row stays, empty, so that its id is not used again.
                    connection.execute(table.update().filter_by(id=old.id).values(person=None, files="[]", variant=""))

    def _row(self, kept: Copy | Stack | ScannedPage) -> dict[str, Any]:
        return {"assignment": self._assignment, **asdict(kept)}

    def _all(self, kind: type[Kept], table: Table) -> list[Kept]:
        query = select(*(table.c[field.name] for field in fields(kind))).where(table.c.assignment == self._assignment)
        with self._database.reading() as connection:
            return [kind(*row) for row in connection.execute(query.order_by(*table.primary_key))]
