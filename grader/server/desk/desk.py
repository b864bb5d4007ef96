"""What the desk's pages need, whether it was opened on a download or is part of a course."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from grader.assignment.load import Assignment
from grader.core.errors import GraderError
from grader.grading.cases import Case
from grader.grading.importing import from_record
from grader.grading.marking import HandedIn
from grader.grading.worker_process import Crash
from grader.grading.workers import Workers
from grader.record.decisions import InForce, Owner, Placement, Tick
from grader.record.record import Record
from grader.server.desk.dealing import Dealer
from grader.server.desk.uploads import Uploads
from grader.server.desk.view import View

Output = TypeVar("Output")
# One slow scan then holds up nobody else.
WORKERS = 2


class Desk(ABC):
    # It has regrade requests, and its marks are released rather than published.
    is_in_a_course = False
    has_roster = False

    def __init__(self, record: Record) -> None:
        self.record, self.dealer = record, Dealer(record.seats)
        self.uploads = Uploads(record)

    @property
    @abstractmethod
    def last_view(self) -> View:
        """Without looking for changes."""

    @abstractmethod
    def view(self, *, checks_files_of: Case | None = None, checks_download: bool = False) -> View:
        """Takes in whatever has changed. Looking at every student's files takes a while, so it must be asked for."""

    @property
    @abstractmethod
    def workers(self) -> Workers[Assignment]: ...

    def readable_files(self, view: View, case: Case) -> list[HandedIn]:
        """From the record. Files that crashed the marking would only crash a worker again."""
        return [] if view.marked.marks[case.student].has_failed else from_record(self.record, case.kept_files)

    def try_in_a_worker(self, job: Callable[..., Output], *arguments: object) -> Output | Crash:
        """A student's files are opened only there, so that a bad one cannot stop the desk."""
        return self.workers.call(job, *arguments)

    def in_a_worker(self, job: Callable[..., Output], *arguments: object) -> Output:
        outcome = self.try_in_a_worker(job, *arguments)
        if isinstance(outcome, Crash):
            raise GraderError(f"The grader gave up on this: {outcome.reason}.")
        return outcome


def owners(decisions: InForce) -> list[int]:
    """If these change, so does someone's work, and perhaps who is in the class."""
    return sorted(each.id for each in decisions.about(None) if isinstance(each.content, Owner | Placement | Tick))
