"""Makes copies of a worksheet for the printer: it puts the codes and the copy's label on every page."""

import io
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace

import pypdfium2
import zxingcpp
from PIL import Image

from grader.paper import codes, ink
from grader.paper.codes import Code
from grader.paper.layout import Layout, Size

# Some viewers blur a small picture as they enlarge it.
_PIXELS_TO_A_SQUARE = 8


def with_codes(worksheet: bytes, first_page: Code, labels: bytes, label: int) -> bytes:
    """One copy. `labels` is a PDF, whose page with the index `label` is laid over all of this copy's pages."""
    with closing(pypdfium2.PdfDocument(worksheet)) as pdf, closing(pypdfium2.PdfDocument(labels)) as overlays:
        overlay = overlays.page_as_xobject(label, pdf)
        for number, page in enumerate(pdf, first_page.page):
            page.insert_obj(overlay.as_pageobject())
            for corner in range(4):
                page.insert_obj(_symbol(pdf, first_page._replace(page=number), corner, page.get_size()))
            page.gen_content()
        return _saved(pdf)


def _symbol(pdf: pypdfium2.PdfDocument, code: Code, corner: int, size: Size) -> pypdfium2.PdfImage:
    symbol = zxingcpp.create_barcode(code.text(corner), zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    squares = symbol.to_image(scale=_PIXELS_TO_A_SQUARE, add_quiet_zones=False)
    picture = Image.fromarray(squares)  # type: ignore[arg-type]
    image = pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(pypdfium2.PdfBitmap.from_pil(picture))
    left, bottom = codes.place_of(corner, size)[3]
    # A PDF measures upwards.
    image.set_matrix(pypdfium2.PdfMatrix(codes.SIDE, 0, 0, codes.SIDE, left, size[1] - bottom))
    return image


def as_one_file(copies: Iterable[bytes], *, is_two_sided: bool) -> bytes:
    with closing(pypdfium2.PdfDocument.new()) as whole:
        for copy in copies:
            with closing(pypdfium2.PdfDocument(copy)) as pdf:
                whole.import_pages(pdf)
            # Or the next student's first page would be on the back of this one's last.
            if is_two_sided and len(whole) % 2:
                whole.new_page(*whole.get_page_size(0))
        return _saved(whole)


def _saved(pdf: pypdfium2.PdfDocument) -> bytes:
    stream = io.BytesIO()
    pdf.save(stream)
    return stream.getvalue()


def with_printed_surroundings(layout: Layout, worksheet: bytes) -> Layout:
    """Notes what is printed around each box."""
    numbers = {box.page for part in layout.parts for box in part.boxes}
    with closing(pypdfium2.PdfDocument(worksheet)) as pdf:
        pages = {number: pdf[number - 1].render(scale=ink.PRINT_SCALE, grayscale=True).to_pil() for number in numbers}
    parts = []
    for part in layout.parts:
        boxes = (replace(box, printed=ink.printed_around(pages[box.page], box.centre)) for box in part.boxes)
        parts.append(replace(part, boxes=tuple(boxes)))
    return replace(layout, parts=tuple(parts))
