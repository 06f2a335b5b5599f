"""What a simulated annotator gets from patterns: on news posts, on reviews with ratings, and on plain prose."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from benchmarks.harness import Lines, Scratch, case, prepared
from dechaff.services.accounts import users
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.review.undo import undo
from dechaff.services.shapes import Filter, Item
from dechaff.services.view.session import viewing
from dechaff.util.arrays import Bools

Marker = Callable[[str], list[tuple[int, int]]]

# What scikit-learn's `strip_newsgroup_header` and `strip_newsgroup_quoting` take out.
HEADER = re.compile(r"\A.*?(?:\n\n|\Z)", re.S)
QUOTED = re.compile(r"^(?:In article|Quoted from|[|>]|.*(?:writes in|writes:|wrote:|says:|said:)).*", re.M)
SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|$)", re.M)
RATING = re.compile(r"\b(?:gives?|gave|awards?|rates?)\b.*\*|Renshaw scale")
FOOTER = re.compile(r"^(?:\*+ = |Visit Scott Renshaw).*", re.M)
"""The key to the stars and an advertisement, which the annotator may cut with the ratings."""
DECISIONS, MOST_ITEMS, NEARLY_ALL = 10, 50, 0.95


class Marked:
    """A corpus whose words are marked by rule, and reviewed by an annotator that knows the marks."""

    def __init__(self, instance: Instance) -> None:
        self._instance, self._texts = instance, [text for (text,) in take_snapshot(instance, "c").rows("text")]
        with viewing(instance, "c") as (view, _):
            self._text = text = view.text
        self.words = np.array([re.search(r"\w", word) is not None for word in text.words])[text.tokens]

    def spans(self, marker: Marker) -> list[slice]:
        """Turn the marker's spans of characters into spans of tokens."""
        bounds, found = self._text.bounds, []
        for first, last, text in zip(bounds, bounds[1:], self._texts, strict=False):
            found += [slice(*first + self._text.starts[first:last].searchsorted(span)) for span in marker(text)]
        return found

    def mark(self, spans: list[slice]) -> Bools:
        marked = np.zeros_like(self.words)
        for span in spans:
            marked[span] = True
        return marked & self.words

    def cut(self) -> Bools:
        with viewing(self._instance, "c") as (view, _):
            return (view.coverage.noise > 0) & self.words

    def review(self, noise: Bools, purity: float) -> Iterator[tuple[Item, str | None]]:
        """Decide each served item. Yield it with the extent that was cut, or None if it was ignored."""
        user = users.add_user(self._instance, "simulated").id
        while item := next_item(self._instance, "c", user, "gain").item:
            before, best = self.cut(), (0, None)
            for extent in item.extents if item.kind != "copies" else ():
                receipt = decide(self._instance, "c", "noise", item=item.id, extent=extent, confirm=True)
                right = noise[self.cut() & ~before]
                undo(self._instance, "c", receipt.id)
                if right.sum() > best[0] and right.mean() >= purity:
                    best = right.sum(), extent
            decide(self._instance, "c", "noise" if best[1] else "ignore", item=item.id, extent=best[1], user_id=user)
            yield item, best[1]


def _matches(rule: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [match.span() for match in rule.finditer(text)]


def _newsgroups(instance: Instance) -> Lines:
    corpus = Marked(instance)
    header, quoted = (corpus.mark(corpus.spans(partial(_matches, rule))) for rule in (HEADER, QUOTED))
    for item, extent in islice(corpus.review(header | quoted, purity=0.9), DECISIONS):
        yield f"  {item.description or item.kind}: {extent or 'ignored'}"
    cut = corpus.cut()
    left = (1 - cut[marks].mean() for marks in (header, quoted & ~header))
    yield "  left: {:.2%} of header words, {:.2%} of quoted words".format(*left)
    yield f"  taken: {cut[corpus.words & ~header & ~quoted].mean():.2%} of the rest"


def _ratings(instance: Instance) -> Lines:
    corpus, cuts = Marked(instance), 0
    ratings = corpus.spans(lambda text: [match.span() for match in SENTENCE.finditer(text) if RATING.search(match[0])])
    noise = corpus.mark(ratings + corpus.spans(partial(_matches, FOOTER)))
    for served, (item, extent) in enumerate(islice(corpus.review(noise, purity=0.5), MOST_ITEMS), 1):
        if extent:
            cut, cuts = corpus.cut(), cuts + 1
            whole = np.mean([(cut[span] == corpus.words[span]).all() for span in ratings])
            yield (
                f"  cut {cuts}, item {served}, {item.description or item.kind}, {extent}: {whole:.1%} of "
                f"{len(ratings):,} rating sentences gone whole, {cut[corpus.words & ~noise].mean():.2%} of the rest"
            )
            if whole >= NEARLY_ALL:
                return


def _offered(instance: Instance) -> Lines:
    for place, item in enumerate(list_items(instance, "c", "gain", limit=MOST_ITEMS)[1], 1):
        if item.kind == "pattern":
            yield f"  item {place}: {item.description}, in {item.documents:,} documents"


@case("20news", "scale", "polarity", "bbc-news")
def patterns(names: Sequence[str]) -> Lines:
    """Count the patterns of each corpus, and show what comes of them in `gain` order.

    On `20news`, rules mark the words of headers and quotations, and a simulated annotator decides 10 items. It tries
    each extent, and answers `noise` with the one that cuts most marked words among those whose words are nine tenths
    marked; otherwise `ignore`. On `scale`, a rule marks the sentences that give a rating, and two footers with stars.
    There half is enough, and it goes on until 95% of the ratings are gone, or for 50 items. Elsewhere the patterns
    among the first 50 items are listed.
    """
    for name in names:
        with Scratch().opened() as instance:
            import_files(instance, "c", [prepared(name)])
            count = list_items(instance, "c", "gain", Filter("pattern"), limit=0)[0]
            yield f"{name}: {count:,} patterns among {list_items(instance, 'c', limit=0)[0]:,} items"
            yield from {"20news": _newsgroups, "scale": _ratings}.get(name, _offered)(instance)
