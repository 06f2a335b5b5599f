"""Files sent from a browser, which wait in a folder of the instance until the worker imports them."""

import errno
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import IO

from dechaff.errors import ConflictError, DechaffError, InputError, NotFoundError
from dechaff.formats.options import ReadOptions
from dechaff.services import corpora, jobs
from dechaff.services.instance import Instance

ABANDONED_SECONDS = 86400
MAX_DEPTH = 50


def begin(instance: Instance) -> str:
    """Return the id of a new, empty upload, and clear away those that were never finished."""
    root = instance.subfolder("uploads")
    queued = _queued(instance)
    for entry in os.scandir(root):
        if entry.name not in queued and _is_abandoned(entry):
            shutil.rmtree(entry, ignore_errors=True)
    upload = secrets.token_hex(16)
    (root / upload).mkdir()
    return upload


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
        cure = "Rename it and try again." if error.errno in (errno.ENAMETOOLONG, errno.EINVAL) else ""
        raise DechaffError(f"{name}: the server could not store it ({error.strerror}). {cure}".strip()) from None


def start_import(
    instance: Instance, upload: str, corpus: str, settings: corpora.Settings, options: ReadOptions, user_id: int | None
) -> jobs.Job:
    """Hand an upload to the worker."""
    corpora.check_name(corpus)
    if not any(_folder(instance, upload).iterdir()):
        raise InputError("Choose at least one file to import.")
    arguments = {"upload": upload, "settings": asdict(settings), "options": asdict(options)}
    return jobs.enqueue(instance, "import", corpus, arguments, user_id)


def discard(instance: Instance, upload: str) -> None:
    shutil.rmtree(_open_folder(instance, upload), ignore_errors=True)


def _folder(instance: Instance, upload: str) -> Path:
    folder = instance.subfolder("uploads") / upload
    if not re.fullmatch("[0-9a-f]{32}", upload) or not folder.is_dir():
        raise NotFoundError("This upload is no longer on the server. Choose the files again.")
    return folder


def _open_folder(instance: Instance, upload: str) -> Path:
    """Return the folder of an upload that may still be changed."""
    if upload in _queued(instance):
        raise ConflictError("This upload is already being imported.")
    return _folder(instance, upload)


def _queued(instance: Instance) -> set[str | None]:
    return {job.arguments.get("upload") for job in jobs.unfinished_jobs(instance)}


def _is_abandoned(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.stat().st_mtime < time.time() - ABANDONED_SECONDS
    except FileNotFoundError:
        return False  # The worker has just finished with it.


def _is_plain(part: str) -> bool:
    """Whether this system takes `part` for one name inside a folder: no separator, drive or way up."""
    return bool(part.strip(". ")) and "\0" not in part and PurePath(part).name == part
