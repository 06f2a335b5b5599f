"""A corpus's settings page."""

from flask import Blueprint, render_template

from dechaff.web.access import admin_only

bp = Blueprint("settings", __name__)


@bp.get("/corpora/<corpus>/settings")
@admin_only
def index(corpus: str) -> str:
    return render_template("settings/index.html", corpus=corpus)
