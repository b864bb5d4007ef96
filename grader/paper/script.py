"""One student's exam on paper. In their submission it is one JSON file, followed by a picture of each page."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

from pydantic import TypeAdapter, ValidationError

from grader.core.digests import digest
from grader.files.reading import ParsedFile
from grader.files.rows import AnswerFile, Flaw, OnPaper, answer_of
from grader.marking.findings import FOR_A_PERSON
from grader.paper.geometry import Corners
from grader.paper.layout import Cells, Level, Point, Size
from grader.paper.ticks import State
from grader.record.decisions import Pin
from grader.record.submissions import PAPER, KeptFile

_SUMMARY = "script.json"


class Wait(Enum):
    """Why a part needs a person. The values are the codes of the findings that say so."""

    HANDWRITTEN = FOR_A_PERSON
    MISSING_PAGE = "missing_page"
    REPEATED_PAGE = "repeated_page"
    EXTRA_PAGE = "extra_page"
    DOUBTFUL_BOX = "doubtful_box"
    UNCLEAR_TICKS = "unclear_ticks"


@dataclass(frozen=True)
class ScriptPage:
    key: str
    # The digest of its picture.
    picture: str
    # 0 for an extra page.
    number: int
    corners: Corners | None = None
    turns: int = 0
    # For an extra page, as in `Placement`.
    part: str | None = ""

    def is_extra_for(self, part: str) -> bool:
        return not self.number and self.part in ("", part)


@dataclass(frozen=True)
class ReadBox:
    # How a decision names it.
    key: str
    label: str
    # The page's key.
    page: str
    centre: Point
    state: State


@dataclass(frozen=True)
class ScriptPart:
    id: str
    # These three are as they were printed.
    shown: str
    start: Level
    end: Level
    # Stands for the pages that the answer may be on.
    pages: str
    boxes: tuple[ReadBox, ...] = ()
    # What the ticks say, unless the part waits.
    rows: tuple[Cells, ...] = ()
    wait: Wait | None = None
    cause: str = ""

    @property
    def lacks_a_page(self) -> bool:
        return self.wait in (Wait.MISSING_PAGE, Wait.REPEATED_PAGE)


@dataclass(frozen=True)
class Script:
    size: Size
    pages: tuple[ScriptPage, ...]
    parts: tuple[ScriptPart, ...]

    def part(self, name: str) -> ScriptPart | None:
        return next((part for part in self.parts if part.id == name), None)

    def as_files(self) -> tuple[bytes, list[KeptFile]]:
        """The JSON, and all the files. Their names are this script's alone, since equal names mean a group's work."""
        summary = _adapter().dump_json(self, exclude_defaults=True)
        folder = f"{PAPER}/{digest([page.key for page in self.pages], summary)[:8]}"
        names = (
            f"page-{page.number}" if page.number else f"extra-page-{place}" for place, page in enumerate(self.pages, 1)
        )
        pictures = (
            KeptFile(f"{folder}/{name}.jpg", page.picture) for name, page in zip(names, self.pages, strict=True)
        )
        return summary, [KeptFile(f"{folder}/{_SUMMARY}", digest(summary)), *pictures]


@dataclass(frozen=True)
class OwnPages:
    """A script on paper, to be returned."""

    script: Script
    # A JPEG of each page.
    pictures: Sequence[bytes]
    # Each with its part.
    pins: Sequence[tuple[str, Pin]]


@cache
def _adapter() -> TypeAdapter[Script]:
    return TypeAdapter(Script)


def is_on_paper(name: str) -> bool:
    return name.startswith(f"{PAPER}/")


def is_a_page(name: str) -> bool:
    return is_on_paper(name) and not name.endswith(_SUMMARY)


def script_in(files: Sequence[tuple[str, bytes, str]]) -> tuple[Script, list[bytes]] | None:
    """With the picture of each page."""
    contents = [data for name, data, _ in files if is_on_paper(name)]
    return (_adapter().validate_json(contents[0]), contents[1:]) if contents else None


def read_script(summary: bytes) -> ParsedFile:
    """As any file of answers. Those that a person must read have a flaw in place of rows."""
    name = "The script on paper"
    try:
        script = _adapter().validate_json(summary)
    except ValidationError:
        return ParsedFile(name, problem="It is damaged.")
    file = AnswerFile(is_on_paper=True)
    for part in script.parts:
        answer = file.answer(part.id)
        answer.rows = answer_of(part.rows).rows
        answer.flaws = [Flaw(part.wait.value, None, part.cause)] if part.wait else []
        answer.on_paper = OnPaper(part.shown, part.pages)
    return ParsedFile(name, file)
