"""The files under the paths that the user gave, each with the name, label and fold that its place gives it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import orjson

from dechaff.formats import layout
from dechaff.formats.archives import File
from dechaff.formats.neighbours import GROUP, Neighbours
from dechaff.formats.options import ReadOptions
from dechaff.formats.peers import Peers
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tree import EXPORT_LIST, SYSTEM, Folder, Node, Trees, is_system
from dechaff.progress import Progress

_NOTE = "it is a note about the data"
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json", ".parquet", ".xlsx", ".xls", ".ods", ".xml")


@dataclass(slots=True)
class Source:
    location: str
    """Where the bytes are. Never shown."""
    name: str
    """The path inside what was imported, with forward slashes."""
    size: int
    suffix: str
    label: str | None
    fold: str | None
    top: bool
    """The user named this file, or the folder that it stands in."""
    named: bool
    """The user named this very file."""
    listed: dict[str, File] | None = None
    """For an export's list, the files that it names."""
    peers: Peers = field(init=False)
    """The other tables of the import. Set when reading starts."""
    neighbours: Neighbours = field(default_factory=Neighbours, repr=False, compare=False)

    @property
    def path(self) -> Path:
        return Path(self.location)


@dataclass(frozen=True, slots=True)
class _Place:
    prefix: str = ""
    label: str | None = None
    fold: str | None = None
    top: bool = True
    no_class: str | None = None
    """A folder in here whose name is not a label."""


def find_sources(
    paths: Sequence[Path],
    summary: ReadSummary,
    cleanup: ExitStack,
    progress: Progress,
    scratch: Path | None = None,
    options: ReadOptions = ReadOptions(),
) -> list[Source]:
    """Return the files in the order of `paths`, and inside a folder in the order of their names.

    Files out of archives last until `cleanup` is closed, in `scratch` or else the system's temporary folder.
    """
    trees = Trees(cleanup, summary, progress, scratch)
    given = [trees.of(path, alone=len(paths) == 1) for path in paths]
    folders = sum(isinstance(node, dict) for _, node in given)
    sides = _sides(given)
    sources: list[Source] = []
    for name, node in given:
        fold = sides.get(name)
        if isinstance(node, dict):
            # Folders given side by side are class folders, and often number their files alike.
            label = None if name in sides else name.strip() or None
            sources += _walk(sorted(node.items()), _Place(f"{name}/" if folders > 1 else "", label, fold), summary)
        elif isinstance(node, str):
            summary.skip(name, node)
        elif len(paths) > 1 and is_system(name):
            summary.skip(name, SYSTEM)
        elif len(paths) > 1 and layout.is_note(name):
            summary.skip(name, _NOTE)
        else:
            sources.append(Source(node.path, name, node.size, layout.suffix_of(name), None, fold, True, True))
    for start in range(0, len(sources), GROUP):
        group = sources[start : start + GROUP]
        neighbours = Neighbours({each.name: File(each.location, each.size) for each in group}, len(sources))
        for source in group:
            source.neighbours = neighbours
    return sources


def _walk(entries: list[tuple[str, Node]], place: _Place, summary: ReadSummary) -> Iterator[Source]:
    whole = dict(entries)
    if isinstance(listing := whole.pop(EXPORT_LIST, None), File):
        listed = _take_listed(listing, whole)
        yield Source(listing.path, place.prefix + EXPORT_LIST, listing.size, "", None, None, True, False, listed)
        entries = list(whole.items())
    folders = {name: node for name, node in entries if isinstance(node, dict)}
    sides = _sides(entries)
    extracted = layout.extracted_texts(folders)
    inner = replace(
        place,
        top=place.top and layout.is_wrapper(entries),
        no_class=None if sides else layout.shared_inner_folder(folders.values()),
    )
    # A file beside the class folders belongs to no class.
    label = None if folders and place.top else place.label
    beside_data = bool(folders) or not place.prefix or place.top
    for own, node in entries:
        name, fold = place.prefix + own, sides.get(own, place.fold)
        if isinstance(node, str):
            summary.skip(name, node)
        elif isinstance(node, File):
            if beside_data and layout.is_note(own):
                summary.skip(name, _NOTE)
            else:
                yield Source(node.path, name, node.size, layout.suffix_of(own), label, fold, place.top, False)
        elif own in extracted:
            summary.skip(f"{name}/", f"its {len(node):,} files are the text of the pages in {extracted[own]}/")
        else:
            # In `pos/train` the class is the outer folder, unless that is the one which the user gave.
            outer = None if place.top and not place.prefix else place.label
            wraps_split = inner.top and bool(_sides(list(node.items())))
            own_label = outer if own in sides or own == place.no_class or wraps_split else own.strip() or None
            yield from _walk(
                sorted(node.items()), replace(inner, prefix=f"{name}/", label=own_label, fold=fold), summary
            )


def _take_listed(listing: File, folder: Folder) -> dict[str, File]:
    """Take out of a folder the files that an export's list names. Its reader refuses a line that is broken."""
    files = {}
    with suppress(OSError), Path(listing.path).open("rb") as lines:
        for line in lines:
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                name = orjson.loads(line)["path"]
                *above, own = name.split("/")
                inner: Any = folder
                for part in above:
                    inner = inner[part]
                if isinstance(inner[own], File):
                    files[name] = inner.pop(own)
    return files


def _sides(entries: list[tuple[str, Node]]) -> dict[str, str | None]:
    """Folders and tables can be the sides of a split. `train.txt` is one document."""
    return layout.split_sides(
        name for name, node in entries if isinstance(node, dict) or name.lower().endswith(_TABLE_SUFFIXES)
    )
