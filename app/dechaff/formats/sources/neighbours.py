"""The files that are imported together, which show what one alone leaves open."""

from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats.decoding import TextFile, first_lines, pooled
from dechaff.formats.registry import BY_SUFFIX, FEW_FILES, MIN_RECORDS, table_kind
from dechaff.formats.sources.archives import File
from dechaff.formats.sources.layout import is_class_list, suffix_of
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import fits_as_label

GROUP = 1000
"""Files are neighbours in runs of this many, so that a worker which reads a few is not sent the names of all."""
_START = 1 << 14


@dataclass
class Neighbours:
    files: dict[str, File] = field(default_factory=dict)
    """By their names in the import."""
    total: int = 1
    """The files of the whole import."""

    def evidence(self) -> bytes:
        """Return samples of their legacy text. A file with a few accents cannot show its encoding by itself."""
        return self._evidence

    @cached_property
    def _evidence(self) -> bytes:
        return pooled(map(_start, self.files.values()))

    @cached_property
    def plain(self) -> dict[str, File]:
        """Those with no extension that says what they hold, if the import is small enough for them to be tables."""
        files = self.files.items() if self.total <= FEW_FILES else ()
        return {name: file for name, file in files if suffix_of(name) not in BY_SUFFIX}

    @cached_property
    def mostly_tables(self) -> bool:
        """Whether most of the plain text looks like tables. Among documents, one that does is a document too."""
        tables = sum(file.size for file in self.plain.values() if table_kind(_filled_lines(file)[:50]))
        return 2 * tables > sum(file.size for file in self.plain.values())

    @cached_property
    def label_lists(self) -> dict[str, str | None]:
        """Map each file with a label on each line to the one with as many lines, and of several the likest name."""
        lists = [name for name, file in self.plain.items() if len(self.plain) > 1 and _lists_labels(file)]
        if 3 * len(lists) < len(self.plain):
            return {}  # Among documents, one of short lines that recur is a document too.
        lengths = {name: _count_lines(file) for name, file in self.plain.items()}
        texts = [name for name in lengths if name not in lists and _has_words(self.plain[name])]
        texts = [name for name in texts if not _lists_tags(self.plain[name])]
        return {
            name: max(
                (other for other in texts if lengths[other] == lengths[name]),
                key=lambda other: SequenceMatcher(None, name, other).ratio(),
                default=None,
            )
            for name in lists
        }

    @cached_property
    def tag_lists(self) -> set[str]:
        """Those that tag each word of the labelled lines beside them."""
        paired = any(self.label_lists.values())
        return {name for name, file in self.plain.items() if paired and _lists_tags(file)}

    @cached_property
    def class_lists(self) -> set[str]:
        """Those that only name the classes of the lists of labels beside them."""
        paired = {name for pair in self.label_lists.items() if pair[1] for name in pair}
        return {
            name for name, file in self.plain.items() if paired and name not in paired and is_class_list(name, file)
        }


def _start(file: File) -> bytes:
    with suppress(OSError), Path(file.path).open("rb") as opened:
        return opened.read(_START)
    return b""


def _filled_lines(file: File) -> list[str]:
    try:
        return [line for line in first_lines(Path(file.path), None) if line.strip()]
    except OSError:
        return []


def _lists_labels(file: File) -> bool:
    lines = _filled_lines(file)
    short = all(len(line.split()) <= 3 and "\t" not in line for line in lines)
    # In a list that is sorted, the first lines all have one label.
    return len(lines) >= MIN_RECORDS and short and fits_as_label([*lines, "another"])


def _lists_tags(file: File) -> bool:
    words = " ".join(_filled_lines(file)).split()
    return 5 * sum(word == "O" or word[:2] in ("B-", "I-") for word in words) > 4 * len(words)


def _has_words(file: File) -> bool:
    return any(map(str.isalpha, "".join(_filled_lines(file))))


def _count_lines(file: File) -> int:
    """Count up to the last line that is not blank."""
    with suppress(InputError, OSError):
        lines = TextFile(Path(file.path), "", None, ReadSummary()).lines()
        return max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
    return 0
