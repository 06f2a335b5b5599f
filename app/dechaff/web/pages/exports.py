"""The export page: its downloads, the rules and the appendix, and loading rules."""

import json

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct, structs

from dechaff.errors import InputError
from dechaff.formats.writing import AS_IMPORTED, FORMATS
from dechaff.services.corpus.as_imported import origin_of
from dechaff.services.corpus.export import Download, contents, download_cleaned, download_removed
from dechaff.services.corpus.status import status
from dechaff.services.rules import rules
from dechaff.services.view.session import viewing
from dechaff.web.filters import in_page_words
from dechaff.web.responses import download
from dechaff.web.security import admin_only, current_instance, current_user, takes_files

bp = Blueprint("exports", __name__)

_MAX_NOTES = 10


class Switches(Struct):
    cuts: bool = False
    exact: bool = False
    as_imported: bool = False
    side: str | None = None


@bp.get("/corpora/<corpus>/export")
@admin_only
def index(corpus: str) -> str:
    instance, side = current_instance(), request.args.get("side") or None
    with viewing(instance, corpus):
        counts, held, origin = (
            status(instance, corpus),
            contents(instance, corpus, side),
            origin_of(instance, corpus, side),
        )
    return render_template("exports/index.html", corpus=corpus, status=counts, side=side, contents=held, origin=origin)


@bp.get("/corpora/<corpus>/export.<format>")
@admin_only
def export(corpus: str, format: str, query: Switches) -> Response:
    made = download_cleaned(current_instance(), corpus, format, **structs.asdict(query))
    return _send(made, "-".join(filter(None, (corpus, query.side, "cleaned"))), format)


@bp.get("/corpora/<corpus>/removed.<format>")
@admin_only
def removed(corpus: str, format: str, query: Switches) -> Response:
    made = download_removed(current_instance(), corpus, format, exact=query.exact)
    return _send(made, f"{corpus}-removed", format)


def _send(made: Download, name: str, format: str) -> Response:
    response = download(made.chunks, f"{name}.{format}", (AS_IMPORTED | FORMATS)[format].mimetype)
    response.headers["Dechaff-Notes"] = json.dumps([in_page_words(note)[:300] for note in made.notes[:_MAX_NOTES]])
    return response


@bp.get("/corpora/<corpus>/rules.json")
@admin_only
def save(corpus: str) -> Response:
    return download(rules.save_rules(current_instance(), corpus), f"{corpus}-rules.json", "application/json")


@bp.post("/corpora/<corpus>/rules")
@admin_only
@takes_files
def load(corpus: str) -> ResponseReturnValue:
    try:
        if not (file := request.files.get("rules")):
            raise InputError("Choose a rules file.")
        flash(rules.load_rules(current_instance(), corpus, file.read(), current_user().id).sentence())
    except InputError as error:
        flash(f"No rules were loaded. {error}", "error")
        return index(corpus), error.status
    return redirect(url_for("history.index", corpus=corpus), 303)


@bp.get("/corpora/<corpus>/appendix.html")
@admin_only
def appendix(corpus: str) -> Response:
    return download(rules.appendix(current_instance(), corpus), f"{corpus}-cleaning-appendix.html", "text/html")
