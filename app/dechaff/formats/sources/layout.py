"""What the arrangement of a folder says: which entries are notes or side files, and which are the split."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from dechaff.formats.sides import SIDES, is_split
from dechaff.formats.sources.archives import File
from dechaff.formats.sources.tree import Folder, Node

PAGE_SUFFIXES = frozenset({".html", ".htm", ".xhtml", ".shtml"})
PAPER_SUFFIXES = (".pdf", ".docx")
_FEW_PAPERS = 3
NOTE_NAMES = frozenset({"readme", "read_me", "read me", "license", "licence", "copying", "changelog", "citation"})
CLASS_LIST = "it is a list of the classes' names"
_MAILDIR = frozenset({"cur", "new", "tmp"})
_SIDE = re.compile(r"(?<![a-z])(train|test|dev|val|valid|validation)(?:ing)?(?:set|data)?(?![a-z])")
_ONLY_TEST = re.compile(r"test(?:ing)?[-_ ]?(?:set|data)?\.", re.IGNORECASE)
VERDICTS = frozenset({"good", "bad", "positive", "negative", "neutral", "mixed", "pos", "neg", "other", "unknown"})
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?ember|t|ober)?"
_SERIAL = re.compile(
    rf"(?:year=|date=)?(?:\d\d?[-_. ]){{0,2}}(?:{_MONTH}[-_ ]?)?(?:19|20)\d\d(?:[-_. ]?[qw]?\d\d?){{0,2}}|{_MONTH}"
    r"|(?:part|batch|fold|shard|chunk|set|round|page|day|week|month|q)[-_= ]?\d+",
    re.IGNORECASE,
)
"""A folder's name that is a date or a running number."""
_CLASS_LIST_WORDS = frozenset({"class", "classes", "label", "labels", "categories", "intents", "topics", "mapping"})
_PLAIN_LISTS = ("", ".txt", ".names")
_TEXT_COLUMN = re.compile(r"\b(?:text|sentence|tweet|comment|review)\b", re.IGNORECASE)
_JSON_KEY = re.compile(r'"\w+"\s*:')
_WORD = re.compile(rb"[A-Za-z]{4,}")


def suffix_of(name: str) -> str:
    stem, dot, extension = name.rpartition("/")[2].rpartition(".")
    return dot + extension.lower() if stem else ""


def is_note(name: str) -> bool:
    name = name.lower()
    return name.startswith(("readme_", "readme-")) or not NOTE_NAMES.isdisjoint(name.split("."))


def side_papers(entries: list[tuple[str, Node]], tables: tuple[str, ...]) -> set[str]:
    """Return the few PDFs and Word files beside tables, or beside folders of other files: they describe those."""
    papers = {name for name, node in entries if isinstance(node, File) and name.lower().endswith(PAPER_SUFFIXES)}
    if not 0 < len(papers) <= _FEW_PAPERS:
        return set()
    inner = [name for _, node in entries if isinstance(node, dict) for name in _file_names(node)]
    has_data = inner or any(name.lower().endswith(tables) for name, _ in entries)
    return papers if has_data and not any(name.lower().endswith(PAPER_SUFFIXES) for name in inner) else set()


def _file_names(folder: Folder) -> Iterator[str]:
    for name, node in folder.items():
        if not isinstance(node, str):
            yield from _file_names(node) if isinstance(node, dict) else [name]


def side_in(name: str) -> str | None:
    """Return the side of a split that a name speaks of. A validation part is on neither, which is the empty one."""
    found = _SIDE.search(name.lower())
    return found and (found[1] if found[1] in SIDES else "")


def split_sides(names: Iterable[str], *, expected: bool = False) -> dict[str, str]:
    """Return the `side_in` each name that has one, if they are parts of a split.

    Unless one is `expected`, both sides must be there: `train` beside `bus` is a class. And their names must differ
    only in that word or, as those of files may, begin with it.
    """
    sides = {name: side for name in names if (side := side_in(name)) is not None}
    alike: defaultdict[str, set[str]] = defaultdict(set)
    for name, side in sides.items():
        rest = "" if suffix_of(name) and _SIDE.match(name.lower()) else _SIDE.sub("", name.lower())
        alike[re.sub(r"\d+", "", rest)].add(side)
    return sides if expected or any(map(is_split, alike.values())) else {}


def lone_test_side(tables: Collection[str], *, has_training: bool) -> dict[str, str]:
    """Return the sides of tables that are not named alike, if one of them is evidently the test set of the others.

    It is `test.csv` beside `chats.jsonl`, or `quiz-test.csv` beside `train.jsonl`. `blood test.csv` may be a class.
    The others may be missing if a corpus `has_training` documents already.
    """
    named = {name: set(_SIDE.findall(name.lower())) for name in tables}
    tests = [name for name, sides in named.items() if "test" in sides]
    if len(tests) != 1 or named[tests[0]] != {"test"}:
        return {}
    others = {name: sides for name, sides in named.items() if name != tests[0] and sides <= {"train"}}
    if not (others or has_training) or not ((others and all(others.values())) or _ONLY_TEST.match(tests[0])):
        return {}
    return dict.fromkeys(tables, "") | dict.fromkeys(others, "train") | {tests[0]: "test"}


