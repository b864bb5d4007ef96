"""The pictures that an instructor's Markdown names, as addresses that a page can hold."""

import io
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from grader.core import limits
from grader.core.confinement import may_read
from grader.core.errors import UnreadableFile

PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}


def embedded(address: str, folder: Path) -> str:
    if address.startswith("data:"):
        return address
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        raise UnreadableFile("is not a local file. Save it beside the assignment, and name that file")
    path = folder / unquote(parts.path)
    if not may_read(folder, path):
        raise UnreadableFile("is outside the assignment's folder. Upload it with the assignment")
    if path.suffix.lower() not in PICTURE_TYPES:
        raise UnreadableFile("is not a PNG, JPEG, GIF, WebP or SVG file. Convert it")
    try:
        if path.stat().st_size > limits.PICTURE_BYTES:
            raise UnreadableFile(f"is past the limit of {limits.PICTURE_BYTES // limits.MEGABYTE} MB. Scale it down")
        content = path.read_bytes()
    except FileNotFoundError:
        raise UnreadableFile(f"is missing: there is no file {path}") from None
    except (OSError, ValueError):
        raise UnreadableFile(f"cannot be read from {path}") from None
    if path.suffix.lower() == ".png":
        content = _printable(content)
    return f"data:image/{PICTURE_TYPES[path.suffix.lower()]};base64,{b64encode(content).decode()}"


def _printable(png: bytes) -> bytes:
    from PIL import Image

    from grader.files.depth import is_deep, with_eight_bits

    # A damaged picture is reported where the document is drawn.
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(io.BytesIO(png)) as picture:
        if is_deep(picture):
            stream = io.BytesIO()
            with_eight_bits(picture).save(stream, "PNG")
            return stream.getvalue()
    return png
