"""Reads answers from JSON, with or without comments and trailing commas."""

import json
import re
from typing import Any

from grader import limits
from grader.answers.rows import (
    PAYOFF_PREFIX,
    PLAIN_COLUMNS,
    STAMPS,
    Answer,
    AnswerFile,
    Flaw,
    Row,
    check_row_count,
    column_name,
)
from grader.errors import UnreadableFile
from grader.text import fold, quoted

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)
_TOO_DEEP = f"The file is nested deeper than the limit of {limits.DEPTH}."


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a repeated key is seen."""


def looks_like_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "[", "//", "/*"))


def read_json(text: str, *, stamps_only: bool = False) -> AnswerFile:
    document = _parse(text)
    if not isinstance(document, _Object) or "answers" not in [fold(key) for key, _ in document]:
        raise UnreadableFile('The JSON has no "answers". Write {"answers": {"p1a": …}}.')
    file = AnswerFile()
    reader = _RowReader()
    for key, content in document:
        word = fold(key)
        if word in STAMPS:
            file.stamp(word, _text(content))
        elif stamps_only:
            continue
        elif word == "answers":
            if not isinstance(content, _Object):
                raise UnreadableFile('"answers" must hold one key for each part, as in {"p1a": …}.')
            for part, value in content:
                if fold(part) in file.answers:
                    file.answer(part).flaws.append(Flaw("repeated_key", None, f"the key {quoted(part)} appears twice"))
                reader.read(value, file.answer(part))
        elif _text(content):
            file.beside.add(word)
    return file


def _parse(text: str) -> Any:
    # Every row is an object, and so are the file and its "answers".
    check_row_count(text.count("{") - 2)
    # Numbers stay text, to be read exactly and within limits later.
    decoder = json.JSONDecoder(object_pairs_hook=_Object, parse_int=str, parse_float=str, parse_constant=str)
    try:
        try:
            return decoder.decode(text)
        except json.JSONDecodeError:
            bare = _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n") or " ", text)
            return decoder.decode(_TRAILING_COMMA.sub(lambda match: match[1] or " ", bare))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise UnreadableFile(f"The JSON is broken at line {error.lineno}, column {error.colno}: {cause}.") from None
    except RecursionError:
        raise UnreadableFile(_TOO_DEEP) from None


def _text(value: Any, depth: int = 0) -> str:
    if depth > limits.DEPTH:
        raise UnreadableFile(_TOO_DEEP)
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, which no output could hold.
        return (value if value.isascii() else value.encode(errors="replace").decode()).strip()
    if isinstance(value, list):
        check_row_count(len(value))
        if isinstance(value, _Object):
            return " ".join(f"{_text(key)}={_text(entry, depth + 1)}" for key, entry in value)
        return f"({','.join(_text(entry, depth + 1) for entry in value)})" if value else ""
    return "" if value is None else "yes" if value else "no"


def _plain_cells(entry: Any) -> dict[str, str] | None:
    """A quick way through the usual row: known keys, once each, and plain text."""
    if type(entry) is not _Object:
        return None
    cells = {key: text for key, value in entry if type(value) is str and value.isascii() and (text := value.strip())}
    return cells if len(cells) == len(entry) and PLAIN_COLUMNS.issuperset(cells) else None


class _RowReader:
    def __init__(self) -> None:
        self.total = 0
        self.number = 0

    def read(self, value: Any, answer: Answer) -> None:
        self.number = 0
        if isinstance(value, _Object):
            value = [value]
        if not isinstance(value, list) or not any(isinstance(entry, _Object) for entry in value):
            text = _text(value)
            # A list of tuples, such as equilibria, is one row for each. Any other list is itself a tuple.
            texts = (
                [_text(entry) for entry in value]
                if isinstance(value, list) and text.startswith(("((", "(["))
                else [text]
            )
            for number, text in enumerate(texts, 1):
                answer.add(Row({"value": text} if text else {}, number))
            return
        self._read_list(value, answer, None, 0)

    def _read_list(self, entries: list[Any], answer: Answer, parent: Row | None, depth: int) -> None:
        if depth > limits.DEPTH:
            raise UnreadableFile(_TOO_DEEP)
        self.total += len(entries)
        check_row_count(self.total)
        for entry in entries:
            self.number += 1
            cells = _plain_cells(entry) if parent is None else None
            row = Row(cells or {}, self.number)
            if cells:
                answer.rows.append(row)
            elif isinstance(entry, _Object):
                self._read_object(entry, row, answer, parent, depth)
            elif text := _text(entry):
                answer.flaws.append(Flaw("not_a_row", row, f"{quoted(text)} stands where a row, in braces, should"))

    def _read_object(self, entry: _Object, row: Row, answer: Answer, parent: Row | None, depth: int) -> None:
        children: Any = None
        seen = set()
        for key, content in entry:
            name = column_name(_text(key)[:80])
            if name in seen:
                answer.flaws.append(Flaw("repeated_key", row, f"the key {quoted(key)} appears twice"))
            seen.add(name)
            if name == "children":
                children = content
            elif name == "value" and isinstance(content, _Object):
                row.cells.update((column_name(PAYOFF_PREFIX + player), _text(gain)) for player, gain in content)
            elif text := _text(content):
                row.cells[name] = text
        if (children or parent) and not row["node"]:
            row.cells["node"] = f"entry {row.number}"
            row.anonymous = True
        if parent and fold(row.cells.setdefault("parent", parent["node"])) != fold(parent["node"]):
            cause = f"the node is nested under one node, and names another, {quoted(row['parent'])}, as its parent"
            answer.flaws.append(Flaw("two_parents", row, cause))
        answer.add(row)
        if children:
            several = isinstance(children, list) and not isinstance(children, _Object)
            self._read_list(children if several else [children], answer, row, depth + 1)
