"""Keeps the documents in an output folder up to date: each student's feedback, and the reports."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.assignment.load import Assignment
from grader.core.digests import digest
from grader.core.errors import GraderError
from grader.core.output import TEMPORARY, file_stem
from grader.core.text import fold
from grader.files.rows import Answer
from grader.grading.cache import Cache, program_digest
from grader.grading.decided_class import DecidedClass
from grader.grading.importing import from_record
from grader.grading.marking import HandedIn, Mends, answers_in, read_files
from grader.grading.results import Result
from grader.grading.worker_process import Crash
from grader.grading.workers import DOCUMENTS, Progress, Workers
from grader.paper.script import OwnPages, script_in
from grader.record.decisions import Pin
from grader.record.record import Record
from grader.record.submissions import KeptFile

# Documents sent to a worker at a time.
_CHUNK = 2
_SUFFIXES = (".pdf", ".html")


class Documents(Protocol):
    """What a batch needs from the renderer."""

    assignment: Assignment
    suffix: str

    def fingerprint(self) -> str: ...

    def prepare(self) -> None: ...

    def feedback(self, result: Result, answers: Mapping[str, Answer], own_pages: OwnPages | None) -> bytes: ...

    def report(self, results: Sequence[Result], *, anonymous: bool) -> bytes: ...


@dataclass(frozen=True)
class FeedbackJob:
    result: Result
    files: tuple[KeptFile, ...]
    mends: Mends
    # Stands for all that the feedback shows.
    content_key: str
    pins: tuple[tuple[str, Pin], ...] = ()


@dataclass(frozen=True)
class ReportJob:
    results: Sequence[Result]
    content_key: str
    anonymous: bool
    wanted: bool


@dataclass(frozen=True)
class Fault:
    """In the set-up or a template, which every document would meet."""

    error: GraderError


def feedback_path(student: str, suffix: str) -> str:
    return f"feedback/{file_stem(student)}{suffix}"


def feedback_jobs(decided: DecidedClass) -> list[FeedbackJob]:
    """For everyone who handed in or was marked by hand, unless their files crashed the marking."""
    marked, jobs = decided.marked, []
    sources = digest(program_digest(), marked.assignment.fingerprint())
    for case in marked.cases:
        hand, marks, result = decided.hands[case.student], marked.marks[case.student], decided.results[case.student]
        if (case.files or hand) and not marks.has_failed:
            facts = (case.student, case.name, case.variant, case.timing, result.concerns, result.private, result.notes)
            key = digest(sources, case.kept_files, facts, hand, [(part.status, part.points) for part in result.parts])
            jobs.append(FeedbackJob(result, case.kept_files, hand.mends, key, tuple(hand.pins)))
    return jobs


class FeedbackFiles:
    def __init__(self, documents: Documents, cache: Cache, *, render: bool) -> None:
        """Without `render` nothing is written, but a document that is still right is kept."""
        self.documents, self.cache, self.render = documents, cache, render
        self._fingerprint = documents.fingerprint()
        # The paths of the documents that are up to date.
        self.current: set[str] = set()
        # For the caller to raise, once the marks are written.
        self.fault: GraderError | None = None

    def write_all(
        self, jobs: Iterable[FeedbackJob | ReportJob], record: Record, processes: int, progress: Progress
    ) -> dict[str, Crash]:
        """Returns the crashes, by student. Reports are tried alongside, so that no core stands idle."""
        waiting = [job for job in jobs if not self.is_current(job) and self.render]
        if waiting:
            self.documents.prepare()
        crashes = {}
        with_files = (
            (job, (job, from_record(record, job.files if isinstance(job, FeedbackJob) else (), with_pages=True)))
            for job in waiting
        )
        with closing(Workers(self.documents, processes, DOCUMENTS)) as workers:
            outcomes = workers.run(_render, with_files, len(waiting), _CHUNK)
            for job, content in progress(outcomes, "Writing feedback", len(waiting)):
                if isinstance(content, Fault):
                    self.fault = self.fault or content.error
                elif not isinstance(content, Crash):
                    self._write(job, content)
                elif isinstance(job, FeedbackJob):
                    crashes[job.result.student] = content
        return crashes

    def write_report(self, job: ReportJob) -> None:
        if not self.is_current(job) and self.render and job.wanted:
            self._write(job, self.documents.report(job.results, anonymous=job.anonymous))

    def is_current(self, job: FeedbackJob | ReportJob) -> bool:
        """One that is will be kept."""
        key, path = self._key_and_path(job)
        if self.cache.has_document(key, path):
            self.current.add(path)
        else:
            self.current.discard(path)
        return path in self.current

    def _key_and_path(self, job: FeedbackJob | ReportJob) -> tuple[str, str]:
        key, suffix = digest(job.content_key, self._fingerprint), self.documents.suffix
        if isinstance(job, ReportJob):
            return key, ("report-anonymous" if job.anonymous else "report") + suffix
        return key, feedback_path(job.result.student, suffix)

    def _write(self, job: FeedbackJob | ReportJob, content: bytes) -> None:
        key, path = self._key_and_path(job)
        self.cache.put_document(key, path, content)
        self.current.add(path)


def _render(documents: Documents, job: FeedbackJob | ReportJob, files: Sequence[HandedIn]) -> bytes | Fault:
    try:
        if isinstance(job, ReportJob):
            return documents.report(job.results, anonymous=job.anonymous)
        return write_feedback(documents, job, files)
    except GraderError as error:
        # A broken template must not stop the run before the marks are written.
        return Fault(error)


def write_feedback(documents: Documents, job: FeedbackJob, files: Sequence[HandedIn]) -> bytes:
    # Marks hold no answers, so the files are read again.
    answers = answers_in(documents.assignment, read_files(files), job.mends).answers
    # An answer that was too much to mark would be too much to draw.
    too_much = {fold(part.id) for part in job.result.parts if (part.machine or part).is_past_the_cap}
    shown = {part: answer for part, answer in answers.items() if part not in too_much}
    paper = script_in(files)
    return documents.feedback(job.result, shown, OwnPages(*paper, job.pins) if paper else None)


def remove_leftovers(output: Path, earlier_students: Iterable[str], current: Collection[str]) -> None:
    """Stale feedback that a deleted cache no longer knows of, and what an interrupted run left."""
    for path in (feedback_path(student, suffix) for student in earlier_students for suffix in _SUFFIXES):
        if path not in current:
            (output / path).unlink(missing_ok=True)
    for folder in (output, output / "feedback"):
        for leftover in folder.glob(f"{TEMPORARY}*"):
            leftover.unlink(missing_ok=True)
