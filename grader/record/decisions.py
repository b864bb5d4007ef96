"""What a person can decide. Decisions are appended to the record, and never edited."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, TypeVar, get_args

from grader.core.errors import GraderError
from grader.record.basis import Basis
from grader.record.people import PersonId


@dataclass(frozen=True)
class Mark:
    """For one student's answer to one part. With nothing in it, it takes the earlier mark away."""

    kind: ClassVar[str] = "mark"

    items: tuple[str, ...] = ()
    # A direct mark, which stands in place of the items' points.
    points: Fraction | None = None
    adjust: Fraction | None = None
    comment: str = ""
    # The machine had no mark to give, so deductions come off full marks.
    from_full_marks: bool = False
    # The rubric had only deductions, so an item of 0 points means "nothing off" and not "no points".
    zero_deducts: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.items or self.comment) and self.points is None and self.adjust is None


@dataclass(frozen=True)
class Override:
    """A row of an overrides file, for one student or for everyone. With nothing in it, the row has been removed."""

    kind: ClassVar[str] = "override"

    points: Fraction | None = None
    comment: str = ""

    @property
    def is_empty(self) -> bool:
        return self.points is None and not self.comment


@dataclass(frozen=True)
class ClassMark:
    """For everyone who handed in."""

    kind: ClassVar[str] = "class"

    at_least: Fraction | None = None
    adjust: Fraction | None = None
    comment: str = ""

    @property
    def is_empty(self) -> bool:
        return self.at_least is None and self.adjust is None and not self.comment


@dataclass(frozen=True)
class Mend:
    """A student's answer as a marker corrected it, or typed it in. With nothing in it, it takes a mend away."""

    kind: ClassVar[str] = "mend"

    rows: tuple[Mapping[str, str], ...]
    # What changed, for the student's feedback.
    summary: str
    # There was no answer that the machine could read, as with a scan.
    is_typed_in: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.summary)


@dataclass(frozen=True)
class Accept:
    """Someone has looked at the concerns about a student's files, and the marks stand."""

    kind: ClassVar[str] = "accept"

    # False once the row that said so has left its overrides file.
    stands: bool = True


@dataclass(frozen=True)
class Owner:
    """Whose a file is, whatever its name and stamps say."""

    kind: ClassVar[str] = "owner"

    # Empty for a file that is set aside.
    student: str


@dataclass(frozen=True)
class ItemEdit:
    """Adds an item to a part's rubric, or changes one."""

    kind: ClassVar[str] = "item"

    points: Fraction
    comment: str


@dataclass(frozen=True)
class Note:
    """What was typed into the instructor's own columns of review.csv. No student sees it."""

    kind: ClassVar[str] = "note"

    cells: Mapping[str, str]


@dataclass(frozen=True)
class Placement:
    """Whose some scanned paper is, whatever its codes say. It is about one page, a copy's pages, or a whole stack."""

    kind: ClassVar[str] = "placement"

    # In words, such as "scan.pdf, page 12".
    about: str
    # Empty for paper that is set aside.
    student: str = ""
    # For one page: the printed page that it is, or 0 for an extra page.
    page: int = 0
    # The part that an extra page goes on with. It is None for rough work, and empty if it may be any.
    part: str | None = ""
    # The quarter turns clockwise that set a page without codes upright.
    turns: int = 0
    # It only takes the earlier placement away, so that the paper waits again.
    is_withdrawn: bool = False


@dataclass(frozen=True)
class Tick:
    """How a person read a box that the machine doubted."""

    kind: ClassVar[str] = "tick"

    about: str
    is_ticked: bool


@dataclass(frozen=True)
class Pin:
    """A comment at one place on a student's page. With no words, it takes the earlier comment away."""

    kind: ClassVar[str] = "pin"

    # The page's key.
    page: str
    # As shares of the page's width and height.
    x: float
    y: float
    comment: str


AnyContent = Mark | Override | ClassMark | Mend | Accept | Owner | ItemEdit | Note | Placement | Tick | Pin
Content = TypeVar("Content", bound=AnyContent, covariant=True)
Wanted = TypeVar("Wanted", bound=AnyContent)
KINDS: dict[str, type[AnyContent]] = {each.kind: each for each in get_args(AnyContent)}


class Route(Enum):
    """How a decision reached the record."""

    DESK = "desk"
    REVIEW_LIST = "review list"
    OVERRIDES = "overrides"


class Subject(NamedTuple):
    """A later decision on the same subject replaces an earlier one."""

    kind: str
    person: PersonId | None = None
    part: str = ""
    # A file's name, or the id of a rubric item, a pin, a box or some scanned paper. For a row of an overrides file, it
    # is the code that the row was pasted with.
    name: str = ""


@dataclass(frozen=True)
class Signature:
    marker: str
    # In ISO format, with its offset.
    time: str


@dataclass(frozen=True)
class Action:
    """Decisions that were made together."""

    id: int
    route: Route
    made: Signature


_NOT_YET_KEPT = Action(0, Route.DESK, Signature("", ""))


@dataclass(frozen=True)
class Decision(Generic[Content]):
    content: Content
    basis: Basis = field(default_factory=Basis)
    person: PersonId | None = None
    part: str = ""
    name: str = ""
    # The record fills these in.
    id: int = 0
    action: Action = _NOT_YET_KEPT
    undone: Signature | None = None

    @property
    def subject(self) -> Subject:
        return Subject(self.content.kind, self.person, self.part, self.name)


AnyDecision = Decision[AnyContent]


class InForce:
    """The latest decision on each subject, leaving out those that were undone."""

    def __init__(self, history: Iterable[AnyDecision] = ()) -> None:
        self.latest = {decision.subject: decision for decision in history if not decision.undone}
        self._by_person: dict[PersonId | None, list[AnyDecision]] = {}
        for decision in self.latest.values():
            self._by_person.setdefault(decision.person, []).append(decision)

    def get(
        self, kind: type[Wanted], person: PersonId | None = None, part: str = "", name: str = ""
    ) -> Decision[Wanted] | None:
        return next(iter(of_kind(kind, [self.latest.get(Subject(kind.kind, person, part, name))])), None)

    def about(self, person: PersonId | None) -> list[AnyDecision]:
        """With None, those that are about no one student."""
        return self._by_person.get(person, [])

    def id_of(self, subject: Subject) -> int:
        """0 where nothing has been decided."""
        return self.latest[subject].id if subject in self.latest else 0


def of_kind(kind: type[Wanted], decisions: Iterable[AnyDecision | None]) -> list[Decision[Wanted]]:
    return [each for each in decisions if each and isinstance(each.content, kind)]  # type: ignore[misc]


class StaleView(GraderError):
    """Something has changed since the page was shown, such as another marker's decision on the same answer."""
