"""Adds to a class the scripts that were sorted from scans."""

from collections.abc import Callable, Sequence
from functools import cache

from grader.assignment.load import Assignment
from grader.core.digests import digest
from grader.core.text import fold, listed, quoted
from grader.grading.cases import Case, SentFile, Timing
from grader.grading.hand_ins import Cases, add_case
from grader.lms.roster import Roster
from grader.paper.assembling import assemble
from grader.paper.printed import Printed
from grader.paper.scanned import Reading
from grader.paper.sorting import Page, Sorter, Sorting
from grader.record.decisions import InForce
from grader.record.paper import UPLOADED, Stack
from grader.record.people import PersonId
from grader.record.record import Record
from grader.record.rows import from_json
from grader.record.submissions import PAPER, Submission


def add_scripts(
    cases: Cases,
    assignment: Assignment,
    record: Record,
    decisions: InForce,
    source: str | None = None,
    roster: Roster | None = None,
) -> Sorting | None:
    """With `source`, the stacks of other downloads are left out. Returns None if there are no stacks."""
    stacks = [stack for stack in record.paper.stacks() if stack.source]
    stacks = [stack for stack in stacks if source is None or stack.source in (source, UPLOADED)]
    named = _take_named_files(cases, stacks)
    stacks = [stack for stack in stacks if stack.digest in named or not stack.is_named]
    if not stacks:
        return None
    own_id = _id_finder(cases, record, roster)
    sorting = Sorter(Printed.of(record), decisions, named, own_id).sort(stacks, _pages_of(stacks, record))
    people = _people_for(sorting, cases, record, roster)
    summaries = {}
    for student, pile in sorting.piles.items():
        case = cases[people[student]]
        case.script = assemble(pile, sorting, decisions)
        summary, files = case.script.as_files()
        summaries[digest(summary)] = summary
        _add_files(case, list(map(SentFile.in_the_record, files)))
        if assignment.varies:
            case.variant = (pile.copy.variant if pile.copy else "") or case.variant or student
    _hold_back(cases, sorting)
    scripts = [
        Submission(person, case.kept_files, case.variant, PAPER) for person, case in cases.items() if case.script
    ]
    record.paper.put_scripts(scripts, summaries, {page.picture for page in sorting.pages.values()})
    return sorting


def _take_named_files(cases: Cases, stacks: Sequence[Stack]) -> dict[str, str]:
    """The script takes their place. Returns the student by the stack's digest.

    A file that a group shares stays as it is, and one that no longer counts, as an earlier attempt, is nobody's.
    """
    holders: dict[str, list[Case]] = {stack.digest: [] for stack in stacks if stack.is_named and stack.is_sorted}
    for case in cases.values():
        for own in {file.digest for file in case.files} & holders.keys():
            holders[own].append(case)
    named = {stack: found[0] for stack, found in holders.items() if len(found) == 1}
    for stack, case in named.items():
        case.files = [file for file in case.files if file.digest != stack]
    return {stack: case.student for stack, case in named.items()}


def _pages_of(stacks: Sequence[Stack], record: Record) -> list[Page]:
    pages: dict[str, list[Page]] = {stack.digest: [] for stack in stacks}
    by_digest = {stack.digest: stack for stack in stacks if stack.is_sorted}
    for row in record.paper.pages():
        if stack := by_digest.get(row.stack):
            pages[row.stack].append(Page(stack, row.number, row.picture, from_json(Reading, row.reading)))
    return [page for own in pages.values() for page in own]


def _id_finder(cases: Cases, record: Record, roster: Roster | None) -> Callable[[str], str]:
    """A copy may have been printed or matched under another of a student's ids."""
    known = {own: cases[person].student for own, person in record.people_by_id().items() if person in cases}
    known |= {fold(case.student): case.student for case in cases.values()}

    @cache
    def own_id(student: str) -> str:
        person = roster and roster.find(student)
        return person.id if person else known.setdefault(fold(student), student)

    return own_id


def _people_for(sorting: Sorting, cases: Cases, record: Record, roster: Roster | None) -> dict[str, PersonId]:
    """By student. Adds a case for anyone who has none."""
    people = {case.student: person for person, case in cases.items()}
    if newcomers := [student for student in sorting.piles if student not in people]:
        people |= record.people_for(newcomers)
        names, taken = record.names(), {fold(case.student) for case in cases.values()}
        for student in newcomers:
            case = add_case(cases, taken, people[student], student, names[people[student]][1])
            if roster:
                case.person = None
                case.concerns.append(f"{quoted(student)} matches nobody on the roster. Match the script again.")
    return people


def _add_files(case: Case, files: list[SentFile]) -> None:
    if others := listed(file.upload.name for file in case.files if file.stamps.parts or case.is_hand_in):
        case.reservations.append(f"There is a script on paper, and other work too ({others}). They were read together.")
    case.files = [*case.files, *files]
    case.timing = case.timing if case.timing.students else Timing((case.student,))


def _hold_back(cases: Cases, sorting: Sorting) -> None:
    """Nobody gets a total, or counts as absent, while some of their work may still be waiting."""
    waiting = {each.student for each in sorting.loose}
    may_be_in_any_script = sorting.has_pages_of_anyones
    may_be_a_whole_script = may_be_in_any_script or "" in waiting or bool(sorting.unmatched)
    for case in cases.values():
        if case.student in waiting:
            case.hold = "A page that seems to be this student's waits for a person."
        elif (case.script and may_be_in_any_script) or (not case.files and may_be_a_whole_script):
            case.hold = "Some scanned paper has no owner yet, and may be this student's."
