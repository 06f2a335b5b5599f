"""Files sent from a browser, which wait in a folder of the instance for the worker."""

import errno
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import IO, Any

from dechaff.errors import ConflictError, DechaffError, InputError, NotFoundError
from dechaff.formats.options import ReadOptions
from dechaff.formats.preview import Preview, preview
from dechaff.formats.writers.archive import is_special_on_windows
from dechaff.services.corpus import corpora
from dechaff.services.corpus.importing import import_files, options_to_extend
from dechaff.services.corpus.sampling import SampleFilter
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.store import jobs as job_table
from dechaff.util.progress import Progress

JOB = "import"
ABANDONED_SECONDS = 86400
MAX_DEPTH = 50


def begin(instance: Instance) -> str:
    """Return the id of a new, empty upload."""
    clear_away(instance)
    upload = secrets.token_hex(16)
    (instance.subfolder("uploads") / upload).mkdir()
    return upload


def receive(instance: Instance, files: Iterable[tuple[str, IO[bytes]]]) -> str:
    """Make an upload of files that come all at once, and return its id. A refusal leaves none of them behind."""
    upload = begin(instance)
    try:
        save(instance, upload, files)
    except BaseException:
        discard(instance, upload)
        raise
    return upload


def clear_away(instance: Instance) -> None:
    """Delete the uploads whose job has ended, however it did, and those that were left without one."""
    entries = list(os.scandir(instance.subfolder("uploads")))
    states = _job_states(instance, [entry.name for entry in entries])
    for entry in entries:
        state = states.get(entry.name)
        if state not in job_table.UNFINISHED and (state or _is_abandoned(entry)):
            shutil.rmtree(entry, ignore_errors=True)


def save(instance: Instance, upload: str, files: Iterable[tuple[str, IO[bytes]]]) -> None:
    """Add files to an upload. Each name is a path inside what the user chose, with forward slashes."""
    folder = _open_folder(instance, upload)
    os.utime(folder)
    for name, content in files:
        _write(folder, name, content)


def _write(folder: Path, name: str, content: IO[bytes]) -> None:
    parts = name.split("/")
    if len(parts) > MAX_DEPTH or not all(map(_is_plain, parts)):
        raise InputError(f"{name!r} cannot name a file of an upload. Rename it and try again.")
    path = folder.joinpath(*parts)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            shutil.copyfileobj(content, file)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{name}: another file or folder of this upload has that name. Rename one.") from None
    except OSError as error:
        if error.errno not in (errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ):
            raise
        raise DechaffError(
            f"{name}: the server could not store it ({error.strerror}). Rename it and try again."
        ) from None


def chosen_paths(instance: Instance, upload: str) -> list[Path]:
    """Return the files and folders that the user chose, in the order in which they are imported."""
    paths = sorted(_folder(instance, upload).iterdir())
    if not paths:
        raise InputError("Choose at least one file to import.")
    return paths


def preview_upload(
    instance: Instance, upload: str, corpus: str, settings: corpora.Settings, options: ReadOptions
) -> Preview:
    """Preview an upload as it would go into `corpus`, which need not exist or be named yet."""
    paths = chosen_paths(instance, upload)
    stored = next((each for each in corpora.list_corpora(instance) if each.name == corpus), None)
    if stored is None:
        shown = preview(paths, options.for_tokenizer(settings.tokenizer), set())
        if len(shown.files) == 1:
            shown.files = []  # It would be the test side of nothing.
        return shown
    with instance.db.read() as db:
        options, known = options_to_extend(db, stored, options), SampleFilter(db, stored.id).whole
    return preview(paths, options, known)


def start_import(
    instance: Instance,
    upload: str,
    corpus: str,
    settings: corpora.Settings,
    options: ReadOptions,
    user_id: int | None,
    *,
    new: bool = False,
) -> jobs.Job:
    """Hand an upload to the worker. With `new`, refuse a name that is taken, now or by the time that it is imported."""
    corpora.check_name(corpus)
    clear_away(instance)
    chosen_paths(instance, upload)
    if new:
        with instance.db.read() as db:
            corpora.check_free(db, corpus)
        if any(
            job.corpus == corpus and job.arguments.get("upload") != upload for job in jobs.unfinished_jobs(instance)
        ):
            raise corpora.name_taken(corpus)
    arguments = {"upload": upload, "settings": asdict(settings), "options": asdict(options), "new": new}
    return jobs.enqueue(instance, JOB, corpus, arguments, user_id)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    folder = instance.subfolder("uploads") / job.arguments["upload"]
    settings, options = corpora.Settings(**job.arguments["settings"]), ReadOptions(**job.arguments["options"])
    try:
        paths, new = sorted(folder.iterdir()), job.arguments.get("new", False)
        return vars(import_files(instance, job.corpus, paths, settings, options, job.user_id, progress, new=new))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def discard(instance: Instance, upload: str) -> None:
    shutil.rmtree(_open_folder(instance, upload), ignore_errors=True)


def _folder(instance: Instance, upload: str) -> Path:
    folder = instance.subfolder("uploads") / upload
    if not re.fullmatch("[0-9a-f]{32}", upload) or not folder.is_dir():
        raise NotFoundError("This upload is no longer on the server. Choose the files again.")
    return folder


def _open_folder(instance: Instance, upload: str) -> Path:
    """Return the folder of an upload that may still be changed."""
    if _job_states(instance, [upload]).get(upload) in job_table.UNFINISHED:
        raise ConflictError("This upload is already being imported.")
    return _folder(instance, upload)


def _job_states(instance: Instance, uploads: list[str]) -> dict[str, str]:
    with instance.db.read() as db:
        return job_table.states_by_upload(db, uploads)


def _is_abandoned(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.stat().st_mtime < time.time() - ABANDONED_SECONDS
    except FileNotFoundError:
        return False  # The worker has just finished with it.


def _is_plain(part: str) -> bool:
    """Whether this system takes `part` for one name inside a folder: no separator, drive or way up."""
    if os.name == "nt" and is_special_on_windows(part):
        return False  # `nul.txt` would go to a device, and `a.txt:b` into a hidden stream of another file.
    return bool(part.strip(". ")) and "\0" not in part and PurePath(part).name == part
