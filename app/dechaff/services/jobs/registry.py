"""What each kind of job does.

A service with long work has a `run_job`, which the worker calls. The server loads the same module, so what is slow to
import, such as SciPy and scikit-learn, is imported inside the function that needs it.
"""

from collections.abc import Callable
from typing import Any

from dechaff.services import explore, studies
from dechaff.services.corpus import importing, undo_import, uploads
from dechaff.services.instance import Instance
from dechaff.services.jobs.jobs import REFIT_JOB, Job
from dechaff.services.labelling import active_learning, suspects
from dechaff.services.training import batch_predict, runs
from dechaff.util.progress import Progress

JOBS: dict[str, Callable[[Instance, Job, Progress], dict[str, Any]]] = {
    REFIT_JOB: active_learning.run_job,
    batch_predict.JOB: batch_predict.run_job,
    explore.JOB: explore.run_job,
    importing.RESIZE_JOB: importing.run_job,
    runs.JOB: runs.run_job,
    studies.JOB: studies.run_job,
    suspects.JOB: suspects.run_job,
    undo_import.JOB: undo_import.run_job,
    uploads.JOB: uploads.run_job,
}
