"""A student's feedback, as it was released."""

from starlette.concurrency import run_in_threadpool

from grader.documents.renderer import Format
from grader.grading.feedback_files import FeedbackJob, write_feedback
from grader.grading.importing import from_record
from grader.grading.marking import HandedIn
from grader.record.releases import Release
from grader.record.rows import from_json
from grader.server.course.course import Course
from grader.server.course.homework import Homework
from grader.server.course.lanes import Edition


async def released_feedback(course: Course, homework: Homework, release: Release, format: Format) -> bytes:
    """A whole HTML page or a PDF. A later decision, hand-in or edit of the assignment changes nothing in it."""
    edition, job, files = await run_in_threadpool(as_released, homework, release)
    return await course.lanes.documents.call(write_feedback, edition, job, files, format=format)


def as_released(homework: Homework, release: Release) -> tuple[Edition, FeedbackJob, list[HandedIn]]:
    feedback, edition = homework.record.releases.feedback(release)
    job: FeedbackJob = from_json(FeedbackJob, feedback)
    files = from_record(homework.record, job.files, with_pages=True)
    return Edition.from_bytes(homework.edition.path, edition), job, files
