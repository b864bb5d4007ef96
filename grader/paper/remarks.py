"""Tells the instructor what became of the scanned pages."""

from collections.abc import Iterator

from grader.core.text import counted, listed
from grader.paper.sorting import Sorting

_LISTED = 20


def summary(sorting: Sorting) -> str:
    unmatched = sum(len(bundle.pages) for bundle in sorting.unmatched)
    placed = len(sorting.pages) - len(sorting.blank) - len(sorting.set_aside) - len(sorting.loose) - unmatched
    counts = {
        f"in {counted(len(sorting.piles), 'script')}": placed,
        f"in {counted(len(sorting.unmatched), 'copy', 'copies')} to match": unmatched,
        "waiting for a person": len(sorting.loose),
        "blank": len(sorting.blank),
        "set aside": len(sorting.set_aside),
    }
    places = listed(f"{count:,} {where}" for where, count in counts.items() if count)
    return f"{counted(len(sorting.pages), 'page')} scanned{': ' if places else ''}{places}."


def describe(sorting: Sorting) -> list[str]:
    """With a line for each page that waits or is missing."""
    lines = list(_troubles(sorting))
    if len(lines) > _LISTED:
        lines[_LISTED:] = [f"… and {len(lines) - _LISTED:,} more."]
    if lines or sorting.unmatched:
        lines.append("Settle these under Paper, at the desk of 'grader review'.")
    return [summary(sorting), *(f"  {line}" for line in lines)]


def _troubles(sorting: Sorting) -> Iterator[str]:
    for stack in sorting.unfinished:
        yield f"{stack.name} has not been wholly sorted."
    for each in sorting.loose:
        whose = f" ({each.student})" if each.student else ""
        yield f"{each.page.label}{whose}: {each.page.reading.problem or each.why.value}"
    for student, missing in sorting.missing_pages().items():
        yield f"{student} lacks {'page' if len(missing) == 1 else 'pages'} {listed(missing)}."
