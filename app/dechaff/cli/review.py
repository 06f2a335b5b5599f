"""Commands that work the queue, alone or as a team."""

from typing import TYPE_CHECKING

import click

from dechaff.cleaning.actions import ACTIONS
from dechaff.cleaning.kinds import KINDS
from dechaff.cli.common import answer, command, open_instance, opening
from dechaff.errors import InputError, NeedsConfirmationError
from dechaff.services.shapes import MATCHES, ORDERS, Choice, Decision, Filter, Item, Piece, Receipt, in_words
from dechaff.text.extents import EXTENTS
from dechaff.util.plural import counted

if TYPE_CHECKING:
    from dechaff.services.review.double_review import Agreement

_match_option = click.option(
    "--match",
    type=click.Choice(MATCHES),
    help="How to read the text: as words anywhere, at a line's start or end, as a whole line, exactly, or as a regex.",
)


def _named(item: Item) -> str:
    fields = f"[{opening(', '.join(item.fields))}] " if item.fields else ""
    if item.description is None:
        return fields + opening(item.text)
    return fields + ", ".join(filter(None, (opening(item.description), EXTENTS[item.extents[0]].phrase)))


@command("queue")
@click.argument("corpus")
@click.option("--order", type=click.Choice(ORDERS), default="longest")
@click.option("--kind", type=click.Choice(KINDS), help="Only items of this kind.")
@click.option("--limit", type=click.IntRange(min=0), default=20)
def queue(corpus: str, order: str, kind: str | None, limit: int) -> None:
    """List open items, in order."""
    from dechaff.services.review.queue import list_items

    _, items = list_items(open_instance(), corpus, order, Filter(kind), limit=limit)
    rows = [f"{i.id:>16} {i.kind:<7} {i.length:>6} {i.occurrences:>6} {i.gain:>7}  {_named(i)}" for i in items]
    answer(items, f"{'item':>16} kind    tokens  times    gain  text" if items else "No item is open.", *rows)


def _answer_with_effect(made: Receipt) -> None:
    said = made.message.replace("Saved:", f"Decision {made.id}:", 1)
    answer({"id": made.id}, said)


@command("decide")
@click.argument("corpus")
@click.argument("action", type=click.Choice([*map(str, ACTIONS)]))
@click.option(
    "--item",
    "items",
    type=int,
    multiple=True,
    help="The id of an open item. Repeat the option for several, which are undone as one.",
)
@click.option("--text", help="Any passage that occurs in the corpus.")
@_match_option
@click.option("--extent", type=click.Choice([*EXTENTS]), help="How far to reach from each occurrence.")
@click.option("--to-end-of", type=click.Choice(["line", "document"]), help="The same as --extent line or document.")
@click.option("--keeper", help="The id of the document that keep-one keeps.")
@click.option("--yes", is_flag=True, help="Go on even though words, a label or a column's value would be lost.")
def decide(
    corpus: str,
    action: str,
    items: tuple[int, ...],
    text: str | None,
    match: str | None,
    extent: str | None,
    to_end_of: str | None,
    keeper: str | None,
    yes: bool,
) -> None:
    """Decide on items or a text."""
    from dechaff.services.review.decisions import decide, decide_many

    if extent and to_end_of:
        raise InputError("Give either --extent or --to-end-of.")
    if len(items) > 1 and (text or match or extent or to_end_of or keeper):
        raise InputError("--text, --match, --extent, --to-end-of and --keeper cannot go with several items.")
    instance = open_instance()
    if len(items) > 1:
        made = decide_many(instance, corpus, action, items, confirm=yes)
    else:
        choice = Choice(next(iter(items), None), text, None, extent or to_end_of, match)
        made = decide(instance, corpus, action, **vars(choice), keeper=keeper, confirm=yes)
    _answer_with_effect(made)


@command("keep-one-of-each")
@click.argument("corpus")
@click.option("--yes", is_flag=True, help="Go on even though words, a label or a column's value would be lost.")
def keep_one_of_each(corpus: str, yes: bool) -> None:
    """Keep one of every set of exact copies."""
    from dechaff.services.review.decisions import keep_one_of_exact_copies

    _answer_with_effect(keep_one_of_exact_copies(open_instance(), corpus, confirm=yes))


@command("spare")
@click.argument("corpus")
@click.argument("decision", type=int)
@click.argument("document")
def spare(corpus: str, decision: int, document: str) -> None:
    """Leave one document out of a decision."""
    from dechaff.services.review.decisions import spare

    _answer_with_effect(spare(open_instance(), corpus, decision, document))


