"""Commands that back up an instance, and rename or delete a corpus."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dechaff.cli.common import answer, command, instance_folder, open_instance, progress_line, tell
from dechaff.counting import counted
from dechaff.errors import NeedsConfirmationError

if TYPE_CHECKING:
    from dechaff.services.backup import Contents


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
    from dechaff.services.managing import rename_corpus

    rename_corpus(open_instance(), corpus, new)
    answer({"name": new}, f"{corpus} is now named {new}.")


@command("delete")
@click.argument("corpus")
@click.option("--yes", is_flag=True, help="Confirm. A deleted corpus comes back only from a backup.")
def delete(corpus: str, yes: bool) -> None:
    """Erase a corpus with its decisions and reports."""
    from dechaff.services.corpora import get_corpus
    from dechaff.services.managing import delete_corpus

    instance = open_instance()
    if not yes:
        size = get_corpus(instance, corpus).size
        raise NeedsConfirmationError(
            f"This erases {corpus} for good: {counted(size, 'document')}, and every decision and report."
        )
    notes = delete_corpus(instance, corpus)
    tell(*notes)
    answer({"deleted": corpus, "notes": notes}, f"Deleted {corpus}.")
