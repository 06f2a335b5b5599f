"""Orientation from seed words, and similarity to a lexicon's categories and other documents, alone and as features."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dechaff.errors import InputError
from dechaff.formats.readers.lexicon import read_lexicon
from dechaff.learn.evaluation.curves import ranking
from dechaff.learn.evaluation.fold_fit import Fold, Trial
from dechaff.learn.evaluation.folds import SEED
from dechaff.learn.explore.concept_space import ends
from dechaff.learn.explore.orientation import WINDOW, Anchors, Finder, Orientation, pseudo_documents
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport
from dechaff.studies.runner import (
    INTERVALS,
    WORDS,
    Result,
    StudyInputs,
    StudyRunner,
    against,
    compare,
    curves,
    dimensions,
    pool_in_words,
)
from dechaff.text.tokens import words_of_each
from dechaff.util.arrays import Bools, Floats
from dechaff.util.plural import counted, with_and
from dechaff.util.progress import Progress, stage

DEFAULTS = {
    "positive": ("good", "nice", "excellent", "positive", "fortunate", "correct", "superior"),
    "negative": ("bad", "nasty", "poor", "negative", "unfortunate", "wrong", "inferior"),
}
"""Those of Turney and Littman (2003)."""


@dataclass(frozen=True)
class Seeds:
    anchors: Anchors
    document_frequency: dict[str, dict[str, int]]
    """By side and seed: how many remaining documents have it."""
    missing: list[str]
    """The sides of which no seed is in two documents."""
    categories: list[str]
    """The names of the rows of `anchors.categories`."""


def prepare(inputs: StudyInputs, runner: StudyRunner, dimensions: int) -> Seeds:
    """Refuse words of the user's own that the corpus lacks. The default ones may be missing."""
    recipe = replace(WORDS, projection="pca", dimensions=dimensions).resolved()
    condition = runner.experiment.condition(recipe)
    names, documents = condition.features.names, np.concatenate([runner.split.documents, condition.pool])
    remaining = inputs.data.remaining[documents]
    finder = Finder(inputs.data.cleaned, documents, names)
    given = {"positive": inputs.positive, "negative": inputs.negative}
    document_frequency, found = {}, {}
    for side, own in given.items():
        seeds = list(own or DEFAULTS[side])
        phrases = dict(zip(seeds, words_of_each(seeds, inputs.tokenizer), strict=True))
        document_frequency[side] = {
            s: int(remaining[np.unique(finder.rows(finder.find(phrases[s])))].sum()) for s in phrases
        }
        found[side] = [phrases[seed] for seed in phrases if document_frequency[side][seed] > 1]
        if own and not found[side]:
            raise InputError(f"None of the {side} seed words is in two documents. Choose words that this corpus uses.")
    if found["positive"] and set(found["positive"]) == set(found["negative"]):
        raise InputError("The positive and the negative seed words that this corpus uses are the same. Give opposites.")
    lexicon = {} if inputs.lexicon is None else read_lexicon(inputs.lexicon, inputs.lexicon_name or "The lexicon")
    entries = list({entry: None for words in lexicon.values() for entry in words})
    phrase_of = dict(zip(entries, words_of_each(entries, inputs.tokenizer), strict=True))
    categories = pseudo_documents([[phrase_of[entry] for entry in words] for words in lexicon.values()], names)
    used = categories @ (condition.features.matrix[remaining].getnnz(axis=0) > 1) > 0
    if lexicon and not used.any():
        raise InputError(f"No word of {inputs.lexicon_name} is in two documents. Is it in the corpus's language?")
    near = [finder.near(phrases) for phrases in found.values()]
    anchors = Anchors(pseudo_documents(list(found.values()), names), near, categories[used], recipe)
    missing = [side for side, phrases in found.items() if not phrases]
    return Seeds(anchors, document_frequency, missing, [name for name, kept in zip(lexicon, used, strict=True) if kept])


TRANSDUCTIVE = (
    "What the seed words say by themselves (the word lists, and the tables of that section) is worked out once from "
    "all the text, that of the documents being judged included. No classifier uses it."
)
_SHOWN = 15


