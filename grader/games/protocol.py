"""The public interface for an instructor's own game."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from fractions import Fraction


class Game(Protocol):
    """A position is any hashable value that holds all that the rest of play depends on.

    The class's docstring is the problem's default statement. docs/games.md describes the optional methods
    `probabilities`, `information_set` and `estimate`.
    """

    players: Sequence[str]

    def start(self) -> Any:
        """The first position."""

    def mover(self, position: Any) -> str:
        """One of `players`, or "chance"."""

    def moves(self, position: Any) -> Mapping[str, Any]:
        """The position after each legal move, by the move's label. Empty once the game is over."""

    def payoff(self, position: Any) -> "float | Fraction | Sequence[float | Fraction]":
        """At an end: one number for each player, or in a zero-sum game the first player's."""

    def state(self, position: Any) -> str:
        """The position as students write it."""
