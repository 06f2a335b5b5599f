"""The history pages."""

from flask import Blueprint

bp = Blueprint("history", __name__, url_prefix="/corpora/<corpus>")
