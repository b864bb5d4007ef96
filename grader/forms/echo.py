"""Says how an answer was understood, without judging it."""

from collections.abc import Iterator
from typing import Any

from grader.exact import show_number
from grader.forms.drawn import Drawn, link_tree
from grader.forms.form import Column, Entry, Form
from grader.text import counted, shorten

MOST_LINES = 600


def echo(form: Form, entries: list[Entry]) -> list[str]:
    lines = _tree(form, entries) if form.shape == "tree" else (_row(form, entry) for entry in entries)
    shown = [line for line, _ in zip(lines, range(MOST_LINES), strict=False)]
    return shown + [f"… and {counted(len(entries) - MOST_LINES, 'more row')}"] * (len(entries) > MOST_LINES)


def _cell(form: Form, column: Column, entry: Entry) -> str:
    value: Any = entry.read[column.name]
    match column.kind:
        case "spelled":
            return shorten(column.spelling.write(value))
        case "payoff":
            return form.show_payoff(value)
        case "claim":
            return "pruned" if value is None else f"{value.relation}{show_number(value.number)}"
        case "bound" | "number":
            return show_number(value)
    return shorten(value, 200)


def _row(form: Form, entry: Entry) -> str:
    cells = {column.name: _cell(form, column, entry) for column in form.columns if column.name in entry.read}
    cells.pop("parent", None)
    if len(form.columns) == 1:
        return "".join(cells.values())
    name = cells.pop("node", "")
    return f"{name}: " * bool(name) + (
        ", ".join(f"{column} {text}" for column, text in cells.items()) or "nothing more"
    )


def _tree(form: Form, entries: list[Entry]) -> Iterator[str]:
    by_row = {id(entry.row): entry for entry in entries}
    stack: list[tuple[Drawn, str, str]] = [(link_tree(entries, names_are_states=form.names_are_states), "", "")]
    while stack:
        node, twig, indent = stack.pop()
        yield twig + _row(form, by_row[id(node.row)])
        for child in reversed(node.children):
            last = child is node.children[-1]
            stack.append((child, indent + ("└─ " if last else "├─ "), indent + ("   " if last else "│  ")))
