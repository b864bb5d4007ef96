"""Finds the stacks among a download's files, and has them sorted.

A scan that is named for a student stays that student's file too, with its time and its attempts.
"""

import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from grader.core import limits
from grader.core.digests import digest, digest_of_stream
from grader.core.text import listed
from grader.files.archives import ZIP_ERRORS
from grader.grading.cache import Cache, program_digest
from grader.grading.stacks import count_pages_or_one, first_found, sort_stacks
from grader.grading.worker_process import Crash
from grader.grading.workers import Progress, Workers
from grader.lms.download import Upload
from grader.lms.roster import Roster
from grader.lms.senders import Sent
from grader.lms.system import Sender
from grader.paper.codes import Code
from grader.paper.names import SUFFIXES, is_by_a_device, names_of_students
from grader.paper.printed import Printed
from grader.paper.scanned import Found, Reading
from grader.record.decisions import InForce, Owner
from grader.record.paper import UPLOADED, Stack
from grader.record.record import Record
from grader.record.rows import from_json


@dataclass(frozen=True)
class _Scan:
    upload: Upload
    sender: Sender
    digest: str
    is_named: bool


@dataclass(frozen=True)
class _Tried:
    found: Found


@dataclass
class DownloadedStacks:
    record: Record
    # The download's whole path.
    source: str
    roster: Roster | None
    cache: Cache
    processes: int
    progress: Progress
    # The cache's keys that the next run may want.
    used: set[str] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)

    def take_from(self, sent: Sent) -> Sent:
        """Returns the files that are still some student's own."""
        scans = [scan for upload, sender in dict(sent).items() if (scan := self._scan(upload, sender))]
        known = {stack.digest: stack for stack in self.record.paper.stacks()}
        if not (scans or known):
            return sent
        printed = Printed.of(self.record)
        with tempfile.TemporaryDirectory() as folder, closing(Workers(printed, self.processes)) as workers:
            fresh = self._exams([scan for scan in scans if scan.digest not in known], workers, Path(folder), printed)
            unfinished = [scan for scan in scans if scan.digest in known and not known[scan.digest].is_sorted]
            if fresh or unfinished:
                self._sort([*fresh, *unfinished], workers, Path(folder))
        digests = {*known, *(scan.digest for scan in fresh)}
        stacks = self._with_names_checked([scan for scan in scans if scan.digest in digests], printed)
        self._note_which_are_here(stacks)
        nobodys = {scan.upload for scan in stacks if not scan.is_named}
        return [(upload, sender) for upload, sender in sent if upload not in nobodys]

    def _scan(self, upload: Upload, sender: Sender) -> _Scan | None:
        """None for any other kind of file, and for one that cannot be opened, which is reported as usual."""
        if not upload.name.lower().endswith(SUFFIXES):
            return None
        with suppress(*ZIP_ERRORS):
            status = upload.path.stat()
            is_named = self._is_named(sender) or bool(self._decisions.get(Owner, name=upload.name))
            return _Scan(upload, sender, _digest(upload, status.st_mtime_ns, status.st_size), is_named)
        return None

    @cached_property
    def _decisions(self) -> InForce:
        """A file that a marker has given to a student, or set aside, stays so when more copies are printed."""
        return self.record.in_force()

    def _is_named(self, sender: Sender) -> bool:
        if sender.system:
            return True
        if self.roster:
            return bool(self.roster.find_id_or_name(sender.id) or self.roster.members(sender.id))
        return not is_by_a_device(sender.id)

    def _exams(self, scans: Sequence[_Scan], workers: Workers[Printed], folder: Path, printed: Printed) -> list[_Scan]:
        """Those with codes. Once an exam is printed, any scan that is nobody's counts: its codes may be spoilt."""
        unsure = [scan for scan in scans if scan.is_named or not printed.copies]
        keys = {scan: digest(program_digest(), scan.digest, len(printed.copies)) for scan in unsure}
        self.used.update(keys.values())
        tried = {scan: self.cache.get(key, _Tried) for scan, key in keys.items()}
        jobs = ((scan, (_on_disk(scan, folder),)) for scan in unsure if not tried[scan])
        for scan, found in workers.run(first_found, jobs, len(unsure)):
            tried[scan] = _Tried(Found.NO_CODE if isinstance(found, Crash) else found)
            self.cache.put({keys[scan]: tried[scan]})
        foreign = [scan for scan in unsure if tried[scan] == _Tried(Found.FOREIGN)]
        if names := listed(scan.upload.name for scan in foreign if scan.is_named):
            cause = "were printed for another assignment, or with another marking.db"
            self.remarks.append(f"The codes in {names} {cause}. Each file is taken for one student's scan.")
        ordinary = {scan for scan in unsure if tried[scan] != _Tried(Found.OURS)}
        ordinary -= {scan for scan in foreign if not scan.is_named}
        return [scan for scan in scans if scan not in ordinary]

    def _sort(self, scans: Iterable[_Scan], workers: Workers[Printed], folder: Path) -> None:
        once = {scan.digest: scan for scan in scans}.values()
        jobs = ((scan, (_on_disk(scan, folder),)) for scan in once)
        paths = {}
        for scan, count in workers.run(count_pages_or_one, jobs, len(once)):
            stack = Stack(scan.digest, scan.upload.name, self.source, 1 if isinstance(count, Crash) else count)
            paths[stack] = _on_disk(scan, folder)
        workers.close()
        self.record.paper.put_stacks(paths)
        sort_stacks(self.record, paths, self.processes, self.progress)

    def _with_names_checked(self, scans: Sequence[_Scan], printed: Printed) -> list[_Scan]:
        """Without a roster, midterm.pdf could be a student's name, until it is seen to hold many scripts."""
        unsure = [scan for scan in scans if scan.is_named and not (scan.sender.system or self.roster)]
        students = names_of_students(self._codes_by_name(unsure), printed) if unsure else ()
        nobodys = {scan for scan in unsure if scan.sender.id not in students}
        # One student's own file is kept whole, and so has the lower limit.
        nobodys |= {scan for scan in scans if scan.upload.size > limits.FILE_BYTES}
        return [replace(scan, is_named=False) if scan in nobodys else scan for scan in scans]

    def _codes_by_name(self, scans: Sequence[_Scan]) -> Mapping[str, list[Code]]:
        codes: dict[str, list[Code]] = {scan.digest: [] for scan in scans}
        for page in self.record.paper.pages():
            if page.stack in codes and (code := from_json(Reading, page.reading).code):
                codes[page.stack].append(code)
        by_name: dict[str, list[Code]] = {}
        for scan in scans:
            by_name.setdefault(scan.sender.id, []).extend(codes[scan.digest])
        return by_name

    def _note_which_are_here(self, scans: Sequence[_Scan]) -> None:
        """As with any file, a stack that has left the download no longer counts, but stays in the record."""
        here = {scan.digest: scan for scan in sorted(scans, key=lambda scan: scan.is_named)}
        changed = []
        for stack in self.record.paper.stacks():
            scan, now = here.get(stack.digest), stack
            if scan and stack.source != UPLOADED:
                now = replace(stack, name=scan.upload.name, source=self.source, is_named=scan.is_named)
            elif stack.source == self.source:
                now = replace(stack, source="")
            changed += [now] if now != stack else []
        if changed:
            self.record.paper.put_stacks(changed)
        if twins := [scan.upload.name for scan in scans if not scan.is_named and here[scan.digest] is not scan]:
            self.remarks.append(f"Sorted only once, as the very same file is there twice: {listed(twins)}.")


@lru_cache(maxsize=20_000)
def _digest(upload: Upload, *when_it_was: int) -> str:
    """The desk looks again after every placement, and a stack may be a gigabyte."""
    with upload.open() as stream:
        return digest_of_stream(stream, upload.size)


def _on_disk(scan: _Scan, folder: Path) -> Path:
    if scan.upload.member is None:
        return scan.upload.path
    path = folder / scan.digest
    if not path.exists():
        with scan.upload.open() as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
    return path
