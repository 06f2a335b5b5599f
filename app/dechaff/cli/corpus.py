"""Commands that bring documents in, take them out, and look after corpora and the instance."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from dechaff.cli.common import (
    IN_PATH,
    OUT_FILE,
    answer,
    as_imported_option,
    command,
    exact_option,
    instance_folder,
    label_options,
    open_for_output,
    open_instance,
    opening,
    progress_line,
    read_options,
    tell,
)
from dechaff.errors import InputError, NeedsConfirmationError
from dechaff.services.shapes import TOKENIZERS
from dechaff.util.plural import counted

if TYPE_CHECKING:
    from dechaff.services.backup import Contents


@command("import")
@click.argument("corpus")
@click.argument("paths", nargs=-1, required=True, type=IN_PATH)
@read_options
@label_options
@click.option(
    "--test-file", metavar="NAME", multiple=True, help="The file that is the test side. The others are for training."
)
@click.option("--sample", type=int, metavar="N", help="Take only N documents, drawn uniformly from all the files.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Which sample is drawn.")
@click.option("--min-length", type=int, help="The fewest tokens in an item.  [default: 8]")
@click.option("--min-count", type=int, help="The fewest occurrences of an item.  [default: 2]")
@click.option("--tokenizer", type=click.Choice(TOKENIZERS), help="[default: standard]")
def import_(
    corpus: str,
    paths: tuple[Path, ...],
    tokenizer: str | None,
    min_length: int | None,
    min_count: int | None,
    test_file: tuple[str, ...],
    **options: Any,
) -> None:
    """Create or extend a corpus from files and folders."""
    from dechaff.formats.options import ReadOptions
    from dechaff.services.corpus.corpora import Settings
    from dechaff.services.corpus.importing import import_files

    if test_file[1:]:
        raise InputError("--test-file takes one file. Add each further test file in an import of its own.")
    options["test_file"] = next(iter(test_file), None)
    instance, settings = open_instance(), Settings(tokenizer, min_length, min_count)
    with progress_line() as progress:
        result = import_files(instance, corpus, paths, settings, ReadOptions(**options), progress=progress)
    tell(*result.notes)
    found = []
    if result.surveyed:
        from dechaff.services.corpus.findings import findings

        found = findings(instance, corpus)
    added = f"Added {counted(result.added, 'document')} to {corpus}."
    answer(vars(result) | {"findings": found}, added, *(finding.sentence for finding in found))


@command("imports")
@click.argument("corpus")
def imports(corpus: str) -> None:
    """List a corpus's imports, with their numbers."""
    from dechaff.services.corpus.admin import past_imports

    found, lines = past_imports(open_instance(), corpus), []
    for past in found:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(past.created_at))
        lines.append("\t".join([str(past.id), when, past.user, past.title, *map(opening, past.notes[:1])]))
    answer(found, *lines)


@command("undo-import")
@click.argument("corpus")
@click.argument("import_id", metavar="IMPORT", type=int)
@click.option("--yes", is_flag=True, help="Confirm. Without it, this only says what would go.")
def undo_import(corpus: str, import_id: int, yes: bool) -> None:
    """Take an import back. `imports` lists their numbers."""
    from dechaff.services.corpus.undo_import import preview_revert, revert_import

    instance = open_instance()
    preview = preview_revert(instance, corpus, import_id)
    tell(*preview.lines())
    if not yes:
        raise NeedsConfirmationError("Nothing was changed.")
    with progress_line() as progress:
        tell(*revert_import(instance, corpus, import_id, preview.losses.token, progress=progress))
    outcome = f"{corpus} is deleted" if preview.losses.whole_corpus else f"{corpus} has {preview.documents_left:,} left"
    answer(preview, f"Took back {counted(preview.losses.documents, 'document')}; {outcome}.")


@command("corpora")
def corpora() -> None:
    """List the corpora."""
    from dechaff.services.corpus.corpora import list_corpora

    found = list_corpora(open_instance())
    answer([corpus.name for corpus in found], *(f"{corpus.name}\t{corpus.size:,} documents" for corpus in found))


def _counts(labels: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in labels.items())


@command("status")
@click.argument("corpus")
def status(corpus: str) -> None:
    """Show how far cleaning has come."""
    from dechaff.services.corpus.status import assigned_label_counts, status

    instance = open_instance()
    now, given = status(instance, corpus), assigned_label_counts(instance, corpus)
    labels = _counts(now.labels) or "none"
    if given:
        labels = f"{_counts(given)} given here; {labels} imported"
    answer(
        now,
        f"documents   {now.documents:,} ({now.documents_removed:,} removed)",
        f"tokens      {now.tokens:,} ({now.tokens_removed:,} removed)",
        f"labels      {labels}",
        f"open items  {now.open_items:,} of {now.items:,}",
        f"decisions   {now.decisions:,}",
    )


def _share(_: click.Context, __: click.Parameter, given: str | None) -> float | None:
    try:
        share = None if given is None else float(given.removesuffix("%")) / (100 if given.endswith("%") else 1)
        if share is None or 0 <= share <= 1:
            return share
    except ValueError:
        pass
    raise click.BadParameter("give a share from 0 to 1, such as 0.2, or a percentage, such as 20%.")


