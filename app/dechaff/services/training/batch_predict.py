"""Uploaded files that the worker labels, and their predictions, which wait a day in the instance for download."""

import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from dechaff.errors import InputError, NotFoundError, check_choice
from dechaff.formats.options import ReadOptions
from dechaff.formats.writing import TABLES
from dechaff.model.prediction import checked_confidence
from dechaff.services.corpus import corpora, uploads
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.training import models
from dechaff.store import jobs as job_table
from dechaff.util.progress import Progress

JOB = "predict"
KEPT_SECONDS = 86400


def start(
    instance: Instance,
    corpus: str,
    files: Sequence[tuple[str, IO[bytes]]],
    *,
    format: str = "csv",
    min_confidence: object = None,
    words: bool = False,
    options: ReadOptions = ReadOptions(),
    user_id: int | None = None,
) -> jobs.Job:
    """`files` are names and contents. The job uses the model that is the latest now."""
    check_choice("format", format, TABLES)
    run, least = models.get_model(instance, corpus).run, checked_confidence(min_confidence)
    if not files:
        raise InputError("Choose at least one file to label.")
    upload = uploads.receive(instance, files)
    names = [path.name for path in uploads.chosen_paths(instance, upload)]
    arguments = {"upload": upload, "names": names[:3], "files": len(names), "run": run, "format": format}
    arguments |= {"min_confidence": least, "words": words, "options": asdict(options)}
    return jobs.enqueue(instance, JOB, corpora.get_corpus(instance, corpus).name, arguments, user_id)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.training import predict

    asked = job.arguments
    progress(0, "Loading the model")
    model = predict.load(instance, models.get_model(instance, job.corpus, asked["run"]))
    batch = predict.Batch(model, asked["min_confidence"], words=asked["words"])
    paths = uploads.chosen_paths(instance, asked["upload"])
    batch.write(paths, _path(instance, job), ReadOptions(**asked["options"]), progress)
    return asdict(batch.summary()) | {"run": asked["run"], "model": model.about["model"]}


def list_batches(instance: Instance, corpus: str, limit: int | None = None) -> list[jobs.Job]:
    """Return a corpus's jobs of this kind, newest first."""
    return jobs.list_jobs(instance, JOB, corpora.get_corpus(instance, corpus).name, limit)


def is_ready(instance: Instance, job: jobs.Job) -> bool:
    return job.state == "done" and _path(instance, job).is_file()


def predictions_file(instance: Instance, corpus: str, job_id: int) -> Path:
    job = jobs.get_job(instance, job_id)
    if (job.kind, job.corpus) != (JOB, corpora.get_corpus(instance, corpus).name):
        raise NotFoundError(f"The corpus {corpus!r} has no batch {job_id}.")
    if not is_ready(instance, job):
        raise NotFoundError("These predictions are not ready, or are over a day old and have been deleted.")
    return _path(instance, job)


def clear_away(instance: Instance) -> None:
    """Delete predictions that are old, whose job failed, or whose job went with its corpus."""
    folders = list(instance.folder.glob("predictions/*"))
    if not folders:
        return
    with instance.db.read() as db:
        states = job_table.states(db, JOB, [int(folder.name) for folder in folders if folder.name.isdecimal()])
    for folder in folders:
        state = states.get(int(folder.name)) if folder.name.isdecimal() else None
        with suppress(FileNotFoundError):
            if state not in job_table.UNFINISHED and (
                state != "done" or folder.stat().st_mtime < time.time() - KEPT_SECONDS
            ):
                shutil.rmtree(folder, ignore_errors=True)


def _path(instance: Instance, job: jobs.Job) -> Path:
    return instance.subfolder("predictions") / str(job.id) / f"predictions.{job.arguments['format']}"
