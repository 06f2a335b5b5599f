"""The review pages."""

from flask import Blueprint

bp = Blueprint("review", __name__, url_prefix="/corpora/<corpus>")
