"""Writes the files that go back into a learning system."""

from collections.abc import Iterable
from pathlib import Path

from grader.assignment.load import Assignment
from grader.grading.batch import Graded
from grader.grading.identity import Case
from grader.grading.results import Result
from grader.lms import canvas_api
from grader.lms.gradebooks import Gradebook, without_roster
from grader.lms.names import Sender
from grader.output import as_csv, as_zip, write_file
from grader.text import listed

_SYSTEMS = ("canvas", "moodle", "blackboard", "brightspace")
_FEEDBACK_NAMES = {
    "moodle": "{prefix}_assignsubmission_file_feedback{suffix}",
    "brightspace": "{prefix} - feedback{suffix}",
}
_ALL_FILES = (
    *(f"{system}-import.csv" for system in _SYSTEMS),
    *(f"{system}-feedback.zip" for system in _FEEDBACK_NAMES),
    canvas_api.LIST_NAME,
)


def hand_back(assignment: Assignment, graded: Graded, gradebook: Gradebook | None, output: Path) -> list[str]:
    """Returns what to tell the instructor."""
    files: dict[str, bytes | str] = {}
    remarks = []
    left_out = []
    totals = {result.student: result.points for result in graded.results if result.status == "graded"}
    if gradebook:
        name = f"{gradebook.roster.system}-import.csv"
        files[name] = gradebook.fill(totals, sum(assignment.points.values()))
        remarks.append(" ".join([f"Import {output / name}.", *gradebook.remarks]))
        left_out = [case.student for case in graded.cases if case.student in totals and not case.person]
    elif graded.system in _SYSTEMS:
        ids = {case.student: own for case in graded.cases if (own := _system_id(case))}
        by_system_id = {ids[student]: total for student, total in totals.items() if student in ids}
        left_out = [student for student in totals if student not in ids]
        if table := without_roster(graded.system, assignment.settings.title, by_system_id):
            files[f"{graded.system}-import.csv"] = table
            remarks.append(f"Importing {output / f'{graded.system}-import.csv'} adds a new column.")
        remarks.append(f"To fill in {graded.system.title()}'s own gradebook export, give it with --roster.")
    if left_out:
        remarks.append(f"Graded, but in no import file because the system's id is unknown: {listed(left_out)}.")
    if graded.system == "canvas" or graded.system in _FEEDBACK_NAMES:
        feedback_files, advice = _return_feedback(graded, output)
        files |= feedback_files
        remarks += advice
    for name in _ALL_FILES:
        if name in files:
            write_file(output / name, files[name])
        else:
            (output / name).unlink(missing_ok=True)
    return remarks


def _system_id(case: Case) -> str:
    if case.person and case.person.system_id:
        return case.person.system_id
    senders = [item.sender for item in case.handed if item.sender.system and not item.sender.anonymous]
    if case.borrowed:
        # A Blackboard username is the roster's id. Canvas's number is known only for whoever sent the file.
        return case.student if senders and senders[0].system == "blackboard" else ""
    return senders[0].id if senders else ""


def _return_feedback(graded: Graded, output: Path) -> tuple[dict[str, bytes | str], list[str]]:
    """The file that returns the feedback, and what to tell the instructor."""
    written = [pair for pair in zip(graded.cases, graded.results, strict=True) if pair[0].student in graded.feedback]
    # Feedback shows the answers that were marked, and these may be another student's.
    held = [case.student for case, result in written if result.private and result.concerns]
    cleared = [(case, result) for case, result in written if case.student not in held]
    content: bytes | str
    if graded.system == "canvas":
        name = canvas_api.LIST_NAME
        advice = f"To return the feedback, run: grader upload canvas {output} --url ASSIGNMENT_URL"
        accounts = {case.student: own for case, _ in cleared if (own := _system_id(case)).isdecimal()}
        rows = [[account, graded.feedback[student]] for student, account in accounts.items()]
        content, reached = as_csv([canvas_api.LIST_COLUMNS, *rows]), set(accounts)
    else:
        name = f"{graded.system}-feedback.zip"
        advice = f"Upload {output / name} to return the feedback."
        teams = _students_by_sender(cleared)
        members = {}
        for sender, team in teams.items():
            path = output / graded.feedback[team[0]]
            members[_FEEDBACK_NAMES[graded.system].format(prefix=sender.prefix, suffix=path.suffix)] = path.read_bytes()
        content, reached = as_zip(members), {student for team in teams.values() for student in team}
    remarks = [advice] if reached else []
    if held:
        remarks.append(
            f"Feedback on what may be another's work is held back until you settle review.csv: {listed(held)}."
        )
    if by_hand := [case.student for case, _ in cleared if case.student not in reached]:
        remarks.append(
            f"These have no place of their own in the upload, so return their feedback yourself: {listed(by_hand)}."
        )
    return {name: content} if reached else {}, remarks


def _students_by_sender(marked: Iterable[tuple[Case, Result]]) -> dict[Sender, list[str]]:
    """A team's file goes to every member, so it must not hold anything that the instructor wrote for just one."""
    teams: dict[Sender, dict[str, tuple[object, ...]]] = {}
    for case, result in marked:
        personal = tuple((part.id, part.points, part.override) for part in result.parts if part.override is not None)
        for item in case.handed:
            if item.sender.prefix and not case.borrowed:
                teams.setdefault(item.sender, {})[case.student] = personal
    return {
        sender: students
        for sender, team in teams.items()
        if (students := [student for student, own in team.items() if not own or len(set(team.values())) == 1])
    }
