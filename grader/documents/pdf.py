"""HTML to PDF. WeasyPrint is slow to import and needs Pango, so only this module touches it, and only when asked."""

import contextlib
import io
import logging
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from grader.core.confinement import is_confined
from grader.core.errors import GraderError, RenderError

POINTS_PER_PIXEL = 0.75
# A tighter layout is tried if the empty space, with the margins, adds up to this many pages.
_WORTH_SAVING = 0.8
# Empty space at the foot of a page is a hole if it is more than this share of the page. The last page may have more.
_HOLE = 0.4
_HOLE_AT_THE_END = 0.75


class Page(NamedTuple):
    """In points, from its top left corner."""

    width: float
    height: float
    # The left, top, right and bottom of each element with an id that starts on it.
    places: dict[str, tuple[float, ...]]


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@cache
def load_weasyprint() -> Any:
    try:
        # Without its libraries it prints advice, which must not end up in the command's own output.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        raise GraderError(
            "PDFs need Pango. Run 'sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 "
            "fonts-dejavu-core' or 'brew install pango'. Or add --format html."
        ) from None
    return weasyprint


def _fetcher(folder: Path, templates: Sequence[Path]) -> Any:
    """An SVG picture can name other files too, so an uploaded assignment is held to its folder here."""

    class Fetcher(load_weasyprint().URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if not url.lower().startswith("data:") and is_confined(folder):
                parts = urlsplit(url.partition("?")[0])
                path = Path(url2pathname(parts.path)).resolve()
                if parts.netloc or not any(path.is_relative_to(place.resolve()) for place in (folder, *templates)):
                    raise ValueError("an uploaded assignment may read only its own folder")
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols={"data", "file"})


class PdfWriter:
    """Keeps the fonts and the parsed stylesheet, which cost more than a short document does."""

    def __init__(self, stylesheet: str, folder: Path, templates: Sequence[Path] = ()) -> None:
        self.weasyprint = load_weasyprint()
        self.base_url = f"{folder.resolve().as_uri()}/"
        # For the instructor's own pictures and fonts. Students' text is escaped, so it can name nothing.
        self.fetcher = _fetcher(folder, templates)
        self.fonts = self.weasyprint.text.fonts.FontConfiguration()
        self.stylesheet = self._parsed(stylesheet)

    def _parsed(self, css: str) -> Any:
        return self.weasyprint.CSS(string=css, base_url=self.base_url, url_fetcher=self.fetcher, font_config=self.fonts)

    def _render(self, html: str, *further: Any) -> Any:
        document = self.weasyprint.HTML(string=html, base_url=self.base_url, url_fetcher=self.fetcher)
        return document.render(stylesheets=[self.stylesheet, *further], font_config=self.fonts)

    def measure(self, html: str) -> list[Page]:
        return list(map(_measured, self._render(html).pages))

    def write_and_measure(self, html: str) -> tuple[bytes, list[Page]]:
        pages: list[Page] = []
        return self.write(html, lambda document, _: pages.extend(map(_measured, document.pages))), pages

    def _fullest(self, html: str, tighter: Sequence[str]) -> Any:
        """Lay the document out, adding the `tighter` stylesheets one at a time while much paper is empty.

        A layout is kept if it saves a page or closes a hole. The last stylesheet is kept only if it saves a page.
        """
        best, further = self._render(html), []
        for css in tighter:
            if len(best.pages) == 1 or sum(map(_empty_share, best.pages)) < _WORTH_SAVING:
                break
            further.append(self._parsed(css))
            other = self._render(html, *further)
            closes_a_hole = len(other.pages) == len(best.pages) and _holes(other) < _holes(best)
            if len(other.pages) < len(best.pages) or (closes_a_hole and css != tighter[-1]):
                best = other
        return best

    def write(
        self, html: str, finisher: Callable[[Any, Any], None] | None = None, *, tighter: Sequence[str] = ()
    ) -> bytes:
        errors = _Errors()
        self.weasyprint.LOGGER.addHandler(errors)
        try:
            pdf: bytes = self._fullest(html, tighter).write_pdf(finisher=finisher)
        finally:
            self.weasyprint.LOGGER.removeHandler(errors)
        # It leaves out a figure that it cannot draw, with only a log line.
        if errors.messages:
            raise RenderError(f"The PDF would be incomplete: {errors.messages[0]}")
        return pdf


def _measured(page: Any) -> Page:
    places = {name: tuple(POINTS_PER_PIXEL * side for side in box) for name, box in page.anchors.items()}
    return Page(POINTS_PER_PIXEL * page.width, POINTS_PER_PIXEL * page.height, places)


def _empty_share(page: Any) -> float:
    """How much of its height lies below its last element with an id."""
    return 1 - max(box[3] for box in page.anchors.values()) / float(page.height) if page.anchors else 0


def _holes(document: Any) -> int:
    *others, last = map(_empty_share, document.pages)
    return sum(share > _HOLE for share in others) + (last > _HOLE_AT_THE_END)
