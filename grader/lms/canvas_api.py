"""Attaches feedback to Canvas submissions as comments. A re-uploaded zip would rename each PDF."""

import csv
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GraderError

if TYPE_CHECKING:
    import httpx

LIST_NAME = "canvas-feedback.csv"
LIST_COLUMNS = ("user_id", "file")
_SENT_NAME = "canvas-sent.txt"
_ASSIGNMENT_URL = re.compile(
    r"(?P<site>https://[^/]+|http://(?:127\.0\.0\.1|localhost)(?::\d+)?)(?P<path>/courses/\d+/assignments/\d+)(?:[/?#].*)?"
)


def upload_feedback(output: Path, url: str, token: str) -> Iterator[str]:
    """Yields a line for each student. What has been sent is recorded, so running it again sends only what is new."""
    import httpx

    match = _ASSIGNMENT_URL.fullmatch(url)
    if not match:
        raise GraderError("Give the assignment's own address, like https://SITE/courses/12/assignments/345.")
    if not (output / LIST_NAME).is_file():
        raise GraderError(f"{output} has no {LIST_NAME}. Grade a Canvas download into it first, with feedback.")
    record = output / _SENT_NAME
    sent = set(record.read_text().splitlines()) if record.exists() else set()
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=match["site"], headers=headers, timeout=60) as canvas, httpx.Client(timeout=60) as store:
        for row in csv.DictReader((output / LIST_NAME).read_text(encoding="utf-8").splitlines()):
            submission, file = f"/api/v1{match['path']}/submissions/{row['user_id']}", output / row["file"]
            try:
                content = file.read_bytes()
                entry = f"{match['site']}{submission} {hashlib.sha256(content).hexdigest()}"
                if entry not in sent:
                    _attach(canvas, store, submission, f"feedback{file.suffix}", content)
                    with record.open("a") as stream:
                        print(entry, file=stream)
            except (httpx.HTTPError, OSError, KeyError, ValueError) as error:
                cause = str(error).partition("\n")[0]
                raise GraderError(f"{row['file']} was not sent: {cause}. Run the command again to go on.") from None
            yield f"{row['file']}: {'already sent' if entry in sent else 'sent'}"


def _attach(canvas: "httpx.Client", store: "httpx.Client", submission: str, name: str, content: bytes) -> None:
    ticket = (
        canvas.post(f"{submission}/comments/files", data={"name": name, "size": len(content)}).raise_for_status().json()
    )
    # The file store may be another site, which must not see the token.
    stored = store.post(ticket["upload_url"], data=ticket["upload_params"], files={"file": (name, content)})
    if stored.is_redirect or (stored.is_success and not stored.content):
        confirmation = canvas.base_url.join(stored.headers["Location"])
        stored = (canvas if confirmation.netloc == canvas.base_url.netloc else store).get(confirmation)
    comment = {
        "comment[text_comment]": "Your feedback is attached.",
        "comment[file_ids][]": stored.raise_for_status().json()["id"],
    }
    canvas.put(submission, data=comment).raise_for_status()
