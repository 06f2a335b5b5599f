"""The list of corpora and each one's overview."""

from flask import Blueprint, render_template, request

from dechaff.services import corpora, history, jobs, restricting, runs
from dechaff.services.label_counts import label_counts
from dechaff.services.outlook import outlook
from dechaff.services.overview import overviews
from dechaff.web import filters
from dechaff.web.access import current_instance, current_user
from dechaff.web.paging import current_page
from dechaff.web.plot import plot

bp = Blueprint("corpora", __name__)
bp.register_blueprint(filters.bp)


@bp.get("/")
def index() -> str:
    instance, user = current_instance(), current_user()
    # Jobs first: an import that ends between the two reads is then listed twice, rather than not at all.
    imports = [job for job in jobs.unfinished_jobs(instance) if job.kind == "import"]
    visible, hidden = restricting.visible_corpora(instance, user), restricting.hidden_from(instance, user)
    imports = [job for job in imports if job.corpus not in hidden]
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
    instance = current_instance()
    # Jobs first: one that ends meanwhile then reloads the page, rather than leaving it out of date.
    running = [job for job in jobs.unfinished_jobs(instance) if job.corpus == corpus]
    found = outlook(instance, corpus)
    return render_template(
        "corpora/overview.html",
        corpus=corpus,
        settings=corpora.get_corpus(instance, corpus),
        status=found.status,
        label_counts=label_counts(instance, corpus, current_user().id),
        outlook=found,
        plot=plot(found),
        jobs=running,
        run=next(iter(runs.list_runs(instance, corpus, 1)), None),
        recent=history.list_decisions(instance, corpus, limit=4, newest_first=True, viewer=current_user().id)[1],
    )
