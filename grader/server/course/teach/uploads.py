"""Takes an assignment from the browser. It is linted in a worker first, and may bring no code and no templates."""

import re
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timezone
from pathlib import Path, PurePosixPath

from starlette.requests import Request
from starlette.responses import Response

from grader.assignment.lint import assignment_warnings, lint_assignment
from grader.assignment.load import Assignment
from grader.assignment.source import FILE_NAME
from grader.core import confinement
from grader.core.errors import GraderError
from grader.core.output import write_file
from grader.core.text import counted, fold, quoted
from grader.documents.pictures import PICTURE_TYPES
from grader.documents.proofreading import text_faults, text_warnings
from grader.grading.worker_process import Crash
from grader.server.course.course import Course
from grader.server.course.pages import page
from grader.server.course.routing import course_of, homework_of
from grader.server.course.teach.forms import Form
from grader.server.downloads import download

_BESIDE_IT = (".efg", *PICTURE_TYPES)
# Where the files that an upload replaces are kept, in the assignment's folder.
_REPLACED = "replaced"


@dataclass(frozen=True)
class _Lint:
    faults: list[str]
    warnings: list[str] = field(default_factory=list)
    # Empty unless each student's own problems are drawn from it.
    seed: str = ""


def upload(request: Request, form: Form) -> Response:
    course, name = course_of(request), form.text("name")
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}", name) and name not in course.names():
        raise GraderError(f"{quoted(name)} will name a folder. Use letters, digits and dashes, like homework-1.")
    files, record = _named_files(form.files("files")), course.record.of(name)
    if not form.text("replaces") and fold(name) in map(fold, course.names()):
        raise GraderError(f"There is already an assignment called {quoted(name)}. To replace it, use its own page.")
    started = record.people_with_work() | record.drafts.all().keys()
    if started and name not in course.names():
        raise GraderError(f"The course has students' work for an earlier {quoted(name)}. Choose another name.")
    if started and not form.text("despite_work"):
        raise GraderError(f"{counted(len(started), 'student')} started on this. To replace it anyway, tick the box.")
    lint = _lint_beside(course, name, files)
    if started and not lint.faults and _present_seed(course, name) not in ("", lint.seed):
        raise GraderError(
            "Nothing was changed. Students have started on their own problems, and this file would give them others. "
            "Keep the present file's seed, or add this as a new assignment."
        )
    if not lint.faults:
        _install(course.keys / name, files)
    return page(request, "course/teach/uploaded.html", 422 if lint.faults else 200, name=name, lint=lint)


def _seed_in_use(assignment: Assignment) -> str:
    return str(assignment.settings.seed) if assignment.varies else ""


def _present_seed(course: Course, name: str) -> str:
    try:
        return _seed_in_use(course.homework(name).assignment)
    except GraderError:
        # An assignment with a fault must always be replaceable.
        return ""


def _named_files(sent: Mapping[str, bytes]) -> dict[str, bytes]:
    """By the names that they will have in the folder."""
    assignments = [name for name in sent if PurePosixPath(name).suffix.lower() in (".yaml", ".yml")]
    if len(assignments) != 1:
        raise GraderError("Choose one YAML file, together with any pictures and .efg files that it names.")
    others = {name: content for name, content in sent.items() if name != assignments[0]}
    for name in others:
        if PurePosixPath(name).suffix.lower() not in _BESIDE_IT:
            raise GraderError(
                f"{quoted(name)} cannot be uploaded: only pictures and .efg files can go with the YAML file. "
                "Python and templates must be put into the course's folder by whoever runs the server."
            )
        if not re.fullmatch(r"\w[\w .,()+-]{0,60}", name):
            raise GraderError(f"{quoted(name)} is too long or has unusual signs. Give the file a plainer name.")
    # The assignment comes last, so that it never names a file that is not there yet.
    return others | {FILE_NAME: sent[assignments[0]]}


def _lint_beside(course: Course, name: str, files: Mapping[str, bytes]) -> _Lint:
    """In a copy of the folder, so that a faulty upload changes nothing."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve() / name
            if (course.keys / name).is_dir():
                ignored = shutil.ignore_patterns("marking*.db*", _REPLACED)
                shutil.copytree(course.keys / name, folder, symlinks=True, ignore=ignored)
            for file, content in {confinement.MARKER: b"", **files}.items():
                write_file(folder / file, content)
            outcome = course.lanes.documents.workers.call(_lint, folder)
    except OSError as error:
        raise GraderError(f"The upload cannot be checked: {error.strerror or error}.") from None
    return _Lint([f"The grader gave up on this: {outcome.reason}."]) if isinstance(outcome, Crash) else outcome


def _lint(_: None, folder: Path) -> _Lint:
    faults: list[str] = []
    warnings: list[str] = []
    seed = ""
    try:
        assignment = Assignment(folder, faults=faults)
        seed = _seed_in_use(assignment)
        faults += text_faults(assignment.source)
        warnings += [f"{part.id}: {warning}" for part in lint_assignment(assignment) for warning in part.warnings]
        warnings += text_warnings(assignment.source) + assignment_warnings(assignment)
    except GraderError as error:
        faults.append(str(error))
    faults, warnings = ([line.replace(f"{folder}/", "") for line in dict.fromkeys(own)] for own in (faults, warnings))
    return _Lint(faults, warnings, seed)


def _install(folder: Path, files: Mapping[str, bytes]) -> None:
    write_file(folder / confinement.MARKER, "While this file is here, the assignment may read only its own folder.\n")
    earlier = folder / _REPLACED / f"{datetime.now(timezone.utc):%Y-%m-%d-%H%M%S-%f}"
    for name, content in files.items():
        if (folder / name).is_file() and (folder / name).read_bytes() != content:
            write_file(earlier / name, (folder / name).read_bytes())
        write_file(folder / name, content)


def source(request: Request) -> Response:
    return download(FILE_NAME, homework_of(request).edition.text)