def describe(runner: StudyRunner, seeds: Seeds) -> tuple[list[Block], dict[str, Any]]:
    """Return the blocks and their figures."""
    condition, split = runner.experiment.condition(seeds.anchors.recipe), runner.split
    seen = np.flatnonzero(runner.experiment.dataset.remaining[np.concatenate([split.documents, condition.pool])])
    rows = np.flatnonzero(condition.present)
    whole = Orientation(seeds.anchors, condition.features, seen, rows)
    columns = whole.basis.columns
    names = [condition.features.names[at] for at in columns.tolist()]
    by_word = {"PMI": whole.word_pmi, "LSA": whole.word_lsa()}
    by_document = {"PMI": whole.pmi(), "LSA": whole.lsa(), "LSA, stretched": whole.lsa(1)}

    others = seeds.anchors.seeds[:, columns].getnnz(axis=0) == 0
    spread = condition.features.matrix[seen].getnnz(axis=0)[columns]
    shown = others & (spread >= max(2, len(seen) // 200))
    groups = {}
    for way, weights in by_word.items():
        groups[f"{way}, positive"], groups[f"{way}, negative"] = ends(names, weights * shown, _SHOWN)
    parts = [blocks.words("The words that lean most", groups, "The seeds themselves and rare words are left out.")]

    truth = split.truth[rows].tocsc()
    members = {name: truth[:, at].indices for at, name in enumerate(split.classes) if truth[:, at].nnz}
    order = sorted(members, key=lambda name: -by_document["PMI"][members[name]].mean())
    means = [(n, len(members[n]), *(each[members[n]].mean() for each in by_document.values())) for n in order[:100]]
    heads = {"Class": "text", "Documents": "number"} | dict.fromkeys(by_document, "number")
    parts.append(blocks.table("Mean orientation by class", heads, means))
    figures: dict[str, Any] = {}
    if runner.planes == 1:
        figures["positive_class"] = positive = order[0]
        caption = (
            f"A document is called “{positive}”, the class with the higher mean PMI, if its orientation is above zero. "
            "The ROC area needs no threshold; chance is 50%."
        )
        is_member = np.isin(np.arange(len(rows)), members[positive])
        figures["unsupervised"] = _judge(by_document, is_member)
        parts.append(_table("Documents by their sign", figures["unsupervised"], caption))
    sides = [[at for at, n in enumerate(seeds.categories) if n.lower().startswith(s)] for s in ("positiv", "negativ")]
    good, bad = (seeds.anchors.categories[side][:, columns].getnnz(axis=0) > 0 for side in sides)
    judged = others & (good != bad)
    if good[judged].any() and bad[judged].any():
        caption = f"The {judged.sum():,} words of the corpus that the lexicon calls either positive or negative."
        scores = {way: weights[judged] for way, weights in by_word.items()}
        figures["lexicon_words"] = _judge(scores, good[judged])
        parts.append(_table("Words by their sign", figures["lexicon_words"], caption))
    return parts, figures


def _judge(scores: dict[str, Floats], truth: Bools) -> dict[str, dict[str, float | None]]:
    return {
        way: {"accuracy": ((each > 0) == truth).mean(), "roc_auc": ranking(truth, each).roc_auc}
        for way, each in scores.items()
    }


def _table(title: str, judged: dict[str, dict[str, float | None]], caption: str) -> Block:
    columns = {"Orientation": "text", "Accuracy": "percent", "ROC area": "percent"}
    return blocks.table(title, columns, [(way, *each.values()) for way, each in judged.items()], caption)


RANDOM = 181
"""As many as the thesis compares with, unless a lexicon has another number of categories."""
POWERS = (0, 0.5, 1, 2)
_CELLS = 10**7
"""Cosines between documents in one fold."""
PMI, LSA, CATEGORIES, STRETCHED = "PMI orientation", "LSA orientation", "similarity to categories", "all components"


@dataclass(frozen=True)
class _Feature:
    """A trial's `extra`. A fold's space is fitted by the first that needs it."""

    anchors: Anchors
    kind: str
    amount: float = 0
    """The power of the stretching, or the number of documents."""

    def __call__(self, fold: Fold) -> Floats:
        if Orientation not in fold.memo:
            fold.memo[Orientation] = Orientation(self.anchors, fold.features, fold.seen, fold.rows)
        fitted: Orientation = fold.memo[Orientation]
        match self.kind:
            case "pmi":
                return fitted.pmi()[:, None]
            case "lsa":
                return fitted.lsa(self.amount)[:, None]
            case "seeds":
                return fitted.to_seeds()
            case "both":
                return np.column_stack([fitted.pmi(), fitted.to_seeds()])
            case "components":
                return fitted.points * fitted.stretch(self.amount)
            case "categories":
                return fitted.to_categories()
        training = np.flatnonzero(np.isin(fold.rows, fold.seen))
        return fitted.to_documents(np.random.default_rng([SEED, fold.number]).permutation(training)[: int(self.amount)])


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner = StudyRunner(inputs.data)
    # With as many dimensions as documents, words that keep the same company would not be drawn together.
    size = min(dimensions(runner, (50, 100, 250, 500))[-1], max(2, (runner.training + runner.unlabelled) // 3))
    progress(0, "Finding the seed words")
    seeds = prepare(inputs, runner, size)
    trials = _trials(runner, seeds)
    stretching = {} if seeds.missing else _stretching(seeds.anchors)
    found = runner.run({**trials, **stretching}, stage(progress, 0.05, 0.9))
    results = {name: found[name] for name in trials}
    words = results["words"]
    parts = [
        runner.dots("What a classifier makes of each kind of feature", results),
        runner.table("Against the words", results, against(words, results), "the words", {"features": "Features"}),
    ]
    figures = {"dimensions": size, "seeds": seeds.document_frequency, "categories": len(seeds.categories)}
    if seeds.missing:
        finding = (
            f"Orientation cannot be measured: no default {' or '.join(seeds.missing)} seed word is "
            "in two documents. They are English; give positive and negative words that this corpus uses. "
        )
    else:
        finding = (
            f"Orientation from the seed words, as the only feature, gives {results[PMI].score:.1%} {runner.measure} by "
            f"PMI and {results[LSA].score:.1%} by LSA. "
        )
        parts += _stretched(runner, {key: found[key] for key in stretching})
        progress(0.9, "Scoring the words")
        described, more = describe(runner, seeds)
        parts += [blocks.heading("What the seed words say by themselves"), *described]
        figures |= more
    if seeds.categories:
        finding += f"Similarity to the lexicon's categories gives {results[CATEGORIES].score:.1%}. "
    compared = [f"{name} {result.score:.1%}" for name, result in results.items() if name.endswith("documents")]
    finding += f"Plain words give {with_and([f'{words.score:.1%}', *compared])}."
    if not runner.split.multilabel:
        truth = words.answers.truth
        finding += f" The commonest class is {truth.getnnz(axis=0).max() / truth.shape[0]:.1%} of the documents tested."
    rows = [(seed, side, count) for side, counts in seeds.document_frequency.items() for seed, count in counts.items()]
    parts.append(blocks.table("The seed words", {"Seed": "text", "Side": "text", "Documents": "number"}, rows))
    method = (
        f"Each setting is a linear SVM with the default C. Similarity is the cosine in up to "
        f"{counted(size, 'dimension')} of centred LSA on whether each word is present. {pool_in_words(runner)} "
        "A set of words is folded in as one document, without subtracting the mean. A word's PMI orientation is the "
        f"log ratio of its rates within {WINDOW} tokens of a positive and of a negative seed, counted in the same text "
        "and shrunk towards zero; a document's is the mean over its words."
    )
    return runner.report(finding, parts, method, [] if seeds.missing else [TRANSDUCTIVE], **figures)


def _alone(anchors: Anchors, kind: str, amount: float = 0) -> Trial:
    return Trial(replace(WORDS, scaling="centre"), extra=_Feature(anchors, kind, amount), extra_only=True)


def _trials(runner: StudyRunner, seeds: Seeds) -> dict[str, Trial]:
    anchors, trials = seeds.anchors, {}
    if not seeds.missing:
        trials[PMI], trials[LSA] = _alone(anchors, "pmi"), _alone(anchors, "lsa")
        trials["similarity to both sets of seeds"] = _alone(anchors, "seeds")
    if seeds.categories:
        trials[CATEGORIES] = _alone(anchors, "categories")
    few, many = min(len(seeds.categories) or RANDOM, runner.training // 2), _CELLS // runner.documents
    few = max(few, 2)
    trials[f"similarity to {few:,} random documents"] = _alone(anchors, "documents", few)
    if many > few:
        which = "all training" if many >= runner.documents else f"{many:,} random"
        trials[f"similarity to {which} documents"] = _alone(anchors, "documents", many)
    trials["words"] = Trial(WORDS)
    if not seeds.missing:
        trials["words and orientation"] = Trial(replace(WORDS, scaling="z-score"), extra=_Feature(anchors, "both"))
    if seeds.categories:
        trials["words and categories"] = Trial(WORDS, extra=_Feature(anchors, "categories"))
    return trials


def _stretching(anchors: Anchors) -> dict[tuple[str, float], Trial]:
    kinds = {LSA: "lsa", STRETCHED: "components"}
    return {(name, power): _alone(anchors, kind, power) for name, kind in kinds.items() for power in POWERS}


def _stretched(runner: StudyRunner, results: dict[tuple[str, float], Result]) -> list[Block]:
    changes = compare({key: (results[key[0], 0], result) for key, result in results.items() if key[1]})
    return [
        blocks.heading("Stretching along the bipolar axes"),
        blocks.paragraph(
            "Each axis of the concept space is multiplied by the gap between the positive and the negative seeds "
            "along it, raised to a power. At power 0 nothing is stretched."
        ),
        blocks.lines(f"{runner.axis} by stretching", curves(results), "Power", runner.axis, INTERVALS),
        runner.table("Against no stretching", results, changes, "power 0", label="{}, power {}"),
    ]
