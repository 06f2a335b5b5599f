"""An instance in one file: a zip of its database and a manifest. The index is left out, since it can be rebuilt."""

import os
import shutil
import zipfile
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from dechaff.errors import ConflictError, DechaffError, InputError, StorageError
from dechaff.services.corpus.admin import holding
from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.indexing import repair
from dechaff.services.instance import Instance
from dechaff.store import corpora, maintenance, users
from dechaff.store.database import Database, DriverError, is_newer
from dechaff.util.files import ZIP_DAMAGE, replacing
from dechaff.util.progress import Progress, silent

_FORMAT = 1
_MANIFEST, _DATABASE = "dechaff-backup.json", "dechaff.db"
_ELSEWHERE = "Restore into a new folder, with: dechaff --instance NEW_FOLDER restore FILE"


@dataclass(frozen=True)
class Contents:
    corpora: list[str]
    people: int


def _contents(database: Database) -> Contents:
    with database.read() as db:
        return Contents([corpus.name for corpus in corpora.ready(db)], len(users.present(db)))


def back_up(instance: Instance, out: Path, progress: Progress = silent) -> Contents:
    """Write the instance as it stands at one moment. Nobody has to wait."""
    if _contents(instance.db) == Contents([], 0):
        # Most likely the wrong folder, and an empty backup must not replace a good one.
        raise InputError(f"The instance {instance.folder} holds nothing to back up. Name yours with --instance.")
    if out.exists() and not _is_replaceable(out):
        raise InputError(f"{out} exists and is not a backup, so it was left alone. Choose another name.")
    with replacing(out) as part, TemporaryDirectory(dir=part.parent, prefix=".dechaff-") as scratch:
        copy = Path(scratch) / _DATABASE
        progress(0, "Copying the database")
        try:
            instance.db.copy_to(copy)
        except DriverError as error:
            raise DechaffError(f"The database could not be copied ({error}), so no backup was written.") from None
        progress(0.2, "Checking the copy")
        if not maintenance.is_sound(copy):
            raise DechaffError("The instance's database is damaged, so no backup was written.")
        contents = _settle(copy)
        progress(0.4, "Compressing")
        _pack(copy, part)
    return contents


def _is_replaceable(path: Path) -> bool:
    """Whether this is an earlier backup, or an empty file such as `mktemp` makes."""
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except ZIP_DAMAGE:
        return not path.stat().st_size


def _settle(copy: Path) -> Contents:
    """Bring a copy up to date, and take out of it the work in hand, which a restored instance cannot go on with."""
    database = Database(copy)
    try:
        with database.write() as db:
            maintenance.drop_work_in_hand(db, "It had not ended when the backup was made. Start it again.")
        return _contents(database)
    finally:
        database.close()


def _pack(database: Path, out: Path) -> None:
    with open(out, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, orjson.dumps({"format": _FORMAT, "dechaff": version("dechaff")}))
            archive.write(database, _DATABASE)
        file.flush()
        os.fsync(file.fileno())


def restore(folder: Path, backup: Path, progress: Progress = silent) -> Contents:
    """Fill a new or empty instance from a backup, wholly or not at all."""
    try:
        instance = Instance(folder)
    except StorageError:
        raise ConflictError(f"{folder} holds a damaged database, which was left alone. {_ELSEWHERE}") from None
    try:
        _check_empty(instance)
        with holding(instance.lock("server"), "A server or another restore is using this instance. Stop it first."):
            contents = _fill(instance, backup, progress)
        for corpus in list_corpora(instance):
            progress(0.5, f"Indexing {corpus.name}")
            repair(instance, corpus)
        return contents
    finally:
        instance.db.close()


def _check_empty(instance: Instance) -> None:
    with instance.db.read() as db:
        if corpora.every(db) or users.everyone(db):
            raise ConflictError(f"{instance.folder} holds corpora or accounts, which were left alone. {_ELSEWHERE}")


def _fill(instance: Instance, backup: Path, progress: Progress) -> Contents:
    def make_way() -> None:
        _check_empty(instance)
        # An index is found by its corpus's number, and one left here may have the number of a restored corpus.
        shutil.rmtree(instance.subfolder("index"))

    shutil.rmtree(instance.subfolder("restoring"))  # What a killed restore left.
    copy = instance.subfolder("restoring") / _DATABASE
    try:
        progress(0, "Checking the backup")
        contents = _unpack(backup, copy)
        progress(0.3, "Restoring the database")
        maintenance.overwrite(instance.db.path, copy, make_way)
    except DriverError as error:
        raise DechaffError(f"The database could not be written ({error}), so nothing was restored.") from None
    finally:
        shutil.rmtree(copy.parent, ignore_errors=True)
    return contents


def _unpack(backup: Path, copy: Path) -> Contents:
    damaged = InputError(f"{backup} is damaged, cut short or not a dechaff backup. Nothing was restored.")
    newer = InputError(f"{backup} was made by a newer dechaff. Upgrade dechaff to restore it.")
    try:
        with zipfile.ZipFile(backup) as archive:
            known = orjson.loads(archive.read(_MANIFEST))["format"] <= _FORMAT
            if known:
                archive.extract(_DATABASE, copy.parent)  # This checks its CRC.
    except (*ZIP_DAMAGE, TypeError):
        raise damaged from None
    if known and not maintenance.is_sound(copy):
        raise damaged
    if not known or is_newer(copy):
        raise newer
    return _settle(copy)
