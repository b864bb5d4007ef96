"""`grader grade` on what comes from the scanner."""

import random

import pypdfium2
import pytest

from grader.core.digests import digest
from grader.core.output import as_zip
from grader.record.basis import Basis
from grader.record.decisions import Decision, Owner, Route
from grader.record.opening import open_record
from tests.paper.conftest import QUIZ
from tests.paper.exams import Exam, parts, scanned
from tests.paper.simulator import Hand, Sheet, as_pdf
from tests.support.sheets import put, read_csv, results, run

BY_HAND = {"sum": "marked_by_hand", "why": "marked_by_hand"}
RIGHT = {"line": 2, "cuts": 4, **BY_HAND}


def written_on():
    sheet = Sheet(None, random.Random(0), 2)
    sheet.write(100, 300, Hand())
    return scanned([sheet])[0]


def test_pages_find_their_scripts_in_any_order_and_any_file(quiz, pages):
    upside_down = scanned(quiz.sit(1, {})[1:], turn=182)
    blank = scanned([Sheet(None, random.Random(0), 2)])
    found = quiz.grade({"scan0001.pdf": [pages[2][1], *blank, *upside_down, pages[2][0]], "IMG_7.jpg": pages[1][0]})
    assert list(found) == ["s001", "s002"]
    assert parts(found["s001"]) == RIGHT
    assert [part["findings"][0]["code"] for part in found["s002"]["parts"][:2]] == ["wishful_line", "missed_cut"]
    assert "5 pages scanned: 4 in 2 scripts and 1 blank." in quiz.said
    assert (quiz.out / "feedback" / "s001.html").read_text().count("data:image/jpeg") == 2


def test_every_page_that_waits_is_named_and_holds_back_what_it_may_change(quiz, pages, tmp_path):
    other = Exam(put(tmp_path, {"other/assignment.yaml": QUIZ}) / "other").print("--student", "s001")
    stack = [*pages[1], pages[1][0], pages[2][0], written_on(), scanned(other.sit(1, {}))[1], *pages[3]]
    found = quiz.grade({"scan.pdf": stack, "scan 2.pdf": b"%PDF broken"}, *quiz.roster)
    for line in (
        "scan.pdf, page 3 (s001): There is another scan",
        "scan.pdf, page 5: It has writing, but no code",
        "scan.pdf, page 6: It was printed for another assignment",
        "scan 2.pdf, page 1: It is not a PDF",
        "s002 lacks page 2.",
        "2 in 1 copy to match",
    ):
        assert line in quiz.said
    assert parts(found["s001"])["cuts"] == "repeated_page"
    assert parts(found["s002"])["why"] == "missing_page"
    # A repeated page may be someone else's.
    assert (quiz.out / "feedback" / "s001.html").read_text().count("data:image/jpeg") == 1
    assert {(row["status"], row["total"]) for row in read_csv(quiz.out / "gradebook.csv")} == {("needs_review", "")}


@pytest.mark.parametrize(
    ("ticks", "part", "code"),
    [
        ({"line": ["B", "C1"]}, "line", "unclear_ticks"),
        ({"line": ["B1"]}, "line", "unclear_ticks"),
        ({"cuts": ["C2", "None"]}, "cuts", "unclear_ticks"),
        ({}, "cuts", "unclear_ticks"),
        ({"cuts": ["C2", ("C3", "faint")]}, "cuts", "doubtful_box"),
    ],
)
def test_ticks_that_are_no_plain_answer_go_to_a_person(quiz, ticks, part, code):
    assert parts(quiz.grade({"scan.pdf": scanned(quiz.sit(1, ticks))})["s001"])[part] == code


def test_a_second_run_keeps_nothing_new_and_a_removed_file_stops_counting(quiz, pages):
    quiz.grade({"scan1.pdf": pages[1], "scan2.pdf": pages[2]})
    run("export", "submissions", quiz.assignment, "-o", quiz.folder / "first")
    (quiz.scans / "scan2.pdf").unlink()
    (quiz.scans / "scan1.pdf").rename(quiz.scans / "scan9.pdf")
    assert list(quiz.grade({})) == ["s001"]
    run("export", "submissions", quiz.assignment, "-o", quiz.folder / "second")
    first, second = (read_csv(quiz.folder / name / "submissions.csv") for name in ("first", "second"))
    assert first == second
    assert (quiz.folder / "second" / first[-1]["saved_as"]).read_bytes().startswith(b"\xff\xd8")


def test_a_zip_of_stacks_is_sorted_too(quiz, pages):
    put(quiz.folder, {"all.zip": as_zip({"scan1.pdf": as_pdf(pages[1][:1]), "scan2.pdf": as_pdf(pages[1][1:])})})
    run("grade", quiz.assignment, quiz.folder / "all.zip", "-o", quiz.out, "--no-pdf")
    assert parts(results(quiz.out)["s001"]) == RIGHT


