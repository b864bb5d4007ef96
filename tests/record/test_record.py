"""The record keeps the same promises on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction

import pytest

from grader import GraderError
from grader.record.basis import Basis, Item
from grader.record.decisions import (
    KINDS,
    Accept,
    ClassMark,
    Decision,
    ItemEdit,
    Mark,
    Mend,
    Note,
    Override,
    Owner,
    Pin,
    Placement,
    Route,
    StaleView,
    Tick,
)
from grader.record.opening import open_record
from grader.record.people import Identity
from grader.record.submissions import KeptFile, Submission

AWKWARD = "Zoë'; DROP TABLE people; -- \0 %s"


@pytest.fixture(params=["sqlite", "postgresql"])
def file(request, tmp_path):
    """An assignment's file, whose record is in that kind of database."""
    path = tmp_path / "assignment.yaml"
    if request.param == "postgresql":
        with open_record(path, request.getfixturevalue("new_database")()) as record:
            assert record.place.startswith("postgresql://")
            assert "a-password" not in record.place
    return path


@pytest.fixture
def record(file):
    with open_record(file) as opened:
        yield opened


def enrol(record, *identities):
    return record.enrol([Identity(each) if isinstance(each, str) else each for each in identities])


def mark(person, points):
    return Decision(Mark(points=Fraction(points)), Basis("x1"), person, "a")


def test_every_kind_of_decision_comes_back_whole_in_a_later_command(file):
    third = Fraction(1, 3)
    basis = Basis("x1", "abc", {"'text'": AWKWARD}, third, {"i": Item("i", -third, "So", True), "j": None}, ("a", "b"))
    contents = [
        Mark(("i", "j"), third, -third, AWKWARD, True, True),
        Override(Fraction(0), "Why"),
        ClassMark(third, third, "All"),
        Mend(({"value": "1,5"},), "Typed", is_typed_in=True),
        Accept(stands=False),
        Owner(""),
        ItemEdit(-third, "Slip"),
        Note({"to do": "Ask"}),
        Placement(AWKWARD, "s001", part=None, turns=2),
        Tick("A box", is_ticked=False),
        Pin("key", 0.25, 1.0, AWKWARD),
    ]
    assert {type(content) for content in contents} == set(KINDS.values())
    with open_record(file) as record:
        person = enrol(record, AWKWARD)[AWKWARD]
        made = [Decision(content, basis, person, "a", AWKWARD) for content in contents]
        kept = record.decide("ta1", Route.DESK, made)
    with open_record(file) as record:
        assert record.history() == kept
        assert [replace(each, id=0, action=made[0].action) for each in kept] == made
        assert record.students() == {person: AWKWARD}


def test_a_submission_never_changes_and_a_regrade_adds_none(record):
    person = enrol(record, "s001")["s001"]
    contents = {"first": bytes(range(256)), "second": b""}
    record.keep_contents(contents)
    record.keep_contents(contents)
    for digest in ("first", "first", "second", "first"):
        stray = Submission(None, (KeptFile("stray.csv", "second"),))
        record.add_submissions([Submission(person, (KeptFile(AWKWARD, digest),), "v", "hw.zip"), stray])
    own = [each for each in record.submissions() if each.person]
    assert [each.files for each in own] == [((AWKWARD, digest, ""),) for digest in ("first", "second", "first")]
    assert len(record.submissions()) == len(own) + 1
    assert {digest: record.content(digest) for digest in record.digests()} == contents


def test_a_new_roster_adds_ids_and_never_makes_a_second_person(record):
    def canvas(student, number):
        return Identity(student, accounts=(("canvas", number),), aliases=(number,))

    before = enrol(record, canvas("101", "101"), canvas("102", "102"), "homework")
    # The roster's id for one student is Canvas's number for another.
    after = enrol(record, canvas("102", "101"), canvas("s002", "102"), Identity("s003", aliases=("Homework",)))
    assert list(after.values()) == list(before.values())
    assert enrol(record, canvas("101", "101"), canvas("102", "102"), "homework") == before
    assert enrol(record, "S002") == {"S002": before["102"]}


def test_two_students_of_one_class_are_never_one_person(record):
    enrol(record, Identity("s001", aliases=("answers",)))
    assert len(set(enrol(record, "s001", "answers", Identity("s002", aliases=("answers",))).values())) == 3


def test_undoing_restores_the_earlier_decision_for_one_student_or_for_all(record):
    one, two = enrol(record, "s001", "s002").values()
    first = record.decide("ta1", Route.DESK, [mark(one, 1), mark(two, 1)])[0].action.id
    second = record.decide("ta2", Route.DESK, [mark(one, 2), mark(two, 2)])[0].action.id

    def points():
        return [(found := record.in_force().get(Mark, person, "a")) and found.content.points for person in (one, two)]

    with pytest.raises(StaleView, match="ta2 has changed this since"):
        record.undo("ta1", first)
    record.undo("ta1", second, one)
    assert points() == [1, 2]
    record.undo("ta1", second)
    record.undo("ta1", first)
    assert points() == [None, None]
    assert [each.undone.marker for each in record.history()] == ["ta1"] * 4


def test_of_markers_who_decide_the_same_answer_at_once_exactly_one_is_kept(file, record):
    person = enrol(record, "s001")["s001"]

    def decide(points):
        with open_record(file) as own:
            try:
                return own.decide(f"ta{points}", Route.DESK, [mark(person, points)], {mark(person, 0).subject: 0})
            except StaleView:
                return []

    version = record.version()
    with ThreadPoolExecutor(6) as threads:
        kept = [decision for decisions in threads.map(decide, range(6)) for decision in decisions]
    assert (len(kept), record.history(), record.version()) == (1, kept, version + 1)


def test_a_write_that_fails_half_way_leaves_nothing(record):
    person = enrol(record, "s001")["s001"]
    with pytest.raises(GraderError, match="cannot be used"):
        record.decide("ta1", Route.DESK, [mark(person, 1), replace(mark(person, 2), part=None)])
    assert record.history() == []
