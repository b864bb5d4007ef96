"""An assignment, and the sheet of questions that it poses to a student."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.assignment.models import AssignmentSettings, ProblemSettings
from grader.assignment.source import Source, validate, validate_kind
from grader.core.errors import GraderError, SettingError, within
from grader.core.headings import Heading, label_sheet
from grader.core.numbers import HUNDREDTH, Number
from grader.core.text import fold, quoted
from grader.files.rows import FORMAT_VERSION
from grader.games import GAMES
from grader.games.rules import AnyRules, Sources
from grader.questions import QUESTIONS
from grader.questions.base import AnyQuestion
from grader.questions.neighbours import Neighbours
from grader.questions.part import Change, Part
from grader.solvers.named import NamedTree, name_tree
from grader.views.blocks import TreeFigure, View
from grader.views.legends import explained
from grader.views.picture import Picture
from grader.views.trees import plain_tree

if TYPE_CHECKING:
    from grader.assignment.dice import Dice
    from grader.assignment.fair_draws import FairDraws

# Whose variant is shown when no student is named.
SAMPLE = "sample"
# Where payoffs are rounded to two places, work that does not round them is right too.
_ROUNDING = Fraction(1, 100)


@dataclass(frozen=True)
class Problem:
    settings: ProblemSettings
    game: AnyRules | None
    questions: tuple[AnyQuestion, ...]
    # The game's settings once anything random has been drawn.
    drawn: dict[str, Any] | None
    heading: Heading

    @property
    def varies(self) -> bool:
        return "random" in (self.settings.game or {})

    @property
    def is_hidden(self) -> bool:
        return bool(self.game and self.game.hidden)

    def game_shown(self, question: AnyQuestion) -> AnyRules | None:
        """The game as a student sees it for a question."""
        if question.change is None:
            return self.game
        return question.change.game if question.shows_changed_tree else question.change.printed

    def tree_for(self, question: AnyQuestion) -> NamedTree | None:
        """The tree of that game, if the student needs to see it."""
        game = self.game_shown(question)
        if game and game.hidden:
            return None
        if game and question.shown and question.change and game is not question.change.game:
            return name_tree(game, question.shown.root.height)
        return question.shown or (name_tree(game) if game and game.given else None)

    def picture_for(self, question: AnyQuestion) -> Picture | None:
        """That tree as the student is shown it."""
        game, tree = self.game_shown(question), self.tree_for(question)
        return plain_tree(game, tree) if game and tree else None

    def working(self, question: AnyQuestion) -> list[View]:
        return [*self._hidden_game(question), *question.working(Neighbours.of(question, self.questions))]

    def _hidden_game(self, question: AnyQuestion) -> list[View]:
        """The key shows a hidden game with its first part, unless some part's working does."""
        game = self.game_shown(question)
        parts = [other for other in self.questions if self.game_shown(other) is game]
        if not (game and game.hidden) or question is not parts[0]:
            return []
        views = (view for other in parts for view in other.working(Neighbours.of(other, self.questions)))
        if any(isinstance(view, TreeFigure) for view in views):
            return []
        return [explained(game, plain_tree(game, name_tree(game)), "The game that the story tells.")]

    @property
    def statement(self) -> str:
        """In Markdown."""
        own, game = self.settings.text, self.game
        if game is None:
            return own or ""
        if game.hidden:
            return f"{own}\n\n{game.cast()}"
        # An instructor's text cannot know which settings were drawn.
        rules = game.describe() if own is None or (self.varies and not game.given) else game.payoff_note()
        return "\n\n".join(filter(None, (own, rules, game.exhibit())))


