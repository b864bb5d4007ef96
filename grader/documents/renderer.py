"""Fills the templates: keys, feedback, reports and worksheets, as PDF or HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from grader.assignment.load import Assignment, Sheet
from grader.assignment.models import Disclosure, Paper
from grader.core.digests import digest
from grader.core.errors import GraderError
from grader.core.numbers import show_number, show_points, write_number
from grader.core.text import counted, listed
from grader.documents import feedback, report
from grader.documents.boards import board
from grader.documents.conventions import conventions_of, schemes_of
from grader.documents.drawing import Drawing
from grader.documents.figures import Figures
from grader.documents.glyphs import Glyph
from grader.documents.lettering import Lettering
from grader.documents.own_pages import returned_pages
from grader.documents.pdf import Page, PdfWriter
from grader.documents.summaries import printed_summary
from grader.documents.tree_drawing import draw
from grader.files.rows import Answer
from grader.grading.cache import folder_digest
from grader.grading.disclosure import general_notes
from grader.grading.results import Result
from grader.paper.script import OwnPages

if TYPE_CHECKING:
    from jinja2 import Environment

Format = Literal["pdf", "html"]
# The last resort against empty paper in a key: a figure may start the page after its answer.
_FIGURES_MAY_PART = ".before-figure { break-after: auto; }"


def template_folders(assignment: Assignment) -> list[Path]:
    """The assignment's own, then the course's, then the built-in ones."""
    folder = assignment.folder.resolve()
    own = [folder, *([folder.parents[1]] if folder.parent.name == "keys" else [])]
    folders = [*(place / "templates" for place in own), Path(str(files("grader.templates")))]
    return [place for place in dict.fromkeys(folders) if place.is_dir()]


@dataclass
class Renderer:
    assignment: Assignment
    format: Format = "pdf"
    paper: Paper | None = None
    disclosure: Disclosure | None = None

    def __post_init__(self) -> None:
        self.paper = self.paper or self.assignment.settings.paper
        self.disclosure = self.disclosure or self.assignment.settings.disclosure
        self.suffix = f".{self.format}"

    def __reduce__(self) -> tuple[Any, ...]:
        # Templates and fonts cannot be sent to a worker process.
        return Renderer, (self.assignment, self.format, self.paper, self.disclosure)

    def fingerprint(self) -> str:
        return digest(self.format, self.paper, self.disclosure, *map(folder_digest, template_folders(self.assignment)))

    def prepare(self) -> None:
        """Fail now, not once for each student, if something is not installed."""
        draw([Glyph("end")])
        if self.format == "pdf":
            self._pdf.write("")

    def key(self, sheet: Sheet, figures: Figures) -> bytes:
        workings = {
            question: figures.lay_out(problem.working(question))
            for problem in sheet.problems
            for question in problem.questions
        }
        helpers = {"conventions_of": conventions_of, "schemes_of": schemes_of, "printed_summary": printed_summary}
        if self.format == "html":
            return self.document("key.html", sheet=sheet, workings=workings, **helpers)
        html = self.fill("key.html", stylesheet="", sheet=sheet, workings=workings, **helpers)
        # The instructor's own rules still come last.
        tight = self.fill("tight.css", paper=self.paper) + self.fill("extra.css", paper=self.paper)
        return self._pdf.write(html, tighter=(tight, _FIGURES_MAY_PART))

    def feedback(
        self, result: Result, answers: Mapping[str, Answer] | None = None, own_pages: OwnPages | None = None
    ) -> bytes:
        """`answers` are those that were marked, by folded part id. Without them, none is shown."""
        sheet, disclosure = self.assignment.sheet(result.variant), self.disclosure or "answers"
        result = feedback.with_entries_noted_once(sheet, result)
        # An instructor's own figure.svg may set its labels in another way.
        has_own_figures = any((folder / "figure.svg").exists() for folder in template_folders(self.assignment)[:-1])
        lettering = Lettering() if self.format == "pdf" and not has_own_figures else None
        return self.document(
            "feedback.html",
            lettering,
            title=sheet.title,
            student=result.student,
            name=result.name,
            final=not result.awaits_review,
            points=result.points,
            max_points=result.max_points,
            late_penalty=result.late_penalty,
            notes=general_notes(result),
            parts=feedback.part_feedback(sheet, result, answers or {}, disclosure, lettering, own_pages),
            pages=returned_pages(own_pages, sheet, result) if own_pages else [],
            topics=feedback.study_next(result, disclosure),
        )

    def report(self, results: Sequence[Result], *, anonymous: bool) -> bytes:
        sheet = self.assignment.sheet("")
        return self.document(
            "report.html",
            sheet=sheet,
            students=len(results),
            **report.summary(results),
            histogram=report.histogram(results),
            parts=report.part_reports(sheet, results),
            mistakes=report.common_mistakes(sheet, results),
            review=[] if anonymous else [result for result in results if result.awaits_review],
            reason=partial(report.reason_for_review, sheet),
            absent=[] if anonymous else [result.student for result in results if result.status == "missing"],
        )

    def svg(self, drawing: Drawing) -> str:
        return self.fill("figure.svg", drawing=drawing, in_pdf=False)

    def document(self, template: str, lettering: Lettering | None = None, /, **context: object) -> bytes:
        if self.format == "html":
            return self.fill(template, stylesheet=self._stylesheet, **context).encode()
        return self._pdf.write(self.fill(template, stylesheet="", **context), lettering.finish if lettering else None)

    def measure(self, template: str, **context: object) -> list[Page]:
        """HTML has no pages to measure."""
        return self._pdf.measure(self.fill(template, stylesheet="", **context)) if self.format == "pdf" else []

    def measured_document(self, template: str, **context: object) -> tuple[bytes, list[Page]]:
        if self.format == "html":
            return self.document(template, **context), []
        return self._pdf.write_and_measure(self.fill(template, stylesheet="", **context))

    def fill(self, template: str, **context: object) -> str:
        from jinja2 import TemplateError, UndefinedError

        try:
            return self._environment.get_template(template).render(context)
        except UndefinedError as error:
            raise GraderError(f"The template {template}: {error}.{self._advice_on_copies()}") from None
        except TemplateError as error:
            line = f", line {error.lineno}" if hasattr(error, "lineno") else ""
            raise GraderError(f"The template {getattr(error, 'filename', None) or template}{line}: {error}.") from None

    def _advice_on_copies(self) -> str:
        """A copy from another release may use a name that has gone, or lack one that is now needed."""
        *own, built_in = template_folders(self.assignment)
        names = [path.name for path in sorted(built_in.iterdir()) if path.suffix in (".html", ".svg")]
        copies = [str(folder / name) for folder in own for name in names if (folder / name).exists()]
        if not copies:
            return ""
        return (
            f" Check {listed(copies, most=len(copies))}. If you copied a template from an earlier release, "
            f"copy it again from {built_in} and repeat your changes, or delete your copy."
        )

    @cached_property
    def _stylesheet(self) -> str:
        return self.fill("style.css", paper=self.paper) + self.fill("extra.css", paper=self.paper)

    @cached_property
    def _pdf(self) -> PdfWriter:
        return PdfWriter(self._stylesheet, self.assignment.folder, template_folders(self.assignment))

    @cached_property
    def _environment(self) -> "Environment":
        # Imported here so that grading without documents does not wait for them.
        from jinja2 import Environment, FileSystemLoader, StrictUndefined
        from markupsafe import Markup

        from grader.documents.markup import markdown_html, maths_html, paragraphs_html

        loader = FileSystemLoader(template_folders(self.assignment))
        environment = Environment(
            loader=loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        # `markdown`, `maths` and `paragraphs` are for an instructor's text, and never for a student's.
        environment.filters |= {
            "markdown": lambda text: markdown_html(text, self.assignment.folder),
            "maths": maths_html,
            "paragraphs": paragraphs_html,
            "number": show_number,
            "plain_number": write_number,
            "points": show_points,
        }
        environment.globals |= {
            "board": board,
            "counted": counted,
            "in_pdf": self.format == "pdf",
            "source": lambda name: Markup(loader.get_source(environment, name)[0]),
        }
        return environment
