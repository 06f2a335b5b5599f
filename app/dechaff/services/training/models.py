"""The models that a corpus's latest runs saved. Using one is in `predict`, which is slow to import."""

from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.learn.encoders.catalog import find
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.store import runs


@dataclass(frozen=True)
class SavedModelInfo:
    run: int
    created_at: float
    about: dict[str, Any]
    bytes: int
    decisions_since: int
    documents_since: int
    documents_removed_since: int


def list_models(instance: Instance, corpus: str) -> list[SavedModelInfo]:
    """Return them newest first."""
    with instance.db.read() as db:
        return [
            SavedModelInfo(run.id, run.created_at, run.about, run.bytes, **runs.changes_since(db, run))
            for run in runs.with_models(db, corpora.find(db, corpus).id)
        ]


def get_model(instance: Instance, corpus: str, run: int | None = None) -> SavedModelInfo:
    """Return the model of a run, or the latest."""
    kept = list_models(instance, corpus)
    if not kept:
        raise ConflictError(f"{corpus} has no saved model. Retrain first.")
    for each in kept:
        if run in (None, each.run):
            return each
    runs_kept = ", ".join(str(each.run) for each in kept)
    raise NotFoundError(f"{corpus} has no saved model of run {run}. Those of these runs are kept: {runs_kept}.")


def proven_encoder(instance: Instance, corpus: str) -> str | None:
    """Name the encoder of the latest model, if this machine can have it. A model keeps one only if it helped."""
    with instance.db.read() as db:
        kept = runs.with_models(db, corpora.find(db, corpus).id)
    if kept and kept[0].model == "encoder":
        from dechaff.model.io import load  # Slow to import.

        with suppress(InputError):
            if encoding := load(BytesIO(model_file(instance, kept[0].id))).encoding:
                return find(encoding.name).name
    return None


def model_file(instance: Instance, run: int) -> bytes:
    from dechaff.model.io import upgraded  # Slow to import.

    with instance.db.read() as db:
        data = runs.model_data(db, run)
    if data is None:
        raise ConflictError("Newer models have just replaced this one. Try again.")
    return upgraded(data)
