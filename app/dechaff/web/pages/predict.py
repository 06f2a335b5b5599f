"""The page that uses the saved model, and the same as calls of the JSON API."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, jsonify, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.writing import FORMATS, TABLES
from dechaff.model.prediction import checked_confidence, stretches
from dechaff.services.jobs import jobs
from dechaff.services.training import batch_predict, models
from dechaff.web import params
from dechaff.web.responses import download
from dechaff.web.security import admin_only, current_instance, current_user, takes_files

bp = Blueprint("predicting", __name__)

MAX_TEXTS = 10_000
MAX_PASTED = 200_000
"""Characters. The page shows them all."""
SHOWN_BATCHES = 5


def _page(corpus: str, **shown: Any) -> str:
    instance = current_instance()
    started = batch_predict.list_batches(instance, corpus, SHOWN_BATCHES) if current_user().admin else []
    return render_template(
        "predicting/page.html",
        corpus=corpus,
        kept=next(iter(models.list_models(instance, corpus)), None),
        batches=[(job, batch_predict.is_ready(instance, job)) for job in started],
        formats=TABLES,
        **shown,
    )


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


def _start(corpus: str) -> jobs.Job:
    form = params.Values(request.form)
    return batch_predict.start(
        current_instance(),
        corpus,
        [(file.filename, file.stream) for file in request.files.getlist("file") if file.filename],
        format=form.text("format") or "csv",
        min_confidence=form.text("min_confidence"),
        words=form.ticked("words"),
        options=ReadOptions(
            text_column=form.text("text_column"),
            id_column=form.text("id_column"),
            encoding=form.text("encoding"),
            delimiter=form.text("delimiter"),
        ),
        user_id=current_user().id,
    )


@bp.post("/corpora/<corpus>/predict/batches")
@admin_only
@takes_files
def batch_from_page(corpus: str) -> ResponseReturnValue:
    _start(corpus)
    return redirect(url_for(".page", corpus=corpus, _anchor="batches"), 303)


@bp.post("/api/corpora/<corpus>/batches")
@admin_only
@takes_files
def batch_from_api(corpus: str) -> ResponseReturnValue:
    job = _start(corpus)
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
def about(corpus: str) -> ResponseReturnValue:
    fields = asdict(models.get_model(current_instance(), corpus, params.query().number("run")))
    return jsonify(fields.pop("about") | fields)


@bp.get("/api/corpora/<corpus>/model.zip")
@admin_only
def model_file(corpus: str) -> ResponseReturnValue:
    kept = models.get_model(current_instance(), corpus, params.query().number("run"))
    return download(
        models.model_file(current_instance(), kept.run), f"{corpus}-model-{kept.run}.zip", "application/zip"
    )


@bp.post("/api/corpora/<corpus>/predict")
def predict(corpus: str) -> ResponseReturnValue:
    from dechaff.services.training.predict import Batch, load

    instance, body = current_instance(), params.body()
    texts, least = body.texts("texts"), checked_confidence(body.unchecked("min_confidence"))
    if texts is None:
        raise InputError("Send 'texts', a list of strings.")
    if len(texts) > MAX_TEXTS:
        raise InputError(f"One call takes {MAX_TEXTS:,} texts. Send more in parts, or as a file to /batches.")
    kept = models.get_model(instance, corpus, body.number("run"))
    batch = Batch(load(instance, kept), least, words=body.flag("explain"))
    answer = {"run": kept.run, "model": kept.about["model"], "notes": kept.about["notes"]}
    answer["predictions"] = batch.of_texts(texts)
    return jsonify(answer | ({"shares": batch.summary().shares} if body.flag("shares") else {}))
