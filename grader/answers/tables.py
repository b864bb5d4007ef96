"""Reads answers from a table, and notices what a spreadsheet has done to them."""

import re

from grader import limits
from grader.answers.grids import Grid
from grader.answers.rows import STAMPS, AnswerFile, Flaw, Row, check_row_count, column_name, is_answer_column
from grader.errors import UnreadableFile
from grader.text import fold, quoted

_MONTH = r"(?:jan|feb|m[aä]r|mrz|a[pv]r|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DAMAGE = re.compile(
    rf"(?P<error>#(?:name\??|value!|ref!|div/0!|n/a|num!|null!|error!|#+)|err:\d+)"
    rf"|\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]\d{{1,4}}"
    r"|(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d?/\d\d?/\d\d)(?:[ t][\d:]+)?"
    r"|\d\d?:\d\d:\d\d(?: ?[ap]m)?",
    re.IGNORECASE,
)
_OPEN_BRACKET = re.compile(r"[(\[][^)\]]*")
_CLOSE_BRACKET = re.compile(r"[^(\[]*[)\]]")


def is_answer_header(cells: list[str]) -> bool:
    names = [column_name(cell[:80]) for cell in cells]
    return "part" in names and any(map(is_answer_column, names))


def read_table(grid: Grid, file: AnswerFile) -> None:
    names = [column_name(cell[:80]) for cell in grid.header]
    _check_header(names)
    for cells in grid.above:
        filled = [cell.strip() for cell in cells if cell.strip()]
        if len(filled) == 2 and column_name(filled[0][:80]) in STAMPS:
            file.stamp(column_name(filled[0]), filled[1])
    part = ""
    for count, (number, cells) in enumerate(grid.rows, 1):
        check_row_count(count)
        filled_cells = {name: text for name, cell in zip(names, cells, strict=False) if (text := cell.strip())}
        beyond = [cell for cell in cells[len(names) :] if cell.strip()]
        written_part = filled_cells.pop("part", "")
        word = fold(written_part)
        if word == "part" and is_answer_header(cells):
            names = [column_name(cell[:80]) for cell in cells]
            _check_header(names)
        elif word in STAMPS:
            file.stamp(word, filled_cells.get("value") or " ".join([*filled_cells.values(), *beyond]))
        elif written_part or filled_cells or beyond:
            # People write the part once, on its first row.
            part = written_part or part
            row = Row(filled_cells, number, from_table=True, decimal_comma=grid.separator == ";")
            answer = file.answer(part)
            flaw = _flaw(row, cells, beyond, grid.separator)
            if flaw:
                answer.flaws.append(flaw)
            answer.add(row)


def _check_header(names: list[str]) -> None:
    named = [name for name in names if name]
    if len(named) > limits.COLUMNS:
        raise UnreadableFile(f"The table is past the limit of {limits.COLUMNS} columns.")
    for name in named:
        if (name == "part" or is_answer_column(name)) and named.count(name) > 1:
            raise UnreadableFile(f"The header has two columns for {quoted(name)}. Keep one.")


def _flaw(row: Row, cells: list[str], beyond: list[str], separator: str) -> Flaw | None:
    for name, text in row.cells.items():
        if len(text) < 4 and text[0] not in "([":
            continue
        damage = _DAMAGE.fullmatch(text)
        if damage and is_answer_column(name):
            became = "an error" if damage["error"] else "a date or time"
            advice = "Format the cells as text, and type it again"
            return Flaw(
                "spreadsheet_damage", row, f"a spreadsheet turned the {name} into {became}, {quoted(text)}. {advice}"
            )
        if separator and _OPEN_BRACKET.fullmatch(text):
            closing = next((cell for cell in cells if _CLOSE_BRACKET.fullmatch(cell.strip())), None)
            if closing:
                cause = f"{quoted(text)} and {quoted(closing)} are one entry, split over two cells"
                return Flaw("split_cell", row, f"{cause}. Put it in double quotes")
    if beyond:
        cause = f"{quoted(beyond[0])} lies beyond the last column, so an entry may be split over two cells"
        return Flaw("split_cell", row, f"{cause}. Put any entry that holds “{separator}” in double quotes")
    if separator:
        swallowed = next((text for name, text in row.cells.items() if _swallows_rows(text, separator, len(cells))), "")
        if swallowed:
            return Flaw("open_quote", row, f"the quotation mark before {quoted(swallowed)} is never closed")
    return None


def _swallows_rows(text: str, separator: str, cells: int) -> bool:
    """Whether a cell's later lines look like rows of the table."""
    return "\n" in text and any(
        re.match(rf"\w+{re.escape(separator)}\S", line) and line.count(separator) >= cells - 1
        for line in text.splitlines()[1:]
    )
