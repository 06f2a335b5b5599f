"""Simulated annotators at work: what each order removes, hints, refusals in a team, and the overview."""

import heapq
import json
import random
import re
import shutil
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean, median

import click

from benchmarks.harness import ORDERS, Client, Lines, Scratch, case, prepared, table, timed
from dechaff.errors import ConflictError
from dechaff.services import demo
from dechaff.services.accounts import users
from dechaff.services.corpus.export import cleaned_documents
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.review.card import occurrences
from dechaff.services.review.decisions import decide, decide_many
from dechaff.services.review.policies import set_policy
from dechaff.services.review.progress import outlook, progress
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.review.turn import suggest
from dechaff.services.shapes import Filter, Item
from dechaff.services.view.session import viewing

HINTED_DECISIONS = 200
WORD = re.compile(r"\w+")
SECONDS = (2, 5, 15)
POLL_SECONDS = 3
MAX_DECISIONS = 600
MIX = {
    "copies": {"keep-one": 75, "remove": 10, "relevant": 5, "ignore": 10},
    "passage": {"noise": 45, "relevant": 35, "remove": 5, "keep-one": 5, "ignore": 10},
    "pattern": {"noise": 60, "relevant": 10, "ignore": 30},
    "region": {"noise": 70, "relevant": 25, "ignore": 5},
}

Annotator = Callable[[Item], str]


@case("scale")
def orders(names: Sequence[str]) -> Lines:
    """Compare 25 decisions in `gain` order with 250 in `longest`, all `noise`, and list the first ten `leak` items.

    Each `leak` item is answered `noise` before the next is taken, as it would be in review.
    """
    for name in names:
        scratch = Scratch.holding(name)
        with scratch.serving() as port:
            call = Client(port, scratch.token())
            for order, count in (("longest", 250), ("gain", 25), ("leak", 10)):
                made, status = call.answer_noise(order, count), call("GET", "")
                for item, decision in made:
                    call("DELETE", f"/decisions/{decision}")
                    if order == "leak" and item["labels"]:
                        label, text = max(item["labels"], key=item["labels"].get), textwrap.shorten(item["text"], 90)
                        yield f"  {item['labels'][label]} of {item['documents']} {label}: {text}"
                yield f"{name}, {order}: {len(made)} decisions remove {status['tokens_removed'] / status['tokens']:.2%}"


