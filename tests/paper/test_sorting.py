"""The laws of sorting, on random piles with random placements."""

import random
from collections import Counter

import pytest

from grader.paper.codes import Code
from grader.paper.layout import A4, Layout
from grader.paper.names import is_by_a_device
from grader.paper.printed import Printed
from grader.paper.scanned import Found, Reading
from grader.paper.sorting import Page, Sorter, Why
from grader.record.decisions import Decision, InForce, Placement
from grader.record.paper import Copy, Stack, copy_key

STUDENTS = {1: "s001", 2: "s002", 3: "", 4: "", 5: "s001"}
COPIES = {
    ("P", number): Copy("P", number, "bbbb" if number == 5 else "aaaa", "", own) for number, own in STUDENTS.items()
}
PRINTED = Printed(COPIES, dict.fromkeys(("aaaa", "bbbb"), Layout(A4, 3, ())))


def random_pages(rng):
    stacks = [Stack(f"stack{number}", "scan.pdf", "here", 0, is_sorted=True) for number in range(2)]
    codes = [Code("P", copy, "AAAA", page) for copy in STUDENTS for page in range(4)]
    readings = [Reading(Found.OURS, code) for code in rng.choices(codes, k=20)]
    readings += [Reading(found) for found in Found if found is not Found.OURS]
    return stacks, [Page(rng.choice(stacks), number, "jpeg", each) for number, each in enumerate(readings)]


@pytest.mark.parametrize("seed", range(60))
def test_every_page_ends_in_one_place_and_with_nobody_but_its_own_student(seed):
    rng = random.Random(seed)
    stacks, pages = random_pages(rng)
    matched = {3: rng.choice(["s002", "s003"])} if rng.random() < 0.7 else {}
    placed = {page.key: Placement("", rng.choice(["", "s004"]), rng.randrange(5)) for page in rng.sample(pages, 3)}
    placements = placed | {copy_key("P", copy): Placement("", student) for copy, student in matched.items()}
    decisions = InForce(Decision(content, name=name) for name, content in placements.items())
    sorting = Sorter(PRINTED, decisions, {}, str).sort(stacks, pages)

    in_scripts = [(page, student) for student, pile in sorting.piles.items() for page in pile.every_page]
    waiting = [each.page for each in sorting.loose if each.why is not Why.REPEATED]
    waiting += [page for bundle in sorting.unmatched for page in bundle.pages]
    places = [*(page for page, _ in in_scripts), *waiting, *sorting.blank, *sorting.set_aside]
    assert Counter(page.key for page in places) == Counter(page.key for page in pages)
    for page, student in in_scripts:
        owner = placed[page.key].student if page.key in placed else (STUDENTS | matched)[page.reading.code.copy]
        assert student == owner
    doubled = [page for pile in sorting.piles.values() for own in pile.pages.values() if len(own) > 1 for page in own]
    assert doubled == [each.page for each in sorting.loose if each.why is Why.REPEATED]


@pytest.mark.parametrize(
    "name",
    ["scan0001", "IMG_2041", "Adobe Scan 3", "PXL_20261230_101500", "20261230101500", "2026-12-30 10.15", "SKM_C458"],
)
def test_a_devices_name_is_no_students(name):
    assert is_by_a_device(name)


@pytest.mark.parametrize("name", ["s001", "20261230", "2026001234", "scanlon", "page@example.edu", "docherty7"])
def test_a_students_id_is_no_devices_name(name):
    assert not is_by_a_device(name)
