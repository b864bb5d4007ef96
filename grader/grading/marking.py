"""Marks one submission. Every route comes here: a batch, a check, the desk and the autograder.

The marks depend only on the assignment, the variant, the files and any mends: never on the rest of the class.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.assignment.load import Assignment
from grader.core.text import fold, shorten
from grader.files.reading import ParsedFile, read_upload
from grader.files.rows import answer_of
from grader.grading.joining import Joined, join, possible_strangers
from grader.grading.parts import mark_parts, unmarked
from grader.grading.results import LONGEST_ID, PartResult, Result
from grader.grading.worker_process import Crash
from grader.paper.script import is_a_page, is_on_paper, read_script
from grader.record.decisions import Mend

# By part.
Mends = Mapping[str, Mend]


class HandedIn(NamedTuple):
    name: str
    data: bytes
    # Why there are no bytes.
    problem: str = ""


@dataclass(frozen=True)
class Marks:
    """The machine's marks, before anything that is known of the student is added."""

    result: Result
    # Signs that the files are several students'. They count only if no learning system says who sent them.
    strangers: tuple[str, ...] = ()
    # Some file has to be read by a person.
    has_unread_files: bool = False
    # Marking crashed, so every part is left to a person.
    has_failed: bool = False
    # The variant that the files say they answer.
    stamped_variant: str = ""

    @property
    def is_final(self) -> bool:
        """If not, the next run tries again."""
        return not (self.has_failed or any(part.is_past_the_cap for part in self.result.parts))


def mark_submission(
    assignment: Assignment, readings: Sequence[ParsedFile], variant: str = "", mends: Mends | None = None
) -> Marks:
    if not (readings or mends):
        parts = [unmarked(part, points, "missing") for part, points in assignment.points.items()]
        return Marks(Result("", parts, "nothing", variant=variant))
    sheet, joined = assignment.sheet(variant), answers_in(assignment, readings, mends)
    parts = [_with_mend(part, (mends or {}).get(part.id)) for part in mark_parts(sheet, joined)]
    has_unread_files = any(reading.file is None and (reading.problem or reading.remark) for reading in readings)
    stamp = shorten(joined.stamps.get("variant", ""), LONGEST_ID)
    result = _result(joined, parts, sheet.variant)
    return Marks(result, tuple(possible_strangers(joined)), has_unread_files, stamped_variant=stamp)


def mark_files(assignment: Assignment, files: Iterable[HandedIn], variant: str, mends: Mends | None = None) -> Marks:
    """As a worker's job, from the bytes."""
    return mark_submission(assignment, read_files(files), variant, mends)


def failed(assignment: Assignment, variant: str, reason: str) -> Marks:
    joined = Joined()
    joined.leave_to_a_person(f"Marking failed ({reason}). Mark it by hand.", by_hand=True)
    parts = [unmarked(part, points, "needs_review") for part, points in assignment.points.items()]
    return Marks(_result(joined, parts, variant), has_unread_files=True, has_failed=True)


def marks_from(outcome: Marks | Crash, assignment: Assignment, variant: str) -> Marks:
    """What a worker gave for `mark_files`."""
    return failed(assignment, variant, outcome.reason) if isinstance(outcome, Crash) else outcome


def read_files(files: Iterable[HandedIn]) -> list[ParsedFile]:
    readings = []
    for name, data, problem in files:
        if problem:
            readings.append(ParsedFile(name, problem=problem))
        elif not is_on_paper(name):
            readings += read_upload(name, data)
        elif not is_a_page(name):
            readings.append(read_script(data))
    return readings


def answers_in(assignment: Assignment, readings: Sequence[ParsedFile], mends: Mends | None = None) -> Joined:
    """A mend stands in place of the student's own answer."""
    joined = join(readings, assignment.settings.title, assignment.points)
    for part in map(fold, assignment.prose_parts):
        if part in joined.answers:
            joined.answers[part] = joined.answers[part].with_remarks()
    for part, mend in (mends or {}).items():
        own = joined.answers.get(fold(part))
        joined.answers[fold(part)] = replace(answer_of(mend.rows, part), on_paper=own.on_paper if own else None)
    return joined


def _with_mend(part: PartResult, mend: Mend | None) -> PartResult:
    return replace(part, notes=[mend.summary, *part.notes], is_typed_in=mend.is_typed_in) if mend else part


def _result(joined: Joined, parts: list[PartResult], variant: str) -> Result:
    return Result(
        "",
        parts,
        "answers" if joined.readable or joined.by_hand else "unreadable",
        variant=variant,
        concerns=list(joined.concerns),
        notes=list(joined.notes),
        about_unread_files=list(joined.about_unread_files),
        requests=list(joined.requests),
    )
