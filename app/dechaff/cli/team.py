"""Commands for a team: progress, conflicts, and undoing one person's work."""

from typing import TYPE_CHECKING

import click

from dechaff.cli.common import answer, command, open_instance, opening
from dechaff.counting import counted
from dechaff.errors import NeedsConfirmationError
from dechaff.services.shapes import in_words

if TYPE_CHECKING:
    from dechaff.services.agreement import Agreement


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
    from dechaff.services.agreement import agreement
    from dechaff.services.sweeping import list_sweeps
    from dechaff.services.team import progress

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
    from dechaff.services import agreement

    change = agreement.reopen if undo else agreement.settle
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
    from dechaff.services import sweeping

    instance = open_instance()
    plan = sweeping.plan(instance, corpus, person, sweeping.read_time(time))
    described = f"{plan.in_words} since {plan.since_in_words}"
    if not plan.count:
        answer({"id": None, "count": 0}, f"There are {described}.")
    elif not yes:
        raise NeedsConfirmationError(f"This undoes {described}.")
    else:
        sweep, message = sweeping.undo_since(instance, corpus, person, plan.since, plan.through)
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
    from dechaff.services.sweeping import take_back

    outcome = take_back(open_instance(), corpus, undo)
    answer({"count": outcome.count}, outcome.message)
