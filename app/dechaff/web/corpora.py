"""The list of corpora and each one's overview."""

from flask import Blueprint, render_template

from dechaff.services import corpora, history, jobs, runs
from dechaff.services.status import status
from dechaff.web import filters
from dechaff.web.access import current_instance

bp = Blueprint("corpora", __name__)
bp.register_blueprint(filters.bp)


@bp.get("/")
def index() -> str:
    instance = current_instance()
    # Jobs first: an import that ends between the two reads is then listed twice, rather than not at all.
    imports = [job for job in jobs.unfinished_jobs(instance) if job.kind == "import"]
    listed = [(corpus, status(instance, corpus.name)) for corpus in corpora.list_corpora(instance)]
    return render_template("corpora/index.html", corpora=listed, imports=imports)


@bp.get("/corpora/<corpus>")
def overview(corpus: str) -> str:
    instance = current_instance()
    return render_template(
        "corpora/overview.html",
        corpus=corpus,
        settings=corpora.get_corpus(instance, corpus),
        status=status(instance, corpus),
        jobs=[job for job in jobs.unfinished_jobs(instance) if job.corpus == corpus],
        run=next(iter(runs.list_runs(instance, corpus)), None),
        recent=history.list_decisions(instance, corpus, limit=4, offset=0, newest_first=True)[1],
    )
