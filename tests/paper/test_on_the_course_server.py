import time
from contextlib import closing

import pytest

from grader.record.members import Role
from grader.record.paper import copy_key
from grader.record.personal_data import erase_person, export_person
from tests.paper.conftest import QUIZ, TICKS
from tests.paper.exams import Exam, scanned
from tests.paper.simulator import as_pdf
from tests.support.course import Site, give_mark, lay_out, release, released
from tests.support.sheets import put

DESK = "/teach/hw1/desk"


@pytest.fixture
def course(tmp_path):
    """It has printed the quiz for s001 and s002, and s003 joined afterwards."""
    with closing(Site(lay_out(tmp_path / "course", QUIZ))) as site:
        site.instructor = site.browser("teacher", Role.INSTRUCTOR)
        site.students = {student: site.browser(student) for student in ("s001", "s002")}
        site.exam = Exam(site.folder / "keys" / "hw1")
        printed = site.instructor.post("/teach/hw1/print", data={"personal": "on"})
        put(site.exam.folder, {"print/to-print.pdf": printed.content})
        site.member("s003")
        yield site


def upload(site, content):
    response = site.instructor.post(f"{DESK}/stack", params={"name": "scan.pdf"}, content=content)
    while "still-sorting" in site.instructor.get(f"{DESK}/paper").text:
        time.sleep(0.05)
    return response


def sat(site, copy):
    return scanned(site.exam.sit(copy, TICKS[copy]))


def test_an_exam_goes_from_the_printer_to_each_students_own_pages(course):
    assert course.instructor.get("/teach/hw1/spare-page.pdf").content.startswith(b"%PDF")
    assert "not a PDF or a photo" in upload(course, b"part,value").json()["error"]
    stack = as_pdf([*sat(course, 2), *sat(course, 1)])
    assert upload(course, stack).status_code == 200
    assert "sorted already" in upload(course, stack).json()["error"]
    for student in course.students:
        for part in ("sum", "why"):
            give_mark(course.instructor, student, part, "1")
    assert course.students["s001"].get("/work/hw1/marks").status_code == 404
    release(course.instructor)
    assert released(course)["s001"] == 8
    assert course.instructor.get("/teach/hw1/").text.count("On paper") == 2
    assert course.students["s001"].get("/work/hw1/marks").text.count("data:image/jpeg") == 2
    assert course.students["s001"].get("/work/hw1/feedback.pdf").content.count(b"DCTDecode") == 2


def test_nobody_gets_a_zero_while_a_page_could_be_theirs(course):
    upload(course, scanned([course.exam.blank_page(1, 1).back(0.25)])[0])
    release(course.instructor, zeros="on")
    assert released(course) == {}


def test_erasing_a_student_takes_their_pages_and_no_one_elses(course):
    first = sat(course, 1)
    upload(course, as_pdf([*first, *sat(course, 2), *scanned(course.exam.sit(1, {}), turn=2)[:1]]))
    record, person = course.record.of("hw1"), course.member("s001").person
    assert sum(name.endswith(".jpg") for name in export_person(record.database, person)) == 1
    theirs, others = ({page.picture for page in record.paper.pages() if page.copy == copy} for copy in (1, 2))
    erase_person(record.database, person)
    assert (len(theirs), theirs & record.digests(), others & record.digests()) == (3, set(), others)
    shown = course.instructor.get(f"{DESK}/paper").text
    assert "2 pages scanned: 2 in 1 script." in shown
    assert "s001" not in shown


def test_erasure_follows_a_copy_that_another_student_sat(course):
    upload(course, as_pdf(sat(course, 1)))
    record = course.record.of("hw1")
    (key,) = {copy_key(page.printing, page.copy) for page in record.paper.pages()}
    seen = 0
    for student in ("s003", "s002"):
        sent = {"name": key, "owner": student, "seen": seen}
        seen = course.instructor.post(f"{DESK}/sort/place", json=sent).json()["seen"][""]
        course.instructor.get(f"{DESK}/paper")
    assert not any(name.endswith(".jpg") for name in export_person(record.database, course.member("s003").person))
    erase_person(record.database, course.member("s001").person)
    assert "2 pages scanned: 2 in 1 script." in course.instructor.get(f"{DESK}/paper").text
    pictures = {page.picture for page in record.paper.pages()}
    erase_person(record.database, course.member("s002").person)
    assert "0 pages scanned." in course.instructor.get(f"{DESK}/paper").text
    assert not pictures & record.digests()


def test_released_pages_are_withheld_once_they_turn_out_not_to_be_the_students(course):
    upload(course, as_pdf(sat(course, 1)))
    for part in ("sum", "why"):
        give_mark(course.instructor, "s001", part, "1")
    release(course.instructor)
    (key,) = {copy_key(page.printing, page.copy) for page in course.record.of("hw1").paper.pages()}
    course.instructor.post(f"{DESK}/sort/place", json={"name": key, "owner": "s002"}).raise_for_status()
    course.instructor.get(f"{DESK}/paper")
    assert "data:image/jpeg" not in course.students["s001"].get("/work/hw1/marks").text
    assert course.students["s001"].get("/work/hw1/feedback.pdf").status_code == 404
    release(course.instructor)
    assert released(course) == {"s001": 0, "s002": 8}
