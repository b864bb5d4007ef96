import io

import httpx
import pillow_heif
import pytest
from PIL import Image

from grader.core import limits
from grader.core.errors import UnreadableFile
from grader.paper.pictures import count_pages, page_picture
from grader.server.desk.actions import ACTIONS
from grader.server.desk.routes import FolderRoutes
from tests.support.desk_class import picture
from tests.support.sheets import put


def test_every_route_needs_the_secret(course):
    marker = course.desk().instructor
    token, url = marker.token("s005"), httpx.URL(marker.link)
    secret = url.path.strip("/")
    query = {"student": token, "part": "b", "number": 0}
    requests = [
        (method, route.path.format(secret=wrong, action=action, folder="desk", file="desk.css"))
        for route in FolderRoutes(None).routes
        for method in route.methods
        for action in (ACTIONS if "{action}" in route.path else [""])
        for wrong in ("", secret[:-1], secret.swapcase(), "é")
    ]
    assert len(requests) > 100
    with httpx.Client(base_url=url.copy_with(path="/"), trust_env=False, headers={"X-Grader-Desk": "1"}) as web:
        paths = [(method, "/" + path.lstrip("/")) for method, path in requests]
        assert {web.request(method, path, params=query, json={}).status_code for method, path in paths} == {403}


def test_other_sites_and_other_host_names_are_refused(course):
    desk = course.desk("--public-url", "https://marking.test/hw1")
    marker = desk.instructor
    assert desk.assistant.link.startswith("https://marking.test/hw1/")
    assert marker.web.get("", headers={"Host": "elsewhere.test"}).status_code == 421
    assert marker.web.get("", headers={"Host": "marking.test"}).status_code == 200
    assert marker.web.post("names").status_code == 403
    assert marker.web.post("names", headers={"X-Grader-Desk": "1", "Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert marker.web.get("assets/desk/answer.html").status_code == 404


def test_students_text_and_files_are_never_served_to_run(course):
    put(course.submissions, {"s006.html": "<script>document.title</script>", "s007.png": "<svg onload=x>"})
    marker = course.desk().instructor
    for student, written in (("s004", "<b>Bold"), ("s007", "<svg onload")):
        page = marker.web.get("answer", params={"student": marker.token(student), "part": "b"})
        assert written not in page.text
        assert "script-src 'self' 'sha256-" in page.headers["content-security-policy"]
    download = marker.web.get("file", params={"student": marker.token("s006"), "number": 0})
    assert download.headers["content-type"] == "application/octet-stream"
    assert download.headers["content-disposition"].startswith("attachment")
    assert download.headers["x-content-type-options"] == "nosniff"
    assert marker.web.get("scan", params={"student": marker.token("s007"), "number": 0, "page": 0}).status_code == 400


@pytest.mark.parametrize("kind", ["PDF", "JPEG", "PNG", "HEIF"])
def test_a_scan_is_shown_as_a_picture(kind):
    pillow_heif.register_heif_opener()
    shown = Image.open(io.BytesIO(page_picture(picture(kind), 0)))
    assert (shown.format, round(shown.width / shown.height, 1)) == ("JPEG", 1.5)


def test_scans_have_limits_on_pages_and_pixels():
    long = picture("PDF", (20, 20), limits.SCAN_PAGES + 1)
    assert count_pages(long) == limits.SCAN_PAGES + 1
    with pytest.raises(UnreadableFile, match="no such page"):
        page_picture(long, limits.SCAN_PAGES)
    huge = io.BytesIO()
    Image.new("1", (10_000, 8_500)).save(huge, "PNG")
    with pytest.raises(UnreadableFile, match="80 million pixels"):
        count_pages(huge.getvalue())
    with pytest.raises(UnreadableFile, match="damaged"):
        count_pages(picture("PDF")[:200])
