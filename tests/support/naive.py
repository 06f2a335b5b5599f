"""The rules of the queue, written the slow and obvious way, for texts of single letters and spaces."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise


def random_documents(rng, most=8):
    """Short documents over a tiny alphabet, made partly of shared pieces, copies and runs."""
    letters = "abcdefg"[: rng.randint(2, 7)]

    def fresh(longest):
        return rng.choices(letters, k=rng.randint(0, longest))

    pieces = [fresh(6) for _ in range(3)] + [fresh(2) * rng.randint(2, 6)]
    documents = []
    for _ in range(rng.randint(1, most)):
        made = [word for _ in range(rng.randint(0, 4)) for word in rng.choice([*pieces, fresh(4), fresh(4)])]
        documents.append(rng.choice(documents) if documents and rng.random() < 0.2 else made)
    return documents


def places(documents, passage):
    size = len(passage)
    return [
        (d, at)
        for d, words in enumerate(documents)
        for at in range(len(words))
        if tuple(words[at : at + size]) == passage
    ]


def maximal_repeats(documents, min_length, min_count):
    """Map each item's words to its (document, position) pairs."""
    found = defaultdict(list)
    for d, words in enumerate(documents):
        for start in range(len(words)):
            for stop in range(start + min_length, len(words) + 1):
                found[tuple(words[start:stop])].append((d, start))

    def is_item(size, where):
        before = {documents[d][at - 1] if at else (d,) for d, at in where}
        after = {documents[d][at + size] if at + size < len(documents[d]) else (d,) for d, at in where}
        overlaps = any(d == e and size - (b - a) >= size / 2 for (d, a), (e, b) in pairwise(where))
        return len(where) >= min_count and len(before) > 1 and len(after) > 1 and not overlaps

    return {passage: where for passage, where in found.items() if is_item(len(passage), where)}


def elect(keep_ones, removed, tested=(), labelled=()):
    """Replay the decisions, given oldest first. Map each dropped document to the keeper that it was dropped for."""
    fixed = [d for d in keep_ones if d["mode"] == "fixed"]
    kept, dropped = {d["keeper"] for d in fixed}, {}
    for decision in fixed + [d for d in keep_ones if d["mode"] != "fixed"]:
        left, keeper = decision["members"] - set(dropped), decision["keeper"]
        if decision["mode"] != "fixed" and left:
            keeper = min(
                left, key=lambda d: (d in removed, d != keeper, d not in tested, d not in kept, d not in labelled, d)
            )
        dropped |= {d: keeper for d in left - {keeper} if decision["mode"] == "chosen" or d not in kept}
        kept.add(keeper)
    return dropped


def effect(before, after):
    """Compare two `Model`s, in the fields of an `Effect`."""
    had, has = before.left(), after.left()
    return {
        "tokens": len(had - has),
        "documents": len(after.removed - before.removed),
        "emptied": len({d for d, _ in had} - {d for d, _ in has} - after.removed),
        "tokens_restored": len(has - had),
        "documents_restored": len(before.removed - after.removed),
        "halved": sum(
            2 * sum(at == d for at, _ in has) < sum(at == d for at, _ in had)
            for d in {d for d, _ in had} - after.removed
        ),
    }


class Model:
    """Decisions are dicts, oldest first, of action and passage. On copies the passage is None, and there are members.

    A keep-one has members, keeper and mode. An adjusted passage may name the item that it `settles`.
    """

    def __init__(self, documents, decisions, min_length, min_count, tested=(), labelled=()):
        self.documents, self.decisions, self.min_count = documents, decisions, min_count
        self.sizes = min_length, min_count
        self.struck = {d for decision in self.of("remove") for d, _ in self.tokens([decision])}
        self.dropped = elect(self.of("keep-one"), self.struck, tested, labelled)
        self.removed = self.struck | set(self.dropped)
        self.noise = self.tokens(self.of("noise"))
        ignored_copies = [decision for decision in self.of("ignore") if decision["passage"] is None]
        self.covered = self.noise | self.tokens(self.of("relevant") + ignored_copies)

    @cached_property
    def items(self):
        return maximal_repeats(self.documents, *self.sizes)

    def of(self, action):
        return [decision for decision in self.decisions if decision["action"] == action]

    def holders(self, passage):
        return {d for d, _ in places(self.documents, passage)}

    def tokens(self, decisions):
        passages = [decision["passage"] for decision in decisions if decision["passage"]]
        whole = {d for decision in decisions if not decision["passage"] for d in decision["members"]}
        inside = {(d, at + k) for p in passages for d, at in places(self.documents, p) for k in range(len(p))}
        return inside | {(d, at) for d in whole for at in range(len(self.documents[d]))}

    def left(self):
        remaining = ((d, words) for d, words in enumerate(self.documents) if d not in self.removed)
        return {(d, at) for d, words in remaining for at in range(len(words))} - self.noise

    def live(self, passage):
        return [(d, at) for d, at in self.items[passage] if d not in self.removed]

    def uncovered(self, passage):
        return {(d, at + k) for d, at in self.live(passage) for k in range(len(passage))} - self.covered

    def gain(self, passage):
        """The documents here are too short to weigh less."""
        unseen = self.uncovered(passage) - self.tokens(self.of("ignore"))
        return len(unseen) if 2 * len(unseen) > len(self.uncovered(passage)) else 0

    def is_open(self, passage):
        ignored = any(d["passage"] == passage for d in self.of("ignore"))
        ignored |= any(d.get("settles") == passage for d in self.decisions)
        kept = any(d["passage"] == passage and self.holders(passage) <= d["members"] for d in self.of("keep-one"))
        return len(self.live(passage)) >= self.min_count and bool(self.uncovered(passage)) and not ignored and not kept

    def queue(self, order):
        def key(passage):
            length, count = len(passage), len(self.live(passage))
            priority = {
                "longest": (-length, -count),
                "frequent": (-count, -length),
                "gain": (-self.gain(passage), -length),
            }
            return *priority[order], self.items[passage][0]

        return sorted(filter(self.is_open, self.items), key=key)

    def cleaned(self):
        kept = ((d, words) for d, words in enumerate(self.documents) if d not in self.removed)
        return {d: [word for at, word in enumerate(words) if (d, at) not in self.noise] for d, words in kept}
