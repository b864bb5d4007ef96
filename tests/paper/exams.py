"""A printed exam, for tests to fill in and scan."""

import random
import shutil
from functools import cached_property

import pypdfium2

from grader.paper.printed import Printed
from grader.record.opening import open_record
from tests.paper.simulator import Device, Hand, Sheet, as_pdf
from tests.support.sheets import ROOT, put, results, run


class Exam:
    def __init__(self, assignment):
        """`assignment` is a folder of its own, since printing writes the record there."""
        self.assignment, self.folder = assignment, assignment.parent
        self.to_print, self.scans, self.out = (self.folder / name for name in ("print/to-print.pdf", "scans", "out"))

    def print(self, *options):
        self.said = run("kit", self.assignment, "--on-paper", "-o", self.folder / "print", *options).stdout
        return self

    def grade(self, files, *options):
        """Adds the files to the scans. Returns the results by student, and keeps what the command said."""
        put(self.scans, {name: as_pdf(each) if isinstance(each, list) else each for name, each in files.items()})
        self.said = run("grade", self.assignment, self.scans, "-o", self.out, "--format", "html", *options).stdout
        return results(self.out)

    @classmethod
    def sample(cls, folder, *options):
        (folder / "exam").mkdir()
        shutil.copy(ROOT / "keys" / "search-exam" / "assignment.yaml", folder / "exam")
        return cls(folder / "exam").print(*options)

    @cached_property
    def printed(self):
        with open_record(self.assignment / "assignment.yaml") as record:
            return Printed.of(record)

    @cached_property
    def pdf(self):
        return pypdfium2.PdfDocument(self.to_print)

    def layout(self, copy=1):
        return self.printed.layouts[next(each for each in self.printed.copies.values() if each.number == copy).layout]

    def blank_page(self, copy, number, seed=0, fine=2):
        start = sum(self.layout(earlier).page_count for earlier in range(1, copy))
        return Sheet(self.pdf[start + number - 1], random.Random(f"{seed} {copy} {number}"), fine)

    def box(self, part, label, copy=1):
        (printed,) = (each for each in self.layout(copy).parts if each.id == part)
        return next(box for box in printed.boxes if box.option.label == label)

    def sit(self, copy, ticks, hand=None, seed=0, fine=2):
        """The copy's sheets. `ticks` has each part's labels, and a pair for a mark that is unclear in that way."""
        hand, layout = hand or Hand(), self.layout(copy)
        sheets = [self.blank_page(copy, number, seed, fine) for number in range(1, layout.page_count + 1)]
        for part, labels in ticks.items():
            for label, kind in (each if isinstance(each, tuple) else (each, "") for each in labels):
                box = self.box(part, label, copy)
                sheet = sheets[box.page - 1]
                sheet.unclear(box.centre, hand, kind) if kind else sheet.mark(box.centre, hand)
        for part in (part for part in layout.parts if not part.boxes):
            sheets[part.end.page - 1].write(370, part.end.y - 12, hand)
        return sheets


def scanned(sheets, **device):
    """A JPEG of each, from an office scanner."""
    return [Device(**{"dpi": 100, "turn": 0.7, "is_grey": True, **device}).capture(sheet) for sheet in sheets]


def parts(result):
    """Each part's points, or the code of the reason that it waits."""
    return {
        part["id"]: part["findings"][0]["code"] if part["status"] == "needs_review" else part["points"]
        for part in result["parts"]
    }
