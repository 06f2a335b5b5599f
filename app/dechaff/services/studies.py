"""Starting studies, running them on a corpus as it stands, and finding their reports."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from dechaff.cleaning.actions import Does
from dechaff.cleaning.coverage import Coverage
from dechaff.errors import InputError
from dechaff.services.corpus import corpora, uploads
from dechaff.services.corpus.snapshot import Snapshot, take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.training import runs
from dechaff.services.training.runs import Stored, save
from dechaff.store.runs import STUDY
from dechaff.studies.catalog import STUDIES, check_study
from dechaff.text.spans import Cuts
from dechaff.util.arrays import join
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, silent, stage

JOB = "study"
MAX_LEXICON_MB = 100


@dataclass(frozen=True)
class Words:
    """What a study may be told about words. Seed words are parted by commas or spaces."""

    positive: str = ""
    negative: str = ""
    lexicon: Path | None = None

    def read_lexicon(self) -> bytes | None:
        if self.lexicon and self.lexicon.stat().st_size > MAX_LEXICON_MB * 10**6:
            raise InputError(f"{self.lexicon.name} is over {MAX_LEXICON_MB} MB, the limit for a lexicon.")
        return self.lexicon.read_bytes() if self.lexicon else None


def check(name: str, *words: object) -> None:
    """Refuse an unknown study, and seed words or a lexicon that it would ignore."""
    check_study(name)
    if any(words) and not STUDIES[name].takes_words:
        takers = ", ".join(other for other, study in STUDIES.items() if study.takes_words)
        raise InputError(f"The study {name!r} uses no seed words and no lexicon. They are for: {takers}.")


def start(
    instance: Instance,
    corpus: str,
    name: str,
    *,
    positive: str = "",
    negative: str = "",
    lexicon: tuple[str, IO[bytes]] | None = None,
    user_id: int | None = None,
) -> jobs.Job:
    """Have the worker run a study. `lexicon` is a file's name and content, which is kept until the job ends."""
    check(name, positive, negative, lexicon)
    corpus = corpora.get_corpus(instance, corpus).name
    upload = uploads.receive(instance, [(lexicon[0].rpartition("/")[2], lexicon[1])]) if lexicon else None
    arguments = {"name": name, "positive": positive, "negative": negative, "upload": upload}
    return jobs.enqueue(instance, JOB, corpus, arguments, user_id)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    name, positive, negative, upload = (job.arguments[key] for key in ("name", "positive", "negative", "upload"))
    lexicon = next((instance.subfolder("uploads") / upload).iterdir()) if upload else None
    return {"run": study(instance, job.corpus, name, Words(positive, negative, lexicon), job.user_id, progress).id}


def list_jobs(instance: Instance, corpus: str) -> list[jobs.Job]:
    """Return the jobs of a corpus's studies, ended or not, oldest first."""
    return jobs.list_jobs(instance, JOB, corpus)[::-1]


def list_studies(instance: Instance, corpus: str) -> list[Stored]:
    """Return a corpus's finished studies as `runs.listed` does."""
    return runs.listed(instance, corpus, get_study, study=True)


def get_study(instance: Instance, corpus: str, run_id: int) -> Stored:
    return runs.load_one(instance, corpus, run_id, study=True)


def study(
    instance: Instance,
    corpus: str,
    name: str,
    words: Words | None = None,
    user_id: int | None = None,
    progress: Progress = silent,
) -> Stored:
    from dechaff.services.training.datasets import dataset_of
    from dechaff.studies.runner import StudyInputs, run_study

    words = words or Words()
    check(name, *vars(words).values())
    progress(0, "Reading the corpus")
    snapshot = take_snapshot(instance, corpus)
    data = dataset_of(snapshot)
    material = StudyInputs(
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
    noise = [ruling for _, ruling in kept if Does.CUT_TEXT in ruling.action.does]
    cuts = Cuts(snapshot.text, join([ruling.starts for ruling in noise]), join([ruling.stops for ruling in noise]))
    return replace(snapshot, decisions=kept, noise=coverage.noise > 0, remains=coverage.remains, cuts=cuts)
