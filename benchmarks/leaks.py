"""What the report finds with no decision made."""

from collections.abc import Sequence

from sklearn.datasets._twenty_newsgroups import strip_newsgroup_footer, strip_newsgroup_header, strip_newsgroup_quoting

from benchmarks.harness import Lines, Scratch, case, prepared, read_rows, write_rows


def _stripped_by_peer() -> float:
    """Return the accuracy on `20news` as `fetch_20newsgroups(remove=("headers", "footers", "quotes"))` gives it."""
    scratch = Scratch()
    rows = (
        row | {"text": strip_newsgroup_quoting(strip_newsgroup_footer(strip_newsgroup_header(row["text"])))}
        for row in read_rows(prepared("20news"))
    )
    scratch.run("import", "c", write_rows(scratch.folder / "stripped.jsonl", rows))
    return scratch.json("train", "c")["conditions"]["imported"]["accuracy"]


@case("20news", "polarity", "bbc-news", "waimai", "scale")
def leaks(names: Sequence[str]) -> Lines:
    """The default model's fall from `imported` to `stripped`, the items that account for it, and held-out groups.

    On `20news`, the same model and split are also run on the text that scikit-learn's functions leave.
    """
    for name in names:
        report = Scratch.holding(name).json("train", "c")
        imported, stripped = (report["conditions"][key][report["metric"]] for key in ("imported", "stripped"))
        yield f"{name}: imported {imported:.1%}, stripped {stripped:.1%}, a fall of {100 * (imported - stripped):z.1f}"
        if name == "20news":
            peer = _stripped_by_peer()
            yield f"  stripped by scikit-learn {peer:.1%}; {(imported - stripped) / (imported - peer):.0%} of that fall"
        if away := report["stripping"]:
            yield "  {token_share:.1%} of the tokens; alone {alone:.1%}, the majority class {majority:.1%}".format(
                **away
            )
            yield from (f"  {item['share']:.0%} of the fall: {item['text'][:80]!r}" for item in away["culprits"])
        for held in report["groups"]:
            yield "  by {column}: held out {score:.1%}, random folds {random_score:.1%}".format(**held)
