"""Writes the files that go back into a learning system."""

from fractions import Fraction
from pathlib import Path

from grader.assignment.load import Assignment
from grader.grading.batch import Graded
from grader.grading.identity import Case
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
    feedback = _feedback_by_sender(graded)
    if feedback and graded.system in _FEEDBACK_NAMES:
        members = {
            _FEEDBACK_NAMES[graded.system].format(prefix=sender.prefix, suffix=Path(path).suffix): (
                output / path
            ).read_bytes()
            for sender, path in feedback.items()
            if sender.prefix
        }
        files[f"{graded.system}-feedback.zip"] = as_zip(members)
        remarks.append(f"Upload {output / f'{graded.system}-feedback.zip'} to return the feedback.")
        if held := len({item.sender for case in graded.cases for item in case.handed if item.sender.prefix}) - len(
            members
        ):
            remarks.append(f"It leaves out {held} whose owner is in doubt, or whose team members' overrides differ.")
    elif feedback and graded.system == "canvas":
        files[canvas_api.LIST_NAME] = _canvas_list(graded)
        remarks.append(f"To return the feedback, run: grader upload canvas {output} --url ASSIGNMENT_URL")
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


def _feedback_by_sender(graded: Graded) -> dict[Sender, str]:
    """A team's file goes to every member, so it must not hold anything that the instructor wrote for just one."""
    members: dict[Sender, list[tuple[list[tuple[str, Fraction, str]], str]]] = {}
    for case, result in zip(graded.cases, graded.results, strict=True):
        personal = [(part.id, part.points, part.override) for part in result.parts if part.override is not None]
        for sender in {item.sender for item in case.handed if item.sender.system and not case.borrowed}:
            if case.student in graded.feedback and not (result.private and result.concerns):
                members.setdefault(sender, []).append((personal, graded.feedback[case.student]))
    return {
        sender: min(team)[1] for sender, team in members.items() if not min(team)[0] or min(team)[0] == max(team)[0]
    }


def _canvas_list(graded: Graded) -> str:
    rows = [
        [_system_id(case), graded.feedback[case.student]] for case in graded.cases if case.student in graded.feedback
    ]
    return as_csv([canvas_api.LIST_COLUMNS, *(row for row in rows if row[0].isdecimal())])
