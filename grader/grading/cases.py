"""What is known of a student and their files before any marking."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.lms.download import Upload
from grader.lms.roster import Person, SubmissionStatus
from grader.lms.system import Sender
from grader.lms.systems import system_named
from grader.paper.script import Script, is_on_paper
from grader.record.submissions import KeptFile, digest_of_files


@dataclass(frozen=True)
class Stamps:
    """The students, variants and parts that a file names inside itself."""

    students: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    # The folded ids of those that it answers.
    parts: tuple[str, ...] = ()
    # If not, it may answer others too.
    wholly_read: bool = False


@dataclass(frozen=True)
class SentFile:
    upload: Upload
    sender: Sender
    # Of the bytes alone, so that it outlives an upgrade. Empty if they could not be read.
    digest: str
    stamps: Stamps
    # The student to whom a person has given it, whatever its name and stamps say.
    given_to: str = ""
    # Why the record has no bytes for it.
    problem: str = ""

    @classmethod
    def in_the_record(cls, file: KeptFile, system: str = "") -> "SentFile":
        """One whose owner is settled, and which is read from the record alone."""
        return cls(Upload(file.name, Path()), Sender(system, ""), file.digest, Stamps(), problem=file.problem)

    @property
    def is_on_paper(self) -> bool:
        """It is part of a script that was sorted from scans."""
        return is_on_paper(self.upload.name)

    @property
    def kept(self) -> KeptFile:
        return KeptFile(self.upload.name, self.digest, self.problem)


@dataclass(frozen=True)
class Timing:
    """When a submission came, and whose deadlines apply to it."""

    students: tuple[str, ...] = ()
    submitted: datetime | None = None
    # The learning system's own word that it was late.
    flagged: bool = False
    # Those granted in the learning system.
    extensions: tuple[datetime, ...] = ()
    # The learning system that took the submission, and its own word that it was on time.
    system: str = ""
    called_on_time: bool = False
    # The course server's, with any extension. It stands in place of the dates under `late`.
    due: datetime | None = None


@dataclass
class Case:
    """One student, and everything about them that is settled before marking."""

    student: str
    person: Person | None = None
    files: list[SentFile] = field(default_factory=list)
    variant: str = ""
    # Doubts about whose the work is.
    concerns: list[str] = field(default_factory=list)
    # Other reasons for review, which name nobody else and so hold back no feedback.
    reservations: list[str] = field(default_factory=list)
    # The files are those of another member of the group.
    borrowed: bool = False
    notes: list[str] = field(default_factory=list)
    # In a group, the group's.
    timing: Timing = field(default_factory=Timing)
    # The files were handed in on the course server, so there is no doubt whose they are.
    is_hand_in: bool = False
    # Their exam on paper, which is among the files too.
    script: Script | None = None
    # Why some scanned paper keeps them from a total. Only sorting it settles this.
    hold: str = ""

    @property
    def name(self) -> str:
        if self.person:
            return self.person.name
        return next((file.sender.name for file in self.files if system_named(file.sender.system).gives_full_names), "")

    @property
    def status(self) -> SubmissionStatus:
        return self.person.status if self.person else SubmissionStatus()

    @property
    def students_named(self) -> list[str]:
        return [student for file in self.files if not file.given_to for student in file.stamps.students]

    @property
    def group(self) -> str:
        return self.person.group if self.person else ""

    @property
    def files_digest(self) -> str:
        return digest_of_files(file.digest for file in self.files)

    @property
    def kept_files(self) -> tuple[KeptFile, ...]:
        return tuple(file.kept for file in self.files)

    @property
    def own_timing(self) -> Timing:
        status = self.status
        times = [*(file.sender.submitted for file in self.files), status.submitted]
        flagged = status.late or any(file.sender.late for file in self.files)
        extensions = (status.extension,) if status.extension else ()
        system = status.system or next((file.sender.system for file in self.files if file.sender.system), "")
        called_on_time = status.handed_in and not flagged
        return Timing((self.student,), next(filter(None, times), None), flagged, extensions, system, called_on_time)
