"""Writes docs/papers.md from the studies' results. What has not been run is named as such."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from benchmarks import harness
from benchmarks.papers import figures as published
from dechaff.studies.catalog import STUDIES

Found = dict[str, Any]
PLOT = "only in a plot"
NOT_RUN = "not run"
MEAN = "first_component_cosine_with_mean"
MODELS_DIFFER = (
    "Our SVM has the paper's micro-F1 but a far lower macro-F1: its threshold stays at zero, where it seldom gives a "
    "rare label, so precision is higher and recall lower. Our `llsf` is ahead of theirs, and is another method in two "
    "ways: a ridge takes the place of their truncated SVD, and its thresholds are tuned for micro-F1 inside the "
    "training part. The lecture does not give the settings of their neural net, so we cannot say why ours is ahead."
)
BREAK_EVEN_DIFFERS = (
    "Ours is each class's precision where it equals recall, averaged by class size. The lecture gives Dumais's as the "
    "mean of precision and recall, and neither paper's features or way of averaging, so gaps of a few points are not "
    "findings. The large ones are between the papers too: their Rocchio is 18 points apart, and ours is near "
    "Joachims's. Our naive Bayes is multinomial on all words, and is weakest on narrow classes such as wheat and corn, "
    "where one word decides and the rest of the story drowns it. Unlike Joachims's, our kernels gain nothing: the "
    "linear SVM already ranks better than any of his."
)

INTRODUCTION = """# The papers' figures beside ours

`python -m benchmarks papers` runs every [study](studies.md) and writes this page. It keeps each result in a scratch
folder (`--folder`), so a stopped run resumes; empty the folder to measure anew.

The papers are the thesis of Berendsen (2010), and lecture 17 of Stanford's CS276A, which quotes Yang and Liu (1999),
Joachims (1998) and Dumais and others (1998). Their figures are those of their text and tables. Where one is only in a
plot, which the text that we have lacks, their words stand in for it. In each section, the quotation is our report's
finding.

## The thesis, on `polarity`

Figures are accuracy in percent, with the reach of the 95% interval; the thesis gives errors, turned round here. Three
things differ throughout, so read a gap inside the intervals as none:

- **The reviews.** The thesis has 1,929 labelled reviews, from its own reading of the HTML. `polarity` is the 2,000 of
  Pang and Lee, as they published them, on their ten folds.
