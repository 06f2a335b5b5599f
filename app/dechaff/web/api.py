"""The JSON API, which the pages use too. docs/api.md describes it."""

from dataclasses import asdict

from flask import Blueprint
from flask.typing import ResponseReturnValue

from dechaff.services import jobs
from dechaff.web.access import admin_only, current_instance, public

bp = Blueprint("api", __name__)


@bp.get("/health")
@public
def health() -> ResponseReturnValue:
    return {"status": "ok"}


@bp.get("/api/jobs/<int:job_id>")
@admin_only
def job(job_id: int) -> ResponseReturnValue:
    return {
        name: value for name, value in asdict(jobs.get_job(current_instance(), job_id)).items() if name != "arguments"
    }


@bp.delete("/api/jobs/<int:job_id>")
@admin_only
def cancel_job(job_id: int) -> ResponseReturnValue:
    jobs.cancel(current_instance(), jobs.get_job(current_instance(), job_id).id)
    return "", 204
