"""Scores an answer that has many entries: a list of members, or a table with a value for each place.

In both, a right entry never lowers the mark and a wrong one never raises it. Answering blindly earns about nothing.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from grader.core.mistakes import Mistake
from grader.core.numbers import Number
from grader.forms.entries import Entry
from grader.marking.diagnosis import Rival, mark_best
from grader.marking.findings import Finding
from grader.marking.marks import Marking
from grader.marking.policy import DEAREST_FURTHER_SLIP, ITEMS_FOR_A_FURTHER_SLIP

Where = TypeVar("Where", bound=Hashable)
Member = TypeVar("Member", bound=Hashable)

LIST_SCHEME = "The share is the right entries, out of the right, the missing and the wrong ones together."


def list_credit(right: Number, missing: Number, wrong: Number, *, possible: int = 0) -> Fraction:
    """The right entries, as a share of the right, the missing and the wrong ones together.

    `possible` is how many entries there are to choose from, or 0 where the list is open. A blind choice among them
    takes the same share of the right ones as of the wrong ones, so only the lead of the first share can count.
    """
    asked = right + missing
    if not asked:
        return Fraction(0 if wrong else 1)
    credit = Fraction(right) / (asked + wrong)
    if possible > asked:
        lead = Fraction(right) / asked - Fraction(wrong) / (possible - asked)
        credit = min(credit, lead)
    return max(credit, Fraction(0))


def table_credit(
    written: Mapping[Where, Hashable], key: Mapping[Where, Hashable], *, excused: Collection[Where] = ()
) -> Fraction:
    """A share for each right value. A wrong one takes off the odds that a guess of that value would be right.

    So one value written everywhere earns exactly 0, and a value that is nowhere in the key costs only its own share.
    The values at the `excused` places count as right, because they follow from an earlier slip.
    """
    times = Counter(key.values())
    score = Fraction(0)
    for place in key.keys() & written.keys():
        value = written[place]
        if value == key[place] or place in excused:
            score += 1
        else:
            score -= Fraction(times[value], len(key) - times[value])
    return max(score, Fraction(0)) / len(key)


def surcharge(further_slips: int, items: int, dearest: Fraction = DEAREST_FURTHER_SLIP) -> Fraction:
    """The items lost beyond one for each slip, where values are followed through and there are more than a few slips.

    Follow-through excuses much of a blind answer, so at one item for each slip that answer would keep half or more.
    """
    price = min(Fraction(ITEMS_FOR_A_FURTHER_SLIP), dearest * items)
    return max(price - 1, Fraction(0)) * max(further_slips, 0)


class MistakenList(NamedTuple):
    """The list that a named mistake leads to, and what that list earns when it is complete."""

    mistake: Mistake
    keeps: Number
    members: Collection[Hashable]


def mark_members(
    given: Mapping[Member, Entry],
    right: Sequence[Member],
    *,
    possible: int,
    false_member: Callable[[Member, Entry], Finding],
    absent_member: Callable[[Member], Finding],
    mistaken: Iterable[MistakenList] = (),
) -> Marking:
    """Marks a list against the key and against each mistaken list. `possible` is as for `list_credit`."""
    listed: set[Hashable] = set(given)
    true: set[Hashable] = set(right)

    def credit_against(members: set[Hashable]) -> Fraction:
        # A member of the key is never held against the student.
        wrong = listed - members - true
        return list_credit(len(listed & members), len(members - listed), len(wrong), possible=possible)

    slips: dict[Hashable, Finding] = {
        member: false_member(member, entry) for member, entry in given.items() if member not in true
    }
    slips |= {member: absent_member(member) for member in right if member not in given}
    rivals = (
        Rival(mistake, keeps, credit_against(set(members)), listed ^ set(members))
        for mistake, keeps, members in mistaken
    )
    return mark_best(credit_against(true), slips, rivals)
