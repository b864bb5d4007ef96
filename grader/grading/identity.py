"""Decides whose each file is, which attempt counts, and which variant a student is marked against."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from grader.lms.download import Upload
from grader.lms.names import Sender
from grader.lms.roster import Person, Roster, slug
from grader.text import counted, fold, listed, quoted, shorten


@dataclass(frozen=True)
class Glance:
    """What a first reading of a file shows."""

    digest: str
    # Of the bytes alone, so that it outlives an upgrade.
    content: str = ""
    students: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()


@dataclass(frozen=True)
class Handed:
    upload: Upload
    sender: Sender
    glance: Glance


@dataclass
class Case:
    """One student, and everything about them that is settled before marking."""

    student: str
    person: Person | None = None
    handed: list[Handed] = field(default_factory=list)
    variant: str = ""
    concerns: list[str] = field(default_factory=list)
    # The files are those of another member of the group.
    borrowed: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        if self.person:
            return self.person.name
        # Canvas gives only a slug.
        return next((item.sender.name for item in self.handed if item.sender.system != "canvas"), "")

    @property
    def submitted(self) -> datetime | None:
        times = [item.sender.submitted for item in self.handed] + [self.person.submitted if self.person else None]
        return next(filter(None, times), None)

    @property
    def seal(self) -> str:
        """Changes when the files do."""
        contents = " ".join(sorted(item.glance.content for item in self.handed))
        return hashlib.sha256(contents.encode()).hexdigest()[:6]

    @property
    def late(self) -> bool:
        return any(item.sender.late for item in self.handed) or bool(self.person and self.person.late)


def gather_cases(handed: Sequence[Handed], roster: Roster | None, *, varies: bool) -> list[Case]:
    """Sorted by student."""
    cases = {fold(person.id): Case(person.id, person) for person in roster.people} if roster else {}
    for item in handed:
        for case in _owners(item, roster, cases):
            case.handed.append(item)
    if roster:
        _share_within_groups(roster, cases)
    for case in cases.values():
        _keep_latest_attempt(case)
        _check_names(case, roster, cases)
    if varies:
        _assign_variants(list(cases.values()))
    return sorted(cases.values(), key=lambda case: case.student)


def _owners(item: Handed, roster: Roster | None, cases: dict[str, Case]) -> list[Case]:
    sender = item.sender
    people = _on_roster(item, roster) if roster else []
    if people:
        return [cases[fold(person.id)] for person in people]
    own = shorten(sender.id if sender.system else next(iter(item.glance.students), sender.id), 200).strip() or "unnamed"
    if roster and roster.find(own):
        # A system's number that happens to equal someone else's id.
        own = f"{sender.system or 'file'}-{own}"
    case = cases.setdefault(fold(own), Case(own))
    if roster and not case.concerns:
        advice = "Rename the file, or put that id in an 'alias' column of the roster."
        who = f" ({shorten(sender.name)})" if sender.name else ""
        case.concerns.append(f"{quoted(own)}{who} matches nobody on the roster, or several people. {advice}")
    return [case]


def _on_roster(item: Handed, roster: Roster) -> list[Person]:
    sender = item.sender
    inside = next(filter(None, (roster.find(text) or roster.find_name(text) for text in item.glance.students)), None)
    members = roster.members(sender.name or sender.id)
    if not sender.system:
        person = inside or roster.find(sender.id) or roster.find_name(sender.id)
    elif members:
        # A team's number is not a participant's, though it may equal one.
        return members
    elif sender.system == roster.system and sender.system in ("canvas", "moodle"):
        person = (None if sender.anonymous else roster.find_system_id(sender.id)) or roster.find_name(sender.name)
    else:
        numbered = sender.system in ("moodle", "brightspace")
        by_id = roster.find(sender.id)
        by_name = roster.find_name(sender.name) or next(filter(None, map(roster.find, sender.aliases)), None)
        by_name = by_name or next(filter(None, map(roster.find_name, sender.aliases)), None)
        person = (by_name or by_id) if numbered else (by_id or by_name)
    return members or [found for found in [person or inside] if found]


def _share_within_groups(roster: Roster, cases: dict[str, Case]) -> None:
    """A member's submission also marks the members who sent none. Moodle names a team's file for the team."""
    own = {key: list(case.handed) for key, case in cases.items()}
    for person in roster.people if roster.system != "moodle" else ():
        case = cases[fold(person.id)]
        sent = [own[fold(mate.id)] for mate in roster.members(person.group) if own[fold(mate.id)]]
        if len({frozenset(item.glance.content for item in files) for files in sent}) > 1:
            case.concerns.append(f"Members of the group {quoted(person.group)} handed in different files.")
        if sent and not case.handed:
            case.handed, case.borrowed = sent[0], True
            case.notes.append(f"Marked with the submission of the group {quoted(person.group)}.")


def _keep_latest_attempt(case: Case) -> None:
    accounts = sorted({item.sender.id for item in case.handed if item.sender.system})
    times = {item.sender.submitted for item in case.handed if item.sender.submitted}
    if len({fold(account) for account in accounts}) > 1:
        case.concerns.append(
            f"Files from {len(accounts)} accounts match this student: {listed(map(quoted, accounts))}."
        )
    elif len(times) > 1:
        case.handed = [item for item in case.handed if item.sender.submitted in (None, max(times))]
        case.notes.append(f"The latest of {counted(len(times), 'attempt')} was marked.")


def _check_names(case: Case, roster: Roster | None, cases: dict[str, Case]) -> None:
    """Raise every sign that a file may be someone else's."""
    mates = roster.members(case.person.group) if roster and case.person else []
    together = {fold(person.id) for person in mates} | {fold(case.student)}
    for item in case.handed:
        sender, file = item.sender, shorten(item.upload.name, 120)
        for text in [*item.glance.students, *([] if sender.system else [sender.id])]:
            person = (roster.find(text) or roster.find_name(text)) if roster else None
            other = cases.get(fold(person.id if person else text))
            shared = other and any(theirs.upload == item.upload for theirs in other.handed)
            if other and fold(other.student) not in together and not shared:
                case.concerns.append(f"{file} names both {quoted(case.student)} and {quoted(other.student)}.")
        if roster and case.person and sender.system == roster.system and not _names_agree(sender, case.person):
            case.concerns.append(f"{file} is not named for {quoted(case.name)}. If it is a group's, list the groups.")
    inside = {fold(text): text for item in case.handed for text in item.glance.students}
    if len(inside) > 1 and not together.issuperset(inside):
        case.concerns.append(f"The files name more than one student: {listed(map(quoted, inside.values()))}.")


