"""Prints the table in docs/speed.md. Run it with `make bench`, or name sections: python -m benchmarks.run pdf check"""

import compileall
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import deadline, desk, editor, paper, peers
from benchmarks.memory import megabytes
from benchmarks.peers import BIN, timed
from grader.games.tictactoe import TicTacToe
from grader.solvers.growing import grow
from grader.solvers.values import Valuation
from tests.support import students, trees
from tests.support.sheets import ROOT, SEARCH, TREES, as_csv, as_json, key, mark_one, pose, put, results, shipped

SHEETS = (SEARCH, TREES)
RUNS = 5
_NO_RECORD = shutil.ignore_patterns("marking*")


def make_class(folder, sheet, size):
    rng, right = random.Random(1), key(shipped(sheet))
    for number in range(size):
        answers, student = students.answers(rng, right), f"s{number:05}"
        # Named inside, as the files from a kit are.
        table, document = as_csv({"student": [{"value": student}]} | answers), as_json(answers, student=student)
        put(folder, {f"{student}.csv": table} if number % 2 else {f"{student}.json": document})
    return folder


def grade(sheet, submissions, output, *options, status="graded"):
    """Seconds from start to exit, and the peak memory."""
    # Each output folder has a record of its own, so that a first run stores every file.
    own = shutil.copytree(sheet, output.with_name(f"{output.name}-key"), dirs_exist_ok=True, ignore=_NO_RECORD)
    command = [BIN / "grader", "grade", own, submissions, "-o", output, "--jobs", "2", *options]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process, ThreadPoolExecutor() as waiter:
        ended = waiter.submit(process.wait)
        # Looking more often takes the cores from the work that is being timed.
        while not wait([ended], timeout=0.5).done:
            peak = max(peak, megabytes(process.pid))
    seconds = time.perf_counter() - start
    assert process.returncode == 0
    assert {entry["status"] for entry in results(output).values()} == {status}
    return seconds, peak


def row(work, ours, beside, ratio, target, met):
    print(f"| {work} | {ours} | {beside} | {ratio} | {target} | {'yes' if met else '**no**'} |", flush=True)


def medians(runs):
    return [median(times) for times in zip(*runs, strict=True)]


def ms(seconds):
    return f"{1000 * seconds:,.1f} ms" if seconds < 0.1 else f"{1000 * seconds:,.0f} ms"


def marking(folder):
    for sheet, target in ((SEARCH, 100), (TREES, 75)):
        submissions = make_class(folder / sheet.name, sheet, 1000)
        runs = [
            (grade(sheet, submissions, folder / f"{sheet.name}-{run}", "--no-pdf")[0], timed(peers.check50(folder), 5))
            for run in range(RUNS)
        ]
        seconds, check50 = medians(runs)
        each = seconds / 1000
        work, speed = f"1,000 students, `--no-pdf`, {sheet.name}", check50 / each
        row(work, f"{ms(each)} each", f"check50, {ms(check50)}", f"{speed:.0f}× faster", f"{target}×", speed >= target)


def growth(folder):
    for sheet in SHEETS:
        times = {}
        for size in (1000, 10_000):
            submissions = make_class(folder / f"{sheet.name}-{size}", sheet, size)
            times[size], peak = grade(sheet, submissions, folder / f"{sheet.name}-{size}-out", "--no-pdf")
        ours, beside = f"{times[10_000]:.1f} s, {peak:.0f} MB", f"1,000 students, {times[1000]:.1f} s"
        work, ratio = f"10,000 students, `--no-pdf`, {sheet.name}", times[10_000] / times[1000]
        row(work, ours, beside, f"{ratio:.1f}× the time", "11×, 500 MB", ratio <= 11 and peak < 500)


def _grade_and_regrade(sheet, submissions, output, seed):
    """Seconds for a bare page, for the first run, and for a second after one file has changed."""
    page = peers.weasyprint_page()
    first, _ = grade(sheet, submissions, output)
    put(submissions, {"s00001.csv": as_csv(students.answers(random.Random(seed), key(shipped(sheet))))})
    again, _ = grade(sheet, submissions, output)
    return page, first, again


def pdf(folder):
    for sheet in SHEETS:
        submissions = make_class(folder / sheet.name, sheet, 300)
        runs = [_grade_and_regrade(sheet, submissions, folder / f"{sheet.name}-{run}", 2 + run) for run in range(RUNS)]
        page, first, again = medians(runs)
        work, ratio = f"300 students with PDFs, {sheet.name}", first / 300 / page
        beside = f"one WeasyPrint page, {ms(page)}"
        row(work, f"{ms(first / 300)} each", beside, f"{ratio:.1f}× as long", "3×", ratio <= 3)
        work = "A regrade after one file changes, with the report"
        row(work, f"{again:.1f} s", f"the first run, {first:.1f} s", f"{again / first:.1%}", "10%", again <= first / 10)


def check(folder):
    for sheet in SHEETS:
        answers = put(folder, {"one.csv": as_csv(students.answers(random.Random(3), key(shipped(sheet))))}) / "one.csv"
        ours = partial(subprocess.run, [BIN / "grader", "check", sheet, answers], capture_output=True)
        assert b"Total: " in ours().stdout
        seconds, check50 = peers.in_turns([ours, peers.check50(folder)], 21)
        ratio = seconds / check50
        row(
            f"`grader check`, cold, {sheet.name}",
            ms(seconds),
            f"check50, {ms(check50)}",
            f"{ratio:.2f}× as long",
            "1×",
            ratio <= 1,
        )


