"""The documents of a corpus, with what cleaning does to each."""

from flask import Blueprint, render_template, request
from msgspec import Struct

from dechaff.services.corpus import documents
from dechaff.services.labelling import active_learning
from dechaff.services.overlap.corpus import list_pairs
from dechaff.services.view.session import viewing
from dechaff.web.params import Id, current_page
from dechaff.web.security import current_instance, current_user

bp = Blueprint("documents", __name__, url_prefix="/corpora/<corpus>")


@bp.get("/documents")
def index(corpus: str) -> str:
    page, viewer = current_page(), current_user().id
    only, sort = request.args.get("only") or None, request.args.get("sort") or None
    total, rows = documents.list_documents(
        current_instance(), corpus, limit=page.size, offset=page.offset, only=only, sort=sort, viewer=viewer
    )
    return render_template(
        "documents/index.html", corpus=corpus, rows=rows, total=total, page=page, only=only, sort=sort
    )


@bp.get("/overlap")
def overlap(corpus: str) -> str:
    page = current_page()
    listing = list_pairs(current_instance(), corpus, page.size, page.offset)
    return render_template("documents/overlap.html", corpus=corpus, listing=listing, page=page)


class Wanted(Struct):
    id: str = ""
    """It may hold slashes and dots, which a path would not keep."""
    item: Id | None = None


@bp.get("/document")
def show(corpus: str, query: Wanted) -> str:
    instance, page, viewer = current_instance(), current_page(documents.PART_TOKENS), current_user().id
    with viewing(instance, corpus):
        document = documents.get_document(instance, corpus, query.id, page.number - 1, query.item, viewer)
        labelling = active_learning.labelling(instance, corpus, viewer)
    return render_template("documents/show.html", corpus=corpus, document=document, page=page, labelling=labelling)