- **The unlabelled pool.** The thesis has over 27,000 reviews. Ours is the 5,006 of `scale`, imported without labels.
- **Test text.** The thesis fits one projection to all reviews, test reviews included. Ours are fitted in each fold,
  without them, unless marked transductive."""


def page(found: Found, decisions: int) -> str:
    sections = [INTRODUCTION, *thesis(found, decisions), *lecture(found), *targets(found), *times(found)]
    return "\n\n".join(map(wrapped, sections)) + "\n"


def wrapped(text: str) -> str:
    quoted = "> " * text.startswith(">")
    return text if "\n" in text else textwrap.fill(text, 120, subsequent_indent=quoted, break_on_hyphens=False)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(harness.table(head, rows))


def opening(found: Found, name: str, title: str) -> Iterator[str]:
    yield f"### {title}"
    yield f"> {found[name]['finding']}" if name in found else "This study has not been run."


def figure(found: Found, name: str, *path: str | int, form: str = "") -> str:
    if name not in found:
        return NOT_RUN
    value = found[name]["figures"]
    for step in path:
        value = value[step]
    return format(value, form)


def scores(found: Found, name: str, *settings: str) -> str:
    if name not in found:
        return NOT_RUN
    results = [found[name]["figures"]["results"][setting] for setting in settings]
    if len(results) > 1:
        return ", ".join(f"{100 * result['score']:.1f}" for result in results)
    return f"{100 * results[0]['score']:.1f} ± {50 * (results[0]['high'] - results[0]['low']):.1f}"


def beside(*rows: tuple[str, str, str]) -> str:
    return table(("", "thesis", "ours"), rows)


def thesis(found: Found, decisions: int) -> Iterator[str]:
    yield from opening(found, "cost", "The cost of errors (5.3)")
    yield beside(
        ("the default C", "0.0029, on one fold", figure(found, "cost", "default_cost", form=".4f")),
        ("a hard margin", "84.1 on one fold, flat for C from 2⁻³ to 2¹⁵", scores(found, "cost", "hard margin")),
        ("with the default C", "higher", scores(found, "cost", "default C")),
        ("a nested search", "not useful, on that grid", scores(found, "cost", "nested search")),
    )
    yield (
        "The thesis's grid starts at some 40 times the default C, where the margin is already hard, which is why its "
        "line is flat. Ours is in multiples of the default, from 1/16 up. The thesis describes the default as one over "
        "the mean length of the vectors; its 0.0029 is one over the square of that, as in SVMlight and here."
    )

    yield from opening(found, "features", "Counts against binary features (5.4, figure 5.1)")
    yield beside(
        ("binary", PLOT, scores(found, "features", "binary")),
        ("counts", f"{PLOT}: significantly worse", scores(found, "features", "counts")),
        ("tf-idf of unit length", "not tried", scores(found, "features", "tf-idf, unit length")),
    )
    yield (
        "The thesis wonders why counts do so badly. A few frequent words make up most of a vector of counts; "
        f"with the logarithm of the counts, accuracy is back at {scores(found, 'features', 'log counts')}."
    )

    yield from opening(found, "vocabulary", "How many words (5.5, figure 5.2)")
    hard = scores(found, "vocabulary", *(f"hard margin, at least {least}" for least in (2, 5, 10)))
    yield beside(("hard margin; words in 2, 5, 10 documents", f"{PLOT}: no significant difference", hard))

    yield from opening(found, "cleaning", "Noise removal (5.6)")
    made = found["cleaning"]["figures"]["decisions"] if "cleaning" in found else decisions
    yield beside(
        ("with noise", "86.1 ± 1.7", scores(found, "cleaning", "decisions: 0")),
        ("without", "87.0 ± 1.8, not significant", scores(found, "cleaning", f"decisions: {made}")),
        ("words removed", "over 12%", figure(found, "cleaning", "tokens_removed", form=".1%")),
    )
    yield (
        f"Our {made} decisions are simulated: the longest passages, all answered `noise`, with no pool imported. The "
        "thesis's took a person two hours. Less goes here because `polarity` is plain review text, without the headers "
        "of the HTML that the thesis started from."
    )

    yield from opening(found, "lsa", "The concept space (5.7, figures 5.3 and 5.4, table 5.1)")
    correlation = {
        way: figure(found, "lsa", "axes_correlation", way, form="z.2f") for way in ("centred", "not centred")
    }
    yield beside(
        ("words in 5 documents", "over 50,000", figure(found, "lsa", "words", form=",")),
        ("first component, not centred", "along the mean", "cosine " + figure(found, "lsa", MEAN, form=".3f")),
        ("first two axes, not centred", f"{PLOT}: negatively correlated", correlation["not centred"]),
        ("first two axes, centred", f"{PLOT}: uncorrelated", correlation["centred"]),
        ("elbow of the scree plot", PLOT, figure(found, "lsa", "elbow")),
    )
    yield (
        "A quarter as many reviews hold fewer words. Uncentred axes are orthogonal, so they correlate only as far as "
        "both have a mean away from zero; the thesis judged that by eye, on other reviews. The topics of "
        "table 5.1 are of those reviews too, and are not compared."
    )

    yield from opening(found, "projection", "Projections (5.8, 6.1.2, figures 5.5 and 5.6)")
    yield from projections(found)

    yield from opening(found, "learning-curve", "Fewer labels (5.9, figure 5.7, tables 5.2 and 5.3)")
    yield from learning_curve(found)

    yield from opening(found, "added-components", "Components added to the words (5.10, figure 5.8)")
    added = scores(found, "added-components", *(f"words + {count}" for count in (10, 25, 50, 100, 250)))
    yield beside(
        ("words alone", PLOT, scores(found, "added-components", "words")),
        ("with 10, 25, 50, 100, 250 components", f"{PLOT}: no difference", added),
    )

    yield from opening(found, "orientation", "Semantic orientation (5.11, figure 5.9)")
    yield from orientation(found)


def projections(found: Found) -> Iterator[str]:
    results = found["projection"]["figures"]["results"] if "projection" in found else {}
    counts = ("10", "250", "500", "750", "1,250")
    said = {
        "LSA": "on a par with the words from 250",
        "PCA": "no better than LSA",
        "PCA of the labelled text": "the same; 86.0 ± 1.9 with all 1,929",
        "random": "not tried; 6.1.2 guesses that it may do as well",
    }
    rows = [
        (name, words, *(f"{100 * r['score']:.1f}" if (r := results.get(f"{name}, {n}")) else "–" for n in counts))
        for name, words in said.items()
    ]
    yield table(("", f"thesis ({PLOT})", *counts), rows)
    yield (
        "With the pool, we need more than the thesis's 250 dimensions to reach the words. Our "
        "components have not seen the test reviews, and most of their text is the pool, which four authors wrote: "
        "without it, PCA does at least as well, and the thesis too found that a pool does not help. A random "
        "projection keeps distances only roughly, and the classes differ by a small part of them, so the guess of "
        "6.1.2 fails at these sizes."
    )


def learning_curve(found: Found) -> Iterator[str]:
    shares, name = ("5%", "25%", "50%", "75%", "100%"), "learning-curve"
    said = {
        "inductive, {}": PLOT,
        "transductive, {}": "clearly better at 5% only",
        "inductive, {} by class": "not tried",
        "transductive, {} by class": "not tried",
        "transductive on PCA, {} by class": "no different from the words",
    }
    rows = [
        (model.format("drawn").removesuffix(", drawn"), words, *(scores(found, name, model.format(n)) for n in shares))
        for model, words in said.items()
    ]
    yield table(("", "thesis", *shares), rows)
    if name in found:
        ours = [block["groups"] for block in found[name]["blocks"] if block["type"] == "words"]
        shared = [
            sum(word["word"] in theirs[group["name"]].split() for group in groups for word in group["words"])
            for groups, theirs in zip(ours, (published.TOP_WORDS, published.PROJECTED_WORDS), strict=True)
        ]
        wrong = f"{figure(found, name, 'always_wrong', form='.1%')}, of {figure(found, name, 'models')} models"
        yield beside(
            ("wrong in every model", "2.43%, of 15 models", wrong),
            ("top words", "20 of each class", f"{shared[0]} of those 40 are among ours"),
            ("top words, projected back", "20 of each class", f"{shared[1]} of those 40 are among ours"),
        )
    yield (
        "Drawn at random, as in the thesis, few labels have uneven classes, which tilts the inductive SVM towards the "
        "larger one. Most of the transductive gain is the undoing of that tilt, as the rows drawn by class show. The "
        "thesis's top words are one fold's; ours are a mean over the folds."
    )


def orientation(found: Found) -> Iterator[str]:
    name = "orientation"
    results = found[name]["figures"]["results"] if name in found else {}
    few, *_, every = [setting for setting in results if setting.endswith("documents")] or ["", ""]
    yield beside(
        ("similarity to seed words", "hardly above chance", scores(found, name, "similarity to both sets of seeds")),
        ("to the General Inquirer's categories", "72.2 ± 2.5", scores(found, name, "similarity to categories")),
        ("to as many random reviews", "81.4 ± 2.4", scores(found, name, few)),
        ("to all reviews", "86.5 ± 1.9", scores(found, name, every)),
        ("words and categories", "no better than words", scores(found, name, "words and categories")),
    )
    yield (
        f"Our space has {figure(found, name, 'dimensions')} dimensions and the thesis's 1,250. Our seeds are seven "
        "words a side, where the thesis adds a dictionary of emotions. All reviews are, for us, all training reviews. "
        "Both kinds of list do better here. The likely cause, which we have not isolated, is that we fold a set of "
        "words in without subtracting the mean review, which would swamp a short list, and centre the cosines."
    )


def lecture(found: Found) -> Iterator[str]:
    yield "## The lecture, on `reuters`"
    yield (
        "The ModApte split, with 90 classes. The study leaves copies of a test story out of training, which the papers "
        "did not; [the targets](#targets) are measured with them in. Each cell is the paper's figure, then **ours**."
    )
    yield from opening(found, "reuters", "Yang and Liu (1999)")
    rows = [
        (
            model,
            *(
                f"{theirs:{form}} **{figure(found, 'reuters', 'models', model, key, form=form)}**"
                for theirs, key, form in zip(row, published.YANG_LIU_COLUMNS, [".3f"] * 4 + [".5f"], strict=True)
            ),
        )
        for model, row in published.YANG_LIU.items()
    ]
    yield table(("model", *published.YANG_LIU_COLUMNS.values()), rows)
    yield MODELS_DIFFER
    rows = [
        (
            pair.replace(" ", " against "),
            *(f"`{mark}` **`{figure(found, 'reuters', 'tests', pair, n)}`**" for n, mark in enumerate(marks.split())),
        )
        for pair, marks in published.YANG_LIU_TESTS.items()
    ]
    yield table(("", "s-test", "S-test", "T-test", "T′-test"), rows)
    yield (
        "`>>` and `>`: the first is better, at 0.01 and 0.05; `~`: within noise. Our tests are two-sided, and count a "
        "group of copies once. Where a mark is turned round, so are the scores above."
    )

    def point(model: str, *path: str) -> str:
        return "**" + figure(found, "reuters", "break_even", model, *path, form=".1%").rstrip("%") + "**"

    yield "### Break-even: Dumais and others (1998)"
    paths = {name: ("classes", name) for name in published.CLASSES} | {"all classes": ("micro_break_even",)}
    rows = [
        (name, *(f"{theirs[n] or '–'} {point(model, *path)}" for model, theirs in published.DUMAIS.items()))
        for n, (name, path) in enumerate(paths.items())
    ]
    yield table(("class", *published.DUMAIS), rows)
    yield "### Break-even: Joachims (1998)"
    cells = [f"{theirs} {point(model, 'micro_break_even')}" for model, theirs in published.JOACHIMS.items()]
    yield table(("", *published.JOACHIMS), [("all classes", *cells)])
    yield BREAK_EVEN_DIFFERS


def targets(found: Found) -> Iterator[str]:
    yield "## Targets"
    yield "On the published folds and the text as imported, copies included."
    rows = []
    for draw in ("at random", "by class"):
        without, with_test = found["few-labels"][draw] if "few-labels" in found else (None, None)
        measured = (f"{with_test} against {without}", verdict(with_test - without >= 3)) if without else [NOT_RUN] * 2
        rows.append((f"`polarity`, `tsvm` against `thesis`, 5% of the labels {draw}", "a gain of 3 points", *measured))
    for model, (_, _, theirs, *_) in published.YANG_LIU.items():
        ours = found["reuters-imported"][model]["micro_f1"] if "reuters-imported" in found else None
        measured = (NOT_RUN, NOT_RUN) if ours is None else (f"{ours:.3f}", verdict(ours >= theirs - 0.02))
        rows.append((f"`reuters`, micro-F1 of `{model}`", f"{theirs:.3f}, less 0.02 at most", *measured))
    yield table(("measure", "target", "ours", "met"), rows)
    yield (
        "The first two rows are means of ten draws; [transduction.md](transduction.md) has the method and the speed. "
        "The target is the thesis's experiment, which draws at random; the second row shows how much rests on that."
    )


def times(found: Found) -> Iterator[str]:
    yield "## Time and memory"
    cores = sorted({report["used"]["cores"] for report in found.values() if "used" in report})
    yield (
        f"Whole commands, on {' or '.join(map(str, cores)) or 'no'} cores. Processor time is summed over a command's "
        "processes; a clock time above it means that other work had the cores. Memory is the peak of the largest "
        "process, and there is at most one for each core. The limits are 180 s on `polarity`, 600 s on `reuters`, and "
        "4 GB."
    )
    rows = []
    for key in (*STUDIES, "reuters"):
        used = found[key]["used"] if key in found else None
        cells = [f"{used['seconds']:.0f} s", f"{used['processor']:.0f} s", f"{used['peak_gb']:.2f} GB"] if used else []
        rows.append(("`models` on `reuters`" if key == "reuters" else f"`{key}`", *(cells or [NOT_RUN] * 3)))
    yield table(("study", "clock", "processor", "memory"), rows)


def verdict(met: bool) -> str:
    return "yes" if met else "**no**"
