"""The paths that the user gave as a tree of names, in which an archive is the folder that it unpacks to."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import storable
from dechaff.formats.sources.archives import COMPRESSED, SUFFIX, File, Unpacker
from dechaff.formats.summary import ReadSummary
from dechaff.util.progress import Progress

Folder = dict[str, "Node"]
Node = Folder | File | str
"""A string stands for an entry that is passed over, and says why."""

SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "__pycache__", "_success", "$recycle.bin", "icon\r"})
EXPORT_LIST = ".documents.jsonl"
"""The one hidden file that is read. It is hidden so that no other program takes it for a document."""
SYSTEM = "it is a hidden or system file"
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_COPY = re.compile(r"^copy of |(?: ?\(\d+\)|(?: -)? copy(?: \d+)?)+$")
"""What browsers and file managers add to the name of a second copy."""


class Trees:
    """Lists folders and unpacks archives, within the limits of one import."""

    def __init__(self, cleanup: ExitStack, summary: ReadSummary, progress: Progress, scratch: Path | None) -> None:
        self._summary = summary
        self._progress = progress
        self._budget = limits.Budget()
        self._unpacker = Unpacker(cleanup, self._budget, scratch)

    def of(self, path: Path, *, alone: bool) -> tuple[str, Node]:
        """Return what a path holds, and the name that it goes by. A lone archive's own name is no class."""
        name = storable(Path(os.path.abspath(path)).name, self._summary)  # noqa: PTH100 (resolve would follow a link)
        if path.is_dir():
            return name, self._opened(self._list(path, name, frozenset()), "", 0, 0)
        if not path.is_file():
            raise InputError(f"{name}: there is no such file or folder.")
        return self._unpacked(name, File(str(path), path.stat().st_size), "", 0, 0, nameless=alone)

    def _list(self, path: Path, name: str, above: frozenset[Path]) -> Folder:
        limits.check_depth(name, len(above))
        above |= {path.resolve()}
        folder: Folder = {}
        try:
            entries = list(os.scandir(path))
        except OSError as error:
            self._summary.skip(name, unreadable(error))
            return folder
        self._budget.count_files(name, len(entries))
        for entry in entries:
            own = _free(storable(entry.name, self._summary), folder)
            try:
                if is_system(own):
                    folder[own] = SYSTEM
                elif entry.is_file():
                    folder[own] = File(entry.path, entry.stat().st_size)
                elif not entry.is_dir():
                    folder[own] = "it is not an ordinary file"
                elif Path(entry).resolve() in above:
                    folder[f"{own}/"] = "it is a link to a folder that holds it"
                else:
                    folder[own] = self._list(Path(entry), f"{name}/{own}", above)
            except OSError as error:
                folder[own] = unreadable(error)
        return folder

    def _opened(self, folder: Folder, prefix: str, depth: int, archives: int) -> Folder:
        """Put in each archive's place what it holds."""
        limits.check_depth(prefix, depth)
        for name, node in sorted(folder.items()):
            if isinstance(node, dict):
                self._opened(node, f"{prefix}{name}/", depth + 1, archives)
            elif isinstance(node, File) and SUFFIX.search(name):
                del folder[name]
                inner, content = self._unpacked(name, node, prefix, depth + 1, archives)
                folder[_free(inner, folder)] = content
        return folder

    def _unpacked(
        self, name: str, file: File, prefix: str, depth: int, archives: int, *, nameless: bool = False
    ) -> tuple[str, Node]:
        if not (found := SUFFIX.search(name)):
            return name, file
        shown, stem = prefix + name, name[: found.start()]
        if archives >= limits.ARCHIVE_DEPTH:
            raise limits.LimitError(f"{shown}: archives may nest {limits.ARCHIVE_DEPTH} deep. Unpack the outer ones.")
        if not archives:
            self._budget.start_archive(file.size)
        self._progress(0, f"Unpacking {shown}")
        folder: Folder = {}
        for member, content in self._unpacker.members(file, shown, found[1].lower()):
            self._place(folder, storable(member, self._summary), content, shown)
        self._opened(folder, f"{shown}/", depth, archives + 1)
        held = [(inner, node) for inner, node in folder.items() if node != SYSTEM]
        if len(held) == 1 and (found[1].lower() in COMPRESSED or _stands_for(*held[0], stem, alone=nameless)):
            return held[0]
        return "" if nameless else stem, folder

    def _place(self, folder: Folder, member: str, content: File | None, archive: str) -> None:
        parts = [part for part in member.split("/") if part not in ("", ".")]
        if not parts or ".." in parts or _ABSOLUTE.match(member):
            self._summary.skip(f"{archive}: {member}", "its name leads out of the archive")
            return
        limits.check_depth(f"{archive}/{member}", len(parts) - 1)
        for part in parts[:-1]:
            inner = folder.setdefault(part, SYSTEM if is_system(part) else {})
            if isinstance(inner, File):
                raise InputError(f"{archive} holds both a file and a folder called “{part}”. Rename one.")
            if isinstance(inner, str):
                return
            folder = inner
        node = SYSTEM if is_system(parts[-1]) else content or "it is a link or a device, not an ordinary file"
        folder[_free(parts[-1], folder)] = node


def _stands_for(name: str, node: Node, archive: str, *, alone: bool) -> bool:
    """Tell whether the one thing in an archive takes its place, rather than lying in a folder of the archive's name.

    Their names must be alike: under another name, the one folder may be a class, or part of an export's ids.
    """
    name, archive = name.casefold(), archive.casefold()
    if alone and isinstance(node, dict) and re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", archive):
        return True
    return not {name, name.rpartition(".")[0] or name}.isdisjoint({archive, _COPY.sub("", archive)})


def _free(name: str, folder: Folder) -> str:
    """Return a name that nothing in the folder has, with the same extension."""
    if name not in folder:
        return name
    stem, suffix = os.path.splitext(name)  # noqa: PTH122
    # Counting from the folder's size finds a free number at once, however many share the name.
    number = len(folder) + 1
    while (name := f"{stem}#{number}{suffix}") in folder:
        number += 1
    return name


def is_system(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != EXPORT_LIST) or name.lower() in SYSTEM_NAMES


def unreadable(error: OSError) -> str:
    """Say why, without the full path that the error itself would show."""
    return f"it cannot be read ({error.strerror})"
