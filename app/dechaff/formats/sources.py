"""The files under the paths that the user gave, each with the name that may be shown for it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats.decoding import storable
from dechaff.formats.summary import ReadSummary

SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "__pycache__"})
NOTE_NAMES = frozenset({"readme", "license", "licence", "copying", "changelog", "citation"})


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    """Where the bytes are. Never shown."""
    name: str
    """The path inside what was imported, with forward slashes."""
    size: int
    label: str | None = None
    alone: bool = False
    """The user named this very file."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()


def find_sources(paths: Sequence[Path], summary: ReadSummary) -> list[Source]:
    """Return the files in the order of `paths`, and inside a folder in the order of their names."""
    sources: list[Source] = []
    for path in paths:
        name = storable(Path(os.path.abspath(path)).name, summary)  # noqa: PTH100 (resolve would follow a link)
        if path.is_dir():
            # Folders given side by side are class folders, and often number their files alike.
            label, prefix = (name, f"{name}/") if len(paths) > 1 else (None, "")
            sources += _walk(path, prefix, label, summary, frozenset())
        elif path.is_file():
            sources.append(Source(path, name, path.stat().st_size, alone=True))
        else:
            raise InputError(f"{name}: there is no such file or folder.")
    return sources


def _walk(
    folder: Path, prefix: str, label: str | None, summary: ReadSummary, above: frozenset[Path]
) -> Iterator[Source]:
    if (real := folder.resolve()) in above:
        summary.skip(prefix, "it is a link to a folder that holds it")
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        summary.skip(prefix or storable(folder.name, summary), unreadable(error))
        return
    has_folders = any(entry.is_dir() and not _is_system(entry.name) for entry in entries)
    for entry in entries:
        own_name = storable(entry.name, summary)
        name = prefix + own_name
        if _is_system(own_name):
            summary.skip(name, "it is a hidden or system file")
        elif entry.is_dir():
            yield from _walk(Path(entry), f"{name}/", own_name, summary, above | {real})
        elif not entry.is_file():
            summary.skip(name, "it is not an ordinary file")
        elif has_folders and not NOTE_NAMES.isdisjoint(own_name.lower().split(".")):
            summary.skip(name, "it is a note about the folders beside it")
        else:
            yield Source(Path(entry), name, entry.stat().st_size, label)


def unreadable(error: OSError) -> str:
    """Say why, without the full path that the error itself would show."""
    return f"it cannot be read ({error.strerror})"


def _is_system(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in SYSTEM_NAMES
