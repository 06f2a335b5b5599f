"""Answers that the browser saves as a file."""

from collections.abc import Iterable
from urllib.parse import quote

from flask import Response


def download(content: bytes | Iterable[bytes], name: str, mimetype: str) -> Response:
    """Unlike `flask.send_file`, this takes a stream of chunks. The name may be in any script."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})
