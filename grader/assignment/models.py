"""The keys of an assignment file. Games and parts are checked by their own kinds' settings."""

from datetime import date, datetime, time
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from grader.games.blotto import BlottoSettings
from grader.games.line import LineSettings
from grader.games.nim import NimSettings
from grader.games.pot import PotSettings
from grader.games.row import RowSettings
from grader.games.rules import GameSettings
from grader.games.tree import TreeSettings
from grader.questions.alphabeta import AlphaBetaPart
from grader.questions.base import Part
from grader.questions.best_play import BestMovePart, OptimalPart, OutcomePart, WinnerPart
from grader.questions.explain import ExplainPart
from grader.questions.tree import TreePart
from grader.questions.values import ValuesPart
from grader.settings import Amount, Name, Settings

GAMES: dict[str, type[GameSettings]] = {
    "line": LineSettings,
    "nim": NimSettings,
    "pot": PotSettings,
    "row": RowSettings,
    "blotto": BlottoSettings,
    "tree": TreeSettings,
}
QUESTIONS: dict[str, type[Part]] = {
    "tree": TreePart,
    "values": ValuesPart,
    "alphabeta": AlphaBetaPart,
    "optimal": OptimalPart,
    "winner": WinnerPart,
    "outcome": OutcomePart,
    "best_move": BestMovePart,
    "explain": ExplainPart,
}

Disclosure = Literal["marks", "mistakes", "answers"]
Paper = Literal["a4", "letter"]


def _end_of_day(moment: object) -> object:
    """A bare date as a deadline means all of that day."""
    if isinstance(moment, date) and not isinstance(moment, datetime):
        return datetime.combine(moment, time(23, 59, 59))
    return moment


Deadline = Annotated[datetime, BeforeValidator(_end_of_day)]


class LatePolicy(Settings):
    due: Deadline | None = None
    percent: Amount = 0
    percent_per_day: Amount = 0
    max_percent: Amount = 100
    extensions: dict[Name, Deadline] = Field(default_factory=dict)


class ProblemSettings(Settings):
    id: Name
    title: str = ""
    text: str | None = None
    game: dict[str, Any] | None = None
    parts: Annotated[list[dict[str, Any]], Field(min_length=1)]


class AssignmentSettings(Settings):
    version: Literal[1]
    title: Annotated[str, Field(min_length=1, max_length=200)]
    problems: Annotated[list[ProblemSettings], Field(min_length=1)]
    self_check: Literal["format", "hints", "full"] = "format"
    disclosure: Disclosure = "answers"
    paper: Annotated[Paper, BeforeValidator(lambda paper: str(paper).lower())] = "a4"
    seed: str | None = None
    late: LatePolicy | None = None
