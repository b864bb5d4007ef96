"""Who is in the course: personal links, roles, and each student's own data."""

import tempfile
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from grader.core.errors import GraderError
from grader.core.output import as_csv, as_zip, escape_formula, file_stem, write_file
from grader.core.text import fold
from grader.grading.erasing import erase_student
from grader.grading.results import LONGEST_ID
from grader.lms.roster import Roster
from grader.lms.roster_file import read_roster
from grader.record.members import Member, Role
from grader.record.passes import Purpose
from grader.record.people import Identity
from grader.record.personal_data import export_person
from grader.server.course.pages import go_to, page
from grader.server.course.routing import course_of, member_of
from grader.server.course.teach.forms import Form, member_numbered
from grader.server.course.teach.progress import Student
from grader.server.downloads import download
from grader.server.listing import Listing


def everyone(request: Request) -> Response:
    record = course_of(request).record
    members = record.members.all()
    known = {member.person for member in members}
    # Those who are known only from a download have data too.
    others = [Student(person, *name) for person, name in record.of("").names().items() if person not in known]
    return page(
        request,
        "course/teach/people.html",
        members=Listing.of(
            sorted(members, key=lambda each: not each.is_staff), request.query_params, lambda each: each.label
        ),
        others=Listing.of(sorted(others, key=lambda each: each.id), request.query_params, lambda each: each.label),
        with_links=record.passes.people_with(Purpose.LINK),
    )


def add_roster(request: Request, form: Form) -> Response:
    roster = _read_roster(form)
    identities = [
        Identity(each.id, each.name, ((roster.system, each.system_id),) if each.system_id else (), each.aliases)
        for each in roster.people
    ]
    record = course_of(request).record
    students = [each for each in record.members.admit(identities, Role.STUDENT) if each.is_active and not each.is_staff]
    kept = () if form.text("renew") else record.passes.people_with(Purpose.LINK)
    return _new_links(request, [student for student in students if student.person not in kept])


def _read_roster(form: Form) -> Roster:
    files = form.files("roster")
    if len(files) != 1:
        raise GraderError("Choose a roster: a gradebook export, or a list with one id on each line.")
    [(name, content)] = files.items()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "roster")
        write_file(path, content)
        try:
            return read_roster(path)
        except GraderError as error:
            raise GraderError(str(error).replace(str(path), name)) from None


def add_person(request: Request, form: Form) -> Response:
    members, student, name = course_of(request).record.members, form.text("student"), form.text("name")
    if not student or max(len(student), len(name)) > LONGEST_ID:
        raise GraderError(f"Give an id. An id or a name may have up to {LONGEST_ID} characters.")
    known = {each.person for each in members.all()}
    [member] = members.admit([Identity(student, name)], _role(form))
    if member.person in known:
        raise GraderError(f"{student} is already in the course. Find them in the list, to change their role or link.")
    return _new_links(request, [member])


def _role(form: Form) -> Role:
    if form.text("role") not in [role.value for role in Role]:
        raise GraderError("Choose a role.")
    return Role(form.text("role"))


def _new_links(request: Request, members: Sequence[Member]) -> Response:
    """Their old links stop working. The new ones are shown only now, since the record keeps only their digests."""
    course = course_of(request)
    secrets = course.record.passes.replace_links([member.person for member in members])
    links = [(member, course.address.url(f"/in/{secret}")) for member, secret in zip(members, secrets, strict=True)]
    rows = [[escape_formula(member.student), escape_formula(member.name), link] for member, link in links]
    table = b64encode(as_csv([["student", "name", "link"], *rows], for_excel=True).encode()).decode()
    return page(request, "course/teach/links.html", links=links, table=table)


def _named(request: Request) -> Student:
    names = course_of(request).record.of("").names()
    person = next((each for each in names if str(each) == request.path_params["person"]), None)
    if person is None:
        raise HTTPException(404, "This person is not in the course.")
    return Student(person, *names[person])


def one_person(request: Request) -> Response:
    record, person = course_of(request).record, _named(request)
    has_link = person.person in record.passes.people_with(Purpose.LINK)
    member = record.members.get(person.person)
    return page(request, "course/teach/person.html", person=person, member=member, has_link=has_link)


def change_person(request: Request, form: Form) -> Response:
    record, member = course_of(request).record, member_numbered(request, request.path_params["person"])
    if member.person == member_of(request).person or member.is_owner:
        raise GraderError("You cannot change your own role or link, nor the owner's.")
    match form.text("change"):
        case "role":
            record.members.appoint(member.person, _role(form))
        case "link":
            return _new_links(request, [member])
        case "revoke":
            record.passes.revoke(member.person)
        case "shut out":
            record.members.set_active(member.person, False)
            record.passes.revoke(member.person)
        case "let in":
            record.members.set_active(member.person, True)
    return go_to(request, f"/people/{member.person}")


def export(request: Request) -> Response:
    person = _named(request)
    files = export_person(course_of(request).record.database, person.person)
    return download(f"{file_stem(person.id)}.zip", as_zip(files), "application/zip")


def erase(request: Request, form: Form) -> Response:
    course, person = course_of(request), _named(request)
    member = course.record.members.get(person.person)
    if member and member.is_staff:
        raise GraderError("Only a student can be erased.")
    if fold(form.text("student")) != fold(person.id):
        raise GraderError(f"Nothing was erased. To erase this student, type their id, {person.id}.")
    left = erase_student(course.record, person.person)
    course.desks.close()
    return page(request, "course/teach/erased.html", person=person, left=left)
