"""What each kind of job does. Its service is imported when it runs, so that the worker starts quickly."""

import shutil
from collections.abc import Callable
from typing import Any

from dechaff.formats.options import ReadOptions
from dechaff.services.corpus.corpora import Settings
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.jobs.jobs import Job
from dechaff.services.labelling import suspects
from dechaff.services.studies import Words
from dechaff.services.training import batch_predict
from dechaff.util.progress import Progress


def _import(instance: Instance, job: Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.corpus.importing import import_files

    folder = instance.subfolder("uploads") / job.arguments["upload"]
    settings, options = Settings(**job.arguments["settings"]), ReadOptions(**job.arguments["options"])
    try:
        paths, new = sorted(folder.iterdir()), job.arguments.get("new", False)
        return vars(import_files(instance, job.corpus, paths, settings, options, job.user_id, progress, new=new))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _train(instance: Instance, job: Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.training.runs import train

    return {"run": train(instance, job.corpus, **job.arguments, user_id=job.user_id, progress=progress).id}


def _study(instance: Instance, job: Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.studies import study

    name, positive, negative, upload = (job.arguments[key] for key in ("name", "positive", "negative", "upload"))
    lexicon = next((instance.subfolder("uploads") / upload).iterdir()) if upload else None
    return {"run": study(instance, job.corpus, name, Words(positive, negative, lexicon), job.user_id, progress).id}


def _resize(instance: Instance, job: Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.corpus.importing import resize

    resize(instance, job.corpus, Settings(**job.arguments), job.user_id, progress)
    return {}


def _revert(instance: Instance, job: Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.corpus.undo_import import revert_import

    revert_import(instance, job.corpus, **job.arguments, user_id=job.user_id, progress=progress)
    return {}


def _explore(instance: Instance, job: Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.explore import build

    build(instance, job.corpus, progress)
    return {}


def _ask(instance: Instance, job: Job, progress: Progress) -> dict[str, Any]:
    from dechaff.services.labelling.active_learning import refit

    refit(instance, job.corpus, progress)
    return {}


JOBS: dict[str, Callable[[Instance, Job, Progress], dict[str, Any]]] = {
    jobs.REFIT_JOB: _ask,
    batch_predict.KIND: batch_predict.run_batch,
    suspects.JOB: suspects.run,
    "explore": _explore,
    "import": _import,
    "resize": _resize,
    "revert": _revert,
    "study": _study,
    "train": _train,
}
