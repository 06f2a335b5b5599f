"""Starting studies, and their reports."""

from flask import Blueprint, render_template

bp = Blueprint("studies", __name__, url_prefix="/corpora/<corpus>/studies")


@bp.get("")
def index(corpus: str) -> str:
    return render_template("corpora/layout.html", corpus=corpus)
