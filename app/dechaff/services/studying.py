"""Runs a study on a corpus as it stands, and stores its report. People can go on deciding meanwhile."""

from dataclasses import replace

from dechaff.arrays import join
from dechaff.counting import counted
from dechaff.progress import Progress, silent, stage
from dechaff.repeats.coverage import Coverage
from dechaff.services import studies
from dechaff.services.datasets import dataset_of
from dechaff.services.instance import Instance
from dechaff.services.runs import STUDY, Stored, save
from dechaff.services.snapshot import Snapshot, take_snapshot
from dechaff.services.studies import Words
from dechaff.studies.material import Material
from dechaff.studies.running import run_study
from dechaff.text.cutting import Cuts


def study(
    instance: Instance,
    corpus: str,
    name: str,
    words: Words | None = None,
    user_id: int | None = None,
    progress: Progress = silent,
) -> Stored:
    words = words or Words()
    studies.check(name, *vars(words).values())
    progress(0, "Reading the corpus")
    snapshot = take_snapshot(instance, corpus)
    data = dataset_of(snapshot)
    material = Material(
        data=data.with_corrections(data.corrected),
        ids=[row.name for row in snapshot.rows("name")],
        texts=snapshot.cleaned_texts,
        tokenizer=snapshot.corpus.tokenizer,
        after=lambda count: dataset_of(_rewound(snapshot, count)).with_corrections(data.corrected),
        positive=words.positive.replace(",", " ").split(),
        negative=words.negative.replace(",", " ").split(),
        lexicon=words.read_lexicon(),
        lexicon_name=words.lexicon.name if words.lexicon else "",
    )
    report = run_study(name, material, stage(progress, 0.03, 0.99))
    if changed := sum(bool(data.remaining[at]) for at in data.corrected):
        report["notes"].append(
            f"The labels are the current ones: people changed those of {counted(changed, 'document')}. Corrections "
            "that a model suggested raise its score, so figures can lie above those of the report on cleaning."
        )
    progress(1, "Saving the report")
    return save(snapshot, STUDY + name, report, user_id, decisions=len(snapshot.decisions))


def _rewound(snapshot: Snapshot, count: int) -> Snapshot:
    """Keep only the first `count` decisions, as far as a dataset is concerned."""
    kept, coverage = snapshot.decisions[:count], Coverage(snapshot.text.bounds)
    coverage.apply([ruling for _, ruling in kept])
    noise = [ruling for _, ruling in kept if ruling.action == "noise"]
    cuts = Cuts(snapshot.text, join([ruling.starts for ruling in noise]), join([ruling.stops for ruling in noise]))
    return replace(snapshot, decisions=kept, noise=coverage.noise > 0, remains=coverage.remains, cuts=cuts)
