"""A zip of text files. Each document has a path that is safe on any system and is its alone, whatever its id holds."""

import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dechaff.formats.document import Label, label_names
from dechaff.formats.registry import TEXT_SUFFIXES
from dechaff.formats.sides import SIDES, side_of
from dechaff.formats.sources.tree import EXPORT_LIST
from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row, set_aside, to_json

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069<>:"/\\|?*]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_PLAIN_SUFFIX = re.compile(r"(\.[0-9]+)?")
_LONGEST_NAME = 200
_LONGEST_PATH = 700


class Layout:
    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._folders: dict[tuple[str, ...], str] = {(): ""}
        self._tries: Counter[str] = Counter()

    def place(self, id: str, label: Label, fold: object) -> tuple[str, bool]:
        """Return the document's path, and whether that spells out its id and label."""
        names = label_names(label)
        *folders, name = id.split("/")
        if _is_path(folders, name, names):
            is_plain = _PLAIN_SUFFIX.fullmatch(suffix := _suffix(name)) or suffix in TEXT_SUFFIXES
        else:
            folders = [fold] if isinstance(fold, str) and side_of(fold) in SIDES else []
            folders += ["+".join(names)] if names else []
            name, is_plain = id, _suffix(id) == ".txt"
        # The cleaned text of a page or a mail is plain text, and under its old ending would be read as something else.
        wanted = name if is_plain else f"{name}.txt"
        folder = self._folder(tuple(folders))
        path = self._free(folder, _safe(wanted))
        self._taken.add(_key(path))
        return path, path == "/".join([*folders, wanted]) and not isinstance(label, list)

    def _folder(self, parts: tuple[str, ...]) -> str:
        """Names that differ only in letter case are one label, and so share a folder."""
        key = tuple(map(_key, parts))
        if key not in self._folders:
            folder = self._free(self._folder(parts[:-1]), _safe(parts[-1]))
            self._taken.add(_key(folder))
            self._folders[key] = f"{folder}/"
        return self._folders[key]

    def _free(self, folder: str, name: str) -> str:
        path = folder + name
        wanted = key = _key(path)
        while key in self._taken:
            self._tries[wanted] += 1
            suffix = _suffix(name)
            path = f"{folder}{name[: len(name) - len(suffix)]}~{self._tries[wanted] + 1}{suffix}"
            key = _key(path)
        return path


def _is_path(folders: list[str], name: str, labels: list[str]) -> bool:
    """Tell a file's id, whose label is one of its folders, from a row's."""
    if len(folders) > 50 or len("/".join(folders).encode()) > _LONGEST_PATH or {"", ".", ".."} & {*folders, name}:
        return False
    if not labels:
        return bool(folders) or _suffix(name) in TEXT_SUFFIXES
    return len(labels) == 1 and any(folder.strip().casefold() == labels[0].casefold() for folder in folders)


def _suffix(name: str) -> str:
    suffix = PurePosixPath(name).suffix.lower()
    return suffix if len(suffix) <= 10 else ""


def _safe(name: str) -> str:
    if len(data := name.encode()) > _LONGEST_NAME:
        name = data[:_LONGEST_NAME].decode(errors="ignore") + _suffix(name)
    name = _UNSAFE.sub("_", name) or "_"
    return f"_{name}" if _DEVICE.match(name) else name


def _key(path: str) -> str:
    """Windows and macOS take names that differ in letter case or Unicode form for one."""
    return unicodedata.normalize("NFC", path).casefold()


def is_special_on_windows(name: str) -> bool:
    return ":" in name or bool(_DEVICE.match(name))


def write(rows: Iterable[Row], output: Output) -> int:
    layout, count, paths_suffice = Layout(), 0, True
    with ZipFile(output.path, "w") as archive, (output.scratch / EXPORT_LIST).open("w+b") as listing:
        for row in rows:
            path, tells_all = layout.place(row["id"], row["label"], row.get("fold"))
            archive.writestr(_entry(path), row.pop("text"), compresslevel=1)
            listing.write(to_json({"path": path} | set_aside(row, ["path"])) + b"\n")
            others = row.keys() - {"id", "label"}
            is_split = others == {"fold"} and row["fold"] in re.findall("[a-z]+", path.rpartition("/")[0].lower())
            paths_suffice &= tells_all and (not others or is_split)
            count += 1
        if not paths_suffice:
            listing.seek(0)
            with archive.open(_entry(EXPORT_LIST), "w", force_zip64=True) as entry:
                shutil.copyfileobj(listing, entry)
            output.notes.append(
                f"The hidden file {EXPORT_LIST} in the zip gives each file's id, label and other columns."
            )
    return count


def _entry(path: str) -> ZipInfo:
    """Its date is ZipInfo's fixed one and its system Unix, so that the same export gives the same bytes."""
    entry = ZipInfo(path)
    entry.compress_type, entry.create_system, entry.external_attr = ZIP_DEFLATED, 3, 0o100644 << 16
    return entry
