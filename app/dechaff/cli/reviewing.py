"""Commands that work the queue."""

import textwrap

import click

from dechaff.cli.common import answer, command, open_instance
from dechaff.services.shapes import ACTIONS, KINDS, ORDERS, Filter


def _opening(text: str) -> str:
    return textwrap.shorten(text[:400], 400)[:90]


@command("queue")
@click.argument("corpus")
@click.option("--order", type=click.Choice(ORDERS), default="longest")
@click.option("--kind", type=click.Choice(KINDS), help="Only items of this kind.")
@click.option("--limit", type=click.IntRange(min=0), default=20)
def queue(corpus: str, order: str, kind: str | None, limit: int) -> None:
    """List open items, in order."""
    from dechaff.services.queue import list_items

    _, items = list_items(open_instance(), corpus, order, Filter(kind), limit=limit)
    rows = [f"{i.id:>16} {i.length:>7} {i.occurrences:>7} {i.documents:>9}  {_opening(i.text)}" for i in items]
    answer(items, f"{'item':>16}  tokens   times documents  text" if items else "No item is open.", *rows)


@command("decide")
@click.argument("corpus")
@click.argument("action", type=click.Choice(ACTIONS))
@click.option("--item", type=int, help="The id of an open item.")
@click.option("--text", help="Any passage that occurs in the corpus.")
@click.option("--yes", is_flag=True, help="Keep one even though the documents are not all copies.")
def decide(corpus: str, action: str, item: int | None, text: str | None, yes: bool) -> None:
    """Decide on an item or a passage."""
    from dechaff.services.deciding import decide
    from dechaff.services.status import status

    instance = open_instance()
    before = status(instance, corpus)
    receipt = decide(instance, corpus, action, item=item, text=text, confirm=yes)
    after = status(instance, corpus)
    documents, tokens = after.documents_removed - before.documents_removed, after.tokens_removed - before.tokens_removed
    answer(
        {"id": receipt.id}, f"Decision {receipt.id} ({action}) removes {documents:,} documents and {tokens:,} tokens."
    )


@command("undo")
@click.argument("corpus")
@click.argument("decision", type=int)
def undo(corpus: str, decision: int) -> None:
    """Undo a decision."""
    from dechaff.services.undoing import undo

    undo(open_instance(), corpus, decision)
    answer({"id": decision, "active": False}, f"Decision {decision} is undone.")


@command("history")
@click.argument("corpus")
@click.option("--limit", type=click.IntRange(0, 1_000_000), default=20)
def history(corpus: str, limit: int) -> None:
    """List the latest decisions."""
    from dechaff.services.history import list_decisions

    _, found = list_decisions(open_instance(), corpus, limit=limit, newest_first=True)
    answer(found, *(f"{d.id:>6}  {d.action if d.active else 'undone':<8}  {d.user}: {_opening(d.text)}" for d in found))
