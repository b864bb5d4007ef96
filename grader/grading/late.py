"""The late policy."""

import math
from datetime import datetime, timedelta
from fractions import Fraction

from grader.assignment.models import LatePolicy
from grader.exact import write_number
from grader.grading.results import Result
from grader.text import counted, fold


def days_late(submitted: datetime, due: datetime) -> int:
    """Days begun since the deadline. A time without a zone is taken to be on the other's clock."""
    if (submitted.tzinfo is None) != (due.tzinfo is None):
        submitted, due = submitted.replace(tzinfo=None), due.replace(tzinfo=None)
    return max(0, math.ceil((submitted - due) / timedelta(days=1)))


def judge_lateness(result: Result, policy: LatePolicy | None, submitted: datetime | None, flagged: bool) -> Fraction:
    """The share of the earned points to take off. `flagged` is the learning system's own word that it was late."""
    result.late = flagged
    if policy is None or result.received == "nothing":
        return Fraction(0)
    extension = next((due for student, due in policy.extensions.items() if fold(student) == fold(result.student)), None)
    due = extension or policy.due
    days = days_late(submitted, due) if submitted and due else None
    if days is not None:
        result.late = days > 0
    elif extension and flagged:
        result.late = False
        result.notes.append("The download gives no time, so the extension is taken to cover this late submission.")
    if not result.late:
        return Fraction(0)
    if days is None and policy.percent_per_day:
        result.concerns.append("The submission is late, but it is not known by how many days. One day was charged.")
    percent = min(policy.percent + policy.percent_per_day * (days or 1), policy.max_percent, 100)
    extent = f" by {counted(days, 'day')}" if days else ""
    result.notes.append(f"Late{extent}: {write_number(percent)}% is taken off.")
    return Fraction(percent, 100)
