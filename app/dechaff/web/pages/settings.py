"""A corpus's settings page."""

import math
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from dechaff.errors import ConflictError, DechaffError, InputError, check_choice
from dechaff.services.accounts import permissions, users
from dechaff.services.corpus import admin, corpora
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.undo_import import JOB, preview_revert, start_revert
from dechaff.services.jobs import jobs
from dechaff.services.review import policies
from dechaff.web.params import Id, Sizes, read
from dechaff.web.security import admin_only, current_instance, current_user

bp = Blueprint("settings", __name__)


@bp.get("/corpora/<corpus>/settings")
@admin_only
def index(corpus: str, **shown: Any) -> str:
    with (instance := current_instance()).db.sharing():
        return render_template(
            "settings/index.html",
            corpus=corpus,
            job=jobs.latest_job(instance, "resize", corpus),
            policy=policies.get_policy(instance, corpus),
            longest_guidelines=policies.LONGEST_GUIDELINES,
            settings=corpora.get_corpus(instance, corpus),
            imports=admin.past_imports(instance, corpus),
            reverts=admin.past_reverts(instance, corpus),
            revert_job=jobs.latest_job(instance, JOB, corpus),
            people=users.list_users(instance),
            named=permissions.named_people(instance, corpus),
            **shown,
        )


@bp.post("/corpora/<corpus>/settings/guidelines")
@admin_only
def guidelines(corpus: str) -> ResponseReturnValue:
    text = request.form.get("guidelines", "").replace("\r\n", "\n").strip()
    try:
        policies.set_policy(current_instance(), corpus, guidelines=text)
    except InputError as error:
        return index(corpus, guidelines_error=error), error.status
    flash("The guidelines are saved." if text else "There are no guidelines now.")
    return redirect(url_for(".index", corpus=corpus), 303)


@bp.post("/corpora/<corpus>/settings/double")
@admin_only
def double(corpus: str) -> ResponseReturnValue:
    percent = request.form.get("percent", math.nan, type=float)
    try:
        policies.set_policy(current_instance(), corpus, double_share=percent / 100)
    except InputError as error:
        return index(corpus, double_error=error), error.status
    flash(f"From now on, two people decide {percent:g}% of the items." if percent else "One person decides each item.")
    return redirect(url_for(".index", corpus=corpus), 303)


class Access(Struct):
    person: list[Id] = []


@bp.post("/corpora/<corpus>/settings/access")
@admin_only
def access(corpus: str) -> ResponseReturnValue:
    instance, who = current_instance(), request.form.get("who")
    try:
        check_choice("choice", who, ("everyone", "named"))
        ticked = read(Access, request.form).person
        permissions.restrict(instance, corpus, ticked if who == "named" else None)
    except DechaffError as error:
        return index(corpus, access_error=error), error.status
    named = permissions.named_people(instance, corpus)
    flash(permissions.in_words(corpus, named))
    return redirect(url_for(".index", corpus=corpus), 303)


@bp.post("/corpora/<corpus>/settings/sizes")
@admin_only
def sizes(corpus: str) -> ResponseReturnValue:
    instance = current_instance()
    stored = corpora.get_corpus(instance, corpus)
    try:
        form = read(Sizes, request.form)
        wanted = Settings(min_length=form.min_length, min_count=form.min_count)
    except InputError as error:
        return index(corpus, sizes_error=error), error.status
    if wanted.over(stored) == stored:
        flash("These are the sizes already.")
    else:
        jobs.enqueue(instance, "resize", corpus, vars(wanted), current_user().id)
    return redirect(url_for(".index", corpus=corpus), 303)


@bp.post("/corpora/<corpus>/settings/rename")
@admin_only
def rename(corpus: str) -> ResponseReturnValue:
    new = request.form.get("name", "").strip()
    try:
        admin.rename_corpus(current_instance(), corpus, new)
    except DechaffError as error:
        return index(corpus, rename_error=error, new_name=new), error.status
    flash(f"The corpus is now named {new}.")
    return redirect(url_for(".index", corpus=new), 303)


@bp.get("/corpora/<corpus>/settings/imports/<int:import_id>/undo")
@admin_only
def plan_undo_import(corpus: str, import_id: int, error: DechaffError | None = None) -> str:
    instance = current_instance()
    preview = preview_revert(instance, corpus, import_id)
    return render_template("settings/undo_import.html", corpus=corpus, preview=preview, error=error)


@bp.post("/corpora/<corpus>/settings/imports/<int:import_id>/undo")
@admin_only
def undo_import(corpus: str, import_id: int) -> ResponseReturnValue:
    token = request.form.get("token", "")
    try:
        outcome = start_revert(current_instance(), corpus, import_id, token, current_user().id)
    except ConflictError as error:
        return plan_undo_import(corpus, import_id, error), error.status
    if isinstance(outcome, jobs.Job):
        return redirect(url_for(".index", corpus=corpus, _anchor="imports"), 303)
    flash(" ".join([f"The import is taken back, and {corpus} is deleted.", *outcome]))
    return redirect(url_for("imports.form", corpus=corpus), 303)


@bp.post("/corpora/<corpus>/settings/delete")
@admin_only
def delete(corpus: str) -> ResponseReturnValue:
    try:
        if request.form.get("confirm", "").strip() != corpus:
            raise InputError("That is not this corpus's name, so nothing was deleted.")
        notes = admin.delete_corpus(current_instance(), corpus)
    except DechaffError as error:
        return index(corpus, delete_error=error), error.status
    flash(" ".join([f"{corpus} is deleted.", *notes]))
    return redirect(url_for("corpora.index"), 303)
