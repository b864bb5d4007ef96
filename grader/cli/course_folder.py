"""Lays out a new course folder, or a new assignment in one."""

import codecs
import json
import re
from importlib.resources import files
from pathlib import Path

from grader.core.errors import GraderError
from grader.core.output import write_file
from grader.core.text import quoted

EXAMPLES = (
    "adversarial-search",
    "game-trees",
    "chance-and-equilibria",
    "search-exam",
    "game-theory",
    "nim-and-a-proof",
)
# Files are named, and not only out/, because a command writes wherever -o says.
_GITIGNORE = """# Students' work and marks, and keys that are made from the assignments.
/out/
/submissions/
key.pdf
key.html
key.json
**/figures/figure-*.svg
autograder.zip
to-print.pdf
[Oo]verrides*
marking*.db*
results.json
gradebook.csv
review.csv
decisions.csv
submissions.csv
report.pdf
report.html
report-anonymous.*
**/feedback/*.pdf
**/feedback/*.html
**/.cache/cache.sqlite*
*-import.csv
*-feedback.zip
canvas-feedback.csv
canvas-sent.txt
"""


def lay_out_course(folder: Path) -> None:
    contents = {}
    for name in EXAMPLES:
        contents[Path("keys", name, "assignment.yaml")] = (
            files("grader.examples") / name / "assignment.yaml"
        ).read_bytes()
        for sample in (files("grader.samples") / name).iterdir():
            if sample.name.startswith("s00"):
                contents[Path("submissions", name, sample.name)] = sample.read_bytes()
    _write_new(folder, contents, "Choose a new or empty folder.")


def start_assignment(folder: Path, name: str) -> Path:
    """One small assignment to edit, and a folder for its submissions."""
    if not re.fullmatch(r"\w[\w.-]{0,79}", name):
        raise GraderError(f"{quoted(name)} will name a folder. Use letters, digits and dashes, like homework-1.")
    words = re.sub("[-_]+", " ", name).strip() or name
    title = json.dumps(words[0].upper() + words[1:], ensure_ascii=False)
    starter = (files("grader.templates") / "starter.yaml").read_text(encoding="utf-8")
    path = Path("keys", name, "assignment.yaml")
    _write_new(folder, {path: starter.replace("TITLE", title).encode()}, "Choose another name.")
    (folder / "submissions" / name).mkdir(parents=True, exist_ok=True)
    return folder / path


def _write_new(folder: Path, contents: dict[Path, bytes], advice: str) -> None:
    """Never replaces a file."""
    for path, content in contents.items():
        if (folder / path).exists() and (folder / path).read_bytes() != content:
            raise GraderError(f"{folder / path} already exists. {advice}")
    _complete_gitignore(folder / ".gitignore")
    for path, content in contents.items():
        write_file(folder / path, content)


def _complete_gitignore(path: Path) -> None:
    """The lacking lines go first, so that the instructor's own rules still have the last word."""
    own = path.read_bytes() if path.is_file() else b""
    lacking = [line for line in _GITIGNORE.encode().splitlines() if line not in own.splitlines()]
    if lacking:
        # Git passes over a byte-order mark only at the start of the file.
        write_file(path, b"\n".join([*lacking, own.removeprefix(codecs.BOM_UTF8)]))
