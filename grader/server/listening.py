"""Opens a port, and serves an app on it."""

import socket

import uvicorn
from starlette.types import ASGIApp

from grader.core.errors import GraderError

_CONNECTIONS = 100


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """The socket, and its address for a browser."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise GraderError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from None
    # Without this, the second piece of each response waits some 40 ms for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{host}]" if ":" in host else host
    return listener, f"http://{name}:{listener.getsockname()[1]}/"


def serve_forever(app: ASGIApp, listener: socket.socket, connections: int | None = _CONNECTIONS) -> None:
    """Requests are not logged, since an address may name a student or hold a secret."""
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, limit_concurrency=connections, proxy_headers=False, lifespan="off"
    )
    uvicorn.Server(config).run([listener])
