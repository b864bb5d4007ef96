"""A synthetic student who does alpha-beta by the book, in any style. It shares no code with the grader."""

import math
from collections import deque
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_uppercase

INF = math.inf


@dataclass
class Style:
    leaf_rows: bool = False
    entry_rows: str = "none"  # none, bounds or infinite
    idle_rows: bool = False
    bound_first: bool = False
    returns: str = "best"  # best, bound, or bound-as-value
    inequalities: bool = False
    blanks: bool = False
    pruned: str = "top"  # top, leaves or all
    # The value on one row, and the bound that it moves on the next.
    two_rows: bool = False


STYLES = [
    Style(*choice)
    for choice in product(
        (False, True),
        ("none", "bounds", "infinite"),
        (False, True),
        (False, True),
        ("best", "bound", "bound-as-value"),
        (False, True),
        (False, True),
        ("top", "leaves", "all"),
    )
]


@dataclass
class Student:
    style: Style = field(default_factory=Style)
    reverse: bool = False
    strict: bool = False
    mistake: str = ""
    # (node, which of its children, wrong value): written, and then carried.
    slip: tuple | None = None


def random_tree(rng, depth, widest=3, highest=30, ragged=False):
    if depth == 0:
        return rng.randint(1, highest)
    return [
        random_tree(rng, 0 if ragged and rng.random() < 0.15 else depth - 1, widest, highest, ragged)
        for _ in range(rng.randint(1 if ragged else 2, widest))
    ]


def named(root):
    """Nested lists as (name, children or value)."""
    letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    top = (next(letters), [])
    queue = deque([(top, root)])
    while queue:
        (name, children), data = queue.popleft()
        for place, child in enumerate(data, 1):
            children.append((next(letters), []) if isinstance(child, list) else (f"{name}{place}", child))
            if isinstance(child, list):
                queue.append((children[-1], child))
    return top


def _names(node, leaves_only):
    name, below = node
    if not isinstance(below, list):
        return [name]
    return [name] * (not leaves_only) + [other for child in below for other in _names(child, leaves_only)]


def trace(root, student):
    """The rows. Those that the format requires have `required`, which `plain` removes."""
    style, mistake = student.style, student.mistake
    reverse = student.reverse != (mistake == "wrong_direction")
    strict = student.strict != (mistake == "tie_rule")
    rows = []

    def write(name, value, alpha, beta, **extra):
        cells = {"value": value, "alpha": alpha, "beta": beta}
        rows.append({"node": name, **{k: str(v) for k, v in cells.items() if v is not None}, **extra})

    def visit(node, maximises, alpha, beta):
        name, below = node
        if not isinstance(below, list):
            if style.leaf_rows:
                write(name, below, None, None)
            return below
        if mistake == "no_deep_cuts":
            alpha, beta = (-INF, beta) if maximises else (alpha, INF)
        low, high = alpha, beta
        better = max if maximises else min
        value = shown = -INF if maximises else INF
        if style.entry_rows != "none":
            write(name, value if style.entry_rows == "infinite" else None, alpha, beta)
        children = below[::-1] if reverse else below
        for place, child in enumerate(children):
            value = better(value, visit(child, not maximises, alpha, beta))
            slipped = student.slip is not None and student.slip[:2] == (name, place)
            if slipped:
                value = student.slip[2]
            limit = beta if maximises else alpha
            cut = mistake != "no_pruning" and (value > limit if maximises else value < limit)
            cut = cut or (mistake != "no_pruning" and value == limit and not strict)
            own_before, shown_before = (alpha if maximises else beta), shown
            if not cut or style.bound_first:
                alpha, beta = (max(alpha, value), beta) if maximises else (alpha, min(beta, value))
            own = alpha if maximises else beta
            shown = better(value, own_before) if style.returns == "bound-as-value" and not slipped else value
            required = shown != shown_before or own != own_before
            if required or style.idle_rows or slipped:
                running = cut or place < len(children) - 1
                sign = (">=" if maximises else "<=") if style.inequalities and running and not slipped else ""
                cells = [f"{sign}{shown}", alpha, beta]
                if style.blanks:
                    cells = [cells[0] if shown != shown_before or slipped else None, None, None]
                    cells[1 if maximises else 2] = own if own != own_before else None
                if style.two_rows and own != own_before:
                    write(name, cells[0], *((own_before, beta) if maximises else (alpha, own_before)))
                write(name, *cells, required=required, place=place, cut=cut)
            if cut:
                for skipped in children[place + 1 :]:
                    marks = [skipped[0]] if style.pruned == "top" else _names(skipped, style.pruned == "leaves")
                    rows.extend({"node": mark, "value": "pruned", "under": name} for mark in marks)
                break
        return value if style.returns == "best" else min(max(value, low), high)

    visit(named(root), mistake != "swapped_max_min", -INF, INF)
    return rows


def plain(rows):
    return [{name: cell for name, cell in row.items() if name in ("node", "value", "alpha", "beta")} for row in rows]


def last_rows(rows):
    """The right cuts and final values, without the steps."""
    finals = {row["node"]: row for row in rows if "value" in row}
    return plain(finals.values())
