"""What `grader kit --on-paper` writes and says."""

from collections.abc import Mapping
from pathlib import Path

from grader.core.output import write_file
from grader.core.text import listed
from grader.documents.renderer import Renderer
from grader.kit.copies import SPARE_PAGE, TO_PRINT, WORKSHEET, print_copies, spare_page
from grader.record.opening import open_record
from grader.record.people import Identity


def print_exam(
    renderer: Renderer, names: Mapping[str, str], numbered: int, output: Path, *, in_folders: bool, is_two_sided: bool
) -> None:
    """`names` are by the ids of the students who get a personal copy."""
    students = [Identity(student, name) for student, name in names.items()]
    with open_record(renderer.assignment.source.path) as record:
        printing = print_copies(renderer, students, numbered, is_two_sided)
        # First, so that no copy exists which the record could not read.
        record.paper.add_copies(list(printing.copies), printing.layouts, students)
    write_file(output / TO_PRINT, printing.whole)
    write_file(output / SPARE_PAGE, spare_page(renderer, next(iter(printing.copies))))
    for name, content in printing.single_copies(in_folders=in_folders):
        write_file(output / name, content)
    counts = {"personal": len(students), "numbered": numbered}
    copies = listed(f"{count} {kind} {'copy' if count == 1 else 'copies'}" for kind, count in counts.items() if count)
    sides = "two-sided" if is_two_sided else "one-sided"
    print(f"Wrote {output / TO_PRINT}, with {copies}. Print it {sides}, and do not photocopy it.")
    if not students:
        print("  --copies N sets how many there are, and --roster makes them personal.")
    if not (students or renderer.assignment.varies):
        print(f"  {WORKSHEET} is one copy without a number, to proofread.")
    print(f"  Print {SPARE_PAGE} as often as you like, for students who need more room.")
    if record.is_a_copy:
        print(
            f"{renderer.assignment.folder} cannot be written, so the scans cannot be sorted. Name each like s001.pdf."
        )
    else:
        print(f"Keep {record.place}: the scans are sorted by it. Give them to 'grader review', in any order.")
