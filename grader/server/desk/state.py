"""Keeps the desk's view of the class up to date with the record, and with the files that the desk was opened on."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass, replace

from grader.assignment.load import Assignment
from grader.documents.renderer import Renderer
from grader.grading.batch import Wanted
from grader.grading.cases import Case
from grader.grading.decided_class import decide
from grader.grading.hand.override_files import override_files
from grader.grading.hand.overrides import import_overrides
from grader.grading.publishing import publish
from grader.grading.workers import Progress, Workers, no_progress
from grader.server.desk.course import Course, FileTimes, file_times
from grader.server.desk.desk import WORKERS, Desk, owners
from grader.server.desk.publishing import Publishing
from grader.server.desk.view import View


@dataclass(frozen=True)
class _Reading:
    """A view, and how the files stood just before it was made from them."""

    view: View
    workers: Workers[Assignment]
    settings: FileTimes
    download: FileTimes
    overrides: FileTimes
    work_version: Hashable


class FolderDesk(Desk):
    def __init__(self, course: Course, progress: Progress = no_progress) -> None:
        super().__init__(course.record)
        self.course, self.has_roster = course, course.roster is not None
        self.publishing = Publishing(self._publish)
        # Held only to read the files again or to publish, since both write into the output folder.
        self._output_folder = threading.Lock()
        self._swapping = threading.Lock()
        self._reading = self._read(None, progress)
        self._reading.workers.start()

    def close(self) -> None:
        self._reading.workers.close()

    @property
    def last_view(self) -> View:
        return self._reading.view

    @property
    def workers(self) -> Workers[Assignment]:
        return self._reading.workers

    def view(self, *, checks_files_of: Case | None = None, checks_download: bool = False) -> View:
        reading = self._reading
        if self._is_behind_the_files(reading, checks_files_of, checks_download):
            return self.reload()
        overrides = file_times(override_files(self.course.assignment_file.parent))
        if overrides != reading.overrides:
            import_overrides(reading.view.marked, self.record)
        elif self.record.version() == reading.view.decided.version:
            return reading.view
        decided = decide(reading.view.marked, self.record, reading.workers, reading.view.decided)
        if owners(decided.gathering.decisions) != owners(reading.view.decisions):
            return self.reload()
        view = View(decided, reading.view.renderer, reading.view)
        with self._swapping:
            if self._reading is reading:
                self._reading = replace(reading, view=view, overrides=overrides)
        return view

    def _is_behind_the_files(self, reading: _Reading, case: Case | None, checks_download: bool) -> bool:
        files = case.files if case and not case.is_hand_in else []
        paths = [file.upload.path for file in files if not file.is_on_paper]
        return (
            self.course.settings_times(reading.view.assignment) != reading.settings
            or file_times(paths) != {path: reading.download[path] for path in paths if path in reading.download}
            or (checks_download and self.course.download_times() != reading.download)
            or (checks_download and self.record.work_version() != reading.work_version)
        )

    def reload(self) -> View:
        """Reads everything again. What has not changed comes from the cache."""
        with self._output_folder:
            earlier = self._reading
            reading = self._read(earlier, no_progress)
            with self._swapping:
                self._reading = reading
        if reading.workers is not earlier.workers:
            earlier.workers.close()
        return reading.view

    def _read(self, earlier: _Reading | None, progress: Progress) -> _Reading:
        course = self.course
        before = course.settings_times(earlier.view.assignment if earlier else None)
        batch = course.batch(progress)
        settings = course.settings_times(batch.assignment) | before
        download, overrides = course.download_times(), file_times(override_files(batch.assignment.folder))
        view = View(batch.mark(), Renderer(batch.assignment, "html"))
        is_same = earlier is not None and earlier.view.assignment.fingerprint() == batch.assignment.fingerprint()
        workers = earlier.workers if earlier and is_same else Workers(batch.assignment, WORKERS)
        return _Reading(view, workers, settings, download, overrides, self.record.work_version())

    def _publish(self, progress: Progress) -> list[str]:
        with self._output_folder:
            batch = self.course.batch(progress)
            return publish(batch, self.course.documents(batch.assignment), Wanted(), self.course.column)
