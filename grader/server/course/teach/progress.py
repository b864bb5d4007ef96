"""How far each student has got with an assignment. It reads the record, and marks nothing."""

from dataclasses import dataclass, replace
from datetime import datetime, timezone

from grader.grading.deadlines import Phase, Window, window_for
from grader.record.drafts import Draft
from grader.record.facts import Dates, DraftDeclined, Extension
from grader.record.members import Members
from grader.record.people import PersonId
from grader.record.submissions import Submission
from grader.server.course.homework import Homework


@dataclass(frozen=True)
class Student:
    person: PersonId
    id: str
    name: str

    @property
    def label(self) -> str:
        return f"{self.id}, {self.name}" if self.name else self.id


class Progress:
    def __init__(self, homework: Homework) -> None:
        record = homework.record
        self.drafts = record.drafts.all()
        # Each student's latest, from the server, on paper or from a download.
        self.work: dict[PersonId, Submission] = {}
        self._sent_earlier: set[tuple[PersonId, str]] = set()
        downloaded = record.downloaded.people()
        for each in record.submissions():
            if each.person and (each.is_hand_in or each.is_on_paper or each.person in downloaded):
                self.work[each.person] = each
                self._sent_earlier.update((each.person, file.digest) for file in each.files)
        self._declined = record.facts.by_person(DraftDeclined)
        members = {member.person: member for member in Members(record.database).all()}
        people = {person for person, member in members.items() if member.is_active and not member.is_staff}
        people |= self.work.keys() | self.drafts.keys()
        students = (Student(person, *name) for person, name in record.names().items() if person in people)
        self.students = sorted(students, key=lambda student: student.id)
        self._policy, self.dates = homework.assignment.settings.late, record.facts.dates()
        self._extensions = record.facts.by_person(Extension)
        self.class_window = window_for(self._policy, self.dates)

    def window(self, student: Student) -> Window:
        extension = self._extensions.get(student.person)
        if extension or (self._policy and self._policy.extensions):
            return window_for(self._policy, self.dates, student.id, extension)
        return self.class_window

    @property
    def is_before_the_deadline(self) -> bool:
        deadline = self.class_window.due or self.class_window.closes
        return deadline is not None and datetime.now(timezone.utc) <= deadline

    def running_extensions(self) -> dict[PersonId, Window]:
        """Hiding the assignment for a while ends none of them."""
        windows = {each.person: window for each in self.students if (window := self.window(each)).is_extended}
        shown = {person: replace(window, dates=Dates(is_open=True)) for person, window in windows.items()}
        return {person: window for person, window in shown.items() if window.phase() is Phase.OPEN}

    def unmarked_draft(self, person: PersonId) -> Draft | None:
        """One that is not in their latest work, unless they handed it in and then chose to replace it."""
        draft, work = self.drafts.get(person), self.work.get(person)
        if draft is None or draft.is_in(work):
            return None
        if work and work.is_hand_in and (person, draft.digest) in self._sent_earlier:
            is_newer = datetime.fromisoformat(draft.saved) > datetime.fromisoformat(work.handed_in)
            return draft if is_newer else None
        return draft

    def offered_draft(self, person: PersonId) -> Draft | None:
        """An unmarked one that no instructor has chosen to leave out."""
        draft = self.unmarked_draft(person)
        return None if draft and self._declined.get(person) == DraftDeclined(draft.digest) else draft
