"""A file for the browser to save, and never to show."""

from urllib.parse import quote

from starlette.responses import Response


def download(name: str, content: bytes | str, media_type: str = "application/octet-stream") -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, media_type=media_type, headers=headers)
