"""Two runs side by side."""

from flask import Blueprint, render_template, request

from dechaff.errors import InputError
from dechaff.services import comparing_runs, runs
from dechaff.web.access import current_instance
from dechaff.web.values import Values

bp = Blueprint("comparisons", __name__, url_prefix="/corpora/<corpus>/comparison")


@bp.get("")
def index(corpus: str) -> tuple[str, int]:
    """Compare the runs that the query names, or else the latest two."""
    instance, asked = current_instance(), Values(request.args)
    listed = runs.list_runs(instance, corpus)
    second = asked.number("second", listed[0].id if listed else None)
    first = asked.number("first", next((run.id for run in listed if run.id != second), None))
    condition = asked.text("condition") or "cleaned"
    comparison, refusal = None, None
    if len(listed) > 1:
        try:
            comparison = comparing_runs.compare_runs(instance, corpus, first, second, condition)
        except InputError as error:
            refusal = error
    page = render_template(
        "comparisons/index.html",
        corpus=corpus,
        runs=listed,
        chosen={"first": first, "second": second, "condition": condition},
        comparison=comparison,
        refusal=refusal,
        conditions=comparing_runs.CONDITIONS,
        figures=comparing_runs.FIGURES,
    )
    return page, refusal.status if refusal else 200
