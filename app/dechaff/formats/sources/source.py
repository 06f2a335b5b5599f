"""The files under the paths that the user gave, each with the name, label and fold that its place gives it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import orjson

from dechaff.errors import InputError
from dechaff.formats.options import Choices, ReadOptions
from dechaff.formats.sources import layout
from dechaff.formats.sources.archives import File
from dechaff.formats.sources.neighbours import GROUP, Neighbours
from dechaff.formats.sources.tree import EXPORT_LIST, SYSTEM, Folder, Node, Trees, is_system
from dechaff.formats.summary import Folders, ReadSummary
from dechaff.formats.tables import labels
from dechaff.formats.tables.columns import quoted_names
from dechaff.formats.tables.schema import Peers
from dechaff.util.plural import counted
from dechaff.util.progress import Progress

_NOTE = "it is a note about the data"
_SIDE_ENTRIES, _SIDE_FILES = 200, 10
"""In a folder of more entries, or of more files that are no tables, all files are data."""
_NAMES_SHOWN = 4
_NAMES_REMEMBERED = 200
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
    """Empty for a part of a split that is on neither side."""
    top: bool
    """The user named this file, or the folder that it stands in."""
    named: bool
    """The user named this very file."""
    listed: dict[str, File] | None = None
    """For an export's list, the files that it names."""
    classes: tuple[str, ...] = ()
    """The folders round it that may name its class, the outermost first."""
    usual_fold: str | None = None
    """For when neither its place nor a column gives one."""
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
    classes: tuple[str, ...] = ()
    top: bool = True
    no_class: str | None = None
    """A folder in here whose name is not a label."""
    extends_split: bool = False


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
    sides, class_lists = _sides(given, options.extends_split), _class_lists(given)
    sources: list[Source] = []
    for name, node in given:
        fold = sides.get(name)
        if isinstance(node, dict):
            # Folders given side by side are class folders, and often number their files alike.
            label = None if name in sides else _class_name(name)
            place = (
                _Place(f"{name}/", label, fold, (label,) if label else ()) if folders > 1 else _Place("", label, fold)
            )
            sources += _walk(sorted(node.items()), replace(place, extends_split=options.extends_split), summary)
        elif isinstance(node, str):
            summary.skip(name, node)
        elif len(paths) > 1 and is_system(name):
            summary.skip(name, SYSTEM)
        elif len(paths) > 1 and layout.is_note(name):
            summary.skip(name, _NOTE)
        elif name in class_lists:
            summary.skip(name, layout.CLASS_LIST)
        else:
            sources.append(Source(node.path, name, node.size, layout.suffix_of(name), None, fold, True, True))
    _label_by_folders(sources, options, summary.folders)
    summary.files = [source.name for source in sources] if len(sources) <= _NAMES_REMEMBERED else []
    if options.test_file:
        _split_at(options.test_file, sources)
    elif not sides and options.fold_column is None:
        _split_at_lone_test(sources, summary, has_training=options.awaits_test_side)
    for source in sources:
        if options.extends_split or (sides and _is_named_table(source)):
            source.usual_fold = "train"
    if summary.files and (options.test_file or options.fold_column != ""):
        summary.test_files = [source.name for source in sources if source.fold == "test"]
    for start in range(0, len(sources), GROUP):
        group = sources[start : start + GROUP]
        neighbours = Neighbours({each.name: File(each.location, each.size) for each in group}, len(sources))
        for source in group:
            source.neighbours = neighbours
    return sources


def _is_named_table(source: Source) -> bool:
    return source.named and source.suffix in _TABLE_SUFFIXES


def _split_at(test_file: str, sources: list[Source]) -> None:
    """The name may come with the path that it was given by."""
    names = [source.name for source in sources]
    if (name := test_file if test_file in names else Path(test_file).name) not in names:
        raise InputError(f"--test-file names none of these files, which are {quoted_names(names)}.")
    for source in sources:
        source.fold = "test" if source.name == name else "train"


def _split_at_lone_test(sources: list[Source], summary: ReadSummary, *, has_training: bool) -> None:
    """Only tables that the user chose one by one are split so, and since it is a guess they are told."""
    if not all(map(_is_named_table, sources)):
        return
    folds = layout.lone_test_side([source.name for source in sources], has_training=has_training)
    for source in sources:
        source.fold = folds.get(source.name)
        if source.fold == "test":
            summary.folders.notes.append(f'{source.name} is the test side. For no split, import with --fold-column "".')


