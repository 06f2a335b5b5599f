"""The list of corpora and each one's overview."""

from flask import Blueprint, render_template

from dechaff.web import filters

bp = Blueprint("corpora", __name__)
bp.register_blueprint(filters.bp)


@bp.get("/")
def index() -> str:
    return render_template("base.html")


@bp.get("/corpora/<corpus>")
def overview(corpus: str) -> str:
    return render_template("base.html")
