"""A class's scripts of the sample exam, as one file from a scanner."""

import io
import multiprocessing
import random
import time
from contextlib import closing

import pypdfium2
from PIL import Image, ImageChops

from grader.paper.pictures import Scan
from tests.paper.exams import Exam
from tests.paper.simulator import Hand, as_pdf

DPI = 200
CORES = 2


def _script(assignment, copy):
    """The simulator's own scanner would take twenty minutes over a class, so this one only skews and adds grain."""
    exam, rng, jpegs = Exam(assignment), random.Random(copy), []
    ticks = {"p1a": ["D", "K", "K2"], "p1b": rng.sample(["F2", "G2", "I", "J", "L2"], 4), "p5a": [rng.choice("BC")]}
    sheets = exam.sit(copy, ticks, Hand.at_random(rng), fine=DPI / 72)
    grain = Image.effect_noise(sheets[0].picture.size, 3)
    for sheet in sheets:
        skewed = sheet.picture.convert("L").rotate(rng.choice((0, 180)) + rng.uniform(-1, 1), fillcolor=255)
        jpeg = io.BytesIO()
        ImageChops.add(skewed, grain, offset=-138).save(jpeg, "JPEG", quality=75)
        jpegs.append(jpeg.getvalue())
    return jpegs


def make_stacks(folder, sizes):
    """Prints the exam, and writes a folder of scans for each size of class."""
    roster = folder / "roster.csv"
    roster.write_text("id\n" + "".join(f"s{number:03}\n" for number in range(1, max(sizes) + 1)))
    exam = Exam.sample(folder, "--roster", roster)
    with multiprocessing.Pool(CORES) as pool:
        scripts = pool.starmap(_script, [(exam.assignment, copy) for copy in range(1, max(sizes) + 1)])
    for size in sizes:
        (folder / str(size)).mkdir()
        (folder / str(size) / "scan0001.pdf").write_bytes(as_pdf(page for script in scripts[:size] for page in script))
    return exam


def _render(path, indexes):
    with closing(Scan(path)) as scan:
        for index in indexes:
            scan.picture(index)


def only_rendering(path):
    """Seconds to draw every page as the grader does, on as many cores, and do nothing with it."""
    start, count = time.perf_counter(), len(pypdfium2.PdfDocument(path))
    with multiprocessing.Pool(CORES) as pool:
        pool.starmap(_render, [(path, range(first, min(first + 50, count))) for first in range(0, count, 50)])
    return time.perf_counter() - start