def _label_by_folders(sources: list[Source], options: ReadOptions, folders: Folders) -> None:
    """Give each file the label on the level of folders that was asked for, or is evident."""
    paths = dict.fromkeys(source.classes for source in sources)
    levels = [list(dict.fromkeys(filter(None, names))) for names in zip_longest(*paths)]
    earlier = next((each for each in reversed(options.remembered) if "text_column" not in each), Choices())
    no_label, known = options.no_label or earlier.get("no_label", []), set(earlier.get("folder_labels", []))
    if (options.label_level or 0) > len(levels):
        raise InputError(
            f"The files lie in {counted(len(levels), 'level')} of folders that could be labels, so --label-level "
            f"cannot be {options.label_level}."
        )
    level = options.label_level or layout.class_level(levels, known, earlier.get("label_level"))
    unwanted = {name.strip().casefold() for name in no_label}
    for source in sources:
        if level:
            source.label = source.classes[level - 1] if level <= len(source.classes) else None
        elif known and source.label and len(levels) < 2 and source.label not in known:
            # In an addition to one class, that class's folder holds everything.
            source.label = next(filter(known.__contains__, source.name.split("/")[:-1]), source.label)
        if source.label and (options.label_column == "" or source.label.casefold() in unwanted):
            source.label = None
    names = dict.fromkeys(source.label for source in sources if source.label)
    if options.raw_labels or not names:
        return
    for name in names:
        with labels.about("A folder's name", name[:40]):
            labels.check_length(name)
    folders.levels, folders.level = [each[:_NAMES_SHOWN] for each in levels], level
    folders.choices["folder_labels"] = list(names)[:_NAMES_REMEMBERED]
    if asked := options.label_level or earlier.get("label_level"):
        folders.choices["label_level"] = asked
    if no_label:
        folders.choices["no_label"] = list(no_label)
    if len(varied := [n for n, each in enumerate(levels, 1) if len(each) > 1]) > 1:
        choices = " or ".join(f"{n} ({quoted_names(folders.levels[n - 1])})" for n in varied)
        taken = f"the folders of level {level}" if level else "the innermost folders"
        folders.notes.append(f"The labels are {taken}. To take others, set --label-level to {choices}.")
    folders.notes += labels.doubts(names, 0)


def _class_lists(entries: list[tuple[str, Node]]) -> set[str]:
    """Return the files that only list the classes of the tables or the split beside them."""
    if not 1 < len(entries) <= _SIDE_ENTRIES:
        return set()
    files = {name: node for name, node in entries if isinstance(node, File)}
    tables = {name for name in files if name.lower().endswith(_TABLE_SUFFIXES)}
    if len(files) - len(tables) > _SIDE_FILES or not (tables or _sides(entries)):
        return set()
    lists = {name for name, file in files.items() if layout.is_class_list(name, file)}
    return lists if tables - lists or _sides(entries) else set()


def _walk(entries: list[tuple[str, Node]], place: _Place, summary: ReadSummary) -> Iterator[Source]:
    whole = dict(entries)
    if isinstance(listing := whole.pop(EXPORT_LIST, None), File):
        listed = _take_listed(listing, whole)
        yield Source(listing.path, place.prefix + EXPORT_LIST, listing.size, "", None, None, True, False, listed)
        entries = list(whole.items())
    folders = {name: node for name, node in entries if isinstance(node, dict)}
    sides, class_lists = _sides(entries, place.extends_split and place.fold is None), _class_lists(entries)
    # What lies beside the parts of a split may be all of them together, or have no labels.
    beside = "" if sides and place.fold is None else place.fold
    extracted, states = layout.extracted_texts(folders), layout.mail_states(folders)
    inner = replace(
        place,
        top=place.top and layout.is_wrapper(entries),
        no_class=None if sides else layout.shared_inner_folder(folders.values()),
    )
    # A file beside the class folders belongs to no class.
    label = None if folders and place.top else place.label
    beside_data = bool(folders) or not place.prefix or place.top
    papers = layout.side_papers(entries, _TABLE_SUFFIXES)
    for own, node in entries:
        name, fold = place.prefix + own, sides.get(own, beside)
        if isinstance(node, str):
            summary.skip(name, node)
        elif isinstance(node, File):
            if beside_data and layout.is_note(own):
                summary.skip(name, _NOTE)
            elif own in papers:
                summary.skip(name, "it seems to describe the data beside it; if it is a document, import it by itself")
            elif own in class_lists:
                summary.skip(name, layout.CLASS_LIST)
            else:
                suffix, classes = layout.suffix_of(own), place.classes if label else ()
                yield Source(node.path, name, node.size, suffix, label, fold, place.top, False, None, classes)
        elif own in extracted:
            summary.skip(f"{name}/", f"its {len(node):,} files are the text of the pages in {extracted[own]}/")
        else:
            # In `pos/train` the class is the outer folder, unless that is the one which the user gave.
            outer = None if place.top and not place.prefix else place.label
            wraps_split = inner.top and bool(_sides(list(node.items())))
            is_class = not (own in sides or own == place.no_class or wraps_split or own in states)
            own_label = _class_name(own) if is_class else outer
            # A folder that holds everything tells no documents apart.
            classes = (*place.classes, own_label) if is_class and own_label and not inner.top else place.classes
            within = replace(inner, prefix=f"{name}/", label=own_label, fold=fold, classes=classes)
            yield from _walk(sorted(node.items()), within, summary)


def _class_name(folder: str) -> str | None:
    return folder.removesuffix(".mbox").strip() or None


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


def _sides(entries: list[tuple[str, Node]], extends_split: bool = False) -> dict[str, str]:
    """Folders and tables can be the sides of a split. `train.txt` is one document."""
    folders = [name for name, node in entries if isinstance(node, dict)]
    tables = [name for name, _ in entries if name.lower().endswith(_TABLE_SUFFIXES)]
    return layout.split_sides(folders + tables, expected=extends_split and None not in map(layout.side_in, folders))
