"""An instance: the folder that holds everything one team has stored."""

from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from dechaff.services.view.cache import ViewCache
from dechaff.store.database import Database


class Instance:
    """Opens the folder, making it on first use. Any number of processes may have it open."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if all(entry.name == ".gitkeep" for entry in self.folder.iterdir()):
            # A folder that was made for it, as in a checkout, is as private as one that it makes.
            with suppress(PermissionError):
                self.folder.chmod(0o700)
        with self.lock("database"):
            self.db = Database(self.folder / "dechaff.db")
        self.views = ViewCache()

    def subfolder(self, name: str) -> Path:
        """Return a folder of the instance that only its owner can read."""
        path = self.folder / name
        path.mkdir(mode=0o700, exist_ok=True)
        return path

    def lock(self, name: str) -> BaseFileLock:
        """Return a lock between processes, which the system frees when its holder dies."""
        return FileLock(self.subfolder("locks") / name)
