"""Decisions in words, for the desk's history and for `grader export decisions`."""

from collections.abc import Mapping

from grader.core.numbers import write_number
from grader.grading.hand.following import has_left_with_its_pages
from grader.grading.hand.rubric import Rubric
from grader.record.basis import Item
from grader.record.decisions import (
    Accept,
    AnyDecision,
    ClassMark,
    ItemEdit,
    Mark,
    Mend,
    Note,
    Override,
    Owner,
    Pin,
    Placement,
    Tick,
)


def in_words(decision: AnyDecision, rubrics: Mapping[str, Rubric]) -> str:
    if has_left_with_its_pages(decision):
        return "The pages that this judged are no longer the student's."
    match decision.content:
        case Mend(summary=summary):
            return summary
        case Accept(stands=stands):
            return "The concerns were seen, and the marks stand." if stands else "The row was removed."
        case Owner(student):
            return f"The file is {student}'s." if student else "The file is set aside."
        case ItemEdit(points, comment):
            return f"A rubric item of {write_number(points)} {'point' if abs(points) == 1 else 'points'}: {comment}"
        case Note(cells):
            return " · ".join(f"{heading}: {text}" for heading, text in cells.items()) or "Cleared."
        case Placement() | Tick() | Pin() as on_paper:
            return _paper_in_words(on_paper)
        case mark:
            return _mark_in_words(mark, {**decision.basis.items, **rubrics.get(decision.part, {})})


def _paper_in_words(content: Placement | Tick | Pin) -> str:
    if isinstance(content, Pin):
        return f"A comment on the page: {content.comment}" if content.comment else "A comment on the page is removed."
    if isinstance(content, Tick):
        return f"{content.about}: {'ticked' if content.is_ticked else 'not ticked'}."
    if content.is_withdrawn:
        return f"{content.about} waits to be placed again."
    if not content.student:
        return f"{content.about} is set aside."
    extra = ", as rough work" if content.part is None else f", as more of {content.part}" if content.part else ""
    return f"{content.about} is {content.student}'s{f' page {content.page}' if content.page else extra}."


def _mark_in_words(mark: Mark | Override | ClassMark, rubric: Mapping[str, Item | None]) -> str:
    pieces: list[str] = []
    amounts = {"At least": mark.at_least} if isinstance(mark, ClassMark) else {"Mark": mark.points}
    if not isinstance(mark, Override):
        amounts["Adjusted by"] = mark.adjust
    if isinstance(mark, Mark):
        pieces = [item.comment if (item := rubric.get(name)) else "An item that is gone" for name in mark.items]
    pieces += [f"{words} {write_number(amount)}" for words, amount in amounts.items() if amount is not None]
    nothing = "The row was removed." if isinstance(mark, Override) else "Cleared."
    return " · ".join(filter(None, [*pieces, mark.comment])) or nothing
