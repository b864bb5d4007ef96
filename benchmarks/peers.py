"""The other programs that the grader is measured beside."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.support.sheets import put

BIN = Path(sys.executable).parent
_CHECK = 'import check50\n\n\n@check50.check()\ndef exists():\n    """exists"""\n    check50.exists("answer.txt")\n'
_PARAGRAPH = "<p>" + "Each node takes the value that is best for the player who moves there. " * 5 + "</p>"


def timed(work, repeats=1):
    """The median time, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_turns(works, repeats):
    """Each one's median time. Taking turns, they meet the same load on the machine."""
    rounds = [[timed(work) for work in works] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def check50(folder):
    """A function that runs one trivial check on one submission."""
    put(folder, {"checks/.cs50.yaml": "check50: true\n", "checks/__init__.py": _CHECK, "work/answer.txt": "yes"})
    command = [BIN / "check50", "--dev", folder / "checks", "--output", "json"]

    def check():
        done = subprocess.run(command, cwd=folder / "work", capture_output=True, check=True)
        assert b'"passed": true' in done.stdout

    check()
    return check


def weasyprint_page():
    from weasyprint import HTML

    def write():
        document = HTML(string=f"<h1>Feedback</h1>{_PARAGRAPH * 6}").render()
        assert len(document.pages) == 1
        document.write_pdf()

    timed(write, 3)
    return timed(write, 25)


def value_iteration():
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    def solve():
        assert len(value_iteration(pyspiel.load_game("tic_tac_toe"), depth_limit=-1, threshold=0.01)) == 5478

    return timed(solve, 3)
