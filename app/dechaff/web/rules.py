"""Downloading rules and the appendix, and loading rules."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from dechaff.errors import InputError
from dechaff.services import rules
from dechaff.services.appendix import appendix as make_appendix
from dechaff.web import exports
from dechaff.web.access import admin_only, current_instance, current_user, takes_files
from dechaff.web.downloads import download

bp = Blueprint("rules", __name__, url_prefix="/corpora/<corpus>")


@bp.get("/rules.json")
@admin_only
def save(corpus: str) -> Response:
    return download(rules.save_rules(current_instance(), corpus), f"{corpus}-rules.json", "application/json")


@bp.post("/rules")
@admin_only
@takes_files
def load(corpus: str) -> ResponseReturnValue:
    try:
        if not (file := request.files.get("rules")):
            raise InputError("Choose a rules file.")
        flash(rules.load_rules(current_instance(), corpus, file.read(), current_user().id).sentence())
    except InputError as error:
        flash(f"No rules were loaded. {error}", "error")
        return exports.index(corpus), error.status
    return redirect(url_for("history.index", corpus=corpus), 303)


@bp.get("/appendix.html")
@admin_only
def appendix(corpus: str) -> Response:
    return download(make_appendix(current_instance(), corpus), f"{corpus}-cleaning-appendix.html", "text/html")
