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
    label: str | None
    top: bool
    """The user named this file, or the folder that it stands in."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()


def find_sources(paths: Sequence[Path], summary: ReadSummary) -> list[Source]:
    """Return the files in the order of `paths`, and inside a folder in the order of their names."""
    sources: list[Source] = []
    folders = sum(path.is_dir() for path in paths)
    for path in paths:
        name = storable(Path(os.path.abspath(path)).name, summary)  # noqa: PTH100 (resolve would follow a link)
        if path.is_dir():
            # Folders given side by side are class folders, and often number their files alike.
            sources += _walk(path, name, f"{name}/" if folders > 1 else "", summary, frozenset())
        elif not path.is_file():
            raise InputError(f"{name}: there is no such file or folder.")
        elif len(paths) > 1 and (reason := _not_a_document(name, beside_data=folders > 0)):
            summary.skip(name, reason)
        else:
            sources.append(Source(path, name, path.stat().st_size, None, top=True))
    return sources


def _walk(folder: Path, title: str, prefix: str, summary: ReadSummary, above: frozenset[Path]) -> Iterator[Source]:
    if (real := folder.resolve()) in above:
        summary.skip(prefix, "it is a link to a folder that holds it")
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        summary.skip(prefix or title, unreadable(error))
        return
    has_folders = any(_is_folder(entry) for entry in entries)
    # A file beside the class folders belongs to no class.
    label = None if has_folders and not above else title.strip() or None
    for entry in entries:
        own_name = storable(entry.name, summary)
        name = prefix + own_name
        try:
            if _is_folder(entry):
                yield from _walk(Path(entry), own_name, f"{name}/", summary, above | {real})
            elif reason := _not_a_document(own_name, beside_data=has_folders or not (above or prefix)):
                summary.skip(name, reason)
            elif entry.is_file():
                yield Source(Path(entry), name, entry.stat().st_size, label, top=not above)
            else:
                summary.skip(name, "it is not an ordinary file")
        except OSError as error:
            summary.skip(name, unreadable(error))


def _not_a_document(name: str, *, beside_data: bool) -> str | None:
    if _is_system(name):
        return "it is a hidden or system file"
    if beside_data and not NOTE_NAMES.isdisjoint(name.lower().split(".")):
        return "it is a note about the data"
    return None


def unreadable(error: OSError) -> str:
    """Say why, without the full path that the error itself would show."""
    return f"it cannot be read ({error.strerror})"


def _is_system(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in SYSTEM_NAMES


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir() and not _is_system(entry.name)
    except OSError:  # A link to itself.
        return False
