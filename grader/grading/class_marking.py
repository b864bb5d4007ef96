"""Has a class's files read and marked by workers, repeating nothing that the cache holds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from grader.assignment.load import Assignment
from grader.core.digests import digest
from grader.grading.cache import Cache, program_digest
from grader.grading.cases import Case, SentFile, Stamps
from grader.grading.importing import from_record, keep_files
from grader.grading.intake import take_in
from grader.grading.lookalikes import Lookalikes, may_be_anothers
from grader.grading.marking import HandedIn, Marks, failed, mark_files, marks_from
from grader.grading.worker_process import Crash
from grader.grading.workers import DOCUMENTS, Progress, Workers
from grader.lms.download import Upload
from grader.lms.senders import Sent
from grader.record.record import Record
from grader.record.submissions import KeptFile

# Jobs sent to a worker at a time.
_CHUNK = 16


@dataclass(frozen=True)
class _Doubts:
    sentences: list[str]


@dataclass
class ClassMarking:
    assignment: Assignment
    record: Record
    cache: Cache
    workers: Workers[Assignment]
    progress: Progress
    # The keys that the next run may want.
    used: set[str] = field(default_factory=set)
    # The marks made in this run, by key.
    _fresh: dict[str, Marks] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._fingerprint = digest(program_digest(), self.assignment.fingerprint())

    def key(self, files: Iterable[KeptFile], variant: str = "") -> str:
        """Stands for all that the marks depend on."""
        return digest(self._fingerprint, list(map(tuple, files)), variant)

    def read(self, sent: Sent) -> list[SentFile]:
        """Keeps the files in the record, and learns what each says of itself."""
        uploads = list(dict.fromkeys(upload for upload, _ in sent))
        stamps, files = self.cache.get_all(Stamps), dict[Upload, KeptFile]()
        # With variants, marking must wait until it is known whose each file is.
        is_to_be_marked = not self.assignment.varies

        def jobs() -> Iterator[tuple[KeptFile, tuple[HandedIn, bool]]]:
            what = "Marking" if is_to_be_marked else "Reading"
            for upload, file, data in self.progress(keep_files(self.record, uploads), what, len(uploads)):
                files[upload] = file
                self.used.add(_stamps_key(file))
                if _stamps_key(file) not in stamps:
                    yield file, (HandedIn(file.name, data, file.problem), is_to_be_marked)

        crashed = self._take_in(jobs(), len(uploads), stamps)
        if is_to_be_marked:
            # A file that crashes the marking may still say whose it is.
            self._take_in(
                ((file, (*from_record(self.record, [file]), False)) for file in crashed), len(crashed), stamps
            )
        return [
            SentFile(upload, sender, file.digest, stamps.get(_stamps_key(file), Stamps()), problem=file.problem)
            for upload, sender in sent
            if (file := files[upload])
        ]

    def _take_in(
        self, jobs: Iterable[tuple[KeptFile, tuple[object, ...]]], total: int, stamps: dict[str, Stamps]
    ) -> list[KeptFile]:
        """Adds to `stamps`, and returns the files that crashed."""
        crashed = []
        for file, intake in self.workers.run(take_in, jobs, total, _CHUNK):
            if isinstance(intake, Crash):
                crashed.append(file)
                self._fresh[self.key([file])] = failed(self.assignment, "", intake.reason)
                continue
            stamps[_stamps_key(file)] = intake.stamps
            self.cache.put({_stamps_key(file): intake.stamps})
            if intake.marks:
                self._keep(self.key([file]), intake.marks)
        return crashed

    def _keep(self, key: str, marks: Marks) -> None:
        self._fresh[key] = marks
        if marks.is_final:
            self.cache.put({key: marks})

    def mark(self, cases: Sequence[Case]) -> dict[str, Marks]:
        """By student."""
        keys = {case.student: self.key(case.kept_files, case.variant) for case in cases}
        self.used.update(keys.values())
        found = {student: self._fresh.get(key) or self.cache.get(key, Marks) for student, key in keys.items()}
        waiting = [case for case in cases if not found[case.student]]
        jobs = ((case, (from_record(self.record, case.kept_files), case.variant)) for case in waiting)
        outcomes = self.workers.run(mark_files, jobs, len(waiting), _CHUNK)
        for case, outcome in self.progress(outcomes, "Marking", len(waiting)):
            self._keep(keys[case.student], marks_from(outcome, self.assignment, case.variant))
        return {student: marks or self._fresh[keys[student]] for student, marks in found.items()}

    def add_lookalikes(self, cases: Sequence[Case], marks: dict[str, Marks]) -> None:
        """Adds a concern where the answers fit a classmate's variant better than the student's own."""
        variants = sorted({case.variant for case in cases if case.variant})
        class_key, waiting = digest(variants), []
        for case in (case for case in cases if case.variant and case.files):
            own = marks[case.student]
            key = digest(self.key(case.kept_files, case.variant), class_key)
            self.used.add(key)
            if doubts := self.cache.get(key, _Doubts):
                case.concerns[:0] = doubts.sentences
            elif own.is_final and may_be_anothers(self.assignment, own.result):
                waiting.append((case, key))
        jobs = (
            ((case, key), (from_record(self.record, case.kept_files), marks[case.student].result))
            for case, key in waiting
        )
        with closing(Workers(Lookalikes(self.assignment, variants), self.workers.count, DOCUMENTS)) as workers:
            outcomes = workers.run(Lookalikes.concerns, jobs, len(waiting), _CHUNK)
            for (case, key), outcome in self.progress(outcomes, "Comparing variants", len(waiting)):
                if isinstance(outcome, Crash):
                    case.reservations.append(
                        f"The answers could not be compared with other variants ({outcome.reason})."
                    )
                else:
                    case.concerns[:0] = outcome
                    self.cache.put({key: _Doubts(outcome)})


def _stamps_key(file: KeptFile) -> str:
    return digest(program_digest(), *file)