def _read_text(file: BinaryIO) -> str:
    from dechaff.formats.decoding import NotTextError, decode
    from dechaff.formats.summary import ReadSummary

    try:
        return "\n".join(decode(file.read(), None, ReadSummary()).strip().splitlines())
    except NotTextError:
        raise InputError(f"{file.name} is not plain text. Save the guidelines as a .txt file.") from None


@command("configure")
@click.argument("corpus")
@click.option("--min-length", type=int, help="The fewest tokens in a passage.")
@click.option("--min-count", type=int, help="The fewest occurrences of a passage.")
@click.option("--double-share", callback=_share, metavar="SHARE", help="Of items that two people decide: 0.2 or 20%.")
@click.option("--guidelines", type=click.File("rb"), metavar="FILE", help="Text for the review page; - reads input.")
def configure(
    corpus: str, min_length: int | None, min_count: int | None, double_share: float | None, guidelines: BinaryIO | None
) -> None:
    """Change a corpus's settings, and show them. Every decision keeps its effect."""
    from dechaff.services.corpus.corpora import Settings, get_corpus
    from dechaff.services.review.policies import get_policy, set_policy

    instance, sizes = open_instance(), Settings(min_length=min_length, min_count=min_count)
    stored = get_corpus(instance, corpus)
    set_policy(instance, corpus, guidelines=_read_text(guidelines) if guidelines else None, double_share=double_share)
    if sizes.over(stored) != stored:
        from dechaff.services.corpus.importing import resize

        with progress_line() as progress:
            resize(instance, corpus, sizes, progress=progress)
    stored, policy = get_corpus(instance, corpus), get_policy(instance, corpus)
    shown = {"min_length": stored.min_length, "min_count": stored.min_count, "double_share": policy.double_share}
    lines = [f"{name.replace('_', '-'):<13} {value:g}" for name, value in shown.items()]
    answer(shown | {"guidelines": policy.guidelines}, *lines, f"guidelines    {policy.guidelines or 'none'}")


@command("export")
@click.argument("corpus")
@click.argument("out", type=OUT_FILE)
@click.option("--cuts", is_flag=True, help="Add a column with each cut's offsets and the decisions behind it.")
@click.option("--removed", type=OUT_FILE, help="Also list the removed documents, with the copy that was kept, here.")
@click.option("--side", type=click.Choice(["train", "test"]), help="Write only this side of the split.")
@exact_option
@as_imported_option
def export(corpus: str, out: Path, removed: Path | None, **options: Any) -> None:
    """Write the cleaned corpus. OUT's ending gives the format: .jsonl, .csv, .xlsx, .parquet or .zip.

    With --as-imported it may also be .json or .tsv, but not .zip.
    """
    from dechaff.services.corpus.export import export

    instance = open_for_output(corpus, out, removed)
    written, listed = export(instance, corpus, out, removed=removed, **options)
    result = {"path": str(out), **vars(written)}
    lines = [f"Wrote {counted(written.documents, 'document')} to {out}."]
    tell(*written.notes)
    if listed:
        result["removed"] = {"path": str(removed), **vars(listed)}
        lines.append(f"Listed {counted(listed.documents, 'removed document')} in {removed}.")
        tell(*(f"{removed}: {note}" for note in listed.notes))
    answer(result, *lines)


def _described(contents: "Contents") -> str:
    corpora, people = len(contents.corpora), contents.people
    return f"{corpora:,} {'corpus' if corpora == 1 else 'corpora'} and {counted(people, 'account')}"


@command("backup")
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def backup(out: Path) -> None:
    """Save the whole instance in one file, while people go on working."""
    from dechaff.services.backup import back_up

    with progress_line() as progress:
        contents = back_up(open_instance(), out, progress)
    answer(contents, f"Saved {_described(contents)} in {out}.")


@command("restore")
@click.argument("backup", metavar="IN", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(backup: Path) -> None:
    """Fill a new or empty instance from a backup."""
    from dechaff.services.backup import restore

    with progress_line() as progress:
        contents = restore(instance_folder(), backup, progress)
    answer(contents, f"Restored {_described(contents)} into {instance_folder()}.")


@command("rename")
@click.argument("corpus")
@click.argument("new")
def rename(corpus: str, new: str) -> None:
    """Give a corpus another name."""
    from dechaff.services.corpus.admin import rename_corpus

    rename_corpus(open_instance(), corpus, new)
    answer({"name": new}, f"{corpus} is now named {new}.")


@command("delete")
@click.argument("corpus")
@click.option("--yes", is_flag=True, help="Confirm. A deleted corpus comes back only from a backup.")
def delete(corpus: str, yes: bool) -> None:
    """Erase a corpus with its decisions and reports."""
    from dechaff.services.corpus.admin import delete_corpus
    from dechaff.services.corpus.corpora import get_corpus

    instance = open_instance()
    if not yes:
        size = get_corpus(instance, corpus).size
        raise NeedsConfirmationError(
            f"This erases {corpus} for good: {counted(size, 'document')}, and every decision and report."
        )
    notes = delete_corpus(instance, corpus)
    tell(*notes)
    answer({"deleted": corpus, "notes": notes}, f"Deleted {corpus}.")
