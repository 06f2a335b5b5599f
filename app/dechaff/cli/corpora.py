"""Commands that bring documents in, count them and take them back."""

import time
from pathlib import Path
from typing import Any

import click

from dechaff.cli.common import answer, command, open_instance, opening, progress_line, tell
from dechaff.cli.options import IN_PATH, label_options, read_options
from dechaff.counting import counted
from dechaff.errors import NeedsConfirmationError
from dechaff.services.shapes import TOKENIZERS


@command("import")
@click.argument("corpus")
@click.argument("paths", nargs=-1, required=True, type=IN_PATH)
@read_options
@label_options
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
    **options: Any,
) -> None:
    """Create or extend a corpus from files and folders."""
    from dechaff.formats.options import ReadOptions
    from dechaff.services.corpora import Settings
    from dechaff.services.importing import import_files

    settings = Settings(tokenizer, min_length, min_count)
    with progress_line() as progress:
        result = import_files(open_instance(), corpus, paths, settings, ReadOptions(**options), progress=progress)
    tell(*result.notes)
    answer(result, f"Added {counted(result.added, 'document')} to {corpus}.")


@command("imports")
@click.argument("corpus")
def imports(corpus: str) -> None:
    """List a corpus's imports, with their numbers."""
    from dechaff.services.managing import past_imports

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
    from dechaff.services.reverting import preview_revert, revert_import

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
    from dechaff.services.corpora import list_corpora

    found = list_corpora(open_instance())
    answer([corpus.name for corpus in found], *(f"{corpus.name}\t{corpus.size:,} documents" for corpus in found))


def _counts(labels: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in labels.items())


@command("status")
@click.argument("corpus")
def status(corpus: str) -> None:
    """Show how far cleaning has come."""
    from dechaff.services.status import given_labels, status

    instance = open_instance()
    now, given = status(instance, corpus), given_labels(instance, corpus)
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
