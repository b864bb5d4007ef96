"""Imports a download into the record: its files as they came, its students, and who handed in what."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.core import limits
from grader.core.digests import digest
from grader.core.errors import UnreadableFile
from grader.files.reading import check_size
from grader.grading.cases import Case, SentFile
from grader.grading.marking import HandedIn
from grader.lms.download import Upload
from grader.lms.systems import system_named
from grader.paper.script import is_a_page
from grader.record.people import Id, Identity, PersonId
from grader.record.record import Record
from grader.record.submissions import KeptFile, Submission

# Files are kept about so many bytes at a time, since each transaction waits for the disk.
_KEPT_TOGETHER = 8 * limits.MEGABYTE


def keep_files(record: Record, uploads: Iterable[Upload]) -> Iterator[tuple[Upload, KeptFile, bytes]]:
    """Reads each file once. All are in the record by the time that the loop ends."""
    known = record.digests()
    unsaved: dict[str, bytes] = {}
    size = 0
    for upload in uploads:
        file, data = _read(upload)
        if not file.problem and file.digest not in known:
            unsaved[file.digest] = data
            size += len(data)
        if size >= _KEPT_TOGETHER:
            record.keep_contents(unsaved)
            unsaved, size = {}, 0
        yield upload, file, data
    if unsaved:
        record.keep_contents(unsaved)


def _read(upload: Upload) -> tuple[KeptFile, bytes]:
    content_digest = ""
    try:
        data = upload.read()
        content_digest = digest(data)
        check_size(data)
    except UnreadableFile as error:
        return KeptFile(upload.name, content_digest, str(error)), b""
    return KeptFile(upload.name, content_digest), data


def from_record(record: Record, files: Iterable[KeptFile], *, with_pages: bool = False) -> list[HandedIn]:
    """The pictures of a script's pages are large, and marking has no use for them."""
    wanted = (file for file in files if with_pages or not is_a_page(file.name))
    return [HandedIn(file.name, b"" if file.problem else record.content(file.digest), file.problem) for file in wanted]


def keep_submissions(
    record: Record, source: Path, cases: Sequence[Case], files: Iterable[SentFile]
) -> dict[str, PersonId]:
    """Returns each student's person. `files` are all those of the download, even those that count for nobody."""
    people = record.enrol(_identities(cases))
    submissions = [
        Submission(people[case.student], case.kept_files, case.variant, str(source), _time(case))
        for case in cases
        if case.files
    ]
    counted = {file for submission in submissions for file in submission.files}
    others = dict.fromkeys(file.kept for file in files if file.kept not in counted)
    record.add_submissions([*submissions, *(Submission(None, (file,), source=str(source)) for file in others)])
    return people


def _time(case: Case) -> str:
    return case.timing.submitted.isoformat() if case.timing.submitted else ""


def _identities(cases: Sequence[Case]) -> list[Identity]:
    """An id that several students share, as a team's does, tells none of them apart."""
    ids = {case.student: _other_ids(case) for case in cases}
    holders = Counter(own for each in ids.values() for own in each)
    identities = []
    for case in cases:
        own = [each for each in ids[case.student] if holders[each] == 1]
        accounts = tuple((issuer, text) for issuer, text in own if issuer)
        identities.append(Identity(case.student, case.name, accounts, tuple(text for _, text in own)))
    return identities


def _other_ids(case: Case) -> list[Id]:
    """Those under which the student's own files would be marked without a roster."""
    ids = []
    for file in () if case.borrowed else (file for file in case.files if not file.given_to):
        sender = file.sender
        written = sender.id if sender.system else next(iter(file.stamps.students), sender.id)
        ids.append((sender.system if system_named(sender.system).numbers_students else "", written))
    return list(dict.fromkeys(ids))
