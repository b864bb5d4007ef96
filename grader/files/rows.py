"""The rows that every answer is made of, whatever the file type."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from grader.core import limits
from grader.core.errors import UnreadableFile
from grader.core.text import fold, quoted

FORMAT_VERSION = "1"
# The headings by which a table of answers is recognised, in their usual order. A form may read others too.
COLUMNS = ("node", "parent", "move", "state", "player", "set", "value", "alpha", "beta", "row", "column")
PLAIN_COLUMNS = frozenset(COLUMNS)
STAMPS = ("version", "student", "assignment", "variant")
PAYOFF_PREFIX = "value_"

_ALIASES = {
    "α": "alpha",
    "β": "beta",
    "id": "node",
    "node_id": "node",
    "parent_id": "parent",
    "parent_node": "parent",
    "part_id": "part",
    "v": "value",
    "payoff": "value",
    "utility": "value",
    "answer": "value",
    "information_set": "set",
    "info_set": "set",
}
_LONGEST_HEADING = 80
REMARKS = ("note", "notes", "comment", "comments")


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]+", "_", fold(heading)).strip("_")


@lru_cache(maxsize=1024)
def column_name(heading: str) -> str:
    name = heading_key(heading[:_LONGEST_HEADING])
    return _ALIASES.get(name, name)


def is_answer_column(name: str) -> bool:
    return name in COLUMNS or name.startswith(PAYOFF_PREFIX)


@dataclass(slots=True)
class Row:
    # The filled cells only, by column name.
    cells: dict[str, str]
    # Counted from 1: a table's row, or the place in a JSON answer.
    number: int
    from_table: bool = False
    # In a file separated by semicolons, a comma may be a decimal mark.
    decimal_comma: bool = False
    # The id was made up for a nested node that has none.
    anonymous: bool = False
    # The value was a JSON list, so its round brackets are not the student's.
    from_list: bool = False
    # If the value was a bare JSON list, its entries. The cell holds them joined, as in `(U,L)`.
    listed: tuple[str, ...] = ()
    # What stood under a heading such as `notes`.
    remark: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def place(self) -> str:
        return f"{'row' if self.from_table else 'entry'} {self.number}"

    def locate(self, name: str) -> str:
        """A place's name, with the row if the student typed rows. The editor shows none."""
        return f"{name} in row {self.number}" if self.from_table else name


@dataclass(frozen=True)
class Flaw:
    """Something in a row that cannot be read safely."""

    code: str
    row: Row | None
    cause: str
    # Empty where the whole row is in doubt.
    column: str = ""


@dataclass(frozen=True)
class OnPaper:
    """Each is a digest: of what the part showed when it was printed, and of the pages that the answer may be on."""

    shown: str
    pages: str


@dataclass
class Answer:
    """All that a file says under one part id."""

    label: str
    rows: list[Row] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    on_paper: OnPaper | None = None

    def add(self, row: Row) -> None:
        """Every cell but a remark is kept. Which of them count is for the part's form to say."""
        if not PLAIN_COLUMNS.issuperset(row.cells):
            row.remark = ", ".join(text for name, text in row.cells.items() if name in REMARKS)
            row.cells = {name: text for name, text in row.cells.items() if name not in REMARKS}
        if row.cells:
            self.rows.append(row)

    def with_remarks(self) -> "Answer":
        """For prose. What follows a comma that has no quotation marks around it lands in the column of notes."""
        rows = [
            replace(row, cells={**row.cells, "value": f"{row['value']}, {row.remark}"}) if row.remark else row
            for row in self.rows
        ]
        return Answer(self.label, rows, self.flaws, self.on_paper)

    @cached_property
    def headings(self) -> list[str]:
        """The headings that some row fills. This and `columns` are cached, so ask only once the file is read."""
        return sorted(set().union(*[row.cells for row in self.rows]))

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        """Every row's cell under each heading."""
        filled = [row.cells for row in self.rows]
        if len(self.headings) > limits.COLUMNS:
            # Rows that each have keys of their own would make a vast, empty table. So each row stays in one piece.
            return {"": [ascii(sorted(cells.items())) for cells in filled]}
        return {heading: [cells.get(heading, "") for cells in filled] for heading in self.headings}

    @property
    def blank(self) -> bool:
        return not (self.rows or self.flaws)


@dataclass
class RowCounter:
    """Counts the rows of one upload, over all its files, sheets and code fences."""

    total: int = 0

    def add(self, count: int) -> None:
        self.total += count
        check_row_count(self.total)


@dataclass
class AnswerFile:
    stamps: dict[str, str] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict)
    # JSON keys beside "answers". One that names a part is a misplaced answer.
    beside: set[str] = field(default_factory=set)
    # What was passed over. It matters only if an answer is missing.
    unread: list[str] = field(default_factory=list)
    # What a person must look at, beyond any one part.
    concerns: list[str] = field(default_factory=list)
    # Lines inside a quoted cell, by the folded text in their part column, and then the part that holds the cell.
    # Where that text is a part's id, they may be lost rows.
    quoted_lines: dict[tuple[str, str], Flaw] = field(default_factory=dict)
    # It is what could be read from a script on paper, which may answer any other part by hand.
    is_on_paper: bool = False
    row_counter: RowCounter = field(default_factory=RowCounter, compare=False, repr=False)

    def answer(self, part: str) -> Answer:
        key = fold(part)
        if key not in self.answers:
            self.answers[key] = Answer(part)
        return self.answers[key]

    def stamp(self, word: str, content: str) -> None:
        # The kit puts an apostrophe before text that a spreadsheet would run.
        content = re.sub(r"^'(?=[-=+@])", "", content)
        if not content:
            return
        if word == "version" and not re.fullmatch(rf"{FORMAT_VERSION}([.,]0+)?", content):
            raise UnreadableFile(
                f"The file is in format version {quoted(content)}, and this grader reads version {FORMAT_VERSION}."
            )
        first = self.stamps.setdefault(word, content)
        if fold(first) != fold(content) and len(self.concerns) < len(STAMPS):
            self.concerns.append(f"The file gives '{word}' twice: {quoted(first)} and {quoted(content)}.")


def answer_of(rows: Iterable[Mapping[str, str]], label: str = "") -> Answer:
    """From rows that have no file: a key's, or a mend's."""
    return Answer(label, [Row(dict(cells), number) for number, cells in enumerate(rows, 1)])


def check_row_count(count: int) -> None:
    if count > limits.ROWS:
        raise UnreadableFile(f"The file is past the limit of {limits.ROWS:,} rows.")


def check_extent(row: int, column: int) -> None:
    """Of a workbook's cell that has a value. Both count from 1, and the header is no row of an answer."""
    check_row_count(row - 1)
    if column > limits.COLUMNS:
        raise UnreadableFile(f"The workbook is past the limit of {limits.COLUMNS} columns.")


def as_text(rows: Iterable[Row]) -> str:
    """An answer as a person can read it in one cell."""
    return "\n".join(
        row["value"] if list(row.cells) == ["value"] else ", ".join(f"{name}={row[name]}" for name in sorted(row.cells))
        for row in rows
    )
