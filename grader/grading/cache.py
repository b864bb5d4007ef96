"""Remembers finished work in the output folder, one small file each, so that a run can stop anywhere and resume."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from grader.output import write_file
from grader.version import VERSION

Entry = TypeVar("Entry")


def digest(*pieces: object) -> str:
    hasher = hashlib.sha256()
    for piece in pieces:
        data = piece if isinstance(piece, bytes) else ascii(piece).encode()
        hasher.update(f"{len(data)}:".encode() + data)
    return hasher.hexdigest()[:40]


def folder_digest(folder: Path, pattern: str = "*") -> str:
    files = sorted(path for path in folder.rglob(pattern) if path.is_file() and "__pycache__" not in path.parts)
    return digest(*(piece for path in files for piece in (path.relative_to(folder).as_posix(), path.read_bytes())))


@cache
def program_digest() -> str:
    """The source as well as the version, since a checkout changes between versions."""
    return digest(VERSION, folder_digest(Path(__file__).parents[1], "*.py"))


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Written:
    """A document in the output folder, and what it held when it was written."""

    path: str
    content: str


@dataclass(frozen=True)
class Cache:
    output: Path

    @property
    def folder(self) -> Path:
        return self.output / ".cache"

    def get(self, key: str, kind: type[Entry]) -> Entry | None:
        with suppress(OSError, ValueError):
            entry: Entry = _adapter(kind).validate_json((self.folder / f"{key}.json").read_bytes())
            return entry
        return None

    def put(self, key: str, entry: object) -> None:
        write_file(self.folder / f"{key}.json", _adapter(type(entry)).dump_json(entry))

    def has_document(self, key: str) -> bool:
        written = self.get(f"document-{key}", Written)
        with suppress(OSError):
            return written is not None and digest((self.output / written.path).read_bytes()) == written.content
        return False

    def put_document(self, key: str, path: str, content: bytes) -> None:
        # The record comes first, so that no document is ever left that a later run does not know to remove.
        self.put(f"document-{key}", Written(path, digest(content)))
        write_file(self.output / path, content)

    def prune(self, keys: Iterable[str], documents: dict[str, str]) -> None:
        """Forget all but these keys, and remove every document but these, which are paths by key."""
        kept = {*keys, *(f"document-{key}" for key in documents)}
        paths = set(documents.values())
        for entry in self.folder.glob("*.json"):
            if entry.stem not in kept:
                written = self.get(entry.stem, Written) if entry.stem.startswith("document-") else None
                if written and written.path not in paths and not written.path.startswith(("/", "..")):
                    (self.output / written.path).unlink(missing_ok=True)
                entry.unlink()
