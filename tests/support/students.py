"""Synthetic students, each with their own seeded mistakes."""

from tests.support import trees
from tests.support.sheets import STAND_IN
from tests.support.traces import STYLES, Student, last_rows, plain, trace

SEARCH_MISTAKES = ["swapped_max_min", "wrong_direction", "no_pruning", "no_deep_cuts"]


def _tree_slip(rng, rows):
    kind = rng.choice(["branch", "value", "label"])
    if kind == "branch":
        return trees.without(rows, rng.choice(rows[len(rows) // 4 :])["node"])
    if kind == "value":
        row = rng.choice([row for row in rows if "value" in row])
        wrong = "1" if row["value"] == "?" else trees.bumped(row["value"], rng.choice([-2, 2, 50, 100]))
        return trees.changed(rows, row["node"], value=wrong)
    row = rng.choice(rows[1:])
    column = "state" if "state" in row else "move"
    return trees.changed(rows, row["node"], **{column: trees.bumped(row[column], rng.randint(1, 3))})


def _trace(rng, reverse, errs):
    student = Student(rng.choice(STYLES), reverse)
    chance = rng.random()
    if errs and chance < 0.15:
        return last_rows(trace(STAND_IN, Student(reverse=reverse)))
    if errs and chance < 0.35:
        student.mistake = rng.choice(SEARCH_MISTAKES)
    elif errs:
        row = rng.choice([row for row in trace(STAND_IN, student) if row.get("required")])
        student.slip = (row["node"], row["place"], rng.randint(1, 25))
    return plain(trace(STAND_IN, student))


def answers(rng, key):
    """Answers to a shipped sheet. One student in ten is perfect, and the rest err in about half of the parts."""
    rate = 0 if rng.random() < 0.1 else 0.5
    written = {}
    for part, rows in key.items():
        errs = rng.random() < rate
        if "alpha" in rows[0]:
            written[part] = _trace(rng, reverse=part.endswith("b"), errs=errs)
        elif len(rows) == 1:
            opposite = {"yes": "no", "A": "B", "B": "A"}[rows[0]["value"]]
            written[part] = [{"value": opposite}] if errs and rng.random() < 0.5 else rows
        else:
            written[part] = trees.disguised(_tree_slip(rng, rows) if errs else rows, rng)
    return written
