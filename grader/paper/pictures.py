"""Draws the pages of a PDF or a photo. Only workers call it, so a bad file cannot stop a class or the desk."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pillow_heif
import pypdfium2
from PIL import Image, ImageOps

from grader.core import limits
from grader.core.errors import UnreadableFile
from grader.files.depth import with_eight_bits

# About 170 dpi.
LONGEST_SIDE = 2000
_QUALITY = 80
_PHOTO_FORMATS = ("JPEG", "PNG", "HEIF", "GIF", "WEBP", "TIFF", "BMP")
# A PDF may start with some other bytes.
_PDF_HEAD = 1024
_TOO_MANY_PIXELS = f"It is past the limit of {limits.SCAN_PIXELS // 1_000_000} million pixels."

# Pillow then uses one page's memory again for the next, which saves a tenth of the time.
Image.core.set_blocks_max(8)  # type: ignore[attr-defined]


class Scan:
    """A file that is given by its path is read only a page at a time."""

    def __init__(self, source: bytes | Path) -> None:
        self._stream = io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")
        self._pdf = None
        with _refusing():
            is_pdf = b"%PDF" in self._stream.read(_PDF_HEAD)
            self._stream.seek(0)
            if is_pdf:
                self._pdf = pypdfium2.PdfDocument(source)
                # Without this, what was typed into a form's fields is not drawn.
                self._pdf.init_forms()
                self.page_count = len(self._pdf)
            else:
                photo = self._photo(0)
                self.page_count = int(getattr(photo, "n_frames", 1)) if photo.format == "TIFF" else 1

    def close(self) -> None:
        if self._pdf is not None:
            self._pdf.close()
        self._stream.close()

    def picture(self, index: int) -> Image.Image:
        """In colour. The first page has the index 0."""
        with _refusing():
            if self._pdf is None:
                return _on_white(self._photo(index))
            with closing(self._pdf[index]) as page:
                drawn = page.render(scale=LONGEST_SIDE / max(page.get_size()), rev_byteorder=True)
                picture: Image.Image = drawn.to_pil()
                return picture

    def _photo(self, index: int) -> Image.Image:
        pillow_heif.register_heif_opener()
        photo = Image.open(self._stream, formats=_PHOTO_FORMATS)
        if index:
            photo.seek(index)
        if photo.width * photo.height > limits.SCAN_PIXELS:
            raise UnreadableFile(_TOO_MANY_PIXELS)
        return photo


def count_pages(data: bytes) -> int:
    with closing(Scan(data)) as scan:
        return scan.page_count


def page_picture(data: bytes, index: int) -> bytes:
    with closing(Scan(data)) as scan:
        if not 0 <= index < min(scan.page_count, limits.SCAN_PAGES):
            raise UnreadableFile("There is no such page.")
        return as_jpeg(scan.picture(index))


def as_jpeg(picture: Image.Image, quality: int = _QUALITY) -> bytes:
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=quality)
    return jpeg.getvalue()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise UnreadableFile(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, EOFError, pypdfium2.PdfiumError):
        raise UnreadableFile("It is not a PDF or a photo that can be shown, or it is damaged or locked.") from None


def _on_white(photo: Image.Image) -> Image.Image:
    """Ink on a clear ground would otherwise be black on black."""
    upright = with_eight_bits(ImageOps.exif_transpose(photo))
    upright = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    if upright.mode == "RGB":
        return upright
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
