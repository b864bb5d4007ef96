"""Grades a class, step by step: imports the download and the hand marks, marks each student, and writes the results."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from grader.assignment.load import Assignment
from grader.core.digests import digest
from grader.core.errors import GraderError
from grader.core.output import write_file
from grader.core.text import listed
from grader.grading import tables
from grader.grading.cache import Cache, open_cache
from grader.grading.cases import Case
from grader.grading.class_marking import ClassMarking
from grader.grading.decided_class import DecidedClass, decide
from grader.grading.downloaded import remember_download
from grader.grading.downloaded_stacks import DownloadedStacks
from grader.grading.earlier_results import RESULTS, EarlierResults, check_nothing_is_lost
from grader.grading.feedback_files import (
    Documents,
    FeedbackFiles,
    FeedbackJob,
    ReportJob,
    feedback_jobs,
    feedback_path,
    remove_leftovers,
)
from grader.grading.groups import describe_sharing
from grader.grading.hand.following import follow_scripts
from grader.grading.hand.overrides import import_overrides
from grader.grading.hand.owners import with_owners
from grader.grading.hand.review_list import ReviewList
from grader.grading.hand_ins import add_hand_ins
from grader.grading.identity import describe_lost_files, gather_cases
from grader.grading.importing import keep_submissions
from grader.grading.late_remarks import check_late_policy, describe_penalties
from grader.grading.marked_class import MarkedClass
from grader.grading.results import Result
from grader.grading.scripts import add_scripts
from grader.grading.workers import Progress, Workers, no_progress
from grader.lms.download import Upload, list_uploads
from grader.lms.roster import Roster
from grader.lms.senders import find_senders, without_test_student
from grader.paper.remarks import describe
from grader.record.opening import left_behind
from grader.record.paper import UPLOADED
from grader.record.record import Record


@dataclass(frozen=True)
class Graded:
    system: str
    cases: list[Case]
    results: list[Result]
    # None on a first run.
    changes: list[str] | None
    # Each student's feedback file, within the output folder.
    feedback: dict[str, str]
    # For the instructor, about the class as a whole.
    remarks: list[str]


@dataclass(frozen=True)
class Wanted:
    """Which documents to write."""

    feedback: bool = True
    report: bool = True
    anonymous_report: bool = False


@dataclass(frozen=True)
class Batch:
    assignment: Assignment
    record: Record
    submissions: Path
    output: Path
    roster: Roster | None = None
    jobs: int = 1
    progress: Progress = no_progress

    def mark(self) -> DecidedClass:
        """Publishes nothing. Only the review list is written again, since what was typed into it has been kept."""
        review_list = ReviewList(self.output)
        with open_cache(self.output) as cache:
            decided, _ = self._mark(cache, EarlierResults.read(self.output), review_list)
        review_list.write(decided)
        return replace(decided, remarks=[*decided.remarks, *review_list.remarks])

    def run(self, documents: Documents, wanted: Wanted) -> Graded:
        earlier, review_list = EarlierResults.read(self.output), ReviewList(self.output)
        with open_cache(self.output) as cache:
            decided, used = self._mark(cache, earlier, review_list)
            files = FeedbackFiles(documents, cache, render=wanted.feedback)
            decided = self._write_feedback(decided, files, wanted, used)
            review_list.write(decided)
            self._write_results(decided, files, wanted, used)
            cache.prune(used, files.current)
        remove_leftovers(self.output, earlier.students if earlier else (), files.current)
        marked, results = decided.marked, list(decided.results.values())
        paths = {case.student: feedback_path(case.student, documents.suffix) for case in marked.cases}
        feedback = {student: path for student, path in paths.items() if path in files.current}
        remarks = [*decided.remarks, *review_list.remarks, *describe_penalties(marked.system, marked.cases, results)]
        remarks += describe(marked.paper) if marked.paper else []
        return Graded(
            marked.system, marked.cases, results, earlier.changes(results) if earlier else None, feedback, remarks
        )

    def _mark(
        self, cache: Cache, earlier: EarlierResults | None, review_list: ReviewList
    ) -> tuple[DecidedClass, set[str]]:
        """Also returns the cache's keys that the next run may want."""
        uploads = list_uploads(self.submissions, self.output)
        if earlier and earlier.has_work and not uploads and not self._has_only_hand_ins():
            raise GraderError(
                f"{self.submissions} holds no files, so the results in {self.output} are left as they are."
            )
        with closing(Workers(self.assignment, self.jobs)) as workers:
            marking = ClassMarking(self.assignment, self.record, cache, workers, self.progress)
            marked = self._mark_uploads(uploads, marking)
            if earlier:
                check_nothing_is_lost(earlier, marked, self.record)
            follow_scripts(marked, self.record)
            typed = review_list.typed_rows(marked)
            import_overrides(marked, self.record, typed)
            decided = decide(marked, self.record, workers)
            if review_list.adopt(typed, decided, self.record):
                decided = decide(marked, self.record, workers, decided)
        return decided, marking.used

    def _has_only_hand_ins(self) -> bool:
        """Then no download is needed."""
        is_uploaded = {stack.source for stack in self.record.paper.stacks()} == {UPLOADED}
        return is_uploaded or {each.is_hand_in for each in self.record.submissions()} == {True}

    def _mark_uploads(self, uploads: list[Upload], marking: ClassMarking) -> MarkedClass:
        assignment, roster = self.assignment, self.roster
        system, sent = find_senders(uploads, roster)
        sent, remarks = without_test_student(sent, roster)
        source = str(self.submissions.resolve())
        stacks = DownloadedStacks(self.record, source, roster, marking.cache, self.jobs, self.progress, marking.used)
        sent_files = marking.read(stacks.take_from(sent))
        decisions = self.record.in_force()
        files, set_aside = with_owners(sent_files, decisions, roster)
        cases = gather_cases(files, roster, assignment)
        people = keep_submissions(self.record, self.submissions, cases, sent_files)
        marks = marking.mark(cases)
        marking.add_lookalikes(cases, marks)
        remember_download(self.record, str(self.submissions), cases, people, sent_files)

        by_person = {people[case.student]: case for case in cases}
        set_aside += add_hand_ins(by_person, assignment, self.record, decisions)
        sorting = add_scripts(by_person, assignment, self.record, decisions, source, roster)
        cases = sorted(by_person.values(), key=lambda case: case.student)
        people = {case.student: person for person, case in by_person.items()}
        marks |= marking.mark([case for case in cases if case.is_hand_in or sorting])

        remarks += (
            stacks.remarks
            + describe_lost_files(cases)
            + describe_sharing(cases, roster, teamwork=assignment.settings.teamwork)
        )
        remarks += check_late_policy(assignment, cases, roster) + self._about_the_record()
        if set_aside:
            remarks.append(f"Set aside at the desk, and not marked: {listed(file.upload.name for file in set_aside)}.")
        # An override for a learning system's test student is idle, but no fault.
        idle_ids = roster.test_accounts if roster else []
        return MarkedClass(assignment, system, cases, people, marks, set_aside, idle_ids, remarks, sorting)

    def _about_the_record(self) -> list[str]:
        if self.record.is_a_copy:
            consequence = "so no work is kept, and overrides will not notice that an answer has changed"
            return [f"{self.assignment.folder} cannot be written, {consequence}."]
        advice = left_behind(self.assignment.source.path)
        return [advice] if advice and not self.record.history() else []

    def _write_feedback(
        self, decided: DecidedClass, files: FeedbackFiles, wanted: Wanted, used: set[str]
    ) -> DecidedClass:
        """Adds a concern wherever the feedback could not be written."""
        reports = _reports(decided, tables.results_json(decided), wanted, used) if wanted.feedback else []
        jobs: list[FeedbackJob | ReportJob] = [
            *(report for report in reports if report.wanted),
            *feedback_jobs(decided),
        ]
        results = dict(decided.results)
        for student, crash in files.write_all(jobs, self.record, self.jobs, self.progress).items():
            concern = f"The marks stand, but the feedback could not be written ({crash.reason})."
            results[student] = results[student].with_concerns(concern)
        return replace(decided, results=results)

    def _write_results(self, decided: DecidedClass, files: FeedbackFiles, wanted: Wanted, used: set[str]) -> None:
        results_text = tables.results_json(decided)
        write_file(self.output / RESULTS, results_text)
        gradebook = tables.gradebook_csv(list(decided.results.values()), list(self.assignment.points))
        write_file(self.output / "gradebook.csv", gradebook)
        if files.fault:
            raise files.fault
        # Usually they are written by now, but not if some feedback failed and so changed the results.
        for report in _reports(decided, results_text, wanted, used):
            files.write_report(report)


def _reports(decided: DecidedClass, results_text: str, wanted: Wanted, used: set[str]) -> list[ReportJob]:
    results = list(decided.results.values())
    key = digest(results_text.encode(), decided.marked.assignment.fingerprint(), sorted(used))
    return [
        ReportJob(results, key, anonymous=False, wanted=wanted.report),
        ReportJob(results, key, anonymous=True, wanted=wanted.anonymous_report),
    ]
