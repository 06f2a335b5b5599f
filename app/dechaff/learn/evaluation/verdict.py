"""The two sentences that a report opens with, and the judgements behind them. Light to import."""

from collections.abc import Sequence

from dechaff.learn.evaluation.report import METRICS, Comparison, HeldOut, PairedTest, Stripping
from dechaff.util.plural import counted, with_and

LEAST_MOVE = 0.01
"""On a large corpus, a difference can be beyond noise and still be of no account."""
MANY_EMPTIED = 0.05
"""Of the documents that stripping touches. Past this, it has probably taken real text."""

_CAUSES = {"deduplicated": "copies", "cleaned": "the text that was cut", "stripped": "likely boilerplate"}
"""What each step leaves out, in order."""


def moves(test: PairedTest) -> bool:
    return test.significant and abs(test.difference) >= LEAST_MOVE


def falls(test: PairedTest) -> bool:
    return moves(test) and test.difference < 0


def gives_away(stripping: Stripping | None, cleaned: float) -> bool:
    return bool(stripping and goes_half_way(stripping.alone, stripping.alone_interval, stripping.majority, cleaned))


def goes_half_way(alone: float, interval: Sequence[float], majority: float, cleaned: float) -> bool:
    """Tell whether a part of the text, alone, gets at least half way from a guess to the `cleaned` figure."""
    return interval[0] > majority and alone >= (majority + cleaned) / 2


def steps(comparisons: Sequence[Comparison]) -> dict[str, Comparison]:
    """Return, by condition, its comparison with the one before."""
    return {pair.condition: pair for pair in reversed(comparisons)}


def verdict(
    metric: str,
    comparisons: Sequence[Comparison],
    stripping: Stripping | None,
    groups: Sequence[HeldOut],
    proviso: str = "",
    *,
    cut: bool,
) -> str:
    """Give the figure as imported, and then what is left of it.

    `proviso` follows the first figure. Unless text was `cut`, the decisions only removed documents.
    """
    first = f"As imported, {METRICS[metric]} is {comparisons[0].before:.1%}"
    if proviso:
        first += f" {proviso}"
    step = steps(comparisons)
    if step["cleaned"].removed and abs(step["cleaned"].before - step["deduplicated"].after) >= LEAST_MOVE:
        whole = next(pair for pair in comparisons if (pair.baseline, pair.condition) == ("imported", "cleaned"))
        first += f", or {whole.before:.1%} on the documents that were not removed"
    second = _what_is_left(comparisons, stripping, groups, cut)
    return f"{first}. {second[0].upper()}{second[1:]}."


def _what_is_left(
    comparisons: Sequence[Comparison], stripping: Stripping | None, groups: Sequence[HeldOut], cut: bool
) -> str:
    step, whole = steps(comparisons), {pair.condition: pair for pair in comparisons if pair.baseline == "imported"}
    changed = [name for name in _CAUSES if step[name].changed]
    moved = [name for name in changed if moves(step[name])]
    if changed and moves(whole[changed[-1]]):
        # Steps that are each within noise can add up.
        rest = whole[changed[-1]].after - whole[moved[-1]].after if moved else 1
        moved = changed if abs(rest) >= LEAST_MOVE else moved
    shown = moved or changed
    unseen = next((group for group in groups if falls(group.comparison)), None)

    said = ""
    if shown:
        end = whole[shown[-1]]
        verb = "falls to" if falls(end) else "rises to" if moves(end) else "is"
        causes = _CAUSES if cut else _CAUSES | {"cleaned": "the removed documents"}
        said = f"without {with_and(causes[name] for name in shown)} it {verb} {end.after:.1%}"
    if unseen:
        held_out = f"on an unseen “{unseen.column}” it falls to {unseen.score:.1%}"
        return f"{said}, and {held_out}" if moved else held_out
    if "stripped" not in moved and stripping and gives_away(stripping, step["stripped"].before):
        return f"{said}, but the boilerplate alone scores {stripping.alone:.1%}, so it gives the label away"
    if not shown:
        if groups:
            return f"no copies or boilerplate were found, and on an unseen “{groups[0].column}” it shows no clear fall"
        return "no copies, boilerplate or groups were found to test it against"
    if not moves(end):
        return f"{said}, which is no clear change"
    if shown[-1] == "stripped" and stripping and stripping.emptied >= MANY_EMPTIED * stripping.documents:
        return f"{said}, but that leaves {counted(stripping.emptied, 'document')} with no text"
    if not falls(end) or shown[-1] == "stripped":
        return said
    return f"{said}, the truer figure{' if that was not real text' if shown[-1] == 'cleaned' else ''}"
