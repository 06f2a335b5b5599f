"""The export page and its downloads."""

from flask import Blueprint, Response, render_template

from dechaff.services import corpora, exporting
from dechaff.web.access import admin_only, current_instance
from dechaff.web.downloads import download

bp = Blueprint("exports", __name__)


@bp.get("/corpora/<corpus>/export")
@admin_only
def index(corpus: str) -> str:
    return render_template("exports/index.html", corpus=corpus)


@bp.get("/corpora/<corpus>/export.jsonl")
@admin_only
def export(corpus: str) -> Response:
    instance = current_instance()
    # Once streaming has begun it is too late to say that there is no such corpus.
    corpora.get_corpus(instance, corpus)
    return download(exporting.export_jsonl(instance, corpus), f"{corpus}-cleaned.jsonl", "application/x-ndjson")
