"""Commands that label documents, rename labels, and list likely wrong labels."""

import click

from dechaff.cli.common import answer, command, open_instance, progress_line, tell, wants_json
from dechaff.errors import InputError
from dechaff.util.plural import counted


@command("label")
@click.argument("corpus")
@click.argument("document")
@click.argument("labels", nargs=-1, metavar="LABEL...")
@click.option("--none", is_flag=True, help="Leave it without a label, and do not ask about it.")
def label(corpus: str, document: str, labels: tuple[str, ...], none: bool) -> None:
    """Give a document its label. The imported one is kept, and undo restores it."""
    from dechaff.services.labelling.assign import give_label, label_counts
    from dechaff.services.review.history import get_decision
    from dechaff.services.shapes import in_words

    if none == bool(labels):
        raise InputError("Give either one or more labels, or --none.")
    instance = open_instance()
    known = label_counts(instance, corpus)
    made = get_decision(instance, corpus, give_label(instance, corpus, document, labels, asked="free").id)
    if new := [repr(name) for name in made.labels or () if name not in known]:
        tell(f"New to {corpus}: {', '.join(new)}. If that is a slip, undo decision {made.id}.")
    answer({"id": made.id, "labels": made.labels}, f"Decision {made.id}: {document}, {in_words('label', made.labels)}.")


@command("labels")
@click.argument("corpus")
def labels(corpus: str) -> None:
    """Show how far labelling has come, and the accuracy on its random share."""
    from dechaff.services.labelling.active_learning import labelling

    now = labelling(open_instance(), corpus)
    lines = _count_lines(now.labels)
    lines.append(f"People have answered on {counted(now.answered, 'document')}; {now.waiting:,} can still be asked.")
    if found := now.accuracy:
        low, high = found.interval
        lines.append(f"Accuracy on {found.documents:,} random ones: {found.accuracy:.1%} ({low:.1%} to {high:.1%}).")
    answer(now, *lines)


def _count_lines(counts: dict[str, int]) -> list[str]:
    return [f"{count:>9,}  {name}" for name, count in counts.items()]


@command("relabel")
@click.argument("corpus")
@click.option(
    "--rename",
    nargs=2,
    multiple=True,
    metavar="OLD NEW",
    help="Labels that get one name are merged. OLD may be a pattern, such as 'comp.*'. May be given several times.",
)
@click.option("--drop", multiple=True, metavar="OLD", help="Take this label off its documents. They stay, unlabelled.")
@click.option("--dry-run", is_flag=True, help="Only say what it would do.")
def relabel(corpus: str, rename: tuple[tuple[str, str], ...], drop: tuple[str, ...], dry_run: bool) -> None:
    """Rename, merge or drop labels in all documents. The imported ones are kept, and undo restores them."""
    from dechaff.services.labelling import renaming

    if not rename and not drop:
        raise InputError("Give --rename OLD NEW or --drop OLD.")
    instance = open_instance()
    changes = renaming.expand(instance, corpus, [*rename, *((old, None) for old in drop)])
    preview = renaming.preview_rename(instance, corpus, changes)
    lines = [f"{old} -> {'no label' if new is None else new}" for old, new in preview.renames.items()]
    lines += ["", *_count_lines(preview.labels), ""]
    if dry_run:
        return answer(preview, *lines, preview.message)
    made = renaming.rename_labels(instance, corpus, changes, renamed=preview.renamed)
    shown = vars(preview) | {"id": made.id, "message": made.message}
    return answer(shown, *lines, f"Decision {made.id}. {made.message}")


PRINTED = 20


@command("suspects")
@click.argument("corpus")
@click.option("--limit", type=click.IntRange(0, 10**9), help=f"How many.  [default: {PRINTED}; with --json, all]")
def suspects(corpus: str, limit: int | None) -> None:
    """List the documents whose label is most likely wrong, with the words that argue for another."""
    from dechaff.services.labelling.suspects import find

    if limit is None and not wants_json():
        limit = PRINTED
    with progress_line() as progress:
        found = find(open_instance(), corpus, limit, progress)
    lines = (
        f"{one.score:.2f}  {one.id}  {', '.join(one.labels)} -> {', '.join(one.suggested)}"
        + f"  ({', '.join(one.words)})" * bool(one.words)
        for one in found
    )
    answer([one.shown() for one in found], *lines)
