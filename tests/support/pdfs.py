"""Measures PDFs from their own bytes."""

import io
import math
from dataclasses import dataclass
from itertools import combinations

import pdfplumber


@dataclass
class Measured:
    pages: list[str]
    size: tuple[int, int]
    smallest_font: float
    outside_margins: list[str]
    overlapping: list[tuple[str, str]]
    bookmarks: list[str]

    @property
    def text(self):
        return " ".join(" ".join(self.pages).split())


def _overlaps(words):
    rows = {}
    for word in words:
        for row in {int(word["top"] // 12), int(word["bottom"] // 12)}:
            rows.setdefault(row, []).append(word)
    return [
        (one["text"], other["text"])
        for row in rows.values()
        for one, other in combinations(row, 2)
        if min(one["x1"], other["x1"]) - max(one["x0"], other["x0"]) > 0.5
        and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1
    ]


def measure(content):
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        measured = Measured([], (round(pdf.pages[0].width), round(pdf.pages[0].height)), math.inf, [], [], [])
        measured.bookmarks = [title for _, title, *_ in pdf.doc.get_outlines()]
        for page in pdf.pages:
            measured.pages.append(page.extract_text())
            measured.smallest_font = min(measured.smallest_font, *(char["size"] for char in page.chars))
            measured.outside_margins += [
                item.get("text", "a line")
                for item in page.chars + page.curves + page.lines
                if item["x0"] < 48
                or item["x1"] > page.width - 48
                or item["top"] < 45
                or item["bottom"] > page.height - 20
            ]
            measured.overlapping += _overlaps(page.extract_words(x_tolerance=0.5, y_tolerance=0.5, use_text_flow=True))
    return measured


def assert_legible(measured):
    assert measured.smallest_font >= 7
    assert measured.outside_margins == []
    assert measured.overlapping == []
    assert all(page.endswith(f"{number} of {len(measured.pages)}") for number, page in enumerate(measured.pages, 1))
