"""Gives the review card for a group of copies its data."""

from flask import Blueprint

from dechaff.services import comparing
from dechaff.web.access import current_instance

bp = Blueprint("copies", __name__)


@bp.app_template_global()
def group_of_copies(corpus: str, item_id: int) -> comparing.Group:
    return comparing.compare(current_instance(), corpus, item_id)
