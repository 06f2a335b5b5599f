"""The list view of the queue, and search."""

from flask import Blueprint, render_template

bp = Blueprint("browsing", __name__, url_prefix="/corpora/<corpus>")


@bp.get("/queue")
def index(corpus: str) -> str:
    return render_template("corpora/layout.html", corpus=corpus)
