"""Agreement, conflicts and each person's progress."""

from flask import Blueprint, render_template

bp = Blueprint("team", __name__, url_prefix="/corpora/<corpus>")


@bp.get("/team")
def index(corpus: str) -> str:
    return render_template("corpora/layout.html", corpus=corpus)
