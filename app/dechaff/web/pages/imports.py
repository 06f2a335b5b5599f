"""The import page. Its script opens an upload, sends the files in batches, previews them and starts the job."""

from typing import Any

import orjson
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import defstruct, to_builtins

from dechaff.errors import InputError, NotFoundError
from dechaff.formats.options import ReadOptions
from dechaff.services.corpus import corpora, uploads
from dechaff.services.corpus.findings import findings
from dechaff.services.corpus.status import status
from dechaff.services.corpus.uploads import preview_upload
from dechaff.services.jobs import jobs
from dechaff.services.overlap import corpus as overlap
from dechaff.services.shapes import TOKENIZERS
from dechaff.web import params
from dechaff.web.filters import in_page_words
from dechaff.web.params import Count, Sizes
from dechaff.web.security import MAX_BODY, admin_only, current_instance, current_user, takes_files

bp = Blueprint("imports", __name__, url_prefix="/import")

_OPTIONAL_COLUMNS = ("label_column", "id_column", "fold_column", "verdict_column")


class Target(Sizes):
    corpus: str = ""
    tokenizer: str | None = None
    new: bool = False


# Those of the `ReadOptions` that the page offers.
_TYPES: Any = dict.fromkeys((*_OPTIONAL_COLUMNS, "label_separator", "test_file", "encoding", "delimiter"), str)
_TYPES |= {"sample": Count, "seed": Count, "label_level": Count, "no_label": list[str]}
_TYPES["text_column"] = list[str] | str
_Reading = defstruct("Reading", [(name, kind, None) for name, kind in _TYPES.items()], omit_defaults=True)


@bp.get("")
@admin_only
def form() -> str:
    instance = current_instance()
    return render_template(
        "imports/form.html",
        name=request.args.get("corpus", ""),
        known=corpora.list_corpora(instance),
        running=[job for job in jobs.unfinished_jobs(instance) if job.kind == "import"],
        tokenizers=TOKENIZERS,
        max_body=MAX_BODY,
    )


def _choices(body: Target) -> tuple[str, corpora.Settings, ReadOptions]:
    settings = corpora.Settings(body.tokenizer, body.min_length, body.min_count)
    # For these, an empty field is a choice: no such column.
    sent = params.sent("body")
    absent = {name: "" for name in _OPTIONAL_COLUMNS if sent.get(name) == ""}
    options = {"no_label": []} | to_builtins(params.read(_Reading, sent)) | absent
    return body.corpus.strip(), settings, ReadOptions(**options)


@bp.post("/uploads")
@admin_only
def begin() -> ResponseReturnValue:
    upload = uploads.begin(current_instance())
    endpoints = {"files": ".add_files", "preview": ".preview", "start": ".start"}
    return {name: url_for(endpoint, upload=upload) for name, endpoint in endpoints.items()}, 201


@bp.post("/uploads/<upload>")
@admin_only
@takes_files
def add_files(upload: str) -> ResponseReturnValue:
    # Browsers and parsers each rewrite quotes and slashes in a part's file name, so the names come apart, as JSON.
    files = request.files.getlist("files")
    try:
        names = orjson.loads(request.form.get("names", ""))
    except orjson.JSONDecodeError:
        names = None
    if not isinstance(names, list) or len(names) != len(files) or not all(isinstance(name, str) for name in names):
        raise InputError("'names' must be a JSON list with one path for each of 'files'.")
    uploads.save(current_instance(), upload, zip(names, (file.stream for file in files), strict=True))
    return "", 204


@bp.delete("/uploads/<upload>")
@admin_only
def discard(upload: str) -> ResponseReturnValue:
    uploads.discard(current_instance(), upload)
    return "", 204


@bp.post("/uploads/<upload>/preview")
@admin_only
def preview(upload: str, body: Target) -> ResponseReturnValue:
    found = preview_upload(current_instance(), upload, *_choices(body))
    refusal = found.refusal and in_page_words(found.refusal)
    return vars(found) | {"notes": list(map(in_page_words, found.notes)), "refusal": refusal}


@bp.post("/uploads/<upload>/start")
@admin_only
def start(upload: str, body: Target) -> ResponseReturnValue:
    job = uploads.start_import(current_instance(), upload, *_choices(body), current_user().id, new=body.new)
    return {"job": url_for("api.job", job_id=job.id), "page": url_for(".progress", job_id=job.id)}, 202


@bp.get("/<int:job_id>")
@admin_only
def progress(job_id: int) -> str:
    job = jobs.get_job(current_instance(), job_id)
    if job.kind != "import":
        raise NotFoundError(f"There is no import {job_id}.")
    if job.state == "done":
        now, found = status(current_instance(), job.corpus), findings(current_instance(), job.corpus)
        shared = overlap.summary(current_instance(), job.corpus)
        return render_template("imports/summary.html", job=job, status=now, findings=found, overlap=shared)
    return render_template("imports/progress.html", job=job)
