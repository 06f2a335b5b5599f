"""The page that uses the saved model, and the same as calls of the JSON API."""

from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, jsonify, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.writing import FORMATS, TABLES
from dechaff.model.prediction import checked_confidence, stretches
from dechaff.services.jobs import jobs
from dechaff.services.training import batch_predict, models
from dechaff.web.params import Count, File, one_of
from dechaff.web.responses import download
from dechaff.web.security import admin_only, current_instance, current_user, takes_files

bp = Blueprint("predicting", __name__)

MAX_TEXTS = 10_000
MAX_PASTED = 200_000
"""Characters. The page shows them all."""
SHOWN_BATCHES = 5


class Files(Struct):
    file: list[File]
    format: Annotated[str, one_of(TABLES)] = "csv"
    min_confidence: float = 0
    words: bool = False
    text_column: list[str] = []
    id_column: str | None = None
    encoding: str | None = None
    delimiter: str | None = None


class RunWanted(Struct):
    run: Count | None = None


class Texts(RunWanted, kw_only=True):
    texts: list[str | dict[str, str] | list[tuple[str, str]]]
    min_confidence: float = 0
    explain: bool = False
    shares: bool = False


def _page(corpus: str, **shown: Any) -> str:
    with (instance := current_instance()).db.sharing():
        started = batch_predict.list_batches(instance, corpus, SHOWN_BATCHES) if current_user().admin else []
        kept = next(iter(models.list_models(instance, corpus)), None)
    batches = [(job, batch_predict.is_ready(instance, job)) for job in started]
    return render_template("predicting/page.html", corpus=corpus, kept=kept, batches=batches, formats=TABLES, **shown)


@bp.get("/corpora/<corpus>/predict")
def page(corpus: str) -> str:
    return _page(corpus)


@bp.post("/corpora/<corpus>/predict")
def paste(corpus: str) -> ResponseReturnValue:
    from dechaff.services.training.predict import Batch, load

    instance, text = current_instance(), request.form.get("text", "")
    typed = {"text": text, "min_confidence": request.form.get("min_confidence", "")}
    try:
        if len(text) > MAX_PASTED:
            raise InputError(f"The page takes {MAX_PASTED:,} characters. Send a longer text as a file.")
        least = checked_confidence(typed["min_confidence"])
        model = load(instance, models.get_model(instance, corpus))
        (made,) = Batch(model, least, words=True).of_texts([text])
    except InputError as refusal:
        return _page(corpus, **typed, refusal=str(refusal)), refusal.status
    return _page(corpus, **typed, prediction=made, stretches=stretches(text, made))


def _start(corpus: str, form: Files) -> jobs.Job:
    return batch_predict.start(
        current_instance(),
        corpus,
        [(file.filename, file.stream) for file in form.file if file.filename],
        format=form.format,
        min_confidence=form.min_confidence,
        words=form.words,
        options=ReadOptions(
            text_column=form.text_column, id_column=form.id_column, encoding=form.encoding, delimiter=form.delimiter
        ),
        user_id=current_user().id,
    )


@bp.post("/corpora/<corpus>/predict/batches")
@admin_only
@takes_files
def batch_from_page(corpus: str, form: Files) -> ResponseReturnValue:
    _start(corpus, form)
    return redirect(url_for(".page", corpus=corpus, _anchor="batches"), 303)


@bp.post("/api/corpora/<corpus>/batches")
@admin_only
@takes_files
def batch_from_api(corpus: str, form: Files) -> ResponseReturnValue:
    job = _start(corpus, form)
    return {"job": job.id}, 202, {"Location": url_for("api.job", job_id=job.id)}


@bp.get("/api/corpora/<corpus>/batches/<int:job_id>")
@admin_only
def batch_file(corpus: str, job_id: int) -> ResponseReturnValue:
    path = batch_predict.predictions_file(current_instance(), corpus, job_id)
    name = f"{corpus}-predictions-{job_id}{path.suffix}"
    response = send_file(path, FORMATS[path.suffix[1:]].mimetype, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


@bp.get("/api/corpora/<corpus>/model")
def about(corpus: str, query: RunWanted) -> ResponseReturnValue:
    fields = asdict(models.get_model(current_instance(), corpus, query.run))
    return jsonify(fields.pop("about") | fields)


@bp.get("/api/corpora/<corpus>/model.zip")
@admin_only
def model_file(corpus: str, query: RunWanted) -> ResponseReturnValue:
    kept = models.get_model(current_instance(), corpus, query.run)
    return download(
        models.model_file(current_instance(), kept.run), f"{corpus}-model-{kept.run}.zip", "application/zip"
    )


@bp.post("/api/corpora/<corpus>/predict")
def predict(corpus: str, body: Texts) -> ResponseReturnValue:
    from dechaff.services.training.predict import Batch, load

    instance, texts, least = current_instance(), body.texts, checked_confidence(body.min_confidence)
    if len(texts) > MAX_TEXTS:
        raise InputError(f"One call takes {MAX_TEXTS:,} texts. Send more in parts, or as a file to /batches.")
    kept = models.get_model(instance, corpus, body.run)
    batch = Batch(load(instance, kept), least, words=body.explain)
    answer = {"run": kept.run, "model": kept.about["model"], "notes": kept.about["notes"]}
    answer["predictions"] = batch.of_texts(texts)
    return jsonify(answer | ({"shares": batch.summary().shares} if body.shares else {}))
