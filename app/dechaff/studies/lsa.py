"""The concept space of the whole corpus, centred and not: singular values, topics, maps and a dipped document."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.stats import beta

from dechaff.errors import InputError
from dechaff.learn.evaluation.metrics import SIGNIFICANCE
from dechaff.learn.explore.concept_space import dip, directions, ends
from dechaff.learn.explore.fit import common_words, sample
from dechaff.learn.features.counts import Features, word_counts
from dechaff.learn.features.lsa import LSA
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport
from dechaff.studies.runner import StudyInputs
from dechaff.util.arrays import Floats
from dechaff.util.plural import counted
from dechaff.util.progress import Progress

DIMENSIONS = 1250
MAX_DOCUMENTS = 30_000
MAX_WORDS = 50_000
_TOPICS = 6
_SEARCHED = 50
"""The leading components among which those that part the classes are sought."""
_MAPPED = 1200
_COLOURS = 6
_DIPPED_WORDS = 300


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    data = inputs.data
    everyone = np.flatnonzero(data.remaining & (np.diff(data.cleaned.bounds) > 0))
    documents = sample(everyone, MAX_DOCUMENTS)
    min_df = 5 if len(documents) >= 1000 else 2 if len(documents) >= 50 else 1
    counts = common_words(word_counts(data.cleaned, documents), min_df, MAX_WORDS)
    binary = counts.matrix.sign()
    progress(0.05, "Finding the components, centred")
    centred = LSA(DIMENSIONS, centre=True).fit(binary)
    if len(centred.components_) < 2:
        raise InputError("A concept space needs at least three documents that differ in their words and share some.")
    progress(0.5, "Finding the components, not centred")
    spaces = {"centred": centred, "not centred": LSA(DIMENSIONS).fit(binary)}
    progress(0.95, "Drawing the maps")
    points = {way: lsa.transform(binary)[:, :_SEARCHED] for way, lsa in spaces.items()}
    labels, ids = (
        [", ".join(data.labels[at]) for at in documents.tolist()],
        [inputs.ids[at] for at in documents.tolist()],
    )
    values = centred.singular_values_.astype(float)
    shares = (np.cumsum(values**2) / centred.total_).clip(max=1)
    size, elbow = len(values), _elbow(values)
    to_mean = abs(float(spaces["not centred"].components_[0] @ directions(centred.mean_)))
    to_length = abs(_correlation(points["centred"][:, 0], binary.getnnz(axis=1)))
    between = {way: _correlation(each[:, 0], each[:, 1]) for way, each in points.items()}
    parting = _parting(points["centred"], labels)
    best = np.argsort(-parting, kind="stable")[:2].tolist()

    finding = (
        f"{size:,} centred components hold {shares[-1]:.1%} of the variance of {len(documents):,} documents and "
        f"{counted(len(counts.names), 'word')}; the first two hold {shares[1]:.1%}."
    )
    parts = [
        blocks.lines(
            "Scree plot",
            {way: _thinned(lsa.singular_values_) for way, lsa in spaces.items()},
            "Component",
            "Singular value",
            f"The centred curve has its elbow at component {elbow:,}. Not centred, the first component is spent on "
            f"the average document: its cosine with the mean is {to_mean:.3f}.",
            y_kind="number",
            log_x=True,
        ),
        blocks.lines("Variance held", {"centred": _thinned(shares)}, "Components", "Share of the variance", log_x=True),
        blocks.heading("Topics"),
        *(
            _topics(f"Topics, {way}", counts.names, lsa, range(len(lsa.components_))[:_TOPICS])
            for way, lsa in spaces.items()
        ),
        blocks.heading("Maps"),
        *(
            _map(f"Documents, {way}", each, (0, 1), labels, ids, f"The axes correlate at {between[way]:z.2f}.")
            for way, each in points.items()
        ),
        blocks.paragraph(
            f"The first centred component correlates at {to_length:.2f} with a document's number of different words."
        ),
    ]
    if parting.any():
        finding += f" Component {best[0] + 1} parts the classes best: they explain {parting.max():.1%} of its variance."
        caption = f"Chosen by the labels from the first {len(parting)}, which flatters them."
        parts += [
            blocks.heading("The components that part the classes"),
            _map("Documents along those two", points["centred"], best, labels, ids, caption),
            _topics("Their words", counts.names, centred, best),
        ]
    elif len(set(labels) - {""}) > 1:
        finding += f" None of the first {len(parting)} parts the classes more than chance would."
    parts.append(_dipped(counts, centred, ids))
    chosen = f"a random {len(documents):,} of the" if len(documents) < len(everyone) else "all"
    method = (
        f"LSA of whether each word is present in {chosen} {len(everyone):,} cleaned documents, labelled or not. The "
        f"words are those in at least {counted(min_df, 'document')}, up to the {MAX_WORDS:,} commonest, without "
        "punctuation. The elbow is the split of the singular values into two groups with the least spread within "
        f"them. A map shows at most {_MAPPED:,} documents, drawn at random."
    )
    figures = {
        "documents": len(documents),
        "words": len(counts.names),
        "dimensions": size,
        "variance": shares[-1],
        "elbow": elbow,
        "first_component_cosine_with_mean": to_mean,
        "first_component_correlation_with_length": to_length,
        "axes_correlation": between,
        "best_component": best[0] + 1 if parting.any() else None,
        "singular_values": {way: lsa.singular_values_ for way, lsa in spaces.items()},
    }
    seen = "The space is fitted to all the text at once. This study describes the corpus, and tests no classifier."
    return StudyReport(finding, parts, [method], [seen], figures)


def _thinned(values: Floats) -> list[tuple[int, float]]:
    return [(at, float(values[at - 1])) for at in sorted(set(np.geomspace(1, len(values), 50).round().astype(int)))]


def _elbow(values: Floats) -> int:
    return min(range(1, len(values)), key=lambda at: at * values[:at].var() + len(values[at:]) * values[at:].var())


def _correlation(first: Floats, second: Floats) -> float:
    """Zero if either is constant."""
    return float(directions(first - first.mean()) @ directions(second - second.mean()))


def _parting(points: Floats, labels: Sequence[str]) -> Floats:
    """Return the share of each axis's variance, among the labelled documents, that lies between the classes.

    All are zero if the largest is within chance, by an F test with Bonferroni's correction.
    """
    labelled = np.flatnonzero([bool(label) for label in labels])
    classes, codes, sizes = np.unique(np.array(labels)[labelled], return_inverse=True, return_counts=True)
    if not 2 <= len(classes) < len(labelled):
        return np.zeros(points.shape[1])
    centred = points[labelled] - points[labelled].mean(axis=0)
    between = np.array([(np.bincount(codes, axis) ** 2 / sizes).sum() for axis in centred.T])
    shares = between / np.maximum((centred**2).sum(axis=0), 1e-9)
    chance = beta.sf(shares.max(), (len(classes) - 1) / 2, (len(labelled) - len(classes)) / 2)
    return shares * (chance * len(shares) < SIGNIFICANCE)


def _topics(title: str, names: Sequence[str], lsa: LSA, components: Sequence[int]) -> Block:
    groups = {f"Topic {at + 1}": [w for end in ends(names, lsa.components_[at], 8) for w in end] for at in components}
    return blocks.words(title, groups, "The words with the highest weights, then those with the lowest.")


def _map(
    title: str, points: Floats, axes: Sequence[int], labels: Sequence[str], ids: Sequence[str], caption: str
) -> Block:
    coloured = sorted(label for label, _ in Counter(filter(None, labels)).most_common(_COLOURS))
    series: dict[str, list[tuple[float, float, str]]] = {name: [] for name in (*coloured, "(other)", "(no label)")}
    for at in sample(np.arange(len(points)), _MAPPED).tolist():
        name = labels[at] if labels[at] in coloured else "(other)" if labels[at] else "(no label)"
        x, y = points[at, list(axes)].astype(float).round(3)
        series[name].append((x, y, ids[at]))
    across, up = (f"Component {axis + 1}" for axis in axes)
    return blocks.scatter(title, {name: dots for name, dots in series.items() if dots}, across, up, caption)


def _dipped(counts: Features, lsa: LSA, ids: Sequence[str]) -> Block:
    """Dip the document of middling length."""
    sizes = counts.matrix.getnnz(axis=1)
    at = np.argsort(sizes, kind="stable")[len(sizes) - 1 - np.count_nonzero(sizes) // 2]
    size = min(len(lsa.components_), max(2, len(sizes) // 4))
    words = dip(counts.names, lsa.components_[:size], lsa.mean_, counts.matrix[at].indices)
    groups: dict[str, list[tuple[str, float]]] = {"Kept": [], "Gained": [], "Lost": []}
    for each in words:
        groups["Gained" if not each.own else "Kept" if each.level else "Lost"].append((each.word, each.weight))
    return blocks.words(
        "A document dipped in the concept space",
        {f"{name} ({len(some):,})": some[:_DIPPED_WORDS] for name, some in groups.items()},
        f"The words of {ids[at]}, projected on {size:,} centred components and back. A weight under 1/6 is a loss.",
    )
