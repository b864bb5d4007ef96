"""Reads answers from a table, and notices what a spreadsheet has done to them."""

import re
from itertools import islice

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
_DOUBTFUL = re.compile(rf"\s*(?:(?:{_DAMAGE.pattern})\s*|{_OPEN_BRACKET.pattern})|[^\n]*\n[\s\S]*", re.IGNORECASE)
_CLOSE_BRACKET = re.compile(r"[^(\[]*[)\]]")


def is_answer_header(cells: list[str]) -> bool:
    names = [column_name(cell[:80]) for cell in cells]
    return "part" in names and any(map(is_answer_column, names))


def read_table(grid: Grid, file: AnswerFile, *, stamps_only: bool = False) -> None:
    names = _read_header(grid.header)
    for cells in grid.above:
        filled = [cell.strip() for cell in cells if cell.strip()]
        if len(filled) == 2 and column_name(filled[0][:80]) in STAMPS:
            file.stamp(column_name(filled[0]), filled[1])
    rows = list(islice(grid.rows, limits.ROWS + 1))
    check_row_count(len(rows))
    # Each distinct text is looked at once, and only the rows that hold a doubtful one are looked at again.
    texts = set() if stamps_only else {cell for _, cells in rows for cell in cells}
    doubtful = set(filter(_DOUBTFUL.fullmatch, texts))
    padded = any(text != text.strip() for text in texts) or stamps_only
    part_column, last_part, word = names.index("part"), "", ""
    answer = None
    for number, cells in rows:
        written_part = cells[part_column] if part_column < len(cells) else ""
        if written_part != last_part:
            last_part, word = written_part, fold(written_part)
        if stamps_only and word not in STAMPS and word != "part":
            continue
        stripped = [cell.strip() for cell in cells] if padded else cells
        filled_cells = {name: text for name, text in zip(names, stripped, strict=False) if text}
        filled_cells.pop("part", None)
        beyond = [text for text in stripped[len(names) :] if text] if len(cells) > len(names) else []
        if word == "part" and is_answer_header(cells):
            names = _read_header(cells)
            part_column = names.index("part")
        elif word in STAMPS:
            file.stamp(word, filled_cells.get("value") or " ".join([*filled_cells.values(), *beyond]))
        elif word or filled_cells or beyond:
            # People write the part once, on its first row.
            if answer is None or (word and written_part != answer.label):
                answer = file.answer(written_part.strip())
            row = Row(filled_cells, number, True, grid.separator == ";")
            if (beyond or (doubtful and not doubtful.isdisjoint(cells))) and (
                flaw := _flaw(row, cells, beyond, grid.separator)
            ):
                answer.flaws.append(flaw)
            answer.add(row)


def _read_header(cells: list[str]) -> list[str]:
    names = [column_name(cell[:80]) for cell in cells]
    named = [name for name in names if name]
    if len(named) > limits.COLUMNS:
        raise UnreadableFile(f"The table is past the limit of {limits.COLUMNS} columns.")
    for name in named:
        if (name == "part" or is_answer_column(name)) and named.count(name) > 1:
            raise UnreadableFile(f"The header has two columns for {quoted(name)}. Keep one.")
    return names


def _flaw(row: Row, cells: list[str], beyond: list[str], separator: str) -> Flaw | None:
    for name, text in row.cells.items():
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
