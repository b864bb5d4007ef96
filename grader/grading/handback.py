"""Writes the files that go back into a learning system."""

from pathlib import Path

from grader.assignment.load import Assignment
from grader.grading.batch import Graded
from grader.lms import canvas_api
from grader.lms.gradebooks import Gradebook, without_roster
from grader.output import as_csv, as_zip, write_file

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
    totals = {result.student: result.points for result in graded.results if result.status == "graded"}
    if gradebook:
        name = f"{gradebook.roster.system}-import.csv"
        files[name] = gradebook.fill(totals, sum(assignment.points.values()))
        remarks.append(" ".join([f"Import {output / name}.", *gradebook.remarks]))
    elif graded.system in _SYSTEMS:
        ids = {case.student: item.sender.id for case in graded.cases for item in case.handed if item.sender.system}
        by_system_id = {ids[student]: total for student, total in totals.items() if student in ids}
        if table := without_roster(graded.system, assignment.settings.title, by_system_id):
            files[f"{graded.system}-import.csv"] = table
            remarks.append(f"Importing {output / f'{graded.system}-import.csv'} adds a new column.")
        remarks.append(f"To fill in {graded.system.title()}'s own gradebook export, give it with --roster.")
    # A group's file is listed once, since the system hands its feedback to every member.
    feedback = {
        item.sender: graded.feedback[case.student]
        for case in reversed(graded.cases)
        for item in case.handed
        if item.sender.system and case.student in graded.feedback
    }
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
    elif feedback and graded.system == "canvas":
        files[canvas_api.LIST_NAME] = _canvas_list(graded)
        remarks.append(f"To return the feedback, run: grader upload canvas {output} --url ASSIGNMENT_URL")
    for name in _ALL_FILES:
        if name in files:
            write_file(output / name, files[name])
        else:
            (output / name).unlink(missing_ok=True)
    return remarks


def _canvas_list(graded: Graded) -> str:
    rows = [list(canvas_api.LIST_COLUMNS)]
    for case in graded.cases:
        ids = [case.person.system_id] if case.person and case.person.system_id else []
        ids += [item.sender.id for item in case.handed if item.sender.system]
        if ids and ids[0].isdecimal() and case.student in graded.feedback:
            rows.append([ids[0], graded.feedback[case.student]])
    return as_csv(rows)
