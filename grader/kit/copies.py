"""One printing of an exam: its copies, the file for the printer, and a spare page."""

import secrets
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from grader.core import limits
from grader.core.digests import digest
from grader.core.errors import GraderError
from grader.core.output import file_stem
from grader.documents.renderer import Renderer
from grader.grading.steps import begin_step
from grader.kit.on_paper import worksheet_on_paper
from grader.kit.room import LINE
from grader.paper.codes import MASTER, PRINTING_LENGTH, SPARE, Code, variant_code
from grader.paper.layout import BOX_SIDE
from grader.paper.printing import as_one_file, with_codes, with_printed_surroundings
from grader.record.paper import Copy
from grader.record.people import Identity
from grader.record.rows import as_json

WORKSHEET, TO_PRINT, SPARE_PAGE = "worksheet-on-paper.pdf", "to-print.pdf", "spare-page.pdf"


class _Label(NamedTuple):
    serial: str = ""
    owner: str = ""


@dataclass(frozen=True)
class Printing:
    # With the PDF of each.
    copies: dict[Copy, bytes]
    # As JSON, by digest.
    layouts: dict[str, bytes]
    # The file for the printer.
    whole: bytes

    def single_copies(self, *, in_folders: bool) -> Iterator[tuple[str, bytes]]:
        """Each personal copy, or else the master, with the name of its file."""
        for copy, pdf in self.copies.items():
            if copy.student or copy.number == MASTER:
                yield (f"{file_stem(copy.student)}/{WORKSHEET}" if in_folders else WORKSHEET), pdf


def print_copies(renderer: Renderer, students: Sequence[Identity], numbered: int, is_two_sided: bool) -> Printing:
    """A personal copy for each student, and then so many numbered ones."""
    if not 0 < len(students) + numbered <= limits.COPIES:
        raise GraderError(f"One printing has from 1 to {limits.COPIES:,} copies.")
    printing = "".join(secrets.choice(string.ascii_uppercase + string.digits) for _ in range(PRINTING_LENGTH))
    owners = dict(enumerate([*students, *[Identity("")] * numbered], 1))
    labels = _labels(renderer, [_Label(f"Copy {number}", _in_print(owner)) for number, owner in owners.items()])
    if not (students or renderer.assignment.varies):
        owners[MASTER] = Identity("")
    edition, copies, layouts = cache(partial(_edition, renderer)), {}, {}
    for number, owner in owners.items():
        begin_step(f"copy {number}")
        variant = (owner.student or f"copy-{number}") if renderer.assignment.varies else ""
        worksheet, layout = edition(variant, bool(owner.student))
        copy = Copy(printing, number, digest(layout), variant, owner.student)
        copies[copy], layouts[copy.layout] = with_codes(worksheet, _code(copy, page=1), labels, number), layout
    whole = as_one_file((pdf for copy, pdf in copies.items() if copy.number != MASTER), is_two_sided=is_two_sided)
    return Printing(copies, layouts, whole)


def spare_page(renderer: Renderer, any_copy: Copy) -> bytes:
    """Its codes borrow that copy's number, which only says that the page is this assignment's."""
    title = renderer.assignment.settings.title
    page = renderer.document("on-paper-spare.html", title=title, line=LINE, box_side=BOX_SIDE)
    return with_codes(page, _code(any_copy, SPARE), _labels(renderer, []), label=0)


def _labels(renderer: Renderer, labels: Sequence[_Label]) -> bytes:
    """A PDF with an empty page for the master, and then a page for each copy."""
    return renderer.document("on-paper-labels.html", labels=[_Label(), *labels], paper=renderer.paper)


def _edition(renderer: Renderer, variant: str, is_personal: bool) -> tuple[bytes, bytes]:
    """The worksheet that all the copies of one variant share, and its layout."""
    worksheet = worksheet_on_paper(renderer, renderer.assignment.sheet(variant), is_personal=is_personal)
    assert worksheet.layout, "only a PDF is printed with codes"
    if worksheet.layout.page_count > limits.PRINTED_PAGES:
        raise GraderError(f"The worksheet is past the limit of {limits.PRINTED_PAGES} pages on paper.")
    return worksheet.content, as_json(with_printed_surroundings(worksheet.layout, worksheet.content)).encode()


def _in_print(owner: Identity) -> str:
    return f"{owner.student}, {owner.name}" if owner.name else owner.student


def _code(copy: Copy, page: int) -> Code:
    return Code(copy.printing, copy.number, variant_code(copy.layout), page)