def _names_agree(sender: Sender, person: Person) -> bool:
    if sender.system not in ("canvas", "moodle") or not person.name or not sender.name:
        return True
    letters = slug(sender.name)
    words = [slug(word) for word in person.name.replace(",", " ").split()]
    return letters in ("participant", slug(person.group)) or any(word in letters for word in words if word)


def _assign_variants(cases: list[Case]) -> None:
    stamped: dict[str, list[Case]] = {}
    for case in cases:
        stamps = list({fold(stamp): stamp for item in case.handed for stamp in item.glance.variants}.values())
        case.variant = _variant(case, stamps, cases)
        if any(fold(stamp) != fold(case.variant) for stamp in stamps):
            case.concerns.append(
                f"The answers are stamped {listed(map(quoted, stamps))}, and were marked as {quoted(case.variant)}."
            )
        for stamp in stamps:
            stamped.setdefault(fold(stamp), []).append(case)
    for stamp, sharers in stamped.items():
        if len({tuple(item.upload for item in case.handed) for case in sharers}) > 1:
            for case in sharers:
                case.concerns.append(f"{listed(other.student for other in sharers)} share the stamp {quoted(stamp)}.")


def _variant(case: Case, stamps: list[str], cases: list[Case]) -> str:
    """Never from an alias: the roster's id, else the stamp, else the student's own id."""
    person = case.person
    if person and person.id != person.system_id:
        mates = (
            [other.student for other in cases if other.person and other.person.group == person.group]
            if person.group
            else []
        )
        return next((mate for mate in mates if stamps and fold(mate) == fold(stamps[0])), person.id)
    if stamps:
        return stamps[0]
    inside = [text for item in case.handed for text in item.glance.students]
    if any(item.sender.system in ("canvas", "moodle", "brightspace") for item in case.handed):
        if inside:
            return inside[0]
        case.concerns.append("No stamp, roster or id inside the file says which variant these answers are for.")
    return case.student
