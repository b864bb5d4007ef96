"""A submission: the files that one student handed in, as they came. It never changes."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.record.people import PersonId

# The source of work that was handed in on the course server.
HAND_IN = "<course server>"
# The source of a script that was sorted from scans, and the folder that its files' names start with.
PAPER = "<paper>"


class KeptFile(NamedTuple):
    name: str
    # Stands for its bytes, and finds them in the record.
    digest: str
    # Why there are no bytes, such as that the file is past the limit on size.
    problem: str = ""


@dataclass(frozen=True)
class Submission:
    # None for a file that counts for nobody, such as an earlier attempt.
    person: PersonId | None
    files: tuple[KeptFile, ...]
    variant: str = ""
    # The download that it came from, `HAND_IN` or `PAPER`.
    source: str = ""
    # In ISO format: when it was handed in, if the learning system says, and when it reached the record.
    handed_in: str = ""
    kept: str = ""
    # The record fills it in.
    id: int = field(default=0, compare=False)

    @property
    def is_hand_in(self) -> bool:
        return self.source == HAND_IN

    @property
    def is_on_paper(self) -> bool:
        return self.source == PAPER

    @property
    def digest(self) -> str:
        return digest_of_files(file.digest for file in self.files)


def digest_of_files(digests: Iterable[str]) -> str:
    """Changes when any file's bytes do, but not with their names or their order."""
    return hashlib.sha256(" ".join(sorted(digests)).encode()).hexdigest()
