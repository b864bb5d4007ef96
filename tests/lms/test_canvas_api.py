"""The upload, against a mock of the three requests that Canvas documents."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.sheets import put, run


class Canvas(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.command, self.path, self.headers.get("Authorization"), body))
        site = f"http://127.0.0.1:{self.server.server_port}"
        ticket = {"upload_url": f"{site}/store", "upload_params": {"key": "k"}}
        reply = json.dumps(ticket if self.path.endswith("/files") else {"id": 77}).encode()
        self.send_response(
            404 if "/4002" in self.path and self.server.refuses else 302 if self.path == "/store" else 200
        )
        self.send_header("Location", f"{site}/confirm")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *arguments):
        pass


@pytest.fixture
def canvas():
    with HTTPServer(("127.0.0.1", 0), Canvas) as server:
        server.seen, server.refuses = [], True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_feedback_is_attached_once_and_a_failure_resumes(canvas, tmp_path):
    listing = "user_id,file\n4001,feedback/s001.pdf\n4002,feedback/s002.pdf\n"
    put(tmp_path, {"canvas-feedback.csv": listing, "feedback/s001.pdf": "first", "feedback/s002.pdf": "second"})
    command = ("upload", "canvas", tmp_path, "--url", f"http://127.0.0.1:{canvas.server_port}/courses/1/assignments/2")
    environment = {**os.environ, "CANVAS_TOKEN": "t", "NO_PROXY": "*", "no_proxy": "*"}
    assert "s002.pdf was not sent" in run(*command, env=environment, expect=2).stderr
    submission = "/api/v1/courses/1/assignments/2/submissions/4001"
    assert [request[:3] for request in canvas.seen[:4]] == [
        ("POST", f"{submission}/comments/files", "Bearer t"),
        ("POST", "/store", None),
        ("GET", "/confirm", "Bearer t"),
        ("PUT", submission, "Bearer t"),
    ]
    assert b'filename="feedback.pdf"' in canvas.seen[1][3]
    assert canvas.seen[3][3].endswith(b"file_ids%5D%5B%5D=77")
    canvas.refuses = False
    assert run(*command, env=environment).stdout == "feedback/s001.pdf: already sent\nfeedback/s002.pdf: sent\n"
