"""Exercises for the questions in which the student chooses a game's numbers, so that some conditions hold."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from fairness.cases import Rows
from fairness.laws.claims import NUMBER, number
from fairness.laws.exercise import Claim, Exercise, values


def _range(random: Random) -> Exercise:
    """C2 is read if x beats B, and D2 is read if D1 beats x."""
    numbers = sorted(random.sample(range(2, 60, 2), 5))
    low, high = numbers[:2]
    b2, c2, d2 = random.sample(numbers[2:], 3)

    def is_a_counterexample(claim: Claim) -> bool:
        return (low < number(claim.words[2]) < high) == (claim.words[1] == "leaves out")

    one, other = sorted(random.sample(numbers, 2))
    return Exercise(
        game={"kind": "tree", "root": [[low, b2], ["x", c2], [high, d2]]},
        part={"ask": "range", "that": {"read": ["C2", "D2"]}},
        right=values(f"{low} < x < {high}"),
        slips=[values(f"{low} <= x < {high}"), values(f"{low} <= x < {c2}"), values(f"0 <= x < {c2}")],
        slip_cost=50,
        mistakes={"whole numbers": [values(f"{low + 1} <= x <= {end}") for end in (high - 1, 99)]},
        blind={
            "the first leaf": values(f"x = {low}"),
            "all but the first leaf": values(f"x != {low}"),
            "between any two leaves": values(f"{one} <= x <= {other}"),
        },
        constant={"all": values("all"), "none": values("none"), "positive": values("x > 0")},
        claims={rf"Your range (leaves out|includes) x = ({NUMBER})": is_a_counterexample},
    )


def _transformed_range(random: Random) -> Exercise:
    """A rising transform keeps the order of the leaves, and so the range."""
    transform = f"{random.randint(2, 5)}*v + 1"
    exercise = _range(random)
    return replace(exercise, part=exercise.part | {"with": {"transform": transform}})


def _example(random: Random) -> Exercise:
    alpha = random.randint(3, 20)
    worth = alpha + random.randint(2, 9)

    def filled(*leaves: int) -> Rows:
        return [{"node": name, "value": str(leaf)} for name, leaf in zip(("C1", "C2", "D1", "D2"), leaves, strict=True)]

    def is_the_roots_value(claim: Claim) -> bool:
        leaves = {row["node"]: int(row["value"]) for row in claim.rows}
        if len(leaves) < 4:
            return True
        return number(claim.words[1]) == max(alpha, *(min(leaves[f"{node}1"], leaves[f"{node}2"]) for node in "CD"))

    return Exercise(
        game={"kind": "tree", "root": [[alpha, 40], ["?", "?"], ["?", "?"]]},
        part={"ask": "example", "that": [{"pruned": "C2"}, {"best_move": "D"}, {"value": worth}]},
        right=filled(1, 2, worth, 50),
        slips=[filled(alpha + 1, 2, worth, 50), filled(alpha + 1, 2, worth + 1, 50), filled(alpha + 1, 2, 0, 50)],
        # The condition that a guess meets too earns nothing.
        slip_cost=200 / 3 + 0.01,
        blind={"counting": filled(1, 2, 3, 4), "any numbers": filled(*random.choices(range(30), k=4))},
        constant={"zeros": filled(0, 0, 0, 0), "tens": filled(10, 10, 10, 10)},
        claims={rf"The root's value is ({NUMBER})": is_the_roots_value},
        has_even_rows=False,
    )


def _range_in_a_matrix(random: Random) -> Exercise:
    """The row player stays if x is at least `low`, and the column player if it is at most `high`."""
    numbers = sorted(random.sample(range(2, 60, 2), 6))
    low, high = sorted(random.sample(numbers, 2))
    others = [number for number in numbers if number not in (low, high)]
    payoffs = [[["x", high], [others[0], "x"]], [[low, others[1]], others[2:]]]

    def is_a_counterexample(claim: Claim) -> bool:
        return (low <= number(claim.words[2]) <= high) == (claim.words[1] == "leaves out")

    one, other = sorted(random.sample(others, 2))
    return Exercise(
        game={"kind": "matrix", "payoffs": payoffs},
        part={"ask": "range", "that": {"equilibrium": "(R1, C1)"}},
        right=values(f"{low} <= x <= {high}"),
        slips=[values(f"{low} < x <= {high}"), values(f"{low} < x <= 99"), values("0 < x <= 99")],
        slip_cost=50,
        blind={"one payoff": values(f"x = {low}"), "between two payoffs": values(f"{one} <= x <= {other}")},
        constant={"all": values("all"), "none": values("none"), "positive": values("x > 0")},
        claims={rf"Your range (leaves out|includes) x = ({NUMBER})": is_a_counterexample},
    )


def _example_in_a_matrix(random: Random) -> Exercise:
    """Of four numbers, only the greatest makes R1 dominant, and only the least keeps (R2, C2) from being beaten."""
    low, second, third, high = pool = sorted(random.sample(range(2, 60, 2), 4))
    payoffs = [[["?", "?"], [third + 1, 0]], [[third + 1, 0], [third, low + 1]]]

    def filled(*numbers: int) -> Rows:
        return [{"node": f"x{place}", "value": str(number)} for place, number in enumerate(numbers, 1)]

    return Exercise(
        game={"kind": "matrix", "payoffs": payoffs},
        part={"ask": "example", "that": [{"dominant": "R1"}, {"pareto": "(R2, C2)"}], "from": pool},
        right=filled(high, low),
        slips=[filled(high, second), filled(third, second)],
        slip_cost=100,
        blind={"in order": filled(low, second), "backwards": filled(high, third)},
        constant={"zeros": filled(0, 0), "tens": filled(10, 10)},
        has_even_rows=False,
    )


EXERCISES: dict[str, Callable[[Random], Exercise]] = {
    "range": _range,
    "range, transformed": _transformed_range,
    "range, in a matrix": _range_in_a_matrix,
    "example": _example,
    "example, in a matrix": _example_in_a_matrix,
}
