"""A corpus's settings page."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dechaff.errors import DechaffError, InputError
from dechaff.services import corpora, managing
from dechaff.web.access import admin_only, current_instance

bp = Blueprint("settings", __name__)


@bp.get("/corpora/<corpus>/settings")
@admin_only
def index(corpus: str, **shown: Any) -> str:
    instance = current_instance()
    return render_template(
        "settings/index.html",
        corpus=corpus,
        settings=corpora.get_corpus(instance, corpus),
        imports=managing.past_imports(instance, corpus),
        **shown,
    )


@bp.post("/corpora/<corpus>/settings/rename")
@admin_only
def rename(corpus: str) -> ResponseReturnValue:
    new = request.form.get("name", "").strip()
    try:
        managing.rename_corpus(current_instance(), corpus, new)
    except DechaffError as error:
        return index(corpus, rename_error=error, new_name=new), error.status
    flash(f"The corpus is now named {new}.")
    return redirect(url_for(".index", corpus=new), 303)


@bp.post("/corpora/<corpus>/settings/delete")
@admin_only
def delete(corpus: str) -> ResponseReturnValue:
    try:
        if request.form.get("confirm", "").strip() != corpus:
            raise InputError("That is not this corpus's name, so nothing was deleted.")
        notes = managing.delete_corpus(current_instance(), corpus)
    except DechaffError as error:
        return index(corpus, delete_error=error), error.status
    flash(" ".join([f"{corpus} is deleted.", *notes]))
    return redirect(url_for("corpora.index"), 303)