@pytest.mark.parametrize("has_roster", [False, True])
def test_scans_that_are_named_for_a_student_are_theirs(quiz, pages, has_roster):
    files = {"s004.pdf": pages[4], "s003.jpg": written_on(), "s002.pdf": pages[1]}
    found = quiz.grade(files, *(quiz.roster if has_roster else ()))
    assert parts(found["s004"])["line"] == 2
    assert "has to be marked by hand" in found["s003"]["reason"]
    # The file says s002, and the codes say s001.
    assert "2 in 1 copy to match" in quiz.said
    assert not any("files" in found.get(student, {}) for student in ("s001", "s002"))


def test_a_name_is_no_students_if_it_holds_several_scripts_or_shares_one(quiz, pages):
    assert list(quiz.grade({"midterm.pdf": [*pages[1], *pages[2]], "a.jpg": pages[4][0], "b.jpg": pages[4][1]})) == [
        "s001",
        "s002",
    ]
    assert "2 in 1 copy to match" in quiz.said


def test_photocopies_of_one_worksheet_still_work(tmp_path):
    exam = Exam(put(tmp_path, {"quiz/assignment.yaml": QUIZ}) / "quiz").print("--copies", "1")
    exam.pdf = pypdfium2.PdfDocument(tmp_path / "print" / "worksheet-on-paper.pdf")
    first, second = (scanned(exam.sit(1, {"cuts": ticks})) for ticks in (["C2", "C3"], ["None"]))
    found = exam.grade({"s001.pdf": first, "s002.pdf": second, "scan.pdf": [*second, *first]})
    assert {student: parts(each)["cuts"] for student, each in found.items()} == {"s001": 4, "s002": 0}
    assert "4 in 2 copies to match" in exam.said


def test_a_late_scan_in_a_download_is_still_late(quiz, pages):
    (quiz.assignment / "assignment.yaml").write_text(QUIZ + "late: {percent: 50, deducted_by: grader}\n")
    (result,) = quiz.grade({"synthetic_LATE_101_2001_quiz.pdf": pages[4]}).values()
    assert (result["late"], parts(result)["line"]) == (True, 2)


def test_an_edit_after_printing_cannot_misplace_an_answer(quiz, pages):
    file, (line, cuts) = quiz.assignment / "assignment.yaml", QUIZ.splitlines(keepends=True)[8:10]
    file.write_text(QUIZ.replace(line + cuts, cuts + line).replace("A quiz", "A quiz\ntext: " + "Words. " * 300))
    assert parts(quiz.grade({"scan.pdf": pages[1]})["s001"]) == RIGHT
    file.write_text(QUIZ.replace("[2, 4, 6]", "[6, 4, 2]").replace("id: why", "id: reason"))
    after = quiz.grade({})["s001"]["parts"]
    assert [part["findings"][0]["code"] for part in after[:2]] == ["changed_since_printing"] * 2
    assert after[3]["status"] == "needs_review"


def test_a_stack_from_a_lost_record_is_no_student(quiz, pages):
    (quiz.assignment / "marking.db").unlink()
    assert list(quiz.grade({"scan0001.pdf": pages[1], "s002.pdf": pages[2]})) == ["s002"]
    assert quiz.said.count("with another marking.db") == 3


def test_what_was_printed_and_sorted_moves_to_postgresql(quiz, pages, new_database):
    quiz.grade({"scan1.pdf": pages[1]})
    found = quiz.grade({"scan2.pdf": pages[2]}, "--database", new_database())
    assert (parts(found["s001"]), parts(found["s002"])["cuts"]) == (RIGHT, 0)


def test_pages_that_are_mixed_up_between_named_files_go_to_nobody(quiz, pages):
    files = {"s003.pdf": [pages[3][0], pages[4][1], written_on()], "s004.pdf": [pages[4][0], pages[3][1]]}
    found = quiz.grade(files, *quiz.roster)
    assert "5 pages scanned: 4 in 4 copies to match and 1 waiting" in quiz.said
    assert [(found[student]["status"], "files" in found[student]) for student in ("s003", "s004")] == [
        ("needs_review", False)
    ] * 2


def test_nobody_is_absent_while_a_foreign_pile_waits(quiz, pages):
    (quiz.assignment / "marking.db").unlink()
    assert {each["status"] for each in quiz.grade({"scan.pdf": pages[1]}, *quiz.roster).values()} == {"needs_review"}


def test_a_scan_that_a_marker_gave_to_a_student_stays_theirs(quiz):
    photo = written_on()
    with open_record(quiz.assignment / "assignment.yaml") as record:
        record.decide("ta", Route.DESK, [Decision(Owner("s003"), Basis(files=digest(photo)), name="IMG_1.jpg")])
    assert quiz.grade({"IMG_1.jpg": photo}, *quiz.roster)["s003"]["files"] == ["IMG_1.jpg"]
