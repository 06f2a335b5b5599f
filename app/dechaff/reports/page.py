"""A report or a study as one HTML file that needs no script and no network."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from dechaff.learn.evaluation import verdict
from dechaff.learn.evaluation.report import CAPACITY, CONDITIONS, FIGURES, METRICS, RANKING_FIGURES, Report
from dechaff.paths import ROOT
from dechaff.reports import svg
from dechaff.reports.inventory import Inventory
from dechaff.text.extents import EXTENTS
from dechaff.util.plural import counted

if TYPE_CHECKING:
    from jinja2 import Environment


def as_html(report: Report | dict[str, Any], link: Callable[..., str] | None = None) -> bytes:
    """`link(endpoint, **arguments)` gives the address of one of the corpus's pages. Without it there are no links."""
    template = "inventory" if isinstance(report, Inventory) else "report" if isinstance(report, Report) else "study"
    return render_page(f"{template}.html", report=report, link=link)


def render_page(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(values).encode()


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # Commands that only list runs do not need it.

    from dechaff.learn.features.counts import search_for

    environment = Environment(
        loader=FileSystemLoader(ROOT / "templates" / "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        CONDITIONS=CONDITIONS,
        EXTENTS=EXTENTS,
        METRICS=METRICS,
        FIGURES=FIGURES,
        RANKING_FIGURES=RANKING_FIGURES,
        CAPACITY=CAPACITY,
        geometry=svg,
        verdict=verdict,
        search_for=search_for,
    )
    environment.filters.update(
        counted=counted,
        width=svg.text_width,
        number="{:,}".format,
        percent="{:.1%}".format,
        points=lambda share: "–" if share is None else f"{100 * share:.1f}",
        change=lambda share: f"{100 * share:+.1f}".replace("-", "−") if round(100 * share, 1) else "0.0",
    )
    return environment
