"""The concept space of a corpus."""

from flask import Blueprint, render_template

bp = Blueprint("explore", __name__, url_prefix="/corpora/<corpus>/explore")


@bp.get("")
def index(corpus: str) -> str:
    return render_template("corpora/layout.html", corpus=corpus)
