"""A student's feedback, as it was released."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from grader.documents.renderer import Format
from grader.grading.feedback_files import FeedbackJob, write_feedback
from grader.grading.importing import from_record
from grader.grading.marking import HandedIn
from grader.paper.script import is_a_page
from grader.record.releases import Release
from grader.record.rows import from_json
from grader.server.course.course import Course
from grader.server.course.homework import Homework
from grader.server.course.lanes import Edition


async def released_feedback(course: Course, homework: Homework, release: Release, format: Format) -> bytes:
    """A whole HTML page or a PDF. A later decision, hand-in or edit of the assignment changes nothing in it."""
    edition, job, files = await run_in_threadpool(as_released, homework, release, True)
    return await course.lanes.documents.call(write_feedback, edition, job, files, format=format)


def as_released(
    homework: Homework, release: Release, with_pages: bool = False
) -> tuple[Edition, FeedbackJob, list[HandedIn]]:
    feedback, edition = homework.record.releases.feedback(release)
    job: FeedbackJob = from_json(FeedbackJob, feedback)
    if pages := {file.digest for file in job.files if is_a_page(file.name)}:
        theirs = {file.digest for each in homework.record.submissions(release.person) for file in each.files}
        if not pages <= theirs:
            # What was released may be another student's work.
            raise HTTPException(404, "Your script has been sorted again. Its feedback comes with the next release.")
    files = from_record(homework.record, job.files, with_pages=with_pages)
    return Edition.from_bytes(homework.edition.path, edition), job, files
