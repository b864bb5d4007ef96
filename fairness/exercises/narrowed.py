"""Exercises for the settings that change what a question asks: `nodes`, `depth`, `opponent` and the worst order."""

from collections.abc import Callable
from random import Random

from fairness.cases import Rows
from fairness.laws.exercise import Exercise, miswritten, values

_ASKED = "BCDEFG"


def _some_values(random: Random) -> Exercise:
    leaves = random.sample(range(1, 60), 18)
    triples = [leaves[place : place + 3] for place in range(0, 18, 3)]

    def rows(pick: Callable[[list[int]], int]) -> Rows:
        return [{"node": name, "value": str(pick(triple))} for name, triple in zip(_ASKED, triples, strict=True)]

    return Exercise(
        game={"kind": "tree", "root": triples},
        part={"ask": "values", "nodes": list(_ASKED)},
        right=rows(min),
        slips=miswritten(rows(min), lambda row: {**row, "value": "77"}, random),
        slip_cost=100 / 6 + 0.1,
        blind={"any numbers": rows(lambda _: random.randrange(60)), "the first leaves": rows(lambda triple: triple[0])},
        constant={"zeros": rows(lambda _: 0)},
    )


def _some_windows(random: Random) -> Exercise:
    """The pairs rise, so nothing is cut, and each node receives the value of the one before as α."""
    leaves = sorted(random.sample(range(1, 60), 10))
    pairs = [random.sample(leaves[place : place + 2], 2) for place in range(0, 10, 2)]
    right = [
        {"node": name, "alpha": str(leaves[2 * place]), "beta": "inf", "value": str(leaves[2 * place + 2])}
        for place, name in enumerate("CDEF")
    ]
    return Exercise(
        game={"kind": "tree", "root": pairs},
        part={"ask": "windows", "nodes": list("CDEF")},
        right=right,
        slips=miswritten(right, lambda row: {**row, "beta": "77"}, random),
        slip_cost=25,
        constant={"zeros": [{**row, "alpha": "0", "beta": "0", "value": "0"} for row in right]},
    )


def _worst_order(random: Random) -> Exercise:
    """The pairs fall, so only the reverse order cuts nothing, and each child that is out of place costs one leaf."""
    leaves = sorted(random.sample(range(1, 60), 10), reverse=True)

    def order(children: str) -> Rows:
        return [{"node": "A", "value": ", ".join(children)}]

    return Exercise(
        game={"kind": "tree", "root": [leaves[place : place + 2] for place in range(0, 10, 2)]},
        part={"ask": "reorder", "goal": "worst"},
        right=order("FEDCB"),
        slips=[order("FEDBC"), order("FEBDC"), order("FBEDC")],
        slip_cost=62.5,
        blind={"any order": order("".join(random.sample("BCDEF", 5)))},
        constant={"as given": order("BCDEF")},
        has_even_rows=False,
    )


def _best_move_at_a_depth(random: Random) -> Exercise:
    """MIN takes the least estimate below each move. The leaves lie deeper, and do not count."""
    estimates = random.sample(range(1, 60), 6)
    pairs = {name: estimates[2 * place : 2 * place + 2] for place, name in enumerate("BCD")}
    worst, _, best = sorted(pairs, key=lambda name: min(pairs[name]))
    root = [
        [{"estimate": estimate, "children": random.sample(range(1, 60), 2)} for estimate in pair]
        for pair in pairs.values()
    ]
    return Exercise(
        game={"kind": "tree", "root": root},
        part={"ask": "best_move", "depth": 2},
        right=values(best),
        slips=[values(worst)],
        slip_cost=100,
        blind={"the first move": values("B")},
        luck=100 / 3,
        claims={r"best first move is (\w+)": lambda claim: claim.words[1] == best},
    )


def _careless_opponent(random: Random) -> Exercise:
    """The leaves are even, so each average is whole."""
    leaves = random.sample(range(2, 100, 2), 6)
    pairs = [leaves[place : place + 2] for place in range(0, 6, 2)]
    worth = max(sum(pair) // 2 for pair in pairs)
    return Exercise(
        game={"kind": "tree", "root": pairs},
        part={"ask": "outcome", "with": {"opponent": "random"}},
        right=values(worth),
        slips=[values(worth + 1)],
        slip_cost=100,
        mistakes={"a careful opponent": [values(max(map(min, pairs)))]},
        blind={"the first leaf": values(leaves[0]), "the largest leaf": values(max(leaves))},
        constant={"zero": values(0)},
    )


EXERCISES: dict[str, Callable[[Random], Exercise]] = {
    "values, of some nodes": _some_values,
    "windows, of some nodes": _some_windows,
    "reorder, worst": _worst_order,
    "best_move, at a depth": _best_move_at_a_depth,
    "outcome, careless opponent": _careless_opponent,
}
