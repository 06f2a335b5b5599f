"""Answers that are files: downloads, and reports to view."""

from collections.abc import Iterable
from urllib.parse import quote

from flask import Response, abort

from dechaff.services import runs

# A report is one self-contained file: it has its styles inline, and neither runs nor loads anything.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'"


def download(content: bytes | Iterable[bytes], name: str, mimetype: str) -> Response:
    """Unlike `flask.send_file`, this takes a stream of chunks. The name may be in any script."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})


def report_page(run: runs.Stored) -> Response:
    return Response(runs.render(run, "html"), mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})


def report_file(run: runs.Stored, stem: str, suffix: str) -> Response:
    if suffix not in runs.FORMATS:
        abort(404)
    return download(runs.render(run, suffix), f"{stem}-{run.id}.{suffix}", runs.FORMATS[suffix])
