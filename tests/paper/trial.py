"""Prints the table of simulated scans in docs/paper.md: python -m tests.paper.trial [SCRIPTS] [SEED]"""

import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pypdfium2

from grader.paper.pictures import Scan
from grader.paper.reading import read_page
from grader.paper.scanned import Found
from grader.paper.ticks import State, read_boxes
from tests.paper.exams import Exam
from tests.paper.simulator import UNCLEAR, Device, Hand, Sheet, as_pdf


def fill_in(sheet, boxes, hand):
    """For each box: what was drawn, and whether it was meant as a tick."""
    drawn = []
    for box in boxes:
        kind = sheet.rng.choices(["empty", "clean", *UNCLEAR], [76, 19, *[0.5] * len(UNCLEAR)])[0]
        if kind == "clean":
            sheet.mark(box.centre, hand)
        elif kind != "empty":
            sheet.unclear(box.centre, hand, kind)
        drawn.append((hand.style if kind == "clean" else kind, UNCLEAR.get(kind, kind == "clean")))
    return drawn


def sit(pdf, printed, seed):
    """One script's pages that have boxes. Returns each box's drawing, meaning and ink, and what became of each page."""
    rng, copies = random.Random(seed), {copy.number: copy for copy in printed.copies.values() if copy.number}
    copy = rng.randrange(len(copies))
    layout = printed.layouts[copies[copy + 1].layout]
    hand, boxes, pages = Hand.at_random(rng), [], Counter()
    for number in (number for number in range(1, layout.page_count + 1) if layout.boxes_on(number)):
        sheet, device = Sheet(pdf[copy * layout.page_count + number - 1], rng), Device.at_random(rng)
        drawn = fill_in(sheet, layout.boxes_on(number), hand)
        if rng.random() < 0.4:
            sheet.hide_corner(rng.randrange(4), is_folded=rng.random() < 0.5)
        jpeg = device.capture(sheet)
        with closing(Scan(jpeg if device.perspective else as_pdf([jpeg]))) as scan:
            reading = read_page(scan.picture(0), printed)
        is_right = reading.code and (reading.code.copy, reading.code.page) == (copy + 1, number)
        pages["to a person" if reading.found is not Found.OURS else "sorted" if is_right else "missorted"] += 1
        inks = reading.boxes or [None] * len(drawn)
        boxes += [(*each, ink, device) for each, ink in zip(drawn, inks, strict=True)]
    return hand, boxes, pages


def verdicts(boxes):
    for (kind, is_meant, *_), state in zip(boxes, read_boxes([box[2] for box in boxes]), strict=True):
        is_right = (state is State.TICKED) == is_meant
        yield kind, "to a person" if state is State.DOUBTFUL else "read" if is_right else "misread"


def _sit_from_file(path, printed, seed):
    return sit(pypdfium2.PdfDocument(path), printed, seed)


def run(scripts, seed):
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        exam = Exam.sample(Path(folder), "--copies", "20")
        return list(pool.map(partial(_sit_from_file, exam.to_print, exam.printed), range(seed, seed + scripts)))


def main(scripts=170, seed=3_000_000):
    counts, pages = Counter(), Counter()
    for _, boxes, own_pages in run(scripts, seed):
        counts.update(verdicts(boxes))
        pages += own_pages
    outcomes = ("read", "to a person", "misread")
    print(f"| the box | {' | '.join(outcomes)} |\n|---|---|---|---|")
    clean = ("empty", "tick", "cross", "shading")
    for kind in (*clean, *UNCLEAR):
        print(f"| {kind} | {' | '.join(f'{counts[kind, outcome]:,}' for outcome in outcomes)} |")
    doubted = sum(counts[kind, "to a person"] for kind in clean)
    share = doubted / sum(counts[kind, outcome] for kind in clean for outcome in outcomes)
    print(f"{counts.total():,} boxes. {share:.1%} of the clean ones went to a person. Pages: {dict(pages)}")
    misread = sum(count for (_, outcome), count in counts.items() if outcome == "misread")
    return bool(misread or pages["missorted"] or share >= 0.03)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
