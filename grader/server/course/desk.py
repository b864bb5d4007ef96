"""The desk of one assignment in a course. It marks hand-ins in the background, and only when staff look."""

import threading
from collections.abc import Hashable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from typing import Any

from starlette.exceptions import HTTPException

from grader.assignment.load import Assignment
from grader.documents.renderer import Renderer
from grader.grading.cases import Case
from grader.grading.decided_class import decide
from grader.grading.hand.following import follow_scripts
from grader.grading.hand.override_files import override_files
from grader.grading.hand.overrides import import_overrides
from grader.grading.served_class import mark_served_class
from grader.grading.workers import Workers
from grader.server.course.homework import Homework
from grader.server.desk.course import file_times
from grader.server.desk.desk import WORKERS, Desk, owners
from grader.server.desk.view import View

# In seconds: how long a page waits for new hand-ins to be marked, if it can do without them, and if it cannot.
_BRIEF_WAIT = 0.5
_LONG_WAIT = 15


class StillMarking(HTTPException):
    """The browser asks again by itself."""

    def __init__(self, progress: str) -> None:
        super().__init__(503, f"The hand-ins are being marked. {progress}", {"Refresh": "1", "Retry-After": "1"})


@dataclass(frozen=True)
class _Reading:
    view: View
    # How the work and the overrides files stood just before the view was made.
    sources: Hashable


class CourseDesk(Desk):
    is_in_a_course = has_roster = True

    def __init__(self, homework: Homework) -> None:
        super().__init__(homework.record)
        self.homework, self._renderer = homework, Renderer(homework.assignment, "html")
        self._workers = Workers(homework.assignment, WORKERS)
        self._reading: _Reading | None = None
        self._marking: Future[None] | None = None
        self._progress = ""
        self._starting, self._deciding = threading.Lock(), threading.Lock()

    @property
    def workers(self) -> Workers[Assignment]:
        return self._workers

    @property
    def is_catching_up(self) -> bool:
        return self._marking is not None and not self._marking.done()

    @property
    def last_view(self) -> View:
        return self._reading.view if self._reading else self.view()

    def view(self, *, checks_files_of: Case | None = None, checks_download: bool = False) -> View:
        """It has every decision, but may lack the newest hand-ins. A decision on an older one then waits for a look."""
        if self._reading is None:
            return self.whole_view()
        if self._reading.sources != self._sources() and not self.is_catching_up:
            self._catch_up(_BRIEF_WAIT)
        return self._with_new_decisions()

    def whole_view(self, patience: float | None = _LONG_WAIT) -> View:
        """With all that was handed in before this call."""
        sources = self._sources()
        # Marking that is under way may have begun too early, but the next cannot have.
        for _ in range(2):
            is_behind = self._reading is None or self._reading.sources != sources
            if is_behind and not self._catch_up(patience):
                raise StillMarking(self._progress)
        return self._with_new_decisions()

    def _sources(self) -> Hashable:
        overrides = file_times(override_files(self.homework.assignment.folder))
        return self.record.work_version(), tuple(overrides.items())

    def _catch_up(self, seconds: float | None) -> bool:
        """Whether it finished in that time."""
        with self._starting:
            if self._marking is None or self._marking.done():
                self._marking = Future()
                threading.Thread(target=self._run, args=(self._marking,), daemon=True).start()
            marking = self._marking
        if not wait([marking], seconds).done:
            return False
        marking.result()
        return True

    def _run(self, marking: Future[None]) -> None:
        try:
            self._mark()
            marking.set_result(None)
        except Exception as error:
            # The next page then waits for another try, and shows the error rather than an old view.
            self._reading = None
            marking.set_exception(error)

    def _mark(self) -> None:
        sources, earlier = self._sources(), self._reading.view.decided if self._reading else None
        assignment, self._progress = self.homework.assignment, ""
        owners_before = owners(self.record.in_force())
        marked = mark_served_class(
            assignment, self.record, self._workers, earlier.marked if earlier else None, self._follow
        )
        follow_scripts(marked, self.record)
        import_overrides(marked, self.record)
        view = View(decide(marked, self.record, self._workers, earlier), self._renderer)
        with self._deciding:
            self._reading = _Reading(view, sources if owners(view.decisions) == owners_before else None)

    def _follow(self, items: Iterable[Any], what: str, total: int) -> Iterator[Any]:
        for done, item in enumerate(items, 1):
            self._progress = f"{done:,} of {total:,} are done."
            yield item

    def _with_new_decisions(self) -> View:
        with self._deciding:
            reading = self._reading
            if reading is None:
                raise StillMarking("")
            earlier = reading.view
            if self.record.version() == earlier.decided.version:
                return earlier
            view = View(decide(earlier.marked, self.record, self._workers, earlier.decided), self._renderer, earlier)
            is_same_class = owners(view.decisions) == owners(earlier.decisions)
            self._reading = replace(reading, view=view, sources=reading.sources if is_same_class else None)
        return view if is_same_class else self.whole_view()


class Desks:
    """Only the desks that were used last are kept, with their workers, so memory does not grow with the term."""

    def __init__(self, most: int = 3) -> None:
        self._open: dict[str, CourseDesk] = {}
        self._most, self._opening = most, threading.Lock()

    def of(self, homework: Homework) -> CourseDesk:
        with self._opening:
            earlier = self._open.pop(homework.name, None)
            desk = earlier if earlier and earlier.homework is homework else CourseDesk(homework)
            self._open[homework.name] = desk
            unused = [earlier] if earlier and earlier is not desk else []
            unused += [self._open.pop(name) for name in list(self._open)[: -self._most]]
        for each in unused:
            threading.Thread(target=each.workers.close, daemon=True).start()
        return desk

    def close(self) -> None:
        with self._opening:
            while self._open:
                self._open.popitem()[1].workers.close()