@command("search")
@click.argument("corpus")
@click.argument("phrase")
@_match_option
@click.option("--limit", type=click.IntRange(0, 1_000_000), default=20)
def search(corpus: str, phrase: str, match: str | None, limit: int) -> None:
    """Show a phrase with the text around it."""
    from dechaff.services.review.card import concordance

    def plain(pieces: list[Piece]) -> str:
        return " ".join("".join(piece.text for piece in pieces).split())

    total, found = concordance(open_instance(), corpus, Choice(text=phrase, match=match), limit)
    lines = [f"{plain(e.before)[-40:]:>40} [{plain(e.passage)}] {plain(e.after)[:40]:<40}  {e.document}" for e in found]
    answer({"total": total, "excerpts": found}, counted(total, "occurrence"), *lines)


@command("undo")
@click.argument("corpus")
@click.argument("decision", type=int)
def undo(corpus: str, decision: int) -> None:
    """Undo a decision."""
    from dechaff.services.review.undo import undo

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
    from dechaff.services.review.history import list_decisions

    _, found = list_decisions(open_instance(), corpus, limit=limit, newest_first=True)
    answer(found, *(f"{d.id:>6}  {d.action if d.active else d.state:<8}  {d.user}: {_about(d)}" for d in found))


def _agreement_lines(found: "Agreement") -> list[str]:
    alpha = "undefined" if found.alpha is None else f"{found.alpha:.3f}"
    lines = [
        f"Two people decided {counted(found.compared, 'item')} and agreed on {found.agreed:,}. "
        f"Krippendorff's alpha: {alpha}.",
        f"{counted(found.open, 'open conflict')}; {counted(found.awaiting, 'item')} awaiting a second opinion.",
    ]
    for conflict in found.conflicts:
        holders = counted(conflict.documents or int(conflict.kind == "document"), "document")
        lines += ["", f"In {holders}: {opening(conflict.text)}"]
        lines += [
            f"  decision {o.id}: {in_words(*o.verdict)}, by {o.user}"
            for o in conflict.opinions
            if o.state == "disputed"
        ]
    return lines


@command("team")
@click.argument("corpus")
@click.option("--limit", type=click.IntRange(min=0), default=20, help="The most conflicts to list.")
def team(corpus: str, limit: int) -> None:
    """Show each person's progress, agreement and open conflicts."""
    from dechaff.services.review.bulk_undo import list_sweeps
    from dechaff.services.review.double_review import agreement
    from dechaff.services.review.progress import progress

    instance = open_instance()
    people, found = progress(instance, corpus), agreement(instance, corpus, limit)
    sweeps = list_sweeps(instance, corpus)
    answer(
        {"people": people, "agreement": found, "undos": sweeps},
        "decisions  undone  tokens removed  person",
        *(f"{p.decisions:>9,} {p.undone:>7,} {p.tokens_removed:>15,}  {p.name}" for p in people),
        *(
            f"Undo {sweep.id}, of {sweep.person}'s work, holds for {counted(sweep.count, 'decision')}."
            for sweep in sweeps
        ),
        "",
        *_agreement_lines(found),
    )


@command("settle")
@click.argument("corpus")
@click.argument("decision", type=int)
@click.option("--undo", is_flag=True, help="Open the conflict again.")
def settle(corpus: str, decision: int, undo: bool) -> None:
    """Settle a conflict in favour of one of its decisions."""
    from dechaff.services.review import double_review

    change = double_review.reopen if undo else double_review.settle
    answer({"id": decision, "settled": not undo}, change(open_instance(), corpus, decision))


@command("undo-since")
@click.argument("corpus")
@click.argument("person")
@click.argument("time")
@click.option("--yes", is_flag=True, help="Confirm. Without it, the decisions are only counted.")
def undo_since(corpus: str, person: str, time: str, yes: bool) -> None:
    """Undo all of a person's decisions since TIME.

    TIME is like 2026-03-14T09:30, in this machine's zone unless it ends in one, such as Z or +01:00.
    """
    from dechaff.services.review import bulk_undo

    instance = open_instance()
    plan = bulk_undo.plan(instance, corpus, person, bulk_undo.read_time(time))
    described = f"{plan.in_words} since {plan.since_in_words}"
    if not plan.count:
        answer({"id": None, "count": 0}, f"There are {described}.")
    elif not yes:
        raise NeedsConfirmationError(f"This undoes {described}.")
    else:
        sweep, message = bulk_undo.undo_since(instance, corpus, person, plan.since, plan.through)
        answer(
            {"id": sweep.id, "count": sweep.count},
            message,
            f"For take-back, this is undo {sweep.id}.",
        )


@command("take-back")
@click.argument("corpus")
@click.argument("undo", type=int)
def take_back(corpus: str, undo: int) -> None:
    """Put back the decisions that undo-since undid."""
    from dechaff.services.review.bulk_undo import take_back

    outcome = take_back(open_instance(), corpus, undo)
    answer({"count": outcome.count}, outcome.message)
