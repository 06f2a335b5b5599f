"""Commands that work the queue."""

import click

from dechaff.cli.common import answer, command, open_instance, opening
from dechaff.counting import counted
from dechaff.errors import InputError
from dechaff.rules.rule import EXTENTS
from dechaff.services.shapes import ACTIONS, KINDS, ORDERS, Choice, Decision, Filter, Piece, Receipt, in_words


@command("queue")
@click.argument("corpus")
@click.option("--order", type=click.Choice(ORDERS), default="longest")
@click.option("--kind", type=click.Choice(KINDS), help="Only items of this kind.")
@click.option("--limit", type=click.IntRange(min=0), default=20)
def queue(corpus: str, order: str, kind: str | None, limit: int) -> None:
    """List open items, in order."""
    from dechaff.services.queue import list_items

    _, items = list_items(open_instance(), corpus, order, Filter(kind), limit=limit)
    rows = [f"{i.id:>16} {i.kind:<7} {i.length:>6} {i.occurrences:>6} {i.gain:>7}  {opening(i.text)}" for i in items]
    answer(items, f"{'item':>16} kind    tokens  times    gain  text" if items else "No item is open.", *rows)


def _answer_with_effect(made: Receipt) -> None:
    said = made.message.replace("Saved:", f"Decision {made.id}:", 1)
    answer({"id": made.id}, said)


@command("decide")
@click.argument("corpus")
@click.argument("action", type=click.Choice(ACTIONS))
@click.option("--item", "items", type=int, multiple=True, help="The id of an open item. Several are undone as one.")
@click.option("--text", help="Any passage that occurs in the corpus.")
@click.option("--to-end-of", type=click.Choice(EXTENTS[1:]), help="Reach on from the passage, wherever it stands.")
@click.option("--keeper", help="The id of the document that keep-one keeps.")
@click.option("--yes", is_flag=True, help="Keep one even though the documents differ, or their labels do.")
def decide(
    corpus: str,
    action: str,
    items: tuple[int, ...],
    text: str | None,
    to_end_of: str | None,
    keeper: str | None,
    yes: bool,
) -> None:
    """Decide on items or a passage."""
    from dechaff.services.deciding import decide, decide_many

    if len(items) > 1 and (text or to_end_of or keeper):
        raise InputError("--text, --to-end-of and --keeper cannot go with several items.")
    instance = open_instance()
    if len(items) > 1:
        made = decide_many(instance, corpus, action, items, confirm=yes)
    else:
        item, extent = next(iter(items), None), to_end_of or "passage"
        made = decide(instance, corpus, action, item=item, text=text, extent=extent, keeper=keeper, confirm=yes)
    _answer_with_effect(made)


@command("keep-one-of-each")
@click.argument("corpus")
@click.option("--yes", is_flag=True, help="Go on even though the labels of some copies conflict.")
def keep_one_of_each(corpus: str, yes: bool) -> None:
    """Keep one of every set of exact copies."""
    from dechaff.services.deciding import keep_one_of_exact_copies

    _answer_with_effect(keep_one_of_exact_copies(open_instance(), corpus, confirm=yes))


@command("spare")
@click.argument("corpus")
@click.argument("decision", type=int)
@click.argument("document")
def spare(corpus: str, decision: int, document: str) -> None:
    """Leave one document out of a decision."""
    from dechaff.services.deciding import spare

    _answer_with_effect(spare(open_instance(), corpus, decision, document))


@command("search")
@click.argument("corpus")
@click.argument("phrase")
@click.option("--limit", type=click.IntRange(0, 1_000_000), default=20)
def search(corpus: str, phrase: str, limit: int) -> None:
    """Show a phrase with the text around it."""
    from dechaff.services.context import concordance

    def plain(pieces: list[Piece]) -> str:
        return " ".join("".join(piece.text for piece in pieces).split())

    total, found = concordance(open_instance(), corpus, Choice(text=phrase), limit)
    lines = [f"{plain(e.before)[-40:]:>40} [{plain(e.passage)}] {plain(e.after)[:40]:<40}  {e.document}" for e in found]
    answer({"total": total, "excerpts": found}, counted(total, "occurrence"), *lines)


@command("undo")
@click.argument("corpus")
@click.argument("decision", type=int)
def undo(corpus: str, decision: int) -> None:
    """Undo a decision."""
    from dechaff.services.undoing import undo

    answer({"id": decision, "active": False}, undo(open_instance(), corpus, decision).message)


def _about(decision: Decision) -> str:
    if decision.labels is not None:
        return f"{decision.document}, {in_words(decision.action, decision.labels)}"
    if decision.keeper is None:
        return opening(decision.text)
    more = decision.others_total - len(decision.others)
    return f"kept {decision.keeper} in place of {', '.join(decision.others)}{f' and {more:,} more' if more else ''}"


@command("history")
@click.argument("corpus")
@click.option("--limit", type=click.IntRange(0, 1_000_000), default=20)
def history(corpus: str, limit: int) -> None:
    """List the latest decisions."""
    from dechaff.services.history import list_decisions

    _, found = list_decisions(open_instance(), corpus, limit=limit, newest_first=True)
    answer(found, *(f"{d.id:>6}  {d.action if d.active else d.state:<8}  {d.user}: {_about(d)}" for d in found))
