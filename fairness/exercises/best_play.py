"""Exercises for the questions about best play and the size of a game, other than `tree` and `values`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from fairness.cases import Rows
from fairness.drawing import any_style, draw, write
from fairness.families import given
from fairness.games import Game, Given, Line, Nim, Position
from fairness.laws.claims import NUMBER, number
from fairness.laws.exercise import Claim, Exercise, Settings, values
from fairness.questions import TreeQuestion
from fairness.trees import Growth, Node, best_for_mover, grow, worth_to

Parts = list[tuple[Settings, Rows]]


def _distinct_leaves(random: Random) -> Given:
    """Without ties, so that there is one line of best play."""
    game = given(random)
    assert isinstance(game, Given)
    return replace(game, leaves=tuple(random.sample([*range(-30, 0), *range(1, 31)], len(game.leaves))))


def _solved(game: Game, random: Random) -> Node:
    question = TreeQuestion(game, "values")
    return draw(question, any_style(question, random))


def _line(node: Node) -> list[Node]:
    """From each node to the child whose value it has, as far as there is one."""
    chosen = [child for child in node.children if child.value == node.value]
    return [node, *(_line(chosen[0]) if chosen else [])]


def _after_a_slip(game: Game, part: Settings, answer: Callable[[Node], Rows], random: Random) -> dict[str, Parts]:
    """One student takes the wrong child at a node of the best line, and answers the part from those values."""
    question = TreeQuestion(game, "values")
    style = any_style(question, random)
    slipped = random.choice(_line(draw(question, style))[:-1]).position

    def choose(node: Node, options: list[Node]) -> tuple[int, int] | str:
        best = best_for_mover(node, options)
        return next(child.value for child in options if child.value != best) if node.position == slipped else best

    root = draw(question, style, choose)
    return {"a wrong value": [(question.part(), write([root], question, style)), (part, answer(root))]}


def _outcome(random: Random) -> Exercise:
    game, part = _distinct_leaves(random), {"ask": "outcome"}
    worth = worth_to(0, _solved(game, random).value)
    return Exercise(
        game=game.settings(),
        part=part,
        right=values(worth),
        slips=[values(worth + 1)],
        slip_cost=100,
        blind={"the first leaf": values(game.leaves[0]), "the largest leaf": values(max(game.leaves))},
        constant={"zero": values(0)},
        carried=_after_a_slip(game, part, lambda root: values(worth_to(0, root.value)), random),
        claims={rf"Best play gives ({NUMBER})": lambda claim: number(claim.words[1]) == worth},
    )


def _winner(random: Random) -> Exercise:
    def winner(root: Node) -> str:
        return "max" if worth_to(0, root.value) > 0 else "min"

    game, part = _distinct_leaves(random), {"ask": "winner"}
    right = winner(_solved(game, random))
    return Exercise(
        game=game.settings(),
        part=part,
        right=values(right),
        slips=[values("min" if right == "max" else "max")],
        slip_cost=100,
        blind={"whoever starts": values(game.players[game.first])},
        luck=50,
        carried=_after_a_slip(game, part, lambda root: values(winner(root)), random),
        claims={r"(\w+) wins\.": lambda claim: claim.words[1].lower() == right},
    )


def _best_move(random: Random) -> Exercise:
    game, part = _distinct_leaves(random), {"ask": "best_move"}
    root = _solved(game, random)
    best = _line(root)[1]
    return Exercise(
        game=game.settings(),
        part=part,
        right=values(best.state),
        slips=[values(next(child.state for child in root.children if child is not best))],
        slip_cost=100,
        blind={"the first move": values(root.children[0].state)},
        luck=100 / len(root.children),
        carried=_after_a_slip(game, part, lambda own: values(_line(own)[1].state), random),
        claims={r"best first move is (\w+)": lambda claim: claim.words[1] == best.state},
    )


def _best_move_in_large_piles(random: Random) -> Exercise:
    """Too large for a tree. Only the last pile has the bit for 16, so the one winning move is in that pile."""
    others = random.sample(range(5, 16), 3)
    last, left = random.randint(17, 31), others[0] ^ others[1] ^ others[2]

    def leaving(size: int) -> Rows:
        return values(str((*others, size)))

    return Exercise(
        game={"kind": "nim", "piles": [*others, last], "take": "any"},
        part={"ask": "best_move"},
        right=leaving(left),
        slips=[leaving(left + 1)],
        slip_cost=100,
        blind={"all of the largest pile": leaving(0), "one from the largest pile": leaving(last - 1)},
    )


def _path(random: Random) -> Exercise:
    game, part = _distinct_leaves(random), {"ask": "path"}
    root, moves = _solved(game, random), len(game.widths)
    by_name = {node.state: node for node in root.walk()}
    right = [node.state for node in _line(root)]

    def played(choose: Callable[[Node], Node]) -> Rows:
        line = [root]
        while line[-1].children:
            line.append(choose(line[-1]))
        return values(*(node.state for node in line))

    def wrong_at(depths: list[int], node: Node) -> Node:
        return next(child for child in node.children if (child.value != node.value) == (len(node.above) in depths))

    def is_a_wrong_move(claim: Claim) -> bool:
        move = int(claim.words[1])
        before, after = (by_name[row["value"]] for row in claim.rows[move - 1 : move + 1])
        return after.state == claim.words[2] and after.value != before.value

    depths = random.sample(range(moves), moves)
    return Exercise(
        game=game.settings(),
        part=part,
        right=values(*right),
        slips=[played(partial(wrong_at, depths[: count + 1])) for count in range(moves)],
        # A wrong first move also halves the share of each later one.
        slip_cost=100 * (moves + 1) / (2 * moves),
        blind={
            "always the first child": played(lambda node: node.children[0]),
            "any child": played(lambda node: random.choice(node.children)),
        },
        wrong_rows=values(next(child.state for child in root.children if child.state not in right)),
        carried=_after_a_slip(game, part, lambda own: values(*(node.state for node in _line(own))), random),
        claims={
            r"At move (\d+): (\w+) is not the choice": is_a_wrong_move,
            rf"(\w+) leads to ({NUMBER}), and": lambda claim: (
                worth_to(0, by_name[claim.words[1]].value) == number(claim.words[2])
            ),
        },
        is_ordered=True,
        has_even_rows=False,
    )


def _real_values(game: Game) -> dict[Position, int]:
    """For the first player, with endless play as a draw. Each round looks one move further ahead."""
    positions = {node.position for node in grow(TreeQuestion(game, "tree"), Growth()).walk()}
    worth = dict.fromkeys(positions, 0)
    for _ in positions:
        for position in positions:
            options = [worth[after] for _, after in game.moves(position)] or [game.payoff(position)[0]]
            worth[position] = min(options) if position.mover else max(options)
    return worth


def _optimal(random: Random) -> Exercise:
    game = Line(random.choice([4, 5, 6]), first=random.randrange(2))
    question = TreeQuestion(game, "values")
    root = draw(question, replace(any_style(question, random), keeps_loops=False))
    real = _real_values(game)
    choices = [(node, child) for node in root.walk() for child in node.children if child.value == node.value]
    is_optimal = all(real[node.position] == real[child.position] for node, child in choices)
    right, wrong = ("yes", "no") if is_optimal else ("no", "yes")
    return Exercise(
        game=game.settings(),
        part={"ask": "optimal"},
        right=values(right),
        slips=[values(wrong)],
        slip_cost=100,
        blind={"a coin": values(random.choice([right, wrong]))},
        luck=50,
        claims={r"\b(Yes|No):": lambda claim: claim.words[1].lower() == right},
    )


def _count(random: Random) -> Exercise:
    pile = random.randint(5, 7)
    game = Nim((pile,), random.choice([(1, 2), (1, 2, 3)]), last_wins=True)
    part = {"ask": "count", "of": random.choice(["nodes", "leaves"])}
    question = TreeQuestion(game, "tree")
    style = any_style(question, random)
    root = draw(question, style)

    def count() -> int:
        return len([node for node in root.walk() if part["of"] == "nodes" or not node.children])

    right = count()
    # The student leaves out a move that ends the game.
    parent = random.choice([node for node in root.walk() if node.children[1:] and node.position.state[0] == 2])
    parent.children = [child for child in parent.children if not child.is_end]
    return Exercise(
        game=game.settings(),
        part=part,
        right=values(right),
        slips=[values(right + 1)],
        slip_cost=100,
        blind={"a power of two": values(2**pile), "the pile": values(pile)},
        constant={"ten": values(10)},
        carried={"a missing end": [(question.part(), write([root], question, style)), (part, values(count()))]},
        claims={r"The tree has (\d+)": lambda claim: int(claim.words[1]) == right},
    )


EXERCISES: dict[str, Callable[[Random], Exercise]] = {
    "outcome": _outcome,
    "winner": _winner,
    "best_move": _best_move,
    "best_move, large piles": _best_move_in_large_piles,
    "path": _path,
    "optimal": _optimal,
    "count": _count,
}
