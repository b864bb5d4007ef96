"""Lists the files in a folder or zip of submissions, and reads them one at a time."""

import os
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO

from grader.core import limits
from grader.core.errors import GraderError, UnreadableFile
from grader.files import archives
from grader.files.reading import read_bytes
from grader.lms.systems import names_a_student


@dataclass(frozen=True)
class Upload:
    # Within the download, with forward slashes.
    name: str
    path: Path
    # Its place in the zip at `path`, since a zip may hold one name twice.
    member: int | None = None

    def read(self, limit: int = limits.FILE_BYTES) -> bytes:
        if self.member is None:
            return read_bytes(self.path, limit)
        return archives.read_member(self._archive, self._archive.infolist()[self.member], limit)

    def open(self) -> IO[bytes]:
        """For a file that is too large to hold."""
        if self.member is None:
            return self.path.open("rb")
        return self._archive.open(self._archive.infolist()[self.member])

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.member is None else self._archive.infolist()[self.member].file_size

    @property
    def _archive(self) -> zipfile.ZipFile:
        return _open(self.path, os.getpid())


@lru_cache(maxsize=1)
def _open(path: Path, process: int) -> zipfile.ZipFile:
    """Once in each process, because forked processes would share one read position."""
    return zipfile.ZipFile(path)


def list_uploads(submissions: Path, output: Path) -> list[Upload]:
    if submissions.is_dir():
        uploads = _in_folder(submissions, output.resolve())
    elif submissions.is_file() and submissions.suffix.lower() == ".zip":
        uploads = _in_zip(submissions)
    elif submissions.is_file():
        uploads = [Upload(submissions.name, submissions)]
    else:
        raise GraderError(f"{submissions} does not exist. Name a folder or a zip of submissions.")
    return sorted((upload for upload in uploads if not archives.is_litter(upload.name)), key=lambda upload: upload.name)


def _in_folder(folder: Path, output: Path) -> list[Upload]:
    if folder.resolve() == output:
        raise GraderError(f"{folder} holds the submissions. Choose another folder for the results.")

    def refuse(error: OSError) -> None:
        raise GraderError(f"{error.filename} cannot be listed: {error.strerror}.")

    uploads = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if Path(parent, name).resolve() != output]
        # A link to a folder is not followed, but it is listed, so that nobody goes unnoticed.
        for path in (Path(parent, name) for name in [*files, *folders]):
            if path.is_file() or path.is_symlink():
                uploads.append(Upload(os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace"), path))
    return uploads


def _in_zip(path: Path) -> list[Upload]:
    try:
        with zipfile.ZipFile(path) as archive:
            archives.check_unpacked_size(archive, limits.DOWNLOAD_BYTES)
            members = archive.infolist()
    except (UnreadableFile, *archives.ZIP_ERRORS) as error:
        raise GraderError(f"{path} cannot be opened as a zip: {str(error).rstrip('.')}.") from None
    names = {number: _member_name(member) for number, member in enumerate(members) if not member.is_dir()}
    real = [name for name in names.values() if not archives.is_litter(name)]
    tops = {name.partition("/")[0] for name in real}
    # Zipping a class's folder wraps every file in that folder, which is nobody's name.
    wrapped = len(tops) == 1 and all("/" in name for name in real) and (len(real) > 1 or tops == {path.stem})
    wrapper = f"{tops.pop()}/" if wrapped and not names_a_student(real[0]) else ""
    return [Upload(name.removeprefix(wrapper), path, number) for number, name in names.items()]


def _member_name(member: zipfile.ZipInfo) -> str:
    """A zip without the UTF-8 flag does not say how its names are encoded, and zipfile assumes code page 437."""
    name = member.filename
    if not member.flag_bits & 0x800 and not name.isascii():
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")
