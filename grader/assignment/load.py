"""An assignment, and the sheet of questions that it poses to a student."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.answers.rows import FORMAT_VERSION
from grader.assignment.models import GAMES, QUESTIONS, AssignmentSettings, ProblemSettings
from grader.assignment.source import Source, validate, validate_kind
from grader.errors import SettingError
from grader.exact import Number
from grader.games.rules import AnyRules, Sources
from grader.questions.base import AnyQuestion
from grader.solvers.named import NamedTree, name_tree
from grader.text import fold


@dataclass(frozen=True)
class Problem:
    settings: ProblemSettings
    game: AnyRules | None
    questions: tuple[AnyQuestion, ...]
    # The game's settings once anything random has been drawn.
    drawn: dict[str, Any] | None

    @property
    def varies(self) -> bool:
        return "random" in (self.settings.game or {})

    def tree_for(self, question: AnyQuestion) -> NamedTree | None:
        """The tree that a student needs to see for a question."""
        return question.shown or (name_tree(self.game) if self.game and self.game.given else None)

    @property
    def statement(self) -> str:
        """In Markdown."""
        if self.settings.text is not None:
            return self.settings.text
        return self.game.describe() if self.game else ""


@dataclass(frozen=True)
class Sheet:
    title: str
    problems: tuple[Problem, ...]
    # The id that the games were drawn for, if any were.
    variant: str = ""

    @property
    def questions(self) -> Iterator[AnyQuestion]:
        return (question for problem in self.problems for question in problem.questions)

    @property
    def points(self) -> Number:
        return sum(question.part.points for question in self.questions)

    def key(self) -> dict[str, Any]:
        """An answer file that earns full marks."""
        answers = {question.part.id: question.key() for question in self.questions}
        return {
            "version": int(FORMAT_VERSION),
            **({"variant": self.variant} if self.variant else {}),
            "answers": answers,
        }


class Assignment:
    def __init__(self, source: Path | Source, files: Sources | None = None) -> None:
        self.source = source if isinstance(source, Source) else Source.read(source)
        self.folder = self.source.path.parent
        self.files = files or Sources(self.folder)
        with self.source.at():
            self.settings = validate(AssignmentSettings, self.source.data())
        self._problems = [self._pose(number, problem) for number, problem in enumerate(self.settings.problems)]
        self._check_ids()
        self.points = {question.part.id: question.part.points for question in self.sheet().questions}

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker process loads the file again, which is quicker than sending it every tree.
        return Assignment, (self.source.path,)

    varies = False

    def sheet(self, student: str | None = None) -> Sheet:
        return Sheet(self.settings.title, tuple(self._problems))

    def fingerprint(self) -> str:
        digest = hashlib.sha256(self.source.text.encode())
        for content in self.files.read.values():
            digest.update(content.encode())
        return digest.hexdigest()

    def _pose(self, number: int, settings: ProblemSettings) -> Problem:
        game = None
        if settings.game is not None:
            with self.source.at("problems", number, "game"):
                game = validate_kind(GAMES, "kind", settings.game).build(self.files)
        questions = []
        for place, data in enumerate(settings.parts):
            with self.source.at("problems", number, "parts", place):
                questions.append(validate_kind(QUESTIONS, "ask", data).pose(game))
                # Any fault that only solving shows belongs to the assignment, not to the first student.
                questions[-1].summary()
        return Problem(settings, game, tuple(questions), settings.game)

    def _check_ids(self) -> None:
        problems: set[str] = set()
        parts: set[str] = set()
        for number, problem in enumerate(self._problems):
            ids: list[tuple[set[str], str, tuple[str | int, ...]]] = [(problems, problem.settings.id, ())]
            ids += [(parts, question.part.id, ("parts", place)) for place, question in enumerate(problem.questions)]
            for seen, name, location in ids:
                with self.source.at("problems", number, *location):
                    if fold(name) in seen:
                        raise SettingError(f"the id '{name}' is used twice. Rename one.", "id")
                seen.add(fold(name))
