"""Joins one student's files into one set of answers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.core.errors import suggest
from grader.core.headings import part_meant
from grader.core.text import fold, listed, quoted, shorten
from grader.files.reading import ParsedFile
from grader.files.rows import STAMPS, Answer, AnswerFile, as_text
from grader.marking.findings import Finding

LONGEST_NAME_IN_A_CONCERN = 120
_MOST_UNKNOWN_PARTS = 10
_LONGEST_REMARK = 2000


@dataclass
class Joined:
    """All that one student's files say, read together."""

    # By folded part id. Blank answers are left out.
    answers: dict[str, Answer] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)
    concerns: list[str] = field(default_factory=list)
    # Those of them that say that the machine could not read something.
    about_unread_files: list[str] = field(default_factory=list)
    # Those of these that only ask a person to mark it, as for a scan.
    requests: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    readable: bool = False
    by_hand: bool = False
    # The files that answer a part that another answers too.
    overlapping: set[str] = field(default_factory=set)

    def leave_to_a_person(self, concern: str, *, by_hand: bool) -> None:
        """`by_hand` is for work that a person can read, as against a damaged file."""
        self.concerns.append(concern)
        self.about_unread_files.append(concern)
        if by_hand:
            self.by_hand = True
            self.requests.append(concern)


def join(readings: Sequence[ParsedFile], title: str, part_ids: Iterable[str]) -> Joined:
    """Where two files answer one part differently, the one whose name sorts last is used, and a person is told."""
    parts = {fold(part): part for part in part_ids}
    joined = Joined()
    sources: dict[str, str] = {}
    unread = []
    files = [reading for reading in readings if not reading.is_only_a_remark]
    for reading in sorted(files, key=_name_without_suffix):
        name, file = shorten(reading.name, LONGEST_NAME_IN_A_CONCERN), reading.file
        if file is None:
            joined.leave_to_a_person(f"{name}: {reading.problem}", by_hand=reading.by_hand)
            continue
        file = _under_ids(file, parts)
        joined.readable = True
        joined.by_hand |= file.is_on_paper
        joined.stamps |= file.stamps
        joined.concerns += _file_concerns(name, file, title, parts)
        unread += file.unread
        _take_answers(joined, name, file, parts, sources)
    if len(joined.answers) < len(parts):
        joined.concerns += unread
    if joined.readable and not (joined.answers or joined.concerns or joined.by_hand):
        joined.concerns.append("The file holds no answers. It may be the blank form, handed in by mistake.")
    if len(files) > 1:
        joined.notes.append(f"{len(files)} files were read together.")
    remarks = [reading.remark for reading in readings if reading.remark]
    for remark in remarks:
        _take_remark(joined, remark, parts)
    if readings and not (files or remarks):
        joined.concerns.append("The online text is empty, and no file was handed in.")
    return joined


def _under_ids(file: AnswerFile, parts: Mapping[str, str]) -> AnswerFile:
    """Rows under a part's heading, such as 1 (a), are that part's, unless the file also answers it otherwise."""
    unknown = [key for key, answer in file.answers.items() if key not in parts and not answer.blank]
    if not unknown or file.quoted_lines:
        return file
    answers = dict(file.answers)
    for key in unknown[: len(parts)]:
        meant = part_meant(key, parts)
        if meant and answers.get(meant, Answer(meant)).blank:
            answers[meant] = answers.pop(key)
    return replace(file, answers=answers)


def _take_remark(joined: Joined, remark: str, parts: Mapping[str, str]) -> None:
    """A remark holds nothing up, unless it may be the only answer to a part."""
    words = f"The student wrote: “{shorten(' '.join(remark.split()), _LONGEST_REMARK)}”"
    named = [part for key, part in parts.items() if key not in joined.answers and _names_part(fold(remark), key)]
    if not joined.readable:
        concern = f"The online text is not a table or JSON, and has to be marked by hand. {words}"
        joined.leave_to_a_person(concern, by_hand=True)
    elif named:
        joined.concerns.append(f"A remark may hold the answer to {listed(named)}, and was not marked. {words}")
    else:
        joined.notes.append(words)


def _names_part(remark: str, part: str) -> bool:
    """A lone letter, such as a, is usually just a word."""
    name = re.escape(part)
    pattern = rf"(?<!\w){name}(?!\w)" if len(part) > 1 else rf"(?:part|question) {name}(?!\w)|(?<!\w){name} ?[:=),]"
    return bool(re.search(pattern, remark))


def _name_without_suffix(reading: ParsedFile) -> str:
    return fold(reading.name.rpartition(".")[0] or reading.name)


def _file_concerns(name: str, file: AnswerFile, title: str, parts: Mapping[str, str]) -> list[str]:
    concerns = list(file.concerns)
    concerns += [
        f"{name}: {Finding.of_flaw(flaw).what}" for (word, _), flaw in file.quoted_lines.items() if word in STAMPS
    ]
    stamp = file.stamps.get("assignment", title)
    if fold(stamp).split() != fold(title).split():
        concerns.append(f"{name} is stamped for another assignment, {quoted(stamp)}.")
    for key, part in parts.items():
        if key in file.beside:
            concerns.append(f'In {name}, {part} stands outside "answers", and was not marked.')
    unknown = [answer for key, answer in file.answers.items() if key not in parts and not answer.blank]
    return concerns + [_unknown_part(answer, parts.values()) for answer in unknown[:_MOST_UNKNOWN_PARTS]]


def _take_answers(
    joined: Joined, name: str, file: AnswerFile, parts: Mapping[str, str], sources: dict[str, str]
) -> None:
    """`sources` names the file that each answer so far came from."""
    # The part that holds the quotation is in doubt too, since rows that name no part may have joined it.
    hidden = {key: flaw for keys, flaw in file.quoted_lines.items() if keys[0] in parts for key in keys}
    for key, part in parts.items():
        answer = file.answers.get(key) or Answer(part)
        if key in hidden:
            answer = replace(answer, flaws=[*answer.flaws, hidden[key]])
        if answer.blank:
            continue
        if key in sources:
            joined.overlapping |= {sources[key], name}
            if as_text(joined.answers[key].rows) != as_text(answer.rows):
                joined.concerns.append(
                    f"{sources[key]} and {name} answer {part} differently. {name}, which sorts last, was marked."
                )
        joined.answers[key], sources[key] = answer, name


def _unknown_part(answer: Answer, parts: Iterable[str]) -> str:
    row = next(iter(answer.rows), None)
    place = f"Row {row.number}" if row and row.from_table else "An answer"
    if not answer.label:
        return f"{place} names no part, and was not marked."
    written = shorten(as_text(answer.rows[:3]), 80)
    advice = suggest(answer.label, parts)
    return f"{place} is for an unknown part, {quoted(answer.label)}, and was not marked ({written}). {advice}"


def possible_strangers(joined: Joined) -> list[str]:
    """Files that answer the same part may be several students', unless they are named like copies of each other."""
    stems = {re.sub(r"(?: ?\(\d+\)| copy)?\.\w+$", "", fold(name)) for name in joined.overlapping}
    files = listed(sorted(joined.overlapping))
    return [f"{files} answer the same parts, so they may be from different students."] if len(stems) > 1 else []