def solving(folder):
    def solve():
        root, valuation = grow(TicTacToe(), shared=True), Valuation()
        assert valuation(root) == ((0, 0),)

    ours, theirs = timed(solve, 7), peers.value_iteration()
    speed = theirs / ours
    row(
        "All 5,478 tic-tac-toe positions",
        ms(ours),
        f"OpenSpiel, {ms(theirs)}",
        f"{speed:.1f}× faster",
        "5×",
        speed >= 5,
    )
    game = {"kind": "tree", "random": {"depth": 4, "branching": 2, "values": [1, 30]}}
    assignment = pose(game, {"ask": "alphabeta"}, {"ask": "alphabeta", "order": "right_to_left"}, seed="bench")
    check50 = timed(peers.check50(folder), 9)
    # Once only, since a second time would find the first's work cached.
    seconds = timed(lambda: [key(assignment, f"s{number:04}") for number in range(1000)])
    ratio = seconds / (10 * check50)
    row(
        "1,000 variants, drawn and solved",
        ms(seconds),
        f"10 check50 runs, {ms(10 * check50)}",
        f"{ratio:.2f}× as long",
        "1×",
        ratio < 1,
    )


def _mark_afresh(assignment, rows):
    """A right tree that is remembered would not be marked at all."""
    for question in assignment.sheet("s001").questions:
        question.known_right.clear()
    return mark_one(assignment, rows)


def repairing(folder):
    assignment = pose({"kind": "nim", "piles": [3, 4], "take": [1, 2]}, {"ask": "tree"})
    for label in ("state", "move"):
        right = trees.only(key(assignment)["a"], label, "value")
        slipped = trees.with_link_slips(right, 20, random.Random(4))
        assert mark_one(assignment, slipped)["status"] == "partial"
        ours, plain = peers.in_turns([partial(_mark_afresh, assignment, rows) for rows in (slipped, right)], 5)
        work = f"{len(right)} rows of {label}s, with 20 wrong links"
        row(work, ms(ours), f"the right tree, {ms(plain)}", f"{ours / plain:.0f}× as long", "100×", ours <= 100 * plain)


def typing(folder):
    small, large = editor.keystrokes(folder)
    beside, ratio = f"a tree of 30 nodes, {ms(small)}", large / small
    row("A keystroke in a tree of 497 nodes", ms(large), beside, f"{ratio:.1f}× as long", "2×", ratio <= 2)


def dealing(folder):
    small, large = desk.next_answers(folder)
    beside, ratio = f"a class of 100, {ms(small)}", large / small
    row("The desk's next answer, in a class of 1,000", ms(large), beside, f"{ratio:.1f}× as long", "2×", ratio <= 2)


def saving(folder):
    ours, bare = deadline.deadline(folder)
    save, plain = deadline.p95(ours.saves), deadline.p95(bare.saves)
    work, beside = "A save at a deadline of 1,000 students", f"a bare route, {ms(plain)}"
    row(work, ms(save), beside, f"{save / plain:.1f}× as long", "3×", save <= 3 * plain)
    faults = f"{ours.lost} lost, {ours.refused.total()} refused"
    row("Their saves and hand-ins", faults, "", "", "none", not (ours.lost or ours.refused))
    row("The course server's memory meanwhile", f"{ours.megabytes:.0f} MB", "", "", "500 MB", ours.megabytes < 500)


def browsing(folder):
    small, large = (deadline.pages(folder / str(size), size) for size in (1000, 10_000))
    for path, seconds in large.items():
        # A student's page shows one student, and an instructor's shows them all.
        ratio, target = seconds / small[path], 2 if path in deadline.PAGES["student"] else 11
        work, beside = f"The page `{path}`, in a class of 10,000", f"a class of 1,000, {ms(small[path])}"
        row(work, ms(seconds), beside, f"{ratio:.1f}× as long", f"{target}×", ratio <= target)


def sorting(folder):
    exam, runs = paper.make_stacks(folder, (100, 300)), {}
    for size in (100, 300):
        # The run needs what was printed, so it starts with a copy of the record.
        shutil.copytree(exam.assignment, folder / f"{size}-out-key")
        runs[size] = grade(
            exam.assignment, folder / str(size), folder / f"{size}-out", "--no-pdf", status="needs_review"
        )
        assert len(results(folder / f"{size}-out")) == size
    (seconds, large), (_, small) = runs[300], runs[100]
    rendering = paper.only_rendering(folder / "300" / "scan0001.pdf")
    work, ratio = "Sorting 300 scripts of nine pages, and marking their ticks", seconds / rendering
    row(work, f"{seconds:.0f} s", f"only rendering them, {rendering:.0f} s", f"{ratio:.2f}× as long", "2×", ratio <= 2)
    beside, ratio = f"100 scripts, {small:.0f} MB", large / small
    row("Its memory", f"{large:.0f} MB", beside, f"{ratio:.2f}× as much", "1.2×", ratio <= 1.2)


SECTIONS = {
    section.__name__: section
    for section in (marking, growth, pdf, check, solving, repairing, typing, dealing, saving, browsing, sorting)
}


def main():
    # As installing does. A checkout has no compiled files where Python is told not to write them.
    compileall.compile_dir(ROOT / "grader", quiet=1)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print("| work | grader | beside | ratio | target | met |\n|---|---|---|---|---|---|")
    for name in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory() as folder:
            SECTIONS[name](Path(folder))


if __name__ == "__main__":
    main()