def is_test_part(path: str) -> bool:
    """Tell whether a table's name says that it is all of a test set, and not one class of it."""
    stem = path.rpartition("/")[2].lower()
    return "test" in _SIDE.findall(stem) and VERDICTS.isdisjoint(re.findall("[a-z]+", stem))


def is_class_list(name: str, file: File) -> bool:
    """Tell whether a file beside the data only lists its classes: a few words a line, and none twice."""
    named = not _CLASS_LIST_WORDS.isdisjoint(re.findall("[a-z]+", name.lower()))
    if file.size > 1 << 16 or not (named or suffix_of(name) in _PLAIN_LISTS):
        return False
    with suppress(OSError):
        content = Path(file.path).read_text("utf-8", "replace")
        if _TEXT_COLUMN.search(content.partition("\n")[0]):
            return False
        content = _JSON_KEY.sub("", content)
        parts = re.split(r'[\r\n\t,;"]' if named else r"[\r\n]", content)
        names = [part.strip() for part in parts if any(map(str.isalpha, part))]
        short = all(len(each.split()) <= (6 if named else 3) and len(each) <= 60 for each in names)
        return short and len(set(names)) == len(names) and (named or (len(names) > 1 and "\t" not in content))
    return False


def class_level(levels: list[list[str]], known: set[str], asked_before: int | None) -> int | None:
    """Return the level of folders that evidently names the classes, from 1, or None for each file's own folder.

    `levels` has the names on each level, the outermost first. `known` are folders that were labels before.
    """
    familiar = [level for level, names in enumerate(levels, 1) if not known.isdisjoint(names)]
    if level := familiar[-1] if familiar else asked_before:
        return level if level < len(levels) else None
    varied = {level: names for level, names in enumerate(levels, 1) if len(names) > 1}
    judged = [level for level, names in varied.items() if VERDICTS.issuperset(map(str.lower, names))]
    ordered = [level for level, names in enumerate(levels, 1) if all(map(_SERIAL.fullmatch, names))]
    # What lies in a year is a month, even if it is called `03`.
    while ordered and (after := ordered[-1] + 1) <= len(levels) and all(map(str.isdecimal, levels[after - 1])):
        ordered.append(after)
    named = [level for level in varied if level not in ordered]
    level = (
        judged[-1]
        if judged and len(levels) in varied
        else named[-1]
        if named and len(levels) in ordered
        else len(levels)
    )
    return None if level == len(levels) else level


def shared_inner_folder(folders: Iterable[Folder]) -> str | None:
    """Return the name of the one folder that each of several holds, as in `pos/txt` and `neg/txt`. It is no class."""
    inner = [[name for name, node in folder.items() if isinstance(node, dict)] for folder in folders]
    return inner[0][0] if len(inner) > 1 and len(inner[0]) == 1 and inner.count(inner[0]) == len(inner) else None


def mail_states(folders: Collection[str]) -> Collection[str]:
    """Return the folders by which a Maildir tells read mail from new. They are no classes."""
    return _MAILDIR if "cur" in folders or _MAILDIR.issuperset(folders) else ()


def extracted_texts(folders: dict[str, Folder]) -> dict[str, str]:
    """Map each folder that holds only the text of a neighbour's pages, under the same names, to that neighbour."""
    pages = {name: found for name, folder in folders.items() if (found := _by_stem(folder, PAGE_SUFFIXES))}
    texts = {name: _by_stem(folder, {".txt"}) for name, folder in folders.items()} if pages else {}
    return {
        name: other
        for name, own in texts.items()
        for other, theirs in pages.items()
        if own and own.keys() <= theirs.keys() and _mostly_quote([(own[stem], theirs[stem]) for stem in sorted(own)])
    }


def _by_stem(folder: Folder, suffixes: Iterable[str]) -> dict[str, File]:
    """Return a folder's files by their names less the extension, if all of them have one of `suffixes`."""
    files = {}
    for name, node in folder.items():
        if isinstance(node, File) and suffix_of(name) in suffixes:
            files[name.rpartition(".")[0]] = node
        elif not isinstance(node, str):
            return {}
    return files


def _mostly_quote(pairs: list[tuple[File, File]]) -> bool:
    """Tell whether the texts' words are in their pages. Two classes may well number their files alike."""
    sample = [(_words(text), _words(page)) for text, page in pairs[:: len(pairs) // 10 + 1]]
    return sum(len(text & page) for text, page in sample) > 0.9 * sum(len(text) for text, _ in sample)


def _words(file: File) -> set[bytes]:
    with suppress(OSError), Path(file.path).open("rb") as opened:
        return set(_WORD.findall(opened.read(1 << 20)))
    return set()


def is_wrapper(entries: list[tuple[str, Node]]) -> bool:
    """Tell whether a folder holds one folder and, notes aside, nothing else."""
    held = [node for name, node in entries if isinstance(node, dict) or (isinstance(node, File) and not is_note(name))]
    return len(held) == 1 and isinstance(held[0], dict)