def decide_at_random(instance: Instance, rng: random.Random, one_in: int = 1) -> int:
    """Decide ten batches of 1,000 open passages, or of one in so many if that is fewer. Return how many are decided."""
    for action in ["noise", "relevant", "noise", "ignore", "noise"] * 2:
        with viewing(instance, "c") as (view, _):
            passages = view.items.of_kind("passage")
            ids = view.items.ids[passages]
            count, ids = min(1000, len(ids) // one_in), ids[view.open()[passages]].tolist()
        if chosen := rng.sample(ids, min(count, len(ids))):
            decide_many(instance, "c", action, chosen)
    with viewing(instance, "c") as (view, _):
        return len(view.active)


@case("mixed")
def overview(names: Sequence[str]) -> Lines:
    """Time the overview's plot and forecast, the team's progress and a hint, after 10,000 seeded, random decisions."""
    for name in names:
        with Scratch().opened() as instance:
            import_files(instance, "c", [prepared(name)])
            yield f"{name}, after {decide_at_random(instance, random.Random(0)):,} decisions"
            items = list_items(instance, "c", "gain", Filter("passage"), limit=100)[1]
            if hints := [1000 * timed(suggest, instance, "c", item.id).seconds for item in items]:
                yield f"  hint: median {median(hints):.1f} ms, first {hints[0]:.0f} ms"
            for page, work in (("overview", outlook), ("team", progress)):
                yield f"  {page} {1000 * timed(work, instance, 'c').seconds:.0f} ms"


def by_gold_text(instance: Instance, gold: dict[str, str]) -> Annotator:
    wanted = {}
    for page in cleaned_documents(take_snapshot(instance, "c")):
        ours, theirs = ([word.lower() for word in WORD.findall(text)] for text in (page.text, gold[page.id]))
        runs = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        inside = {at for run in runs if run.size >= 3 for at in range(run.a, run.a + run.size)}
        wanted[page.id] = [(word.start(), at in inside) for at, word in enumerate(WORD.finditer(page.text))]

    def annotator(item: Item) -> str:
        places = occurrences(instance, "c", item.id, limit=20)[1]
        share = mean([kept for o in places for at, kept in wanted[o.document] if o.start <= at < o.end] or [0])
        return "ignore" if item.kind == "copies" or 0.2 < share < 0.9 else "noise" if share <= 0.2 else "relevant"

    return annotator


def by_labels(item: Item) -> str:
    if item.kind == "copies":
        return "keep-one"
    return (
        "noise" if item.documents >= 5 and max(item.labels.values(), default=0) >= 0.9 * item.documents else "relevant"
    )


def _hint_row(name: str) -> list[object]:
    path, made, took, tally = prepared(name), Counter[str](), [], Counter[str]()
    gold = path / "gold.json"
    with Scratch().opened() as instance:
        import_files(instance, "c", [path / "pages" if gold.exists() else path])
        annotator = by_gold_text(instance, json.loads(gold.read_text())) if gold.exists() else by_labels
        user = users.add_user(instance, "simulated").id
        while made.total() < HINTED_DECISIONS and (item := next_item(instance, "c", user, "gain").item):
            hint, action = timed(suggest, instance, "c", item.id), annotator(item)
            guessed = action == max(made, key=made.__getitem__, default=None)
            tally.update(guessed=int(guessed))
            if hint.value:
                tally.update(hinted=1, right=int(hint.value.action == action), guessed_there=int(guessed))
            decide(instance, "c", action, item=item.id, user_id=user, confirm=True)
            made[action] += 1
            took.append(hint.seconds)
    count, hinted = made.total(), max(tally["hinted"], 1)
    shares = tally["hinted"] / count, tally["right"] / hinted, tally["guessed_there"] / hinted, tally["guessed"] / count
    answers = ", ".join(f"{times} {action}" for action, times in made.most_common())
    return [Path(name).stem, count, *(f"{share:.0%}" for share in shares), f"{median(took) * 1000:.1f}", answers]


@case("cleanportaleval-paired", "big9-2005-paired", "big9-2013-paired", "20news", "scale")
def suggestions(names: Sequence[str]) -> Lines:
    """How often a hint is given, and how often it is right, for simulated annotators working in `gain` order.

    Before each decision the hint is asked for, and so is the commonest action so far. No annotator sees either.

    On web pages, the annotator compares up to 20 occurrences with the published gold text: `noise` if at most a fifth
    of their words are in it, `relevant` if nine tenths are, and otherwise `ignore`. On other corpora it goes by the
    labels, which hints never see: `noise` for a passage in five or more documents of which nine tenths share a label,
    else `relevant`. It keeps one of every group of copies.
    """
    head = ("", "decisions", "hinted", "right", "commonest action right, on hinted", "on all", "median ms", "answers")
    return table(head, map(_hint_row, names), figures=True)


def simulate(instance: Instance, corpus: str, order: str, seed: int, most: int = MAX_DECISIONS) -> Counter[str]:
    rng, tally = random.Random(seed), Counter[str]()
    people = [users.add_user(instance, f"simulated-{pace}").id for pace in SECONDS]
    due = sorted((rng.random(), user, pace, None, False) for user, pace in zip(people, SECONDS, strict=True))
    while due and tally["decisions"] < most:
        now, user, pace, item, waited = heapq.heappop(due)
        if item:
            (action,) = rng.choices(*zip(*MIX[item.kind].items(), strict=True))
            tally["decisions"] += 1
            try:
                decide(instance, corpus, action, item=item.id, user_id=user, confirm=True)
            except ConflictError:
                tally.update(["refused", f"refused {pace}"])
            tally[f"decisions {pace}"] += 1
        offer = next_item(instance, corpus, user, order)
        if offer.item or offer.retry_after is not None:
            seconds = pace * rng.uniform(0.5, 1.5) if offer.item else POLL_SECONDS
            tally["working" if offer.item else "waiting"] += seconds
            tally["waits"] += not offer.item and not waited
            heapq.heappush(due, (now + seconds, user, pace, offer.item, not offer.item))
    return tally


def in_words(tally: Counter[str]) -> str:
    slowest = tally[f"refused {SECONDS[-1]}"] / max(tally[f"decisions {SECONDS[-1]}"], 1)
    return (
        f"{tally['refused']} of {tally['decisions']} refused, {tally['refused'] / tally['decisions']:.1%} "
        f"({slowest:.1%} of the slowest's); {tally['waits']} waits, "
        f"waiting {tally['waiting'] / (tally['waiting'] + tally['working']):.1%}"
    )


@case("demo", "sms-spam", "bbc-news")
@click.option("--order", "chosen", type=click.Choice(ORDERS), multiple=True, default=ORDERS)
@click.option("--seeds", default=3)
@click.option("--double-share", default=0.0)
def refusals(names: Sequence[str], chosen: Sequence[str], seeds: int, double_share: float) -> Lines:
    """Count the decisions that are refused because a colleague settled the item first.

    Three simulated annotators take 2, 5 and 15 seconds an item on average, on a simulated clock. They work until the
    queue is empty, or for 600 decisions. Each draws an action that suits the item. One who is told to wait asks again
    after 3 seconds; "waits" counts such spells, and "waiting" is their share of the annotators' time.
    """
    for name in names:
        imported, everything = (
            Scratch() if name == "demo" else Scratch.holding(name, corpus=demo.CORPUS),
            Counter[str](),
        )
        if name == "demo":
            with imported.opened() as instance:
                demo.set_up(instance)
        for order in chosen:
            tally = Counter[str]()
            for seed in range(seeds):
                shutil.copytree(imported.folder, (scratch := Scratch()).folder, dirs_exist_ok=True)
                with scratch.opened() as instance:
                    set_policy(instance, demo.CORPUS, double_share=double_share)
                    tally += simulate(instance, demo.CORPUS, order, seed)
            yield f"{name}, {order}: {in_words(tally)}"
            everything += tally
        yield f"{name}, all: {in_words(everything)}"
