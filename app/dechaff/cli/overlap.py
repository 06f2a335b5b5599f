"""Commands that find test documents in training data, and remove the training documents that hold them."""

from pathlib import Path
from typing import Any

import click

from dechaff.cli.common import (
    IN_PATH,
    OUT_FILE,
    answer,
    command,
    open_instance,
    progress_line,
    scheduler_option,
    tell,
)
from dechaff.cluster import on_cluster
from dechaff.errors import InputError

_SHOWN = 20


def _table(found: list[Any], rest: str) -> list[str]:
    shown = [("test", "train", "share"), *((each.test, each.train, f"{each.share:.1%}") for each in found[:_SHOWN])]
    width = max(len(test) for test, _, _ in shown)
    lines = [f"{share:>6}  {test:<{width}}  {train}" for test, train, share in shown] if found else []
    return lines + [f"and {len(found) - _SHOWN:,} more. {rest}"] * (len(found) > _SHOWN)


@command("overlap")
@click.argument("train", type=IN_PATH)
@click.argument("test", type=IN_PATH)
@click.option("--out", type=OUT_FILE, help="Write the list to .jsonl, .json or .csv.")
@click.option("--text-column", multiple=True, help="A column or path that holds text. May be repeated.")
@click.option("--test-column", multiple=True, help="The same for TEST, where its columns differ from TRAIN's.")
@click.option("--id-column", help="The column that holds the id.")
@click.option("--encoding", help="The files' encoding, where the detected one is wrong.")
@click.option("--delimiter", help="What separates a table's columns. For plain text, none makes each line a document.")
@scheduler_option
def overlap(
    train: Path,
    test: Path,
    out: Path | None,
    text_column: tuple[str, ...],
    test_column: tuple[str, ...],
    scheduler: str | None,
    **options: Any,
) -> None:
    """List the test documents that occur in training data: whole, lightly edited or inside a longer text.

    TRAIN and TEST are files or folders, and TRAIN may be far larger than memory. No instance or label is needed. With
    --scheduler, TRAIN and the folder of --out, or else the current one, must be on storage that all workers share.

    To drop the training documents that hold them, import both files and run remove-overlap.
    """
    from dechaff.formats.options import ReadOptions
    from dechaff.services.overlap.files import check_files

    training, tests = (ReadOptions([*names] or None, **options) for names in (text_column, test_column or text_column))
    with on_cluster(scheduler), progress_line() as progress:
        checked = check_files(train, test, out, training, tests, progress)
    tell(*checked.notes)
    lines = [f"Wrote {out}."] if out else _table(checked.found, "--out or --json lists them all.")
    answer(checked.found, checked.sentence(), *lines)


@command("remove-overlap")
@click.argument("corpus")
@click.option("--preview", is_flag=True, help="List the overlap and say what would go, but remove nothing.")
def remove_overlap(corpus: str, preview: bool) -> None:
    """Remove a corpus's training documents that hold one of its test documents, as one decision."""
    from dechaff.services.overlap.corpus import NO_SPLIT, list_pairs, remove_holders

    if not preview:
        made = remove_holders(open_instance(), corpus)
        return answer({"id": made.id}, made.message.replace("Saved:", f"Decision {made.id}:", 1))
    listing = list_pairs(open_instance(), corpus, limit=None)
    if not listing.summary:
        raise InputError(NO_SPLIT)
    would = [f"Removing them {listing.effect.in_words(would=True)}."] * bool(listing.pairs)
    pairs = _table(listing.pairs, "--json lists them all.")
    answer(listing, listing.summary.sentence, *pairs, *would, *filter(None, [listing.summary.caveat]))
