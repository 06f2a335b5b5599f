"""Commands that use a saved model."""

import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

import click
import orjson

from dechaff.cli.common import (
    IN_PATH,
    OUT_FILE,
    answer,
    check_ending,
    command,
    exact_option,
    instance_folder,
    open_for_output,
    open_instance,
    progress_line,
    read_options,
    tell,
    wants_json,
)
from dechaff.errors import InputError, NotFoundError
from dechaff.util.files import write_whole
from dechaff.util.plural import counted

if TYPE_CHECKING:
    from dechaff.model.model import Model
    from dechaff.services.training.models import SavedModelInfo
    from dechaff.services.training.predict import Summary


_run_option = click.option("--run", type=int, help="Use the model of this run, not the latest.")


def _model_and_input(function: Callable[..., None]) -> Callable[..., None]:
    function = click.argument("path", type=IN_PATH)(_run_option(function))
    return click.argument("corpus")(function)


def _introduce(about: dict[str, Any], kept: "SavedModelInfo | None" = None) -> None:
    tell(f"Model: {about['model']}" + (f", from run {kept.run}." if kept else "."), *about["notes"])
    if kept and (kept.decisions_since or kept.documents_since):
        since = f"{counted(kept.decisions_since, 'decision')} and {counted(kept.documents_since, 'document')}"
        tell(f"It has not seen the last {since}. Retrain to take them in.")
    if kept and kept.documents_removed_since:
        tell(f"Taken back since it was trained: {counted(kept.documents_removed_since, 'document')}.")


def _names_a_file(name: str) -> bool:
    """A corpus's name may end in .zip too. A file that exists comes first."""
    if not name.lower().endswith(".zip"):
        return False
    if Path(name).is_file():
        return True
    from dechaff.services.corpus.corpora import list_corpora

    if instance_folder().is_dir() and any(corpus.name == name for corpus in list_corpora(open_instance())):
        return False
    raise NotFoundError(f"There is no model file {name!r}. `dechaff model CORPUS OUT.zip` saves one.")


def _open_model(corpus: str, run: int | None, out: Path | None = None) -> "Model":
    from dechaff.model.model import Model

    if _names_a_file(corpus):
        if run is not None:
            raise InputError("--run chooses among a corpus's models, and a file holds only one.")
        model, kept = Model.load(corpus), None
    else:
        from dechaff.services.training import models
        from dechaff.services.training.predict import load

        instance = open_for_output(corpus, out)
        kept = models.get_model(instance, corpus, run)
        model = load(instance, kept)
    _introduce(model.about, kept)
    return model


def _print(rows: Iterable[dict[str, Any]]) -> None:
    """JSON waits on disk until it is whole: a table may turn out to be broken after its first rows."""
    if not wants_json():
        for row in rows:
            answer(None, "\t".join(" ".join(_cell(value).split()) for value in row.values()).rstrip())
        return
    with TemporaryFile() as spool:
        spool.writelines((b"," if at else b"[") + orjson.dumps(row) for at, row in enumerate(rows))
        spool.write(b"]\n")
        spool.seek(0)
        shutil.copyfileobj(spool, sys.stdout.buffer)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    return f"{value:.3f}" if isinstance(value, float) else str(value or "")


def _share_lines(summary: "Summary") -> list[str]:
    width = min(max((len(each.label) for each in summary.shares), default=0), 30)
    return [
        f"{each.label:<{width}} {each.share:6.1%}  ({each.interval[0]:.1%} to {each.interval[1]:.1%}; "
        f"counted {each.counted:.1%})"
        for each in sorted(summary.shares, key=lambda each: -each.share)
    ]


@command("predict")
@_model_and_input
@click.option("--out", type=OUT_FILE, help="Write a .csv, .xlsx, .jsonl or .parquet, with the input's columns.")
@click.option("--min-confidence", metavar="0..1", help="Give no label below this confidence.")
@click.option("--words", is_flag=True, help="List the words that decided each label.")
@exact_option
@read_options
def predict(
    corpus: str,
    path: Path,
    run: int | None,
    out: Path | None,
    min_confidence: str | None,
    words: bool,
    exact: bool,
    **options: Any,
) -> None:
    """Label a file or folder with a corpus's latest model. CORPUS may be a MODEL.zip, which needs no instance."""
    from dechaff.formats.options import ReadOptions
    from dechaff.model.prediction import checked_confidence
    from dechaff.services.training.predict import Batch

    least = checked_confidence(min_confidence)
    batch = Batch(_open_model(corpus, run, out), least, words=words)
    if out is None:
        _print(batch.row(made) for _, made in batch.of_files([path], ReadOptions(**options)))
        tell(*batch.notes())
        return
    with progress_line() as progress:
        batch.write([path], out, ReadOptions(**options), progress, exact=exact)
    summary = batch.summary()
    tell(*summary.notes)
    answer(summary, f"Wrote {counted(summary.documents, 'prediction')} to {out}. Shares:", *_share_lines(summary))


@command("shares")
@_model_and_input
@read_options
def shares(corpus: str, path: Path, run: int | None, **options: Any) -> None:
    """Estimate each label's share of a file or folder, corrected for the model's errors, with a 95% interval."""
    from dechaff.formats.options import ReadOptions
    from dechaff.services.training.predict import Batch

    batch = Batch(_open_model(corpus, run))
    with progress_line() as progress:
        for _ in batch.of_files([path], ReadOptions(**options), progress):
            pass
    summary = batch.summary()
    tell(*summary.notes)
    answer(summary, *_share_lines(summary))


@command("model")
@click.argument("corpus")
@click.argument("out", type=OUT_FILE)
@_run_option
def model(corpus: str, out: Path, run: int | None) -> None:
    """Save the latest model, with its cleaning rules, as a .zip of plain data."""
    from dechaff.services.training import models

    check_ending(out, ".zip")
    instance = open_for_output(corpus, out)
    kept = models.get_model(instance, corpus, run)
    write_whole(out, [models.model_file(instance, kept.run)])
    _introduce(kept.about, kept)
    answer({"path": str(out), "run": kept.run} | kept.about, f"Wrote {out}.")
