"""Cleans files by a rules file, on this machine or a cluster. It needs no instance."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dechaff.apply.run import Outcome, Run
from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Tally
from dechaff.cleaning.rule import RuleSet
from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.template import form_notes
from dechaff.formats.writing import AS_IMPORTED, FORMATS, format_of
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, silent


@dataclass(frozen=True)
class Effect:
    """What one rule took away."""

    rule: int
    """Its place in the file, from 1."""
    action: str
    text: str
    documents: int
    characters: int


@dataclass
class Applied(Tally):
    notes: Sequence[str] = ()
    rules: Sequence[Effect] = ()
    outputs: Sequence[str] = ()
    parts: int = 0
    parts_reused: int = 0


def apply_rules(
    rules: Path,
    paths: Sequence[Path],
    out: Path,
    options: ReadOptions = ReadOptions(),
    *,
    exact: bool = False,
    as_imported: bool = False,
    to_folder: bool = False,
    progress: Progress = silent,
) -> Applied:
    """`out` is a folder if it is said to be or is one, or if it is new, has no extension, and the input is a folder."""
    to_folder = to_folder or out.is_dir() or (not out.suffix and not out.exists() and any(p.is_dir() for p in paths))
    for path in (rules, *paths):
        if out.resolve().is_relative_to(path.resolve()):
            raise InputError(f"{out.name} is, or is inside, one of the inputs. Write the cleaned text somewhere else.")
    if not to_folder:
        format_of(out, AS_IMPORTED if as_imported else FORMATS)
    elif out.is_file():
        raise InputError(f"{out} is a file. Name a folder for the outputs.")
    elif any(path.resolve().is_relative_to(out.resolve()) for path in paths):
        raise InputError(f"The folder {out} holds the input. Write the cleaned text somewhere else.")
    rule_set = rules_file.loads(rules.read_bytes())
    out, *paths = (Path(os.path.abspath(path)) for path in (out, *paths))  # noqa: PTH100 (a link keeps its name)
    done = Run(rule_set, out, to_folder, rule_set.reading(options), exact, as_imported).over(paths, progress)
    if not done.tally.documents:
        raise InputError(" ".join(["No documents were found.", *done.summary.lines()]))
    if as_imported:
        done.notes += form_notes(done.summary.forms(), was_cut=bool(done.tally.documents_cut))
    effects = [
        Effect(at + 1, rule.action, rule.text, done.by_rule.documents[at], done.by_rule.characters[at])
        for at, rule in enumerate(rule_set.rules)
    ]
    return Applied(
        **vars(done.tally),
        notes=_notes(done, rule_set, out),
        rules=effects,
        outputs=list(map(str, done.outputs)),
        parts=done.parts,
        parts_reused=done.parts_reused,
    )


def _notes(done: Outcome, rules: RuleSet, out: Path) -> list[str]:
    notes = [*done.summary.lines(), *done.notes]
    if any(rule.others and rule.action.drops_documents for rule in rules.rules) and (not done.tally.copies_removed):
        notes.append(
            "None of the copies that the rules name is in this input. They are known by id and text. "
            "If the ids were made from file names, give the files as you gave them to import."
        )
    if done.parts_reused:
        notes.append(f"An earlier run had already cleaned {done.parts_reused:,} of {counted(done.parts, 'part')}.")
    present = {path for path in out.rglob("[!.]*") if path.is_file() and path.parent != out / ".dechaff"}
    if others := sorted(present - set(done.outputs)):
        notes.append(
            f"{out.name} also holds {counted(len(others), 'file')} not made from this input, such as {others[0].name}."
        )
    return notes
