"""Sorts the stacks that are uploaded at the desk, in the background."""

import sys
import threading
from pathlib import Path

from grader.grading.stacks import sort_stacks
from grader.grading.workers import cores, no_progress
from grader.record.paper import Stack
from grader.record.record import Record


class Uploads:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._waiting: dict[Stack, Path] = {}
        self._lock = threading.Lock()
        self.is_sorting = False

    def add(self, stack: Stack, path: Path) -> None:
        """The file is deleted once its pages are in the record."""
        self._record.paper.put_stacks([stack])
        with self._lock:
            if self._waiting.setdefault(stack, path) != path:
                path.unlink()
            if not self.is_sorting:
                self.is_sorting = True
                threading.Thread(target=self._sort_all, daemon=True).start()

    def _sort_all(self) -> None:
        while paths := self._take_waiting():
            try:
                sort_stacks(self._record, paths, cores(), no_progress)
            except Exception as error:
                # These stacks stay unfinished, and the desk asks for them again. Later ones must still be sorted.
                print(f"error: {error}", file=sys.stderr)
            finally:
                for path in paths.values():
                    path.unlink(missing_ok=True)

    def _take_waiting(self) -> dict[Stack, Path]:
        with self._lock:
            paths, self._waiting = self._waiting, {}
            self.is_sorting = bool(paths)
            return paths
