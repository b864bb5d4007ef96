"""The one way into the record of an assignment."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import func, select

from grader.core.errors import GraderError
from grader.record import rows, tables
from grader.record.allowances import Allowances
from grader.record.database import Database
from grader.record.decisions import Action, AnyDecision, InForce, Route, Signature, StaleView, Subject
from grader.record.drafts import Drafts
from grader.record.facts import Dates, Extension, Facts
from grader.record.marked_work import ByPerson
from grader.record.paper import Paper
from grader.record.people import Identity, PersonId
from grader.record.releases import Releases
from grader.record.seats import Seats
from grader.record.submissions import HAND_IN, PAPER, Submission


class Record:
    """`opening.open_record` finds it. Any number of threads and processes may use one record at once."""

    def __init__(self, database: Database, assignment: str = "", *, is_a_copy: bool = False) -> None:
        """`assignment` is its name in a database that several share. A copy is thrown away when the command ends."""
        self.database = database
        self.assignment = assignment
        self.is_a_copy = is_a_copy
        self.facts = Facts(database, assignment)
        self.seats = Seats(database, assignment)
        self.downloaded = ByPerson(database, tables.downloaded, assignment)
        self.machine_marks = ByPerson(database, tables.machine_marks, assignment)
        self.releases = Releases(database, assignment)
        self.paper = Paper(database, assignment)
        self.drafts = Drafts(database, assignment)
        self.allowances = Allowances(database, assignment)

    @property
    def place(self) -> str:
        return self.database.place

    def version(self) -> int:
        """Grows with every decision and every undo in this assignment, and with nothing else."""
        own = tables.actions.c.assignment == self.assignment
        undos = tables.undos.join(tables.decisions).join(tables.actions)
        with self.database.reading() as connection:
            counts = (select(func.count()).select_from(table).where(own) for table in (tables.actions, undos))
            return sum(connection.execute(query).scalar_one() for query in counts)

    def work_version(self) -> Hashable:
        """Changes with a submission, a date or who is in the class. A draft leaves it as it is."""
        submissions, facts, settings = tables.submissions.c, tables.facts.c, tables.settings.c
        queries = (
            select(func.max(submissions.id)).where(submissions.assignment == self.assignment),
            select(func.max(facts.id)).where(
                facts.assignment == self.assignment, facts.kind.in_([Dates.kind, Extension.kind])
            ),
            select(settings.value).where(settings.name == rows.CLASS_VERSION),
        )
        with self.database.reading() as connection:
            return tuple(connection.execute(select(*(query.scalar_subquery() for query in queries))).one())

    # People

    def enrol(self, identities: Sequence[Identity]) -> dict[str, PersonId]:
        """Each student's person, who is made if they are new, and is known by all these ids from now on."""
        with self.database.writing() as connection:
            return rows.enrol(connection, identities)

    def people_by_id(self) -> dict[str, PersonId]:
        """By each of the course's own ids, folded."""
        with self.database.reading() as connection:
            return {own: person for (issuer, own), person in rows.known_ids(connection).items() if not issuer}

    def people_for(self, students: Iterable[str]) -> dict[str, PersonId]:
        """The person who has each id, who is made if there is none. Nobody who is known is changed."""
        with self.database.writing() as connection:
            return rows.people_for(connection, [Identity(student) for student in students])

    def students(self) -> dict[PersonId, str]:
        """The id under which each person was last marked."""
        with self.database.reading() as connection:
            return {row.id: row.student for row in connection.execute(select(tables.people))}

    def names(self) -> dict[PersonId, tuple[str, str]]:
        """Each person's id and name. A member of the course keeps the id with which they joined."""
        people, members = tables.people, tables.members
        query = select(people.c.id, func.coalesce(members.c.student, people.c.student), people.c.name)
        with self.database.reading() as connection:
            found = connection.execute(query.select_from(people.outerjoin(members)))
            return {person: (student, name) for person, student, name in found}

    # Submissions

    def digests(self) -> set[str]:
        """Of all the files whose bytes are kept."""
        with self.database.reading() as connection:
            return set(connection.scalars(select(tables.contents.c.digest)))

    def keep_contents(self, contents: Mapping[str, bytes]) -> None:
        """By digest. The same bytes are kept once, however often they are handed in."""
        with self.database.writing() as connection:
            rows.keep_contents(connection, contents)

    def content(self, digest: str) -> bytes:
        with self.database.reading() as connection:
            data = rows.content(connection, digest)
        if data is None:
            raise GraderError(f"{self.place} no longer holds a file that it held a moment ago. Start again.")
        return data

    def add_submissions(self, submissions: Iterable[Submission]) -> None:
        """Passes over one that only repeats its student's latest, so that a regrade adds nothing."""
        with self.database.writing() as connection:
            earlier = rows.submissions(connection, self.assignment)
            downloaded = (each for each in earlier if each.person and not (each.is_hand_in or each.is_on_paper))
            latest = {each.person: (each.files, each.variant) for each in downloaded}
            kept_files = {file for each in earlier for file in each.files}

            def is_new(submission: Submission) -> bool:
                if submission.person is None:
                    return not kept_files.issuperset(submission.files)
                return latest.get(submission.person) != (submission.files, submission.variant)

            now = rows.now()
            fresh = [replace(each, kept=now) for each in submissions if is_new(each)]
            rows.insert_submissions(connection, self.assignment, fresh)

    def submissions(self, person: PersonId | None = None) -> list[Submission]:
        """Everyone's, or one person's. Oldest first."""
        with self.database.reading() as connection:
            return rows.submissions(connection, self.assignment, person)

    def people_with_work(self) -> set[PersonId]:
        """From the course server, on paper, or from a download."""
        columns = tables.submissions.c
        query = select(columns.person).where(
            columns.assignment == self.assignment, columns.source.in_([HAND_IN, PAPER])
        )
        with self.database.reading() as connection:
            handed_in = set(connection.scalars(query.distinct()))
        return (handed_in - {None}) | self.downloaded.people()

    def hand_in(self, person: PersonId, files: Mapping[str, bytes], variant: str, time: str = "") -> Submission:
        """A person's latest hand-in is the one that is marked. `rows.hand_in` does this inside a larger transaction."""
        with self.database.writing() as connection:
            return rows.hand_in(connection, self.assignment, person, files, variant, time)

    # Decisions

    def history(self) -> list[AnyDecision]:
        """Oldest first, with those that were replaced or undone."""
        with self.database.reading() as connection:
            return rows.history(connection, self.assignment)

    def in_force(self) -> InForce:
        return InForce(self.history())

    def decide(
        self, marker: str, route: Route, decisions: Sequence[AnyDecision], seen: Mapping[Subject, int] | None = None
    ) -> list[AnyDecision]:
        """Keeps them as one action, and returns them with their ids.

        `seen` has the id of the decision that the marker saw on a subject, or 0 for none. If another is in force by
        now, nothing is kept.
        """
        if self.is_a_copy and route is not Route.OVERRIDES:
            raise GraderError("The assignment's folder cannot be written, so no hand mark can be kept there.")
        with self.database.writing() as connection:
            in_force = InForce(rows.history(connection, self.assignment) if seen else ())
            for subject, shown in (seen or {}).items():
                if in_force.id_of(subject) != shown:
                    latest = in_force.latest.get(subject)
                    who = latest.action.made.marker if latest else "Someone"
                    raise StaleView(f"{who} has changed this since you opened it.")
            return rows.insert_action(
                connection, self.assignment, Action(0, route, Signature(marker, rows.now())), decisions
            )

    def decide_singly(self, decisions: Iterable[AnyDecision]) -> None:
        """Keeps earlier decisions again, under their own markers' names. Each can then be undone alone."""
        with self.database.writing() as connection:
            for decision in decisions:
                action = Action(0, Route.DESK, Signature(decision.action.made.marker, rows.now()))
                rows.insert_action(connection, self.assignment, action, [decision])

    def undo(self, marker: str, action: int, person: PersonId | None = None) -> None:
        """What stood before the action is in force again: for one person, or for all that it was about.

        The action stays in the history.
        """
        with self.database.writing() as connection:
            history = rows.history(connection, self.assignment)
            in_force = InForce(history)
            standing = [each for each in history if each.action.id == action and not each.undone]
            undone = [each for each in standing if person in (None, each.person)]
            if not undone:
                raise StaleView("That has already been undone.")
            if undone[0].action.route is Route.OVERRIDES:
                raise GraderError("That is a row of an overrides file. Remove it there.")
            for decision in undone:
                latest = in_force.latest[decision.subject]
                if latest.action.id != action:
                    raise StaleView(f"{latest.action.made.marker} has changed this since. Undo that first.")
            rows.insert_undos(connection, [replace(each, undone=Signature(marker, rows.now())) for each in undone])
