"""The term: every student by every assignment, and the mistakes that persist. It shows only released marks."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from starlette.requests import Request
from starlette.responses import Response

from grader.core.errors import GraderError
from grader.core.numbers import write_number
from grader.core.output import as_csv, escape_formula
from grader.record.people import PersonId
from grader.record.releases import Release
from grader.server.course.course import Course
from grader.server.course.pages import page
from grader.server.course.routing import course_of
from grader.server.course.teach.progress import Student
from grader.server.downloads import download
from grader.server.listing import Listing

_LISTED_MISTAKES = 15


@dataclass(frozen=True)
class _Column:
    name: str
    title: str
    releases: Mapping[PersonId, Release]
    with_work: Collection[PersonId]


@dataclass(frozen=True)
class _Mistake:
    title: str
    # How many students made it in each assignment, and how many in more than one.
    counts: list[int]
    repeaters: int


class Term:
    def __init__(self, course: Course) -> None:
        self.columns = [_column(course, name) for name in course.names()]
        people = {member.person for member in course.record.members.students() if member.is_active}
        people.update(person for column in self.columns for person in (*column.with_work, *column.releases))
        students = (Student(person, *name) for person, name in course.record.of("").names().items() if person in people)
        self.students = sorted(students, key=lambda student: student.id)

    def _releases(self, student: Student) -> list[Release]:
        return [column.releases[student.person] for column in self.columns if student.person in column.releases]

    def total(self, student: Student) -> Fraction:
        return sum((release.summary.points for release in self._releases(student)), Fraction(0))

    def persisting(self, student: Student) -> list[str]:
        """The mistakes that they made in more than one assignment."""
        counts = Counter(title for release in self._releases(student) for title in release.summary.mistakes)
        return [title for title, count in counts.most_common() if count > 1]

    def mistakes(self) -> list[_Mistake]:
        """Those that most students repeat come first."""
        counts = [
            Counter(title for release in column.releases.values() for title in release.summary.mistakes)
            for column in self.columns
        ]
        repeaters = Counter(title for student in self.students for title in self.persisting(student))
        titles = sorted({title for own in counts for title in own})
        found = [_Mistake(title, [own[title] for own in counts], repeaters[title]) for title in titles]
        return sorted(found, key=lambda each: (-each.repeaters, -sum(each.counts)))[:_LISTED_MISTAKES]


def _column(course: Course, name: str) -> _Column:
    title, record = name, course.record.of(name)
    # An assignment with a fault still has its released marks.
    with suppress(GraderError):
        title = course.homework(name).title
    return _Column(name, title, record.releases.latest(), record.people_with_work())


def term_page(request: Request) -> Response:
    term = Term(course_of(request))
    students = Listing.of(term.students, request.query_params, lambda student: student.label)
    return page(request, "course/teach/term.html", term=term, students=students)


def term_csv(request: Request) -> Response:
    """A cell is empty where no mark was released, so that it is never taken for a 0."""
    term = Term(course_of(request))
    names = [escape_formula(column.name) for column in term.columns]
    rows = [["student", "name", *names, "total", "persisting_mistakes"]]
    for student in term.students:
        releases = [column.releases.get(student.person) for column in term.columns]
        marks = [write_number(release.summary.points) if release else "" for release in releases]
        who = map(escape_formula, (student.id, student.name))
        rows.append([*who, *marks, write_number(term.total(student)), "; ".join(term.persisting(student))])
    return download("term.csv", as_csv(rows, for_excel=True), "text/csv")
