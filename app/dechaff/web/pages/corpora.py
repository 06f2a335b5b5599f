"""The list of corpora and each one's overview."""

from dataclasses import dataclass

from flask import Blueprint, render_template, request

from dechaff.reports.svg import scale
from dechaff.services.accounts import permissions
from dechaff.services.corpus.findings import findings
from dechaff.services.corpus.status import overviews, status_of
from dechaff.services.jobs import jobs
from dechaff.services.labelling.assign import label_counts
from dechaff.services.overlap import corpus as overlap
from dechaff.services.review import history
from dechaff.services.review.progress import HORIZON, Outlook, outlook, prospect
from dechaff.services.training import runs
from dechaff.services.view.session import viewing
from dechaff.web import filters
from dechaff.web.params import current_page
from dechaff.web.security import current_instance, current_user

_MAX_POINTS = 600
_MAX_STEPS = 5


@dataclass(frozen=True)
class Plot:
    done: str
    ahead: str
    """Both are the points of a polyline."""
    now: tuple[float, float]
    across: list[tuple[float, int]]
    up: list[tuple[float, int]]
    """Both are ticks: a position and its value."""


def plot(outlook: Outlook) -> Plot:
    made, removed = len(outlook.removed) - 1, outlook.removed
    done = [(n, removed[n]) for n in (*range(0, made, made // _MAX_POINTS + 1), made)]
    ahead = [(made + n, removed[-1] + tokens) for n, tokens in enumerate(outlook.ahead)]
    x = scale([0, ahead[-1][0]], 0, 100, steps=_MAX_STEPS)
    y = scale([0, max(*removed, ahead[-1][1])], 100, 0, steps=_MAX_STEPS)

    def line(points: list[tuple[int, int]]) -> str:
        return " ".join(f"{x.place(decisions)},{y.place(tokens)}" for decisions, tokens in points)

    across, up = ([(axis.place(tick), round(tick)) for tick, _ in axis.ticks] for axis in (x, y))
    return Plot(line(done), line(ahead), (x.place(made), y.place(removed[-1])), across, up)


bp = Blueprint("corpora", __name__)
bp.register_blueprint(filters.bp)


@bp.get("/")
def index() -> str:
    instance, user = current_instance(), current_user()
    with instance.db.sharing():
        visible, hidden = permissions.visible_corpora(instance, user), permissions.hidden_from(instance, user)
        imports = [job for job in jobs.unfinished_jobs(instance) if job.kind == "import" and job.corpus not in hidden]
    page, sought = current_page(), request.args.get("name", "").strip()
    matching = [corpus for corpus in visible if sought.casefold() in corpus.name.casefold()]
    return render_template(
        "corpora/index.html",
        corpora=overviews(instance, matching[page.offset : page.offset + page.size]),
        total=len(visible),
        matching=len(matching),
        page=page,
        sought=sought,
        imports=imports,
    )


@bp.get("/corpora/<corpus>")
def overview(corpus: str) -> str:
    instance, viewer = current_instance(), current_user().id
    with viewing(instance, corpus) as (view, _):
        shown = {
            "settings": view.corpus,
            "status": (status := status_of(view)),
            "prospect": prospect(instance, corpus),
            "label_counts": label_counts(instance, corpus, viewer),
            "jobs": [job for job in jobs.unfinished_jobs(instance) if job.corpus == corpus],
            "run": next(iter(runs.list_runs(instance, corpus, 1)), None),
            "recent": history.list_decisions(instance, corpus, limit=4, newest_first=True, viewer=viewer)[1],
        }
    # These are heavy, so they are made with the view let go.
    shown |= {"findings": findings(instance, corpus), "overlap": overlap.summary(instance, corpus, at_once=True)}
    if status.decisions:
        ahead = outlook(instance, corpus)
        shown |= {"status": ahead.status, "outlook": ahead, "plot": plot(ahead), "horizon": HORIZON}
    return render_template("corpora/overview.html", corpus=corpus, **shown)


@bp.get("/corpora/<corpus>/overlap/line")
def overlap_line(corpus: str) -> dict[str, str]:
    """Give the line of the overview that it did not wait for."""
    found = overlap.summary(current_instance(), corpus)
    return {"html": render_template("corpora/overlap_line.html", corpus=corpus, overlap=found) if found else ""}
