"""The worker's part in labelling: fit on the labels so far, rank the open documents, measure on the random share."""

import numpy as np

from dechaff.learn.asking import Asker, affordable
from dechaff.learn.metrics import summarise
from dechaff.progress import Progress, silent
from dechaff.services import rankings
from dechaff.services.asking import pool_of
from dechaff.services.instance import Instance
from dechaff.services.rankings import Accuracy, Ranking
from dechaff.services.snapshot import snapshot_of
from dechaff.services.view import viewing

FEWEST_MEASURED = 10


def refit(instance: Instance, corpus: str, progress: Progress = silent) -> Ranking:
    progress(0, "Reading the labels")
    with viewing(instance, corpus) as (view, db):
        snapshot, pool = snapshot_of(instance, view, db), pool_of(view)
    labels, answered = snapshot.current_labels(), int(np.count_nonzero(pool.answered))
    labelled = pool.usable & np.array([bool(names) for names in labels], bool)
    sample = pool.draw.sample(pool.answered & labelled, pool.drawn, pool.waiting)
    known, candidates = affordable(np.flatnonzero(labelled), pool.answered, pool.waiting, answered)
    sample = sample[np.isin(sample, known)]

    text = snapshot.text.without(snapshot.noise) if snapshot.noise.any() else snapshot.text
    asker = Asker(text, np.union1d(known, candidates), labels, multi=snapshot.multi)
    progress(0.3, "Choosing documents")
    ranked, accuracy = asker.rank(known, candidates, sample[pool.drawn[sample]]), None
    if ranked is not None and len(sample) >= FEWEST_MEASURED:
        progress(0.5, "Measuring accuracy")
        figures = summarise(asker.cross_validate(known, sample, pool.draw.groups))
        accuracy = Accuracy(figures["accuracy"], tuple(figures["interval"]), len(sample))
    ranking = Ranking(snapshot.revision, answered, 0 if ranked is None else len(known), ranked or [], accuracy)
    progress(1, "Saving")
    rankings.save(instance, snapshot.corpus, ranking)
    return ranking
