"""A short name for some bytes or values, which changes whenever they do."""

import hashlib
from typing import IO

_BYTES_AT_A_TIME = 1 << 20


def digest(*pieces: object) -> str:
    hasher = hashlib.sha256()
    for piece in pieces:
        data = piece if isinstance(piece, bytes) else ascii(piece).encode()
        hasher.update(f"{len(data)}:".encode() + data)
    return hasher.hexdigest()[:40]


def digest_of_stream(stream: IO[bytes], size: int) -> str:
    """The same as `digest` gives for its bytes, without holding them all."""
    hasher = hashlib.sha256(f"{size}:".encode())
    while data := stream.read(_BYTES_AT_A_TIME):
        hasher.update(data)
    return hasher.hexdigest()[:40]
