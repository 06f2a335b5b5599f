"""Answers that are files, and answers to a caller who has to wait for a lease or a job."""

from collections.abc import Iterable
from functools import partial
from typing import Any
from urllib.parse import quote

from flask import Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from dechaff import reports
from dechaff.reports.page import as_html
from dechaff.services.jobs import jobs
from dechaff.services.training import runs
from dechaff.web.security import current_instance

# A report is one self-contained file: it has its styles inline, and neither runs nor loads anything.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'"


def download(content: bytes | Iterable[bytes], name: str, mimetype: str) -> Response:
    """Unlike `flask.send_file`, this takes a stream of chunks. The name may be in any script."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})


def report_page(run: runs.Stored) -> Response:
    page = as_html(run.report, partial(url_for, corpus=(request.view_args or {})["corpus"]))
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})


def report_file(run: runs.Stored, stem: str, suffix: str) -> Response:
    if suffix not in reports.FORMATS:
        abort(404)
    return download(runs.render(run, suffix), f"{stem}-{run.id}.{suffix}", reports.FORMATS[suffix])


def nothing_now(retry_after: int | None) -> ResponseReturnValue:
    return "", 204, {} if retry_after is None else {"Retry-After": str(retry_after)}


def progress_of(job: jobs.Job) -> dict[str, Any]:
    """Return as much of a job as an annotator may see."""
    return {"state": job.state, "share": job.progress, "message": job.message}


def latest_progress(kind: str, corpus: str) -> dict[str, Any]:
    return progress_of(jobs.latest_job(current_instance(), kind, corpus) or abort(404))