@dataclass(frozen=True)
class Sheet:
    title: str
    problems: tuple[Problem, ...]
    # The id that the games were drawn for, if any were.
    variant: str = ""
    # The instructor's words for the top of the sheet, in Markdown.
    text: str | None = None
    # The step to which the grader's marks are rounded.
    round_to: Number = HUNDREDTH

    @property
    def questions(self) -> Iterator[AnyQuestion]:
        return (question for problem in self.problems for question in problem.questions)

    @cached_property
    def posed(self) -> list[tuple[Problem, AnyQuestion]]:
        """Each question with its problem."""
        return [(problem, question) for problem in self.problems for question in problem.questions]

    def find(self, part_id: str) -> tuple[Problem, AnyQuestion]:
        return next((problem, question) for problem, question in self.posed if question.part.id == part_id)

    @property
    def points(self) -> Number:
        return sum(question.part.points for question in self.questions)

    def heading(self, part_id: str) -> Heading:
        return self.find(part_id)[1].heading

    def key(self) -> dict[str, Any]:
        """An answer file that earns full marks."""
        answers = {question.part.id: question.key() for question in self.questions}
        return {
            "version": int(FORMAT_VERSION),
            **({"variant": self.variant} if self.variant else {}),
            "answers": answers,
        }


class Assignment:
    def __init__(self, source: Path | Source, files: Sources | None = None, faults: list[str] | None = None) -> None:
        """With `faults`, a part that cannot be posed is noted there and left out."""
        self.source = source if isinstance(source, Source) else Source.read(source)
        self.folder = self.source.path.parent
        self.files = files or Sources(self.folder)
        self._faults = faults
        with self.source.at():
            self.settings = validate(AssignmentSettings, self.source.data())
        self.seed = self.settings.seed or ""
        self.varies = any("random" in (problem.game or {}) for problem in self.settings.problems)
        self._labels = label_sheet(
            [(each.id, [str(part.get("id", "")).strip() for part in each.parts]) for each in self.settings.problems]
        )
        self._fair_draws: dict[int, FairDraws] = {}
        self._problems = [
            self._pose(number, self._deal(number, SAMPLE), faults) for number in range(len(self.settings.problems))
        ]
        self._check_ids()
        self._check_ranges()
        self._variant = lru_cache(maxsize=8)(self._draw_sheet)
        self.points = {
            question.part.id: question.part.points for problem in self._problems for question in problem.questions
        }
        self.headings = {
            question.part.id: question.heading for problem in self._problems for question in problem.questions
        }

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker poses the same text again, which is quicker than sending it every tree. The file may have changed.
        return _posed_again, (self.source.path, self.source.text, self.files), {"seed": self.seed}

    @property
    def _may_lack_texts(self) -> bool:
        """Whether this was loaded from a kit, which holds the games but not the text of their stories."""
        return self.files.folder is None

    @cached_property
    def prose_parts(self) -> list[str]:
        return [each.part.id for problem in self._problems for each in problem.questions if each.form.is_prose]

    def sheet(self, student: str | None = None) -> Sheet:
        if self.varies:
            return self._variant(student or SAMPLE)
        return Sheet(self.settings.title, tuple(self._problems), "", self.settings.text, self.settings.round_to)

    def fingerprint(self) -> str:
        digest = hashlib.sha256(self.source.text.encode())
        for name in sorted(self.files.read):
            digest.update(self.files.read[name].encode())
        return digest.hexdigest()

    def _draw_sheet(self, student: str) -> Sheet:
        try:
            problems = [
                self._pose(number, self._deal(number, student), self._faults) if problem.varies else problem
                for number, problem in enumerate(self._problems)
            ]
        except GraderError as error:
            raise GraderError(f"{error} This is in the variant for {quoted(student)}.") from None
        return Sheet(self.settings.title, tuple(problems), student, self.settings.text, self.settings.round_to)

    def _deal(self, number: int, student: str) -> dict[str, Any] | None:
        problem = self.settings.problems[number]
        if not (self.settings.fair_variants and problem.game and "random" in problem.game):
            return self._draw(number, student)
        from grader.assignment.dice import Dice
        from grader.assignment.fair_draws import FairDraws
        from grader.assignment.variants import tree_to_draw

        if number not in self._fair_draws:
            is_a_tree = isinstance(problem.game["random"], dict) and bool(tree_to_draw(problem.game))
            self._fair_draws[number] = FairDraws(
                lambda *label: self._draw(number, *label) or {}, partial(self._try, number), is_balanced=is_a_tree
            )
        return self._fair_draws[number].deal(student, Dice(self.seed, fold(student), fold(problem.id)))

    def _try(self, number: int, drawn: dict[str, Any]) -> tuple[AnyQuestion, ...] | None:
        try:
            return self._pose(number, drawn, None).questions
        except GraderError:
            return None

    def _draw(self, number: int, student: str, *attempt: str, dice: "Dice | None" = None) -> dict[str, Any] | None:
        problem = self.settings.problems[number]
        if problem.game is None or "random" not in problem.game:
            return problem.game
        from grader.assignment.dice import Dice
        from grader.assignment.variants import draw_game

        with self.source.at("problems", number, "game"):
            if not self.seed:
                raise SettingError("'random' needs a 'seed' at the top of the file: any long, secret text.", "random")
            return draw_game(
                problem.game, lambda key: dice or Dice(self.seed, fold(student), fold(problem.id), key, *attempt)
            )

    def _pose(self, number: int, drawn: dict[str, Any] | None, faults: list[str] | None) -> Problem:
        settings = self.settings.problems[number]
        with self.source.at("problems", number, "game"):
            game = None if drawn is None else validate_kind(GAMES, "kind", drawn).build(self.files)
            if game and game.hidden and not (settings.text or self._may_lack_texts):
                raise SettingError("with 'show: false', the problem's 'text' must tell the story. Add one.", "show")
        label, part_labels = self._labels[number]
        questions = []
        changes: dict[str, Change] = {}
        for place, data in enumerate(settings.parts):
            try:
                with self.source.at("problems", number, "parts", place):
                    part = validate_kind(QUESTIONS, "ask", data)
                    part.read_files(self.files)
                    change = self._change(part, drawn, game, changes) if part.changes else None
                    if change and change.needs_a_text and not (part.text or self._may_lack_texts):
                        raise SettingError("the game is hidden, so this part's 'text' must tell the change.", "with")
                    if change and change.rounds and part.tolerance is None:
                        part = part.model_copy(update={"tolerance": _ROUNDING})
                    question = part.pose(change.game if change else game)
                    question.change = change
                    question.heading = Heading(part_labels[place], part.title)
                    # Any fault that only solving shows belongs to the assignment, not to the first student.
                    question.summary()
                    if faults is not None:
                        question.check()
                    questions.append(question)
            except GraderError as error:
                if faults is None:
                    raise
                faults.append(str(error))
        return Problem(settings, game, tuple(questions), drawn, Heading(label, settings.title))

    def _change(
        self, part: Part, drawn: dict[str, Any] | None, game: AnyRules | None, made: dict[str, Change]
    ) -> Change:
        """Parts with the same `with` share one game, so that a slip costs once among them."""
        from grader.assignment.changes import change_game

        if drawn is None or game is None:
            raise SettingError("'with' changes a game, and this problem has none.", "with")
        # A blunderer's best move depends on how far the part looks.
        depth = getattr(part, "depth", None) if isinstance(part.changes.get("opponent"), dict) else None
        key = repr((sorted(part.changes.items()), depth))
        if key not in made:
            with within("with"):
                made[key] = change_game(part.changes, drawn, game, self.files, depth)
        return made[key]

    def _check_ranges(self) -> None:
        """Try each drawn game at both ends of its ranges, so that a bad one shows now and not for some student."""
        for number, problem in enumerate(self._problems):
            if problem.varies:
                from grader.assignment.dice import Extreme
                from grader.assignment.variants import tree_to_draw

                # Kits, autograders and the cache must know every file, whichever is drawn.
                files = (problem.settings.game or {})["random"].get("file", {})
                with self.source.at("problems", number, "game", "random"):
                    for name in files.get("one_of", ()) if isinstance(files, dict) else ():
                        self.files.text(str(name))
                # Fair variants pass over a draw that cannot be set.
                is_safe = self.settings.fair_variants or tree_to_draw(problem.settings.game or {})
                for highest in () if is_safe else (False, True):
                    self._pose(number, self._draw(number, SAMPLE, dice=Extreme(highest)), self._faults)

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


def _posed_again(path: Path, text: str, files: Sources) -> Assignment:
    return Assignment(Source.parse(path, text), files)
