"""Two runs side by side."""

from flask import Blueprint, render_template

bp = Blueprint("comparisons", __name__, url_prefix="/corpora/<corpus>/comparison")


@bp.get("")
def index(corpus: str) -> str:
    return render_template("corpora/layout.html", corpus=corpus)
