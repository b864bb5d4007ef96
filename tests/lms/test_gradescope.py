import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.sheets import LINE, put, run, save, settings


def oldest_python():
    """Gradescope's image has Python 3.10, so that is used wherever it can be found."""
    for candidate in (shutil.which("python3.10"), *Path.home().glob(".pyenv/versions/3.10*/bin/python3")):
        if candidate and not subprocess.run([candidate, "-c", "import ensurepip"], capture_output=True).returncode:
            return candidate
    return sys.executable


def unpack(root, **top):
    course = save(root / "course", settings(LINE, {"ask": "winner"}, {"ask": "optimal"}, **top))
    run("export", "gradescope", course, "-o", root)
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    unpack(root)
    put(root, {"bin/python3": f'#!/bin/sh\nexec "{oldest_python()}" "$@"\n'})
    (root / "bin" / "python3").chmod(0o755)
    path = f"{root / 'bin'}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["bash", root / "source" / "setup.sh"], check=True, env={**os.environ, "PATH": path}, capture_output=True
    )
    return root


def autograde(root, files, **top):
    unpack(root, **top)
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    put(root / "submission", files)
    metadata = {"created_at": "2026-03-02T09:15:00.000000-08:00", "users": [{"sid": None, "email": "s001@example.edu"}]}
    put(root, {"submission_metadata.json": json.dumps(metadata)})
    subprocess.run(["bash", "run_autograder"], check=True, cwd=root)
    return json.loads((root / "results" / "results.json").read_bytes())


@pytest.mark.parametrize(
    ("top", "visibility", "output"),
    [
        ({}, "after_published", "“A” is not right. B wins."),
        ({"disclosure": "mistakes"}, "after_due_date", "“A” is not right."),
        ({"disclosure": "marks", "self_check": "full"}, "visible", ""),
    ],
)
def test_its_own_scripts_mark_a_submission(root, top, visibility, output):
    written = autograde(root, {"hw/answers.csv": "part,value\na,A\nb,yes\n"}, **top)
    readable, first, second = written["tests"]
    assert (readable["status"], readable["visibility"], written["test_output_format"]) == ("passed", "visible", "text")
    assert (first["score"], first["visibility"], first["output"], second["score"]) == (0, visibility, output, 10)


@pytest.mark.parametrize("files", [{}, {"grader.py": "raise SystemExit(3)"}])
def test_an_unreadable_submission_says_so_at_once(root, files):
    tests = autograde(root, files)["tests"]
    assert (tests[0]["status"], [test["score"] for test in tests[1:]]) == ("failed", [0, 0])


def test_the_late_policy_applies(root):
    written = autograde(root, {"a.csv": "part,value\na,B\n"}, late={"due": "2026-03-02T17:00:00Z", "percent": 20})
    assert sum(test.get("score", 0) for test in written["tests"]) == 8
